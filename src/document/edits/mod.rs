//! Everything that can be done to a document. Each function returns an [`Edit`](super::Edit)
//! and changes nothing itself.

pub mod add;
pub mod cut;
pub mod file;
pub mod frame;
pub mod redetect;
pub mod rename;
pub mod shape;
