//! What every other folder needs: errors that name a file, safe writing, and progress.

mod draft;
mod error;
pub mod files;
mod guard;
pub mod language;
pub mod lfs;
pub mod limits;
pub mod listing;
mod processor;
mod progress;
pub mod safe_names;
pub mod transaction;
pub mod versioned;
pub mod words;
mod write_lock;

pub use error::FileError;
pub use guard::Guard;
pub(crate) use processor::with_avx2;
pub use progress::{Cancelled, Progress};
