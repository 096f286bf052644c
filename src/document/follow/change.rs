//! What happened to the art, and the edit that follows it.

use super::scaled;
use crate::detect::Detected;
use crate::document::{Content, Edit, EditKind, ImageId};
use crate::geometry::{Rect, RectIndex, Turn};
use crate::imageset::Image;
use crate::imageset::names::DefaultNames;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Moved,
    /// The art grew or shrank, and may have moved too.
    Resized,
    Turned(Turn),
    /// The box stays, but its art is unlike what it was.
    Repainted,
    /// Art with no box.
    New,
    Gone,
    /// The whole texture, by this factor.
    Scaled(f64),
}

/// One thing that happened to the art.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub kind: Kind,
    pub is_doubtful: bool,
    /// Round its boxes before; empty for new art.
    pub before: Rect,
    /// Round its boxes after; the same as `before` for art that is gone.
    pub after: Rect,
    /// Each image that it concerns, with its new box.
    pub images: Vec<(ImageId, Rect)>,
    /// How far the pixels went.
    pub(super) shift: [i32; 2],
}

impl Change {
    pub(super) fn new(kind: Kind, before: Rect, after: Rect) -> Self {
        Self { kind, is_doubtful: false, before, after, images: Vec::new(), shift: [0; 2] }
    }

    pub fn needs_a_look(&self) -> bool {
        self.is_doubtful || matches!(self.kind, Kind::Gone | Kind::Turned(_))
    }
}

/// The changes that were found for `reviewed`, less what the user has done by hand since.
pub fn beside_hand_work<'a>(
    changes: impl Iterator<Item = &'a Change>,
    reviewed: &Content,
    now: &Content,
) -> Vec<Change> {
    let rect_before = |id| reviewed.get(id).map(|image| image.rect);
    let placed_since = now.iter().filter(|(id, image)| rect_before(*id) != Some(image.rect));
    let placed_since: Vec<_> = placed_since.map(|(_, image)| image.rect).collect();
    let index = RectIndex::new(placed_since.iter().copied());
    let is_boxed = |art: Rect| index.overlapping(art).any(|n| placed_since[n].likeness(art) >= 0.5);
    let remaining = changes.filter_map(|change| {
        let images = change.images.iter().filter_map(|&(id, after)| {
            let (before, current) = (rect_before(id)?, now.get(id)?.rect);
            match change.kind {
                _ if current == before => Some((id, after)),
                // A box that was only nudged is still in the old texture's measure.
                Kind::Scaled(factor) if current.likeness(before) > current.likeness(after) => {
                    Some((id, scaled::rect(current, factor)))
                }
                _ => None,
            }
        });
        let change = Change { images: images.collect(), ..change.clone() };
        match change.kind {
            Kind::New => (!is_boxed(change.after)).then_some(change),
            Kind::Scaled(_) => Some(change),
            _ => (!change.images.is_empty()).then_some(change),
        }
    });
    remaining.collect()
}

/// Accepting a [`Kind::Gone`] deletes its images.
pub fn accept(content: &Content, changes: &[&Change]) -> Edit {
    let mut edit = Edit { selects_added: false, ..Edit::new(EditKind::FollowArt) };
    let mut fresh = DefaultNames::after(content.images(), changes.len());
    let mut results = BTreeMap::new();
    for change in changes {
        match change.kind {
            Kind::New => {
                edit.added.push(Image::detected(&fresh.take(), Detected::sure(change.after)))
            }
            Kind::Scaled(factor) => edit.header = Some(scaled::header(content.header(), factor)),
            _ => {}
        }
        for &(id, rect) in &change.images {
            let Some(image) = content.get(id) else { continue };
            let mut followed = match change.kind {
                Kind::Gone => {
                    results.insert(id, None);
                    continue;
                }
                Kind::Scaled(factor) => scaled::image(image, rect, factor),
                Kind::Turned(turn) => turned(image, rect, turn),
                _ => image.moved(change.shift[0], change.shift[1]).reshaped(rect),
            };
            followed.origin = image.origin;
            results.entry(id).or_insert(Some(followed));
        }
    }
    edit.changes = results.into_iter().collect();
    edit
}

fn turned(image: &Image, rect: Rect, turn: Turn) -> Image {
    let mut turned = image.clone();
    turned.rect = rect;
    turned.oriented = image.oriented.map(|oriented| turn.oriented_in(image.rect, oriented));
    // So that a repack can turn it back.
    turned.turn = image.turn.map_or(Some(turn), |earlier| earlier.then(turn));
    turned
}
