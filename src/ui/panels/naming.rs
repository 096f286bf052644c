//! The panel of Name One by One.

use super::{picture, text_field};
use crate::base::language::{t, tr};
use crate::base::words::grouped;
use crate::cegui::states;
use crate::session::{Field, NamingAction, NamingRun, Typing, Usage};
use crate::ui::commands::{Command, Outbox, Tab};
use crate::ui::look::widgets::{focus_and_select, main_button, wrapping_field};
use egui::{Button, Label, Sense, Ui, Vec2};

const MOST_OFFERED: usize = 40;

pub fn show(ui: &mut Ui, run: &NamingRun, tab: Tab<'_>, out: &mut Outbox) {
    let (session, field) = (tab.session, Field::NameInRun(run.current()));
    let wanted = session.folder().usage().filter(|usage| !usage.missing.is_empty());
    ui.strong(tr!("Naming {} of {}", grouped(run.at + 1), grouped(run.order.len())));
    let height = if wanted.is_some() || !run.states.is_empty() { 130.0 } else { 212.0 };
    match (session.frames().with_part(run.current()), session.content().get(run.current())) {
        (Some(frame), _) => {
            picture::show_area(ui, frame.bounds(session.content()), height, tab, out)
        }
        (None, Some(image)) => picture::show(ui, image, height, tab, out),
        (None, None) => {}
    }
    // The field gets the keys back once nothing else needs them.
    let is_pressed = ui.input(|input| input.pointer.any_down());
    if ui.memory(|memory| memory.focused().is_none()) && !ui.any_popup_open() && !is_pressed {
        let id = text_field::id_of(session, field);
        // The click that chose this image has taken the text's selection along with the keys.
        match session
            .naming()
            .typing()
            .filter(|it| it.is_suggested || !it.is_changed(session.content()))
        {
            Some(typing) => focus_and_select(ui.ctx(), id, &typing.text),
            None => ui.memory_mut(|memory| memory.request_focus(id)),
        }
    }
    text_field::show(ui, session, field, t("Name of this image"), out);
    if !run.states.is_empty() {
        states(ui, run, tab, out);
    } else if session.naming().typing().is_some_and(|typing| typing.is_suggested) {
        ui.weak(t("Enter accepts this name. Down skips the image."));
    } else {
        ui.weak(t(
            "Type a name and press Enter, or just Enter to keep it. Paste a list to name many.",
        ));
    }
    ui.horizontal(|ui| {
        if ui.button(t("Back")).clicked() {
            out.act(NamingAction::Step(-1));
        }
        if ui.add(main_button(t("Next"))).clicked() {
            out.act(NamingAction::Step(1));
        }
        if ui.button(t("Done")).clicked() {
            out.act(NamingAction::Finish);
            out.act(NamingAction::EndRun);
        }
    });
    let mut only_unnamed = run.only_unnamed;
    if ui.checkbox(&mut only_unnamed, t("Only unnamed images")).changed() {
        out.run(if only_unnamed { Command::NameUnnamed } else { Command::NamingRun });
    }
    if let Some((usage, typing)) = wanted.zip(session.naming().typing()) {
        completions(ui, usage, typing, out);
    }
}

fn states(ui: &mut Ui, run: &NamingRun, tab: Tab<'_>, out: &mut Outbox) {
    let (session, mut takes_states) =
        (tab.session, tab.session.naming().stem_of_states(tab.session.content()).is_some());
    let label = tr!("Name {n} similar image as a state"
        | "Name {n} similar images as states" % run.states.len());
    if ui
        .checkbox(&mut takes_states, label)
        .on_hover_text(t("Ctrl+Enter names only this one"))
        .changed()
    {
        out.act(NamingAction::TakeStates(takes_states));
    }
    if !takes_states {
        return;
    }
    let (named, mut endings) =
        (session.naming().state_names(session.content()), session.naming().endings().to_owned());
    let ids = [run.current()].into_iter().chain(run.states.iter().copied());
    for (at, (id, ending)) in ids.zip(states::listed_in(session.naming().endings())).enumerate() {
        ui.horizontal(|ui| {
            let (place, _) = ui.allocate_exact_size(Vec2::splat(26.0), Sense::hover());
            let bounds = session.content().bounds_of(&session.frames().whole(id));
            tab.thumbnails()
                .zip(bounds)
                .into_iter()
                .for_each(|(it, bounds)| it.paint_tile(ui.painter(), bounds, place));
            match named.get(at) {
                Some((_, name)) => ui.add(Label::new(name).truncate()),
                None => ui.weak(format!("…{ending}")),
            };
        });
    }
    if wrapping_field(ui, t("State suffixes"), &mut endings).changed() {
        out.act(NamingAction::SetEndings(endings));
    }
}

fn completions(ui: &mut Ui, usage: &Usage, typing: &Typing, out: &mut Outbox) {
    ui.separator();
    ui.label(tr!("The data folder asks for {n} more name."
        | "The data folder asks for {n} more names." % usage.missing.len()));
    ui.weak(t("Tab completes a name. Click one to use it and go on."));
    ui.spacing_mut().item_spacing.y = 0.0;
    let offers = typing.completions(usage);
    for &name in offers.iter().take(MOST_OFFERED) {
        if ui.add(Button::selectable(name == typing.text, name).truncate()).clicked() {
            out.act(NamingAction::Type(typing.field, name.into()));
            out.act(NamingAction::DropStates);
            out.act(NamingAction::Step(1));
        }
    }
    if offers.len() > MOST_OFFERED {
        ui.weak(t("Type a part of a name to see others."));
    }
}
