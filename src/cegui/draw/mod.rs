//! Drawing a widget as CEGUI 0.8 does: from a look, a size, a state and properties to quads.
//!
//! It builds the widget and its children (`tree`), gives each its place (`layout`), and asks each
//! one's renderer which states to paint (`states`, `painter`).

mod frame;
mod layout;
mod measure;
mod painter;
mod properties;
mod quad;
mod raster;
mod renderer;
mod samples;
mod states;
mod text;
mod tree;

pub use quad::Quad;
pub use raster::rasterise;
pub use samples::{Sample, sample_content, samples_of, usual_size};

use super::library::{Assets, Library, WidgetType};
use super::sprite::Sprite;
use crate::base::FileError;
use painter::Painter;
use tree::Tree;

/// All that widgets are drawn from.
#[derive(Clone, Copy)]
pub struct Skin<'a> {
    pub library: &'a Library,
    pub assets: &'a Assets,
    /// Finds an image before `assets` is asked, so that an editor can show unsaved changes.
    pub edited_image: &'a dyn Fn(&str) -> Option<Sprite>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct State {
    /// From the widget's top left corner.
    pub pointer: Option<[f32; 2]>,
    pub is_pressed: bool,
    pub is_disabled: bool,
}

#[derive(Debug, Default, PartialEq)]
pub struct Drawing {
    /// In the order in which they are painted.
    pub quads: Vec<Quad>,
    /// What was left out or guessed, such as a missing image.
    pub warnings: Vec<FileError>,
}

/// The error is for a look that is missing or circular.
pub fn draw(
    skin: Skin,
    widget_type: &WidgetType,
    size: [f32; 2],
    state: State,
    properties: &[(&str, &str)],
) -> Result<Drawing, FileError> {
    let mut tree = Tree::build(skin, widget_type)?;
    for (name, value) in properties {
        tree.set(tree::ROOT, name, value);
    }
    if state.is_disabled {
        tree.set(tree::ROOT, "Disabled", "true");
    }
    tree.lay_out(size);
    let quads = Painter::paint_all(&tree, state);
    Ok(Drawing { quads, warnings: tree.into_warnings()? })
}
