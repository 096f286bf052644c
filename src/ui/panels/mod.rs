//! Everything round the canvas, one file each. A panel reads a `Tab`, and sends to the `Outbox`.

pub mod arrangement;
mod banners;
mod detection;
mod drawer;
mod image;
mod inspector;
mod list;
mod mending;
pub mod menus;
mod naming;
mod operations;
mod painting;
mod picture;
pub mod preview_bar;
mod problems;
mod review;
mod set;
mod status;
mod tab_bar;
pub mod text_field;
mod toolbar;
pub mod uses;
pub mod welcome;
mod xml;
