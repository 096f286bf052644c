//! Documents being worked on: selections, previews, jobs and questions. Nothing here knows egui.
//!
//! A [`Workspace`] holds a [`Session`] for each tab. Whoever drives it reads their state, sends
//! [`Action`]s, and gives an [`Answer`] to each [`Question`]. Each folder is one part of a session:
//! it owns its state, takes its own actions, and returns an `Effect` that says what should happen.

mod action;
mod analysis;
mod clipboard;
mod data_folder;
mod edit;
mod effect;
mod event;
mod export;
mod id;
mod jobs;
mod link;
mod list;
mod naming;
mod notices;
mod pictures;
mod preferences;
mod preview;
mod save;
mod select;
mod skin;
mod state;
mod texture;
mod workspace;

pub use action::Action;
pub use clipboard::{ClipboardAction, Snippet};
pub use data_folder::{Blank, gallery};
pub use data_folder::{Card, FolderAction, FolderState, Overview, Referent, Usage, WasteView};
pub use edit::{EditAction, Lock, Snapshot};
pub use effect::ViewRequest;
pub use export::{Export, ExportAction};
pub use id::SessionId;
pub use jobs::{Cached, JobStatus, Poll, Worker};
pub use link::LinkAction;
pub use list::{ListAction, Row, RowClick};
pub use naming::{Field, NamingAction, NamingRun, Typing};
pub use notices::{Answer, Banner, Goal, Purpose, Question};
pub use pictures::PictureAction;
pub use preferences::{Backdrop, PreferenceStore, Preferences, Sort, Theme};
pub use preview::{Animation, Detection, FontDraft, KeyColour, Operation, PreviewAction, Slicing};
pub use save::SaveAction;
pub use select::SelectAction;
pub use skin::{LiveSkin, ShownType, SkinAction, Slots};
pub use state::Session;
pub use texture::{PreparedTexture, Review, ReviewAction, TextureAction};
pub use workspace::Workspace;
