//! Documents being worked on: selections, previews, jobs and questions. Nothing here knows egui.
//!
//! A [`Workspace`] holds a [`Session`] for each tab. Whoever drives it reads their state, sends
//! [`Action`]s, and gives an [`Answer`] to each [`Question`].

mod action;
mod analysis;
mod answering;
mod banner;
mod clip;
mod clipboard;
mod closing;
mod differences;
mod export;
mod folder_link;
mod folder_watch;
mod id;
mod incoming;
mod job;
mod listing;
mod mending;
mod mode;
mod naming;
mod opener;
mod operation;
mod overview;
mod painting;
mod places;
mod preferences;
mod prepared_file;
mod preview;
mod previewing;
mod question;
mod recovery;
mod referencing;
mod reloading;
mod review;
mod saving;
mod snapshot;
mod state;
mod tabs;
mod task;
mod texture;
mod typing;
mod usage;
mod workspace;

pub use action::Action;
pub use banner::Banner;
pub use export::Export;
pub use folder_watch::FolderState;
pub use id::SessionId;
pub use job::JobStatus;
pub use listing::RowClick;
pub use mode::{Mode, NamingRun};
pub use operation::{Detection, Framing, KeyColour, Operation};
pub use overview::{Card, Overview};
pub use preferences::{Backdrop, PreferenceStore, Preferences, Sort, Theme};
pub use question::{AfterReferences, Answer, Goal, Purpose, Question};
pub use review::Review;
pub use snapshot::Snapshot;
pub use state::{Session, ViewRequest};
pub use task::{Latest, Poll, Task};
pub use texture::PreparedTexture;
pub use typing::{Field, Typing};
pub use usage::Usage;
pub use workspace::Workspace;
