//! Everything that can be done to a document. Each function returns an [`Edit`](super::Edit)
//! and changes nothing itself.

pub mod add;
pub mod align;
mod alike;
mod cells;
pub mod cut;
pub mod example;
pub mod file;
pub mod frame;
pub mod panels;
pub mod readings;
pub mod redetect;
pub mod rename;
mod replace;
pub mod shape;
