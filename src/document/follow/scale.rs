//! A texture that was scaled as a whole.

use super::compare::{likeness_of, samples};
use super::{Change, Kind};
use crate::base::limits::COORDINATE;
use crate::document::{Art, Content};
use crate::geometry::{OrientedRect, Rect};
use crate::imageset::{AutoScale, Header, Image, Offset, Scaling};

/// A remake is redrawn, so this is low; the unscaled texture must still match worse.
const LEAST_LIKENESS: f32 = 0.45;
const SAMPLES: i32 = 256;

pub fn as_a_whole(content: &Content, old: &Art, new: &Art) -> Option<Change> {
    let (before, after) = (old.bounds(), new.bounds());
    let factor = f64::from(after.width) / f64::from(before.width);
    if after.width == before.width || (scaled(before.height, factor) - after.height).abs() > 1 {
        return None;
    }
    let likeness = |over: Rect| {
        likeness_of(samples(old, before, before, SAMPLES).zip(samples(new, over, before, SAMPLES)))
    };
    if likeness(after) < LEAST_LIKENESS.max(likeness(before)) {
        return None;
    }
    let images = content.iter().filter(|(_, image)| !image.has_own_texture()).map(|(id, image)| {
        let Rect { x, y, width, height } = image.rect;
        // Scaling edges, not sizes, keeps a frame's parts joined.
        let [left, top, right, bottom] =
            [x, y, x + width, y + height].map(|edge| scaled(edge, factor));
        let rect = Rect::from_edges(left, top, right, bottom);
        (
            id,
            Rect {
                width: rect.width.max(width.min(1)),
                height: rect.height.max(height.min(1)),
                ..rect
            },
        )
    });
    Some(Change {
        kind: Kind::Scaled(factor),
        is_doubtful: false,
        before,
        after,
        images: images.collect(),
        shift: [0; 2],
    })
}

fn scaled(value: i32, factor: f64) -> i32 {
    ((f64::from(value) * factor).round() as i32).clamp(-COORDINATE, COORDINATE)
}

pub fn image(image: &Image, rect: Rect, factor: f64) -> Image {
    let mut image = image.clone();
    image.rect = rect;
    image.offset = Offset { x: scaled(image.offset.x, factor), y: scaled(image.offset.y, factor) };
    image.scaling.native_width = image.scaling.native_width.map(|width| scaled(width, factor));
    image.scaling.native_height = image.scaling.native_height.map(|height| scaled(height, factor));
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
