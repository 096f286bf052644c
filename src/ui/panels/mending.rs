//! What the previews of other readings, and of an example, are showing.

use crate::base::language::t;
use crate::session::Session;
use crate::ui::commands::{Command, Outbox};
use egui::Ui;

pub fn readings(ui: &mut Ui, session: &Session, out: &mut Outbox) {
    ui.strong(t("Other Readings"));
    ui.horizontal(|ui| {
        for (label, command) in
            [(t("Finer (X)"), Command::Finer), (t("Coarser (C)"), Command::Coarser)]
        {
            out.bind(ui.button(label), command);
        }
    });
    ui.label(t("The green boxes are new. Each press goes one step further."));
    if session.selection().is_empty() {
        ui.weak(t("Nothing is selected, so the closest calls on the whole sheet change first. \
             Hand-edited boxes, and those from a file, change only when selected."));
    } else {
        ui.weak(t("If no reading is right, K cuts by hand, G divides, and M joins."));
    }
}

pub fn alike(ui: &mut Ui) {
    ui.strong(t("Do the Same Elsewhere"));
    ui.label(t("The green boxes follow your example."));
}
