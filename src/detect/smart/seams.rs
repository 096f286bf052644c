//! Pictures of different sizes, packed edge to edge on an opaque sheet.

use super::piece::Piece;
use crate::detect::profile::{Inside, Profile};
use crate::detect::sheet::Sheet;
use crate::geometry::Axis;

const SMALLEST_PICTURE: i32 = 20;
/// A seam shows in each of this many stretches of its length; an edge inside a picture ends.
const STRETCHES: i32 = 6;
const WORST_STRETCH: f32 = 0.8;
const MEAN_STRETCH: f32 = 0.45;
/// One or two straight edges are a horizon or a title bar.
const FEWEST_PICTURES: usize = 4;

pub fn split(sheet: &Sheet, piece: &Piece) -> Option<Vec<Piece>> {
    let (mut todo, mut pictures) = (cut(sheet, piece)?, Vec::new());
    while let Some(part) = todo.pop() {
        match cut(sheet, &part) {
            Some(parts) => todo.extend(parts),
            None => pictures.push(Piece { unsure: true, ..part }),
        }
    }
    (pictures.len() >= FEWEST_PICTURES).then_some(pictures)
}

/// Cuts along the sharpest seam that crosses the whole piece.
fn cut(sheet: &Sheet, piece: &Piece) -> Option<Vec<Piece>> {
    if piece.rect.width.min(piece.rect.height) < SMALLEST_PICTURE {
        return None;
    }
    let seams = Axis::BOTH.into_iter().flat_map(|axis| {
        let (along, span) = (axis.other().span(piece.rect), axis.span(piece.rect));
        let edge = |n: i32| along.start + n * along.len() as i32 / STRETCHES;
        let stretches =
            (0..STRETCHES).map(|n| axis.other().with_span(piece.rect, edge(n)..edge(n + 1)));
        let profiles: Vec<_> =
            stretches.map(|stretch| Profile::of(sheet, stretch, axis, 16)).collect();
        (span.start + SMALLEST_PICTURE..=span.end - SMALLEST_PICTURE).filter_map(move |at| {
            let (mut sum, mut count) = (0.0, 0);
            for profile in profiles.iter().filter(|profile| profile.flows(at..at + 1)[0] > 0.0) {
                let jumps = profile.jumps(at - 2..at + 3);
                // A drawn line has two edges; a seam has one.
                let beside = [0, 1, 3, 4].into_iter().map(|n| jumps[n]).fold(0.0, f32::max);
                let sameness = Inside { flow: 1.0, jump: beside }.sameness(jumps[2]);
                if sameness > WORST_STRETCH {
                    return None;
                }
                (sum, count) = (sum + sameness, count + 1);
            }
            Some((sum / count as f32, axis, at)).filter(|&(mean, ..)| mean <= MEAN_STRETCH)
        })
    });
    let (_, axis, at) = seams.min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(piece.cut(axis, &[at])).filter(|parts| parts.len() == 2)
}
