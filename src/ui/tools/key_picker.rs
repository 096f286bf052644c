//! Picking the colour to make transparent, or a region of the background to keep or clear.

use super::tool::{Event, Feedback, Pointer, Tool};
use crate::base::language::t;
use crate::session::{Action, Operation, PreviewAction};
use crate::ui::canvas::{Scene, pixel_at};
use egui::CursorIcon;

pub struct KeyPicker;

impl Tool for KeyPicker {
    fn handle(&mut self, event: Event, pointer: Pointer, scene: Scene<'_>) -> Option<Action> {
        let (Event::Click { .. }, Some(Operation::KeyOut(key))) =
            (event, scene.session.operation())
        else {
            return None;
        };
        let [x, y] = pixel_at(pointer.from);
        let [red, green, blue, _] =
            scene.session.art().filter(|art| art.bounds().contains(x, y))?.texture.pixel(x, y);
        let mut key = key.clone();
        if key.is_exact {
            key.colour = [red, green, blue];
        } else {
            key.toggles.push([x, y]);
        }
        Some(PreviewAction::Show(Operation::KeyOut(key)).into())
    }

    fn feedback(&self, _: Option<Pointer>, scene: Scene<'_>) -> Feedback {
        let hint = match scene.session.operation() {
            Some(Operation::KeyOut(key)) if !key.is_exact => {
                t("Click a region to keep or clear it. Enter applies, Esc cancels.")
            }
            _ => t("Click a colour. Enter applies, Esc cancels."),
        };
        Feedback::new(hint, CursorIcon::Crosshair)
    }
}
