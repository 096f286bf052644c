//! The horizontal and the vertical axis, as a value.

use super::Rect;
use std::ops::Range;

/// Lets one piece of code work both across and down.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
}

#[doc(hidden)]
impl Axis {
    pub const BOTH: [Self; 2] = [Self::X, Self::Y];

    pub fn other(self) -> Self {
        match self {
            Self::X => Self::Y,
            Self::Y => Self::X,
        }
    }

    /// The columns or rows of `rect`.
    pub fn span(self, rect: Rect) -> Range<i32> {
        match self {
            Self::X => rect.columns(),
            Self::Y => rect.rows(),
        }
    }

    pub fn length(self, rect: Rect) -> i32 {
        [rect.width, rect.height][self as usize]
    }

    /// `rect` with other columns or rows.
    pub fn with_span(self, rect: Rect, span: Range<i32>) -> Rect {
        match self {
            Self::X => Rect { x: span.start, width: span.end - span.start, ..rect },
            Self::Y => Rect { y: span.start, height: span.end - span.start, ..rect },
        }
    }

    /// Column or row `at` of `rect`.
    pub fn line(self, rect: Rect, at: i32) -> Rect {
        self.with_span(rect, at..at + 1)
    }
}
