//! Stray pixels, which get no box.

use super::piece::Piece;
use crate::detect::sheet::Sheet;

/// Below this alpha, a small mark is left over from erasing.
const SMUDGE_ALPHA: u8 = 48;

/// The longer side of a usual icon: the median, with each piece weighted by that side, so that
/// many specks don't outvote the icons.
pub fn usual_side(pieces: &[Piece]) -> i32 {
    let mut sides: Vec<_> = pieces.iter().map(|piece| piece.rect.longer_side()).collect();
    sides.sort_unstable();
    let mut rest = sides.iter().map(|&side| i64::from(side)).sum::<i64>() / 2;
    let is_median = |&side: &i32| {
        rest -= i64::from(side);
        rest < 0
    };
    sides.into_iter().find(is_median).unwrap_or(0)
}

pub fn is_speck(sheet: &Sheet, piece: &Piece, usual: i32) -> bool {
    let is_smudge = || {
        let mut points = piece.runs.iter().flat_map(|run| run.columns().map(|x| (x, run.y())));
        4 * piece.rect.longer_side() < usual
            && piece.fill() < 1.0
            && points.all(|(x, y)| sheet.pixel(x, y)[3] < SMUDGE_ALPHA)
    };
    piece.pixels <= i64::from(usual / 6).min(4) || is_smudge()
}
