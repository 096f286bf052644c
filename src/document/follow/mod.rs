//! Following the art: where each image's pixels went when the texture was repainted.
//!
//! `pieces` cuts the old texture into what moves together, `search` finds the pieces on the new
//! one, and this file turns the places into changes that the user can accept one by one.

mod compare;
mod extent;
mod pieces;
mod scale;
mod search;
mod windows;

use super::edits::redetect::Coverage;
use super::{Art, Content, Edit, ImageId};
use crate::base::Progress;
use crate::detect::{DetectError, Detected, Settings, detect};
use crate::geometry::Rect;
use crate::imageset::Image;
use crate::imageset::names::DefaultNames;
use pieces::Pieces;
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Moved,
    /// The art grew or shrank, and may have moved too.
    Resized,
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
    shift: [i32; 2],
}

impl Change {
    fn of_new_art(found: Detected) -> Self {
        let (before, images) = (Rect::default(), Vec::new());
        Self {
            kind: Kind::New,
            is_doubtful: found.unsure,
            before,
            after: found.rect,
            images,
            shift: [0; 2],
        }
    }
}

/// What became of the images, which were boxed on `old`.
pub fn changes(
    content: &Content,
    old: &Art,
    new: &Art,
    settings: &Settings,
    progress: &Progress,
) -> Result<Vec<Change>, DetectError> {
    if let Some(scaled) = scale::as_a_whole(content, old, new) {
        return Ok(vec![scaled]);
    }
    let boxes_on = |art: &Art| detect(&art.texture, settings);
    let (old_boxes, new_boxes) = rayon::join(|| boxes_on(old), || boxes_on(new));
    let (old_boxes, new_boxes) = (old_boxes?, new_boxes?);
    progress.reach(0.2)?;
    // Art that the user left unboxed is followed too, so that it is not offered as new.
    let pieces =
        Pieces::cut(content, old, unboxed(boxes_of(content), &old_boxes).map(|art| art.rect));
    let places = search::run(&pieces, old, new, &new_boxes, progress)?;
    let outcomes = extent::settle(&pieces, &places, old, new);

    let mut changes: Vec<Change> = Vec::new();
    let mut moving_together = HashMap::new();
    for (piece, outcome) in
        pieces.list.iter().zip(&outcomes).filter(|(piece, _)| !piece.ids.is_empty())
    {
        let (before, after) = (piece.rect, outcome.map_or(piece.rect, |found| found.rect));
        let (shift, is_doubtful) =
            outcome.map_or(([0; 2], false), |found| (found.shift, found.is_doubtful));
        let kind = match outcome {
            None => Kind::Gone,
            Some(_) if after == before && !is_doubtful => continue,
            Some(_) if (after.width, after.height) == (before.width, before.height) => Kind::Moved,
            Some(_) => Kind::Resized,
        };
        let index = match kind {
            Kind::Gone => changes.len(),
            _ => *moving_together.entry((piece.cluster, shift)).or_insert(changes.len()),
        };
        if index == changes.len() {
            changes.push(Change { kind, is_doubtful, before, after, images: Vec::new(), shift });
        }
        let change = &mut changes[index];
        (change.before, change.after) = (change.before.union(before), change.after.union(after));
        change.kind = if kind == Kind::Resized { kind } else { change.kind };
        change.is_doubtful |= is_doubtful;
        change.images.extend(piece.ids.iter().map(|&id| (id, after)));
    }
    let placed = outcomes.iter().flatten().map(|found| found.rect);
    changes.extend(unboxed(placed, &new_boxes).map(Change::of_new_art));
    Ok(changes)
}

/// With no old texture to compare, all that can be told is which art has no box.
pub fn new_art(
    content: &Content,
    art: &Art,
    settings: &Settings,
) -> Result<Vec<Change>, DetectError> {
    let found = detect(&art.texture, settings)?;
    Ok(unboxed(boxes_of(content), &found).map(Change::of_new_art).collect())
}

fn boxes_of(content: &Content) -> impl Iterator<Item = Rect> {
    content.images().filter(|image| !image.has_own_texture()).map(|image| image.rect)
}

fn unboxed(
    boxes: impl Iterator<Item = Rect>,
    found: &[Detected],
) -> impl Iterator<Item = Detected> {
    let coverage = Coverage::of(boxes, found);
    found.iter().copied().filter(move |art| !coverage.has(art.rect))
}

/// Accepting a [`Kind::Gone`] deletes its images.
pub fn accept(content: &Content, changes: &[&Change]) -> Edit {
    let mut edit = Edit { selects_added: false, ..Edit::new("Follow the Art") };
    let mut fresh = DefaultNames::after(content.images(), changes.len());
    for change in changes {
        match change.kind {
            Kind::New => {
                edit.added.push(Image::detected(&fresh.take(), Detected::sure(change.after)))
            }
            Kind::Scaled(factor) => edit.header = Some(scale::header(content.header(), factor)),
            _ => {}
        }
        edit.changes.extend(change.images.iter().filter_map(|&(id, rect)| {
            let image = content.get(id)?;
            let mut followed = match change.kind {
                Kind::Gone => return Some((id, None)),
                Kind::Scaled(factor) => scale::image(image, rect, factor),
                _ => image.moved(change.shift[0], change.shift[1]).reshaped(rect),
            };
            followed.origin = image.origin;
            Some((id, Some(followed)))
        }));
    }
    edit
}
