//! Equal cells: given, or inferred from the pixels.

mod axis_cells;
mod captions;
mod finder;
mod known_cells;
mod lattice;
mod layout;
mod period;
mod profile;
mod spread;
mod whole_cells;

#[cfg(feature = "training")]
pub(super) use finder::layouts_for_training;
pub(super) use finder::{Finder, LayoutFeatures};
pub(crate) use known_cells::Tiling;
pub(super) use lattice::{Lattice, lattices};
pub(super) use layout::CellLayout;
pub(super) use whole_cells::whole_cells;

use super::sheet::Sheet;
use super::{Detected, Fit};
use crate::base::limits;
use crate::geometry::{Axis, Rect};
use std::ops::Range;

/// The columns and the rows.
pub(super) type Spans = [Vec<Range<i32>>; 2];

/// How [`Method::Grid`](crate::Method::Grid) cuts a texture. Pairs are `[across, down]`.
///
/// ```
/// use atlasbox::{Cells, Grid, Method, Settings, Texture, detect};
///
/// let mut settings = Settings::default();
/// settings.method = Method::Grid;
/// settings.grid = Some(Grid::new(Cells::Count([4, 2])));
/// let cells = detect(&Texture::open("assets/sample.png")?, &settings)?;
/// assert_eq!(cells.len(), 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grid {
    /// Their size or their number.
    pub cells: Cells,
    /// The pixels before the first cell. With [`Cells::Count`], as many follow the last.
    pub margin: [u16; 2],
    /// The pixels between two cells.
    pub spacing: [u16; 2],
}

/// The cells of a [`Grid`]. A 0 counts as 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cells {
    /// As many whole cells of this width and height as fit.
    Size([u16; 2]),
    /// This many columns and rows. Their pitch need not be a whole number.
    Count([u16; 2]),
}

impl Grid {
    /// With no margin and no spacing.
    pub const fn new(cells: Cells) -> Self {
        Self { cells, margin: [0; 2], spacing: [0; 2] }
    }

    /// The first cell's size, and the numbers of columns and rows, in a room of this size.
    #[cfg(feature = "gui")]
    pub(crate) fn size_and_counts(self, [width, height]: [i32; 2]) -> ([u16; 2], [u16; 2]) {
        let spans = Axis::BOTH.map(|axis| self.spans(axis, Rect::new(0, 0, width, height)));
        let size = spans.each_ref().map(|spans| spans.first().map_or(1, |span| span.len() as u16));
        let counts = spans.map(|spans| spans.len().max(1) as u16);
        match self.cells {
            Cells::Size(size) => (size, counts),
            Cells::Count(counts) => (size, counts),
        }
    }

    fn spans(self, axis: Axis, area: Rect) -> Vec<Range<i32>> {
        let [margin, spacing] =
            [self.margin, self.spacing].map(|pair| i64::from(pair[axis as usize]));
        let room = i64::from(axis.length(area)) - margin + spacing;
        let (count, length) = match self.cells {
            Cells::Size(size) => {
                let pitch = i64::from(size[axis as usize].max(1)) + spacing;
                (room / pitch, room / pitch * pitch)
            }
            Cells::Count(counts) => (i64::from(counts[axis as usize].max(1)), room - margin),
        };
        let start =
            |n: i64| i64::from(axis.span(area).start) + margin + (n * length + count / 2) / count;
        let spans = (0..count).map(|n| start(n) as i32..(start(n + 1) - spacing) as i32);
        spans.filter(|span| !span.is_empty()).collect()
    }

    pub(super) fn spans_on(self, sheet: &Sheet) -> Spans {
        Axis::BOTH.map(|axis| self.spans(axis, sheet.bounds()))
    }
}

/// The cells that hold art, or the art in each.
pub(super) fn cut(sheet: &Sheet, spans: &Spans, fit: Fit) -> Vec<Detected> {
    let boxed = |cell| sheet.mask.content(cell).map(|art| if fit == Fit::Art { art } else { cell });
    cells(spans).filter_map(boxed).take(limits::IMAGES + 1).map(Detected::sure).collect()
}

/// Row by row.
pub(super) fn cells([columns, rows]: &Spans) -> impl Iterator<Item = Rect> {
    rows.iter().flat_map(move |row| {
        columns.iter().map(|column| Rect::from_edges(column.start, row.start, column.end, row.end))
    })
}
