//! The app: the order of a frame, the keys, and what each command does.

mod app;
mod canvas_area;
mod editor;
mod keyboard;
mod localization;
mod pacing;
mod panics;
mod pasted_picture;
mod perform;
mod window;

pub use app::run;
pub use editor::{Editor, Options};
