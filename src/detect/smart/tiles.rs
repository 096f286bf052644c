//! Touching icons of one size: a row of buttons, or a block of tiles.

use super::piece::Piece;
use crate::detect::profile::Profile;
use crate::detect::sheet::Sheet;
use crate::geometry::{Axis, Rect};

const SMALLEST_TILE: i32 = 8;
const SAMPLED_LINES: i32 = 96;
const WORST_CUT: f32 = 0.9;
const MEAN_CUT: f32 = 0.6;

struct Division {
    cuts: Vec<i32>,
    continuity: f32,
    is_notched: bool,
    repeats: f32,
}

pub fn split(sheet: &Sheet, piece: &Piece) -> Option<Vec<Piece>> {
    let [columns, rows] = Axis::BOTH.map(|axis| divisions(sheet, piece, axis));
    let pairs = columns.iter().flat_map(|across| rows.iter().map(move |down| [across, down]));
    let tiles = |pair: &[&Division; 2]| (pair[0].cuts.len() + 1) * (pair[1].cuts.len() + 1);
    let [across, down] =
        pairs.filter(|pair| tiles(pair) > 1 && is_credible(piece.rect, *pair)).max_by_key(tiles)?;
    if std::env::var_os("DEBUG").is_some() {
        eprintln!(
            "tiles {:?} {:?}",
            piece.rect,
            [across, down].map(|d| (d.cuts.len() + 1, d.continuity, d.is_notched, d.repeats))
        );
    }
    let rows = piece.cut(Axis::Y, &down.cuts);
    Some(rows.iter().flat_map(|row| row.cut(Axis::X, &across.cuts)).collect())
}

fn is_credible(rect: Rect, pair: [&Division; 2]) -> bool {
    let [width, height] = Axis::BOTH
        .map(|axis| axis.length(rect) as f32 / (pair[axis as usize].cuts.len() + 1) as f32);
    let stretch = width.max(height) / width.min(height);
    let count = (pair[0].cuts.len() + 1) * (pair[1].cuts.len() + 1);
    let is_long_enough =
        rect.longer_side() as f32 >= 1.5 * rect.width.min(rect.height) as f32 || count >= 9;
    pair.iter().all(|division| {
        let is_seam = division.continuity <= MEAN_CUT;
        division.cuts.is_empty()
            || stretch <= 1.34
                && is_long_enough
                && (is_seam && width >= 12.0 || division.is_notched && division.repeats > 0.5)
            || division.is_notched && division.repeats > 0.8 && stretch <= 8.0 && is_long_enough
            || count >= 6
                && stretch <= 2.0
                && division.continuity <= 0.4
                && width.min(height) >= 16.0
    })
}

fn divisions(sheet: &Sheet, piece: &Piece, axis: Axis) -> Vec<Division> {
    let span = axis.span(piece.rect);
    let length = span.len() as i32;
    let mut found =
        vec![Division { cuts: Vec::new(), continuity: 0.0, is_notched: true, repeats: 1.0 }];
    if length < 2 * SMALLEST_TILE {
        return found;
    }
    let profile = Profile::of(sheet, piece.rect, axis, SAMPLED_LINES);
    'counts: for count in 2..=length / SMALLEST_TILE {
        let at = |n: i32| span.start + (n * length + count / 2) / count;
        let pitch = length / count;
        let slack = (pitch / 16).clamp(1, 3);
        let mut division =
            Division { cuts: Vec::new(), continuity: 0.0, is_notched: true, repeats: 0.0 };
        for n in 1..count {
            let inside = profile.inside(at(n - 1)..at(n)).between(profile.inside(at(n)..at(n + 1)));
            let (cut, continuity) = profile.cleanest(at(n), slack, inside);
            let narrowest =
                profile.flows(at(n) - slack..at(n) + slack + 1).iter().copied().fold(1.0, f32::min);
            let shoulder = |span| profile.flows(span).iter().copied().fold(0.0, f32::max);
            let shoulders =
                shoulder(at(n) - pitch / 4..at(n)).min(shoulder(at(n)..at(n) + pitch / 4 + 1));
            let is_notched = narrowest <= 0.93 * shoulders && shoulders >= 0.8 * inside.flow;
            if continuity > WORST_CUT && !is_notched {
                continue 'counts;
            }
            let (before, after) =
                (profile.jumps(at(n - 1) + 1..at(n)), profile.jumps(at(n) + 1..at(n + 1)));
            let alike = correlation(before.iter(), after.iter())
                .max(correlation(before.iter().rev(), after.iter()));
            division.cuts.push(if (cut - at(n)).abs() <= 1 && length % count == 0 {
                at(n)
            } else {
                cut
            });
            division.is_notched &= is_notched;
            division.continuity += continuity / (count - 1) as f32;
            division.repeats += alike / (count - 1) as f32;
        }
        found.push(division);
    }
    found
}

fn correlation<'a>(a: impl Iterator<Item = &'a f32>, b: impl Iterator<Item = &'a f32>) -> f32 {
    let sums = a.zip(b).fold([0.0; 6], |sums, (&a, &b)| {
        let terms = [1.0, a, b, a * a, b * b, a * b];
        std::array::from_fn(|n| sums[n] + terms[n])
    });
    let [count, a, b, aa, bb, ab] = sums;
    (count * ab - a * b) / ((count * aa - a * a) * (count * bb - b * b)).sqrt().max(1.0)
}
