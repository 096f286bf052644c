//! An imageset on disk, together with its side file.

use super::read::{Stamp, open, read_limited};
use super::{Imageset, oriented, render};
use crate::base::files::write_atomically;
use crate::base::{FileError, words};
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
}

pub fn load(path: &Path) -> Result<Loaded, FileError> {
    let opened = open(path)?;
    let mut set = opened.set;
    let mut stamps = Stamps { imageset: Some(opened.stamp), oriented: None };
    let mut notices = Vec::from_iter(opened.notice.map(|notice| FileError::new(path, notice)));
    let side = oriented::path_beside(path);
    if side.exists() {
        // A side file that fails has no stamp, so it counts as someone else's and is left alone.
        match attach_side_file(&mut set, &side) {
            Ok((stamp, strays)) => {
                stamps.oriented = Some(stamp);
                let boxes = words::count(strays, "oriented box");
                let notice = format!("no image has the name given for {boxes}, kept in the file");
                notices.extend((strays > 0).then(|| FileError::new(&side, notice)));
            }
            Err(error) => notices.push(error),
        }
    }
    Ok(Loaded { set, stamps, notices: notices.iter().map(FileError::to_string).collect() })
}

fn attach_side_file(set: &mut Imageset, side: &Path) -> Result<(Stamp, usize), FileError> {
    let bytes = read_limited(side)?;
    let text = str::from_utf8(&bytes).map_err(|error| FileError::new(side, error))?;
    let strays = oriented::attach(set, text).map_err(|cause| FileError::new(side, cause))?;
    Ok((Stamp::of(&bytes), strays))
}

/// The file, if any, that saving would replace although it holds something other than `known`.
pub fn endangered(set: &Imageset, path: &Path, known: Stamps) -> Option<PathBuf> {
    let differs = |path: &Path, known| Stamp::of_file(path).is_some_and(|now| Some(now) != known);
    let side = oriented::path_beside(path);
    if differs(path, known.imageset) {
        Some(path.to_owned())
    } else {
        (differs(&side, known.oriented) && oriented::write(set).is_some()).then_some(side)
    }
}

/// Writes both files. A side file that is no longer needed goes, if it is as `known` says.
pub fn save(set: &Imageset, path: &Path, known: Stamps) -> Result<Stamps, FileError> {
    let (text, side_text) = (render(set).text, oriented::write(set));
    let side = oriented::path_beside(path);
    let old_side = read_limited(&side).ok();
    // The side file goes first and is put back on failure, so that the two never disagree.
    match &side_text {
        Some(side_text) => write_atomically(&side, side_text.as_bytes())?,
        None if known.oriented.is_some() && Stamp::of_file(&side) == known.oriented => {
            std::fs::remove_file(&side).map_err(|error| FileError::writing(&side, &error))?;
        }
        None => {}
    }
    write_atomically(path, text.as_bytes()).inspect_err(|_| match old_side {
        Some(old) => _ = write_atomically(&side, &old),
        None if side_text.is_some() => _ = std::fs::remove_file(&side),
        None => {}
    })?;
    let stamp = |text: &String| Stamp::of(text.as_bytes());
    Ok(Stamps { imageset: Some(stamp(&text)), oriented: side_text.as_ref().map(stamp) })
}
