//! What the previews of other readings, and of an example, are showing.

use crate::session::Session;
use crate::ui::commands::{Command, Outbox};
use egui::Ui;

pub fn readings(ui: &mut Ui, session: &Session, out: &mut Outbox) {
    ui.strong("Other Readings");
    ui.horizontal(|ui| {
        for (label, command) in [("Finer (X)", Command::Finer), ("Coarser (C)", Command::Coarser)] {
            out.bind(ui.button(label), command);
        }
    });
    ui.label("The green boxes are new. Each press goes one step further.");
    if session.selection().is_empty() {
        ui.weak(
            "Nothing is selected, so the closest calls on the whole sheet change first. \
             Hand-edited boxes, and those from a file, change only when selected.",
        );
    } else {
        ui.weak("If no reading is right, K cuts by hand, G divides, and M joins.");
    }
}

pub fn alike(ui: &mut Ui) {
    ui.strong("Do the Same Elsewhere");
    ui.label("The green boxes follow your example.");
}
