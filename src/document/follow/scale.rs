//! A texture that was scaled as a whole.

use super::change::{Change, Kind};
use super::compare::{likeness_of, samples};
use super::pieces::Pieces;
use super::scaled::{rect, scaled};
use crate::document::{Art, Content};
use crate::geometry::Rect;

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
