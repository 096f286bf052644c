//! Everything that can be done to a document. Each function returns an [`Edit`](super::Edit)
//! and changes nothing itself.

pub mod add;
pub mod align;
pub mod cut;
pub mod example;
pub mod file;
pub mod follow;
mod font;
pub mod nine_slice;
pub mod panels;
pub mod redetect;
pub mod regroup;
pub mod rename;
mod replace;
pub(super) mod scale;
pub mod shape;
pub mod slots;
