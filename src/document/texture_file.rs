//! Which file a document's pixels are written to, and as what bytes.

use super::Pixels;
use super::painting::neighbours::Search;
use crate::base::FileError;
use crate::base::files::{file_name, file_stem};
use crate::base::language::{t, tr};
use crate::base::transaction::FileChange;
use crate::base::words::first_few;
use crate::texture::{Fingerprint, Texture, Unwritable};
use std::fmt;
use std::path::{Path, PathBuf};

/// The user's word on an [`Obstacle`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TextureChoice {
    #[default]
    Ask,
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
    /// These show pixels that would change.
    Shared(Vec<PathBuf>),
}

pub(super) enum Plan {
    Write(FileChange),
    Ask(Obstacle),
}

/// For a set that has a texture file, which `search` names.
pub(super) fn plan(
    pixels: &Pixels,
    search: &Search,
    choice: TextureChoice,
) -> Result<Plan, FileError> {
    let path = &search.texture;
    if choice == TextureChoice::Beside || !path.exists() {
        return Ok(Plan::Write(new_png(pixels, path)));
    }
    let original = std::fs::read(path).map_err(|error| FileError::reading(path, &error))?;
    let (encoded, on_disk) =
        rayon::join(|| pixels.texture.encoded_like(&original), || Texture::open(path));
    let new = match encoded {
        Ok(bytes) => bytes,
        Err(Unwritable(what)) => return Ok(Plan::Ask(Obstacle::Format(what))),
    };
    if choice == TextureChoice::Ask {
        let Some(old) = on_disk.ok().filter(|old| Some(Fingerprint::of(old)) == pixels.on_disk)
        else {
            return Ok(Plan::Ask(Obstacle::Changed));
        };
        let harmed = search.run().into_iter().filter(|it| it.is_harmed(&old, &pixels.texture));
        let harmed = Vec::from_iter(harmed.map(|neighbour| neighbour.path));
        if !harmed.is_empty() {
            return Ok(Plan::Ask(Obstacle::Shared(harmed)));
        }
    }
    Ok(Plan::Write(FileChange { path: path.clone(), old: Some(original), new: Some(new) }))
}

pub(super) fn new_png(pixels: &Pixels, beside: &Path) -> FileChange {
    FileChange { path: free_png_beside(beside), old: None, new: Some(pixels.texture.to_png()) }
}

/// With the stem of `file`, and a number if that is taken.
pub(super) fn free_png_beside(file: &Path) -> PathBuf {
    let stem = file_stem(file);
    let names = [format!("{stem}.png")].into_iter().chain((2..).map(|n| format!("{stem}-{n}.png")));
    let mut paths = names.map(|name| file.with_file_name(name));
    paths.find(|path| path.symlink_metadata().is_err()).expect("the numbers don't run out")
}

impl fmt::Display for Obstacle {
    /// It follows the texture's name.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Format(what) => {
                f.write_str(&tr!("is {what}, which can't be written again without loss", what))
            }
            Self::Changed => f.write_str(t("has been changed by another program")),
            Self::Shared(files) => {
                let names = first_few(&Vec::from_iter(files.iter().map(|it| file_name(it))), ", ");
                f.write_str(&tr!(
                    "is also the texture of {names}, whose images would change",
                    names
                ))
            }
        }
    }
}
