//! Where results and messages go.

use crate::base::{FileError, Guard, files};
use crate::imageset::{Imageset, oriented, store};
use crate::project::refuse_needed_textures;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Output {
    /// Write here instead of to standard output
    #[arg(short = 'o', long = "output", value_name = "OUT")]
    pub path: Option<PathBuf>,
    /// Replace a file that exists
    #[arg(long)]
    pub force: bool,
}

impl Output {
    /// `inputs` holds the files that the result was made from.
    pub fn write(&self, text: &str, inputs: &Guard) -> Result<(), FileError> {
        match &self.path {
            Some(path) => {
                inputs.allows(path)?;
                refuse_existing(path, self.force)?;
                files::write_atomically(path, text.as_bytes())
            }
            None => print(text),
        }
    }
}

/// Even `force` doesn't replace a texture that something depends on.
pub fn refuse_existing(path: &Path, force: bool) -> Result<(), FileError> {
    refuse_unforced(path, force)?;
    refuse_needed_textures([path])
}

pub fn refuse_unforced(path: &Path, force: bool) -> Result<(), FileError> {
    if !force && path.is_file() {
        return Err(FileError::new(path, "the file exists; add --force to replace it"));
    }
    Ok(())
}

/// Refuses to put `set` at `path` if that, or its side file, is an input or is in the way.
pub fn clear_for_imageset(
    set: &Imageset,
    path: &Path,
    inputs: &Guard,
    force: bool,
) -> Result<(), FileError> {
    inputs.allows(path)?;
    inputs.allows(&oriented::path_beside(path))?;
    store::in_the_way(set, path).map_or(Ok(()), |file| refuse_existing(&file, force))
}

pub fn print(text: impl AsRef<[u8]>) -> Result<(), FileError> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_ref()).and_then(|()| out.flush()) {
        // A reader such as `head` has all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => {
            outcome.map_err(|error| FileError::writing(Path::new("standard output"), &error))
        }
    }
}

/// Unlike `eprintln!`, this doesn't panic when standard error is closed.
pub fn tell(message: impl Display) {
    _ = writeln!(io::stderr(), "{message}");
}

pub fn note(path: &Path, note: impl Display) {
    tell(format_args!("note: {}: {note}", path.display()));
}
