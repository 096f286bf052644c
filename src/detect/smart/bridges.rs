//! Faint bridges: shadows and glows that join icons.

use super::piece::Piece;
use crate::detect::sheet::Sheet;
use crate::geometry::Axis;

/// A line is a bridge if its strongest alpha is at most this share of that on both sides.
const FAINTER: f32 = 0.6;
const THINNEST_ICON: usize = 5;

/// Cuts at the faintest line of each bridge, so that both sides keep their soft edges.
pub fn split(sheet: &Sheet, piece: &Piece) -> Option<Vec<Piece>> {
    let (mut columns, mut rows) =
        (vec![0; piece.rect.width as usize], vec![0; piece.rect.height as usize]);
    for run in &piece.runs {
        let pixels = &sheet.row(run.y())[run.columns().start as usize..run.columns().end as usize];
        let mut strongest = 0;
        for (column, pixel) in
            columns[(run.columns().start - piece.rect.x) as usize..].iter_mut().zip(pixels)
        {
            let alpha = (u32::from_le_bytes(*pixel) >> 24) as i16;
            (*column, strongest) = (alpha.max(*column), alpha.max(strongest));
        }
        let row = &mut rows[(run.y() - piece.rect.y) as usize];
        *row = strongest.max(*row);
    }
    // Solid marks on a translucent plate are one icon, and leave much of the plate bare.
    let is_mostly_solid = |peaks: &[i16]| {
        let strongest = f32::from(peaks.iter().copied().fold(0, i16::max));
        5 * peaks.iter().filter(|&&peak| f32::from(peak) > FAINTER * strongest).count()
            >= 3 * peaks.len()
    };
    if !is_mostly_solid(&rows) || !is_mostly_solid(&columns) {
        return None;
    }
    [(Axis::Y, rows), (Axis::X, columns)].into_iter().find_map(|(axis, peaks)| {
        let start = axis.span(piece.rect).start;
        let cuts: Vec<_> = valleys(&peaks).into_iter().map(|at| start + at as i32).collect();
        (!cuts.is_empty()).then(|| piece.cut(axis, &cuts).iter().flat_map(Piece::islands).collect())
    })
}

fn valleys(peaks: &[i16]) -> Vec<usize> {
    let running_max = |highest: &mut i16, &peak: &i16| {
        *highest = peak.max(*highest);
        Some(*highest)
    };
    let mut after: Vec<_> = peaks.iter().rev().scan(0, running_max).collect();
    after.reverse();
    let shoulders =
        peaks.iter().scan(0, running_max).zip(after).map(|(before, after)| before.min(after));
    let is_faint: Vec<_> = peaks
        .iter()
        .zip(shoulders)
        .map(|(&peak, shoulder)| f32::from(peak) <= FAINTER * f32::from(shoulder))
        .collect();
    // Strong and faint stretches take turns, and the first and the last are strong.
    let lengths: Vec<_> = is_faint.chunk_by(PartialEq::eq).map(<[bool]>::len).collect();
    let (mut cuts, mut start) = (Vec::new(), 0);
    for stretches in lengths.windows(3).step_by(2) {
        let &[before, faint, after] = stretches else { continue };
        start += before;
        if before.min(after) >= THINNEST_ICON.max(faint) {
            let lowest = peaks[start..start + faint].iter().min();
            let floor: Vec<_> =
                (start..start + faint).filter(|&at| Some(&peaks[at]) == lowest).collect();
            cuts.push(floor[floor.len() / 2]);
        }
        start += faint;
    }
    cuts
}
