//! Choosing a path, with the system's dialog where there is one.

use super::dialogs::Dialog;
use super::dialogs::path::PathPrompt;
use super::editor::Editor;
use super::exporting::Export;
use super::files::Then;
use super::task::{Poll, Task};
use crate::base::files::{file_name, folder_of};
use crate::texture::EXTENSIONS;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// A missing dialog answers just as Cancel does, but sooner than anyone can click.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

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
    answer: Task<(Option<PathBuf>, Duration)>,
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
        if !self.options.has_system_dialogs {
            return self.ask_for_path(purpose);
        }
        let (suggestion, kind, started) =
            (self.suggestion(&purpose), purpose.clone(), Instant::now());
        let answer =
            Task::start(&self.ctx, move |_| (system_dialog(&kind, &suggestion), started.elapsed()));
        self.picker = Some(Picker { purpose, answer, started });
    }

    pub(super) fn poll_picker(&mut self) {
        let Some(picker) = self.picker.take() else { return };
        match picker.answer.poll() {
            Poll::Done((Some(path), _)) => self.use_path(picker.purpose, path, true),
            Poll::Done((None, waited)) if waited > QUICKEST_CANCEL => {}
            Poll::Done(_) | Poll::Broken => self.ask_for_path(picker.purpose),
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
                let (path, may_replace) = completed("imageset");
                self.save_to(path, may_replace, then);
            }
            Purpose::Export(export) => {
                let (path, may_replace) = completed(export.extension());
                self.export(export, path, may_replace && export != Export::Pngs);
            }
        }
    }
}

fn system_dialog(purpose: &Purpose, suggestion: &Path) -> Option<PathBuf> {
    // Filters heed letter case on Linux.
    let both_cases = |extensions: &[&str]| -> Vec<String> {
        extensions
            .iter()
            .flat_map(|&extension| [extension.to_owned(), extension.to_uppercase()])
            .collect()
    };
    let dialog = rfd::FileDialog::new().set_title(purpose.wording().0);
    let to_open = |dialog: rfd::FileDialog, kind: &str, extensions: &[&str]| {
        dialog
            .set_directory(suggestion)
            .add_filter(kind, &both_cases(extensions))
            .add_filter("All files", &["*"])
            .pick_file()
    };
    let to_write = |dialog: rfd::FileDialog, extension: &str| {
        let dialog =
            dialog.set_directory(folder_of(suggestion)).set_file_name(file_name(suggestion));
        dialog.add_filter(extension, &[extension]).save_file()
    };
    match purpose {
        Purpose::Open => to_open(
            dialog,
            "Textures and imagesets",
            &[&EXTENSIONS[..], &["imageset", "xml"]].concat(),
        ),
        Purpose::Texture | Purpose::OlderTexture => to_open(dialog, "Textures", &EXTENSIONS),
        Purpose::Save(_) => to_write(dialog, "imageset"),
        Purpose::Export(Export::Pngs) => dialog.set_directory(folder_of(suggestion)).pick_folder(),
        Purpose::Export(export) => to_write(dialog, export.extension()),
    }
}
