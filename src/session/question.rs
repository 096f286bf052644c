//! What must be answered before work goes on.

use super::export::Export;
use super::id::SessionId;
use super::incoming::{Incoming, Placement};
use super::overview::Overview;
use super::snapshot::PreparedEdit;
use crate::base::FileError;
use crate::document::painting::place::Targets;
use crate::document::recovery::Abandoned;
use crate::document::{Edit, Obstacle};
use crate::imageset::Format;
use crate::project::Rewrite;
use crate::xml::Encoding;
use std::path::PathBuf;

pub enum Question {
    Message {
        title: String,
        text: String,
    },
    /// `suggestion` is a file to write, or a folder to look in, which ends in a separator.
    Path {
        purpose: Purpose,
        suggestion: PathBuf,
    },
    /// Which encoding `path` is in. `open_in` is its tab, if it has one.
    Encoding {
        path: PathBuf,
        reason: String,
        open_in: Option<SessionId>,
    },
    /// Whether to save these first. The other answer goes on without.
    Unsaved {
        files: Vec<PathBuf>,
        goal: Goal,
    },
    /// Whether to give up a tab's changes for what is on disk.
    Revert(SessionId, PathBuf),
    /// Whether to look at a repaint first, since nothing else has the old texture any more. The
    /// other answer goes on without.
    Unreviewed {
        tabs: Vec<(SessionId, PathBuf)>,
        goal: Goal,
    },
    /// Saving `imageset` would replace `file`, which is that or its side file. `was_ours` says that
    /// it is the one that was opened, and has changed since. The other answer is Save As.
    Replace {
        file: PathBuf,
        was_ours: bool,
        imageset: PathBuf,
    },
    /// Whether to write the pixels to `beside`. The other answer writes `file` all the same.
    Texture {
        file: PathBuf,
        obstacle: Obstacle,
        beside: PathBuf,
        imageset: PathBuf,
        may_replace: bool,
    },
    /// Whether new pictures replace the images with these names. The other answer keeps both.
    Namesakes {
        names: Vec<String>,
        incoming: Box<Incoming>,
        targets: Targets,
    },
    /// Whether to give these a new place, since other boxes show their old pixels.
    SharedPixels {
        names: Vec<String>,
        placement: Box<Placement>,
        revision: u64,
    },
    ReplaceFont(PathBuf),
    ReplaceExport {
        export: Export,
        path: PathBuf,
        files: Vec<PathBuf>,
    },
    Convert {
        format: Format,
        notes: Vec<String>,
        edit: Box<Edit>,
        revision: u64,
    },
    /// Whether to make an edit that harms these images, each with its number of uses.
    InUse {
        images: Vec<(String, usize)>,
        edit: Box<PreparedEdit>,
        revision: u64,
    },
    /// Which of these lines in other files to change.
    References {
        rewrite: Box<Rewrite>,
        revision: u64,
        then: AfterReferences,
    },
    /// Whether to save the set alone, since its references can't follow.
    ReferencesStuck {
        cause: FileError,
        may_replace: bool,
    },
    /// Which of a folder's sets to open.
    Folder(Overview),
    /// Whether to restore these. The other answer discards them.
    Recover(Vec<Abandoned>),
}

impl Question {
    pub(super) fn message(title: impl ToString, text: impl ToString) -> Self {
        Self::Message { title: title.to_string(), text: text.to_string() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Yes,
    /// A question's second way on, if it has one.
    Other,
    Cancel,
    /// Several only for opening, and for pictures. `may_replace` says that a system dialog has asked about that.
    Paths {
        paths: Vec<PathBuf>,
        may_replace: bool,
    },
    Encoding(Encoding),
    /// One for each line of the question.
    Ticked(Vec<bool>),
    /// An imageset, and the name of an image to show in it.
    Set(PathBuf, Option<String>),
}

/// What is written together with the references.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AfterReferences {
    Save { may_replace: bool },
    Nothing,
}

/// What a path is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    OpenFolder,
    DataFolder,
    Save,
    Font,
    Texture,
    OlderTexture,
    NewFromPictures,
    AddPictures,
    ReplacePicture,
    Export(Export),
}

/// What to do once the work that it would lose is safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Close(SessionId),
    Reload(SessionId),
    Reopen(SessionId, Encoding),
    Quit,
}
