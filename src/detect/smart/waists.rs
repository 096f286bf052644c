//! Chunky icons that touch at a point or along a short stretch.

use super::piece::Piece;
use crate::geometry::Axis;

const THINNEST_ICON: usize = 8;
/// A waist is at most this share as thick as the thinner side.
const NARROWER: f32 = 0.4;
/// Both sides are shouldered: this far into them, they are this thick. An hourglass is not.
const SHOULDER_DEPTH: f32 = 0.15;
const SHOULDER: f32 = 0.6;
const LEAST_FILL: f32 = 0.6;

pub fn split(piece: &Piece) -> Option<Vec<Piece>> {
    Axis::BOTH.into_iter().find_map(|axis| {
        let cover = piece.cover(axis);
        let mut waists: Vec<_> = (THINNEST_ICON..cover.len().saturating_sub(THINNEST_ICON))
            .filter(|&at| {
                let near = &cover[at - 3..=at + 3];
                near.iter().all(|&other| other >= cover[at])
                    && 2 * cover[at] < cover[at - 7].max(cover[at + 7])
            })
            .collect();
        waists.sort_by_key(|&at| cover[at]);
        waists.into_iter().take(4).find_map(|at| {
            let at = if cover[at + 1] <= cover[at - 1] { at + 1 } else { at };
            let (before, after) = cover.split_at(at);
            let waist = cover[at - 1].min(cover[at]) as f32;
            let is_shouldered = |side: &mut dyn Iterator<Item = &i32>| {
                let side: Vec<_> = side.copied().collect();
                let near = &side[..side.len().min(axis.other().length(piece.rect) as usize)];
                let thickest = near.iter().copied().max().unwrap_or(0) as f32;
                let depth = (SHOULDER_DEPTH * thickest.min(near.len() as f32)).ceil() as usize;
                waist <= NARROWER * thickest
                    && near.get(depth).is_some_and(|&cover| cover as f32 >= SHOULDER * thickest)
            };
            if !is_shouldered(&mut before.iter().rev()) || !is_shouldered(&mut after.iter()) {
                return None;
            }
            let parts = piece.cut(axis, &[axis.span(piece.rect).start + at as i32]);
            parts.iter().all(|part| part.fill() >= LEAST_FILL).then_some(parts)
        })
    })
}
