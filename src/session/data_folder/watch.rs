//! Keeping a data folder's index up to date in the background, for all the tabs in it.

use crate::base::{FileError, Progress};
use crate::project::{FolderFinding, Index, findings_beside_images};
use crate::xml::Encoding;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::task::Waker;
use std::time::{Duration, Instant};

/// The folder is polled, because that works on network drives too.
const LEAST_PAUSE: Duration = Duration::from_secs(1);
/// The pause is this many times as long as a scan took, so that a large folder costs little.
const PAUSE_FACTOR: u32 = 20;

/// The folder at one moment.
pub struct FolderState {
    pub index: Arc<Index>,
    pub findings: Vec<FolderFinding>,
}

type Scan = Result<Arc<FolderState>, FileError>;

/// The latest index of a folder. A job may hold it, since it doesn't keep the watch running.
#[derive(Clone)]
pub struct LiveIndex(Arc<Live>);

struct Live {
    root: PathBuf,
    encoding: Option<Encoding>,
    /// With a number that goes up whenever it changes.
    last: Mutex<Option<(u64, Scan)>>,
    /// Held during a scan, so that an older one never replaces a newer.
    scanning: Mutex<()>,
    progress: Progress,
}

impl LiveIndex {
    pub fn root(&self) -> &Path {
        &self.0.root
    }

    /// `None` until the first scan has ended.
    pub fn last(&self) -> Option<(u64, Scan)> {
        self.0.last.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn fraction(&self) -> f32 {
        self.0.progress.fraction()
    }

    /// Reads what has changed on disk.
    pub fn scan(&self) -> Scan {
        let Live { root, encoding, last, scanning, progress } = &*self.0;
        let _turn = scanning.lock().unwrap_or_else(PoisonError::into_inner);
        let (number, before) = self.last().unzip();
        let index = match &before {
            Some(Ok(state)) => match state.index.updated(progress).transpose() {
                Some(index) => index,
                None => return Ok(state.clone()),
            },
            _ => Index::of(root, *encoding, progress),
        };
        let scan = index.map(|index| {
            FolderState { findings: findings_beside_images(&index), index: index.into() }.into()
        });
        let has_changed = scan.is_ok() || !matches!(before, Some(Err(_)));
        let number = number.unwrap_or(0) + u64::from(has_changed);
        *last.lock().unwrap_or_else(PoisonError::into_inner) = Some((number, scan.clone()));
        scan
    }
}

/// Watches until it is dropped.
pub struct FolderWatch {
    pub live: LiveIndex,
}

impl FolderWatch {
    fn start(root: PathBuf, encoding: Option<Encoding>, waker: Waker) -> Self {
        let (last, scanning, progress) = Default::default();
        let live = LiveIndex(Arc::new(Live { root, encoding, last, scanning, progress }));
        let watched = live.clone();
        std::thread::spawn(move || {
            let mut seen = None;
            while !watched.0.progress.is_cancelled() {
                let started = Instant::now();
                _ = watched.scan();
                let number = watched.last().map(|(number, _)| number);
                // The first scan reads every file, and the later ones hardly any.
                let took = if seen.is_some() { started.elapsed() } else { Duration::ZERO };
                if std::mem::replace(&mut seen, number) != number {
                    waker.wake_by_ref();
                }
                std::thread::sleep(LEAST_PAUSE.max(PAUSE_FACTOR * took));
            }
        });
        Self { live }
    }
}

impl Drop for FolderWatch {
    fn drop(&mut self) {
        self.live.0.progress.cancel();
    }
}

/// One watch for each folder that something still holds.
pub struct FolderWatches {
    waker: Waker,
    watches: Vec<Weak<FolderWatch>>,
}

impl FolderWatches {
    pub fn new(waker: Waker) -> Self {
        Self { waker, watches: Vec::new() }
    }

    pub fn watch(&mut self, root: &Path, encoding: Option<Encoding>) -> Arc<FolderWatch> {
        self.watches.retain(|watch| watch.strong_count() > 0);
        let is_it = |watch: &Arc<FolderWatch>| {
            watch.live.root() == root && watch.live.0.encoding == encoding
        };
        self.watches.iter().filter_map(Weak::upgrade).find(is_it).unwrap_or_else(|| {
            let watch = Arc::new(FolderWatch::start(root.to_owned(), encoding, self.waker.clone()));
            self.watches.push(Arc::downgrade(&watch));
            watch
        })
    }
}
