//! What a session reports to its workspace.

use super::clipboard::Copied;
use super::preferences::ToRemember;
use crate::texture::Texture;
use std::path::PathBuf;
use std::sync::Arc;

pub enum Event {
    Copied(Copied),
    /// These files are to get tabs of their own.
    Open(Vec<PathBuf>),
    /// The font or the animation of this name in this file is to be shown, in the tab of its set.
    OpenDefinition(PathBuf, String),
    /// These pixels were written to this file, which other tabs may show too.
    TextureSaved(PathBuf, Arc<Texture>),
    /// These imagesets were rewritten on disk, so their tabs are to be read again.
    SetsChanged(Vec<PathBuf>),
    /// The selected images are to move to this imageset, which another tab may have open.
    MoveTo(PathBuf),
    Remember(ToRemember),
}
