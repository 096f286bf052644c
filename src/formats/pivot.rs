use crate::imageset::Image;

/// An offset as most engines hold it: they know trimmed margins, which can't be negative, and
/// pivots. The image is drawn at `margin - pivot`.
pub(super) struct MarginAndPivot {
    pub margin: [i32; 2],
    pub pivot: [i32; 2],
    /// The image with its margin.
    pub size: [i32; 2],
}

impl MarginAndPivot {
    pub fn of(image: &Image) -> Self {
        let offset = [image.offset.x, image.offset.y];
        let margin = offset.map(|offset| offset.max(0));
        Self {
            margin,
            pivot: offset.map(|offset| (-offset).max(0)),
            size: [image.rect.width + margin[0], image.rect.height + margin[1]],
        }
    }
}
