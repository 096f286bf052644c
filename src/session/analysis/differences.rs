//! The numbers in which the selected images differ, which the inspector shows as mixed.

use crate::document::{Content, ImageId};
use crate::imageset::Image;

/// Each pair is horizontal and vertical.
#[derive(Clone, Copy, Default)]
pub struct Differences {
    pub position: [bool; 2],
    pub size: [bool; 2],
    pub offset: [bool; 2],
}

impl Differences {
    pub(super) fn among(content: &Content, ids: &[ImageId]) -> Self {
        let (mut found, mut images) = (Self::default(), content.some(ids));
        let Some((_, first)) = images.next() else { return found };
        let note = |differs: &mut [bool; 2], a: [i32; 2], b: [i32; 2]| {
            *differs = [differs[0] | (a[0] != b[0]), differs[1] | (a[1] != b[1])];
        };
        for (_, Image { rect, offset, .. }) in images {
            note(&mut found.position, [rect.x, rect.y], [first.rect.x, first.rect.y]);
            note(&mut found.size, [rect.width, rect.height], [first.rect.width, first.rect.height]);
            note(&mut found.offset, [offset.x, offset.y], [first.offset.x, first.offset.y]);
        }
        found
    }
}
