//! An image's source size and position before trimming.

use crate::geometry::Rect;
use serde::{Deserialize, Serialize};

/// A picture as it was before its clear edges were cut off. Other engines lay out by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Untrimmed {
    /// What was cut off on the left and at the top.
    pub margin: [i32; 2],
    pub size: [i32; 2],
}

impl Untrimmed {
    pub fn whole(size: [i32; 2]) -> Self {
        Self { margin: [0; 2], size }
    }

    /// Whether it is a picture that an image of this size can be a part of.
    pub fn holds(self, [width, height]: [i32; 2]) -> bool {
        let ([x, y], [whole_width, whole_height]) = (self.margin, self.size);
        Rect::new(0, 0, whole_width, whole_height).encloses(Rect::new(x, y, width, height))
    }

    /// It stays on the art, and ends if the box outgrows it.
    pub(super) fn after_reshaping(self, old: Rect, new: Rect) -> Option<Self> {
        let [x, y] = self.margin;
        let margin = [x.saturating_add(new.x - old.x), y.saturating_add(new.y - old.y)];
        Some(Self { margin, ..self }).filter(|it| it.holds([new.width, new.height]))
    }
}
