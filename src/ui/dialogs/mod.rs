//! Questions and messages that must be answered before work goes on.

mod batch_rename;
mod completion;
mod dialog;
mod encoding;
mod folder;
mod modal;
mod path;
mod picker;
mod questions;
mod references;
mod shortcuts;
mod system_dialog;

pub use dialog::Dialog;
pub use modal::progress;
