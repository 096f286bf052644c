//! Quarter and half turns of pictures and rectangles.

use super::{OrientedRect, Rect};

/// What a packer does to a picture to make it fit.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Turn {
    Clockwise,
    Anticlockwise,
    Half,
}

#[doc(hidden)]
impl Turn {
    /// The quarter turns.
    pub const BOTH: [Self; 2] = [Self::Clockwise, Self::Anticlockwise];

    pub fn back(self) -> Self {
        match self {
            Self::Clockwise => Self::Anticlockwise,
            Self::Anticlockwise => Self::Clockwise,
            Self::Half => Self::Half,
        }
    }

    /// `None` if the two undo each other.
    pub fn then(self, next: Self) -> Option<Self> {
        match (self, next) {
            _ if next == self.back() => None,
            (Self::Half, quarter) | (quarter, Self::Half) => Some(quarter.back()),
            _ => Some(Self::Half),
        }
    }

    /// What it makes of a width and a height.
    pub fn size_of<T>(self, [width, height]: [T; 2]) -> [T; 2] {
        if self == Self::Half { [width, height] } else { [height, width] }
    }

    /// Where `part` lies when `whole` is turned, measured from the corner of the turned whole.
    pub fn part_of(self, whole: Rect, part: Rect) -> Rect {
        let (x, y) = match self {
            Self::Clockwise => (whole.bottom() - part.bottom(), part.x - whole.x),
            Self::Anticlockwise => (part.y - whole.y, whole.right() - part.right()),
            Self::Half => (whole.right() - part.right(), whole.bottom() - part.bottom()),
        };
        let [width, height] = self.size_of([part.width, part.height]);
        Rect::new(x, y, width, height)
    }

    /// The same for a part that is measured from the corner of `whole`.
    pub fn oriented_in(self, whole: Rect, part: OrientedRect) -> OrientedRect {
        let [x, y] = part.center;
        let center = match self {
            Self::Clockwise => [f64::from(whole.height) - y, x],
            Self::Anticlockwise => [y, f64::from(whole.width) - x],
            Self::Half => [f64::from(whole.width) - x, f64::from(whole.height) - y],
        };
        OrientedRect { center, half_extents: self.size_of(part.half_extents), ..part }
    }
}
