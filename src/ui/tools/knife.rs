//! Cutting boxes with a line.

use super::snap::Snap;
use super::tool::{Event, Feedback, Pointer, Tool, ToolSpec};
use crate::base::language::{mark, t, tr};
use crate::document::ImageId;
use crate::document::edits::cut;
use crate::geometry::{Axis, Rect};
use crate::session::{Action, EditAction};
use crate::ui::canvas::{Mark, Marks, Scene};
use egui::{CursorIcon, Key, Vec2};

pub static TOOL: ToolSpec = ToolSpec {
    label: mark("Knife Tool"),
    caption: mark("Knife"),
    help: mark("Cut boxes with a line"),
    key: Key::K,
    icon: &[
        &[[4, 3], [1, 3], [1, 11], [4, 11]],
        &[[10, 3], [13, 3], [13, 11], [10, 11]],
        &[[7, 0], [7, 14]],
    ],
    new: || Box::new(Knife { is_dragged: false }),
};

struct Knife {
    is_dragged: bool,
}

impl Tool for Knife {
    fn handle(&mut self, event: Event, pointer: Pointer, scene: Scene<'_>) -> Option<Action> {
        self.is_dragged = event == Event::Drag;
        matches!(event, Event::Click { .. } | Event::Drop).then(|| {
            let Cut { axis, at, ids, .. } = Cut::along(pointer, scene);
            EditAction::make(move |now| cut::at_line(&now.content, &ids, axis, at)).into()
        })
    }

    fn feedback(&self, pointer: Option<Pointer>, scene: Scene<'_>) -> Feedback {
        let way = |it: Pointer| if self.is_dragged { it } else { Pointer { to: it.from, ..it } };
        let cut = pointer.map(|pointer| Cut::along(way(pointer), scene));
        let cut = cut.filter(|cut| self.is_dragged || !cut.ids.is_empty());
        let hint = match cut.as_ref().filter(|_| self.is_dragged) {
            Some(cut) => tr!("Release to cut {n} box at {}." | "Release to cut {n} boxes at {}." % cut.ids.len(), cut.at),
            None => {
                t("Click a box to cut it, or drag a line across several. Shift+click cuts the other way.")
                    .into()
            }
        };
        let on_top = cut.iter().map(|cut| cut.mark(scene)).collect();
        Feedback::new(hint, CursorIcon::Crosshair).with(Marks { on_top, ..Marks::default() })
    }
}

/// A line before column or row `at`, as far as `stroke` spans the other axis.
struct Cut {
    axis: Axis,
    at: i32,
    stroke: Rect,
    ids: Vec<ImageId>,
}

impl Cut {
    /// A drag cuts every box that it crosses. A click cuts one across its length, or with Shift along it.
    fn along(pointer: Pointer, scene: Scene<'_>) -> Self {
        let (content, way) = (scene.content(), (pointer.to - pointer.from).abs());
        let under = scene.boxes_at(pointer.from).first().copied().filter(|_| way == Vec2::ZERO);
        let clicked = under.and_then(|id| content.rect_of(id));
        let is_upright =
            clicked.map_or(way.y >= way.x, |rect| (rect.width >= rect.height) != pointer.has_shift);
        let axis = if is_upright { Axis::X } else { Axis::Y };
        let stroke = clicked.unwrap_or(pointer.touched());
        let snap = Snap::around(scene, stroke, pointer.snaps, |_| false);
        let at = snap.edge(stroke, axis, pointer.from[axis as usize], false);
        let stroke = axis.line(stroke, at);
        let crossed = content.rects().filter(|&(id, rect)| {
            rect.overlaps(stroke)
                && axis.span(rect).start < at
                && scene.session.locks().can_pick(id)
                && under.is_none_or(|only| only == id)
        });
        Self { axis, at, stroke, ids: crossed.map(|(id, _)| id).collect() }
    }

    fn mark(&self, scene: Scene<'_>) -> Mark {
        let crossed = scene.content().bounds_of(&self.ids).unwrap_or(self.stroke);
        let line = self.axis.line(crossed.union(self.stroke), self.at);
        Mark::Line { axis: self.axis, line, overhang: 4.0 }
    }
}
