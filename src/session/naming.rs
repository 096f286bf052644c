//! Typing a name, and naming one image after another.

use super::mode::{Mode, NamingRun};
use super::state::Session;
use super::typing::{Field, Typing};
use crate::base::words::count;

/// Lifts a filter that hides the image.
pub fn rename_primary(session: &mut Session) {
    if let Some(id) = session.selection().primary() {
        if !session.listing.current_rows(&session.document).contains(&id) {
            (session.listing.filter, session.listing.only_unused) = (String::new(), false);
        }
        start_typing(session, Field::NameInList(id));
    }
}

fn start_typing(session: &mut Session, field: Field) {
    finish_typing(session);
    session.typing = Some(Typing::start(field, session.content()));
}

pub fn set_text(session: &mut Session, field: Field, text: String) {
    if session.typing.as_ref().is_some_and(|typing| typing.field != field) {
        finish_typing(session);
    }
    match &mut session.typing {
        Some(typing) if typing.text == text => typing.wants_keys = false,
        typing => *typing = Some(Typing::with_text(field, text, session.document.content())),
    }
}

/// Makes the typed edit. With a fault it returns false, and the field stays open.
pub fn confirm_typing(session: &mut Session) -> bool {
    let Some(typing) = &mut session.typing else { return true };
    match typing.edit(session.document.content()) {
        Ok(edit) => {
            session.typing = None;
            _ = edit.map(|edit| session.apply(edit));
        }
        Err(fault) => typing.fault = Some(fault),
    }
    session.typing.is_none()
}

/// The user has moved on: what is sound is kept, and what is not is explained.
pub fn finish_typing(session: &mut Session) {
    if !confirm_typing(session)
        && let Some(Typing { text, fault: Some(fault), .. }) = session.typing.take()
    {
        session.tell(format_args!("\"{text}\" was not used. {fault}"));
    }
}

/// Goes through the selected images if there are several, or else on from the selected one.
pub fn start_run(session: &mut Session) {
    session.listing.current_rows(&session.document);
    let order = session.listing.to_name(session.selection());
    if order.is_empty() {
        return session.tell("The filter hides every image.");
    }
    let selected_before = session.selection().shared();
    let at = order.iter().position(|&id| **selected_before == [id]).unwrap_or(0);
    session.mode = Mode::Naming(NamingRun { order, at, selected_before });
    name_image_at(session, at);
}

/// Stays put while the typed name has a fault.
pub fn step_run(session: &mut Session, step: isize) {
    if confirm_typing(session)
        && let Mode::Naming(run) = &session.mode
    {
        name_image_at(session, run.at.saturating_add_signed(step));
    }
}

pub fn complete(session: &mut Session) {
    let (Some(typing), Some(usage)) = (&mut session.typing, session.folder.usage()) else { return };
    let offers = typing.completions(usage);
    let next = offers.iter().position(|name| *name == typing.text).map_or(0, |at| at + 1);
    if let Some(name) = offers.get(next).or(offers.first()) {
        (typing.text, typing.fault, typing.wants_keys) = (name.to_string(), None, true);
    }
}

/// A run over several selected images leaves them selected. Any other stays where it got to.
pub fn end_run(session: &mut Session) {
    if let Mode::Naming(run) = std::mem::replace(&mut session.mode, Mode::Editing)
        && run.selected_before.len() > 1
    {
        session.document.selection.set(run.selected_before.iter().copied());
    }
}

/// Keeps a run's field open, and moves the run to an image that the user has clicked.
pub fn follow_selection(session: &mut Session) {
    let Mode::Naming(run) = &session.mode else { return };
    let clicked = session.selection().primary().filter(|&id| id != run.current());
    let field = Field::NameInRun(run.current());
    if let Some(at) = clicked.and_then(|id| run.order.iter().position(|&other| other == id)) {
        name_image_at(session, at);
    } else if session.typing.as_ref().is_none_or(|typing| typing.field != field) {
        start_typing(session, field);
    }
}

fn name_image_at(session: &mut Session, at: usize) {
    let Mode::Naming(run) = &mut session.mode else { return };
    let Some(&id) = run.order.get(at) else {
        let message = format!("That was the last of {}.", count(run.order.len(), "image"));
        end_run(session);
        return session.tell(message);
    };
    run.at = at;
    session.go_to(id);
    start_typing(session, Field::NameInRun(id));
}
