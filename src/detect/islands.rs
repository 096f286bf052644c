//! Connected components: pixels that touch at an edge or a corner.

use crate::base::{Cancelled, Progress};
use crate::geometry::Rect;
use crate::texture::Mask;
use std::ops::Range;

/// Hands over each island as soon as it ends, so memory follows the width and not the area.
pub(super) fn label(mask: &Mask, found: impl FnMut(Rect)) {
    // Nobody else holds this progress, so it is never cancelled.
    _ = label_watched(mask, &Progress::default(), found);
}

pub(super) fn label_watched(
    mask: &Mask,
    progress: &Progress,
    mut found: impl FnMut(Rect),
) -> Result<(), Cancelled> {
    let mut open = OpenIslands { slots: Vec::new(), free: Vec::new(), absorbed: Vec::new() };
    let (mut above, mut here) = (Vec::<(Range<i32>, usize)>::new(), Vec::new());
    for y in 0..=mask.bounds().height {
        progress.check()?;
        let mut first = 0;
        for run in (y < mask.bounds().height).then(|| mask.runs(y)).into_iter().flatten() {
            while above.get(first).is_some_and(|(other, _)| other.end < run.start) {
                first += 1;
            }
            let touched = above[first..].iter().take_while(|(other, _)| other.start <= run.end);
            let slot = open.take_run(y, run.clone(), touched.map(|&(_, slot)| slot));
            here.push((run, slot));
        }
        for (_, slot) in above.drain(..) {
            open.close_if_idle(slot, y).map(&mut found);
        }
        here.iter_mut().for_each(|(_, slot)| *slot = open.root(*slot));
        open.free.append(&mut open.absorbed);
        std::mem::swap(&mut above, &mut here);
    }
    Ok(())
}

struct OpenIslands {
    slots: Vec<Slot>,
    free: Vec<usize>,
    /// Runs of this row and the last may still name these slots.
    absorbed: Vec<usize>,
}

struct Slot {
    island: Option<Rect>,
    parent: usize,
    last_row: i32,
}

impl OpenIslands {
    fn root(&mut self, mut slot: usize) -> usize {
        while self.slots[slot].parent != slot {
            self.slots[slot].parent = self.slots[self.slots[slot].parent].parent;
            slot = self.slots[slot].parent;
        }
        slot
    }

    fn take_run(
        &mut self,
        y: i32,
        run: Range<i32>,
        mut touched: impl Iterator<Item = usize>,
    ) -> usize {
        let run = Rect::from_edges(run.start, y, run.end, y + 1);
        let Some(first) = touched.next() else {
            let parent = self.free.pop().unwrap_or(self.slots.len());
            let slot = Slot { island: Some(run), parent, last_row: y };
            match self.slots.get_mut(parent) {
                Some(free) => *free = slot,
                None => self.slots.push(slot),
            }
            return parent;
        };
        let root = self.root(first);
        for other in touched {
            let other = self.root(other);
            if let Ok([kept, gone]) = self.slots.get_disjoint_mut([root, other])
                && let (Some(island), Some(absorbed)) = (&mut kept.island, gone.island.take())
            {
                *island = island.union(absorbed);
                gone.parent = root;
                self.absorbed.push(other);
            }
        }
        self.slots[root].last_row = y;
        if let Some(island) = &mut self.slots[root].island {
            *island = island.union(run);
        }
        root
    }

    fn close_if_idle(&mut self, slot: usize, y: i32) -> Option<Rect> {
        let Slot { island, last_row, .. } = &mut self.slots[slot];
        island.take_if(|_| *last_row < y).inspect(|_| self.free.push(slot))
    }
}
