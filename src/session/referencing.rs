//! A session's data folder: choosing it, and mending the references in it that dangle.

use super::preferences::ToRemember;
use super::question::{AfterReferences, Question};
use super::snapshot::Snapshot;
use super::state::Session;
use crate::base::language::{t, tr};
use crate::base::words::count;
use crate::base::{FileError, Progress, transaction};
use crate::project::{Renames, Rewrite};
use std::path::PathBuf;

pub fn choose_folder(session: &mut Session, folder: PathBuf) {
    let check = move |_: &Progress| {
        let root =
            dunce::canonicalize(&folder).map_err(|error| FileError::reading(&folder, &error))?;
        root.is_dir()
            .then_some(root)
            .ok_or(FileError::new(&folder, t("this is a file; choose a folder")))
    };
    session.start(t("Opening the folder"), check, |session, root| match root {
        Ok(root) => {
            (session.folder.root, session.folder.is_chosen) = (Some(root), true);
            remember_choice(session);
        }
        Err(error) => session.ask(Question::message(t("The folder can't be opened"), error)),
    });
}

/// A texture that was only opened may lie anywhere, so nothing is remembered for its folder.
pub fn remember_choice(session: &mut Session) {
    let root = session
        .folder
        .root
        .clone()
        .filter(|_| session.folder.is_chosen && session.document.has_file());
    let imagesets = session.document.folder().to_owned();
    session.to_remember.extend(root.map(|root| ToRemember::DataFolder { imagesets, root }));
}

/// What a reference that dangles is to lead to.
pub enum Referent {
    /// Another image of this set.
    Image(String),
    /// The image of the same name in this other set.
    InSet(String),
}

/// Lists the lines in which `wrong` would become `right`.
pub fn plan_mending(session: &mut Session, wrong: String, right: Referent) {
    let Some(live) = session.folder.live().cloned() else { return };
    let (path, saved) =
        (session.document.path().to_owned(), session.document.saved_names().cloned());
    let revision = session.document.revision();
    let plan = move |now: &Snapshot, _: &Progress| {
        let set = saved.as_ref().map_or(&now.content.header().name, |saved| &saved.set).clone();
        let right = match right {
            Referent::Image(name) => name,
            Referent::InSet(other) => {
                return Rewrite::plan_move(&live.look()?.index, (&set, &path), &wrong, &other);
            }
        };
        // The folder knows an image by its saved name, and follows it from there.
        let id = now.content.iter().find(|(_, image)| *image.name == right).map(|(id, _)| id);
        let right = id.and_then(|id| saved.as_ref()?.of_image(id)).map_or(right, str::to_owned);
        let images = [(wrong, right)].into();
        Rewrite::plan(&live.look()?.index, &path, &Renames { set, new_set: None, images })
    };
    session.start_for_revision(t("Finding the references"), plan, move |session, planned| {
        session.ask(match planned {
            Ok(rewrite) => Question::References {
                rewrite: rewrite.into(),
                revision,
                then: AfterReferences::Nothing,
            },
            Err(error) => Question::message(t("The references can't be changed"), error),
        })
    });
}

pub fn mend(session: &mut Session, rewrite: Rewrite, ticks: Vec<bool>) {
    let (live, path) = (session.folder.live().cloned(), session.document.path().to_owned());
    let write = move |_: &Progress| {
        let files = rewrite.files(|at| ticks[at]);
        transaction::commit(&path, &files)?;
        _ = live.map(|live| live.look());
        Ok::<_, FileError>(files.len())
    };
    let job =
        session.start(t("Changing the references"), write, |session, written| match written {
            Ok(files) => session.tell(tr!("Changed {}.", count(files, "file"))),
            Err(error) => {
                session.ask(Question::message(t("The references were not changed"), error))
            }
        });
    job.can_cancel = false;
}
