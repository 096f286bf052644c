//! Saving, as one state machine. A [`Save`] travels with each job and question on its way, so a
//! cancelled save leaves nothing behind.
//!
//! ```text
//! ChoosePath -> PathChosen -> FindReferences -> ConfirmReferences -> Write -> finish
//!     ^                             ^                                  |
//!     +---------- Save As ----------+---- Replace, or a new PNG -------+
//! ```

use super::data_folder::{DataFolder, FolderAction};
use super::edit::EditAction;
use super::effect::Effect;
use super::event::Event;
use super::notices::{Answer, Banner, Purpose, Question, not_saved};
use super::preferences::ToRemember;
use super::texture::{SetTexture, TextureAction};
use crate::base::FileError;
use crate::base::files::file_name;
use crate::base::language::{t, tr};
use crate::document::{Document, Obstacle, SaveFailure, Saved, TextureChoice};
use crate::project::{Rewrite, find_data_folder};
use crate::texture::FileKind;
use std::path::PathBuf;
use std::sync::Arc;

pub enum SaveAction {
    Save,
    SaveAs,
    /// Saves the set if need be, and then goes on to what needs its file, such as a font.
    SaveThen(Effect),
    Continue(Box<Save>, Step),
}

/// A save that is under way, with what the user has decided so far.
pub struct Save {
    path: PathBuf,
    may_replace: bool,
    texture_choice: TextureChoice,
    on_success: Effect,
}

pub enum Step {
    ChoosePath,
    PathChosen,
    /// Looks for the references to whatever was renamed.
    FindReferences,
    /// With the revision of the document that they were found for.
    ConfirmReferences(Result<Option<Arc<Rewrite>>, FileError>, u64),
    /// With the changes in other files, and for each whether it is wanted.
    Write(Option<(Arc<Rewrite>, Vec<bool>)>),
}

pub fn update(
    action: SaveAction,
    document: &Document,
    texture: &SetTexture,
    folder: &DataFolder,
) -> Effect {
    let first = if document.has_file() { Step::FindReferences } else { Step::ChoosePath };
    let (save, step) = match action {
        SaveAction::Save => (Save::new(document, Effect::None), first),
        SaveAction::SaveAs => (Save::new(document, Effect::None), Step::ChoosePath),
        SaveAction::SaveThen(next) if document.has_file() && !document.is_modified() => {
            return next;
        }
        SaveAction::SaveThen(next) => (Save::new(document, next), first),
        SaveAction::Continue(save, step) => (*save, step),
    };
    match step {
        Step::ChoosePath => save.choose_path(document),
        Step::PathChosen => save.path_chosen(document),
        Step::FindReferences => save.find_references(document, folder),
        Step::ConfirmReferences(_, revision) if revision != document.revision() => {
            save.go(Step::FindReferences)
        }
        Step::ConfirmReferences(found, revision) => save.confirm_references(found, revision),
        Step::Write(references) => save.write(references, document, texture, folder),
    }
}

impl Save {
    fn new(document: &Document, on_success: Effect) -> Self {
        let path = document.path().to_owned();
        Self { path, may_replace: false, texture_choice: TextureChoice::Ask, on_success }
    }

    fn go(self, step: Step) -> Effect {
        SaveAction::Continue(self.into(), step).into()
    }

    fn choose_path(self, document: &Document) -> Effect {
        Effect::ask_path(Purpose::Save, document.path().to_owned(), move |path, may_replace| {
            Self { path, may_replace, texture_choice: TextureChoice::Ask, ..self }
                .go(Step::PathChosen)
        })
    }

    fn path_chosen(mut self, document: &Document) -> Effect {
        // The system's dialog knows nothing of changes by other programs, nor of a lone side file.
        self.may_replace &= !document.is_at(&self.path) && self.path.exists();
        self.go(Step::FindReferences)
    }

    /// References don't follow a copy, since the old file keeps the old names.
    fn find_references(self, document: &Document, folder: &DataFolder) -> Effect {
        let known = folder.live().zip(document.saved_names());
        let Some((live, saved)) = known.filter(|_| document.is_at(&self.path)) else {
            return self.go(Step::Write(None));
        };
        let (live, saved, path) = (live.clone(), saved.clone(), document.path().to_owned());
        let (content, revision) = (document.content().clone(), document.revision());
        Effect::job(t("Finding the references"), move |_| {
            let renames = Some(saved.renames(&content)).filter(|renames| !renames.is_empty());
            let plan = |renames| Rewrite::plan(&live.scan()?.index, &path, &renames).map(Arc::new);
            let found = renames.map(plan).transpose();
            Self { path, ..self }.go(Step::ConfirmReferences(found, revision))
        })
    }

    fn confirm_references(
        self,
        found: Result<Option<Arc<Rewrite>>, FileError>,
        revision: u64,
    ) -> Effect {
        match found {
            Ok(Some(rewrite)) if !rewrite.changes.is_empty() || !rewrite.built_names.is_empty() => {
                let question = Question::References { rewrite: rewrite.clone(), is_for_save: true };
                Effect::ask(question, move |answer| {
                    let Answer::Ticked(ticks) = answer else { return Effect::None };
                    self.go(Step::Write(Some((rewrite, ticks)))).at_revision(revision)
                })
            }
            Ok(_) => self.go(Step::Write(None)),
            Err(cause) => {
                Effect::confirm(Question::ReferencesStuck(cause), self.go(Step::Write(None)))
            }
        }
    }

    fn write(
        self,
        references: Option<(Arc<Rewrite>, Vec<bool>)>,
        document: &Document,
        texture: &SetTexture,
        folder: &DataFolder,
    ) -> Effect {
        let mut request = document.save_request(&self.path, texture.path_named_by(document));
        (request.may_replace, request.texture_choice) = (self.may_replace, self.texture_choice);
        request.index = folder.index();
        let live = folder.live().filter(|_| references.is_some()).cloned();
        let has_moved = self.path != document.path() || !document.has_file();
        Effect::uncancellable_job(t("Saving"), move || {
            let mut updated = 0;
            if let Some((rewrite, ticks)) = references {
                request.others = rewrite.files(|at| ticks[at]);
                updated = ticks.iter().filter(|&&tick| tick).count();
            }
            match request.run() {
                Ok(saved) => {
                    // Otherwise the new names would seem to have no uses for a moment.
                    _ = live.map(|live| live.scan());
                    self.finish(saved, updated, has_moved)
                }
                Err(failure) => self.ask_about(failure),
            }
        })
    }

    /// Nothing was written. The answer may start the save again.
    fn ask_about(self, failure: SaveFailure) -> Effect {
        let (file, was_ours) = match failure {
            SaveFailure::Changed(file) => (file, true),
            SaveFailure::Exists(file) => (file, false),
            SaveFailure::File(error) => return not_saved(&error),
            SaveFailure::Texture { file, obstacle, beside } => {
                let is_borrowed = matches!(obstacle, Obstacle::Borrowed(_));
                return Effect::ask(Question::Texture { file, obstacle, beside }, move |answer| {
                    let texture_choice = match answer {
                        Answer::Yes if is_borrowed => TextureChoice::AskAboutFile,
                        Answer::Yes => TextureChoice::Beside,
                        Answer::Other => TextureChoice::Anyway,
                        _ => return Effect::None,
                    };
                    Self { texture_choice, ..self }.go(Step::FindReferences)
                });
            }
        };
        Effect::ask(Question::Replace { file, was_ours }, |answer| match answer {
            Answer::Yes => Self { may_replace: true, ..self }.go(Step::FindReferences),
            Answer::Other => self.go(Step::ChoosePath),
            _ => Effect::None,
        })
    }

    /// Tells the other parts, and the user. This still runs in the job, since it reads the disk.
    fn finish(self, saved: Saved, references: usize, has_moved: bool) -> Effect {
        let (path, texture) = (saved.path().to_owned(), saved.texture.clone());
        let (set, full_path) = (file_name(&path), path.display());
        let message = match (texture.as_ref().map(|(it, _)| file_name(&it.path)), references) {
            (None, 0) => tr!("Saved {full_path}", full_path),
            (Some(texture), 0) => tr!("Saved {full_path} with {texture}", full_path, texture),
            (None, _) => tr!(
                "Saved {set}, and {n} reference to it."
                    | "Saved {set}, and {n} references to it." % references,
                set
            ),
            (Some(texture), _) => tr!(
                "Saved {set} with {texture}, and {n} reference to it."
                    | "Saved {set} with {texture}, and {n} references to it." % references,
                set,
                texture
            ),
        };
        let mut effect = Effect::from(EditAction::MarkSaved(saved.into()));
        if let Some((file, pixels)) = texture {
            // After "Overwrite It", another tab's boxes may have lost their sprites, and need a review.
            let announce =
                Effect::Workspace(Event::TextureSaved(file.path.clone(), pixels.texture));
            let kind = FileKind::of(&file.path);
            effect = effect
                .and(TextureAction::Saved(file, kind))
                .and(announce.only_if(self.texture_choice != TextureChoice::Anyway));
        }
        if has_moved {
            effect = effect.and(FolderAction::SetMoved(find_data_folder(&self.path)));
        }
        effect
            .and(Effect::HideBanners(|banner| matches!(banner, Banner::ImagesetBeside(_))))
            .and(Effect::Tell(message))
            .and(Effect::Workspace(Event::Remember(ToRemember::File(path))))
            .and(self.on_success)
    }
}
