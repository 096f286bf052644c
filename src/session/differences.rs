use crate::document::Document;
use crate::imageset::Image;

/// The numbers in which the selected images differ. Each pair is across and down.
#[derive(Clone, Copy, Default)]
pub struct Differences {
    pub position: [bool; 2],
    pub size: [bool; 2],
    pub offset: [bool; 2],
    /// The revisions of the document and of its selection.
    made_for: (u64, u64),
}

impl Differences {
    pub(super) fn refresh(&mut self, document: &Document) {
        let made_for = (document.revision(), document.selection.revision());
        if self.made_for == made_for {
            return;
        }
        *self = Self { made_for, ..Self::default() };
        let Some((_, first)) = document.primary() else { return };
        let note = |differs: &mut [bool; 2], a: [i32; 2], b: [i32; 2]| {
            *differs = [differs[0] | (a[0] != b[0]), differs[1] | (a[1] != b[1])];
        };
        for (_, Image { rect, offset, .. }) in document.selected() {
            note(&mut self.position, [rect.x, rect.y], [first.rect.x, first.rect.y]);
            note(&mut self.size, [rect.width, rect.height], [first.rect.width, first.rect.height]);
            note(&mut self.offset, [offset.x, offset.y], [first.offset.x, first.offset.y]);
        }
    }
}
