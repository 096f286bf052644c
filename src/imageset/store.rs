//! An imageset on disk, together with its side file.

use super::OpenError;
use super::open::{Stamp, open_as};
use super::{Imageset, oriented, to_bytes};
use crate::base::FileError;
use crate::base::files::read_limited;
use crate::base::language::{t, tr};
use crate::base::transaction::{self, FileChange};
use crate::xml::Encoding;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// What the two files held. The default is that neither exists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamps {
    imageset: Option<Stamp>,
    oriented: Option<Stamp>,
}

pub struct Loaded {
    pub set: Imageset,
    pub stamps: Stamps,
    /// What the user should know. Each names its file.
    pub notices: Vec<String>,
    /// Says so, and names the file, if the encoding may be the wrong one. It is not in `notices`.
    pub encoding_notice: Option<FileError>,
}

/// `named` is as for [`open_as`].
pub fn load(path: &Path, named: Option<Encoding>) -> Result<Loaded, OpenError> {
    let settled = transaction::settle(path)?;
    let opened = open_as(path, named)?;
    let mut set = opened.set;
    let mut stamps = Stamps { imageset: Some(opened.stamp), oriented: None };
    let encoding_notice = opened.notice.map(|notice| FileError::new(path, notice));
    let mut notices =
        settled.map_or(Vec::new(), |settled| match settled.disagreements.is_empty() {
            true => {
                vec![FileError::new(
                    path,
                    t("its last save was cut short, and its files agree again now"),
                )]
            }
            false => settled.disagreements,
        });
    let side = oriented::path_beside(path);
    if side.exists() {
        // A side file that fails has no stamp, so it counts as someone else's and is left alone.
        match attach_side_file(&mut set, &side) {
            Ok((stamp, strays)) => {
                stamps.oriented = Some(stamp);
                let notice = tr!("no image has the name given for {n} box, kept in the file"
                    | "no image has the name given for {n} boxes, kept in the file" % strays);
                notices.extend((strays > 0).then(|| FileError::new(&side, notice)));
            }
            Err(error) => notices.push(error),
        }
    }
    let notices = notices.iter().map(FileError::to_string).collect();
    Ok(Loaded { set, stamps, notices, encoding_notice })
}

fn attach_side_file(set: &mut Imageset, side: &Path) -> Result<(Stamp, usize), FileError> {
    let bytes = read_limited(side)?;
    let text = str::from_utf8(&bytes).map_err(|error| FileError::new(side, error))?;
    let strays = oriented::attach(set, text).map_err(|cause| FileError::new(side, cause))?;
    Ok((Stamp::of(&bytes), strays))
}

/// The file, if any, that saving would replace although it holds something other than `known`.
pub fn changed(set: &Imageset, path: &Path, known: Stamps) -> Option<PathBuf> {
    let differs = |path: &Path, known| Stamp::of_file(path).is_some_and(|now| Some(now) != known);
    let side = oriented::path_beside(path);
    if differs(path, known.imageset) {
        Some(path.to_owned())
    } else {
        (differs(&side, known.oriented) && oriented::write(set).is_some()).then_some(side)
    }
}

/// The file, if any, that saving at another set's `path` would replace or remove.
pub fn in_the_way(set: &Imageset, path: &Path) -> Option<PathBuf> {
    let side = oriented::path_beside(path);
    changed(set, path, Stamps::default()).or(is_readable_side_file(&side).then_some(side))
}

/// One that can't be read is never adopted, and may be a later release's.
fn is_readable_side_file(side: &Path) -> bool {
    side.is_file() && attach_side_file(&mut Imageset::new("", ""), side).is_ok()
}

/// Writes both files. `known` is what the set last saw at `path`, or `None` if that is not its
/// file. A side file that the set doesn't need goes, since the next reader would adopt it.
pub fn save(set: &Imageset, path: &Path, known: Option<Stamps>) -> Result<Stamps, FileError> {
    save_with(set, path, known, known.is_none(), Vec::new())
}

/// The same together with `others`: all the files change, or none. Unless `may_replace`, a file
/// that holds something other than `known` stops it.
pub fn save_with(
    set: &Imageset,
    path: &Path,
    known: Option<Stamps>,
    may_replace: bool,
    mut others: Vec<FileChange>,
) -> Result<Stamps, FileError> {
    let (files, stamps) = changes(set, path, known)?;
    others.extend(files);
    // Only now, so that the commit sees any change that this doesn't.
    if let Some(file) = changed(set, path, known.unwrap_or_default()).filter(|_| !may_replace) {
        return Err(FileError::new(&file, t("it has been changed meanwhile; try again")));
    }
    transaction::commit(path, &others).map(|()| stamps)
}

/// What saving would write, and the stamps of that.
pub fn changes(
    set: &Imageset,
    path: &Path,
    known: Option<Stamps>,
) -> Result<(Vec<FileChange>, Stamps), FileError> {
    let mut files = Vec::new();
    let bytes = to_bytes(set).map_err(|cause| FileError::new(path, cause))?;
    let side_text = oriented::write(set);
    let side = oriented::path_beside(path);
    let is_obsolete = || match known {
        Some(known) => known.oriented.is_some() && Stamp::of_file(&side) == known.oriented,
        None => is_readable_side_file(&side),
    };
    let oriented = side_text.as_ref().map(|text| Stamp::of(text.as_bytes()));
    let stamps = Stamps { imageset: Some(Stamp::of(&bytes)), oriented };
    // A device or a pipe has nothing to read.
    let held_by = |path: &Path| path.is_file().then(|| std::fs::read(path).ok())?;
    if side_text.is_some() || is_obsolete() {
        files.push(FileChange { old: held_by(&side), new: side_text.map(Into::into), path: side });
    }
    files.push(FileChange { path: path.to_owned(), old: held_by(path), new: Some(bytes) });
    Ok((files, stamps))
}
