//! Gives each box the faint end of its shadow or glow, which was left out to find the icons.

use crate::detect::sheet::Sheet;
use crate::geometry::{Axis, Rect};

/// A shadow fades. Alpha that stays level for more lines than this is a tint over the sheet.
const PATIENCE: i32 = 8;

pub fn include(sheet: &Sheet, rect: Rect) -> Rect {
    Axis::BOTH.into_iter().fold(rect, |rect, axis| {
        let span = axis.span(rect);
        let (before, after) =
            (fade(sheet, rect, axis, span.start, -1), fade(sheet, rect, axis, span.end - 1, 1));
        axis.with_span(rect, span.start - before..span.end + after)
    })
}

/// For how many lines past `edge` the alpha falls: to nothing, or until a neighbour's begins.
fn fade(sheet: &Sheet, rect: Rect, axis: Axis, edge: i32, step: i32) -> i32 {
    let (mut level, mut kept) = (sheet.interest.alpha, 0);
    for depth in 1.. {
        let Some(line) = axis.line(rect, edge + step * depth).intersection(sheet.bounds()) else {
            return depth - 1;
        };
        let columns = line.x as usize..line.right() as usize;
        let pixels = line.rows().flat_map(|y| &sheet.row(y)[columns.clone()]);
        let strongest = pixels.map(|pixel| pixel[3]).fold(0, u8::max);
        match strongest {
            0 => return depth - 1,
            _ if strongest > level || depth - kept > PATIENCE => break,
            _ if strongest < level => (level, kept) = (strongest, depth - 1),
            _ => {}
        }
    }
    kept
}
