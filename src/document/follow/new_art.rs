//! Boxes for the art that has none: a cell where the others form a grid, and else its own.

use super::change::{Change, Kind};
use super::patch::Patch;
use crate::base::limits;
use crate::document::Art;
use crate::document::edits::redetect::Coverage;
use crate::geometry::{Axis, Rect, RectIndex, sort_in_reading_order};
use std::collections::{BTreeMap, BTreeSet};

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
    if let Some(lattice) = Lattice::of(named) {
        found.retain(|&icon| !lattice.holds(icon));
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
        found.extend(lattice.cells(art.bounds()).filter(is_new).take(limits::IMAGES + 1));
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

/// The grid that boxes of one size lie on.
struct Lattice {
    /// The cell nearest to the texture's corner.
    first: Rect,
    pitch: [i32; 2],
}

impl Lattice {
    const LEAST_BOXES: usize = 3;

    fn of(boxes: &[Rect]) -> Option<Self> {
        let mut by_size = BTreeMap::<_, Vec<Rect>>::new();
        for &rect in boxes.iter().filter(|rect| !rect.is_empty()) {
            by_size.entry((rect.width, rect.height)).or_default().push(rect);
        }
        let cells = by_size.into_values().max_by_key(Vec::len)?;
        if cells.len() < Self::LEAST_BOXES || 3 * cells.len() < 2 * boxes.len() {
            return None;
        }
        let spacing = |axis: Axis| {
            let starts: BTreeSet<_> = cells.iter().map(|&cell| axis.span(cell).start).collect();
            let steps = starts.iter().zip(starts.iter().skip(1)).map(|(a, b)| b - a);
            steps.min().map(|pitch| pitch - axis.length(cells[0]))
        };
        // One row says nothing of the next, which is taken to be spaced alike.
        let (across, down) = (spacing(Axis::X), spacing(Axis::Y));
        let spacing = [across.or(down)?, down.or(across)?];
        let pitch = Axis::BOTH.map(|axis| axis.length(cells[0]) + spacing[axis as usize]);
        if (0..2).any(|axis| spacing[axis] < 0 || 2 * spacing[axis] > pitch[axis]) {
            return None;
        }
        let at_corner = |cell: Rect| Rect {
            x: cell.x.rem_euclid(pitch[0]),
            y: cell.y.rem_euclid(pitch[1]),
            ..cell
        };
        let first = at_corner(cells[0]);
        cells.iter().all(|&cell| at_corner(cell) == first).then_some(Self { first, pitch })
    }

    fn cell(&self, column: i32, row: i32) -> Rect {
        self.first.moved(column * self.pitch[0], row * self.pitch[1])
    }

    fn cells(&self, bounds: Rect) -> impl Iterator<Item = Rect> {
        let all =
            Rect::new(0, 0, bounds.width / self.pitch[0] + 1, bounds.height / self.pitch[1] + 1);
        let cells = all.points().map(|(column, row)| self.cell(column, row));
        cells.filter(move |&cell| bounds.encloses(cell))
    }

    /// Whether an icon lies in one cell, or fills several that touch.
    fn holds(&self, icon: Rect) -> bool {
        let cell_at = |x: i32, y: i32| {
            let column = (x - self.first.x).div_euclid(self.pitch[0]);
            self.cell(column, (y - self.first.y).div_euclid(self.pitch[1]))
        };
        let (first, last) = (cell_at(icon.x, icon.y), cell_at(icon.right() - 1, icon.bottom() - 1));
        let is_gapless = self.pitch == [first.width, first.height];
        first.encloses(icon) || is_gapless && first.union(last) == icon
    }
}
