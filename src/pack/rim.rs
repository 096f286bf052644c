//! The extruded and tinted pixels round a packed picture.

use crate::geometry::Rect;
use crate::texture::{Pixel, Texture};

/// What goes on for longer is flat art round the box.
const WIDEST_FOUND: i32 = 4;

/// The rings round a picture that repeat its edge, for a filter that samples past it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rim {
    /// These are copies of the edge.
    pub extruded: i32,
    /// The next have its colour under zero alpha.
    pub tinted: i32,
}

impl Rim {
    /// The one that `rect` has, on a texture whose empty space is `fill`. `is_free` says whether
    /// an area round it is clear of other images.
    pub fn around(
        texture: &Texture,
        rect: Rect,
        fill: Pixel,
        is_free: impl Fn(Rect) -> bool,
    ) -> Self {
        if rect.is_empty() || !texture.bounds().encloses(rect) {
            return Self::default();
        }
        let has_ring = |distance: i32, expected: fn(Pixel) -> Pixel| {
            let pairs = || ring(texture, rect, distance);
            pairs().all(|(x, y, edge)| texture.pixel(x, y) == expected(edge))
                && pairs().any(|(_, _, edge)| edge[3] > 0 && expected(edge) != fill)
                && is_free(rect.grown(distance))
        };
        let extruded =
            (1..=WIDEST_FOUND + 1).take_while(|&n| has_ring(n, |edge| edge)).count() as i32;
        if extruded > WIDEST_FOUND {
            return Self::default();
        }
        Self { extruded, tinted: has_ring(extruded + 1, tint).into() }
    }

    pub fn width(self) -> i32 {
        self.extruded + self.tinted
    }

    /// `rect` lies inside the texture.
    pub fn paint(self, texture: &mut Texture, rect: Rect) {
        for distance in 1..=self.width() {
            for (x, y, edge) in Vec::from_iter(ring(texture, rect, distance)) {
                texture.set_pixel(x, y, if distance > self.extruded { tint(edge) } else { edge });
            }
        }
    }
}

fn tint([red, green, blue, _]: Pixel) -> Pixel {
    [red, green, blue, 0]
}

/// The places on the texture at this distance from `rect`, each with the nearest pixel in it.
fn ring(texture: &Texture, rect: Rect, distance: i32) -> impl Iterator<Item = (i32, i32, Pixel)> {
    let places = rect.grown(distance).outline().filter(|&(x, y)| texture.bounds().contains(x, y));
    places.map(move |(x, y)| {
        let (right, bottom) = (rect.right() - 1, rect.bottom() - 1);
        (x, y, texture.pixel(x.clamp(rect.x, right), y.clamp(rect.y, bottom)))
    })
}
