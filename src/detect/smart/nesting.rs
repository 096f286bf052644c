//! The merge algorithm's rule that boxes join, without its snowballs.
//!
//! A piece joins a larger one only if it lies mostly in that one's box, and a box that has grown
//! takes in nothing more.

use super::groups::Groups;
use super::piece::Piece;
use crate::geometry::RectIndex;

pub fn join(pieces: Vec<Piece>) -> Vec<Piece> {
    let index = RectIndex::new(pieces.iter().map(|piece| piece.rect));
    let mut groups = Groups::new(pieces.len());
    for (number, piece) in pieces.iter().enumerate() {
        let rank = |n: usize| (pieces[n].rect.area(), n);
        let hosts = index
            .overlapping(piece.rect)
            .filter(|&other| rank(other) > rank(number) && belongs(piece, &pieces[other]));
        if let Some(host) = hosts.min_by_key(|&other| rank(other)) {
            groups.join(number, host);
        }
    }
    groups.gather(pieces)
}

fn belongs(part: &Piece, host: &Piece) -> bool {
    let inside = part.rect.shared_area(host.rect) as f32 / part.rect.area() as f32;
    let is_icon_like = part.rect.width.min(part.rect.height) >= 8 && part.is_chunky();
    inside >= 0.4 && (!is_icon_like && !part.is_whole || is_flanked(part, host))
}

/// Whether the host has art on two opposite sides of the part's middle.
fn is_flanked(part: &Piece, host: &Piece) -> bool {
    let (x, y) = (part.rect.x + part.rect.width / 2, part.rect.y + part.rect.height / 2);
    let (mut left, mut right, mut above, mut below) = (false, false, false, false);
    host.runs.iter().any(|run| {
        if run.y() == y {
            left |= run.columns().start < x;
            right |= run.columns().end > x;
        }
        if run.columns().contains(&x) {
            above |= run.y() < y;
            below |= run.y() > y;
        }
        left && right || above && below
    })
}
