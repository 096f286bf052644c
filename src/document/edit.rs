//! An edit as a value: the changes to images, header and pixels that make one undo step.

use super::{Content, EditKind, ImageId, Repaint};
use crate::imageset::{Header, Image};
use std::collections::HashMap;

/// A change that has not been made yet. It can be previewed, and is one undo step.
#[derive(Clone, Debug)]
pub struct Edit {
    pub kind: EditKind,
    pub header: Option<Header>,
    /// At most one for each image. `None` deletes it.
    pub changes: Vec<(ImageId, Option<Image>)>,
    pub added: Vec<Image>,
    /// By their places in `added`, the images that they follow in the file. The others come last.
    pub added_after: HashMap<usize, ImageId>,
    pub repaint: Option<Repaint>,
    /// Whether what it adds and changes becomes the selection.
    pub selects_added: bool,
    /// Whether it joins the last undo step, if that is the same edit of the same images.
    pub continues: bool,
}

/// An edit without the changes that change nothing. It holds for the content that it was
/// checked against.
pub struct CheckedEdit {
    pub(super) edit: Edit,
    pub(super) removals: usize,
}

impl CheckedEdit {
    pub fn edit(&self) -> &Edit {
        &self.edit
    }

    pub fn is_empty(&self) -> bool {
        let Edit { header, changes, added, repaint, .. } = &self.edit;
        header.is_none() && changes.is_empty() && added.is_empty() && repaint.is_none()
    }
}

impl Edit {
    pub fn new(kind: EditKind) -> Self {
        Self {
            kind,
            header: None,
            changes: Vec::new(),
            added: Vec::new(),
            added_after: HashMap::new(),
            repaint: None,
            selects_added: true,
            continues: false,
        }
    }

    pub fn of_each(
        kind: EditKind,
        content: &Content,
        ids: &[ImageId],
        mut change: impl FnMut(&Image) -> Image,
    ) -> Self {
        let changes = content.some(ids).map(|(id, image)| (id, Some(change(image)))).collect();
        Self { changes, ..Self::new(kind) }
    }

    pub fn of_header(kind: EditKind, content: &Content, change: impl FnOnce(&mut Header)) -> Self {
        let mut header = content.header().clone();
        change(&mut header);
        Self { header: Some(header), ..Self::new(kind) }
    }

    pub fn continuing(self) -> Self {
        Self { continues: true, ..self }
    }

    pub fn checked_against(mut self, content: &Content) -> CheckedEdit {
        self.changes
            .retain(|(id, new)| content.get(*id).is_some_and(|it| Some(it) != new.as_ref()));
        self.header.take_if(|new| new == content.header());
        CheckedEdit { removals: self.removals(), edit: self }
    }

    /// The images that it adds or changes, as they will be.
    pub fn results(&self) -> impl Iterator<Item = &Image> {
        self.changes.iter().filter_map(|(_, image)| image.as_ref()).chain(&self.added)
    }

    pub fn removals(&self) -> usize {
        self.changes.iter().filter(|(_, image)| image.is_none()).count()
    }
}
