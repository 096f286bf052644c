//! Typing a name, and naming one image after another.

mod action;
mod candidates;
pub mod endings;
mod run;
mod typing;

pub use action::NamingAction;
pub use run::NamingRun;
pub use typing::{Field, Typing};

use super::data_folder::Usage;
use super::edit::{EditRequest, Snapshot};
use super::effect::Effect;
use super::list::{ImageList, ListAction};
use super::select::SelectAction;
use crate::base::language::tr;
use crate::cegui::states;
use crate::document::edits::rename;
use crate::document::{Content, ImageId, Selection};
use crate::imageset::names::{self, NameFault};
use candidates::{is_unnamed, look_alikes, only_selected, to_name};

/// What naming reads of the rest of the session.
#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    pub now: &'a Snapshot,
    pub selection: &'a Selection,
    pub list: &'a ImageList,
    pub usage: Option<&'a Usage>,
}

#[derive(Default)]
pub struct Naming {
    typing: Option<Typing>,
    run: Option<NamingRun>,
    /// They follow the set until they are edited.
    endings: String,
    are_endings_edited: bool,
}

impl Naming {
    pub fn typing(&self) -> Option<&Typing> {
        self.typing.as_ref()
    }

    pub fn run(&self) -> Option<&NamingRun> {
        self.run.as_ref()
    }

    /// The endings of a widget's states, with commas between them.
    pub fn endings(&self) -> &str {
        &self.endings
    }

    pub fn edited_endings(&self) -> Option<&str> {
        Some(self.endings()).filter(|_| self.are_endings_edited)
    }

    /// What the endings of the states would be added to, or `None` if the text that is being typed
    /// goes to the current image alone. That is so for a number, and for any state but the first.
    pub fn stem_of_states(&self, content: &Content) -> Option<&str> {
        let run = self.run.as_ref()?;
        let text = self.changed_text(content).unwrap_or_default();
        let has_state = states::names_a_state(text, &self.endings);
        let is_first = states::ending_of(text) == states::listed_in(&self.endings).next();
        let is_for_one = has_state && !is_first || text.ends_with(|it: char| it.is_ascii_digit());
        let stem = if has_state && is_first { states::stem_of(text) } else { text };
        (run.takes_states && (run.insists_on_states || !is_for_one)).then_some(stem)
    }

    /// What the text that is being typed would call its image and that one's look-alikes.
    pub fn state_names(&self, content: &Content) -> Vec<(ImageId, String)> {
        let stem = self.stem_of_states(content).filter(|stem| !stem.is_empty());
        match (&self.run, stem, self.typing.as_ref().map(|typing| typing.field)) {
            (Some(run), Some(stem), Some(Field::NameInRun(first))) if !run.states.is_empty() => {
                let ids = [first].into_iter().chain(run.states.iter().copied());
                let endings = states::listed_in(&self.endings);
                ids.zip(endings).map(|(id, ending)| (id, format!("{stem}{ending}"))).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn update(&mut self, action: NamingAction, inputs: Inputs) -> Effect {
        if self.typing.as_ref().is_some_and(|typing| action.leaves(typing.field)) {
            return self.finish(inputs).and(action);
        }
        match action {
            NamingAction::Rename => return rename_in_list(inputs),
            NamingAction::Confirm => return self.confirm(inputs).unwrap_or_default(),
            NamingAction::Finish => return self.finish(inputs),
            NamingAction::PasteNames(text) => return self.paste_names(&text, inputs),
            NamingAction::StartRun { only_unnamed } => return self.start_run(only_unnamed, inputs),
            NamingAction::Step(step) => return self.step(step, inputs),
            NamingAction::MoveTo(at) => return self.move_to(at, inputs),
            NamingAction::MovePast(named) => {
                if let Some(next) = self.run.as_mut().map(|run| run.pass(&named)) {
                    return self.move_to(next, inputs);
                }
            }
            NamingAction::EndRun => return self.end_run(),
            NamingAction::AbandonRun => self.run = None,
            NamingAction::Open(field) => self.typing = Some(open(field, inputs)),
            NamingAction::Type(field, text) => self.set_text(field, text, inputs),
            NamingAction::Cancel => self.typing = None,
            NamingAction::Complete => {
                if let Some((typing, usage)) = self.typing.as_mut().zip(inputs.usage) {
                    typing.complete(usage);
                }
            }
            NamingAction::DropSuggestion => self.drop_suggestion(),
            NamingAction::TakeStates(takes) => self.take_states(takes, &inputs.now.content),
            NamingAction::DropStates => self.run.iter_mut().for_each(|run| run.states.clear()),
            NamingAction::SetEndings(text) => {
                (self.endings, self.are_endings_edited) = (text, true)
            }
        }
        Effect::None
    }

    /// What keeps a run's field open, or moves the run to an image that the user has clicked.
    pub fn follow_selection(&self, selection: &Selection, list: &ImageList) -> Effect {
        let Some(run) = &self.run else { return Effect::None };
        let lead = selection.primary().map(|id| list.frames().lead_of(id));
        let clicked = lead.filter(|&id| id != run.current());
        if let Some(at) = clicked.and_then(|id| run.order.iter().position(|&other| other == id)) {
            return NamingAction::MoveTo(at).into();
        }
        let field = Field::NameInRun(run.current());
        let is_open = self.typing.as_ref().is_some_and(|typing| typing.field == field);
        Effect::from(NamingAction::Open(field)).only_if(!is_open)
    }

    fn changed_text(&self, content: &Content) -> Option<&str> {
        self.typing.as_ref().filter(|it| it.is_changed(content)).map(|it| it.text.as_str())
    }

    fn set_text(&mut self, field: Field, text: String, inputs: Inputs) {
        match &mut self.typing {
            Some(typing) if typing.text == text => typing.wants_focus = false,
            typing => {
                let before = typing.take().unwrap_or_else(|| open(field, inputs));
                *typing = Some(before.with_text(text, &inputs.now.content));
            }
        }
    }

    fn drop_suggestion(&mut self) {
        self.typing.take_if(|typing| typing.is_suggested);
    }

    /// Closes the field, and gives the typed edit. With a fault, the field stays open and shows it.
    fn confirm(&mut self, Inputs { now, list, .. }: Inputs) -> Result<Effect, NameFault> {
        let states = self.state_names(&now.content);
        let Some(typing) = &mut self.typing else { return Ok(Effect::None) };
        let edit = match states.is_empty() {
            true => typing.edit(&now.content),
            false => {
                rename::each(&now.content, list.frames(), &states).map(Some).map_err(|(_, it)| it)
            }
        };
        let edit = edit.inspect_err(|fault| typing.fault = Some(*fault))?;
        self.typing = None;
        Ok(edit.map_or(Effect::None, |edit| EditRequest::new(now, edit).into()))
    }

    fn finish(&mut self, inputs: Inputs) -> Effect {
        self.drop_suggestion();
        self.confirm(inputs).unwrap_or_else(|fault| {
            let text = self.typing.take().map(|typing| typing.text).unwrap_or_default();
            Effect::tell(tr!("\"{text}\" was not used. {fault}", text, fault))
        })
    }

    fn start_run(&mut self, only_unnamed: bool, inputs: Inputs) -> Effect {
        if self.run.is_some() {
            return self.end_run().and(NamingAction::StartRun { only_unnamed });
        }
        match NamingRun::new(&inputs.now.content, inputs.selection, inputs.list, only_unnamed) {
            Ok(run) => {
                let at = self.run.insert(run).at;
                self.move_to(at, inputs)
            }
            Err(reason) => Effect::tell(reason),
        }
    }

    /// A run over several selected images leaves them selected. Any other stays where it got to.
    fn end_run(&mut self) -> Effect {
        let before = self.run.take().map(|run| run.selected_before).filter(|ids| ids.len() > 1);
        before.map_or(Effect::None, |ids| SelectAction::Set(ids.to_vec()).into())
    }

    fn take_states(&mut self, takes_states: bool, content: &Content) {
        let Some(run) = &mut self.run else { return };
        (run.takes_states, run.insists_on_states) = (takes_states, false);
        let insists = takes_states && self.stem_of_states(content).is_none();
        self.run.iter_mut().for_each(|run| run.insists_on_states = insists);
    }

    /// Stays put while the typed name has a fault.
    fn step(&mut self, step: isize, inputs: Inputs) -> Effect {
        let named = self.state_names(&inputs.now.content);
        let suggestion = self.changed_text(&inputs.now.content).and_then(names::successor);
        if step > 0 && !named.is_empty() {
            return self.name_several(named, inputs);
        } else if step < 0 {
            self.drop_suggestion();
        }
        let Ok(rename) = self.confirm(inputs) else { return Effect::None };
        let Some(run) = &mut self.run else { return rename };
        run.suggestion = suggestion;
        rename.and(NamingAction::MoveTo(run.at.saturating_add_signed(step)))
    }

    /// The names go to the images of a run from the current one on, or else to the selected ones.
    /// An empty line skips an image.
    fn paste_names(&mut self, text: &str, inputs: Inputs) -> Effect {
        let ids = match &self.run {
            Some(run) => run.order[run.at..].to_vec(),
            None => {
                let first = only_selected(inputs.list.frames(), inputs.selection);
                let all = to_name(inputs.list, inputs.selection).into_iter();
                all.skip_while(|&id| first.is_some_and(|first| id != first)).collect()
            }
        };
        let names = rename::listed_in(text).count();
        if names > ids.len() {
            return Effect::tell(tr!(
                "There are {names} names for {n} image."
                    | "There are {names} names for {n} images." % ids.len(),
                names
            ));
        }
        let named = ids.into_iter().zip(rename::listed_in(text)).filter(|(_, it)| !it.is_empty());
        self.name_several(named.map(|(id, name)| (id, name.into())).collect(), inputs)
    }

    /// As one undo step.
    fn name_several(&mut self, named: Vec<(ImageId, String)>, inputs: Inputs) -> Effect {
        match rename::each(&inputs.now.content, inputs.list.frames(), &named) {
            Ok(edit) => {
                self.typing = None;
                let done =
                    Effect::tell(tr!("Named {n} image." | "Named {n} images." % named.len()))
                        .and(NamingAction::MovePast(named.into_iter().map(|(id, _)| id).collect()));
                EditRequest::new(inputs.now, edit).on_success(done).into()
            }
            Err((name, fault)) => {
                if let Some(typing) = &mut self.typing
                    && (fault != NameFault::Taken || name.starts_with(&typing.text))
                {
                    typing.fault = Some(fault);
                }
                Effect::tell(tr!("\"{name}\" can't be used. {fault}", name, fault))
            }
        }
    }

    fn move_to(&mut self, at: usize, inputs: Inputs) -> Effect {
        let Some(run) = &mut self.run else { return Effect::None };
        let Some(&id) = run.order.get(at) else {
            let all = run.order.len();
            let last =
                tr!("That was the last of {n} image." | "That was the last of {n} images." % all);
            return self.end_run().and(Effect::Tell(last));
        };
        let (content, frames) = (&*inputs.now.content, inputs.list.frames());
        let needs_name = is_unnamed(content, frames, id);
        let mut typing = Typing::start(Field::NameInRun(id), content, Some(frames.clone()));
        if let Some(text) = run.suggestion.take().filter(|_| needs_name) {
            (typing.text, typing.is_suggested) = (text, true);
        }
        let art = inputs.now.art.as_ref().filter(|_| needs_name);
        let mut states = art.map_or(Vec::new(), |art| look_alikes(content, frames, art, id));
        states.retain(|id| is_unnamed(content, frames, *id) && run.order[at + 1..].contains(id));
        if !states.is_empty() && !self.are_endings_edited {
            self.endings = endings::in_use(content, frames, inputs.usage);
        }
        (run.at, run.states, run.insists_on_states) = (at, states, false);
        self.typing = Some(typing);
        SelectAction::GoTo(frames.whole(id)).into()
    }
}

/// An image's field names its frame while all of that is selected.
fn open(field: Field, Inputs { now, selection, list, .. }: Inputs) -> Typing {
    let frame = field.image().and_then(|id| list.frames().selected_with(id, selection));
    Typing::start(field, &now.content, frame.map(|_| list.frames().clone()))
}

fn rename_in_list(Inputs { selection, list, .. }: Inputs) -> Effect {
    let Some(id) = selection.primary() else { return Effect::None };
    let lead = list.frames().selected_with(id, selection).map_or(id, |frame| frame.lead());
    Effect::from(ListAction::Reveal(id)).and(NamingAction::Open(Field::NameInList(lead)))
}
