//! A found piece's new box: round what its art has become, with the margins that it had.

use super::pieces::{Piece, Pieces};
use super::search::Place;
use crate::document::Art;
use crate::geometry::{Axis, Rect, RectIndex};

#[derive(Clone, Copy)]
pub struct Found {
    pub rect: Rect,
    pub shift: [i32; 2],
    pub is_doubtful: bool,
}

pub fn settle(
    pieces: &Pieces,
    places: &[Option<Place>],
    old: &Art,
    new: &Art,
) -> Vec<Option<Found>> {
    let claims = RectIndex::new(pieces.list.iter().zip(places).map(|(piece, place)| {
        match (piece.art, place) {
            (Some(art), Some(Place { shift: [dx, dy], .. })) => art.moved(*dx, *dy),
            _ => Rect::default(),
        }
    }));
    let found = |(piece, place): (&Piece, &Option<Place>)| {
        let Place { shift: shift @ [dx, dy], is_unchanged, is_doubtful } = (*place)?;
        let moved = piece.rect.moved(dx, dy);
        let Some(art) = piece.art.filter(|_| !is_unchanged) else {
            return Some(Found { rect: moved, shift, is_doubtful });
        };
        // A side through which the art ran on was drawn by hand, and stays where it is on the art.
        let was_free = |axis: Axis, at: i32| !old.is_in(axis.line(art, at));
        let free_sides = Axis::BOTH.map(|axis| {
            [was_free(axis, axis.span(art).start - 1), was_free(axis, axis.span(art).end)]
        });
        let expected = art.moved(dx, dy);
        let is_open = |line: Rect| {
            new.is_in(line)
                && claims.overlapping(line).all(|other| std::ptr::eq(&pieces.list[other], piece))
        };
        let grown = grow(expected, free_sides, is_open);
        let now = new.content(grown).unwrap_or(expected);
        let rect = Axis::BOTH.into_iter().fold(moved, |rect, axis| {
            let (span, was, now) = (axis.span(rect), axis.span(expected), axis.span(now));
            let [start_is_free, end_is_free] = free_sides[axis as usize].map(i32::from);
            let start = span.start + start_is_free * (now.start - was.start);
            axis.with_span(rect, start..span.end + end_is_free * (now.end - was.end))
        });
        let rect = if rect == moved {
            moved
        } else {
            rect.intersection(new.bounds().union(moved)).unwrap_or(moved)
        };
        Some(Found { rect, shift, is_doubtful: is_doubtful || now.likeness(expected) < 0.5 })
    };
    pieces.list.iter().zip(places).map(found).collect()
}

/// Pushes out each free side for as long as the next line is open, up to the art's own size.
fn grow(start: Rect, free_sides: [[bool; 2]; 2], is_open: impl Fn(Rect) -> bool) -> Rect {
    let mut rect = start;
    for _ in 0..start.longer_side() {
        let before = rect;
        for axis in Axis::BOTH {
            let span = axis.span(rect);
            let [start, end] = [(0, span.start - 1), (1, span.end)].map(|(side, at)| {
                i32::from(free_sides[axis as usize][side] && is_open(axis.line(rect, at)))
            });
            rect = axis.with_span(rect, span.start - start..span.end + end);
        }
        if rect == before {
            break;
        }
    }
    rect
}
