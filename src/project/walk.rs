//! Listing a data folder's files.

use crate::base::files::Signature;
use crate::base::language::{t, tr};
use crate::base::{FileError, Progress, limits, transaction, words};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

#[derive(Default)]
pub struct Listed {
    /// By path.
    pub files: Vec<(PathBuf, Option<Signature>)>,
    /// Folders that can't be read.
    pub failures: Vec<FileError>,
    /// Files that the settling of a save could not put back.
    pub disagreements: Vec<FileError>,
}

/// Backups, logs and hidden folders, such as version control's, are left out. A save that was cut short
/// anywhere in the folder is settled first.
pub fn list(root: &Path, progress: &Progress) -> Result<Listed, FileError> {
    root.read_dir().map_err(|error| unlisted(root, &error))?;
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_hidden = name.starts_with('.');
        let is_backup = ["~", ".bak", ".orig", ".log"].iter().any(|ending| name.ends_with(ending));
        // Its paths, such as `Items/coin.png`, would pass for references.
        let is_link_file = name.ends_with(".imageset.link.json");
        entry.depth() == 0
            || !(is_hidden || is_backup || is_link_file)
            || transaction::is_journal(entry.path())
    };
    let (mut listed, mut has_links) = (Listed::default(), false);
    for entry in WalkDir::new(root)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_wanted)
    {
        progress.check().map_err(|_| cancelled(root))?;
        match entry {
            Ok(entry) if transaction::is_journal(entry.path()) => {
                if let Some(settled) = transaction::settle_journal(entry.path())? {
                    let mut listed = list(root, progress)?;
                    listed.disagreements.extend(settled.disagreements);
                    return Ok(listed);
                }
            }
            Ok(entry) => {
                has_links |= entry.path_is_symlink();
                if entry.file_type().is_file() {
                    let signature = Signature::of(entry.path());
                    listed.files.push((entry.into_path(), signature));
                }
            }
            // A link that goes round in a circle or leads nowhere hides nothing.
            Err(error) => {
                let cause = error.io_error().filter(|it| it.kind() != std::io::ErrorKind::NotFound);
                let path = error.path().unwrap_or(root);
                listed.failures.extend(cause.map(|it| unlisted(path, it)));
            }
        }
        if listed.files.len() > limits::FOLDER_FILES {
            let limit = words::grouped(limits::FOLDER_FILES);
            let cause = tr!(
                "it has more files than the limit of {limit}; choose a folder inside it",
                limit
            );
            return Err(FileError::new(root, cause));
        }
    }
    if has_links {
        // A file counts once, and under its own path if that is in the folder.
        let mut seen: HashSet<_> = listed.files.iter().map(|(path, _)| path.clone()).collect();
        listed.files.retain(|(path, _)| {
            dunce::canonicalize(path).ok().is_none_or(|real| real == *path || seen.insert(real))
        });
    }
    Ok(listed)
}

pub fn cancelled(root: &Path) -> FileError {
    FileError::new(root, t("the search was cancelled"))
}

fn unlisted(folder: &Path, error: &std::io::Error) -> FileError {
    FileError::new(folder, tr!("it can't be listed: {error}", error))
}
