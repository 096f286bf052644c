//! A texture that was scaled as a whole.

use super::change::{Change, Kind};
use super::compare::{likeness_of, samples};
use super::pieces::Pieces;
use crate::base::limits::COORDINATE;
use crate::document::{Art, Content};
use crate::geometry::{OrientedRect, Rect};
use crate::imageset::{AutoScale, Header, Image, Offset, Scaling};

/// A remake is redrawn, so this is low; the unscaled texture must still match worse.
const LEAST_LIKENESS: f32 = 0.45;
const SAMPLES: i32 = 256;

/// By how much `new` is `old` scaled, if it looks so.
pub fn factor(old: &Art, new: &Art) -> Option<f64> {
    let (before, after) = (old.bounds(), new.bounds());
    let factor = f64::from(after.width) / f64::from(before.width);
    if after.width == before.width || (scaled(before.height, factor) - after.height).abs() > 1 {
        return None;
    }
    let likeness = |over: Rect| {
        likeness_of(samples(old, before, before, SAMPLES).zip(samples(new, over, before, SAMPLES)))
    };
    (likeness(after) >= LEAST_LIKENESS.max(likeness(before))).then_some(factor)
}

/// The scaling of every box, and then the images whose art is not under their scaled boxes.
pub fn changes(
    content: &Content,
    pieces: &Pieces,
    [old, new]: [&Art; 2],
    factor: f64,
) -> Vec<Change> {
    const SAMPLES: i32 = 32;
    let on_texture = content.iter().filter(|(_, image)| !image.is_on_other_texture());
    let images = on_texture.map(|(id, image)| (id, rect(image.rect, factor))).collect();
    let mut changes =
        vec![Change { images, ..Change::new(Kind::Scaled(factor), old.bounds(), new.bounds()) }];

    let named = pieces.list.iter().filter(|piece| !piece.ids.is_empty());
    let scored = named.filter_map(|piece| {
        let art = piece.art?;
        let after = samples(new, rect(art, factor), art, SAMPLES);
        Some((likeness_of(samples(old, art, art, SAMPLES).zip(after)), piece))
    });
    let mut scored: Vec<_> = scored.collect();
    scored.sort_by(|a, b| a.0.total_cmp(&b.0));
    // How alike is usual depends on how the texture was scaled or redrawn.
    let usual = scored.get(scored.len() / 2).map_or(0.0, |&(likeness, _)| likeness);
    for (_, piece) in scored.into_iter().take_while(|&(likeness, _)| likeness < 0.6 * usual) {
        let place = rect(piece.rect, factor);
        let images = piece.ids.iter().map(|&id| (id, place)).collect();
        changes.push(Change { images, ..Change::new(Kind::Gone, place, place) });
    }
    changes
}

/// Scaling edges, not sizes, keeps a frame's parts joined.
pub fn rect(Rect { x, y, width, height }: Rect, factor: f64) -> Rect {
    let [left, top, right, bottom] = [x, y, x + width, y + height].map(|edge| scaled(edge, factor));
    Rect::new(left, top, (right - left).max(width.min(1)), (bottom - top).max(height.min(1)))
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
