//! The panels of the previews that suggest boxes: Fewer Boxes, More Boxes and Apply to Similar.

use crate::base::language::t;
use crate::session::Session;
use crate::ui::commands::{Command, Outbox};
use egui::Ui;

pub fn alternatives(ui: &mut Ui, session: &Session, out: &mut Outbox) {
    ui.strong(t("Fewer or More Boxes"));
    ui.horizontal(|ui| {
        for (label, command) in
            [(t("More (X)"), Command::MoreBoxes), (t("Fewer (C)"), Command::FewerBoxes)]
        {
            out.bind(ui.button(label), command);
        }
    });
    ui.label(t("The green boxes are new. Each press goes one step further."));
    if session.selection().is_empty() {
        ui.weak(t("Nothing is selected, so the least certain boxes of the whole texture change first. Hand-edited boxes, and those from a file, change only when selected."));
    } else {
        ui.weak(t("If no suggestion is right, K cuts by hand, G divides, and M joins."));
    }
}

pub fn similar(ui: &mut Ui) {
    ui.strong(t("Apply to Similar"));
    ui.label(t("The green boxes repeat your last edit."));
}
