//! Icons, drawn as lines so that they are sharp at any scale.

use egui::{Color32, Painter, Pos2, Stroke, vec2};

/// Lines on a square of this side.
pub const SIDE: f32 = 14.0;

pub type Icon = &'static [&'static [[u8; 2]]];

const FRAME_OUTLINE: &[[u8; 2]] = &[[1, 1], [13, 1], [13, 13], [1, 13], [1, 1]];

pub const TRIM: Icon = &[&[[3, 0], [3, 11], [14, 11]], &[[0, 3], [11, 3], [11, 14]]];
pub const JOIN: Icon =
    &[&[[1, 1], [9, 1], [9, 5], [13, 5], [13, 13], [5, 13], [5, 9], [1, 9], [1, 1]]];
pub const DIVIDE: Icon = &[FRAME_OUTLINE, &[[7, 1], [7, 13]], &[[1, 7], [13, 7]]];
pub const FRAME: Icon = &[
    FRAME_OUTLINE,
    &[[4, 1], [4, 13]],
    &[[10, 1], [10, 13]],
    &[[1, 4], [13, 4]],
    &[[1, 10], [13, 10]],
];
pub const NAME: Icon = &[&[[1, 13], [5, 2], [9, 13]], &[[3, 9], [7, 9]], &[[13, 1], [13, 13]]];
pub const UNDO: Icon =
    &[&[[5, 1], [1, 5], [5, 9]], &[[1, 5], [10, 5], [13, 8], [13, 10], [10, 13], [7, 13]]];
pub const REDO: Icon =
    &[&[[9, 1], [13, 5], [9, 9]], &[[13, 5], [4, 5], [1, 8], [1, 10], [4, 13], [7, 13]]];
pub const FIT: Icon = &[
    &[[1, 5], [1, 1], [5, 1]],
    &[[9, 1], [13, 1], [13, 5]],
    &[[13, 9], [13, 13], [9, 13]],
    &[[5, 13], [1, 13], [1, 9]],
];
pub const SAVE: Icon =
    &[&[[7, 1], [7, 9]], &[[4, 6], [7, 9], [10, 6]], &[[1, 9], [1, 13], [13, 13], [13, 9]]];

pub const FOLDED: Icon = &[&[[5, 3], [9, 7], [5, 11]]];
pub const UNFOLDED: Icon = &[&[[3, 5], [7, 9], [11, 5]]];
pub const LOCKED: Icon =
    &[&[[3, 7], [11, 7], [11, 13], [3, 13], [3, 7]], &[[5, 7], [5, 3], [7, 2], [9, 3], [9, 7]]];
pub const HIDDEN: Icon =
    &[&[[1, 7], [5, 4], [9, 4], [13, 7], [9, 10], [5, 10], [1, 7]], &[[2, 12], [12, 2]]];

pub const TICK: Icon = &[&[[2, 8], [5, 11], [12, 3]]];
pub const CLOSE: Icon = &[&[[4, 4], [11, 11]], &[[11, 4], [4, 11]]];

pub fn paint(painter: &Painter, icon: Icon, corner: Pos2, colour: Color32) {
    let corner = corner.round() - vec2(0.5, 0.5);
    for line in icon {
        for ends in line.windows(2) {
            let [from, to] = [ends[0], ends[1]].map(|[x, y]| corner + vec2(x.into(), y.into()));
            painter.line_segment([from, to], Stroke::new(1.2, colour));
        }
    }
}
