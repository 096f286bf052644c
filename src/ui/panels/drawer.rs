//! The title row of a panel that can be hidden, such as the problems or the widgets.

use crate::base::language::t;
use crate::ui::commands::{Command, Outbox};
use egui::Ui;

/// `toggle` is the command that hides the panel.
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
