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

pub fn split(piece: &Piece, axis: Axis, contact: &[i32]) -> Option<Vec<Piece>> {
    let is_dip = |&at: &usize| {
        2 * contact[at] < contact[at - 4].min(contact[at + 4])
            && contact[at - 3..=at + 3].iter().all(|&other| other >= contact[at])
    };
    let mut dips: Vec<_> =
        (THINNEST_ICON..contact.len().saturating_sub(THINNEST_ICON)).filter(is_dip).collect();
    dips.sort_by_key(|&at| contact[at]);
    dips.into_iter().take(MOST_TRIED).find_map(|at| {
        let reach = axis.other().length(piece.rect) as usize;
        let before: Vec<_> = contact[..at].iter().rev().take(reach).copied().collect();
        let after = &contact[at + 1..contact.len().min(at + reach)];
        if !is_blunt(&before, contact[at]) || !is_blunt(after, contact[at]) {
            return None;
        }
        let mut parts = piece.cut(axis, &[axis.span(piece.rect).start + at as i32]);
        parts.iter_mut().for_each(|part| (part.is_whole, part.unsure) = (false, true));
        parts.iter().all(|part| part.fill() >= LEAST_FILL).then_some(parts)
    })
}

/// `side` is how thick the piece is, from the waist outwards.
fn is_blunt(side: &[i32], waist: i32) -> bool {
    let thickest = side.iter().copied().max().unwrap_or(0) as f32;
    let depth = (SHOULDER_DEPTH * thickest.min(side.len() as f32)).ceil() as usize;
    waist as f32 <= NARROWER * thickest
        && side.get(depth).is_some_and(|&cover| cover as f32 >= SHOULDER * thickest)
}
