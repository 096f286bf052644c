//! Boxing the cells of the grid that one box is a cell of.

use super::{ExistingBox, Replacement};
use crate::base::limits;
use crate::detect::Tiling;
use crate::geometry::{Rect, RectIndex};
use crate::texture::Art;
use std::collections::HashMap;

/// Every cell with art, in place of the detected boxes that the user has not touched. A cell
/// that other boxes hold is left out, and so is one that has its box already.
pub(crate) fn replacements<Id: Copy>(
    tiling: Tiling,
    drawn: Rect,
    boxes: &[ExistingBox<Id>],
    art: &Art,
) -> Vec<Replacement<Id>> {
    // A cell that the texture's edge cuts short counts if half of it is left.
    let is_kept =
        |cell: &Rect| 2 * cell.width >= tiling.cell.width && 2 * cell.height >= tiling.cell.height;
    let cells =
        tiling.cells(art.bounds()).into_iter().filter(is_kept).filter(|&cell| art.is_in(cell));
    let cells: Vec<_> = cells.take(limits::IMAGES + 1).collect();
    let index = RectIndex::new(cells.iter().copied());
    let mut replaced = HashMap::<usize, Vec<&ExistingBox<Id>>>::new();
    let mut is_held = vec![false; cells.len()];
    for image in boxes {
        let shared = |n: usize| cells[n].shared_area(image.rect);
        let under = index.overlapping(image.rect);
        if image.rect == drawn || image.is_plain && !image.is_hand_made {
            if let Some(home) = under.min_by_key(|&n| (-shared(n), n)) {
                replaced.entry(home).or_default().push(image);
            }
        } else if !image.rect.encloses(art.bounds()) {
            under
                .for_each(|n| is_held[n] |= 4 * shared(n) > cells[n].area().min(image.rect.area()));
        }
    }
    let places = cells.iter().enumerate().filter_map(|(n, &cell)| {
        let mut old = replaced.remove(&n).unwrap_or_default();
        // The drawn box stays the one that it is, whatever was detected under it.
        let own = old.iter().position(|it| it.rect == drawn);
        let is_boxed = is_held[n] || own.is_some() && drawn == cell;
        if let Some(own) = own.filter(|_| is_boxed) {
            old.remove(own);
        }
        let new = Vec::from_iter((!is_boxed).then_some(cell));
        let is_same = old.iter().map(|it| it.rect).eq(new.iter().copied());
        (!is_same).then(|| Replacement { old: old.iter().map(|it| it.id).collect(), new })
    });
    places.collect()
}
