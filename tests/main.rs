//! The tests, by subject. Those that need the corpus in `../shared` are ignored by default.

mod adding;
mod architecture;
mod backgrounds;
mod command_line;
mod corpus;
mod data_folders;
#[cfg(feature = "gui")]
mod editor;
mod exports;
mod file_cases;
mod following;
mod for_cegui;
mod frames;
mod grids;
mod guards;
mod history;
mod imagesets;
mod languages;
mod limits;
mod merge;
mod oriented_boxes;
mod other_formats;
mod packing;
mod pixel_sessions;
mod problems;
mod random_pixel_edits;
mod random_repaints;
mod renaming;
mod reviews;
mod saving;
mod sessions;
mod smart;
mod support;
mod textures;
mod voxels;
