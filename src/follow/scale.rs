//! Recognising a texture that was scaled as a whole, and scaling its boxes to match.

use super::change::{Change, Kind};
use super::compare::{likeness_of, masked_at, sample_points, samples};
use super::pieces::{Piece, Pieces};
use crate::base::limits::COORDINATE;
use crate::geometry::{Rect, RectIndex};
use crate::texture::Art;

/// A remake is redrawn, so this is low; the unscaled texture must still match worse.
const LEAST_LIKENESS: f32 = 0.45;
const SAMPLES: i32 = 256;
const PIECE_SAMPLES: i32 = 32;

/// A box times a factor. Scaling its edges, not its size, keeps a nine-slice's parts joined.
pub fn scaled_rect(Rect { x, y, width, height }: Rect, factor: f64) -> Rect {
    let [left, top, right, bottom] = [x, y, x + width, y + height].map(|edge| scaled(edge, factor));
    Rect::new(left, top, (right - left).max(width.min(1)), (bottom - top).max(height.min(1)))
}

/// A coordinate times a factor.
pub fn scaled(value: i32, factor: f64) -> i32 {
    ((f64::from(value) * factor).round() as i32).clamp(-COORDINATE, COORDINATE)
}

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

/// Whether the boxes are for `old`, and `new` is that scaled.
pub fn needs_scaling(boxes: &[Option<Rect>], old: &Art, new: &Art) -> bool {
    let boxes = || boxes.iter().flatten().copied();
    let index = RectIndex::new(boxes());
    let boxed_share = |art: &Art| {
        let on_art = sample_points(art.bounds(), SAMPLES).map(|(x, y)| Rect::new(x, y, 1, 1));
        let on_art = Vec::from_iter(on_art.filter(|&pixel| art.is_in(pixel)));
        let boxed = on_art.iter().filter(|&&pixel| index.overlapping(pixel).next().is_some());
        boxed.count() as f32 / on_art.len().max(1) as f32
    };
    let fit_already =
        || boxes().all(|it| new.bounds().encloses(it)) && boxed_share(new) > boxed_share(old) + 0.1;
    factor(old, new).is_some() && !fit_already()
}

/// The scaling of every box, and then the images whose art is not under their scaled boxes.
pub fn changes(
    boxes: &[Option<Rect>],
    pieces: &Pieces,
    [old, new]: [&Art; 2],
    factor: f64,
) -> Vec<Change> {
    let numbered = boxes.iter().enumerate();
    let images = numbered.filter_map(|(id, &it)| Some((id, scaled_rect(it?, factor)))).collect();
    let mut changes =
        vec![Change { images, ..Change::new(Kind::Scaled(factor), old.bounds(), new.bounds()) }];

    let named = pieces.list.iter().filter(|piece| !piece.ids.is_empty());
    let scored = named.filter_map(|piece| {
        let art = piece.art?;
        let after = samples(new, scaled_rect(art, factor), art, PIECE_SAMPLES);
        Some((likeness_of(samples(old, art, art, PIECE_SAMPLES).zip(after)), piece))
    });
    let mut scored: Vec<_> = scored.collect();
    scored.sort_by(|a, b| a.0.total_cmp(&b.0));
    // How alike is usual depends on how the texture was scaled or redrawn.
    let usual = scored.get(scored.len() / 2).map_or(0.0, |&(likeness, _)| likeness);
    let unlike = scored.into_iter().take_while(|&(likeness, _)| likeness < 0.6 * usual);
    let is_gone = |piece: &&Piece| piece.art.is_some_and(|it| !is_smoothed([old, new], it, factor));
    for piece in unlike.map(|(_, piece)| piece).filter(is_gone) {
        let place = scaled_rect(piece.rect, factor);
        let images = piece.ids.iter().map(|&id| (id, place)).collect();
        changes.push(Change { images, ..Change::new(Kind::Gone, place, place) });
    }
    changes
}

/// Whether the art in `before` is still there, mixed with the pixels round it.
fn is_smoothed([old, new]: [&Art; 2], before: Rect, factor: f64) -> bool {
    let Some(after) = scaled_rect(before, factor).intersection(new.bounds()) else { return false };
    let mean_alpha = |art: &Art, area: Rect| {
        let alphas =
            sample_points(area, PIECE_SAMPLES).map(|(x, y)| f64::from(masked_at(art, x, y)[3]));
        alphas.sum::<f64>() / sample_points(area, PIECE_SAMPLES).count() as f64
    };
    // Bare ground is a mix too. Shrinking spreads a lone pixel over more of it.
    let has_art = mean_alpha(new, after) >= 0.3 * factor.min(1.0).powi(2) * mean_alpha(old, before);
    has_art && is_a_mix([old, new], after, factor)
}

/// Whether scaling alone explains an area of `new`. Smoothing leaves no pixel of a thin line or a
/// tiny part as it was, but gives only values between those that it mixes.
pub fn is_a_mix([old, new]: [&Art; 2], area: Rect, factor: f64) -> bool {
    /// Below this alpha, a pixel's colour is mostly rounding.
    const FAINT: u8 = 32;
    let reach = (1.0 / factor).ceil() as i32;
    let is_explained = |(x, y): (i32, i32)| {
        let [old_x, old_y] = [x, y].map(|at| ((f64::from(at) + 0.5) / factor) as i32);
        let near = Rect::new(old_x, old_y, 1, 1).grown(reach).intersection(old.bounds());
        let pixel = new.texture.pixel(x, y);
        let first_channel = if pixel[3] < FAINT { 3 } else { 0 };
        (first_channel..4).all(|channel| {
            let values = near.unwrap_or_default().points();
            let values = values.map(|(x, y)| i32::from(old.texture.pixel(x, y)[channel]));
            let (least, most) = values.fold((255, 0), |(a, b), it| (it.min(a), it.max(b)));
            // Bicubic and Lanczos filters overshoot at an edge.
            let slack = 16 + (most - least) / 4;
            (least - slack..=most + slack).contains(&i32::from(pixel[channel]))
        })
    };
    // Bare ground round thin new art says nothing.
    let on_art = sample_points(area, PIECE_SAMPLES).filter(|&(x, y)| masked_at(new, x, y)[3] > 0);
    let explained = Vec::from_iter(on_art.map(is_explained));
    !explained.is_empty() && 10 * explained.iter().filter(|&&it| it).count() >= 9 * explained.len()
}
