//! The edit that moves the boxes after their art, from what [`crate::follow`] has found.

use super::scale;
use crate::base::Progress;
use crate::detect::{DetectError, Detected, Settings};
use crate::document::{Art, Content, Edit, EditKind, ImageId};
use crate::follow::{self, scaled_rect};
use crate::geometry::{Rect, RectIndex, Turn};
use crate::imageset::Image;
use crate::imageset::names::DefaultNames;
use std::collections::BTreeMap;

pub use crate::follow::Kind;

/// A change to the art of a document's images.
pub type Change = follow::Change<ImageId>;

/// What became of the images, which were boxed on `old`.
pub fn changes(
    content: &Content,
    old: &Art,
    new: &Art,
    settings: &Settings,
    progress: &Progress,
) -> Result<Vec<Change>, DetectError> {
    Ok(with_ids(follow::changes(&boxes(content), old, new, settings, progress)?, content))
}

/// The art that has no box.
pub fn new_art(
    content: &Content,
    art: &Art,
    settings: &Settings,
) -> Result<Vec<Change>, DetectError> {
    Ok(with_ids(follow::new_art(&boxes(content), art, settings)?, content))
}

/// Whether the boxes are for `old`, and `new` is that scaled.
pub fn needs_scaling(content: &Content, old: &Art, new: &Art) -> bool {
    follow::needs_scaling(&boxes(content), old, new)
}

fn boxes(content: &Content) -> Vec<Option<Rect>> {
    content.images().map(|image| (!image.is_on_other_texture()).then_some(image.rect)).collect()
}

fn with_ids(changes: Vec<follow::Change>, content: &Content) -> Vec<Change> {
    let ids = Vec::from_iter(content.ids());
    changes.into_iter().map(|change| change.with_ids(&ids)).collect()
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
                    Some((id, scaled_rect(current, factor)))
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

/// The edit that applies `changes`. Accepting a [`Kind::Gone`] deletes its images.
pub fn accept(content: &Content, changes: &[&Change]) -> Edit {
    let mut edit = Edit { selects_added: false, ..Edit::new(EditKind::FollowArt) };
    let mut fresh = DefaultNames::after(content.images(), changes.len());
    let mut results = BTreeMap::new();
    for change in changes {
        match change.kind {
            Kind::New => {
                edit.added.push(Image::detected(&fresh.take(), Detected::sure(change.after)))
            }
            Kind::Scaled(factor) => edit.header = Some(scale::header(content.header(), factor)),
            _ => {}
        }
        for &(id, rect) in &change.images {
            let Some(image) = content.get(id) else { continue };
            let mut followed = match change.kind {
                Kind::Gone => {
                    results.insert(id, None);
                    continue;
                }
                Kind::Scaled(factor) => scale::image(image, rect, factor),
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
