//! What passes between the panels and the shell: state to read one way, and commands the other.

mod arrow;
mod command;
mod outbox;
mod tab;

pub use arrow::Arrow;
pub use command::{Command, Needs};
pub use outbox::{Outbox, Request};
pub use tab::{Drawer, Focus, SkinPanel, Tab, TabView};
