//! Changing several files, all or none.
//!
//! A journal is written first, and locked by its writer. Each file's new and old content is then
//! put beside it, which is where a full disk shows. From there on it takes only renames, and the
//! last of those marks the journal as done. A journal whose lock is free was left by a process
//! that died: the next to come by puts the old files back, or if it is done, only tidies up.

use super::files::{
    StoredPath, checksum, copy_permissions, file_name, folder_of, link_target, relative_path,
    write_atomically,
};
use super::language::{t, tr};
use super::write_lock::WriteLock;
use super::{FileError, versioned};
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

const VERSION: u32 = 1;
const OPEN: &str = "atlasbox-journal";
const DONE: &str = "atlasbox-done";

/// `None` is a file that isn't there.
pub struct FileChange {
    pub path: PathBuf,
    /// What it must still hold.
    pub old: Option<Vec<u8>>,
    pub new: Option<Vec<u8>>,
}

#[derive(Serialize, Deserialize)]
struct Journal {
    /// Part of the names of the copies.
    id: u64,
    files: Vec<JournalEntry>,
}

#[derive(Serialize, Deserialize)]
struct JournalEntry {
    /// From the journal's folder.
    path: StoredPath,
    old: Option<u64>,
    new: Option<u64>,
}

/// A file of the journal, with its two copies.
struct Staged {
    target: PathBuf,
    new_copy: PathBuf,
    old_copy: PathBuf,
    old: Option<u64>,
    new: Option<u64>,
}

/// A change that was cut short, and has been ended.
#[derive(Default)]
pub struct Settled {
    /// The files that were edited after the change had reached them, and so were not put back.
    pub disagreements: Vec<FileError>,
}

/// The journal goes beside `main`, where [`settle`] looks for it.
pub fn commit(main: &Path, changes: &[FileChange]) -> Result<(), FileError> {
    let _lock = WriteLock::take(main)?;
    if let [change @ FileChange { path, new: Some(new), .. }] = changes
        && path == main
    {
        refuse_changed(change)?;
        return write_atomically(path, new);
    }
    if let Some(first) = settle(main)?.and_then(|it| it.disagreements.into_iter().next()) {
        return Err(first);
    }
    changes.iter().try_for_each(check)?;
    let path = journal_of(main, OPEN);
    let journal = Journal::of(changes, folder_of(main))?;
    let mut file = File::create_new(&path).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => {
            FileError::new(main, t("another atlasbox is saving it; try again"))
        }
        _ => FileError::writing(main, &error),
    })?;
    // Where there are no locks, nothing is taken for abandoned either.
    _ = file.try_lock();
    let staged = journal.staged(folder_of(main));
    let written = file
        .write_all(versioned::write(&journal, VERSION).as_bytes())
        .and_then(|()| file.sync_all());
    let done = journal_of(main, DONE);
    let outcome = (written.map_err(|error| FileError::writing(main, &error)))
        .and_then(|()| put_in_place(changes, &staged))
        .and_then(|()| fs::rename(&path, &done).map_err(|error| FileError::writing(main, &error)));
    if outcome.is_err() {
        roll_back(&staged)?;
    }
    tidy_up(&staged, if outcome.is_ok() { &done } else { &path });
    outcome.map_err(|error| error.followed_by(t(". No file was changed")))
}

fn check(change: &FileChange) -> Result<(), FileError> {
    if fs::metadata(&change.path).is_ok_and(|metadata| metadata.permissions().readonly()) {
        return Err(FileError::new(&change.path, t("it can't be written: the file is read-only")));
    }
    refuse_changed(change)
}

fn refuse_changed(FileChange { path, old, .. }: &FileChange) -> Result<(), FileError> {
    // A device or a pipe has nothing to read.
    match path.is_file().then(|| fs::read(path).ok()).flatten() == *old {
        true => Ok(()),
        false => Err(FileError::new(path, t("it has been changed meanwhile; try again"))),
    }
}

fn put_in_place(changes: &[FileChange], staged: &[Staged]) -> Result<(), FileError> {
    for (change, staged) in changes.iter().zip(staged) {
        for (copy, bytes) in [(&staged.new_copy, &change.new), (&staged.old_copy, &change.old)] {
            let written =
                bytes.as_ref().map_or(Ok(()), |bytes| write_copy(copy, bytes, &staged.target));
            written.map_err(|error| FileError::writing(&change.path, &error))?;
        }
    }
    // Writing the copies may have taken a while.
    changes.iter().try_for_each(check)?;
    changes.iter().zip(staged).try_for_each(|(change, staged)| {
        let moved = match change.new {
            Some(_) => fs::rename(&staged.new_copy, &staged.target),
            None => fs::remove_file(&staged.target),
        };
        moved.map_err(|error| FileError::writing(&change.path, &error))
    })
}

fn write_copy(path: &Path, bytes: &[u8], original: &Path) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    file.write_all(bytes)?;
    fs::metadata(original).map_or(Ok(()), |old| copy_permissions(&old, &file))?;
    file.sync_all()
}

/// Only files that hold what was written: anything else is someone's later work.
fn roll_back(staged: &[Staged]) -> Result<(), FileError> {
    let is_ours = |it: &&Staged| {
        it.new != it.old && fs::read(&it.target).ok().map(|it| checksum(&it)) == it.new
    };
    staged.iter().filter(is_ours).try_for_each(|Staged { target, old_copy, old, .. }| {
        let restored =
            if old.is_some() { fs::rename(old_copy, target) } else { fs::remove_file(target) };
        restored.map_err(|error| {
            FileError::new(
                target,
                tr!("a save was cut short, and this can't be put back: {error}", error),
            )
        })
    })
}

fn tidy_up(staged: &[Staged], journal: &Path) {
    let copies = staged.iter().flat_map(|it| [&*it.new_copy, &it.old_copy]);
    copies.chain([journal]).for_each(|path| _ = fs::remove_file(path));
}

/// Ends a change round `main` that was cut short, if there is one.
pub fn settle(main: &Path) -> Result<Option<Settled>, FileError> {
    let open = settle_journal(&journal_of(main, OPEN))?;
    Ok(open.or(settle_journal(&journal_of(main, DONE))?))
}

pub fn is_journal(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == OPEN || ending == DONE)
}

pub fn settle_journal(path: &Path) -> Result<Option<Settled>, FileError> {
    let Some(mut file) = File::open(path).ok().filter(|file| file.try_lock().is_ok()) else {
        return Ok(None);
    };
    let mut text = String::new();
    _ = file.read_to_string(&mut text);
    let staged = match versioned::read::<Journal>(&text, VERSION) {
        Ok(journal) => journal.staged(folder_of(path)),
        Err(cause) if versioned::is_newer(&text, VERSION) => {
            return Err(FileError::new(path, cause));
        }
        // Nothing is touched until the journal is whole.
        Err(_) => Vec::new(),
    };
    let mut settled = Settled::default();
    if path.extension().is_some_and(|ending| ending == OPEN) {
        settled.disagreements = staged.iter().filter_map(disagreement).collect();
        roll_back(&staged)?;
    }
    tidy_up(&staged, path);
    // On some Windows drives a deleted file stays until it is closed.
    drop(file);
    Ok((!path.exists()).then_some(settled))
}

fn disagreement(staged: &Staged) -> Option<FileError> {
    let now = fs::read(&staged.target).ok().map(|bytes| checksum(&bytes));
    let was_replaced =
        !staged.new_copy.exists() && (staged.old.is_none() || staged.old_copy.exists());
    let path = dunce::canonicalize(&staged.target).unwrap_or(staged.target.clone());
    (was_replaced && now != staged.old && now != staged.new).then(|| {
        let cause =
            t("it was edited after a save was cut short, so it keeps that save's change and \
             disagrees with the other files, which were put back; check it");
        FileError::new(&path, cause)
    })
}

fn journal_of(main: &Path, ending: &str) -> PathBuf {
    // A file's own name may leave no room for more.
    folder_of(main).join(format!(".{:016x}.{ending}", checksum(file_name(main).as_bytes())))
}

impl Journal {
    fn of(changes: &[FileChange], folder: &Path) -> Result<Self, FileError> {
        let entry = |FileChange { path, old, new }: &FileChange| {
            let target = link_target(path).map_err(|error| FileError::writing(path, &error))?;
            let [old, new] = [old, new].map(|bytes| bytes.as_deref().map(checksum));
            Ok(JournalEntry { path: relative_path(&target, folder).into(), old, new })
        };
        let id = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64;
        Ok(Self { id, files: changes.iter().map(entry).collect::<Result<_, FileError>>()? })
    }

    fn staged(&self, folder: &Path) -> Vec<Staged> {
        let of_entry = |(number, entry): (usize, &JournalEntry)| {
            let target = folder.join(PathBuf::from(entry.path.clone()));
            let copy =
                |ending| target.with_file_name(format!(".atlasbox-{}-{number}.{ending}", self.id));
            Staged {
                new_copy: copy("new"),
                old_copy: copy("old"),
                old: entry.old,
                new: entry.new,
                target,
            }
        };
        self.files.iter().enumerate().map(of_entry).collect()
    }
}
