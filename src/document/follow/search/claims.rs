//! The places on the new texture that pieces have taken.

use crate::geometry::Rect;
use std::collections::HashMap;

/// The side of the squares by which claims are looked up.
const CELL: i32 = 64;

#[derive(Clone, Copy)]
pub struct Claim {
    /// The index of the piece.
    pub owner: usize,
    pub rect: Rect,
}

#[derive(Default)]
pub struct Claims {
    by_cell: HashMap<(i32, i32), Vec<Claim>>,
}

impl Claims {
    pub fn add(&mut self, claim: Claim) {
        cells(claim.rect).for_each(|cell| self.by_cell.entry(cell).or_default().push(claim));
    }

    /// A claim may come more than once.
    pub fn overlapping(&self, area: Rect) -> impl Iterator<Item = Claim> {
        let near = cells(area).filter_map(|cell| self.by_cell.get(&cell)).flatten();
        near.copied().filter(move |claim| claim.rect.overlaps(area))
    }
}

fn cells(rect: Rect) -> impl Iterator<Item = (i32, i32)> {
    let [left, top, right, bottom] =
        [rect.x, rect.y, rect.right(), rect.bottom()].map(|n| n.div_euclid(CELL));
    Rect::from_edges(left, top, right + 1, bottom + 1).points()
}
