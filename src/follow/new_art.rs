//! Boxes for the art that has none: a cell where the others form a grid, and else its own.

use super::change::{Change, Kind};
use super::patch::Patch;
use crate::base::limits;
use crate::detect::{Tiling, refine::Coverage};
use crate::geometry::{Rect, RectIndex, sort_in_reading_order};
use crate::texture::Art;

/// `named` are the images' boxes on `art`, and `unnamed` those of art that was there before.
pub fn find(
    named: &[Rect],
    unnamed: &[Rect],
    icons: &[Rect],
    art: &Art,
    old: Option<&Art>,
) -> Vec<Change> {
    let known = [named, unnamed].concat();
    let mut found: Vec<_> = unboxed(known.iter().copied(), icons).collect();
    if let Some(tiling) = Tiling::of_boxes(named) {
        found.retain(|&icon| !holds(tiling, icon));
        let taken = [known, found.clone()].concat();
        let index = RectIndex::new(taken.iter().copied());
        let was_there = |cell: Rect, old: &Art| {
            old.bounds().encloses(cell) && Patch::upright(old, cell).is_at(art, [cell.x, cell.y])
        };
        let is_new = |&cell: &Rect| {
            // A neighbour's shadow may reach a little way into a cell.
            art.is_in(cell.grown(-cell.width.min(cell.height) / 8))
                && index.overlapping(cell).all(|n| !is_mostly_shared(taken[n], cell))
                && !old.is_some_and(|old| was_there(cell, old))
        };
        let whole =
            tiling.cells(art.bounds()).into_iter().filter(|it| it.area() == tiling.cell.area());
        found.extend(whole.filter(is_new).take(limits::IMAGES + 1));
        sort_in_reading_order(&mut found, |&rect| rect);
    }
    found.into_iter().map(|rect| Change::new(Kind::New, Rect::default(), rect)).collect()
}

pub fn unboxed(boxes: impl Iterator<Item = Rect>, icons: &[Rect]) -> impl Iterator<Item = Rect> {
    let coverage = Coverage::of(boxes, icons);
    icons.iter().copied().filter(move |&icon| !coverage.has(icon))
}

fn is_mostly_shared(a: Rect, b: Rect) -> bool {
    4 * a.shared_area(b) > a.area().min(b.area())
}

/// Whether an icon lies in one cell, or fills several that touch.
fn holds(tiling: Tiling, icon: Rect) -> bool {
    let (first, last) =
        (tiling.cell_at(icon.x, icon.y), tiling.cell_at(icon.right() - 1, icon.bottom() - 1));
    first.encloses(icon) || tiling.spacing == [0; 2] && first.union(last) == icon
}
