use super::Rect;

/// A quarter turn, as a packer gives a picture to make it fit.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
}
