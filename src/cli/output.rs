//! Where results and messages go.

use crate::base::{FileError, files};
use crate::imageset::{self, Imageset};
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
    pub fn write(&self, text: &str) -> Result<(), FileError> {
        match &self.path {
            Some(path) => {
                refuse_existing(path, self.force)?;
                files::write_atomically(path, text.as_bytes())
            }
            None => print(text),
        }
    }
}

pub fn refuse_existing(path: &Path, force: bool) -> Result<(), FileError> {
    if !force && path.is_file() {
        return Err(FileError::new(path, "the file exists; add --force to replace it"));
    }
    Ok(())
}

pub fn print(text: &str) -> Result<(), FileError> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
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

/// Opens an imageset, and passes on the reader's notice.
pub fn open_imageset(path: &Path) -> Result<Imageset, FileError> {
    let opened = imageset::open(path)?;
    if let Some(notice) = opened.notice {
        note(path, notice);
    }
    Ok(opened.set)
}
