//! A texture that has another size than its atlas states.

use super::atlas_frame::{AtlasFrame, StatedPage, whole};
use crate::base::language::tr;
use crate::geometry::Rect;
use crate::texture::{Texture, bounds_of_file, premultiplied};
use std::path::Path;

/// Scales the page to its texture, and gives a note if it did. The error names both sizes.
pub(super) fn fit(page: &mut StatedPage, texture: &Path) -> Result<Option<String>, String> {
    let Some([width, height]) = page.size.map(|size| size.map(whole)) else { return Ok(None) };
    let Some(real) = bounds_of_file(texture) else { return Ok(None) };
    let stated = Rect::new(0, 0, width, height);
    let inside = page.frames.iter().filter(|it| stated.encloses(it.rect())).count();
    // A size that holds none of the frames, such as 0×0, is a writer's way of stating none.
    if stated == real || stated.is_empty() || inside == 0 {
        return Ok(None);
    }
    let sizes = [format!("{width}×{height}"), format!("{}×{}", real.width, real.height)];
    let factor = plain_factor(stated, real).filter(|_| inside == page.frames.len());
    let factor = factor.filter(|&factor| !is_enlarged_canvas(page, stated, factor, texture));
    let factor = factor.ok_or_else(|| {
        tr!(
            "it states {} for its texture, which is {}; \
             export the two again, or correct the size if the frames are right",
            sizes[0],
            sizes[1]
        )
    })?;
    page.frames.iter_mut().for_each(|frame| scale(frame, factor));
    page.set_scale(Some(page.extras.scale.unwrap_or(1.0) * factor));
    let scaled = |length: i32| whole(f64::from(length) * factor);
    for glyph in page.extras.glyphs.values_mut() {
        (glyph.offset, glyph.advance) = (glyph.offset.map(scaled), scaled(glyph.advance));
    }
    Ok(Some(tr!(
        "it states {} for its texture, which is {}, so the frames are scaled to match",
        sizes[0],
        sizes[1]
    )))
}

/// One for both sides: a multiple of a half, three quarters, or one over a whole number. Any other
/// is as likely to be a canvas that was enlarged or cropped.
pub(super) fn plain_factor(stated: Rect, real: Rect) -> Option<f64> {
    let sides = [(stated.width, real.width), (stated.height, real.height)];
    let ratio = f64::from(real.width) / f64::from(stated.width);
    let candidates = [(2.0 * ratio).round() / 2.0, 0.75, 1.0 / ratio.recip().round()];
    // A side that doesn't divide is rounded either way.
    let gives = |factor: f64, (old, new): (i32, i32)| {
        (f64::from(old) * factor - f64::from(new)).abs() < 1.0
    };
    let is_plain = |&factor: &f64| factor != 1.0 && sides.iter().all(|&side| gives(factor, side));
    candidates.into_iter().find(is_plain)
}

/// Scaled frames would reach past the stated size, and all the art is still within it.
fn is_enlarged_canvas(page: &StatedPage, stated: Rect, factor: f64, texture: &Path) -> bool {
    let reaches_past = |frame: &AtlasFrame| {
        let mut frame = frame.clone();
        scale(&mut frame, factor);
        !stated.encloses(frame.rect())
    };
    let is_blank_outside = |texture: Texture| {
        let colour_at = |(x, y)| premultiplied(texture.pixel(x, y));
        let is_inside = |&(x, y): &(i32, i32)| stated.contains(x, y);
        let outside = texture.bounds().points().filter(|point| !is_inside(point));
        let mut inside = texture.bounds().points().filter(is_inside);
        let blank = colour_at((texture.size()[0] - 1, texture.size()[1] - 1));
        outside.map(colour_at).all(|it| it == blank) && inside.any(|it| colour_at(it) != blank)
    };
    page.frames.iter().any(reaches_past) && Texture::open(texture).is_ok_and(is_blank_outside)
}

fn scale(frame: &mut AtlasFrame, factor: f64) {
    let scaled = |length: f64| (length * factor).round();
    // Scaling edges, not sizes, keeps neighbours joined and inside the texture.
    let Rect { x, y, width, height } = frame.rect();
    let lying = [(x, width), (y, height)].map(|(start, length)| {
        let (start, length) = (f64::from(start), f64::from(length));
        (scaled(start + length) - scaled(start)).max(length.min(1.0))
    });
    frame.size = frame.turn.map_or(lying, |turn| turn.size_of(lying));
    for pair in [&mut frame.corner, &mut frame.margin, &mut frame.pivot] {
        *pair = pair.map(scaled);
    }
    let least = |axis: usize| frame.margin[axis] + frame.size[axis];
    frame.untrimmed_size =
        frame.untrimmed_size.map(|size| [0, 1].map(|axis| scaled(size[axis]).max(least(axis))));
    for side in frame.borders.iter_mut().chain(&mut frame.padding).flatten() {
        *side = if *side < 0.0 { *side } else { scaled(*side) };
    }
}
