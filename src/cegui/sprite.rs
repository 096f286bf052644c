//! An image as CEGUI draws it: its texels, and its size and offset after auto-scaling.

use super::bounds::Bounds;
use crate::geometry::Rect;
use crate::imageset::{AutoScale, Header, Image, Scaling};
use std::sync::Arc;

/// The display that widgets are drawn for, in pixels.
pub const DISPLAY: [f32; 2] = [1280.0, 720.0];

#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    /// `Set/Image`, or empty for a glyph of a font file.
    pub name: Arc<str>,
    /// The number of its texture.
    pub texture: usize,
    pub texels: Bounds,
    pub size: [f32; 2],
    pub offset: [f32; 2],
}

impl Sprite {
    pub fn of(image: &Image, set: &Header, texture: usize) -> Self {
        let Scaling { mode, native_width, native_height } = image.scaling.over(set.scaling);
        let (mode, native) = (
            mode.unwrap_or_default(),
            [native_width, native_height].map(Option::unwrap_or_default),
        );
        let offset = [image.offset.x as f32, image.offset.y as f32];
        let name = format!("{}/{}", set.name, image.name);
        Self { offset, ..Self::unscaled(&name, image.rect, texture) }
            .scaled(scale_factors(mode, native.map(|it| it as f32)))
    }

    pub fn unscaled(name: &str, rect: Rect, texture: usize) -> Self {
        let size = [rect.width as f32, rect.height as f32];
        let texels = Bounds::at([rect.x as f32, rect.y as f32], size);
        Self { name: name.into(), texture, texels, size, offset: [0.0; 2] }
    }

    pub fn scaled(self, factors: [f32; 2]) -> Self {
        let scale = |lengths: [f32; 2]| [0, 1].map(|axis| lengths[axis] * factors[axis]);
        Self { size: scale(self.size), offset: scale(self.offset), ..self }
    }
}

/// How much something that was made for the `native` resolution grows on the display.
pub fn scale_factors(mode: AutoScale, native: [f32; 2]) -> [f32; 2] {
    let [x, y] = [0, 1].map(|axis| DISPLAY[axis] / native[axis].max(1.0));
    match mode {
        AutoScale::Off => [1.0; 2],
        AutoScale::Both => [x, y],
        AutoScale::Vertical => [y; 2],
        AutoScale::Horizontal => [x; 2],
        AutoScale::Min => [x.min(y); 2],
        AutoScale::Max => [x.max(y); 2],
    }
}
