//! What the answer to a session's own question leads to.

use super::question::{AfterReferences, Answer, Purpose, Question};
use super::state::Session;
use super::{lettering, painting, referencing, reloading, saving};
use crate::base::FileError;
use crate::base::files::same_file;
use crate::base::language::t;
use crate::document::{Obstacle, TextureChoice};
use std::path::PathBuf;

/// `open` lists the files of the other tabs.
pub fn answer(session: &mut Session, answer: Answer, open: &[PathBuf]) {
    let Some(question) = session.questions.pop_front() else { return };
    match (question, answer) {
        (Question::Path { purpose: Purpose::AddPictures, .. }, Answer::Paths { paths, .. }) => {
            painting::add_files(session, paths)
        }
        (
            Question::Texture { imageset, may_replace, obstacle: Obstacle::Borrowed(_), .. },
            Answer::Yes,
        ) => {
            session.texture_choice = TextureChoice::AskAboutFile;
            saving::save_to(session, imageset, may_replace)
        }
        (
            Question::Texture { imageset, may_replace, .. },
            answer @ (Answer::Yes | Answer::Other),
        ) => {
            session.texture_choice =
                if answer == Answer::Yes { TextureChoice::Beside } else { TextureChoice::Anyway };
            saving::save_to(session, imageset, may_replace)
        }
        (Question::Namesakes { incoming, targets, .. }, Answer::Yes) => {
            painting::put(session, *incoming, targets)
        }
        (Question::Namesakes { incoming, .. }, Answer::Other) => {
            painting::put(session, *incoming, Default::default())
        }
        (Question::SharedPixels { placement, revision, .. }, Answer::Yes) => {
            _ = session.is_still_at(revision).then(|| painting::finish(session, *placement))
        }
        (Question::Path { purpose, .. }, Answer::Paths { mut paths, may_replace }) => {
            if let Some(path) = paths.pop() {
                use_path(session, purpose, path, may_replace, open);
            }
        }
        (Question::Replace { imageset, .. }, Answer::Yes) => {
            saving::save_to(session, imageset, true)
        }
        (Question::Replace { .. }, Answer::Other) => saving::ask_for_path(session, Purpose::Save),
        (Question::ReplaceFont(path), Answer::Yes) => lettering::write(session, path, true),
        (Question::ReplaceExport { export, path, .. }, Answer::Yes) => {
            saving::export(session, export, path, true)
        }
        (Question::Convert { edit, revision, .. }, Answer::Yes) => {
            _ = session.is_still_at(revision).then(|| session.edit(|_| *edit))
        }
        (Question::InUse { edit, revision, .. }, Answer::Yes) => {
            _ = session.is_still_at(revision) && session.apply_unasked(*edit)
        }
        (Question::References { rewrite, revision, then }, Answer::Ticked(ticks)) => match then {
            _ if !session.is_still_at(revision) => {}
            AfterReferences::Save { may_replace } => {
                saving::write_own(session, may_replace, Some((*rewrite, ticks)))
            }
            AfterReferences::Nothing => referencing::mend(session, *rewrite, ticks),
        },
        (Question::ReferencesStuck { may_replace, .. }, Answer::Yes) => {
            saving::write_own(session, may_replace, None)
        }
        _ => session.font_to_write = None,
    }
}

fn use_path(
    session: &mut Session,
    purpose: Purpose,
    path: PathBuf,
    may_replace: bool,
    open: &[PathBuf],
) {
    let extension = match purpose {
        Purpose::Texture => return reloading::locate_texture(session, path),
        Purpose::OlderTexture => return reloading::follow_from(session, path),
        Purpose::DataFolder => return referencing::choose_folder(session, path),
        Purpose::ReplacePicture => return painting::replace_primary(session, path),
        Purpose::Open | Purpose::OpenFolder | Purpose::NewFromPictures | Purpose::AddPictures => {
            return;
        }
        Purpose::Save => "imageset",
        Purpose::Font => "font",
        Purpose::Export(export) => export.extension(),
    };
    // The system's dialog has asked about the name as it was typed.
    let (path, may_replace) = match path.extension() {
        None if !extension.is_empty() => (path.with_extension(extension), false),
        _ => (path, may_replace),
    };
    if open.iter().any(|other| same_file(other, &path)) {
        let cause = t("it is open in another tab; close that, or choose another name");
        session.ask(saving::not_saved(FileError::new(&path, cause)));
    } else if purpose == Purpose::Font {
        lettering::write(session, path, may_replace);
    } else if let Purpose::Export(export) = purpose {
        saving::export(session, export, path, may_replace && !export.is_folder());
    } else {
        // It knows nothing of changes by other programs, nor of a side file on its own.
        let may_replace = may_replace && !session.document.is_at(&path) && path.exists();
        saving::save_to(session, path, may_replace);
    }
}
