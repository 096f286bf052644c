//! An atlas that follows its source pictures.
//!
//! The link file (`file`) records what each source held, and where that went. `sources` finds the
//! files that differ from it, `locate` finds their images whatever was done to them since, `plan`
//! lists the changes, `repaint` makes them, and `on_disk` does all that to the files.

mod canvas;
mod file;
mod locate;
mod on_disk;
mod page;
mod plan;
mod refit;
mod repaint;
mod sources;

pub use file::Link;
pub use on_disk::{DiskSync, new_page, open_page};
pub use page::Page;
pub use plan::{Change, ChangeKind, Plan};
pub use repaint::Synced;
pub use sources::Scan;
