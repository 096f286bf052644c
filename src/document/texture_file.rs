//! Which file a document's pixels are written to, and as what bytes.

use super::Pixels;
use crate::base::FileError;
use crate::base::files::file_stem;
use crate::base::language::{t, tr};
use crate::base::transaction::FileChange;
use crate::project::{Dependent, DependentSearch};
use crate::texture::{Fingerprint, Texture, Unwritable};
use std::fmt;
use std::path::{Path, PathBuf};

/// The user's word on an [`Obstacle`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TextureChoice {
    #[default]
    Ask,
    /// The same, but the files that follow the set may show other pixels.
    AskAboutFile,
    /// A new PNG, which the set then names.
    Beside,
    /// Over the texture, if its format allows.
    Anyway,
}

/// Why the texture's own file should not be written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// What it is, such as "a JPEG file".
    Format(String),
    /// Another program has written it since it was read.
    Changed,
    /// The files with these names show pixels that would change.
    Shared(String),
    /// The same, but they reach it through the set, so a new file would not help.
    Borrowed(String),
}

pub(super) enum Plan {
    Write(FileChange),
    Ask(Obstacle),
}

/// For a set whose texture is the file at `path`.
pub(super) fn plan(
    pixels: &Pixels,
    path: &Path,
    search: &DependentSearch,
    choice: TextureChoice,
) -> Result<Plan, FileError> {
    if choice == TextureChoice::Beside || !path.exists() {
        return Ok(Plan::Write(new_png(pixels.texture.to_png(), path)));
    }
    let original = std::fs::read(path).map_err(|error| FileError::reading(path, &error))?;
    let (encoded, on_disk) =
        rayon::join(|| pixels.texture.encoded_like(&original), || Texture::open(path).ok());
    let dependents = if choice == TextureChoice::Anyway { Vec::new() } else { search.run(path) };
    let is_harmed =
        |it: &Dependent| on_disk.as_ref().is_none_or(|old| it.is_harmed(old, &pixels.texture));
    let (borrowers, sharers): (Vec<_>, Vec<_>) =
        dependents.into_iter().filter(is_harmed).partition(|it| it.follows_set);
    let is_changed = || on_disk.as_ref().map(Fingerprint::of) != pixels.on_disk;
    Ok(Plan::Ask(match encoded {
        _ if choice == TextureChoice::Ask && !borrowers.is_empty() => {
            Obstacle::Borrowed(Dependent::names(&borrowers))
        }
        Err(Unwritable(what)) => Obstacle::Format(what),
        Ok(_) if choice != TextureChoice::Anyway && is_changed() => Obstacle::Changed,
        Ok(_) if !sharers.is_empty() => Obstacle::Shared(Dependent::names(&sharers)),
        Ok(new) => {
            let change = FileChange { path: path.to_owned(), old: Some(original), new: Some(new) };
            return Ok(Plan::Write(change));
        }
    }))
}

pub(super) fn new_png(bytes: Vec<u8>, beside: &Path) -> FileChange {
    FileChange { path: free_png_beside(beside), old: None, new: Some(bytes) }
}

/// With the stem of `file`, and a number if that is taken.
pub(super) fn free_png_beside(file: &Path) -> PathBuf {
    let stem = file_stem(file);
    let names = [format!("{stem}.png")].into_iter().chain((2..).map(|n| format!("{stem}-{n}.png")));
    let mut paths = names.map(|name| file.with_file_name(name));
    paths.find(|path| path.symlink_metadata().is_err()).expect("the numbers don't run out")
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Format(what) => {
                f.write_str(&tr!("it is {what}, which can't be written again without loss", what))
            }
            Self::Changed => f.write_str(t("it has been changed by another program")),
            Self::Shared(names) => f.write_str(&tr!(
                "it is also the texture of {names}, whose images would change",
                names
            )),
            Self::Borrowed(names) => f.write_str(&tr!(
                "it is also shown by {names}, through this set's name, and would look different there",
                names
            )),
        }
    }
}
