//! Boxing the cells of the grid that one box is a cell of.

use super::redetect::is_plain;
use super::replace::Replacement;
use crate::base::limits;
use crate::detect::Tiling;
use crate::document::{Art, Content, ImageId};
use crate::geometry::{Rect, RectIndex};
use crate::imageset::Origin;
use std::collections::HashMap;

/// Every cell with art, in place of the detected boxes that the user has not touched. A cell
/// that other boxes hold is left out, and so is one that has its box already.
pub fn replacements(tiling: Tiling, drawn: Rect, content: &Content, art: &Art) -> Vec<Replacement> {
    // A cell that the texture's edge cuts short counts if half of it is left.
    let is_kept =
        |cell: &Rect| 2 * cell.width >= tiling.cell.width && 2 * cell.height >= tiling.cell.height;
    let cells =
        tiling.cells(art.bounds()).into_iter().filter(is_kept).filter(|&cell| art.is_in(cell));
    let cells: Vec<_> = cells.take(limits::IMAGES + 1).collect();
    let index = RectIndex::new(cells.iter().copied());
    let mut replaced = HashMap::<usize, Vec<ImageId>>::new();
    let mut is_held = vec![false; cells.len()];
    for (id, image) in content.iter().filter(|(_, image)| !image.is_on_other_texture()) {
        let shared = |n: usize| cells[n].shared_area(image.rect);
        let under = index.overlapping(image.rect);
        if image.rect == drawn || is_plain(image) && image.origin != Origin::Hand {
            if let Some(home) = under.min_by_key(|&n| (-shared(n), n)) {
                replaced.entry(home).or_default().push(id);
            }
        } else if !image.rect.encloses(art.bounds()) {
            under
                .for_each(|n| is_held[n] |= 4 * shared(n) > cells[n].area().min(image.rect.area()));
        }
    }
    let places = cells.iter().enumerate().filter_map(|(n, &cell)| {
        let mut old = replaced.remove(&n).unwrap_or_default();
        let rect_of = |id: &ImageId| content.get(*id).map(|image| image.rect);
        // The drawn box stays the one that it is, whatever was detected under it.
        let own = old.iter().position(|id| rect_of(id) == Some(drawn));
        let is_boxed = is_held[n] || own.is_some() && drawn == cell;
        if let Some(own) = own.filter(|_| is_boxed) {
            old.remove(own);
        }
        let new = Vec::from_iter((!is_boxed).then_some(cell));
        let is_same = old.iter().filter_map(rect_of).eq(new.iter().copied());
        (!is_same).then_some(Replacement { old, new })
    });
    places.collect()
}
