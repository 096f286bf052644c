//! The view of the texture, and painting it with its boxes and a tool's marks.

pub mod background;
pub mod boxes;
mod changes;
mod gpu_textures;
mod labels;
mod layer;
pub mod marks;
pub mod quads;
mod scene;
mod tiles;
mod view;
mod wheel;

pub use gpu_textures::GpuTextures;
pub use marks::{Displacement, Mark, Marks};
pub use scene::{Scene, Target, extent, handle_frame, hot_spot, is_in_band_selection};
pub use view::{View, pixel_at};
pub use wheel::handle_wheel;
