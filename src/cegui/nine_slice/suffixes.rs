//! The words that are added to a name for each part of a new nine-slice.

/// A style of naming the parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Suffixes {
    /// `TopLeft`, `Top`, … `Centre`, as CEED writes them.
    #[default]
    Words,
    /// `TL`, `T`, … `M`, as in CEGUI's OgreTray skin.
    Letters,
}

impl Suffixes {
    /// The suffix of a part. These go into files, so they are the same in every language.
    pub(crate) fn of(self, [column, row]: [u8; 2]) -> &'static str {
        let rows = match self {
            Self::Words => [
                ["TopLeft", "Top", "TopRight"],
                ["Left", "Centre", "Right"],
                ["BottomLeft", "Bottom", "BottomRight"],
            ],
            Self::Letters => [["TL", "T", "TR"], ["L", "M", "R"], ["BL", "B", "BR"]],
        };
        rows[usize::from(row)][usize::from(column)]
    }
}
