//! A session's CEGUI data folder: which one it is, and what in it refers to the open set.

mod broken_references;
mod overview;
mod usage;
mod watch;

pub use broken_references::Referent;
pub use overview::{Card, Overview};
pub use usage::Usage;
pub use watch::{FolderState, FolderWatches, LiveIndex};

use super::effect::Effect;
use super::event::Event;
use super::jobs::Cached;
use super::notices::Purpose;
use super::preferences::ToRemember;
use crate::base::FileError;
use crate::base::language::t;
use crate::document::Document;
use crate::project::Index;
use crate::xml::Encoding;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::task::Waker;
use watch::FolderWatch;

pub enum FolderAction {
    /// Asks which folder it is.
    Choose,
    Chosen(PathBuf),
    /// The set was saved in another place, which has this data folder or none.
    SetMoved(Option<PathBuf>),
    /// From a name that no image has, to one that an image does.
    FixReferences(String, Referent),
}

#[derive(Default)]
pub struct DataFolder {
    /// `None` if the set has no data folder.
    root: Option<PathBuf>,
    /// The user has named it, so it holds wherever the set is saved.
    is_chosen: bool,
    watch: Option<Arc<FolderWatch>>,
    /// For the revisions of the document and of the index.
    usage: Cached<(u64, u64), Arc<Usage>>,
    usage_revision: u64,
}

impl DataFolder {
    pub fn new(root: Option<PathBuf>, is_chosen: bool) -> Self {
        Self { root, is_chosen, ..Self::default() }
    }

    pub fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// The last one, which may be of an earlier revision.
    pub fn usage(&self) -> Option<&Usage> {
        self.usage.get().map(Arc::as_ref)
    }

    /// The same, with a number that goes up whenever it changes.
    pub fn numbered_usage(&self) -> Option<(u64, Arc<Usage>)> {
        Some((self.usage_revision, self.usage.get()?.clone()))
    }

    pub fn index(&self) -> Option<Arc<Index>> {
        Some(self.live()?.last()?.1.ok()?.index.clone())
    }

    pub fn live(&self) -> Option<&LiveIndex> {
        self.watch.as_ref().map(|watch| &watch.live)
    }

    /// Why the folder can't be searched.
    pub fn failure(&self) -> Option<FileError> {
        self.live()?.last()?.1.err()
    }

    pub fn is_busy(&self) -> bool {
        let is_indexing = self.root.is_some() && self.usage().is_none() && self.failure().is_none();
        is_indexing && !self.usage.has_failed() || self.usage.progress().is_some()
    }

    pub fn invalidate(&mut self) {
        self.usage.invalidate();
    }

    pub fn update(&mut self, action: FolderAction, document: &Document) -> Effect {
        match action {
            FolderAction::Choose => {
                return Effect::ask_path(
                    Purpose::DataFolder,
                    document.folder().join(""),
                    |path, _| check(path),
                );
            }
            FolderAction::FixReferences(wrong, right) => {
                let Some(live) = self.live() else { return Effect::None };
                return broken_references::fix(live.clone(), document, wrong, right);
            }
            FolderAction::Chosen(root) => (self.root, self.is_chosen) = (Some(root), true),
            FolderAction::SetMoved(_) if self.is_chosen => {}
            FolderAction::SetMoved(root) => self.root = root,
        }
        // A texture that was only opened may lie anywhere, so nothing is remembered for its folder.
        let Some(root) = self.root.clone().filter(|_| self.is_chosen && document.has_file()) else {
            return Effect::None;
        };
        let imagesets = document.folder().to_owned();
        Effect::Workspace(Event::Remember(ToRemember::DataFolder { imagesets, root }))
    }

    /// Starts watching the folder, if it is a new one. The user's `encoding` for the set holds for it too.
    pub fn connect(&mut self, watches: &mut FolderWatches, encoding: Option<Encoding>) {
        if self.root() != self.live().map(LiveIndex::root) {
            self.watch = self.root().map(|root| watches.watch(root, encoding));
            (self.usage, self.usage_revision) = (Cached::default(), self.usage_revision + 1);
        }
    }

    pub fn refresh(&mut self, waker: &Waker, document: &Document) {
        let Some((number, Ok(state))) = self.live().and_then(LiveIndex::last) else {
            return self.usage = Cached::default();
        };
        let is_new = self.usage.update(waker, (document.revision(), number), || {
            let (content, saved) = (document.content().clone(), document.saved_names().cloned());
            let path = document.path().to_owned();
            move |_: &_| Usage::of(state, &path, &content, saved.as_deref()).into()
        });
        self.usage_revision += u64::from(is_new);
    }
}

fn check(folder: PathBuf) -> Effect {
    Effect::job(t("Opening the folder"), move |_| {
        let error = match dunce::canonicalize(&folder) {
            Ok(root) if root.is_dir() => return FolderAction::Chosen(root).into(),
            Ok(_) => FileError::new(&folder, t("this is a file; choose a folder")),
            Err(error) => FileError::reading(&folder, &error),
        };
        Effect::alert(t("The folder can't be opened"), error)
    })
}
