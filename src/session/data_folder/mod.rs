//! A session's CEGUI data folder: which one it is, and what in it refers to the open set.

mod broken_references;
pub mod gallery;
mod moving;
mod overview;
mod rewriting;
mod sheet;
mod usage;
mod waste_view;
mod watch;

pub use broken_references::Referent;
pub use overview::{Card, Overview};
pub use sheet::Blank;
pub use usage::Usage;
pub use waste_view::WasteView;
pub use watch::{FolderState, FolderWatches, LiveIndex};

use super::effect::Effect;
use super::event::Event;
use super::jobs::Cached;
use super::notices::{Purpose, Question};
use super::preferences::ToRemember;
use crate::base::FileError;
use crate::base::language::{t, tr};
use crate::base::transaction::FileChange;
use crate::base::words::first_few;
use crate::document::{Direction, Document};
use crate::project::{Index, Renames};
use crate::xml::Encoding;
use rewriting::RewriteHistory;
use std::collections::HashSet;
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
    /// Asks for the set that the selected images move to.
    ChooseSetToMoveTo,
    /// That set has no unsaved changes in any tab.
    MoveTo(PathBuf),
    /// Points the references to images that were cut from another imageset at their copies here.
    AdoptReferences(PathBuf, Renames),
    ShowWaste(bool),
    /// Points the references to a group of duplicates at the copy with the second index.
    KeepOne(usize, usize),
    /// References were changed in these files.
    Rewritten(Arc<[FileChange]>),
    /// Undoes or redoes such a change.
    Travel(Direction),
    /// With whether that has worked.
    Travelled(Direction, bool),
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
    rewrites: RewriteHistory,
    /// Only while it is shown.
    waste: Option<WasteView>,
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

    pub fn waste(&self) -> Option<&WasteView> {
        self.waste.as_ref()
    }

    /// Whether the next step to undo or to redo is a change of references.
    pub fn has_rewrite(&self, direction: Direction, document: &Document) -> bool {
        self.rewrites.next(direction, document.steps().1).is_some()
    }

    pub fn is_busy(&self) -> bool {
        let is_indexing = self.root.is_some() && self.usage().is_none() && self.failure().is_none();
        is_indexing && !self.usage.has_failed()
            || self.usage.progress().is_some()
            || self.waste().and_then(WasteView::progress).is_some()
    }

    pub fn invalidate(&mut self) {
        self.usage.invalidate();
    }

    pub fn update(
        &mut self,
        action: FolderAction,
        document: &Document,
        encoding: Option<Encoding>,
    ) -> Effect {
        let (path, position, live) =
            (document.path().to_owned(), document.steps().1, self.live().cloned());
        match action {
            FolderAction::Choose => {
                return Effect::ask_path(
                    Purpose::DataFolder,
                    document.folder().join(""),
                    |path, _| check(path),
                );
            }
            FolderAction::Chosen(root) => return self.set_root(Some(root), true, document),
            FolderAction::SetMoved(_) if self.is_chosen => {
                return self.set_root(self.root.clone(), true, document);
            }
            FolderAction::SetMoved(root) => return self.set_root(root, false, document),
            FolderAction::FixReferences(wrong, right) => {
                return live.map_or(Effect::None, |live| {
                    broken_references::fix(live, document, wrong, right)
                });
            }
            FolderAction::ChooseSetToMoveTo => {
                return Effect::ask_path(
                    Purpose::SetToMoveTo,
                    document.folder().join(""),
                    |to, _| Effect::Workspace(Event::MoveTo(to)),
                );
            }
            FolderAction::MoveTo(to) => return moving::move_selection(live, [path, to], encoding),
            FolderAction::AdoptReferences(from, mut renames) => {
                renames.new_set = Some(document.header().name.clone());
                let names: HashSet<_> = document.content().images().map(|it| &*it.name).collect();
                renames.images.retain(|_, new| names.contains(&**new));
                return live.map_or(Effect::None, |live| {
                    rewriting::redirect(live, path, vec![(from, renames)])
                });
            }
            FolderAction::ShowWaste(is_shown) => {
                self.waste = is_shown.then(|| self.waste.take().unwrap_or_default())
            }
            FolderAction::KeepOne(group, copy) => {
                return self.keep_one(group, copy, path).unwrap_or_default();
            }
            FolderAction::Rewritten(files) => self.rewrites.record(position, files),
            FolderAction::Travel(direction) => {
                let next = live.zip(self.rewrites.next(direction, position).cloned());
                return next.map_or(Effect::None, |(live, files)| {
                    rewriting::travel(live, path, files, direction)
                });
            }
            FolderAction::Travelled(direction, has_worked) => {
                self.rewrites.travel(direction, has_worked)
            }
        }
        Effect::None
    }

    fn keep_one(&self, group: usize, copy: usize, imageset: PathBuf) -> Option<Effect> {
        let (sets, left) = self.waste()?.found()?.waste.duplicates.get(group)?.keeping(copy);
        let redirect = rewriting::redirect(self.live()?.clone(), imageset, sets);
        let text = tr!(
            "These have another offset or auto-scaling, so their references stay: {}.",
            first_few(&left, ", ")
        );
        Some(match left.is_empty() {
            true => redirect,
            false => {
                Effect::ask(Question::message(t("Some copies are drawn differently"), text), |_| {
                    redirect
                })
            }
        })
    }

    fn set_root(&mut self, root: Option<PathBuf>, is_chosen: bool, document: &Document) -> Effect {
        (self.root, self.is_chosen) = (root, is_chosen);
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
        if let Some((waste, watch)) = self.waste.as_mut().zip(self.watch.as_ref()) {
            waste.refresh(waker, &watch.live);
        }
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
