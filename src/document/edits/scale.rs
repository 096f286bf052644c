//! Scaling an image's and a header's values, for a texture that was scaled as a whole.

use crate::follow::scaled;
use crate::geometry::{OrientedRect, Rect};
use crate::imageset::{AutoScale, Header, Image, Offset, Scaling, Untrimmed};

/// The image with `rect` as its box, and its offset and other lengths times `factor`.
pub fn image(image: &Image, rect: Rect, factor: f64) -> Image {
    let mut image = image.clone();
    image.rect = rect;
    image.offset = Offset { x: scaled(image.offset.x, factor), y: scaled(image.offset.y, factor) };
    image.scaling.native_width = image.scaling.native_width.map(|width| scaled(width, factor));
    image.scaling.native_height = image.scaling.native_height.map(|height| scaled(height, factor));
    let both = |pair: [i32; 2]| pair.map(|value| scaled(value, factor));
    let untrimmed =
        image.untrimmed.map(|it| Untrimmed { margin: both(it.margin), size: both(it.size) });
    image.untrimmed = untrimmed.filter(|it| it.holds(image.upright_size()));
    image.oriented = image.oriented.map(|oriented| OrientedRect {
        center: oriented.center.map(|value| value * factor),
        half_extents: oriented.half_extents.map(|value| value * factor),
        ..oriented
    });
    image
}

/// The header with its native resolution times `factor`, if auto-scaling is on. That keeps the
/// images' size on the screen. A BMFont's metrics are scaled too.
pub fn header(header: &Header, factor: f64) -> Header {
    let mut header = header.clone();
    if header.scaling.mode.unwrap_or_default() != AutoScale::Off {
        let [width, height] = Scaling::DEFAULT_NATIVE;
        header.scaling.native_width =
            Some(scaled(header.scaling.native_width.unwrap_or(width), factor));
        header.scaling.native_height =
            Some(scaled(header.scaling.native_height.unwrap_or(height), factor));
    }
    for glyph in std::sync::Arc::make_mut(&mut header.extras).glyphs.values_mut() {
        glyph.offset = glyph.offset.map(|length| scaled(length, factor));
        glyph.advance = scaled(glyph.advance, factor);
    }
    header
}
