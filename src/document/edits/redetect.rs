//! Detecting again, without losing the user's work.

use super::replace::is_plain;
use crate::base::Progress;
use crate::detect::refine::Coverage;
use crate::detect::{DetectError, Detected, Detector, Grid, Method};
use crate::document::{Content, Edit, EditKind, ImageId};
use crate::geometry::{Rect, RectIndex};
use crate::imageset::names::{self, DefaultNames};
use crate::imageset::{Image, Origin};

/// A new box is an old one found again from this intersection over union.
const SAME_BOX: f64 = 0.5;

/// The part of the texture that detection runs on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scope {
    Sheet,
    Area(Rect),
    /// Inside each of these boxes. Choosing them is asking to change them, hand-edited or not.
    Boxes(Vec<ImageId>),
}

/// Runs detection in `scope`, and gives the edit. If the method is a grid, it also gives the grid
/// that is set or was guessed.
pub(crate) fn redetect(
    content: &Content,
    detector: &Detector<'_>,
    scope: &Scope,
    replaces_hand_work: bool,
    progress: &Progress,
) -> Result<(Edit, Option<Grid>), DetectError> {
    let Detector { texture, settings, .. } = *detector;
    let in_area = |area| detector.run(area, progress);
    let is_grid = settings.method == Method::Grid;
    let ((found, guess), old): (_, Vec<_>) = match scope {
        Scope::Sheet => (in_area(None)?, content.iter().collect()),
        Scope::Area(area) => {
            let is_inside = |image: &Image| 2 * area.shared_area(image.rect) >= image.rect.area();
            (in_area(Some(*area))?, content.iter().filter(|(_, image)| is_inside(image)).collect())
        }
        Scope::Boxes(ids) => {
            let mut found = Vec::new();
            for (_, image) in
                content.some(ids).filter(|(_, image)| image.rect.overlaps(texture.bounds()))
            {
                found.extend(in_area(Some(image.rect))?.0);
            }
            let mut seen = std::collections::HashSet::new();
            found.retain(|new| seen.insert(new.rect));
            // Each box had a guess of its own, so the panel gets the whole sheet's.
            let guess = if is_grid && settings.grid.is_none() { in_area(None)?.1 } else { None };
            ((found, guess), content.some(ids).collect())
        }
    };
    let is_asked = replaces_hand_work || matches!(scope, Scope::Boxes(_));
    let is_open = |image: &Image| {
        !image.is_on_other_texture()
            && !image.rect.is_empty()
            && (is_asked || image.origin != Origin::Hand)
    };
    let old: Vec<_> = old.into_iter().filter(|(_, image)| is_open(image)).collect();
    Ok((reconcile(content, &old, &found, is_asked), settings.grid.or(guess).filter(|_| is_grid)))
}

/// Matches the `found` boxes to the `old` images, so that those keep their names and settings.
fn reconcile(
    content: &Content,
    old: &[(ImageId, &Image)],
    found: &[Detected],
    is_asked: bool,
) -> Edit {
    let mut edit = Edit { selects_added: false, ..Edit::new(EditKind::Detect) };
    // With no work to keep, start afresh, so that the names follow reading order again.
    let is_untouched = |image: &Image| is_plain(image) && image.origin != Origin::Hand;
    if old.len() == content.len() && content.images().all(is_untouched) {
        if !content.images().map(|image| image.rect).eq(found.iter().map(|new| new.rect)) {
            edit.changes = content.ids().map(|id| (id, None)).collect();
            edit.added = names::for_detected(found);
        }
        return edit;
    }

    let index = RectIndex::new(found.iter().map(|new| new.rect));
    let mut pairs = Vec::new();
    for (position, (_, image)) in old.iter().enumerate() {
        let likeness = |new: usize| (image.rect.likeness(found[new].rect), position, new);
        pairs.extend(index.overlapping(image.rect).map(likeness).filter(|pair| pair.0 >= SAME_BOX));
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut matches, mut owners) = (vec![None; old.len()], vec![None; found.len()]);
    for (_, position, new) in pairs {
        // Names that share a rectangle stay together.
        let rect = old[position].1.rect;
        if matches[position].is_none() && *owners[new].get_or_insert(rect) == rect {
            matches[position] = Some(found[new]);
        }
    }
    for (&(id, image), found_again) in old.iter().zip(matches) {
        match found_again {
            Some(new) => {
                let mut updated = image.reshaped(new.rect);
                updated.origin = Origin::of(new);
                edit.changes.push((id, Some(updated)));
            }
            None if is_asked || is_plain(image) => edit.changes.push((id, None)),
            None => {}
        }
    }

    let replaced: std::collections::HashSet<_> = edit.changes.iter().map(|(id, _)| *id).collect();
    let kept =
        content.iter().filter(|(id, image)| !replaced.contains(id) && !image.is_on_other_texture());
    let found_rects: Vec<_> = found.iter().map(|new| new.rect).collect();
    let coverage = Coverage::of(kept.map(|(_, image)| image.rect), &found_rects);
    let unmatched =
        found.iter().zip(owners).filter(|(new, owner)| owner.is_none() && !coverage.has(new.rect));
    let mut fresh = DefaultNames::after(content.images(), found.len());
    edit.added = unmatched.map(|(&new, _)| Image::detected(&fresh.take(), new)).collect();
    edit
}
