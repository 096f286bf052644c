//! The merge algorithm in three dimensions.
//!
//! Unlike in two, live boxes can touch one another, so the order of the list is kept. A box that
//! took no cell in the last slice is final, and the others are looked up by their outline.

use crate::geometry::{Cuboid, Rect, RectIndex};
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
    /// As seen along z. Every live box reaches the current slice, so only this decides touching.
    fn outline(&self) -> Rect {
        Rect::from_edges(self.low[0], self.low[1], self.high[0], self.high[1])
    }

    /// What a box must overlap to touch this one.
    fn reach(&self) -> Rect {
        let [left, top, _] = self.low.map(|edge| edge.saturating_sub(1));
        let [right, bottom, _] = self.high.map(|edge| edge.saturating_add(1));
        Rect::from_edges(left, top, right, bottom)
    }

    fn union(&self, other: &Self) -> Self {
        Self {
            low: [0, 1, 2].map(|n| self.low[n].min(other.low[n])),
            high: [0, 1, 2].map(|n| self.high[n].max(other.high[n])),
        }
    }
}

#[derive(Clone, Copy)]
struct Listed {
    edges: Edges,
    /// Its place in the algorithm's list.
    turn: u64,
}

/// Takes a volume row by row, so that it need not be in memory at once.
#[derive(Default)]
pub(crate) struct VoxelSweep {
    /// By their numbers in `outlines`. An absorbed box leaves a gap until the next slice.
    live: Vec<Option<Listed>>,
    outlines: RectIndex,
    turns: u64,
    done: Vec<Edges>,
}

impl VoxelSweep {
    pub fn take_row(&mut self, runs: impl Iterator<Item = Range<i32>>, y: i32, z: i32) {
        /// Keeps a long run from looking at all the boxes along it for each one that it reaches.
        const MOST_CELLS: i32 = 256;
        for run in runs {
            let mut x = run.start;
            while x < run.end {
                x = self.take_cells(x..run.end.min(x.saturating_add(MOST_CELLS)), y, z);
            }
        }
    }

    fn touching(&self, edges: Edges) -> impl Iterator<Item = (usize, Listed)> {
        let numbers = self.outlines.overlapping(edges.reach());
        numbers.filter_map(|number| Some((number, self.live[number]?)))
    }

    /// Takes the first cell, and those after it that reach no other box. Returns the next.
    fn take_cells(&mut self, cells: Range<i32>, y: i32, z: i32) -> i32 {
        let x = cells.start;
        let mut current = Edges { low: [x, y, z], high: [x + 1, y + 1, z + 1] };
        let absorbed = self.absorb(&mut current);
        let rest = Edges { low: [x + 1, y, z], high: [cells.end, y + 1, z + 1] };
        let ahead = self.touching(rest).map(|(_, listed)| listed.edges.low[0] - 1);
        let end = ahead.fold(cells.end, i32::min).max(x + 1);
        current.high[0] = current.high[0].max(end);

        // Mostly the outline is that of the one box absorbed, whose entry then stays.
        let mut number = self.live.len();
        for (old, outline) in absorbed {
            if outline == current.outline() && number == self.live.len() {
                number = old;
            } else {
                self.outlines.remove(outline, old);
            }
        }
        if number == self.live.len() {
            self.outlines.insert(current.outline(), number);
            self.live.push(None);
        }
        self.turns += 1;
        self.live[number] = Some(Listed { edges: current, turn: self.turns });
        end
    }

    /// Goes once through the list, and gives the number and outline of each box that it took.
    fn absorb(&mut self, current: &mut Edges) -> Vec<(usize, Rect)> {
        let (mut absorbed, mut passed) = (Vec::new(), 0);
        loop {
            let outline = current.outline();
            let later = self.touching(*current).filter(|(_, listed)| listed.turn > passed);
            let mut later: Vec<_> = later.collect();
            later.sort_unstable_by_key(|(_, listed)| listed.turn);
            for (number, listed) in later {
                (*current, passed) = (current.union(&listed.edges), listed.turn);
                self.live[number] = None;
                absorbed.push((number, listed.edges.outline()));
                if current.outline() != outline {
                    break;
                }
            }
            if current.outline() == outline {
                return absorbed;
            }
        }
    }

    pub fn end_slice(&mut self, z: i32) {
        let mut list: Vec<_> = self.live.drain(..).flatten().collect();
        list.sort_unstable_by_key(|listed| listed.turn);
        let idle = list.extract_if(.., |listed| listed.edges.high[2] <= z);
        self.done.extend(idle.map(|listed| listed.edges));
        self.outlines = RectIndex::new(list.iter().map(|listed| listed.edges.outline()));
        self.live = list.into_iter().map(Some).collect();
    }

    /// Call after the last slice has ended.
    pub fn finish(self) -> Vec<Cuboid> {
        let all = self.done.into_iter().chain(self.live.into_iter().flatten().map(|it| it.edges));
        all.map(|Edges { low, high }| Cuboid::new(low, [0, 1, 2].map(|n| high[n] - low[n])))
            .collect()
    }
}
