//! Finding the source files that differ from what the link file recorded.

use super::file::Link;
use crate::base::files::{Signature, file_name, folder_of, same_file};
use crate::base::language::t;
use crate::base::{FileError, Progress};
use crate::document::painting::earlier_sheets;
use crate::document::painting::gather::{counting_order, files_in};
use rayon::prelude::*;
use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

pub struct SourceFile {
    pub path: PathBuf,
    /// As the link file stores it.
    pub stored: String,
    pub hash: String,
    /// The index of its entry in the link file, perhaps under another path.
    pub entry: Option<usize>,
}

/// The source files as they are now.
pub struct Scan {
    /// Those whose bytes are as recorded, though they may have moved.
    pub(super) unchanged: Vec<SourceFile>,
    pub(super) to_read: Vec<SourceFile>,
    /// The indices of the entries that have no file any more.
    pub(super) gone: Vec<usize>,
    has_moves: bool,
}

impl Link {
    /// Each source file with its stored path. A folder that is missing or has no pictures is an error.
    fn list(&self) -> Result<Vec<(PathBuf, String)>, FileError> {
        let (mut files, mut seen) = (Vec::new(), HashSet::new());
        let is_a_file = |source: &String| self.files.iter().any(|entry| entry.file == *source);
        for source in &self.sources {
            let path = self.resolved(source);
            match path.metadata() {
                Ok(it) if it.is_dir() => {
                    for file in files_in(&path)?.0 {
                        let inner = file.strip_prefix(&path).ok().and_then(|it| it.to_str());
                        let inner = inner.ok_or_else(|| {
                            FileError::new(&file, t("its name is not Unicode; rename it"))
                        })?;
                        let stored = format!("{source}/{}", inner.replace(MAIN_SEPARATOR, "/"));
                        files.push((file, stored));
                    }
                }
                Ok(_) => files.push((path, source.clone())),
                // A single picture may be deleted, as one in a folder may.
                Err(error)
                    if error.kind() == std::io::ErrorKind::NotFound
                        && is_a_file(source)
                        && folder_of(&path).is_dir() => {}
                Err(error) => return Err(FileError::reading(&path, &error)),
            }
        }
        let textures: HashMap<_, _> = self
            .page_paths()
            .map(|it| it.with_extension("png"))
            .map(|it| (file_name(&it), it))
            .collect();
        files.retain(|(path, stored)| {
            let own = stored.rsplit('/').next().and_then(|name| textures.get(name));
            own.is_none_or(|own| !same_file(own, path))
                && (self.sources.len() == 1 || seen.insert(stored.clone()))
        });
        Ok(files)
    }

    /// Differs whenever a source file, or the link file, has been written. It reads no file.
    pub fn signatures(&self) -> Vec<(Option<Signature>, PathBuf)> {
        let listed = self.list().into_iter().flatten().map(|(path, _)| path);
        let textures = self.files.iter().flat_map(|entry| &entry.with).map(|it| self.resolved(it));
        let mut paths =
            Vec::from_iter(listed.chain(textures).chain([Self::path_beside(&self.first)]));
        paths.sort();
        paths.into_iter().map(|path| (Signature::of(&path), path)).collect()
    }

    /// The length and the CRC-32 of a file's bytes, followed by those of the files `with` it.
    pub(super) fn hash_of(&self, path: &Path, with: &[String]) -> Result<String, FileError> {
        let (mut hasher, mut length, mut buffer) = (crc32fast::Hasher::new(), 0, [0; 1 << 14]);
        let others =
            Vec::from_iter(with.iter().map(|it| self.resolved(it)).filter(|it| it.exists()));
        for path in [path].into_iter().chain(others.iter().map(PathBuf::as_path)) {
            let failed = |error| FileError::reading(path, &error);
            let mut file = std::fs::File::open(path).map_err(failed)?;
            while let read @ 1.. = file.read(&mut buffer).map_err(failed)? {
                hasher.update(&buffer[..read]);
                length += read;
            }
        }
        Ok(format!("{length}-{:08x}", hasher.finalize()))
    }
}

impl Scan {
    /// Reads every source file, but decodes none.
    pub fn of(link: &Link, progress: &Progress) -> Result<Self, FileError> {
        let entries: HashMap<_, _> =
            link.files.iter().zip(0..).map(|(it, at)| (&*it.file, at)).collect();
        let hashed = link.list()?.into_par_iter().map(|(path, stored)| {
            progress.check().map_err(|_| FileError::new(&path, t("cancelled")))?;
            let entry: Option<usize> = entries.get(&*stored).copied();
            let hash = link.hash_of(&path, entry.map_or(&[], |at| &link.files[at].with))?;
            Ok(SourceFile { path, stored, hash, entry })
        });
        let mut files = hashed.collect::<Result<Vec<_>, FileError>>()?;
        leave_out_sheets(link, &mut files);
        let inside = |source: &String| {
            files
                .iter()
                .any(|it| it.stored.strip_prefix(source).is_some_and(|it| it.starts_with('/')))
        };
        if let Some(empty) = link
            .sources
            .iter()
            .find(|it| files.is_empty() || link.resolved(it).is_dir() && !inside(it))
        {
            return Err(FileError::new(&link.resolved(empty), t("it holds no pictures")));
        }
        let mut is_gone = vec![true; link.files.len()];
        files.iter().filter_map(|file| file.entry).for_each(|at| is_gone[at] = false);
        let has_moves = follow_moves(link, &mut files, &mut is_gone);
        let is_unchanged =
            |file: &SourceFile| file.entry.is_some_and(|at| link.files[at].hash == file.hash);
        let (unchanged, mut to_read): (Vec<_>, Vec<_>) = files.into_iter().partition(is_unchanged);
        to_read.sort_by_cached_key(|file| counting_order(&file.path));
        Ok(Self {
            unchanged,
            to_read,
            gone: (0..is_gone.len()).filter(|&at| is_gone[at]).collect(),
            has_moves,
        })
    }

    /// Whether the link file has it all.
    pub fn is_as_recorded(&self) -> bool {
        self.to_read.is_empty() && self.gone.is_empty() && !self.has_moves
    }
}

/// Another atlas may have been packed into a source folder.
fn leave_out_sheets(link: &Link, files: &mut Vec<SourceFile>) {
    let unknown =
        files.iter().filter(|it| it.entry.is_none() && !link.sources.contains(&it.stored));
    let unknown = Vec::from_iter(unknown.map(|it| it.path.clone()));
    if !unknown.is_empty() {
        let all = Vec::from_iter(files.iter().map(|it| it.path.clone()));
        let sheets = HashSet::<_>::from_iter(earlier_sheets::partition(unknown, &all).0);
        files.retain(|file| !sheets.contains(&file.path));
    }
}

/// Gives a new file the entry of one that is gone, if it has the same bytes, or else if the two
/// are the only ones with their stem. Says whether there were any.
fn follow_moves(link: &Link, files: &mut [SourceFile], is_gone: &mut [bool]) -> bool {
    fn stem(stored: &str) -> &str {
        let name = stored.rsplit('/').next().unwrap_or(stored);
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }
    let gone_before = is_gone.iter().filter(|&&it| it).count();
    // A folder of identical frames that is moved keeps each name with its frame.
    for (by_hash, by_stem) in [(true, true), (true, false), (false, true)] {
        let key = |hash: &str, stored: &str| {
            (by_hash.then(|| hash.to_owned()), by_stem.then(|| stem(stored).to_owned()))
        };
        let mut pairs = HashMap::<_, (Vec<_>, Vec<_>)>::new();
        for (at, entry) in link.files.iter().enumerate().filter(|(at, _)| is_gone[*at]) {
            pairs.entry(key(&entry.hash, &entry.file)).or_default().0.push(at);
        }
        for file in files.iter_mut().filter(|file| file.entry.is_none()) {
            pairs.entry(key(&file.hash, &file.stored)).or_default().1.push(file);
        }
        for (old, mut new) in
            pairs.into_values().filter(|(old, new)| by_hash || old.len() == 1 && new.len() == 1)
        {
            new.sort_by(|a, b| a.stored.cmp(&b.stored));
            for (at, file) in old.into_iter().zip(new) {
                (file.entry, is_gone[at]) = (Some(at), false);
            }
        }
    }
    is_gone.iter().filter(|&&it| it).count() < gone_before
}
