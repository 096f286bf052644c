//! Whether a sheet is laid out as a grid, and which.

use super::lattice::{self, Lines};
use super::{Cells, Grid, Spans, guides, rhythm};
use crate::detect::sheet::Sheet;
use crate::geometry::{Axis, Rect};

/// Lines alone fit many a sheet by chance. These shares of the art must keep to the cells, and of
/// the cells must hold one main piece that spans half of them.
const LEAST_ORDERLY: f32 = 0.9;
const LEAST_SINGLE: f32 = 0.65;
/// With fewer cells, every one must hold one piece that nearly fills it.
const MANY_CELLS: usize = 16;
const MOST_TRIED: usize = 24;

#[derive(Debug)]
pub enum Layout {
    /// Cells that the art keeps within: between guides, or all painted.
    Guided(Spans),
    Even([Lines; 2]),
}

impl Layout {
    /// `islands` are the boxes of the sheet's islands.
    pub(in crate::detect) fn infer(sheet: &Sheet, islands: &[Rect]) -> Option<Self> {
        let art = Rect::around(islands.iter().copied())?;
        let even = || {
            let mut tried = lattice::candidates(sheet, art).into_iter().take(MOST_TRIED);
            tried.find(|&lines| holds_icons(sheet, lines, islands))
        };
        // Guides and painted cells join nearly everything into one island.
        let largest = islands.iter().copied().max_by_key(|rect| rect.area())?;
        if 2 * largest.area() <= art.area() {
            return even().map(Self::Even);
        }
        let guided = [art, largest].into_iter().find_map(|area| guides::cells_between(sheet, area));
        guided.map(Self::Guided).or_else(|| match (even(), rhythm::cells(sheet, art)) {
            // Seams place the lines best, but where only some show, they give too coarse a grid.
            (Some([across, down]), Some([columns, rows]))
                if 3 * across.cells * down.cells <= 2 * (columns.len() * rows.len()) as i32 =>
            {
                Some(Self::Guided([columns, rows]))
            }
            (lines, spans) => lines.map(Self::Even).or(spans.map(Self::Guided)),
        })
    }

    pub(in crate::detect) fn is_small(&self) -> bool {
        matches!(self, Self::Even([across, down]) if ((across.cells * down.cells) as usize) < MANY_CELLS)
    }

    /// The nearest that the settings of a [`Grid`] can come.
    pub(super) fn as_grid(&self, bounds: Rect) -> Grid {
        match self {
            Self::Guided(spans) => Grid {
                cells: Cells::Size(
                    spans.each_ref().map(|spans| spans[spans.len() / 2].len() as u16),
                ),
                margin: spans.each_ref().map(|spans| spans[0].start as u16),
                spacing: spans.each_ref().map(|spans| match &spans[..] {
                    [first, second, ..] => (second.start - first.end) as u16,
                    _ => 0,
                }),
            },
            Self::Even(lines) => {
                let margin = lines.map(|lines| (lines.first as f32 % lines.pitch) as u16);
                let count = |axis: Axis| {
                    let room = axis.length(bounds) - 2 * i32::from(margin[axis as usize]);
                    (room as f32 / lines[axis as usize].pitch).round() as u16
                };
                let is_whole = |axis: Axis| {
                    let lines = lines[axis as usize];
                    lines.pitch.fract() == 0.0 && lines.at(lines.cells) <= axis.length(bounds)
                };
                let cells = match Axis::BOTH.map(is_whole) {
                    [true, true] => Cells::Size(lines.map(|lines| lines.pitch as u16)),
                    _ => Cells::Count(Axis::BOTH.map(count)),
                };
                Grid { margin, ..Grid::new(cells) }
            }
        }
    }
}

fn holds_icons(sheet: &Sheet, lines: [Lines; 2], islands: &[Rect]) -> bool {
    let [across, down] = lines;
    // For each cell, the box round its art and the largest island's part of that.
    let mut cells: Vec<Option<(Rect, Rect)>> = vec![None; (across.cells * down.cells) as usize];
    let (mut orderly, mut all) = (0, 0);
    for &island in islands {
        let [columns, rows] =
            Axis::BOTH.map(|axis| lines[axis as usize].cells_of(axis.span(island)));
        let is_orderly =
            [(Axis::X, &columns), (Axis::Y, &rows)].into_iter().all(|(axis, cells)| {
                let (lines, span) = (lines[axis as usize], axis.span(island));
                let ends = (lines.at(cells.start + 1) - span.start)
                    .min(span.end - lines.at(cells.end - 1));
                cells.len() == 1 || ends as f32 >= 0.6 * lines.pitch
            });
        all += island.area();
        orderly += if is_orderly { island.area() } else { 0 };
        for (column, row) in
            Rect::from_edges(columns.start, rows.start, columns.end, rows.end).points()
        {
            let cell = Rect::from_edges(
                across.at(column),
                down.at(row),
                across.at(column + 1),
                down.at(row + 1),
            );
            let part = match island.intersection(cell) {
                Some(part) if columns.len() * rows.len() > 1 => sheet.mask.content(part),
                part => part,
            };
            let Some(part) = part else { continue };
            let (art, main) =
                cells[(row * across.cells + column) as usize].get_or_insert((part, part));
            *art = art.union(part);
            *main = if part.area() > main.area() { part } else { *main };
        }
    }
    let filled = cells.iter().flatten().count();
    let is_single = |(art, main): &&(Rect, Rect)| {
        let spans =
            |rect: &Rect| [rect.width as f32 / across.pitch, rect.height as f32 / down.pitch];
        match filled {
            ..MANY_CELLS => {
                spans(main).iter().all(|&share| share >= 0.5)
                    && spans(main).iter().any(|&share| share >= 0.75)
                    && main.area() as f32 >= 0.8 * art.area() as f32
            }
            _ => {
                spans(art).iter().any(|&share| share >= 0.5)
                    && main.area() as f32 >= 0.6 * art.area() as f32
            }
        }
    };
    let single = cells.iter().flatten().filter(is_single).count();
    let least_single = if filled < MANY_CELLS { 1.0 } else { LEAST_SINGLE };
    filled >= 4
        && orderly as f32 >= LEAST_ORDERLY * all as f32
        && single as f32 >= least_single * filled as f32
}
