//! The editor, driven as a user drives it, with no display.

mod boxes;
mod canvas;
mod data_folder;
mod detecting;
mod files;
mod frames;
mod gallery;
mod layout;
mod naming;
mod overlay;
mod pictures;
mod quick_naming;
mod reopening;
mod repainting;
mod safety;
mod skin;
mod small_tools;
mod stress;
mod suggestions;
mod tabs;
mod tools;
mod user;
mod window;
