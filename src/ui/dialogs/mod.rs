//! Questions and messages that must be answered before work goes on.

mod batch_rename;
mod dialog;
mod encoding;
mod path;
mod picker;
mod questions;
mod shortcuts;
mod system_dialog;
mod window;

pub use dialog::Dialog;
pub use window::progress;
