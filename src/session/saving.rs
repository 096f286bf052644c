//! Saving and exporting. Each goes from a path, through a job, to a message or a question, whose
//! answer starts it again.

use super::banner::Banner;
use super::export::{Export, ExportSource, Exported};
use super::preferences::ToRemember;
use super::question::{AfterReferences, Purpose, Question};
use super::referencing;
use super::state::{SAVE_PIXELS_FIRST, Session};
use crate::base::Progress;
use crate::base::files::file_name;
use crate::base::language::{t, tr};
use crate::base::words::count;
use crate::document::{SaveFailure, Saved, TextureChoice};
use crate::imageset::TextureState;
use crate::imageset::locate::Spelling;
use crate::project::{Rewrite, find_data_folder};
use crate::texture::FileKind;
use std::path::{Path, PathBuf};

pub fn ask_for_path(session: &mut Session, purpose: Purpose) {
    session.texture_choice = TextureChoice::Ask;
    let document = &session.document;
    // These are about the texture's file, which would not match the boxes.
    if document.has_unsaved_pixels()
        && matches!(
            purpose,
            Purpose::Texture | Purpose::OlderTexture | Purpose::Export(Export::Atlas(_))
        )
    {
        return session.tell(t(SAVE_PIXELS_FIRST));
    }
    let suggestion = match purpose {
        Purpose::Save => document.path().to_owned(),
        Purpose::Font => document.path().with_extension("font"),
        Purpose::Export(export) => export.suggestion(document.path()),
        Purpose::Open
        | Purpose::OpenFolder
        | Purpose::DataFolder
        | Purpose::NewFromPictures
        | Purpose::AddPictures
        | Purpose::ReplacePicture
        | Purpose::Texture
        | Purpose::OlderTexture => document.folder().join(""),
    };
    session.ask(Question::Path { purpose, suggestion });
}

pub fn save(session: &mut Session) {
    session.texture_choice = TextureChoice::Ask;
    match session.document.has_file() {
        true => save_to(session, session.document.path().to_owned(), false),
        false => ask_for_path(session, Purpose::Save),
    }
}

/// Where things were renamed, it first lists the references that would follow. They don't follow
/// a copy, since the old file keeps the old names.
pub fn save_to(session: &mut Session, path: PathBuf, may_replace: bool) {
    let (document, live) = (&session.document, session.folder.live().cloned());
    let saved = document.saved_names().filter(|_| live.is_some() && document.is_at(&path));
    let Some((live, saved)) = live.zip(saved.cloned()) else {
        return write(session, path, may_replace, None);
    };
    let (content, revision) = (document.content().clone(), document.revision());
    let plan = move |_: &Progress| {
        let renames = Some(saved.renames(&content)).filter(|renames| !renames.is_empty());
        renames.map(|renames| Rewrite::plan(&live.look()?.index, &path, &renames)).transpose()
    };
    session.start(t("Finding the references"), plan, move |session, planned| match planned {
        _ if revision != session.document.revision() => {
            save_to(session, session.document.path().to_owned(), may_replace)
        }
        Ok(Some(rewrite)) if !rewrite.changes.is_empty() || !rewrite.built_names.is_empty() => {
            let then = AfterReferences::Save { may_replace };
            session.ask(Question::References { rewrite: rewrite.into(), revision, then })
        }
        Ok(_) => write_own(session, may_replace, None),
        Err(cause) => session.ask(Question::ReferencesStuck { cause, may_replace }),
    });
}

/// Changes in other files, and for each whether it is wanted.
type References = (Rewrite, Vec<bool>);

pub fn write_own(session: &mut Session, may_replace: bool, references: Option<References>) {
    write(session, session.document.path().to_owned(), may_replace, references);
}

fn write(session: &mut Session, path: PathBuf, may_replace: bool, references: Option<References>) {
    let (document, live) = (&session.document, session.folder.live().cloned());
    let mut request = document.save_request(&path, session.texture.path_named_by(document));
    (request.may_replace, request.texture_choice) = (may_replace, session.texture_choice);
    request.index = session.folder.index();
    let followed = references.iter().flat_map(|(_, ticks)| ticks).filter(|&&tick| tick).count();
    let (target, keeps_folder) =
        (path.clone(), session.folder.is_chosen || path == document.path() && document.has_file());
    let run = move |_: &Progress| {
        let has_references = references.is_some();
        request.others = references.map_or(Vec::new(), |(it, ticks)| it.files(|at| ticks[at]));
        let saved = request.run()?;
        // Otherwise the new names would seem to have no uses for a moment.
        _ = live.filter(|_| has_references).map(|live| live.look());
        let kind = saved.texture.as_ref().and_then(|(file, _)| FileKind::of(&file.path));
        Ok((saved, kind, (!keeps_folder).then(|| find_data_folder(&target))))
    };
    let finish = move |session: &mut Session, outcome| {
        let replace = |file, was_ours| Question::Replace { file, was_ours, imageset: path.clone() };
        match outcome {
            Ok((saved, kind, folder)) => mark_saved(session, saved, kind, followed, folder),
            Err(SaveFailure::Texture { file, obstacle, beside }) => session
                .ask(Question::Texture { file, obstacle, beside, imageset: path, may_replace }),
            Err(SaveFailure::Changed(file)) => session.ask(replace(file, true)),
            Err(SaveFailure::Exists(file)) => session.ask(replace(file, false)),
            Err(SaveFailure::File(error)) => session.ask(not_saved(error)),
        }
    };
    session.start(t("Saving"), run, finish).can_cancel = false;
}

pub fn not_saved(cause: impl std::fmt::Display) -> Question {
    Question::message(
        t("The file was not saved"),
        tr!("{cause}\n\nYour work is still open.", cause),
    )
}

/// `folder` is the data folder of its new place, or the lack of one, if it has moved.
fn mark_saved(
    session: &mut Session,
    saved: Saved,
    texture_kind: Option<FileKind>,
    followed: usize,
    folder: Option<Option<PathBuf>>,
) {
    let written = saved.texture.clone();
    session.document.mark_saved(saved);
    let with_texture =
        written.as_ref().map_or(String::new(), |(it, _)| tr!(" with {}", file_name(&it.path)));
    if let Some((mut located, pixels)) = written {
        // A wrong spelling is gone with the old file's name, and a resource group's folder is not.
        let old = session.texture.state.located.take();
        let old = old.filter(|it| it.path == located.path || it.spelling == Spelling::OtherFolder);
        located.spelling = old.map_or(Spelling::Exact, |old| old.spelling);
        let Session { texture, waker, document, banners, .. } = session;
        let state = TextureState {
            located: Some(located),
            kind: texture_kind,
            bounds: texture.state.bounds,
            ..Default::default()
        };
        let decoded = texture.decoded.take();
        texture.replace(waker, document, decoded, state);
        banners.retain(|banner| !matches!(banner, Banner::RepaintHeld | Banner::LostTexture(_)));
        // Another tab's boxes may have lost their art, if that was agreed to.
        session.saved_texture =
            Some(pixels.texture).filter(|_| session.texture_choice != TextureChoice::Anyway);
    }
    let path = session.document.path().to_owned();
    session.banners.retain(|banner| !matches!(banner, Banner::ImagesetBeside(_)));
    session.folder.root = folder.unwrap_or(session.folder.root.take());
    referencing::remember_choice(session);
    session.tell(match followed {
        0 => tr!("Saved {}{with_texture}", path.display(), with_texture),
        _ => tr!(
            "Saved {}{with_texture}, and {} to it.",
            file_name(&path),
            count(followed, "reference"),
            with_texture
        ),
    });
    session.to_remember.push(ToRemember::File(path));
    if session.font_to_write.is_some() {
        ask_for_path(session, Purpose::Font);
    }
}

pub fn export(session: &mut Session, export: Export, path: PathBuf, may_replace: bool) {
    let (now, target) = (session.snapshot(), path.clone());
    let own_path = session.document.path().to_owned();
    let texture_path = session.texture.path().map(Path::to_owned);
    let atlas = session.document.source().map(Path::to_owned);
    let write = move |progress: &Progress| {
        let source = ExportSource {
            set: now.content.to_imageset(),
            path: &own_path,
            texture: now.art.as_ref().map(|art| &*art.texture),
            texture_path: texture_path.as_deref(),
            atlas: atlas.as_deref(),
        };
        export.write(source, &target, may_replace, progress)
    };
    session.start(t("Exporting"), write, move |session, outcome| match outcome {
        Ok(Exported::Exists(files)) => session.ask(Question::ReplaceExport { export, path, files }),
        Ok(Exported::Written { what, notes }) if notes.is_empty() => {
            session.tell(tr!("Exported {what} to {}", path.display(), what))
        }
        Ok(Exported::Written { what, notes }) => session
            .ask(Question::message(tr!("Exported {what}, with notes", what), notes.join("\n"))),
        Err(error) => session.ask(Question::message(t("The export failed"), error)),
    });
}
