//! The title row of the bottom panel, which shows problems, uses, widgets and the like.

use crate::base::language::t;
use crate::ui::commands::{Command, Outbox};
use egui::Ui;

/// The top row of the panel under the canvas, which `toggle` closes.
pub fn head(
    ui: &mut Ui,
    title: &str,
    toggle: Command,
    out: &mut Outbox,
    actions: impl FnOnce(&mut Ui),
) {
    ui.add_space(3.0);
    egui::Sides::new().shrink_left().truncate().show(
        ui,
        |ui| ui.strong(title),
        |ui| {
            if ui.button(t("Hide")).clicked() {
                out.run(toggle);
            }
            actions(ui);
        },
    );
}
