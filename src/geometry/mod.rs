//! Rectangles, boxes and their order.

mod reading_order;
mod rect;

pub(crate) use reading_order::sort_in_reading_order;
pub use rect::Rect;
