//! Opening files into tabs, one after another.

use super::closing::at_risk;
use super::game_file;
use super::recovery::Recovery;
use super::tabs::Tabs;
use crate::base::files::{file_name, same_file, write_atomically};
use crate::base::language::{t, tr};
use crate::base::{FileError, Progress};
use crate::document::painting::picture_file::has_own_images;
use crate::document::recovery::{Abandoned, Claim};
use crate::document::{self, Opening};
use crate::imageset::OpenError;
use crate::imageset::locate::find_imageset;
use crate::pack::Packing;
use crate::session::data_folder::{FolderWatches, Overview};
use crate::session::effect::{CHANGED_MEANWHILE, Effect};
use crate::session::id::SessionId;
use crate::session::jobs::{JobPanicked, JobStatus, Jobs};
use crate::session::notices::{Goal, Question};
use crate::session::preferences::Preferences;
use crate::session::preview::{Operation, PreviewAction};
use crate::session::state::OpenedFile;
use crate::session::state::Session;
use crate::xml::Encoding;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::task::Waker;

pub enum ToOpen {
    File(PathBuf, Option<Encoding>),
    /// The font or the animation of this name in a file.
    Definition(PathBuf, String, Option<Encoding>),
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

/// The result of an opening job.
enum Opened {
    /// One for each page.
    Files(Vec<OpenedFile>, Destination),
    /// A set, and the font or the animation to show in it.
    Showing(Box<Opened>, PreviewAction),
    Packed(Box<OpenedFile>),
    OpenAlready(SessionId, Destination),
    /// With the folders in which to look for missing textures.
    Folder(PathBuf, Vec<PathBuf>),
    Failure(OpenError, Destination),
    Abandoned(Vec<Abandoned>),
    Restored(Vec<(OpenedFile, Claim)>),
}

pub struct Opener {
    waker: Waker,
    pub waiting: VecDeque<(ToOpen, Destination)>,
    jobs: Jobs<Opened>,
}

impl Opener {
    /// It starts by looking for work that an earlier run left in `recovery`.
    pub fn new(waker: Waker, recovery: Option<PathBuf>) -> Self {
        let mut jobs = Jobs::new(waker.clone());
        if let Some(folder) = recovery {
            let look = move |_: &Progress| Opened::Abandoned(Abandoned::find(&folder));
            jobs.start(t("Looking for unsaved work"), true, look);
        }
        Self { waker, waiting: VecDeque::new(), jobs }
    }

    pub fn status(&self) -> Option<JobStatus<'_>> {
        self.jobs.status()
    }

    /// Cancels the job and drops what is waiting. Says whether a job was running.
    pub fn cancel(&mut self) -> bool {
        self.waiting.clear();
        let was_running = self.jobs.status().is_some();
        self.jobs.cancel();
        was_running
    }

    pub fn start_next(&mut self, tabs: &Tabs, prefs: &Preferences) {
        let Some((wanted, destination)) = self.waiting.pop_front() else { return };
        let title = match &wanted {
            ToOpen::File(path, _) | ToOpen::Definition(path, ..) => {
                tr!("Opening {}", file_name(path))
            }
            ToOpen::Pictures(_) => t("Packing the pictures").into(),
            ToOpen::Sample(_) => t("Opening the sample").into(),
        };
        let (settings, places) = (prefs.settings(), prefs.places.clone());
        let others = tabs.all.iter().filter(|_| !matches!(destination, Destination::Tab(..)));
        let open: Vec<_> =
            others.filter_map(|it| Some((it.id(), it.source()?.to_owned()))).collect();
        let load = move |progress: &Progress| {
            let wanted = match wanted {
                ToOpen::File(path, _)
                    if has_own_images(&path) && find_imageset(&path).is_none() =>
                {
                    ToOpen::Pictures(vec![path])
                }
                other => other,
            };
            let (path, name, encoding) = match wanted {
                ToOpen::File(path, encoding) => (path, None, encoding),
                ToOpen::Definition(path, name, encoding) => (path, Some(name), encoding),
                ToOpen::Pictures(paths) => {
                    let opening = document::pack_pictures(&paths, progress)?;
                    return Ok(Opened::Packed(
                        OpenedFile::of(opening, (settings, &places), None, progress).into(),
                    ));
                }
                ToOpen::Sample(folder) => (unpack_sample(&folder)?, None, None),
            };
            let (path, shown) =
                game_file::resolve(path, name.as_deref(), encoding, &places, progress)?;
            let showing = |opened: Opened| match shown {
                Some(action) => Opened::Showing(opened.into(), action),
                None => opened,
            };
            if path.is_dir() {
                let root = dunce::canonicalize(&path).unwrap_or(path);
                return Ok(Opened::Folder(root, places.texture_folders()));
            } else if let Some((id, _)) =
                open.iter().find(|(_, it)| *it == path || same_file(it, &path))
            {
                return Ok(showing(Opened::OpenAlready(*id, destination)));
            }
            let pages = document::open(&path, encoding, &settings, progress)?.into_iter();
            let prepare =
                |page| OpenedFile::of(page, (settings.clone(), &places), encoding, progress);
            Ok(showing(Opened::Files(pages.map(prepare).collect(), destination)))
        };
        self.jobs.start(&title, true, move |progress| {
            load(progress).unwrap_or_else(|error| Opened::Failure(error, destination))
        });
    }

    /// If this is cancelled, the copies stay where they are and are offered at the next start.
    pub fn restore(&mut self, found: Vec<Abandoned>, prefs: &Preferences) {
        let (settings, places) = (prefs.settings(), prefs.places.clone());
        self.jobs.start(t("Restoring"), true, move |progress| {
            let prepare = |Abandoned { document, copy, disagreements }| {
                let mut opening = Opening::of(document, progress);
                opening.notices.extend(disagreements.iter().map(ToString::to_string));
                (OpenedFile::of(opening, (settings.clone(), &places), None, progress), copy)
            };
            Opened::Restored(found.into_iter().map(prepare).collect())
        });
    }

    /// Gives whatever has been opened its tab, or else what there is to ask or to say about it.
    pub fn take_opened(
        &mut self,
        tabs: &mut Tabs,
        recovery: &mut Option<Recovery>,
        folders: &mut FolderWatches,
    ) -> Option<Question> {
        let opened = self.jobs.take_finished()?;
        self.place(opened, tabs, recovery, folders)
    }

    fn place(
        &self,
        opened: Result<Opened, JobPanicked>,
        tabs: &mut Tabs,
        recovery: &mut Option<Recovery>,
        folders: &mut FolderWatches,
    ) -> Option<Question> {
        let new_session = |id, file| Session::new(id, &self.waker, file);
        match opened {
            Ok(Opened::Showing(set, action)) => {
                self.place(Ok(*set), tabs, recovery, folders);
                tabs.front_mut()?.act(action);
            }
            Ok(Opened::Files(files, Destination::Tab(id, revision))) => {
                let session = tabs.show(id)?;
                if session.document().revision() == revision {
                    *session = new_session(id, files.into_iter().next()?);
                } else {
                    session.act(Effect::tell(t(CHANGED_MEANWHILE)));
                }
            }
            Ok(Opened::Files(files, destination)) => {
                let sessions = Vec::from_iter(
                    files.into_iter().map(|file| new_session(SessionId::fresh(), file)),
                );
                let first = sessions.first()?.id();
                sessions.into_iter().for_each(|session| tabs.put(session));
                tabs.show(first);
                close_replaced_tab(tabs, destination);
            }
            Ok(Opened::Packed(file)) => {
                let mut session = new_session(SessionId::fresh(), *file);
                // Its settings are those of a repack, so there is no dialog to get through first.
                session.act(PreviewAction::Show(Operation::Repack(Packing::default())));
                tabs.put(session);
            }
            Ok(Opened::OpenAlready(id, destination)) => {
                tabs.show(id);
                close_replaced_tab(tabs, destination);
            }
            Ok(Opened::Restored(all)) => {
                for (file, copy) in all {
                    let session = new_session(SessionId::fresh(), file);
                    recovery.as_mut()?.adopt(&session, copy);
                    tabs.put(session);
                }
            }
            Ok(Opened::Abandoned(found)) => {
                return (!found.is_empty()).then_some(Question::Recover(found));
            }
            Ok(Opened::Folder(root, textures)) => {
                return Some(Question::Folder(Overview::new(folders.watch(&root, None), textures)));
            }
            Ok(Opened::Failure(error, destination)) => {
                return Some(question_about(error, destination));
            }
            Err(panic) => return Some(panic.into()),
        }
        None
    }
}

fn close_replaced_tab(tabs: &mut Tabs, destination: Destination) {
    if let Destination::InsteadOf(id) = destination
        && at_risk(tabs, Goal::Close(id)).next().is_none()
    {
        tabs.remove(id);
    }
}

fn question_about(error: OpenError, destination: Destination) -> Question {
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
        write_atomically(&path, include_bytes!("../../../assets/sample.png"))?;
    }
    Ok(path)
}
