//! The window: commands, the canvas and its gestures, and one file for each panel.

mod actions;
mod analysis;
mod app;
mod canvas;
mod command;
mod dialogs;
mod editor;
mod exporting;
mod files;
mod icons;
mod keyboard;
mod mending;
mod menus;
mod pacing;
mod panels;
mod picker;
mod preferences;
mod recipe;
mod system_dialog;
mod task;
mod textures;
mod theme;
mod thumbnails;
mod tiles;
mod typing;
mod widgets;
mod workspace;

pub use app::run;
pub use command::Command;
pub use editor::{Editor, Options};
pub use menus::shortcut_table;
