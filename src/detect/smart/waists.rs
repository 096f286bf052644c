//! Touching icons of different sizes, which meet at a point or along a short stretch.

use super::piece::Piece;
use crate::geometry::Axis;

const THINNEST_ICON: usize = 8;
/// A waist is at most this share as thick as the thinner side.
const NARROWER: f32 = 0.4;
/// Both sides are chunky and blunt: this far into them, they are this thick. The halves of an
/// hourglass, a key or a dumbbell are not.
const SHOULDER_DEPTH: f32 = 0.15;
const SHOULDER: f32 = 0.6;
const LEAST_FILL: f32 = 0.72;
const MOST_TRIED: usize = 4;

pub fn split(piece: &Piece) -> Option<Vec<Piece>> {
    Axis::BOTH.into_iter().find_map(|axis| {
        let cover = piece.cover(axis);
        let is_dip = |&at: &usize| {
            let is_lowest = cover[at - 3..=at + 3].iter().all(|&other| other >= cover[at]);
            is_lowest && 2 * cover[at] < cover[at - 4].min(cover[at + 4])
        };
        let mut dips: Vec<_> =
            (THINNEST_ICON..cover.len().saturating_sub(THINNEST_ICON)).filter(is_dip).collect();
        dips.sort_by_key(|&at| cover[at]);
        dips.into_iter().take(MOST_TRIED).find_map(|dip| {
            let at = if cover[dip + 1] <= cover[dip - 1] { dip + 1 } else { dip };
            let reach = axis.other().length(piece.rect) as usize;
            let before: Vec<_> = cover[..at].iter().rev().take(reach).copied().collect();
            let after = &cover[at..cover.len().min(at + reach)];
            if !is_blunt(&before, cover[dip]) || !is_blunt(after, cover[dip]) {
                return None;
            }
            let mut parts = piece.cut(axis, &[axis.span(piece.rect).start + at as i32]);
            parts.iter_mut().for_each(|part| (part.is_whole, part.unsure) = (false, true));
            parts.iter().all(|part| part.fill() >= LEAST_FILL).then_some(parts)
        })
    })
}

/// `side` is how thick the piece is, from the waist outwards.
fn is_blunt(side: &[i32], waist: i32) -> bool {
    let thickest = side.iter().copied().max().unwrap_or(0) as f32;
    let depth = (SHOULDER_DEPTH * thickest.min(side.len() as f32)).ceil() as usize;
    waist as f32 <= NARROWER * thickest
        && side.get(depth).is_some_and(|&cover| cover as f32 >= SHOULDER * thickest)
}
