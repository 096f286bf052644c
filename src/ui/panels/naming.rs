//! The panel of a naming run.

use super::{picture, text_field};
use crate::base::words::grouped;
use crate::session::{Action, Field, NamingRun};
use crate::ui::commands::{Outbox, Tab};
use crate::ui::look::widgets::main_button;
use egui::Ui;

pub fn show(ui: &mut Ui, run: &NamingRun, tab: Tab<'_>, out: &mut Outbox) {
    let (session, field) = (tab.session, Field::NameInRun(run.current()));
    ui.strong(format!("Naming {} of {}", grouped(run.at + 1), grouped(run.order.len())));
    if let Some(image) = session.content().get(run.current()) {
        picture::show(ui, image, 212.0, tab, out);
    }
    // The field gets the keys back once nothing else needs them.
    let is_pressed = ui.input(|input| input.pointer.any_down());
    if ui.memory(|memory| memory.focused().is_none()) && !ui.any_popup_open() && !is_pressed {
        ui.memory_mut(|memory| memory.request_focus(text_field::id_of(session, field)));
    }
    text_field::show(ui, session, field, "Name of this image", out);
    ui.weak("Enter takes the name and goes on. With nothing typed, the name stays.");
    ui.horizontal(|ui| {
        if ui.button("Back").clicked() {
            out.act(Action::StepNaming(-1));
        }
        if ui.add(main_button("Next")).clicked() {
            out.act(Action::StepNaming(1));
        }
        if ui.button("Done").clicked() {
            out.act(Action::FinishTyping);
            out.act(Action::EndMode);
        }
    });
}
