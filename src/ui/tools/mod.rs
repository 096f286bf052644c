//! What the pointer does on the canvas. Each tool is one file.

mod baselines;
mod detect_area;
mod draw;
mod frame_guides;
mod handles;
mod hot_spot;
mod key_picker;
mod knife;
pub mod move_pixels;
pub mod oriented;
mod passive;
mod picking;
pub mod select;
mod snap;
mod tool;
mod toolbox;

pub use tool::ToolSpec;
pub use toolbox::Toolbox;

/// The toolbar, the Tools menu and the keys offer these, in this order.
pub static ALL: &[&ToolSpec] = &[
    &select::TOOL,
    &draw::TOOL,
    &knife::TOOL,
    &hot_spot::TOOL,
    &oriented::TOOL,
    &move_pixels::TOOL,
];
