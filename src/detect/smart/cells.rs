//! Grids: each cell is one icon, however its art touches its neighbours or falls apart.

use super::piece::Piece;
use crate::detect::Detected;
use crate::detect::grid::{self, Lines, Spans};
use crate::detect::islands::Island;
use crate::detect::profile::Profile;
use crate::detect::sheet::Sheet;
use crate::geometry::{Axis, Rect};
use crate::texture::difference;
use std::collections::BTreeMap;

/// Art that continues across a line by more than this is one icon of several cells.
const LARGE_ICON: f32 = 0.7;
/// On a painted background, icons that span this share of their cells get the whole cell.
const NEARLY_FULL: f32 = 0.85;

pub fn between_guides(sheet: &Sheet, spans: &Spans) -> Vec<Detected> {
    let boxed = |cell: Rect| {
        let art = sheet.mask.content(cell)?;
        Some(Detected::sure(if sheet.interest.background.is_some() { cell } else { art }))
    };
    grid::cells(spans).filter_map(boxed).collect()
}

pub fn gather(sheet: &Sheet, lines: [Lines; 2], pieces: Vec<Piece>) -> Vec<Piece> {
    let mut cells = BTreeMap::<_, Vec<Piece>>::new();
    let mut icons = Vec::new();
    let rows = pieces.into_iter().flat_map(|piece| cut(sheet, piece, Axis::Y, lines));
    for part in rows.flat_map(|row| cut(sheet, row, Axis::X, lines)) {
        match Axis::BOTH.map(|axis| lines[axis as usize].cells_of(axis.span(part.rect))) {
            [columns, rows] if columns.len() * rows.len() == 1 => {
                cells.entry((rows.start, columns.start)).or_default().push(part)
            }
            _ => icons.push(Piece { unsure: true, ..part }),
        }
    }
    for ((row, column), parts) in cells {
        let [across, down] = lines;
        let cell = Rect::from_edges(
            across.at(column),
            down.at(row),
            across.at(column + 1),
            down.at(row + 1),
        );
        icons.extend(icons_in(cell, parts));
    }
    icons
}

fn cut(sheet: &Sheet, piece: Piece, axis: Axis, both: [Lines; 2]) -> Vec<Piece> {
    let lines = both[axis as usize];
    let cells = lines.cells_of(axis.span(piece.rect));
    let mut cuts: Vec<_> = (cells.start + 1..cells.end).collect();
    // The largest icons take three cells; a longer piece is a row of them.
    if (2..=3).contains(&cells.len()) && lines.cells > cells.len() as i32 {
        let profile = Profile::of(sheet, piece.rect, axis, 64);
        cuts.retain(|&index| {
            let inside =
                profile.inside(lines.cell(index - 1)).between(profile.inside(lines.cell(index)));
            profile.cleanest(lines.at(index), 1, inside).1 <= LARGE_ICON
        });
    }
    if cuts.is_empty() {
        return vec![piece];
    }
    piece.cut(axis, &Vec::from_iter(cuts.into_iter().map(|index| lines.at(index))))
}

/// One icon, unless the cell holds icons of half the size, each in a quarter of it.
fn icons_in(cell: Rect, parts: Vec<Piece>) -> Vec<Piece> {
    let quarter = |rect: Rect| {
        let half = |axis: Axis| {
            let (middle, span) = (axis.span(cell).start + axis.length(cell) / 2, axis.span(rect));
            (span.end <= middle + 1 || span.start >= middle - 1)
                .then_some(usize::from(span.end > middle + 1))
        };
        Some(half(Axis::X)? + 2 * half(Axis::Y)?)
    };
    let mut quarters = [None; 4];
    let is_quartered = parts.iter().all(|part| {
        quarter(part.rect)
            .inspect(|&n| quarters[n] = Rect::around(quarters[n].into_iter().chain([part.rect])))
            .is_some()
    });
    let is_icon = |rect: &Rect| {
        3 * rect.longer_side() >= cell.longer_side()
            && 2 * rect.width.min(rect.height) >= rect.longer_side()
    };
    let is_quartered = is_quartered && quarters.iter().flatten().all(is_icon);
    let mut icons: [Option<Piece>; 4] = Default::default();
    for part in parts {
        match &mut icons[quarter(part.rect).filter(|_| is_quartered).unwrap_or(0)] {
            Some(icon) => icon.absorb(part),
            free => *free = Some(part),
        }
    }
    icons.into_iter().flatten().map(|icon| Piece { is_whole: true, ..icon }).collect()
}

/// A background that is painted is drawn too, so tiles that nearly fill their cells keep it.
pub fn fill_out(sheet: &Sheet, lines: [Lines; 2], boxes: &mut [Detected]) {
    let cells_round = |rect: Rect| {
        Axis::BOTH.into_iter().fold(rect, |rect, axis| {
            let (lines, span) = (lines[axis as usize], axis.span(rect));
            let cells = lines.cells_of(span);
            axis.with_span(
                rect,
                lines.at(cells.start)..lines.at(cells.end).min(axis.length(sheet.bounds())),
            )
        })
    };
    let reaches_edge = |found: &&Detected| {
        let cell = cells_round(found.rect);
        Axis::BOTH.into_iter().any(|axis| axis.length(found.rect) >= axis.length(cell) - 1)
    };
    let is_large = |found: &&Detected| {
        found.rect.longer_side() as f32
            >= NEARLY_FULL * cells_round(found.rect).longer_side() as f32
    };
    if 2 * boxes.iter().filter(is_large).count() > boxes.len()
        && 4 * boxes.iter().filter(reaches_edge).count() > boxes.len()
    {
        let is_alone = |found: &&mut Detected| {
            2 * found.rect.longer_side() > cells_round(found.rect).longer_side()
        };
        boxes.iter_mut().filter(is_alone).for_each(|found| found.rect = cells_round(found.rect));
    }
}

/// Drops the unused cells at the end of an opaque grid: those of one flat colour, the same for all.
pub fn drop_blanks(sheet: &Sheet, boxes: &mut Vec<Detected>) {
    let middle = |rect: Rect| sheet.pixel(rect.x + rect.width / 2, rect.y + rect.height / 2);
    let Some(blank) = boxes.last().map(|last| middle(last.rect)) else { return };
    let is_flat = |rect: Rect, colour| {
        rect.grown(-rect.width.min(rect.height) / 8)
            .points()
            .all(|(x, y)| difference(sheet.pixel(x, y), colour) <= 8)
    };
    // A palette is all flat cells, and its last is as much wanted as the others.
    let painted = boxes.iter().filter(|found| !is_flat(found.rect, middle(found.rect))).count();
    let blanks = boxes.iter().rev().take_while(|found| is_flat(found.rect, blank)).count();
    if painted > 0 && 2 * painted >= boxes.len() - blanks {
        boxes.truncate(boxes.len() - blanks);
    }
}
