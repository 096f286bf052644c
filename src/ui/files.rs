//! Opening, saving and closing, and the questions that keep work from being lost.

use super::dialogs::Dialog;
use super::dialogs::encoding::EncodingPrompt;
use super::editor::Editor;
use super::panels::banners::Banner;
use super::picker::Purpose;
use super::textures::Decoded;
use super::workspace::Workspace;
use crate::base::files::{file_name, write_atomically};
use crate::base::words::count;
use crate::base::{FileError, Progress};
use crate::detect::Settings;
use crate::document::recovery::{Abandoned, Keeper};
use crate::document::{self, Opening, SaveFailure, Saved};
use crate::imageset::OpenError;
use crate::xml::Encoding;
use std::path::{Path, PathBuf};

/// What to do once the open work is safe.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Then {
    Stay,
    Open(PathBuf),
    OpenAs(PathBuf, Encoding),
    OpenSample,
    Close,
    Quit,
}

impl Editor {
    /// Asks first if there is unsaved work.
    pub(super) fn leave(&mut self, then: Then) {
        if let Some(work) = &mut self.work {
            work.finish_typing();
        }
        match self.document() {
            Some(document) if document.is_modified() => self.dialog = Some(Dialog::Unsaved(then)),
            _ => self.go_on(then),
        }
    }

    pub(super) fn go_on(&mut self, then: Then) {
        let settings = self.shared.prefs.current.settings();
        match then {
            Then::Stay => {}
            Then::Open(path) => self.open_file(path, None),
            Then::OpenAs(path, encoding) => self.open_file(path, Some(encoding)),
            Then::OpenSample => {
                let folder = self
                    .options
                    .storage
                    .clone()
                    .unwrap_or_else(|| std::env::temp_dir().join("atlasbox"));
                self.load("Opening the sample".into(), move |progress| {
                    document::open(&unpack_sample(&folder)?, None, &settings, progress)
                });
            }
            Then::Close => self.work = None,
            Then::Quit => {
                (self.work, self.has_quit) = (None, true);
                self.ctx.send_viewport_cmd(egui::ViewportCommand::Close);
            }
        }
    }

    fn open_file(&mut self, path: PathBuf, encoding: Option<Encoding>) {
        let settings = self.shared.prefs.current.settings();
        let title = format!("Opening {}", file_name(&path));
        self.load(title, move |progress| document::open(&path, encoding, &settings, progress));
    }

    fn load(
        &mut self,
        title: String,
        open: impl FnOnce(&Progress) -> Result<Opening, OpenError> + Send + 'static,
    ) {
        self.load_then(title, open, |_| {});
    }

    /// What is open stays open until the new document is there. Only then `installed` is called.
    fn load_then(
        &mut self,
        title: String,
        open: impl FnOnce(&Progress) -> Result<Opening, OpenError> + Send + 'static,
        installed: impl FnOnce(&mut Self) + Send + 'static,
    ) {
        let settings = self.shared.prefs.current.settings();
        let work = move |progress: &Progress| {
            let mut opening = open(progress)?;
            let decoded =
                opening.texture.take().map(|texture| Decoded::of(texture.into(), &settings));
            Ok((opening, decoded, settings))
        };
        self.start(title, work, |editor, loaded: Result<_, OpenError>| match loaded {
            Ok((opening, decoded, settings)) => {
                editor.install(opening, decoded, settings);
                installed(editor);
            }
            Err(OpenError::Encoding(error)) => {
                let prompt =
                    EncodingPrompt::new(error.path(), format!("{}.", error.brief()), false);
                editor.dialog = Some(Dialog::Encoding(prompt));
            }
            Err(error) => editor.report("The file can't be opened", error),
        });
    }

    fn install(&mut self, opening: Opening, decoded: Option<Decoded>, settings: Settings) {
        let mut work = Workspace::new(opening.document, settings);
        work.set_texture(&self.ctx, decoded, opening.texture_state);
        work.banners.extend(opening.encoding_notice.map(Banner::Encoding));
        work.banners.extend(opening.notices.into_iter().map(Banner::Notice));
        work.banners.extend(opening.imageset_beside.map(Banner::ImagesetBeside));
        let document = &work.document;
        if let Some(opened) =
            if document.has_file() { Some(document.path()) } else { work.texture_path() }
        {
            self.shared.prefs.current.remember_file(opened);
        }
        if !document.has_file() && !document.is_modified() {
            let boxes = count(document.content().len(), "box");
            let first = match document.content().images().any(|image| image.origin.is_unsure()) {
                true => "Press U to check the unsure ones,",
                false => "Drag to mend them, press",
            };
            work.tell(format_args!("Found {boxes}. {first} N to name them, and Ctrl+S to save."));
        }
        // Revisions start again with each document.
        self.kept = self.kept.map(|_| u64::MAX);
        self.work = Some(work);
    }

    pub(super) fn save(&mut self, then: Then) {
        match self.document().filter(|document| document.has_file()) {
            Some(document) => self.save_to(document.path().to_owned(), false, then),
            None => self.pick(Purpose::Save(then)),
        }
    }

    pub(super) fn save_to(&mut self, path: PathBuf, may_replace: bool, then: Then) {
        let Some(work) = &self.work else { return };
        let mut request = work.document.save_request(&path, work.named_texture_path());
        request.may_replace = may_replace;
        let finish = |editor: &mut Self, outcome| {
            let (file, was_ours) = match outcome {
                Ok(saved) => return editor.finish_saving(saved, then),
                Err(SaveFailure::File(error)) => {
                    let text = format!("{error}\n\nYour work is still open.");
                    return editor.report("The file was not saved", text);
                }
                Err(SaveFailure::Changed(file)) => (file, true),
                Err(SaveFailure::Exists(file)) => (file, false),
            };
            editor.dialog = Some(Dialog::Replace { file, was_ours, imageset: path, then });
        };
        let job = self.start("Saving", move |_| request.run(), finish);
        (job.can_cancel, job.allows_edits) = (false, true);
    }

    fn finish_saving(&mut self, saved: Saved, then: Then) {
        let Some(work) = &mut self.work else { return };
        work.document.mark_saved(saved);
        let path = work.document.path().to_owned();
        work.banners.retain(|banner| !matches!(banner, Banner::ImagesetBeside(_)));
        work.tell(format_args!("Saved {}", path.display()));
        self.shared.prefs.current.remember_file(&path);
        // A drag may have ended while the file was written.
        if then != Then::Stay {
            self.leave(then);
        }
    }

    pub(super) fn start_recovery(&mut self) {
        self.keeper = self.recovery_folder().map(Keeper::new);
        self.offer_abandoned_work();
    }

    fn recovery_folder(&self) -> Option<PathBuf> {
        Some(self.options.storage.as_ref()?.join("recovery"))
    }

    pub(super) fn offer_abandoned_work(&mut self) {
        let Some(folder) = self.recovery_folder() else { return };
        self.start(
            "Looking for unsaved work",
            move |_| Abandoned::find(&folder),
            |editor, found| {
                editor.dialog = found.map(|abandoned| Dialog::Recover(Box::new(abandoned)));
            },
        );
    }

    /// If this is cancelled, the copy stays where it is and is offered again at the next start.
    pub(super) fn restore(&mut self, Abandoned { document, copy }: Abandoned) {
        // The file that the editor was started on is usually this very work, as last saved.
        self.shared.drop_requests();
        let open = |progress: &Progress| Ok(Opening::of(document, progress));
        self.load_then("Restoring".into(), open, |editor| {
            if let Some(keeper) = &editor.keeper {
                keeper.adopt(copy);
            }
        });
    }

    pub(super) fn keep_unsaved_work(&mut self) {
        let Some(keeper) = &self.keeper else { return };
        let unsaved = self.document().filter(|document| document.is_modified());
        let revision = unsaved.map(|document| document.revision());
        if revision != self.kept {
            unsaved.map_or_else(|| keeper.forget(), |document| keeper.keep(document));
            self.kept = revision;
        }
        if let (Some(error), Some(work)) = (keeper.failure(), &mut self.work) {
            work.tell(format_args!("No recovery copy is being kept, so save often. {error}"));
        }
    }
}

/// The sample is part of the program, but an imageset needs a texture on disk to refer to.
fn unpack_sample(folder: &Path) -> Result<PathBuf, FileError> {
    let path = folder.join("sample.png");
    if !path.exists() {
        std::fs::create_dir_all(folder).map_err(|error| FileError::writing(folder, &error))?;
        write_atomically(&path, include_bytes!("../../assets/sample.png"))?;
    }
    Ok(path)
}
