//! The field for a text that becomes an edit when it is confirmed.

use crate::session::{Field, NamingAction, Session};
use crate::ui::commands::Outbox;
use crate::ui::look::widgets;
use egui::{Id, TextEdit, Ui};

pub fn id_of(session: &Session, field: Field) -> Id {
    Id::unique(("field", session.id(), field))
}

/// Draws the field, and under it what is wrong with its text.
pub fn show(ui: &mut Ui, session: &Session, field: Field, label: &str, out: &mut Outbox) {
    let (typing, id) =
        (session.naming().typing().filter(|it| it.field == field), id_of(session, field));
    let stored = || field.stored_text(session.content(), session.frames_for(field).map(|it| &**it));
    let mut text = typing.map_or_else(stored, |typing| typing.text.clone());
    let takes_keys = typing.is_some_and(|typing| typing.wants_focus) && !ui.is_sizing_pass();
    if takes_keys {
        widgets::focus_and_select(ui.ctx(), id, &text);
    }
    // In a naming run, Tab completes.
    let keeps_tab = matches!(field, Field::NameInRun(_)) && session.folder().usage().is_some();
    let edit = TextEdit::singleline(&mut text).id(id).return_key(None).lock_focus(keeps_tab);
    let response = ui.add(edit.desired_width(ui.available_width())).accessible_name(label);
    if takes_keys || response.changed() || typing.is_none() && response.has_focus() {
        out.act(NamingAction::Type(field, text));
    }
    if let Some(fault) = typing.and_then(|typing| typing.fault) {
        widgets::error_under(&response, &fault.to_string());
    }
}
