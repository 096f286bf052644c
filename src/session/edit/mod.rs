//! Applying edits: the one place that decides whether an edit is made, refused or asked about.

mod action;
mod locks;
mod request;
mod snapshot;
mod undo;

pub use action::EditAction;
pub use locks::{Lock, Locks};
pub use request::EditRequest;
pub use snapshot::{LARGE_SET, Snapshot};

use super::data_folder::Usage;
use super::effect::Effect;
use super::notices::Question;
use super::texture::TextureAction;
use crate::base::language::{mark, t, tr};
use crate::document::edits::example::Example;
use crate::document::edits::file;
use crate::document::{Art, CheckedEdit, Document, Edit, EditKind};
use crate::imageset::Format;
use std::sync::Arc;

pub const SAVE_PIXELS_FIRST: &str =
    mark("The texture has changes that are not saved. Save or undo them first.");

/// What an edit is checked against, besides the locks.
#[derive(Clone, Copy)]
pub struct Checks<'a> {
    pub usage: Option<&'a Usage>,
    pub art: Option<&'a Art>,
    pub is_reviewing: bool,
}

/// How an attempt to apply an edit ended.
#[must_use]
enum Outcome {
    Applied,
    Unchanged,
    /// With the reason.
    Refused(String),
    /// The edit waits for the user's yes.
    Asked(Box<Question>, Box<CheckedEdit>),
}

#[derive(Default)]
pub struct Editing {
    locks: Locks,
    /// With the revision of the document that it led to. An undo leaves it behind.
    example: Option<(u64, Example)>,
}

impl Editing {
    pub fn locks(&self) -> &Locks {
        &self.locks
    }

    /// The edit that led to this revision, if it could be repeated on other boxes.
    pub fn example_at(&self, revision: u64) -> Option<&Example> {
        self.example.as_ref().filter(|(led_to, _)| *led_to == revision).map(|(_, example)| example)
    }

    pub fn update(
        &mut self,
        action: EditAction,
        document: &mut Document,
        checks: Checks,
    ) -> Effect {
        match action {
            EditAction::Make(effect) => return effect,
            EditAction::Apply(request) => return self.apply(*request, document, checks),
            EditAction::Convert(format) => return convert(format),
            EditAction::Undo => return undo::step(document, -1),
            EditAction::Redo => return undo::step(document, 1),
            EditAction::GoToStep(target) => return undo::go_to(document, target),
            EditAction::ToggleLock(lock) => return self.toggle_lock(lock, document),
            EditAction::StepWithPixels(direction, pixels) => {
                document.travel(direction, Some(pixels))
            }
            EditAction::EndUndoStep => document.end_run(),
            EditAction::CancelUndoStep => document.cancel_run(),
            EditAction::ReleaseAll => self.locks.set(Vec::new(), Vec::new()),
            EditAction::RestoreLocks { locked, hidden } => self.locks.set(locked, hidden),
            EditAction::MarkSaved(saved) => document.mark_saved(*saved),
            EditAction::ForgetPixels => document.forget_pixels(),
        }
        Effect::None
    }

    fn apply(&mut self, request: EditRequest, document: &mut Document, checks: Checks) -> Effect {
        let usage = checks.usage.filter(|_| !request.is_confirmed);
        match self.try_to_apply(request.edit, document, Checks { usage, ..checks }) {
            Outcome::Applied => {
                self.example = request.example.map(|example| (document.revision(), example));
                let paint = request.texture.map(|it| Effect::from(TextureAction::Painted(it)));
                Effect::ClearMessage.and(paint.unwrap_or_default()).and(request.on_success)
            }
            Outcome::Unchanged => {
                Effect::ClearMessage.and(request.on_unchanged.unwrap_or(request.on_success))
            }
            Outcome::Refused(reason) => Effect::Tell(reason),
            Outcome::Asked(question, edit) => {
                let confirmed = EditRequest { edit: *edit, is_confirmed: true, ..request };
                Effect::confirm(*question, Effect::from(confirmed).at_revision(document.revision()))
            }
        }
    }

    fn try_to_apply(&self, edit: CheckedEdit, document: &mut Document, checks: Checks) -> Outcome {
        if let Some(reason) = self.reason_against(edit.edit(), document, checks) {
            return Outcome::Refused(reason);
        }
        let harmed = checks.usage.map(|usage| usage.harmed_by(edit.edit(), document.content()));
        if let Some(images) = harmed.filter(|images| !images.is_empty()) {
            let question = Question::InUse { images, kind: edit.edit().kind };
            return Outcome::Asked(question.into(), edit.into());
        }
        match document.apply_checked(edit) {
            Ok(true) => Outcome::Applied,
            Ok(false) => Outcome::Unchanged,
            Err(too_many) => Outcome::Refused(too_many.to_string()),
        }
    }

    fn reason_against(&self, edit: &Edit, document: &Document, checks: Checks) -> Option<String> {
        if let Some(repaint) = &edit.repaint {
            if checks.is_reviewing {
                return Some(
                    t("Finish the review first: the boxes are not on their sprites yet.").into(),
                );
            } else if checks.art.is_none_or(|art| !Arc::ptr_eq(&art.texture, &repaint.from)) {
                return Some(t("The texture was changed meanwhile, so that was not done.").into());
            }
        }
        let changes_file =
            edit.header.as_ref().is_some_and(|new| new.imagefile != document.header().imagefile);
        if changes_file && document.has_unsaved_pixels() {
            return Some(t(SAVE_PIXELS_FIRST).into());
        }
        let name = self.locks.broken_by(edit, document.content())?;
        Some(match edit.kind {
            EditKind::FollowArt => {
                tr!("{name} is locked. Unlock it or untick its change, then accept.", name)
            }
            _ => tr!("{name} is locked, so that was not done.", name),
        })
    }

    fn toggle_lock(&mut self, lock: Lock, document: &mut Document) -> Effect {
        if !self.locks.toggle(&document.selection, lock) {
            return Effect::None;
        }
        let boxes = document.selection.len();
        document.selection.clear();
        Effect::Tell(match lock {
            Lock::Locked => tr!("Locked {n} box. Box > Unlock and Show All unlocks it."
                | "Locked {n} boxes. Box > Unlock and Show All unlocks them." % boxes),
            Lock::Hidden => tr!("Hid {n} box. Box > Unlock and Show All shows it."
                | "Hid {n} boxes. Box > Unlock and Show All shows them." % boxes),
        })
    }
}

fn convert(format: Format) -> Effect {
    Effect::document_job(t("Converting"), move |now, _| {
        let (edit, notes) = file::convert(&now.content, format);
        let apply = Effect::from(EditRequest::new(now, edit));
        if notes.is_empty() {
            return apply;
        }
        Effect::confirm(Question::Convert { format, notes }, apply.at_revision(now.revision))
    })
}
