//! Picking the colour to make transparent.

use super::tool::{Event, Feedback, Pointer, Tool};
use crate::base::language::t;
use crate::session::{Action, KeyColour, Operation, PreviewAction};
use crate::ui::canvas::{Scene, pixel_at};
use egui::CursorIcon;

pub struct KeyPicker;

impl Tool for KeyPicker {
    fn handle(&mut self, event: Event, pointer: Pointer, scene: Scene<'_>) -> Option<Action> {
        let (Event::Click { .. }, Some(&Operation::KeyOut(key))) =
            (event, scene.session.operation())
        else {
            return None;
        };
        let [x, y] = pixel_at(pointer.from);
        let [red, green, blue, _] =
            scene.session.art().filter(|art| art.bounds().contains(x, y))?.texture.pixel(x, y);
        Some(
            PreviewAction::Show(Operation::KeyOut(KeyColour { colour: [red, green, blue], ..key }))
                .into(),
        )
    }

    fn feedback(&self, _: Option<Pointer>, _: Scene<'_>) -> Feedback {
        Feedback::new(t("Click a colour. Enter applies, Esc cancels."), CursorIcon::Crosshair)
    }
}
