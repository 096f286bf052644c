//! The data folder that a subcommand searches.

use super::output::{note, print, tell};
use super::source::HOW_TO_NAME;
use super::values::EncodingFlag;
use crate::base::{FileError, Progress};
use crate::project::{Index, Rewrite, find_data_folder};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct ProjectFlag {
    /// The data folder [default: the one with schemes, looknfeels or layouts, beside or just above the imageset]
    #[arg(long, value_name = "FOLDER")]
    project: Option<PathBuf>,
}

impl ProjectFlag {
    /// `None` if no folder is named, and `imageset` lies in none.
    pub fn search(&self, imageset: &Path, flag: EncodingFlag) -> Result<Option<Index>, FileError> {
        let root = self.project.clone().or_else(|| find_data_folder(imageset));
        root.map(|root| search(&root, flag)).transpose()
    }
}

pub fn note_none_found(imageset: &Path) {
    note(imageset, "no data folder was found, so no reference follows; name one with --project");
}

/// Names each file that can't be searched.
pub fn search(folder: &Path, flag: EncodingFlag) -> Result<Index, FileError> {
    let index = Index::of(folder, flag.encoding, &Progress::default())?;
    for failure in index.unsearched().map(FileError::to_string) {
        let advice = if failure.ends_with(" encoding") { HOW_TO_NAME } else { "" };
        tell(format_args!("note: not searched: {failure}{advice}"));
    }
    index.disagreements().iter().for_each(|file| tell(format_args!("warning: {file}")));
    Ok(index)
}

/// Prints the lines that change, and warns of those that can't.
pub fn print_changes(index: &Index, rewrite: &Rewrite) -> Result<(), FileError> {
    let lines = rewrite.changes.iter().map(|change| {
        let (file, line) = (index.relative(change.reference.path()), change.reference.line());
        format!("{file}:{line}: {} -> {}\n", change.old, change.new)
    });
    print(String::from_iter(lines))?;
    for built in &rewrite.built_names {
        let (file, line) = (index.relative(built.path()), built.line());
        tell(format_args!(
            "warning: {file}:{line}: a name that is built here at run time may be the old one; check it: {}",
            built.line_text()
        ));
    }
    Ok(())
}
