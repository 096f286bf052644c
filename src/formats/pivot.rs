//! Converting CEGUI's offsets to the trimmed margins and pivots of other engines.

use crate::imageset::{Image, Untrimmed};

/// An offset as most engines hold it: they know trimmed margins, which can't be negative, and
/// pivots. The image is drawn at `margin - pivot`.
pub(super) struct MarginAndPivot {
    pub margin: [i32; 2],
    pub pivot: [i32; 2],
    /// The upright image with its margins.
    pub size: [i32; 2],
}

impl MarginAndPivot {
    pub fn of(image: &Image) -> Self {
        let (offset, size) = ([image.offset.x, image.offset.y], image.upright_size());
        let margin = offset.map(|offset| offset.max(0));
        let least = Untrimmed { margin, size: [0, 1].map(|axis| size[axis] + margin[axis]) };
        let Untrimmed { margin, size } = image.untrimmed.unwrap_or(least);
        Self { margin, pivot: [0, 1].map(|axis| margin[axis] - offset[axis]), size }
    }

    pub fn is_trim_of(&self, image: &Image) -> bool {
        self.size != image.upright_size()
    }
}
