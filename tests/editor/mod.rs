//! The editor, driven as a user drives it, with no display.

mod boxes;
mod canvas;
mod data_folder;
mod detecting;
mod files;
mod mending;
mod naming;
mod overlay;
mod pictures;
mod repainting;
mod safety;
mod stress;
mod tabs;
mod tools;
mod user;
mod window;
