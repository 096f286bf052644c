//! Drawing a box, also on top of others.

use super::picking;
use super::snap::Snap;
use super::tool::{Event, Feedback, Pointer, Tool, ToolSpec, numbers};
use crate::base::language::{mark, t};
use crate::document::edits::add;
use crate::geometry::{Axis, Rect};
use crate::session::{Action, EditAction};
use crate::ui::canvas::{Marks, Scene, Target, pixel_at};
use egui::{CursorIcon, Key};

pub static TOOL: ToolSpec = ToolSpec {
    label: mark("Draw Tool"),
    caption: mark("Draw"),
    help: mark("Draw a box, also on top of others"),
    key: Key::B,
    icon: &[
        &[[7, 11], [1, 11], [1, 2], [11, 2], [11, 6]],
        &[[11, 8], [11, 14]],
        &[[8, 11], [14, 11]],
    ],
    new: || Box::new(Draw { drawn: None }),
};

struct Draw {
    drawn: Option<Rect>,
}

impl Tool for Draw {
    fn handle(&mut self, event: Event, pointer: Pointer, scene: Scene<'_>) -> Option<Action> {
        self.drawn = (event == Event::Drag).then(|| spanned(pointer, scene));
        match event {
            Event::Drop => new_box(spanned(pointer, scene)),
            Event::Click { .. } if pointer.target == Target::Art => Some(box_art_at(pointer)),
            Event::Click { .. } => picking::on_click(pointer, scene),
            Event::Press | Event::Drag | Event::Cancel => None,
        }
    }

    fn feedback(&self, _: Option<Pointer>, _: Scene<'_>) -> Feedback {
        let hint =
            t("Drag to draw a box, or click a sprite that has none. V returns to the Select tool.");
        self.drawn.map_or(Feedback::new(hint, CursorIcon::Crosshair), drawing_feedback)
    }
}

/// The box that the pointer's way draws.
pub fn spanned(pointer: Pointer, scene: Scene<'_>) -> Rect {
    let band = pointer.touched();
    let snap = Snap::around(scene, band, pointer.snaps, |_| false);
    let (low, high) = (pointer.from.min(pointer.to), pointer.from.max(pointer.to));
    let rect = Axis::BOTH.into_iter().fold(band, |rect, axis| {
        let start = snap.edge(band, axis, low[axis as usize], false);
        let end = snap.edge(band, axis, high[axis as usize], true);
        if start < end { axis.with_span(rect, start..end) } else { rect }
    });
    rect.intersection(scene.session.room()).unwrap_or_default()
}

pub fn drawing_feedback(rect: Rect) -> Feedback {
    let hint = format!("{}  {}", numbers(rect), t("Ctrl turns snapping off, Esc cancels."));
    Feedback::new(hint, CursorIcon::Crosshair)
        .with(Marks { new_box: Some(rect), ..Marks::default() })
}

pub fn new_box(rect: Rect) -> Option<Action> {
    (!rect.is_empty()).then(|| EditAction::make(move |now| add::new_box(&now.content, rect)).into())
}

pub fn box_art_at(pointer: Pointer) -> Action {
    let pixel = pixel_at(pointer.from);
    EditAction::make_from_pixels(move |now, art, progress| {
        add::box_art_at(&now.content, art, &now.settings, pixel, progress)
    })
    .into()
}
