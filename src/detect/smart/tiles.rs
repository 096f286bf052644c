//! Touching icons of one size: a row of buttons, or a block of tiles.
//!
//! The piece is shared out into equal parts, and every cut must show in the pixels: as a seam of
//! colour, a notch in the outline, or a frame that each part repeats.

use super::piece::Piece;
use crate::detect::profile::Profile;
use crate::detect::sheet::Sheet;
use crate::geometry::{Axis, Rect};
use std::ops::Range;

const SMALLEST_TILE: i32 = 8;
const SAMPLED_LINES: i32 = 96;
/// Tiles are chunky. This keeps a double arrow or a comb in one piece.
const LEAST_FILL: f32 = 0.7;
/// How much the colour may continue across any one seam, and across the seams on average.
const WORST_SEAM: f32 = 0.9;
const MEAN_SEAM: f32 = 0.6;
/// At a notch the piece is at most this share as thick as just beside it.
const NOTCH: f32 = 0.93;

/// One way to share out an axis, with the evidence for it.
#[derive(Debug)]
struct Division {
    cuts: Vec<i32>,
    /// `None` unless every cut has a seam.
    continuity: Option<f32>,
    is_notched: bool,
    /// Whether an edge near each cut stands out, as the rim of a tile's frame does.
    is_framed: bool,
    /// How alike neighbouring parts are, as they are or mirrored: 1 is the same.
    likeness: f32,
}

pub fn split(sheet: &Sheet, piece: &Piece) -> Option<Vec<Piece>> {
    if piece.fill() < LEAST_FILL * 0.8 || piece.rect.longer_side() < 2 * SMALLEST_TILE {
        return None;
    }
    let [columns, rows] = Axis::BOTH.map(|axis| divisions(sheet, piece.rect, axis));
    let pairs = columns.iter().flat_map(|across| rows.iter().map(move |down| [across, down]));
    let [across, down] =
        pairs.filter(|&pair| is_credible(piece, pair)).max_by_key(|&pair| count(pair))?;
    let rows = piece.cut(Axis::Y, &down.cuts);
    let mut tiles: Vec<_> = rows.iter().flat_map(|row| row.cut(Axis::X, &across.cuts)).collect();
    let unsure = tiles.len() == 2;
    tiles.iter_mut().for_each(|tile| (tile.is_whole, tile.unsure) = (true, unsure));
    (4 * tiles.iter().filter(|tile| tile.fill() >= LEAST_FILL).count() > 3 * tiles.len())
        .then_some(tiles)
}

fn count([across, down]: [&Division; 2]) -> usize {
    (across.cuts.len() + 1) * (down.cuts.len() + 1)
}

/// The fewer and the less square the tiles, the more evidence it takes.
fn is_credible(piece: &Piece, pair: [&Division; 2]) -> bool {
    let [width, height] = Axis::BOTH
        .map(|axis| axis.length(piece.rect) as f32 / (pair[axis as usize].cuts.len() + 1) as f32);
    let (side, stretch) = (width.min(height), width.max(height) / width.min(height));
    let count = count(pair);
    let is_square = stretch <= 1.25;
    let is_block = pair.iter().all(|division| !division.cuts.is_empty());
    let is_shown = |division: &&Division| {
        let has_seams = |most: f32| division.continuity.is_some_and(|mean| mean <= most);
        let by_seams = side >= 12.0
            && piece.fill() >= 0.8
            && (is_square && has_seams(if count > 2 { MEAN_SEAM } else { MEAN_SEAM / 2.0 })
                || count >= 4 && stretch <= 2.0 && has_seams(MEAN_SEAM / 2.0));
        let by_notches = division.is_notched
            && (is_square && (division.cuts.len() > 1 || division.likeness > 0.5)
                || division.likeness > 0.8 && stretch <= 8.0);
        let by_frames = division.is_framed
            && is_square
            && side >= 16.0
            && count >= 3
            && division.likeness > 0.7;
        division.cuts.is_empty() || by_seams || by_notches || by_frames
    };
    // Four quarters are as likely a window or a checked swatch.
    let is_swatch = is_block && count == 4 && !pair.iter().all(|division| division.is_notched);
    count > 1 && !is_swatch && pair.iter().all(is_shown)
}

fn divisions(sheet: &Sheet, rect: Rect, axis: Axis) -> Vec<Division> {
    let whole = Division {
        cuts: Vec::new(),
        continuity: None,
        is_notched: false,
        is_framed: false,
        likeness: 0.0,
    };
    let most = axis.length(rect) / SMALLEST_TILE;
    let profile = (most >= 2).then(|| Profile::of(sheet, rect, axis, SAMPLED_LINES));
    let thickness =
        |at: i32| sheet.mask.content(axis.line(rect, at)).map_or(0, |art| axis.other().length(art));
    let divided = profile.iter().flat_map(|profile| {
        (2..=most).filter_map(|count| divide(profile, thickness, axis.span(rect), count))
    });
    divided.chain([whole]).collect()
}

/// `thickness` is that of the outline at a line.
fn divide(
    profile: &Profile,
    thickness: impl Fn(i32) -> i32,
    span: Range<i32>,
    count: i32,
) -> Option<Division> {
    let length = span.len() as i32;
    let at = |n: i32| span.start + (n * length + count / 2) / count;
    let pitch = length / count;
    let slack = (pitch / 16).clamp(1, 3);
    let highest = |values: &[f32]| values.iter().copied().fold(0.0, f32::max);
    let mut division = Division {
        cuts: Vec::new(),
        continuity: Some(0.0),
        is_notched: true,
        is_framed: true,
        likeness: 0.0,
    };
    for n in 1..count {
        let inside = profile.inside(at(n - 1)..at(n)).between(profile.inside(at(n)..at(n + 1)));
        let (cut, continuity) = profile.cleanest(at(n), slack, inside);
        let narrowest =
            profile.flows(at(n) - slack..at(n) + slack + 1).iter().copied().fold(1.0, f32::min);
        let sides = |reach: i32| [at(n) - reach..at(n), at(n) + 1..at(n) + reach + 1];
        let [before, after] = sides(pitch / 4).map(|side| highest(profile.flows(side)));
        // A hole in the middle lets less across too, but leaves the outline as it is.
        let is_in_outline = || {
            let beside = thickness(at(n) - pitch / 3).min(thickness(at(n) + pitch / 3));
            (at(n) - slack..at(n) + slack).any(|line| thickness(line) < beside)
        };
        division.is_notched = division.is_notched
            && narrowest <= NOTCH * before.min(after)
            && before.min(after) >= 0.8 * inside.flow
            && is_in_outline();
        division.is_framed &= sides(pitch / 8)
            .into_iter()
            .all(|side| inside.sameness(highest(profile.jumps(side))) <= WORST_SEAM);
        let seam = inside.sameness(highest(profile.jumps(cut..cut + 1)));
        division.continuity = division
            .continuity
            .filter(|_| seam <= WORST_SEAM)
            .map(|sum| sum + continuity / (count - 1) as f32);
        if division.continuity.is_none() && !division.is_notched && !division.is_framed {
            return None;
        }
        let (before, after) =
            (profile.jumps(at(n - 1) + 1..at(n)), profile.jumps(at(n) + 1..at(n + 1)));
        // The halves of many a single icon mirror one another.
        let mirrored = if count > 2 { correlation(before.iter().rev(), after) } else { 0.0 };
        let likeness = correlation(before.iter(), after).max(mirrored);
        division.likeness += likeness / (count - 1) as f32;
        division.cuts.push(if length % count == 0 || continuity > WORST_SEAM {
            at(n)
        } else {
            cut
        });
    }
    Some(division)
}

fn correlation<'a>(a: impl Iterator<Item = &'a f32>, b: &[f32]) -> f32 {
    let [count, a, b, aa, bb, ab] = a.zip(b).fold([0.0; 6], |sums, (&a, &b)| {
        let terms = [1.0, a, b, a * a, b * b, a * b];
        std::array::from_fn(|n| sums[n] + terms[n])
    });
    (count * ab - a * b) / ((count * aa - a * a) * (count * bb - b * b)).sqrt().max(1.0)
}
