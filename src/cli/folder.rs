//! The data folder that a subcommand searches.

use super::output::tell;
use super::source::HOW_TO_NAME;
use super::values::EncodingFlag;
use crate::base::{FileError, Progress};
use crate::project::Index;
use std::path::Path;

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
