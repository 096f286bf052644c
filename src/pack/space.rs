//! Free places on a texture whose art stays where it is.

use super::arrange::Sides;
use super::sheet::PackError;
use crate::base::limits;
use crate::geometry::{Rect, RectIndex};
use std::collections::HashMap;

const LONGEST: i32 = limits::TEXTURE_SIDE as i32;
/// Any one obstacle lets the search go on, and a large picture may be over thousands.
const OBSTACLES_WEIGHED: usize = 16;

pub struct Space {
    size: [i32; 2],
    padding: i32,
    taken: Vec<Rect>,
    index: RectIndex,
    /// For a picture's size and a texture's width, the row above which there is no place.
    first_rows: HashMap<([i32; 2], i32), i32>,
}

impl Space {
    pub fn new(size: [i32; 2], taken: Vec<Rect>, padding: i32) -> Self {
        let index = RectIndex::new(taken.iter().copied());
        Self { size, padding, taken, index, first_rows: HashMap::new() }
    }

    /// What the texture has grown to.
    pub fn size(&self) -> [i32; 2] {
        self.size
    }

    /// Takes `place` if it is on the texture and free, with its padding.
    pub fn take_at(&mut self, place: Rect) -> bool {
        let is_free = Rect::new(0, 0, self.size[0], self.size[1]).encloses(place)
            && self.index.overlapping(place.grown(self.padding)).next().is_none();
        if is_free {
            self.occupy(place);
        }
        is_free
    }

    /// Takes the topmost free place. If there is none, the texture grows to the right or down, and
    /// a side that is a power of two stays one if both are.
    pub fn take(&mut self, size: [i32; 2]) -> Result<Rect, PackError> {
        let are_powers_of_two = self.size.iter().all(|&side| (side as u32).is_power_of_two());
        let sides = Sides { longest: LONGEST, are_powers_of_two };
        let [width, height] = self.size;
        let grown_for = |place: Rect| {
            [width.max(place.right()), height.max(place.bottom())].map(|side| sides.round_up(side))
        };
        let mut place = self.topmost(size, sides.round_up(width.max(size[0])));
        if grown_for(place) != self.size {
            let wider = sides.round_up(width + self.padding + size[0]).min(LONGEST);
            let beside = self.topmost(size, wider);
            let cost = |place| {
                let [width, height] = grown_for(place).map(i64::from);
                (width.max(height), width * height)
            };
            place = if cost(beside) < cost(place) { beside } else { place };
        }
        let needed = grown_for(place);
        if needed.iter().any(|&side| side > LONGEST) {
            return Err(PackError::TooLarge { size: needed, longest: LONGEST });
        }
        self.size = needed;
        self.occupy(place);
        Ok(place)
    }

    fn occupy(&mut self, place: Rect) {
        self.index.insert(place, self.taken.len());
        self.taken.push(place);
    }

    /// In a strip of this width, which is at least the picture's.
    fn topmost(&mut self, size: [i32; 2], width: i32) -> Rect {
        let first_row = self.first_rows.entry((size, width)).or_default();
        let mut place = Rect::new(0, *first_row, size[0], size[1]);
        // The obstacles that were met in this row fill it until the first of them ends.
        let mut next_row = i32::MAX;
        loop {
            let near = self.index.overlapping(place.grown(self.padding)).take(OBSTACLES_WEIGHED);
            let Some(obstacle) = near.map(|at| self.taken[at]).max_by_key(|it| it.right()) else {
                *first_row = place.y;
                return place;
            };
            next_row = next_row.min(obstacle.bottom() + self.padding);
            place.x = obstacle.right() + self.padding;
            if place.right() > width {
                (place.x, place.y, next_row) = (0, next_row, i32::MAX);
            }
        }
    }
}
