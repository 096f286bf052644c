//! The panel of a naming run.

use super::{picture, text_field};
use crate::base::words::{count, grouped};
use crate::session::{Action, Field, NamingRun, Typing, Usage};
use crate::ui::commands::{Outbox, Tab};
use crate::ui::look::widgets::main_button;
use egui::{Button, Ui};

const MOST_OFFERED: usize = 40;

pub fn show(ui: &mut Ui, run: &NamingRun, tab: Tab<'_>, out: &mut Outbox) {
    let (session, field) = (tab.session, Field::NameInRun(run.current()));
    let wanted = session.folder().usage().filter(|usage| !usage.missing.is_empty());
    ui.strong(format!("Naming {} of {}", grouped(run.at + 1), grouped(run.order.len())));
    if let Some(image) = session.content().get(run.current()) {
        picture::show(ui, image, if wanted.is_some() { 130.0 } else { 212.0 }, tab, out);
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
    if let Some((usage, typing)) = wanted.zip(session.typing()) {
        completions(ui, usage, typing, out);
    }
}

fn completions(ui: &mut Ui, usage: &Usage, typing: &Typing, out: &mut Outbox) {
    ui.separator();
    ui.label(format!("The data folder asks for {}.", count(usage.missing.len(), "more name")));
    ui.weak("Tab completes. A click takes one and goes on.");
    ui.spacing_mut().item_spacing.y = 0.0;
    let offers = typing.completions(usage);
    for &name in offers.iter().take(MOST_OFFERED) {
        if ui.add(Button::selectable(name == typing.text, name).truncate()).clicked() {
            out.act(Action::Type(typing.field, name.into()));
            out.act(Action::StepNaming(1));
        }
    }
    if offers.len() > MOST_OFFERED {
        ui.weak("Type a part of a name to see others.");
    }
}
