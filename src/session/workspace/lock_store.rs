//! Remembering which boxes the user has locked or hidden, in atlasbox's own folder.

use crate::base::files::{StoredPath, folder_of, write_atomically};
use crate::base::versioned;
use crate::document::{Document, ImageId, SavedNames};
use crate::session::edit::{EditAction, Lock};
use crate::session::id::SessionId;
use crate::session::state::Session;
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::JoinHandle;

const VERSION: u32 = 1;
const MOST_SETS: usize = 200;
/// In all sets but the latest.
const MOST_BOXES: usize = 20_000;

/// An image's name as it is saved, and its x, y, width and height.
type StoredBox = (String, [i32; 4]);

#[derive(Clone, Serialize, Deserialize)]
struct SetLocks {
    path: StoredPath,
    locked: Vec<StoredBox>,
    hidden: Vec<StoredBox>,
}

#[derive(Default, Serialize, Deserialize)]
struct LockFile {
    /// The latest comes first.
    sets: Vec<SetLocks>,
}

/// Dropping it writes what has changed.
pub struct LockStore {
    file: Option<PathBuf>,
    known: LockFile,
    /// For each tab, the revision of its locks and the names that they were last noted under.
    noted: HashMap<SessionId, (u64, Arc<SavedNames>)>,
    unwritten: Vec<SetLocks>,
    writer: Option<JoinHandle<()>>,
}

impl SetLocks {
    fn path(&self) -> PathBuf {
        self.path.clone().into()
    }

    fn len(&self) -> usize {
        self.locked.len() + self.hidden.len()
    }
}

impl LockFile {
    /// `None` for a later release's file, which is left for that release.
    fn read(file: &Path) -> Option<Self> {
        let text = std::fs::read_to_string(file).unwrap_or_default();
        let is_newer = versioned::is_newer(&text, VERSION);
        (!is_newer).then(|| versioned::read(&text, VERSION).unwrap_or_default())
    }

    fn get(&self, path: &Path) -> Option<&SetLocks> {
        self.sets.iter().find(|it| it.path() == path)
    }

    fn put(&mut self, latest: SetLocks) {
        let (path, mut boxes) = (latest.path(), 0);
        self.sets.retain(|it| {
            boxes += if it.path() == path { 0 } else { it.len() };
            it.path() != path && boxes <= MOST_BOXES
        });
        if latest.len() > 0 {
            self.sets.insert(0, latest);
        }
        self.sets.truncate(MOST_SETS);
    }
}

impl LockStore {
    pub fn open(folder: Option<&Path>) -> Self {
        let file = folder.map(|folder| folder.join("locks.json"));
        let known = file.as_deref().and_then(LockFile::read).unwrap_or_default();
        Self { file, known, noted: HashMap::new(), unwritten: Vec::new(), writer: None }
    }

    /// Gives new tabs their locks, and starts writing those that have changed or were saved under
    /// other names.
    pub fn follow(&mut self, sessions: &mut [Session]) {
        self.noted.retain(|id, _| sessions.iter().any(|it| it.id() == *id));
        for session in sessions {
            if session.locks().revision() == 0 {
                session.act(self.restored(session.document()));
            }
            self.note(session);
        }
        if self.writer.as_ref().is_none_or(JoinHandle::is_finished) {
            self.start_writing();
        }
    }

    fn restored(&self, document: &Document) -> EditAction {
        let has_any = document.has_file() && !self.known.sets.is_empty();
        let stored = has_any.then(|| self.known.get(&real_path(document))).flatten();
        let [locked, hidden] = stored.map_or_else(Default::default, |it| {
            [&it.locked, &it.hidden].map(|boxes| find(boxes, document))
        });
        EditAction::RestoreLocks { locked, hidden }
    }

    fn note(&mut self, session: &Session) {
        let (document, locks) = (session.document(), session.locks());
        let Some(names) = document.saved_names() else { return };
        let before = self.noted.insert(session.id(), (locks.revision(), names.clone()));
        let is_same =
            before.is_some_and(|it| it.0 == locks.revision() && Arc::ptr_eq(&it.1, names));
        if is_same || locks.is_empty() && self.known.sets.is_empty() {
            return;
        }
        let stored = |&id: &ImageId| {
            let rect = document.content().rect_of(id).unwrap_or_default();
            Some((names.of_image(id)?.to_owned(), rect.to_array()))
        };
        let [locked, hidden] = [Lock::Locked, Lock::Hidden]
            .map(|how| Vec::from_iter(locks.ids(how).iter().filter_map(stored)));
        let set = SetLocks { path: real_path(document).into(), locked, hidden };
        if set.len() > 0 || self.known.get(&set.path()).is_some() {
            self.known.put(set.clone());
            self.unwritten.extend(self.file.is_some().then_some(set));
        }
    }

    /// A failure loses only locks, so it doesn't interrupt.
    fn start_writing(&mut self) {
        let Some(file) = self.file.clone().filter(|_| !self.unwritten.is_empty()) else { return };
        let changed = std::mem::take(&mut self.unwritten);
        self.writer = Some(std::thread::spawn(move || {
            // It is read again, since another window may have written to it.
            let Some(mut all) = LockFile::read(&file) else { return };
            changed.into_iter().for_each(|set| all.put(set));
            _ = std::fs::create_dir_all(folder_of(&file));
            _ = write_atomically(&file, versioned::write(&all, VERSION).as_bytes());
        }));
    }
}

impl Drop for LockStore {
    fn drop(&mut self) {
        _ = self.writer.take().map(JoinHandle::join);
        self.start_writing();
        _ = self.writer.take().map(JoinHandle::join);
    }
}

fn real_path(document: &Document) -> PathBuf {
    dunce::canonicalize(document.path()).unwrap_or_else(|_| document.path().to_owned())
}

/// By name, or by its box if another program has renamed the image.
fn find(boxes: &[StoredBox], document: &Document) -> Vec<ImageId> {
    let (content, Some(saved)) = (document.content(), document.saved_names()) else {
        return Vec::new();
    };
    let by_name: HashMap<_, _> = saved.referable(content).collect();
    let lost = boxes.iter().filter(|(name, _)| !by_name.contains_key(&**name));
    let mut lost: HashSet<_> = lost.map(|(_, rect)| *rect).collect();
    let renamed = content.rects().filter(|(_, rect)| lost.remove(&rect.to_array())).map(|it| it.0);
    boxes.iter().filter_map(|(name, _)| by_name.get(&**name).copied()).chain(renamed).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_sets_are_forgotten() {
        let set = |number: usize, boxes| SetLocks {
            path: PathBuf::from(number.to_string()).into(),
            locked: vec![Default::default(); boxes],
            hidden: Vec::new(),
        };
        let mut file = LockFile::default();
        (0..=MOST_SETS).for_each(|number| file.put(set(number, 1)));
        assert!(file.sets.len() == MOST_SETS && file.get(Path::new("0")).is_none());
        (1..=3).for_each(|number| file.put(set(number, MOST_BOXES)));
        assert_eq!(file.sets.len(), 2);
        file.put(set(3, 0));
        assert_eq!(file.sets.len(), 1);
    }
}
