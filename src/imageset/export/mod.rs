//! Getting the work out as pictures, or as a plain list for scripts.

pub mod json;
pub mod pictures;
