//! Free places on a texture whose art stays where it is.

use super::arrange::Sides;
use super::sheet::PackError;
use crate::base::limits;
use crate::geometry::{Rect, RectIndex};
use std::collections::HashMap;

/// Any one obstacle lets the search go on, and a large picture may be over thousands.
const OBSTACLES_WEIGHED: usize = 16;
/// For more pictures than this, searching the whole texture for each would take too long.
const FEW: usize = 100;

pub struct Space {
    size: [i32; 2],
    sides: Sides,
    padding: i32,
    taken: Vec<Rect>,
    index: RectIndex,
    /// For a picture's size and a texture's width, where the last search ended.
    cursors: HashMap<([i32; 2], i32), Cursor>,
    /// With many pictures, the width that the texture may grow to. Pictures of like size then share
    /// a cursor.
    planned_width: Option<i32>,
}

/// There is no free place before it, row by row.
#[derive(Clone, Copy)]
struct Cursor {
    x: i32,
    y: i32,
    /// The obstacles that were met in this row fill it until the first of them ends.
    next_row: i32,
}

impl Space {
    pub fn new(size: [i32; 2], taken: Vec<Rect>, padding: i32) -> Self {
        let index = RectIndex::new(taken.iter().copied());
        let are_powers_of_two = size.iter().all(|&side| (side as u32).is_power_of_two());
        let sides = Sides { longest: limits::TEXTURE_SIDE as i32, are_powers_of_two };
        Self { size, sides, padding, taken, index, cursors: HashMap::new(), planned_width: None }
    }

    /// The same, with other rules for growing. It need never shrink.
    pub fn within(self, sides: Sides) -> Self {
        let longest = sides.longest_allowed().max(self.size[0]).max(self.size[1]);
        Self { sides: Sides { longest, ..sides }, ..self }
    }

    /// Takes a place for each of these sizes, or for none of them.
    pub fn take_all(&mut self, sizes: &[[i32; 2]]) -> Result<Vec<Rect>, PackError> {
        let (size, taken) = (self.size, self.taken.len());
        let places = sizes.iter().map(|&size| self.take(size)).collect::<Result<Vec<_>, _>>();
        if places.is_err() && self.taken.len() > taken {
            for (place, number) in self.taken.drain(taken..).zip(taken..) {
                self.index.remove(place, number);
            }
            (self.size, self.cursors) = (size, HashMap::new());
        }
        places
    }

    /// Prepares for pictures of these sizes.
    pub fn expect(&mut self, sizes: &[[i32; 2]]) {
        if sizes.len() <= FEW {
            return;
        }
        let padded = |[width, height]: [i32; 2]| {
            f64::from(width + self.padding) * f64::from(height + self.padding)
        };
        let taken: f64 = self.taken.iter().map(|it| padded([it.width, it.height])).sum();
        let whole = f64::from(self.size[0]) * f64::from(self.size[1]);
        let area = taken.min(whole) + sizes.iter().copied().map(padded).sum::<f64>();
        let widest = sizes.iter().map(|size| size[0]).fold(self.size[0], i32::max);
        // About square, unless they fit as it is.
        let side = if area > whole { (1.05 * area.sqrt()) as i32 } else { 0 };
        self.planned_width =
            Some(self.sides.round_up(widest.max(side)).min(self.sides.longest).max(widest));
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
        let (sides, [width, height]) = (self.sides, self.size);
        let grown_for = |place: Rect| {
            [(width, place.right()), (height, place.bottom())]
                .map(|(side, end)| if end > side { sides.round_up(end) } else { side })
        };
        let strip = self.planned_width.unwrap_or(if size[0] > width {
            sides.round_up(size[0])
        } else {
            width
        });
        let mut place = self.topmost(size, strip);
        if grown_for(place) != self.size && self.planned_width.is_none() {
            let wider = sides.round_up(width + self.padding + size[0]).min(sides.longest);
            let beside = self.topmost(size, wider);
            let cost = |place| {
                let [width, height] = grown_for(place).map(i64::from);
                (width.max(height), width * height)
            };
            place = if cost(beside) < cost(place) { beside } else { place };
        }
        let needed = grown_for(place);
        if needed.iter().any(|&side| side > sides.longest) {
            return Err(PackError::TooLarge { size: needed, longest: sides.longest });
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
        let class = size.map(|side| side.max(1).ilog2() as i32);
        let key = (if self.planned_width.is_some() { class } else { size }, width);
        let cursor = self.cursors.entry(key).or_insert(Cursor { x: 0, y: 0, next_row: i32::MAX });
        loop {
            if cursor.x > 0 && cursor.x + size[0] > width {
                *cursor = Cursor { x: 0, y: cursor.next_row, next_row: i32::MAX };
            }
            let place = Rect::new(cursor.x, cursor.y, size[0], size[1]);
            let near = self.index.overlapping(place.grown(self.padding)).take(OBSTACLES_WEIGHED);
            let Some(obstacle) = near.map(|at| self.taken[at]).max_by_key(|it| it.right()) else {
                return place;
            };
            cursor.next_row = cursor.next_row.min(obstacle.bottom() + self.padding);
            cursor.x = obstacle.right() + self.padding;
        }
    }
}
