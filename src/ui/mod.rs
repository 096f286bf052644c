//! The window. Each folder uses only those before it: `look`, `canvas`, `tools`, `commands`,
//! `panels`, `dialogs` and `shell`.

mod canvas;
mod commands;
mod dialogs;
mod look;
mod panels;
mod shell;
mod tools;

pub use commands::Command;
pub use panels::menus::shortcut_table;
pub use shell::{Editor, Options, run};
