//! A set's linked pictures: watching them, reviewing their changes, and keeping the link file.

mod jobs;

pub use jobs::OpenPage;

use super::data_folder::DataFolder;
use super::edit::Snapshot;
use super::effect::Effect;
use super::jobs::{Cached, Poll, Worker};
use super::notices::{Banner, Purpose};
use super::save::SaveAction;
use super::texture::{Review, ReviewAction, SetTexture};
use crate::base::Progress;
use crate::base::language::t;
use crate::document::Document;
use crate::document::painting::link::{Change, Link};
use crate::pack::Packing;
use jobs::Found;
use std::path::PathBuf;
use std::task::Waker;
use std::time::{Duration, Instant};

pub enum LinkAction {
    /// Asks for a folder to link the set to.
    Choose,
    Chosen(PathBuf),
    Unlink,
    /// Looks for changes again, also for those that were dismissed or undone.
    Check,
    /// Saves, and then syncs all the pages on disk.
    SyncFiles,
    /// A repack was applied with these settings.
    Repacked(Packing),
    /// The set was saved, so the link file can record what it holds.
    Saved,
    /// The link file has been written or removed.
    Written,
}

#[derive(Default)]
pub struct LinkedPictures {
    /// Those of a set that is to be linked when it is saved.
    new_sources: Vec<PathBuf>,
    /// The settings that the next save records.
    new_packing: Option<Packing>,
    /// Goes up whenever the pictures are to be looked at again.
    round: u64,
    found: Cached<(u64, PathBuf), Option<Found>>,
    /// Ends when a source file changes.
    watch: Option<Worker<()>>,
    /// With the change behind each of its rows.
    review: Option<(Review, Vec<Change>)>,
}

impl LinkedPictures {
    pub fn new(new_sources: Vec<PathBuf>) -> Self {
        Self { new_sources, ..Self::default() }
    }

    /// As it was last read.
    pub fn link(&self) -> Option<&Link> {
        self.found.get()?.as_ref()?.link.as_ref()
    }

    /// Whether the set is linked, or will be when it is saved.
    pub fn is_linked(&self) -> bool {
        self.link().is_some() || !self.new_sources.is_empty()
    }

    pub fn packing(&self) -> Option<Packing> {
        self.new_packing.or(self.link().map(|link| link.packing))
    }

    pub fn review(&self) -> Option<&Review> {
        self.review.as_ref().map(|(review, _)| review)
    }

    pub fn is_busy(&self) -> bool {
        self.found.progress().is_some()
    }

    pub fn update(
        &mut self,
        action: LinkAction,
        document: &Document,
        texture: &SetTexture,
        folder: &DataFolder,
    ) -> Effect {
        let (page, is_saved) = (
            OpenPage::of(document, texture, folder),
            document.has_file() && !document.is_modified(),
        );
        match action {
            LinkAction::Choose => {
                return Effect::ask_path(
                    Purpose::LinkedFolder,
                    document.folder().join(""),
                    |path, _| LinkAction::Chosen(path).into(),
                );
            }
            LinkAction::Chosen(_) | LinkAction::SyncFiles if !is_saved => {
                return SaveAction::SaveThen(action.into()).into();
            }
            LinkAction::Chosen(source) => return jobs::record(page, vec![source], self.packing()),
            LinkAction::SyncFiles => return jobs::sync_files(page),
            LinkAction::Unlink => {
                self.new_sources.clear();
                return self.link().cloned().map_or(Effect::None, jobs::unlink);
            }
            LinkAction::Repacked(packing) => {
                self.new_packing = Some(packing).filter(|_| self.is_linked())
            }
            LinkAction::Saved if self.is_linked() => {
                return jobs::record(page, std::mem::take(&mut self.new_sources), self.new_packing);
            }
            LinkAction::Saved => {}
            LinkAction::Written => (self.new_packing, self.round) = (None, self.round + 1),
            LinkAction::Check => {
                self.round += 1;
                return Effect::tell(t(
                    "Any changes to the linked pictures are listed on the right.",
                ));
            }
        }
        Effect::None
    }

    pub fn update_review(&mut self, action: ReviewAction, page: OpenPage) -> Effect {
        let Some((review, changes)) = &mut self.review else { return Effect::None };
        match action {
            ReviewAction::Show(index) => return review.show(index),
            ReviewAction::Tick(only, is_wanted) => review.tick(only, is_wanted),
            ReviewAction::Dismiss => self.review = None,
            ReviewAction::Accept => {
                let ticked = changes.iter().zip(&review.items).filter(|(_, row)| row.is_wanted);
                return jobs::accept(
                    page,
                    self.new_packing,
                    ticked.map(|(change, _)| change.clone()).collect(),
                );
            }
        }
        Effect::None
    }

    /// Looks at the pictures when the set is opened, and whenever one of them changes.
    pub fn refresh(
        &mut self,
        waker: &Waker,
        now: &Snapshot,
        document: &Document,
        page: impl FnOnce() -> OpenPage,
    ) -> Effect {
        if self.watch.take_if(|watch| !matches!(watch.poll(), Poll::Running)).is_some() {
            self.round += 1;
        }
        if !document.has_file() || now.art.is_none() {
            return Effect::None;
        }
        let is_new = self.found.update(waker, (self.round, document.path().to_owned()), || {
            let (page, now, packing) = (page(), now.clone(), self.new_packing);
            move |progress: &_| page.look(&now, packing, progress)
        });
        if !is_new {
            return Effect::None;
        }
        (self.review, self.watch) = (None, None);
        let outdated =
            Effect::HideBanners(|it| matches!(it, Banner::LinkFailed(_) | Banner::OtherPages(_)));
        let Some(Some(found)) = self.found.get() else { return outdated };
        self.review = found.to_review();
        self.watch = found.link.clone().map(|link| {
            let known = found.signatures.clone();
            Worker::start(waker, move |progress| {
                wait_while(progress, || link.signatures() == known)
            })
        });
        outdated.and(found.banner.clone().map_or(Effect::None, Effect::ShowBanner))
    }
}

/// It polls, because that works on network drives too, and the more seldom the longer that takes.
fn wait_while(progress: &Progress, is_unchanged: impl Fn() -> bool) {
    let mut took = Duration::ZERO;
    loop {
        std::thread::sleep(Duration::from_secs(1).max(20 * took));
        let started = Instant::now();
        if progress.is_cancelled() || !is_unchanged() {
            return;
        }
        took = started.elapsed();
    }
}
