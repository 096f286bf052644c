//! Opening files into tabs, one after another.

use super::closing::at_risk;
use super::folder_watch::Folders;
use super::id::SessionId;
use super::job::{Job, JobStatus};
use super::mode::Mode;
use super::operation::Operation;
use super::overview::Overview;
use super::preferences::Preferences;
use super::prepared_file::PreparedFile;
use super::question::{Goal, Question};
use super::recovery::Recovery;
use super::state::Session;
use super::tabs::Tabs;
use crate::base::files::{file_name, same_file, write_atomically};
use crate::base::language::{t, tr};
use crate::base::{FileError, Progress};
use crate::document::recovery::{Abandoned, Claim};
use crate::document::{self, Opening};
use crate::imageset::OpenError;
use crate::pack::Packing;
use crate::xml::Encoding;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::task::Waker;

pub enum ToOpen {
    File(PathBuf, Option<Encoding>),
    /// To be packed into a new set.
    Pictures(Vec<PathBuf>),
    /// The folder to unpack it in.
    Sample(PathBuf),
}

/// Where an opened file goes. A tab stays as it is until the file is there, and for good if that fails.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    NewTab,
    /// And this one closes, unless it has been edited.
    InsteadOf(SessionId),
    /// The tab that is being read anew, if it is still at this revision.
    Tab(SessionId, u64),
}

enum Arrival {
    /// One for each page.
    Files(Vec<PreparedFile>, Destination),
    Packed(Box<PreparedFile>),
    OpenAlready(SessionId, Destination),
    /// With the folders in which to look for missing textures.
    Folder(PathBuf, Vec<PathBuf>),
    Failure(OpenError, Destination),
    Abandoned(Vec<Abandoned>),
    Restored(Vec<(PreparedFile, Claim)>),
}

pub struct Opener {
    waker: Waker,
    pub waiting: VecDeque<(ToOpen, Destination)>,
    job: Option<Job<Arrival>>,
}

impl Opener {
    /// It starts by looking for work that an earlier run left in `recovery`.
    pub fn new(waker: Waker, recovery: Option<PathBuf>) -> Self {
        let job = recovery.map(|folder| {
            let look = move |_: &Progress| Arrival::Abandoned(Abandoned::find(&folder));
            Job::start(&waker, t("Looking for unsaved work"), look)
        });
        Self { waker, waiting: VecDeque::new(), job }
    }

    pub fn status(&self) -> Option<JobStatus<'_>> {
        self.job.as_ref().map(Job::status)
    }

    /// Also what is waiting. Says whether a job was running.
    pub fn cancel(&mut self) -> bool {
        self.waiting.clear();
        self.job.take().is_some()
    }

    pub fn start_next(&mut self, tabs: &Tabs, prefs: &Preferences) {
        let Some((wanted, destination)) = self.waiting.pop_front() else { return };
        let title = match &wanted {
            ToOpen::File(path, _) => tr!("Opening {}", file_name(path)),
            ToOpen::Pictures(_) => t("Packing the pictures").into(),
            ToOpen::Sample(_) => t("Opening the sample").into(),
        };
        let (settings, places) = (prefs.settings(), prefs.places.clone());
        let others = tabs.all.iter().filter(|_| !matches!(destination, Destination::Tab(..)));
        let open: Vec<_> = others.filter_map(|it| Some((it.id, it.source()?.to_owned()))).collect();
        let load = move |progress: &Progress| {
            let (path, encoding) = match wanted {
                ToOpen::File(path, encoding) => (path, encoding),
                ToOpen::Pictures(paths) => {
                    let opening = document::pack_pictures(&paths, progress)?;
                    return Ok(Arrival::Packed(
                        PreparedFile::of(opening, (settings, &places), None, progress).into(),
                    ));
                }
                ToOpen::Sample(folder) => (unpack_sample(&folder)?, None),
            };
            if path.is_dir() {
                let root = dunce::canonicalize(&path).unwrap_or(path);
                return Ok(Arrival::Folder(root, places.texture_folders()));
            } else if let Some((id, _)) =
                open.iter().find(|(_, it)| *it == path || same_file(it, &path))
            {
                return Ok(Arrival::OpenAlready(*id, destination));
            }
            let pages = document::open(&path, encoding, &settings, progress)?.into_iter();
            let prepare =
                |page| PreparedFile::of(page, (settings.clone(), &places), encoding, progress);
            Ok(Arrival::Files(pages.map(prepare).collect(), destination))
        };
        self.job = Some(Job::start(&self.waker, &title, move |progress| {
            load(progress).unwrap_or_else(|error| Arrival::Failure(error, destination))
        }));
    }

    /// If this is cancelled, the copies stay where they are and are offered at the next start.
    pub fn restore(&mut self, found: Vec<Abandoned>, prefs: &Preferences) {
        let (settings, places) = (prefs.settings(), prefs.places.clone());
        self.job = Some(Job::start(&self.waker, t("Restoring"), move |progress| {
            let prepare = |Abandoned { document, copy, disagreements }| {
                let mut opening = Opening::of(document, progress);
                opening.notices.extend(disagreements.iter().map(ToString::to_string));
                (PreparedFile::of(opening, (settings.clone(), &places), None, progress), copy)
            };
            Arrival::Restored(found.into_iter().map(prepare).collect())
        }));
    }

    /// Gives whatever has arrived its tab, or else what there is to ask or to say about it.
    pub fn take_arrival(
        &mut self,
        tabs: &mut Tabs,
        recovery: &mut Option<Recovery>,
        folders: &mut Folders,
    ) -> Option<Question> {
        let arrival = self.job.as_ref()?.poll()?;
        self.job = None;
        let new_session = |id, file| Session::new(id, &self.waker, file);
        match arrival {
            Ok(Arrival::Files(files, Destination::Tab(id, revision))) => {
                if tabs.show(id)?.is_still_at(revision) {
                    tabs.put(new_session(id, files.into_iter().next()?));
                }
            }
            Ok(Arrival::Files(files, destination)) => {
                let sessions = Vec::from_iter(
                    files.into_iter().map(|file| new_session(SessionId::fresh(), file)),
                );
                let first = sessions.first()?.id;
                sessions.into_iter().for_each(|session| tabs.put(session));
                tabs.show(first);
                make_way(tabs, destination);
            }
            Ok(Arrival::Packed(file)) => {
                let mut session = new_session(SessionId::fresh(), *file);
                // Its settings are those of a repack, so there is no dialog to get through first.
                session.mode = Mode::Previewing(Operation::Repack(Packing::default()));
                tabs.put(session);
            }
            Ok(Arrival::OpenAlready(id, destination)) => {
                tabs.show(id);
                make_way(tabs, destination);
            }
            Ok(Arrival::Restored(all)) => {
                for (file, copy) in all {
                    let session = new_session(SessionId::fresh(), file);
                    recovery.as_mut()?.adopt(&session, copy);
                    tabs.put(session);
                }
            }
            Ok(Arrival::Abandoned(found)) => {
                return (!found.is_empty()).then_some(Question::Recover(found));
            }
            Ok(Arrival::Folder(root, textures)) => {
                return Some(Question::Folder(Overview::new(folders.watch(&root, None), textures)));
            }
            Ok(Arrival::Failure(error, destination)) => return Some(about(error, destination)),
            Err(message) => return Some(message),
        }
        None
    }
}

fn make_way(tabs: &mut Tabs, destination: Destination) {
    if let Destination::InsteadOf(id) = destination
        && at_risk(tabs, Goal::Close(id)).next().is_none()
    {
        tabs.remove(id);
    }
}

fn about(error: OpenError, destination: Destination) -> Question {
    let OpenError::Encoding(error) = error else {
        return Question::message(t("The file can't be opened"), error);
    };
    let open_in = if let Destination::Tab(id, _) = destination { Some(id) } else { None };
    Question::Encoding { path: error.path().into(), reason: format!("{}.", error.brief()), open_in }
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
