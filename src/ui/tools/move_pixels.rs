//! Moving boxes together with their pixels.

use super::picking;
use super::select::move_of;
use super::tool::{Event, Feedback, Pointer, Tool, ToolSpec};
use crate::base::language::{mark, t, tr};
use crate::document::edits::shape::move_within;
use crate::geometry::Rect;
use crate::session::{Action, PictureAction};
use crate::ui::canvas::{Displacement, Marks, Scene, Target};
use egui::{CursorIcon, Key};

pub static TOOL: ToolSpec = ToolSpec {
    label: mark("Move Pixels Tool"),
    caption: mark("Move Pixels"),
    help: mark("Move boxes together with their pixels. This changes the texture"),
    key: Key::W,
    icon: &[
        &[[7, 0], [7, 14]],
        &[[0, 7], [14, 7]],
        &[[5, 2], [7, 0], [9, 2]],
        &[[5, 12], [7, 14], [9, 12]],
        &[[2, 5], [0, 7], [2, 9]],
        &[[12, 5], [14, 7], [12, 9]],
    ],
    new: || Box::new(MovePixels::Ready),
};

#[derive(Clone, Copy)]
enum MovePixels {
    Ready,
    Moving([i32; 2]),
    RubberBand(Rect),
}

impl Tool for MovePixels {
    fn handle(&mut self, event: Event, pointer: Pointer, scene: Scene<'_>) -> Option<Action> {
        match (event, std::mem::replace(self, Self::Ready)) {
            (Event::Press, _) => picking::on_press(pointer, scene),
            (Event::Click { .. }, _)
                if matches!(pointer.target, Target::Box(_)) && !pointer.has_shift =>
            {
                None
            }
            (Event::Click { .. }, _) => picking::on_click(pointer, scene),
            (Event::Drag, _) => {
                *self = match pointer.target {
                    Target::Box(id) if scene.session.selection().contains(id) => {
                        let bounds = scene.content().bounds_of(scene.session.selection().ids())?;
                        let by = move_of(
                            scene.content().rect_of(id)?,
                            Pointer { snaps: false, ..pointer },
                            scene,
                        );
                        Self::Moving(move_within(bounds, by, scene.session.room()))
                    }
                    _ => Self::RubberBand(pointer.touched()),
                };
                None
            }
            (Event::Drop, Self::Moving(by)) => Some(PictureAction::Move(by).into()),
            (Event::Drop, Self::RubberBand(_)) => Some(picking::on_band(pointer, scene)),
            (Event::Drop | Event::Cancel, _) => None,
        }
    }

    fn feedback(&self, _: Option<Pointer>, _: Scene<'_>) -> Feedback {
        match *self {
            Self::Ready => Feedback::new(
                t(
                    "Drag a box, or use the arrow keys, to move its pixels. This changes the texture.",
                ),
                CursorIcon::Default,
            ),
            Self::Moving(by @ [x, y]) => {
                let marks = Marks {
                    displacement: Displacement::Moved(by),
                    carries_pixels: true,
                    ..Marks::default()
                };
                Feedback::new(
                    tr!("Moving by {x}, {y}. Release over free space. Esc cancels.", x, y),
                    CursorIcon::Move,
                )
                .with(marks)
            }
            Self::RubberBand(band) => picking::band_feedback(band),
        }
    }
}
