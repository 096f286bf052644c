//! Keeps a job from writing over a file that it reads, or writing two things to one file.

use super::FileError;
use super::files::{Identity, folder_of, link_target};
use super::language::tr;
use std::collections::HashMap;
use std::path::Path;

/// The files of one job, known by what they are and not by how their paths are spelled.
/// A role is what a message calls a file, such as "the texture".
#[derive(Default)]
pub struct Guard(HashMap<Place, &'static str>);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Place {
    File(Identity),
    /// A file that is not there yet, by its folder and its name.
    Vacant(Identity, std::ffi::OsString),
}

impl Guard {
    pub fn of(paths: impl IntoIterator<Item = impl AsRef<Path>>, role: &'static str) -> Self {
        let mut guard = Self::default();
        paths.into_iter().for_each(|path| guard.protect(path.as_ref(), role));
        guard
    }

    pub fn protect(&mut self, path: &Path, role: &'static str) {
        if let Some(place) = Place::of(path) {
            self.0.entry(place).or_insert(role);
        }
    }

    /// Refuses a file that has a role.
    pub fn allows(&self, path: &Path) -> Result<(), FileError> {
        let Some(role) = Place::of(path).and_then(|place| self.0.get(&place)) else {
            return Ok(());
        };
        Err(FileError::new(path, tr!("this is {role} itself; write to another place", role)))
    }
}

impl Place {
    /// `None` for a device or a pipe, which writing doesn't replace.
    fn of(path: &Path) -> Option<Self> {
        if path.exists() {
            return Identity::of(path).filter(|_| path.is_file()).map(Self::File);
        }
        let path = link_target(path).ok()?;
        let mut name = path.file_name()?.to_owned();
        if cfg!(any(windows, target_os = "macos")) {
            name = name.to_string_lossy().to_lowercase().into();
        }
        Some(Self::Vacant(Identity::of(folder_of(&path))?, name))
    }
}
