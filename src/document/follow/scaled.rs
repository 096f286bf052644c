//! A box, an image and a header, times a factor.

use crate::base::limits::COORDINATE;
use crate::geometry::{OrientedRect, Rect};
use crate::imageset::{AutoScale, Header, Image, Offset, Scaling, Untrimmed};

/// Scaling edges, not sizes, keeps a frame's parts joined.
pub fn rect(Rect { x, y, width, height }: Rect, factor: f64) -> Rect {
    let [left, top, right, bottom] = [x, y, x + width, y + height].map(|edge| scaled(edge, factor));
    Rect::new(left, top, (right - left).max(width.min(1)), (bottom - top).max(height.min(1)))
}

pub fn scaled(value: i32, factor: f64) -> i32 {
    ((f64::from(value) * factor).round() as i32).clamp(-COORDINATE, COORDINATE)
}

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

/// With auto-scaling on, a native resolution to match keeps the images' size on the screen.
pub fn header(header: &Header, factor: f64) -> Header {
    let mut header = header.clone();
    if header.scaling.mode.unwrap_or_default() != AutoScale::Off {
        let [width, height] = Scaling::DEFAULT_NATIVE;
        header.scaling.native_width =
            Some(scaled(header.scaling.native_width.unwrap_or(width), factor));
        header.scaling.native_height =
            Some(scaled(header.scaling.native_height.unwrap_or(height), factor));
    }
    header
}
