//! Everything that can be done to a session.

use super::clip::Clip;
use super::listing::RowClick;
use super::mode::Mode;
use super::operation::Operation;
use super::question::{Purpose, Question};
use super::snapshot::Snapshot;
use super::state::{Session, ViewRequest};
use super::task::Latest;
use super::typing::Field;
use super::{clipboard, naming, painting, previewing, referencing, saving};
use crate::base::Progress;
use crate::base::words::count;
use crate::document::edits::file;
use crate::document::edits::frame::Suffixes;
use crate::document::edits::redetect::Scope;
use crate::document::{Art, Direction, Edit, ImageId};
use crate::imageset::Format;
use crate::texture::Texture;
use std::path::PathBuf;

type MakeEdit = Box<dyn FnOnce(&Snapshot) -> Edit + Send>;
type MakeEditOnArt = Box<dyn FnOnce(&Snapshot, &Art, &Progress) -> Edit + Send>;

pub enum Action {
    /// Made at once, unless the set is large.
    Edit(MakeEdit),
    /// It reads the pixels, and so is always a job.
    EditOnArt(MakeEditOnArt),
    Copy,
    /// Only the boxes.
    Paste(String),
    /// What the workspace makes of text that one of its tabs has copied.
    PasteClip(Clip),
    PastePicture(Texture),
    /// At least one.
    DropFiles(Vec<PathBuf>),
    /// The selection, with its pixels.
    MovePixels([i32; 2]),
    /// Asks first if anything would be lost.
    Convert(Format),
    Undo,
    Redo,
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
    ChooseRow(ImageId, RowClick),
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
    StartNaming,
    StepNaming(isize),
    /// With the next name that the data folder asks for and the typed text is part of.
    CompleteName,

    Preview(Operation),
    PreviewDetection(Scope),
    PreviewDivision,
    PreviewFrame(Suffixes),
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
    MendReferences(String, String),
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
            Self::Paste(text) => clipboard::paste_text(session, text),
            Self::PasteClip(clip) => clipboard::paste(session, clip),
            Self::PastePicture(picture) => painting::add_picture(session, picture),
            Self::DropFiles(files) => painting::drop_files(session, files),
            Self::MovePixels(by) => painting::move_selected(session, by),
            Self::Convert(format) => convert(session, format),
            Self::Undo => painting::travel(session, Direction::Back),
            Self::Redo => painting::travel(session, Direction::Forward),
            Self::CancelUndoStep => session.document.cancel_run(),
            Self::EndUndoStep => session.document.end_run(),

            Self::Select(ids) => selection.set(ids),
            Self::SelectMore(ids) => selection.add(ids),
            Self::Toggle(id) => selection.toggle(id),
            Self::SelectListed => {
                let rows = session.listing.current_rows(&session.document);
                session.document.selection.set(rows.iter().copied());
            }
            Self::GoTo(id) => session.go_to(id),
            Self::NextUnsure => previewing::go_to_next_unsure(session),
            Self::ChooseRow(id, choice) => choose_row(session, id, choice),
            Self::ChooseFirstRow => {
                if let Some(&id) = session.listing.current_rows(&session.document).first() {
                    choose_row(session, id, RowClick::Only);
                }
            }
            Self::StepRow(step, choice) => {
                let current = selection.primary().and_then(|id| session.listing.row_of(id));
                let next = current.map_or(0, |row| row.saturating_add_signed(step));
                if let Some(&id) = session.listing.rows().get(next) {
                    choose_row(session, id, choice);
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
            Self::StartNaming => naming::start_run(session),
            Self::CompleteName => naming::complete(session),
            Self::StepNaming(step) => naming::step_run(session, step),

            Self::Preview(operation) => session.mode = Mode::Previewing(operation),
            Self::PreviewDetection(scope) => previewing::detect(session, scope),
            Self::PreviewDivision => previewing::divide(session),
            Self::PreviewFrame(suffixes) => previewing::frame(session, suffixes),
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
    session.start_for_revision("Working", make, |session, edit| {
        if !session.apply_prepared(edit) && session.questions.is_empty() {
            session.message.get_or_insert_with(|| "That changed nothing.".into());
        }
    });
}

fn convert(session: &mut Session, format: Format) {
    let revision = session.document.revision();
    session.start_for_revision(
        "Converting",
        move |now, _| file::convert(&now.content, format),
        move |session, (edit, notes)| match notes.is_empty() {
            true => session.edit(|_| edit),
            false => session.ask(Question::Convert { format, notes, edit: edit.into(), revision }),
        },
    );
}

fn choose_row(session: &mut Session, id: ImageId, choice: RowClick) {
    session.listing.choose(id, choice, &mut session.document);
    if session.selection().ids() == [id] {
        session.go_to(id);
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

fn accept_review(session: &mut Session) {
    if let Some(review) = session.review.take_if(|review| review.progress().is_none()) {
        let accept = move |now: &Snapshot| {
            let (edit, changes) = review.accept(&now.content);
            (now.prepare(edit), changes)
        };
        session.work_out(accept, |session, (edit, changes)| {
            session.apply_prepared(edit);
            session.tell(format_args!("Accepted {}.", count(changes, "change")));
        });
    }
}
