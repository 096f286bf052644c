//! The merge algorithm in three dimensions.
//!
//! Unlike in two, live boxes can touch one another, so the list and its order are kept. It stays
//! short, because a box that took no cell in the last slice is final; and a run of cells costs
//! one pass for each box that it reaches.

use crate::geometry::Cuboid;
use crate::texture::mask::{runs, words_per_row};
use std::ops::Range;

/// Boxes the cells of `volume` that are of interest, by the rule of
/// [`merge_boxes`](crate::merge_boxes).
///
/// Cells are visited slice by slice, then row by row. Boxes that touch at a face, an edge or a
/// corner merge.
///
/// ```
/// use atlasbox::{Cuboid, merge_voxels};
///
/// let is_solid = |x, y, z| [[0, 0, 0], [1, 1, 1], [3, 3, 3]].contains(&[x, y, z]);
/// let boxes = merge_voxels(Cuboid::new([0; 3], [4; 3]), is_solid);
/// assert_eq!(boxes, [Cuboid::new([0; 3], [2; 3]), Cuboid::new([3; 3], [1; 3])]);
/// ```
pub fn merge_voxels(
    volume: Cuboid,
    mut is_of_interest: impl FnMut(i32, i32, i32) -> bool,
) -> Vec<Cuboid> {
    let span = |start: i32, length: i32| start..start.saturating_add(length);
    let columns = span(volume.x, volume.width);
    let mut sweep = VoxelSweep::default();
    let mut cells = vec![0; words_per_row(volume.width.max(0))];
    for z in span(volume.z, volume.depth) {
        for y in span(volume.y, volume.height) {
            for (word, first) in cells.iter_mut().zip(columns.clone().step_by(64)) {
                let xs = (first..columns.end.min(first.saturating_add(64))).enumerate();
                *word =
                    xs.fold(0, |word, (bit, x)| word | u64::from(is_of_interest(x, y, z)) << bit);
            }
            sweep.take_row(runs(&cells).map(|run| run.start + volume.x..run.end + volume.x), y, z);
        }
        sweep.end_slice(z);
    }
    sweep.finish()
}

#[derive(Clone, Copy)]
struct Edges {
    low: [i32; 3],
    high: [i32; 3],
}

impl Edges {
    fn touches(&self, other: &Self) -> bool {
        (0..3).all(|n| self.low[n] <= other.high[n] && other.low[n] <= self.high[n])
    }

    fn union(&self, other: &Self) -> Self {
        Self {
            low: [0, 1, 2].map(|n| self.low[n].min(other.low[n])),
            high: [0, 1, 2].map(|n| self.high[n].max(other.high[n])),
        }
    }
}

/// Takes a volume row by row, so that it need not be in memory at once.
#[derive(Default)]
pub(crate) struct VoxelSweep {
    /// The list, less its final boxes. An absorbed box leaves a gap until the next row.
    live: Vec<Option<Edges>>,
    /// The positions in `live` of the boxes that touch this row.
    near: Vec<usize>,
    done: Vec<Edges>,
}

impl VoxelSweep {
    pub fn take_row(&mut self, runs: impl Iterator<Item = Range<i32>>, y: i32, z: i32) {
        let mut runs = runs.peekable();
        if runs.peek().is_none() {
            return;
        }
        self.live.retain(Option::is_some);
        let spans_row = |edges: &Edges| edges.low[1] <= y + 1 && y <= edges.high[1];
        self.near.clear();
        self.near
            .extend((0..self.live.len()).filter(|&n| self.live[n].as_ref().is_some_and(spans_row)));
        for run in runs {
            let mut x = run.start;
            while x < run.end {
                x = self.take_cells(x..run.end, y, z);
            }
        }
    }

    /// Takes the first cell, and those after it that reach no other box. Returns the next.
    fn take_cells(&mut self, cells: Range<i32>, y: i32, z: i32) -> i32 {
        let x = cells.start;
        let mut current = Edges { low: [x, y, z], high: [x + 1, y + 1, z + 1] };
        let is_touched = |&n: &usize| self.live[n].is_some_and(|listed| listed.touches(&current));
        let first = self.near.iter().copied().find(is_touched).unwrap_or(self.live.len());
        for slot in &mut self.live[first..] {
            if let Some(listed) = slot.take_if(|listed| listed.touches(&current)) {
                current = current.union(&listed);
            }
        }
        self.near.retain(|&n| self.live[n].is_some_and(|listed| listed.high[0] > x));
        let ahead = self.near.iter().filter_map(|&n| self.live[n]);
        let end = ahead.fold(cells.end, |end, listed| end.min(listed.low[0] - 1)).max(x + 1);
        current.high[0] = current.high[0].max(end);
        self.near.push(self.live.len());
        self.live.push(Some(current));
        end
    }

    pub fn end_slice(&mut self, z: i32) {
        let idle = self.live.extract_if(.., |slot| slot.is_none_or(|edges| edges.high[2] <= z));
        self.done.extend(idle.flatten());
    }

    pub fn finish(self) -> Vec<Cuboid> {
        let all = self.done.into_iter().chain(self.live.into_iter().flatten());
        all.map(|Edges { low, high }| Cuboid::new(low, [0, 1, 2].map(|n| high[n] - low[n])))
            .collect()
    }
}
