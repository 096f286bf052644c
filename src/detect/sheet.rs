use crate::geometry::Rect;
use crate::texture::{Interest, Mask, Pixel, Texture};

/// The part of a texture that is searched. Its top-left pixel is (0, 0).
pub(super) struct Sheet<'a> {
    texture: &'a Texture,
    area: Rect,
    pub interest: Interest,
    pub mask: Mask,
    /// Further boxes worth weighing, which other ideas of the background give.
    pub hints: Vec<Rect>,
    /// The insides of ruled cells.
    pub ruled: Vec<Rect>,
}

impl<'a> Sheet<'a> {
    pub fn new(texture: &'a Texture, area: Rect, interest: Interest) -> Self {
        Self {
            texture,
            area,
            interest,
            mask: interest.mask(texture, area),
            hints: Vec::new(),
            ruled: Vec::new(),
        }
    }

    pub fn bounds(&self) -> Rect {
        self.mask.bounds()
    }

    pub fn row(&self, y: i32) -> &'a [Pixel] {
        self.texture.row(self.area, self.area.y + y)
    }

    pub fn pixel(&self, x: i32, y: i32) -> Pixel {
        self.texture.pixel(self.area.x + x, self.area.y + y)
    }
}
