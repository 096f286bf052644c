//! What the previews of other readings, and of an example, are showing.

use crate::ui::command::Command;
use crate::ui::editor::Shared;
use crate::ui::widgets::tooltip;
use crate::ui::workspace::Workspace;
use egui::Ui;

pub fn readings(ui: &mut Ui, work: &Workspace, shared: &mut Shared) {
    ui.strong("Other Readings");
    ui.horizontal(|ui| {
        for (label, command) in [("Finer (X)", Command::Finer), ("Coarser (C)", Command::Coarser)] {
            if tooltip(ui.button(label), command).clicked() {
                shared.run(command);
            }
        }
    });
    ui.label("The green boxes are new. Each press goes one step further.");
    if work.selected_ids().is_empty() {
        ui.weak(
            "Nothing is selected, so the closest calls on the whole sheet change first. \
             Hand-edited boxes, and those from a file, change only when selected.",
        );
    } else {
        ui.weak("If no reading is right, K cuts by hand, G cuts rows and columns, and M joins.");
    }
}

pub fn alike(ui: &mut Ui) {
    ui.strong("Do the Same Elsewhere");
    ui.label("The green boxes follow your example.");
}
