//! Refitting a found piece's box to what its art has become, with the margins that it had.

use super::pieces::{Piece, Pieces};
use super::search::Place;
use crate::geometry::{Axis, Rect, RectIndex, Turn};
use crate::texture::Art;

/// A piece's new box, and how it got there.
#[derive(Clone, Copy)]
pub struct Found {
    pub rect: Rect,
    pub shift: [i32; 2],
    pub turn: Option<Turn>,
    pub is_doubtful: bool,
}

/// For each piece that was found, its new box.
pub fn boxes(
    pieces: &Pieces,
    places: &[Option<Place>],
    old: &Art,
    new: &Art,
) -> Vec<Option<Found>> {
    let bodies = pieces.list.iter().zip(places).map(|(piece, place)| {
        piece.art.zip(*place).map_or(Rect::default(), |(art, place)| place.of(art))
    });
    let claims = RectIndex::new(bodies);
    let found = |(index, (piece, place)): (usize, (&Piece, &Option<Place>))| {
        let place = (*place)?;
        let Place { shift, is_doubtful, .. } = place;
        let turn = place.turned.map(|(turn, _)| turn);
        let found = Found { rect: place.of(piece.rect), shift, turn, is_doubtful };
        Some(match piece.art.filter(|_| !place.is_unchanged) {
            None => found,
            Some(art) => {
                let is_claimed = |line| claims.overlapping(line).any(|other| other != index);
                refitted(found, art, [old, new], is_claimed)
            }
        })
    };
    pieces.list.iter().zip(places).enumerate().map(found).collect()
}

/// For each axis, the left or top side and then the opposite one.
type Sides = [[bool; 2]; 2];

fn refitted(
    found: Found,
    art: Rect,
    [old, new]: [&Art; 2],
    is_claimed: impl Fn(Rect) -> bool,
) -> Found {
    // A side through which the art ran on was drawn by hand, and stays where it is on the art.
    let was_clear = clear_sides(old, art);
    let expected = art.moved(found.shift[0], found.shift[1]);
    let grown = grow(expected, was_clear, |line| new.is_in(line) && !is_claimed(line));
    // So does one that now runs into other art, where there is no telling what is whose.
    let is_clear = clear_sides(new, grown);
    let now = new.content(grown).unwrap_or(expected);
    let rect = Axis::BOTH.into_iter().fold(found.rect, |rect, axis| {
        let (span, was, now) = (axis.span(rect), axis.span(expected), axis.span(now));
        let [start_moves, end_moves] = [0, 1]
            .map(|side| i32::from(was_clear[axis as usize][side] && is_clear[axis as usize][side]));
        let start = span.start + start_moves * (now.start - was.start);
        axis.with_span(rect, start..span.end + end_moves * (now.end - was.end))
    });
    let rect = rect.intersection(new.bounds().union(found.rect)).unwrap_or(found.rect);
    let is_far_off = rect.likeness(found.rect) < 0.6 || now.likeness(expected) < 0.5;
    Found { rect, is_doubtful: found.is_doubtful || is_far_off && rect != found.rect, ..found }
}

fn clear_sides(art: &Art, rect: Rect) -> Sides {
    Axis::BOTH.map(|axis| {
        [axis.span(rect).start - 1, axis.span(rect).end].map(|at| !art.is_in(axis.line(rect, at)))
    })
}

/// Pushes out each free side for as long as the next line is open, up to half the art's size.
fn grow(start: Rect, free_sides: Sides, is_open: impl Fn(Rect) -> bool) -> Rect {
    let mut rect = start;
    for _ in 0..start.longer_side() / 2 + 1 {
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
