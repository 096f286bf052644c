//! The pointer during a preview that has no use for it.

use super::tool::{Event, Feedback, Pointer, Tool};
use crate::base::language::t;
use crate::session::{Action, Operation};
use crate::ui::canvas::Scene;
use egui::CursorIcon;

pub struct Watching;

impl Tool for Watching {
    fn handle(&mut self, _: Event, _: Pointer, _: Scene<'_>) -> Option<Action> {
        None
    }

    fn feedback(&self, _: Option<Pointer>, scene: Scene<'_>) -> Feedback {
        let hint = match scene.session.operation() {
            Some(Operation::Readings(_)) => {
                t("C goes coarser and X finer. Enter applies, Esc cancels.")
            }
            _ => t("Enter applies, Esc cancels."),
        };
        Feedback::new(hint, CursorIcon::Default)
    }
}
