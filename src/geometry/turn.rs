use super::{OrientedRect, Rect};

/// A quarter turn, as a packer gives a picture to make it fit.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Turn {
    Clockwise,
    Anticlockwise,
}

#[doc(hidden)]
impl Turn {
    pub const BOTH: [Self; 2] = [Self::Clockwise, Self::Anticlockwise];

    pub fn back(self) -> Self {
        match self {
            Self::Clockwise => Self::Anticlockwise,
            Self::Anticlockwise => Self::Clockwise,
        }
    }

    /// Where `part` lies when `whole` is turned, measured from the corner of the turned whole.
    pub fn part_of(self, whole: Rect, part: Rect) -> Rect {
        let (x, y) = match self {
            Self::Clockwise => (whole.bottom() - part.bottom(), part.x - whole.x),
            Self::Anticlockwise => (part.y - whole.y, whole.right() - part.right()),
        };
        Rect::new(x, y, part.height, part.width)
    }

    /// The same for a part that is measured from the corner of `whole`.
    pub fn oriented_in(self, whole: Rect, part: OrientedRect) -> OrientedRect {
        let ([x, y], [along, across]) = (part.center, part.half_extents);
        let center = match self {
            Self::Clockwise => [f64::from(whole.height) - y, x],
            Self::Anticlockwise => [y, f64::from(whole.width) - x],
        };
        OrientedRect { center, half_extents: [across, along], ..part }
    }
}
