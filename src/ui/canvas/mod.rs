//! The view of the texture, and painting it with its boxes and a tool's marks.

pub mod boxes;
mod changes;
pub mod ground;
mod labels;
mod layer;
pub mod marks;
mod pictures;
mod scene;
mod tiles;
mod view;
mod wheel;

pub use marks::{Displacement, Mark, Marks};
pub use pictures::Pictures;
pub use scene::{Scene, Target, extent, handle_frame, hot_spot, is_taken_by};
pub use view::{View, pixel_at};
pub use wheel::follow_wheel;
