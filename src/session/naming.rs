//! Typing a name, and naming one image after another.

use super::derived;
use super::listing::Line;
use super::mode::{Mode, NamingRun};
use super::snapshot::LARGE_SET;
use super::state::Session;
use super::typing::{Field, Typing};
use crate::base::language::{t, tr};
use crate::base::words::count;
use crate::document::edits::rename;
use crate::document::{ImageId, states};
use crate::imageset::names::{self, NameFault};
use std::collections::HashSet;

/// Lifts a filter that hides the image.
pub fn rename_primary(session: &mut Session) {
    if let Some(id) = session.selection().primary() {
        if !session.listing.current_rows(&session.document).contains(&id) {
            (session.listing.filter, session.listing.only_unused) = (String::new(), false);
        }
        let frames = session.listing.frames().clone();
        let whole = frames.selected_with(id, session.selection()).map(|frame| frame.lead());
        if whole.is_none() && !session.listing.lines().contains(&Line::Image(id)) {
            session.listing.unfold(frames.lead_of(id), true);
        }
        start_typing(session, Field::NameInList(whole.unwrap_or(id)));
    }
}

fn start_typing(session: &mut Session, field: Field) {
    finish_typing(session);
    session.typing =
        Some(Typing::start(field, session.content(), session.frames_for(field).cloned()));
}

pub fn set_text(session: &mut Session, field: Field, text: String) {
    if session.typing.as_ref().is_some_and(|typing| typing.field != field) {
        finish_typing(session);
    }
    let typing = session.typing.take();
    session.typing = Some(match typing {
        Some(mut typing) if typing.text == text => {
            typing.wants_keys = false;
            typing
        }
        _ => {
            let fresh =
                || Typing::start(field, session.content(), session.frames_for(field).cloned());
            typing.unwrap_or_else(fresh).with_text(text, session.content())
        }
    });
}

/// Makes the typed edit. With a fault it returns false, and the field stays open.
pub fn confirm_typing(session: &mut Session) -> bool {
    let states = state_names(session);
    let Some(typing) = &mut session.typing else { return true };
    let content = session.document.content();
    let edit = match states.is_empty() {
        true => typing.edit(content),
        false => rename::each(content, session.listing.frames(), &states)
            .map(Some)
            .map_err(|(_, fault)| fault),
    };
    match edit {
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
    drop_suggestion(session);
    if !confirm_typing(session)
        && let Some(Typing { text, fault: Some(fault), .. }) = session.typing.take()
    {
        session.tell(tr!("\"{text}\" was not used. {fault}", text, fault));
    }
}

pub fn drop_suggestion(session: &mut Session) {
    session.typing.take_if(|typing| typing.is_suggested);
}

/// The listed images, or the selected ones if there are several, with each frame once.
fn to_name(session: &mut Session) -> Vec<ImageId> {
    session.listing.current_rows(&session.document);
    let (frames, selection) = (session.listing.frames(), session.selection());
    let listed = if frames.selected(selection).is_some() {
        session.listing.rows().to_vec()
    } else {
        session.listing.to_name(selection)
    };
    let mut seen = HashSet::new();
    listed.into_iter().map(|id| frames.lead_of(id)).filter(|&lead| seen.insert(lead)).collect()
}

/// The lead of the selection, if that is one image or one frame.
fn only_selected(session: &Session) -> Option<ImageId> {
    let is_one = session.selection().len() == 1 || session.selected_frame().is_some();
    Some(session.frames().lead_of(session.selection().primary().filter(|_| is_one)?))
}

fn is_unnamed(session: &Session, lead: ImageId) -> bool {
    match session.listing.frames().with_part(lead) {
        Some(frame) => names::is_default(&frame.name()),
        None => session.content().get(lead).is_some_and(|image| names::is_default(&image.name)),
    }
}

/// Goes through the selected images if there are several, or else on from the selected one.
pub fn start_run(session: &mut Session, is_for_unnamed: bool) {
    finish_typing(session);
    end_run(session);
    let mut order = to_name(session);
    if order.is_empty() {
        return session.tell(t("The filter hides every image."));
    }
    let first = only_selected(session);
    let selected_before =
        if first.is_some() { Default::default() } else { session.selection().shared() };
    let is_wanted = |id: &ImageId| !is_for_unnamed || is_unnamed(session, *id);
    let at = order[..order.iter().position(|&id| Some(id) == first).unwrap_or(0)]
        .iter()
        .copied()
        .filter(is_wanted)
        .count();
    order.retain(is_wanted);
    if order.is_empty() {
        return session.tell(t("Every image has a name."));
    }
    let at = at % order.len();
    let (states, suggestion) = (Vec::new(), None);
    session.mode = Mode::Naming(NamingRun {
        order,
        at,
        is_for_unnamed,
        states,
        takes_states: true,
        insists_on_states: false,
        suggestion,
        selected_before,
    });
    name_image_at(session, at);
}

/// What the endings of the states would be added to, or `None` if the text that is being typed
/// goes to the current image alone. That is so for a number, and for any state but the first.
pub fn stem_of_states(session: &Session) -> Option<&str> {
    let Mode::Naming(run) = &session.mode else { return None };
    let typing = session.typing.as_ref().filter(|it| it.is_changed(session.content()));
    let text = typing.map_or("", |typing| &typing.text);
    let has_state = states::names_a_state(text, &session.endings);
    let is_first = states::ending_of(text) == states::listed_in(&session.endings).next();
    let is_for_one = has_state && !is_first || text.ends_with(|it: char| it.is_ascii_digit());
    let stem = if has_state && is_first { states::stem_of(text) } else { text };
    (run.takes_states && (run.insists_on_states || !is_for_one)).then_some(stem)
}

/// What the text that is being typed would call its image and that one's look-alikes.
pub fn state_names(session: &Session) -> Vec<(ImageId, String)> {
    let stem = stem_of_states(session).filter(|stem| !stem.is_empty());
    let field = session.typing.as_ref().map(|typing| typing.field);
    match (&session.mode, stem, field) {
        (Mode::Naming(run), Some(stem), Some(Field::NameInRun(first)))
            if !run.states.is_empty() =>
        {
            let ids = [first].into_iter().chain(run.states.iter().copied());
            let endings = states::listed_in(&session.endings);
            ids.zip(endings).map(|(id, ending)| (id, format!("{stem}{ending}"))).collect()
        }
        _ => Vec::new(),
    }
}

pub fn take_states(session: &mut Session, takes_states: bool) {
    if let Mode::Naming(run) = &mut session.mode {
        run.takes_states = takes_states;
        run.insists_on_states = false;
    }
    let is_for_one = stem_of_states(session).is_none();
    if let Mode::Naming(run) = &mut session.mode {
        run.insists_on_states = takes_states && is_for_one;
    }
}

/// Stays put while the typed name has a fault.
pub fn step_run(session: &mut Session, step: isize) {
    let (named, typed) = (
        state_names(session),
        session.typing.as_ref().filter(|it| it.is_changed(session.content())),
    );
    let suggestion = typed.and_then(|typing| names::successor(&typing.text));
    if step > 0 && !named.is_empty() {
        return name_in_run(session, named);
    } else if step < 0 {
        drop_suggestion(session);
    }
    if confirm_typing(session)
        && let Mode::Naming(run) = &mut session.mode
    {
        run.suggestion = suggestion;
        let next = run.at.saturating_add_signed(step);
        name_image_at(session, next);
    }
}

/// Gives the names in `text` to the images of a run from the current one on, or else to the
/// selected ones. An empty line passes over one.
pub fn paste_names(session: &mut Session, text: &str) {
    let ids = match &session.mode {
        Mode::Naming(run) => run.order[run.at..].to_vec(),
        _ => {
            let all = to_name(session);
            let first = only_selected(session);
            all.into_iter().skip_while(|&id| first.is_some_and(|first| id != first)).collect()
        }
    };
    let names = rename::listed_in(text).count();
    if names > ids.len() {
        return session.tell(tr!(
            "There are {} for {}.",
            count(names, "name"),
            count(ids.len(), "image")
        ));
    }
    let named = ids.into_iter().zip(rename::listed_in(text)).filter(|(_, name)| !name.is_empty());
    name_in_run(session, named.map(|(id, name)| (id, name.into())).collect());
}

/// As one undo step. A run goes on with the next image that is not among them.
fn name_in_run(session: &mut Session, named: Vec<(ImageId, String)>) {
    match rename::each(session.content(), session.listing.frames(), &named) {
        Ok(edit) => {
            session.typing = None;
            session.apply(edit);
            session.tell(tr!("Gave {}.", count(named.len(), "name")));
        }
        Err((name, fault)) => {
            let is_about_the_text =
                |it: &&mut Typing| fault != NameFault::Taken || name.starts_with(&it.text);
            session
                .typing
                .as_mut()
                .filter(is_about_the_text)
                .into_iter()
                .for_each(|it| it.fault = Some(fault));
            return session.tell(tr!("\"{name}\" can't be used. {fault}", name, fault));
        }
    }
    let Mode::Naming(run) = &mut session.mode else { return };
    // They move up, so that Back still reaches them.
    let done: HashSet<_> = named.iter().map(|(id, _)| *id).collect();
    run.order[run.at..].sort_by_key(|id| !done.contains(id));
    let next = run.at + run.order[run.at..].iter().take_while(|id| done.contains(id)).count();
    name_image_at(session, next);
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
    let lead = session.selection().primary().map(|id| session.listing.frames().lead_of(id));
    let clicked = lead.filter(|&id| id != run.current());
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
        let message = tr!("That was the last of {}.", count(run.order.len(), "image"));
        end_run(session);
        return session.tell(message);
    };
    run.at = at;
    let suggestion = run.suggestion.take();
    finish_typing(session);
    if session.content().len() < LARGE_SET {
        session.listing.current_rows(&session.document);
    }
    session.go_to_all(session.listing.frames().whole(id));
    start_typing(session, Field::NameInRun(id));
    let is_unnamed = is_unnamed(session, id);
    if let Some((text, typing)) = suggestion.filter(|_| is_unnamed).zip(session.typing.as_mut()) {
        (typing.text, typing.is_suggested) = (text, true);
    }
    let states = if is_unnamed { look_alikes(session) } else { Vec::new() };
    if !states.is_empty() {
        derived::follow_endings(session);
    }
    if let Mode::Naming(run) = &mut session.mode {
        (run.states, run.insists_on_states) = (states, false);
    }
}

/// Among the run's images that have no name yet.
fn look_alikes(session: &Session) -> Vec<ImageId> {
    let (Mode::Naming(run), Some(art), content) = (&session.mode, session.art(), session.content())
    else {
        return Vec::new();
    };
    let frames = session.listing.frames();
    let bounds = |id| {
        frames.with_part(id).map(|frame| frame.bounds(content)).or_else(|| content.rect_of(id))
    };
    let Some(first) = bounds(run.current()) else { return Vec::new() };
    let placed = content
        .ids()
        .filter(|&id| frames.lead_of(id) == id)
        .filter_map(|id| Some((id, bounds(id)?)));
    let in_line =
        placed.filter(|(_, rect)| (rect.x - first.x).abs() <= 1 || (rect.y - first.y).abs() <= 1);
    let mut found = states::look_alikes(first, in_line, art);
    found.retain(|id| is_unnamed(session, *id) && run.order[run.at + 1..].contains(id));
    found
}
