//! Unsaved work, written in the background and offered again after a crash.
//!
//! Each unsaved document has one recovery file, and a PNG if its pixels are unsaved too.
//! Its editor holds a lock on a file beside them.
//! The system drops the lock when the process dies, so a file whose lock is free has been abandoned.

use super::saved_names::OldNames;
use super::{Content, Document, Pixels, SavedNames};
use crate::base::files::{StoredPath, folder_of, write_atomically};
use crate::base::{FileError, transaction, versioned};
use crate::imageset::store::Stamps;
use crate::imageset::{oriented, parse_as, render};
use crate::texture::{Fingerprint, Texture};
use crate::xml::Encoding;
use serde::{Deserialize, Serialize};
use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

const VERSION: u32 = 3;
/// A burst of edits is written once, at most this long after it began.
const DELAY: Duration = Duration::from_millis(400);

#[derive(Serialize, Deserialize)]
struct RecoveryFile {
    path: StoredPath,
    stamps: Option<Stamps>,
    imageset: String,
    oriented: Option<String>,
    /// Version 1 has none, and saved as UTF-8.
    encoding: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_encoding_in_doubt: bool,
    /// What the data folder still calls the things that were renamed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    old_names: Option<OldNames>,
    pixels: Option<StoredPixels>,
    source: Option<StoredPath>,
}

#[derive(Serialize, Deserialize)]
struct StoredPixels {
    /// Part of the PNG's name, so that the new one is whole before anything names it.
    print: Fingerprint,
    on_disk: Option<Fingerprint>,
}

struct Unsaved {
    content: Arc<Content>,
    path: PathBuf,
    stamps: Option<Stamps>,
    saved_names: Option<Arc<SavedNames>>,
    pixels: Option<Pixels>,
    source: Option<PathBuf>,
}

/// A recovery file that no other editor will touch while this value lives.
pub struct Claim {
    file: PathBuf,
    lock: Option<File>,
}

impl Claim {
    fn on(file: PathBuf) -> std::io::Result<Self> {
        let lock = File::create(file.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { file, lock: Some(lock) })
    }

    fn fresh(folder: &Path) -> std::io::Result<Self> {
        fs::create_dir_all(folder)?;
        let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        Self::on(folder.join(format!("{now}-{}.json", std::process::id())))
    }

    fn png(&self, print: Fingerprint) -> PathBuf {
        self.file.with_extension(format!("{:016x}.png", print.0))
    }

    fn remove_pngs_except(&self, kept: Option<&Path>) {
        let files =
            folder_of(&self.file).read_dir().into_iter().flatten().flatten().map(|it| it.path());
        let is_own = |path: &PathBuf| {
            path.extension().is_some_and(|it| it == "png")
                && path.with_extension("").with_extension("json") == self.file
        };
        files
            .filter(|path| is_own(path) && Some(&**path) != kept)
            .for_each(|path| _ = fs::remove_file(path));
    }

    fn discard(self) {
        _ = fs::remove_file(&self.file);
        self.remove_pngs_except(None);
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        drop(self.lock.take());
        if !self.file.exists() {
            _ = fs::remove_file(self.file.with_extension("lock"));
        }
    }
}

/// Work that an editor left behind. Dropping this leaves it for the next start.
pub struct Abandoned {
    pub document: Document,
    pub copy: Claim,
    /// Files that a save had changed when the editor died, and that could not be put back.
    pub disagreements: Vec<FileError>,
}

impl Abandoned {
    /// All in `folder`, the oldest first. Files that can't be read are left as they are, and so are
    /// older copies of one document, for the next start.
    pub fn find(folder: &Path) -> Vec<Self> {
        let entries = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let mut files: Vec<_> =
            entries.filter(|path| path.extension().is_some_and(|e| e == "json")).collect();
        files.sort();
        let read = files.into_iter().rev().filter_map(|file| Self::read(Claim::on(file).ok()?));
        let mut paths = HashSet::new();
        let mut found: Vec<_> = read.filter(|it| paths.insert(it.document.path.clone())).collect();
        found.reverse();
        found
    }

    fn read(claim: Claim) -> Option<Self> {
        let text = fs::read_to_string(&claim.file).ok()?;
        let stored: RecoveryFile = versioned::read(&text, VERSION).ok()?;
        let encoding =
            stored.encoding.as_deref().map_or(Some(Encoding::UTF_8), Encoding::from_label);
        let mut set = parse_as(stored.imageset, encoding?).ok()?;
        set.header.is_encoding_in_doubt = stored.is_encoding_in_doubt;
        if let Some(side) = stored.oriented {
            oriented::attach(&mut set, &side).ok()?;
        }
        let mut document = Document::new(set, stored.path.into(), stored.stamps);
        // The editor may have died in the middle of saving it. If this fails, the next save says why.
        let settled = transaction::settle(&document.path).ok().flatten().unwrap_or_default();
        if let Some(old) = stored.old_names {
            document.saved_names = Some(SavedNames::recovered(&document.content, old).into());
        }
        if let Some(StoredPixels { print, on_disk }) = stored.pixels {
            document.pixels = Some(Pixels::new(Texture::open(claim.png(print)).ok()?, on_disk));
        }
        document.source = stored.source.map(Into::into);
        document.history.mark_unsaved();
        Some(Self { document, copy: claim, disagreements: settled.disagreements })
    }

    pub fn discard(self) {
        self.copy.discard();
    }
}

enum Order {
    Keep(Unsaved),
    Forget,
    Adopt(Claim),
}

/// Keeps one editor's recovery files up to date, each under a key of the caller's. Dropping it
/// finishes the last orders.
pub struct RecoveryWriter {
    orders: Option<Sender<(u64, Order)>>,
    failures: Receiver<FileError>,
    thread: Option<JoinHandle<()>>,
}

impl RecoveryWriter {
    pub fn new(folder: PathBuf) -> Self {
        let ((orders, inbox), (report, failures)) = (channel(), channel());
        let thread = std::thread::spawn(move || serve(&folder, &inbox, &report));
        Self { orders: Some(orders), failures, thread: Some(thread) }
    }

    pub fn keep(&self, key: u64, document: &Document) {
        let (content, path) = (document.content.clone(), document.path.clone());
        let (stamps, saved_names) = (document.stamps, document.saved_names.clone());
        let pixels = document.pixels.clone().filter(|pixels| !pixels.is_saved());
        let source = document.source.clone();
        self.send(key, Order::Keep(Unsaved { content, path, stamps, saved_names, pixels, source }));
    }

    /// Takes over the copy of restored work, so that there is no moment without one on disk.
    pub fn adopt(&self, key: u64, copy: Claim) {
        self.send(key, Order::Adopt(copy));
    }

    pub fn forget(&self, key: u64) {
        self.send(key, Order::Forget);
    }

    pub fn failure(&self) -> Option<FileError> {
        self.failures.try_iter().last()
    }

    fn send(&self, key: u64, order: Order) {
        if let Some(orders) = &self.orders {
            _ = orders.send((key, order));
        }
    }
}

impl Drop for RecoveryWriter {
    fn drop(&mut self) {
        drop(self.orders.take());
        _ = self.thread.take().map(JoinHandle::join);
    }
}

fn serve(folder: &Path, inbox: &Receiver<(u64, Order)>, report: &Sender<FileError>) {
    let mut claims = HashMap::new();
    while let Ok(first) = inbox.recv() {
        let due = Instant::now() + DELAY;
        let later = || inbox.recv_timeout(due.checked_duration_since(Instant::now())?).ok();
        let mut unsaved = BTreeMap::new();
        for (key, order) in std::iter::once(first).chain(std::iter::from_fn(later)) {
            match order {
                Order::Keep(newest) => _ = unsaved.insert(key, newest),
                Order::Adopt(copy) => _ = claims.insert(key, copy),
                Order::Forget => {
                    unsaved.remove(&key);
                    _ = claims.remove(&key).map(Claim::discard);
                }
            }
        }
        for (key, unsaved) in unsaved {
            if let Err(error) = write(folder, claims.entry(key), unsaved) {
                _ = report.send(error);
            }
        }
    }
}

fn write(folder: &Path, claim: Entry<'_, u64, Claim>, unsaved: Unsaved) -> Result<(), FileError> {
    let claim = match claim {
        Entry::Occupied(claim) => claim.into_mut(),
        Entry::Vacant(place) => {
            place.insert(Claim::fresh(folder).map_err(|e| FileError::writing(folder, &e))?)
        }
    };
    let png = unsaved.pixels.as_ref().map(|pixels| claim.png(pixels.print));
    if let Some((png, pixels)) =
        png.as_ref().filter(|png| !png.exists()).zip(unsaved.pixels.as_ref())
    {
        write_atomically(png, &pixels.texture.to_png_quickly())?;
    }
    let set = unsaved.content.to_imageset();
    let stored = RecoveryFile {
        path: unsaved.path.into(),
        stamps: unsaved.stamps,
        imageset: render(&set).text,
        oriented: oriented::write(&set),
        encoding: Some(set.header.encoding().name().to_owned()),
        is_encoding_in_doubt: set.header.is_encoding_in_doubt,
        old_names: unsaved.saved_names.and_then(|names| names.for_recovery(&unsaved.content)),
        pixels: unsaved.pixels.map(|Pixels { print, on_disk, .. }| StoredPixels { print, on_disk }),
        source: unsaved.source.map(Into::into),
    };
    write_atomically(&claim.file, versioned::write(&stored, VERSION).as_bytes())?;
    claim.remove_pngs_except(png.as_deref());
    Ok(())
}
