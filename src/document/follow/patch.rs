//! A part of the old texture that is looked for, upright or turned.

use super::compare::{seen, seen_at};
use crate::document::Art;
use crate::geometry::{Rect, Turn};
use crate::texture::Pixel;
use std::borrow::Cow;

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

    /// With its corner at the origin.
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
                    || before.iter().zip(after).all(|(&a, &b)| seen(self.art, a) == seen(new, b))
            })
    }
}

/// The same for rectangles with the same art. `rect` may reach past the texture.
pub fn fingerprint(art: &Art, rect: Rect) -> u64 {
    const MIX: u64 = 0x9E37_79B9_7F4A_7C15;
    let start = (rect.width as u64) << 32 | rect.height as u64;
    rect.points().fold(start, |hash, (x, y)| {
        (hash.rotate_left(23) ^ u64::from(u32::from_le_bytes(seen_at(art, x, y)))).wrapping_mul(MIX)
    })
}

/// Art of one colour is found inside any larger stretch of that colour.
pub fn is_flat(art: &Art, rect: Rect) -> bool {
    let first = seen_at(art, rect.x, rect.y);
    rect.points().all(|(x, y)| seen_at(art, x, y) == first)
}

/// Art whose rows or columns are all alike, such as a frame's edge, is found at many shifts.
pub fn is_stretchable(art: &Art, rect: Rect) -> bool {
    let like = |x, y, other_x, other_y| seen_at(art, x, y) == seen_at(art, other_x, other_y);
    rect.points().all(|(x, y)| like(x, y, rect.x, y))
        || rect.points().all(|(x, y)| like(x, y, x, rect.y))
}
