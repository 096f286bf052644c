//! The eight handles of a box.

use super::tool::REACH;
use egui::{CursorIcon, Pos2, Vec2};

/// For each axis: -1 holds the left or top edge, 1 the opposite one, and 0 neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle(pub [i8; 2]);

impl Handle {
    pub fn all() -> impl Iterator<Item = Self> {
        [[-1, -1], [1, -1], [1, 1], [-1, 1], [0, -1], [1, 0], [0, 1], [-1, 0]].into_iter().map(Self)
    }

    /// Where those are drawn that `frame` has room for.
    pub fn places_on(frame: egui::Rect) -> impl Iterator<Item = Pos2> {
        let has_room = move |Self(sides): &Self| {
            (0..2).all(|axis| sides[axis] != 0 || frame.size()[axis] >= 24.0)
        };
        let place = move |Self(sides)| frame.size() * Vec2::from(sides.map(f32::from)) / 2.0;
        Self::all().filter(has_room).map(move |handle| frame.center() + place(handle))
    }

    /// Each edge can be held along its whole length.
    pub fn at(frame: egui::Rect, point: Pos2) -> Option<Self> {
        let sides = [0, 1].map(|axis| {
            let inside = (frame.size()[axis] / 8.0).min(REACH / 2.0);
            i8::from(point[axis] > frame.max[axis] - inside)
                - i8::from(point[axis] < frame.min[axis] + inside)
        });
        Some(Self(sides)).filter(|_| sides != [0, 0] && frame.expand(REACH).contains(point))
    }

    pub fn cursor(self) -> CursorIcon {
        match self.0 {
            [_, 0] => CursorIcon::ResizeHorizontal,
            [0, _] => CursorIcon::ResizeVertical,
            [x, y] if x == y => CursorIcon::ResizeNwSe,
            _ => CursorIcon::ResizeNeSw,
        }
    }
}
