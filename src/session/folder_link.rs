use super::folder_watch::{FolderWatch, Folders, LiveIndex};
use super::task::Latest;
use super::usage::Usage;
use crate::base::FileError;
use crate::document::Document;
use crate::project::Index;
use crate::xml::Encoding;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::task::Waker;

/// A session's data folder, if it has one.
#[derive(Default)]
pub struct FolderLink {
    pub(super) root: Option<PathBuf>,
    /// The user has named it, so it holds wherever the set is saved.
    pub(super) is_chosen: bool,
    /// Goes up with each new usage.
    pub(super) revision: u64,
    watch: Option<Arc<FolderWatch>>,
    /// For the revisions of the document and of the index.
    usage: Latest<(u64, u64), Arc<Usage>>,
}

impl FolderLink {
    pub(super) fn to(root: Option<PathBuf>, is_chosen: bool) -> Self {
        Self { root, is_chosen, ..Self::default() }
    }

    pub fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// The last one, which may be of an earlier revision.
    pub fn usage(&self) -> Option<&Arc<Usage>> {
        self.usage.get()
    }

    /// The last one.
    pub(super) fn index(&self) -> Option<Arc<Index>> {
        Some(self.live()?.last()?.1.ok()?.index.clone())
    }

    /// Why the folder can't be searched.
    pub fn failure(&self) -> Option<FileError> {
        self.live()?.last()?.1.err()
    }

    pub(super) fn redo_usage(&mut self) {
        self.usage.redo();
    }

    pub(super) fn live(&self) -> Option<&LiveIndex> {
        self.watch.as_ref().map(|watch| &watch.live)
    }

    pub(super) fn is_busy(&self) -> bool {
        let is_indexing = self.root.is_some() && self.usage().is_none() && self.failure().is_none();
        is_indexing && !self.usage.has_failed() || self.usage.progress().is_some()
    }

    /// `named` is the user's word on the set's encoding, which holds for its folder too.
    pub(super) fn connect(&mut self, folders: &mut Folders, named: Option<Encoding>) {
        if self.root() != self.live().map(LiveIndex::root) {
            self.watch = self.root().map(|root| folders.watch(root, named));
            (self.usage, self.revision) = (Latest::default(), self.revision + 1);
        }
    }

    pub(super) fn refresh(&mut self, waker: &Waker, document: &Document) {
        let Some((number, Ok(state))) = self.live().and_then(LiveIndex::last) else {
            return self.usage = Latest::default();
        };
        let is_new = self.usage.update(waker, (document.revision(), number), || {
            let (content, saved) = (document.content().clone(), document.saved_names().cloned());
            let path = document.path().to_owned();
            move |_: &_| Usage::of(state, &path, &content, saved.as_deref()).into()
        });
        self.revision += u64::from(is_new);
    }
}
