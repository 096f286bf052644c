//! A part of the old texture that is looked for, upright or rotated.

use super::compare::{masked, masked_at};
use crate::geometry::{Rect, Turn};
use crate::texture::{Art, Pixel};
use std::borrow::Cow;

/// A rectangle of the old texture, and the rotation in which it is looked for.
#[derive(Clone, Copy)]
pub struct Patch<'a> {
    pub art: &'a Art,
    /// Inside the texture.
    pub rect: Rect,
    pub turn: Option<Turn>,
}

impl<'a> Patch<'a> {
    pub fn upright(art: &'a Art, rect: Rect) -> Self {
        Self { art, rect, turn: None }
    }

    /// Its size after rotation, as a rectangle at the origin.
    pub fn bounds(self) -> Rect {
        let upright = Rect { x: 0, y: 0, ..self.rect };
        self.turn.map_or(upright, |turn| turn.part_of(self.rect, self.rect))
    }

    pub fn row(self, y: i32) -> Cow<'a, [Pixel]> {
        let Some(turn) = self.turn else {
            return self.art.texture.row(self.rect, self.rect.y + y).into();
        };
        let bounds = self.bounds();
        let pixel = |x| {
            let from = turn.back().part_of(bounds, Rect::new(x, y, 1, 1));
            self.art.texture.pixel(self.rect.x + from.x, self.rect.y + from.y)
        };
        bounds.columns().map(pixel).collect()
    }

    /// Whether `new` has the same pixels from this corner on.
    pub fn is_at(self, new: &Art, [x, y]: [i32; 2]) -> bool {
        let place = self.bounds().moved(x, y);
        new.bounds().encloses(place)
            && self.bounds().rows().all(|row| {
                let (before, after) = (self.row(row), new.texture.row(place, y + row));
                *before == *after
                    || before
                        .iter()
                        .zip(after)
                        .all(|(&a, &b)| masked(self.art, a) == masked(new, b))
            })
    }
}

/// A hash of the size and the art of `rect`, which may reach past the texture.
pub fn fingerprint(art: &Art, rect: Rect) -> u64 {
    const MIX: u64 = 0x9E37_79B9_7F4A_7C15;
    let start = (rect.width as u64) << 32 | rect.height as u64;
    rect.points().fold(start, |hash, (x, y)| {
        (hash.rotate_left(23) ^ u64::from(u32::from_le_bytes(masked_at(art, x, y))))
            .wrapping_mul(MIX)
    })
}

/// Whether `rect` is of one colour, and so matches inside any larger area of that colour.
pub fn is_flat(art: &Art, rect: Rect) -> bool {
    let first = masked_at(art, rect.x, rect.y);
    rect.points().all(|(x, y)| masked_at(art, x, y) == first)
}

/// Whether all rows or all columns are equal, as in a nine-slice's edge. It matches at many shifts.
pub fn is_stretchable(art: &Art, rect: Rect) -> bool {
    let like = |x, y, other_x, other_y| masked_at(art, x, y) == masked_at(art, other_x, other_y);
    rect.points().all(|(x, y)| like(x, y, rect.x, y))
        || rect.points().all(|(x, y)| like(x, y, x, rect.y))
}
