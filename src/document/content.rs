use crate::geometry::Rect;
use crate::imageset::{Header, Image, Imageset};
use std::sync::Arc;

/// Copies of a content share their pages, so an edit during background work copies only its own.
const PAGE: usize = 512;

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
    /// The header and the file's text. Its images are moved to `pages`.
    shell: Imageset,
    /// In the file's order. A deleted image leaves a gap, to which undo returns it.
    pages: Vec<Arc<Vec<Option<Image>>>>,
    len: usize,
}

impl Content {
    pub fn new(mut set: Imageset) -> Self {
        let images = std::mem::take(&mut set.images);
        let (len, mut slots) = (images.len(), images.into_iter().map(Some));
        let pages = (0..len.div_ceil(PAGE)).map(|_| Arc::new(slots.by_ref().take(PAGE).collect()));
        Self { shell: set, len, pages: pages.collect() }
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
        self.pages.get(id.index() / PAGE)?.get(id.index() % PAGE)?.as_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = (ImageId, &Image)> + Clone {
        let slots = self.pages.iter().flat_map(|page| page.iter()).enumerate();
        slots.filter_map(|(index, slot)| Some((ImageId(index as u32), slot.as_ref()?)))
    }

    pub fn ids(&self) -> impl Iterator<Item = ImageId> {
        self.iter().map(|(id, _)| id)
    }

    pub fn images(&self) -> impl Iterator<Item = &Image> + Clone {
        self.pages.iter().flat_map(|page| page.iter().flatten())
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
        if self.pages.last().is_none_or(|page| page.len() == PAGE) {
            self.pages.push(Arc::default());
        }
        let last = self.pages.len() - 1;
        let page = Arc::make_mut(&mut self.pages[last]);
        page.push(None);
        ImageId((last * PAGE + page.len() - 1) as u32)
    }

    pub(super) fn swap(&mut self, id: ImageId, image: &mut Option<Image>) {
        let slot = &mut Arc::make_mut(&mut self.pages[id.index() / PAGE])[id.index() % PAGE];
        self.len = self.len + usize::from(image.is_some()) - usize::from(slot.is_some());
        std::mem::swap(slot, image);
    }
}
