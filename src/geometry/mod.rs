//! Rectangles, 3D boxes and oriented boxes, and the points of a mesh.

mod axis;
mod cuboid;
pub(crate) mod mesh;
mod oriented_box;
mod oriented_rect;
mod reading_order;
mod rect;
mod rect_index;
mod turn;

pub use axis::Axis;
pub use cuboid::Cuboid;
pub use oriented_box::{FitError, OrientedBox};
pub use oriented_rect::OrientedRect;
pub(crate) use reading_order::sort_in_reading_order;
pub use rect::Rect;
pub(crate) use rect_index::RectIndex;
pub use turn::Turn;
