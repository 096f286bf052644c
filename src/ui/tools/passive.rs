//! The tool for previews that take no pointer input. It only gives a hint.

use super::tool::{Event, Feedback, Pointer, Tool};
use crate::base::language::t;
use crate::session::{Action, Operation};
use crate::ui::canvas::Scene;
use egui::CursorIcon;

pub struct Passive;

impl Tool for Passive {
    fn handle(&mut self, _: Event, _: Pointer, _: Scene<'_>) -> Option<Action> {
        None
    }

    fn feedback(&self, _: Option<Pointer>, scene: Scene<'_>) -> Feedback {
        let hint = match scene.session.operation() {
            Some(Operation::Regroup(_)) => {
                t("C gives fewer boxes, X gives more. Enter applies, Esc cancels.")
            }
            _ => t("Enter applies, Esc cancels."),
        };
        Feedback::new(hint, CursorIcon::Default)
    }
}
