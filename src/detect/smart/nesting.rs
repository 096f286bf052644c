//! The merge algorithm's rule that boxes join, without its snowballs.
//!
//! A piece joins a larger one only if it lies mostly in that one's box, and a box that has grown
//! takes in nothing more.

use super::groups::Groups;
use super::piece::Piece;
use crate::geometry::{Axis, Rect, RectIndex};
use rayon::prelude::*;

pub fn join(mut pieces: Vec<Piece>) -> Vec<Piece> {
    pieces.par_iter_mut().for_each(Piece::sort);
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
    let is_icon_like =
        part.is_whole || part.rect.width.min(part.rect.height) >= 8 && part.is_chunky();
    // The empty corner of a large box is where a packer puts small icons.
    let is_near = || host.reaches(part.rect.grown(3 + part.rect.longer_side() / 4));
    inside >= 0.4 && (!is_icon_like && is_near() || is_flanked(part, host))
}

/// Whether the host has art on two opposite sides of the part's middle.
fn is_flanked(part: &Piece, host: &Piece) -> bool {
    let Rect { x, y, width, height } = part.rect;
    let middle = Rect::new(x + width / 2, y + height / 2, 1, 1);
    Axis::BOTH.into_iter().any(|axis| {
        let (all, middle_span) = (axis.span(host.rect), axis.span(middle));
        let sides = [all.start..middle_span.start, middle_span.end..all.end];
        sides.into_iter().all(|side| host.reaches(axis.with_span(middle, side)))
    })
}
