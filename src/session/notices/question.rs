//! The questions that dialogs ask, and their answers. A question holds only what is shown.

use crate::base::FileError;
use crate::base::language::{t, tr};
use crate::document::recovery::Abandoned;
use crate::document::{EditKind, Obstacle};
use crate::imageset::Format;
use crate::project::Rewrite;
use crate::session::data_folder::Overview;
use crate::session::export::Export;
use crate::session::id::SessionId;
use crate::session::jobs::JobPanicked;
use crate::xml::Encoding;
use std::path::PathBuf;
use std::sync::Arc;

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
    /// Whether to replace `file`, which is the imageset or its side file. `was_ours` says that it
    /// is the one that was opened, and has changed since. The other answer is Save As.
    Replace {
        file: PathBuf,
        was_ours: bool,
    },
    /// Whether to write the pixels to `beside`. The other answer writes `file` all the same.
    Texture {
        file: PathBuf,
        obstacle: Obstacle,
        beside: PathBuf,
    },
    /// Whether new pictures replace the images with these names. The other answer keeps both.
    SameNames(Vec<String>),
    /// Whether to give these images a new place, since other boxes show their old pixels.
    SharedPixels(Vec<String>),
    ReplaceFont(PathBuf),
    /// Whether to give new frames to the file's animation of this name.
    ReplaceAnimation(PathBuf, String),
    ReplaceExport(Vec<PathBuf>),
    /// Whether to convert, though what the notes name is lost.
    Convert {
        format: Format,
        notes: Vec<String>,
    },
    /// Whether to make an edit that harms these images, each with its number of uses.
    InUse {
        images: Vec<(String, usize)>,
        kind: EditKind,
    },
    /// Which of these lines in other files to change, as part of a save or on their own.
    References {
        rewrite: Arc<Rewrite>,
        is_for_save: bool,
    },
    /// Whether to save the set alone, since its references can't be updated.
    ReferencesStuck(FileError),
    /// Which of a folder's sets to open.
    Folder(Overview),
    /// Whether to restore these. The other answer discards them.
    Recover(Vec<Abandoned>),
}

impl Question {
    pub fn message(title: impl ToString, text: impl ToString) -> Self {
        Self::Message { title: title.to_string(), text: text.to_string() }
    }
}

impl From<JobPanicked> for Question {
    fn from(JobPanicked(title): JobPanicked) -> Self {
        let text = tr!("\"{title}\" stopped because of a bug. Your work is still open.", title);
        Self::message(t("Something went wrong"), text)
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

/// What a path is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    OpenFolder,
    DataFolder,
    LinkedFolder,
    SetToMoveTo,
    Save,
    Font,
    Animation,
    Texture,
    OlderTexture,
    VariantTexture,
    NewFromPictures,
    AddPictures,
    ReplacePicture,
    Export(Export),
}

impl Purpose {
    /// `None` for a path that is only read, and empty for a folder.
    pub(super) fn extension_to_write(self) -> Option<&'static str> {
        match self {
            Self::Save => Some("imageset"),
            Self::Font => Some("font"),
            Self::Animation => Some("anims"),
            Self::Export(export) => Some(export.extension()),
            _ => None,
        }
    }
}

/// What to do once the work that it would lose is safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Close(SessionId),
    Reload(SessionId),
    Reopen(SessionId, Encoding),
    Quit,
}
