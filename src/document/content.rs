use crate::geometry::Rect;
use crate::imageset::{Header, Image, Imageset};

/// Names an image for as long as its document is open, through renames, deletion and undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ImageId(u32);

impl ImageId {
    /// Small and dense, for tables with a place for each image.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a document holds at one moment.
#[derive(Clone, Debug)]
pub struct Content {
    /// The header and the file's text. Its images are moved to `slots`.
    shell: Imageset,
    /// In the file's order. A deleted image leaves a gap, to which undo returns it.
    slots: Vec<Option<Image>>,
    len: usize,
}

impl Content {
    pub fn new(mut set: Imageset) -> Self {
        let slots: Vec<_> = std::mem::take(&mut set.images).into_iter().map(Some).collect();
        Self { shell: set, len: slots.len(), slots }
    }

    pub fn to_imageset(&self) -> Imageset {
        self.shell.with(self.header().clone(), self.images().cloned().collect())
    }

    pub fn header(&self) -> &Header {
        &self.shell.header
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn get(&self, id: ImageId) -> Option<&Image> {
        self.slots.get(id.index())?.as_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = (ImageId, &Image)> + Clone {
        (0..).zip(&self.slots).filter_map(|(index, slot)| Some((ImageId(index), slot.as_ref()?)))
    }

    pub fn ids(&self) -> impl Iterator<Item = ImageId> {
        self.iter().map(|(id, _)| id)
    }

    pub fn images(&self) -> impl Iterator<Item = &Image> + Clone {
        self.slots.iter().flatten()
    }

    /// Those of `ids` that exist.
    pub fn some(&self, ids: &[ImageId]) -> impl Iterator<Item = (ImageId, &Image)> + Clone {
        ids.iter().filter_map(|&id| Some((id, self.get(id)?)))
    }

    pub fn bounds_of(&self, ids: &[ImageId]) -> Option<Rect> {
        Rect::around(self.some(ids).map(|(_, image)| image.rect))
    }

    pub(super) fn header_mut(&mut self) -> &mut Header {
        &mut self.shell.header
    }

    pub(super) fn reserve_id(&mut self) -> ImageId {
        self.slots.push(None);
        ImageId(self.slots.len() as u32 - 1)
    }

    pub(super) fn swap(&mut self, id: ImageId, image: &mut Option<Image>) {
        let slot = &mut self.slots[id.index()];
        self.len = self.len + usize::from(image.is_some()) - usize::from(slot.is_some());
        std::mem::swap(slot, image);
    }
}
