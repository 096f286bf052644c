//! Blocks of different sizes that were packed against one another, which leaves a step in the
//! outline. One icon may have that shape too, but it has no seam of colour there.

use super::piece::Piece;
use crate::detect::sheet::Sheet;
use crate::geometry::Axis;
use crate::texture::difference;

const THINNEST_BLOCK: i32 = 12;
const LEAST_FILL: f32 = 0.9;
/// The mean change of colour across a seam.
const LEAST_SEAM: i32 = 24;
const MOST_TRIED: usize = 4;

pub fn split(sheet: &Sheet, piece: &Piece, axis: Axis, contact: &[i32]) -> Option<Vec<Piece>> {
    let is_step = |&at: &usize| {
        let (before, after) = (contact[at - 1], contact[at + 1]);
        contact[at] >= THINNEST_BLOCK && 4 * before.min(after) <= 3 * before.max(after)
    };
    let inner = THINNEST_BLOCK as usize..contact.len().saturating_sub(THINNEST_BLOCK as usize);
    let steps = inner.filter(is_step).map(|at| axis.span(piece.rect).start + at as i32);
    steps.take(MOST_TRIED).filter(|&at| is_seam(sheet, piece, axis, at)).find_map(|at| {
        let mut parts = piece.cut(axis, &[at]);
        parts.iter_mut().for_each(|part| (part.is_whole, part.unsure) = (true, true));
        parts.iter().all(|part| part.fill() >= LEAST_FILL).then_some(parts)
    })
}

fn is_seam(sheet: &Sheet, piece: &Piece, axis: Axis, at: i32) -> bool {
    let [before, after] = [at - 1, at].map(|line| axis.line(piece.rect, line).points());
    let touching =
        before.zip(after).filter(|(a, b)| sheet.mask.get(a.0, a.1) && sheet.mask.get(b.0, b.1));
    let changes = touching.map(|(a, b)| difference(sheet.pixel(a.0, a.1), sheet.pixel(b.0, b.1)));
    changes.map(|change| i32::from(change) - LEAST_SEAM).sum::<i32>() > 0
}
