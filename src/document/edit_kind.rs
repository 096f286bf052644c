//! The kinds of edit, by which undo steps are named and grouped.

/// What an edit is for. The history and the examples go by this, and the window has words for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditKind {
    AddBox,
    Delete,
    /// To the clipboard.
    Cut,
    Paste,
    Duplicate,
    Move,
    Resize,
    Grow,
    Shrink,
    SameSize,
    Trim,
    Join,
    Divide,
    Frame,
    Offset,
    OrientedBox,
    Scaling,
    Rename,
    RenameSet,
    ChangeTexture,
    Convert,
    Fix,
    Detect,
    FewerBoxes,
    MoreBoxes,
    BoxTheGrid,
    ApplyToSimilar,
    FollowArt,
    AddPictures,
    ReplacePicture,
    MovePixels,
    Repack,
    /// With the linked folder.
    Sync,
    KeyOut,
    Align,
    Font,
}

impl EditKind {
    /// Whether Apply to Similar can repeat it. Other kinds can only add to such an edit.
    pub fn can_start_an_example(self) -> bool {
        use EditKind::*;
        matches!(self, AddBox | Resize | Grow | Shrink | Join | Divide | FewerBoxes | MoreBoxes)
    }
}
