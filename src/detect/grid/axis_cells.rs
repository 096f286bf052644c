//! Where the cells of a grid start and end along one axis.

use std::ops::Range;

/// The cells of a grid along one axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct AxisCells {
    /// Where the first cell begins, which may be before the sheet does.
    pub first: i32,
    pub pitch: f32,
    /// The pixels at the end of each pitch that belong to no cell.
    pub spacing: i32,
}

impl AxisCells {
    pub fn new(first: i32, pitch: f32) -> Self {
        Self { first, pitch, spacing: 0 }
    }

    /// Lines of a whole pitch, one of them at `line`, whose first cell has `start` in it or after it.
    pub fn through(line: i32, pitch: i32, start: i32) -> Self {
        let first = line.rem_euclid(pitch);
        Self::new(if first > start + pitch / 8 { first - pitch } else { first }, pitch as f32)
    }

    pub fn at(self, index: i32) -> i32 {
        self.first + floor(index as f32 * self.pitch + 0.5)
    }

    pub fn cell(self, index: i32) -> Range<i32> {
        self.at(index)..self.at(index + 1) - self.spacing
    }

    pub fn index_of(self, at: i32) -> i32 {
        floor(((at - self.first) as f32 + 0.5) / self.pitch)
    }

    /// The cell that holds the middle of `span`, and the pixels by which `span` sticks out of it.
    pub fn home_of(self, span: Range<i32>) -> (i32, i32) {
        let index = self.index_of((span.start + span.end - 1) / 2);
        let cell = self.cell(index);
        (index, (cell.start - span.start).max(span.end - cell.end).max(0))
    }

    pub fn is_whole(self) -> bool {
        self.pitch as i32 as f32 == self.pitch
    }

    /// The pixels by which a line may be off, because programs round a pitch differently.
    pub fn rounding(self) -> i32 {
        i32::from(!self.is_whole())
    }

    /// The pixels by which a box may stick out of the cell that it belongs to.
    pub fn leeway(self) -> i32 {
        (1 + self.pitch as i32 / 32).max(self.spacing.min(2))
    }

    /// Whether the cells fill `length` but for a margin after them that is like the one before.
    pub fn shares_out(self, length: i32) -> bool {
        let is_line = |at: i32| self.at(self.index_of(at)) == at;
        self.first >= 0 && is_line(length - self.first + self.spacing)
    }

    /// The cells on a sheet of this length. One that its edge cuts counts, unless it is a sliver.
    pub fn spans(self, length: i32) -> Vec<Range<i32>> {
        let cells = (0..=self.index_of(length - 1)).map(|index| self.cell(index));
        let cut = cells.map(|cell| cell.start.max(0)..cell.end.min(length));
        let shortest = (self.pitch as usize / 8).max(3).min(length as usize);
        cut.filter(|cell| cell.len() >= shortest.min(self.cell(0).len())).collect()
    }
}

/// `f32::floor` is a call to the C library on the oldest x86-64.
fn floor(value: f32) -> i32 {
    value as i32 - i32::from((value as i32 as f32) > value)
}
