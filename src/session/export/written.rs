//! The last step of saving a font or an animation.

use crate::base::files::{file_name, write_atomically};
use crate::base::language::tr;
use crate::base::{FileError, Progress};
use crate::session::effect::Effect;
use crate::session::notices::not_saved;
use std::path::Path;

/// `bytes` is `None` if the file is to stay as it is.
pub fn write_and_report(
    path: &Path,
    bytes: Result<Option<Vec<u8>>, FileError>,
    progress: &Progress,
) -> Effect {
    if progress.check().is_err() {
        return Effect::None;
    }
    match bytes.and_then(|it| it.map(|bytes| write_atomically(path, &bytes)).transpose()) {
        Ok(Some(())) => Effect::tell(tr!("Wrote {}", path.display())),
        Ok(None) => Effect::tell(tr!("{} needed no change.", file_name(path))),
        Err(error) => not_saved(&error),
    }
}
