//! Choosing a path, with the system's dialog where there is one.

use super::dialogs::Dialog;
use super::dialogs::path::PathPrompt;
use super::editor::Editor;
use super::exporting::Export;
use super::files::Then;
use super::system_dialog::{self, Choice, QUICKEST_CANCEL};
use super::task::{Poll, Task};
use crate::base::files::folder_of;
use std::path::{Path, PathBuf};
use std::time::Instant;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save(Then),
    Texture,
    OlderTexture,
    Export(Export),
}

impl Purpose {
    /// A dialog's title, and its button.
    pub fn wording(&self) -> (&'static str, &'static str) {
        match self {
            Self::Open => ("Open a texture or an imageset", "Open"),
            Self::Save(_) => ("Save the imageset", "Save"),
            Self::Texture => ("Locate the texture", "Open"),
            Self::OlderTexture => ("Choose the older texture", "Compare"),
            Self::Export(Export::Pngs) => ("Export into a folder", "Export"),
            Self::Export(_) => ("Export", "Export"),
        }
    }
}

pub struct Picker {
    purpose: Purpose,
    answer: Task<Choice>,
    started: Instant,
}

impl Picker {
    pub fn may_be_missing(&self) -> bool {
        self.started.elapsed() < QUICKEST_CANCEL
    }
}

impl Editor {
    /// A file to write, or a folder to look in.
    fn suggestion(&self, purpose: &Purpose) -> PathBuf {
        let recent = self
            .shared
            .prefs
            .current
            .recent
            .first()
            .map(|path| folder_of(Path::new(path)).to_owned());
        match (purpose, self.document()) {
            (Purpose::Save(_), Some(document)) => document.path().to_owned(),
            (Purpose::Export(export), Some(document)) => export.suggestion(document.path()),
            (_, Some(document)) => document.folder().join(""),
            (_, None) => {
                recent.or_else(|| std::env::current_dir().ok()).unwrap_or_default().join("")
            }
        }
    }

    pub(super) fn ask_for_path(&mut self, purpose: Purpose) {
        self.dialog = Some(Dialog::Path(PathPrompt::new(&self.suggestion(&purpose), purpose)));
    }

    pub(super) fn pick(&mut self, purpose: Purpose) {
        let Some(dialog) = self.options.system_dialog.clone() else {
            return self.ask_for_path(purpose);
        };
        let (suggestion, kind) = (self.suggestion(&purpose), purpose.clone());
        let answer =
            Task::start(&self.ctx, move |_| system_dialog::choose(dialog, &kind, &suggestion));
        self.picker = Some(Picker { purpose, answer, started: Instant::now() });
    }

    pub(super) fn poll_picker(&mut self) {
        let Some(picker) = self.picker.take() else { return };
        match picker.answer.poll() {
            Poll::Done(Choice::Path(path)) => self.use_path(picker.purpose, path, true),
            Poll::Done(Choice::Cancelled) => {}
            Poll::Done(Choice::Failed) | Poll::Broken => self.ask_for_path(picker.purpose),
            Poll::Running if picker.may_be_missing() => {
                self.ctx.request_repaint_after(QUICKEST_CANCEL);
                self.picker = Some(picker);
            }
            Poll::Running if super::dialogs::waiting_for_picker(&self.ctx) => {
                self.ask_for_path(picker.purpose)
            }
            Poll::Running => self.picker = Some(picker),
        }
    }

    /// `was_confirmed` says that a system dialog has asked about replacing the file.
    pub(super) fn use_path(&mut self, purpose: Purpose, path: PathBuf, was_confirmed: bool) {
        let completed = |extension: &str| match path.extension() {
            None if !extension.is_empty() => (path.with_extension(extension), false),
            _ => (path.clone(), was_confirmed),
        };
        match purpose {
            Purpose::Open => self.leave(Then::Open(path)),
            Purpose::Texture => self.locate_texture(path),
            Purpose::OlderTexture => self.follow_from(path),
            Purpose::Save(then) => {
                let (path, was_confirmed) = completed("imageset");
                // It knows nothing of changes by other programs, nor of a side file on its own.
                let is_own = self.document().is_some_and(|document| document.is_at(&path));
                let may_replace = was_confirmed && !is_own && path.exists();
                self.save_to(path, may_replace, then);
            }
            Purpose::Export(export) => {
                let (path, may_replace) = completed(export.extension());
                self.export(export, path, may_replace && export != Export::Pngs);
            }
        }
    }
}
