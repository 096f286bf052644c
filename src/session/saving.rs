//! Saving and exporting. Each goes from a path, through a job, to a message or a question, whose
//! answer starts it again.

use super::banner::Banner;
use super::export::{Export, ExportSource, Exported};
use super::preferences::ToRemember;
use super::question::{Purpose, Question};
use super::state::Session;
use crate::base::Progress;
use crate::document::{SaveFailure, Saved};
use std::path::{Path, PathBuf};

pub fn ask_for_path(session: &mut Session, purpose: Purpose) {
    let document = &session.document;
    let suggestion = match purpose {
        Purpose::Save => document.path().to_owned(),
        Purpose::Export(export) => export.suggestion(document.path()),
        Purpose::Open | Purpose::Texture | Purpose::OlderTexture => document.folder().join(""),
    };
    session.ask(Question::Path { purpose, suggestion });
}

pub fn save(session: &mut Session) {
    match session.document.has_file() {
        true => save_to(session, session.document.path().to_owned(), false),
        false => ask_for_path(session, Purpose::Save),
    }
}

pub fn save_to(session: &mut Session, path: PathBuf, may_replace: bool) {
    let document = &session.document;
    let mut request = document.save_request(&path, session.texture.path_named_by(document));
    request.may_replace = may_replace;
    let finish = |session: &mut Session, outcome| {
        let replace = |file, was_ours| Question::Replace { file, was_ours, imageset: path };
        match outcome {
            Ok(saved) => mark_saved(session, saved),
            Err(SaveFailure::Changed(file)) => session.ask(replace(file, true)),
            Err(SaveFailure::Exists(file)) => session.ask(replace(file, false)),
            Err(SaveFailure::File(error)) => session.ask(not_saved(error)),
        }
    };
    session.start("Saving", move |_| request.run(), finish).can_cancel = false;
}

pub fn not_saved(cause: impl std::fmt::Display) -> Question {
    Question::message("The file was not saved", format!("{cause}\n\nYour work is still open."))
}

fn mark_saved(session: &mut Session, saved: Saved) {
    session.document.mark_saved(saved);
    let path = session.document.path().to_owned();
    session.banners.retain(|banner| !matches!(banner, Banner::ImagesetBeside(_)));
    session.tell(format_args!("Saved {}", path.display()));
    session.to_remember.push(ToRemember::File(path));
}

pub fn export(session: &mut Session, export: Export, path: PathBuf, may_replace: bool) {
    let (now, target) = (session.snapshot(), path.clone());
    let own_path = session.document.path().to_owned();
    let texture_path = session.texture.path().map(Path::to_owned);
    let write = move |progress: &Progress| {
        let source = ExportSource {
            set: now.content.to_imageset(),
            path: &own_path,
            texture: now.art.as_ref().map(|art| &*art.texture),
            texture_path: texture_path.as_deref(),
        };
        export.write(source, &target, may_replace, progress)
    };
    session.start("Exporting", write, move |session, outcome| match outcome {
        Ok(Exported::Exists(files)) => session.ask(Question::ReplaceExport { export, path, files }),
        Ok(Exported::Written { what, notes }) if notes.is_empty() => {
            session.tell(format_args!("Exported {what} to {}", path.display()))
        }
        Ok(Exported::Written { what, notes }) => {
            session.ask(Question::message(format!("Exported {what}, with notes"), notes.join("\n")))
        }
        Err(error) => session.ask(Question::message("The export failed", error)),
    });
}
