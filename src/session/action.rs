//! Everything that can be done to a session.

use super::clip::Clip;
use super::clipboard::Snippet;
use super::listing::{Line, RowClick};
use super::mode::Mode;
use super::operation::Operation;
use super::question::{Purpose, Question};
use super::referencing::Referent;
use super::shelf::{Shelf, Shelved};
use super::snapshot::Snapshot;
use super::state::{Session, ViewRequest};
use super::task::Latest;
use super::typing::Field;
use super::{clipboard, lettering, naming, painting, previewing, referencing, saving, undoing};
use crate::base::Progress;
use crate::base::language::{t, tr};
use crate::base::words::count;
use crate::document::edits::file;
use crate::document::edits::frame::Suffixes;
use crate::document::edits::redetect::Scope;
use crate::document::{Art, Edit, ImageId};
use crate::imageset::Format;
use std::path::PathBuf;

type MakeEdit = Box<dyn FnOnce(&Snapshot) -> Edit + Send>;
type MakeEditOnArt = Box<dyn FnOnce(&Snapshot, &Art, &Progress) -> Edit + Send>;

pub enum Action {
    /// Made at once, unless the set is large.
    Edit(MakeEdit),
    /// It reads the pixels, and so is always a job.
    EditOnArt(MakeEditOnArt),
    Copy,
    CopyAs(Snippet),
    CopyAnimation,
    /// Only the boxes.
    Paste(String),
    /// What the workspace makes of text that one of its tabs has copied.
    PasteClip(Clip),
    PastePicture(clipboard::ReadPicture),
    /// At least one.
    DropFiles(Vec<PathBuf>),
    /// The selection, with its pixels.
    MovePixels([i32; 2]),
    /// Asks first if anything would be lost.
    Convert(Format),
    Undo,
    Redo,
    /// To where this many steps are in force.
    GoToStep(usize),
    /// Ends a run of edits that make one undo step, such as a held key or a dragged number.
    EndUndoStep,
    CancelUndoStep,

    Select(Vec<ImageId>),
    SelectMore(Vec<ImageId>),
    Toggle(ImageId),
    SelectListed,
    /// Selects one image, and brings it into view.
    GoTo(ImageId),
    NextUnsure,
    /// Locks or hides the selection, or releases it.
    ToggleShelved(Shelved),
    ReleaseAll,
    ChooseRow(Line, RowClick),
    /// A frame, by its lead.
    Unfold(ImageId, bool),
    ChooseFirstRow,
    /// The row this far from the last chosen one.
    StepRow(isize, RowClick),
    Filter(String),
    OnlyUnused(bool),
    /// Doesn't wait for a large set to be sorted in the background.
    CatchUpList,
    /// The arrow keys go back to the boxes.
    LeaveList,

    Rename,
    /// The field has the keys, and holds this text.
    Type(Field, String),
    /// A text with a fault stays open.
    ConfirmTyping,
    /// A text with a fault is dropped.
    FinishTyping,
    CancelTyping,
    /// With whether it is only for the images that have no name yet.
    StartNaming(bool),
    /// From now on in this run.
    TakeStates(bool),
    /// For this image alone.
    DropStates,
    SetEndings(String),
    DropSuggestion,
    PasteNames(String),
    StepNaming(isize),
    /// With the next name that the data folder asks for and the typed text is part of.
    CompleteName,

    Preview(Operation),
    PreviewDetection(Scope),
    PreviewDivision,
    /// With whether the selected boxes are one frame's parts, if the user has said.
    PreviewFrame(Suffixes, Option<bool>),
    PreviewAnimation,
    PreviewFont,
    PreviewOffer,
    PreviewRepack,
    PreviewKeyOut,
    /// Coarser, or finer if it is negative.
    StepReadings(i32),
    ApplyPreview,
    /// Ends a preview or a naming run.
    EndMode,
    /// The same, for a command that is meant for the selection as it is shown.
    BreakOff,

    /// One change of the review, or all.
    TickChange(Option<usize>, bool),
    ShowChange(usize),
    AcceptReview,
    DismissReview,

    Save,
    AskForPath(Purpose),
    /// From a name that no image has, to one that an image does.
    MendReferences(String, Referent),
    ToggleUncovered,
    DismissBanner,
    Tell(Option<String>),
}

impl Action {
    pub fn edit(make: impl FnOnce(&Snapshot) -> Edit + Send + 'static) -> Self {
        Self::Edit(Box::new(make))
    }

    pub fn edit_on_art(
        make: impl FnOnce(&Snapshot, &Art, &Progress) -> Edit + Send + 'static,
    ) -> Self {
        Self::EditOnArt(Box::new(make))
    }

    pub(super) fn perform(self, session: &mut Session) {
        let selection = &mut session.document.selection;
        match self {
            Self::Edit(make) => session.edit(make),
            Self::EditOnArt(make) => edit_on_art(session, make),
            Self::Copy => clipboard::copy(session),
            Self::CopyAs(snippet) => clipboard::copy_as(session, snippet),
            Self::CopyAnimation => clipboard::copy_animation(session),
            Self::Paste(text) => clipboard::paste_text(session, text),
            Self::PasteClip(clip) => clipboard::paste(session, clip),
            Self::PastePicture(read) => clipboard::paste_picture(session, read),
            Self::DropFiles(files) => painting::drop_files(session, files),
            Self::MovePixels(by) => painting::move_selected(session, by),
            Self::Convert(format) => convert(session, format),
            Self::Undo => undoing::step(session, -1),
            Self::Redo => undoing::step(session, 1),
            Self::GoToStep(position) => undoing::go_to(session, position),
            Self::CancelUndoStep => session.document.cancel_run(),
            Self::EndUndoStep => session.document.end_run(),

            Self::Select(ids) => selection.set(ids),
            Self::SelectMore(ids) => selection.add(ids),
            Self::Toggle(id) => selection.toggle(id),
            Self::SelectListed => {
                let rows = session.listing.current_rows(&session.document);
                session
                    .document
                    .selection
                    .set(rows.iter().copied().filter(|&id| session.shelf.can_pick(id)));
            }
            Self::GoTo(id) => session.go_to(id),
            Self::NextUnsure => previewing::go_to_next_unsure(session),
            Self::ToggleShelved(how) => toggle_shelved(session, how),
            Self::ReleaseAll => session.shelf = Shelf::default(),
            Self::ChooseRow(line, choice) => choose_row(session, line, choice),
            Self::Unfold(lead, is_unfolded) => session.listing.unfold(lead, is_unfolded),
            Self::ChooseFirstRow => {
                session.listing.current_rows(&session.document);
                if let Some(&line) = session.listing.lines().first() {
                    choose_row(session, line, RowClick::Only);
                }
            }
            Self::StepRow(step, choice) => {
                let next = session
                    .listing
                    .line_of(selection)
                    .map_or(0, |row| row.saturating_add_signed(step));
                if let Some(&line) = session.listing.lines().get(next) {
                    choose_row(session, line, choice);
                }
            }
            Self::Filter(text) => (session.listing.filter, session.listing.has_keys) = (text, true),
            Self::OnlyUnused(only) => session.listing.only_unused = only,
            Self::CatchUpList => _ = session.listing.current_rows(&session.document),
            Self::LeaveList => (session.listing.has_keys, session.message) = (false, None),

            Self::Rename => naming::rename_primary(session),
            Self::Type(field, text) => naming::set_text(session, field, text),
            Self::ConfirmTyping => _ = naming::confirm_typing(session),
            Self::FinishTyping => naming::finish_typing(session),
            Self::CancelTyping => session.typing = None,
            Self::StartNaming(is_for_unnamed) => naming::start_run(session, is_for_unnamed),
            Self::TakeStates(takes_states) => naming::take_states(session, takes_states),
            Self::DropStates => {
                if let Mode::Naming(run) = &mut session.mode {
                    run.states.clear();
                }
            }
            Self::SetEndings(text) => (session.endings, session.are_endings_edited) = (text, true),
            Self::DropSuggestion => naming::drop_suggestion(session),
            Self::PasteNames(text) => naming::paste_names(session, &text),
            Self::CompleteName => naming::complete(session),
            Self::StepNaming(step) => naming::step_run(session, step),

            Self::Preview(operation) => session.mode = Mode::Previewing(operation),
            Self::PreviewDetection(scope) => previewing::detect(session, scope),
            Self::PreviewDivision => previewing::divide(session),
            Self::PreviewFrame(suffixes, are_parts) => {
                previewing::frame(session, suffixes, are_parts)
            }
            Self::PreviewAnimation => previewing::animate(session),
            Self::PreviewFont => lettering::start(session),
            Self::PreviewOffer => previewing::offer(session),
            Self::PreviewRepack => previewing::repack(session),
            Self::PreviewKeyOut => previewing::key_out(session),
            Self::StepReadings(by) => previewing::step_readings(session, by),
            Self::ApplyPreview => previewing::apply(session),
            Self::EndMode => naming::end_run(session),
            Self::BreakOff => session.mode = Mode::Editing,

            Self::TickChange(only, is_wanted) => {
                let items = session.review.iter_mut().flat_map(|review| &mut review.items);
                let chosen = items.enumerate().filter(|(at, _)| only.is_none_or(|it| it == *at));
                chosen.for_each(|(_, item)| item.is_wanted = is_wanted);
            }
            Self::ShowChange(index) => show_change(session, index),
            Self::AcceptReview => accept_review(session),
            Self::DismissReview => session.review = None,

            Self::Save => saving::save(session),
            Self::AskForPath(purpose) => saving::ask_for_path(session, purpose),
            Self::MendReferences(wrong, right) => referencing::plan_mending(session, wrong, right),
            Self::ToggleUncovered => {
                session.uncovered = session.uncovered.is_none().then(Latest::default)
            }
            Self::DismissBanner => _ = session.banners.drain(..session.banners.len().min(1)),
            Self::Tell(message) => session.message = message,
        }
        naming::follow_selection(session);
    }
}

fn edit_on_art(session: &mut Session, make: MakeEditOnArt) {
    let Some(art) = session.art().cloned() else { return };
    let make = move |now: &Snapshot, progress: &Progress| now.prepare(make(now, &art, progress));
    session.start_for_revision(t("Working"), make, |session, edit| {
        if !session.apply_prepared(edit) && session.questions.is_empty() {
            session.message.get_or_insert_with(|| t("That changed nothing.").into());
        }
    });
}

fn convert(session: &mut Session, format: Format) {
    let revision = session.document.revision();
    session.start_for_revision(
        t("Converting"),
        move |now, _| file::convert(&now.content, format),
        move |session, (edit, notes)| match notes.is_empty() {
            true => session.edit(|_| edit),
            false => session.ask(Question::Convert { format, notes, edit: edit.into(), revision }),
        },
    );
}

fn toggle_shelved(session: &mut Session, how: Shelved) {
    if session.shelf.toggle(&session.document.selection, how) {
        let boxes = count(session.selection().len(), "box");
        let done = if how == Shelved::Locked { t("Locked") } else { t("Hid") };
        session.tell(tr!(
            "{done} {boxes}. The list still has them, and Box > Unlock and Show All releases them.",
            done,
            boxes
        ));
        session.document.selection.clear();
    }
}

fn choose_row(session: &mut Session, line: Line, choice: RowClick) {
    session.listing.choose(line, choice, &mut session.document);
    let ids = session.listing.images_on(line);
    if session.selection().ids() == ids {
        session.go_to_all(ids);
    }
    session.message = None;
}

fn show_change(session: &mut Session, index: usize) {
    let Some(review) = &mut session.review else { return };
    let Some(change) = review.items.get(index).map(|item| &item.change) else { return };
    let (ids, content) = (change.images.iter().map(|&(id, _)| id), session.document.content());
    let present: Vec<_> = ids.filter(|&id| content.has(id)).collect();
    session.document.selection.set(present);
    (session.view_request, review.current) = (Some(ViewRequest::Reveal(change.after)), Some(index));
}

/// The review ends when its edit is made, which a lock or the user's answer may prevent.
fn accept_review(session: &mut Session) {
    if let Some(review) = session.review.as_ref().filter(|review| review.progress().is_none()) {
        let accept = review.acceptance();
        session.edit(|now| accept(&now.content));
    }
}
