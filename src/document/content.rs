//! A snapshot of a document's header and images, and the stable ids of the images.

use crate::geometry::Rect;
use crate::imageset::{Header, Image, Imageset};
use std::collections::HashMap;
use std::sync::Arc;

/// Copies of a content share their pages, so an edit during background work copies only its own.
const PAGE: usize = 512;

/// An image's stable id. It lasts while its document is open, through renames, deletion and undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ImageId(u32);

impl ImageId {
    /// The id as a small, dense index, for tables with a place for each image.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a document holds at one moment.
#[derive(Clone, Debug)]
pub struct Content {
    /// The header and the file's text. Its images are moved to `pages`.
    shell: Imageset,
    /// By id. A deleted image leaves a gap, to which undo returns it.
    pages: Vec<Arc<Page>>,
    /// Every id, those of the gaps too, in the file's order.
    order: Arc<Vec<ImageId>>,
    len: usize,
}

/// A block of images with consecutive ids, which is copied on write.
#[derive(Clone, Debug, Default)]
struct Page {
    images: Vec<Option<Image>>,
    /// The same images' boxes. Every frame goes through them all, and these are a seventh as large.
    rects: Vec<Option<Rect>>,
}

impl Page {
    fn of(images: Vec<Option<Image>>) -> Self {
        Self { rects: images.iter().map(|image| Some(image.as_ref()?.rect)).collect(), images }
    }
}

impl Content {
    pub fn new(mut set: Imageset) -> Self {
        let images = std::mem::take(&mut set.images);
        let (len, mut slots) = (images.len(), images.into_iter().map(Some));
        let pages = (0..len.div_ceil(PAGE)).map(|_| Page::of(slots.by_ref().take(PAGE).collect()));
        let order = Arc::new((0..len as u32).map(ImageId).collect());
        Self { shell: set, len, order, pages: pages.map(Arc::new).collect() }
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
        self.pages.get(id.index() / PAGE)?.images.get(id.index() % PAGE)?.as_ref()
    }

    pub fn has(&self, id: ImageId) -> bool {
        self.rect_of(id).is_some()
    }

    pub fn rect_of(&self, id: ImageId) -> Option<Rect> {
        *self.pages.get(id.index() / PAGE)?.rects.get(id.index() % PAGE)?
    }

    pub fn iter(&self) -> impl Iterator<Item = (ImageId, &Image)> + Clone {
        self.some(&self.order)
    }

    /// Every image's box in the order of the ids, which is quicker than the file's order.
    pub fn rects(&self) -> impl Iterator<Item = (ImageId, Rect)> {
        let slots = self.pages.iter().flat_map(|page| &page.rects).enumerate();
        slots.filter_map(|(index, rect)| Some((ImageId(index as u32), (*rect)?)))
    }

    pub fn ids(&self) -> impl Iterator<Item = ImageId> {
        self.order.iter().copied().filter(|&id| self.has(id))
    }

    pub fn images(&self) -> impl Iterator<Item = &Image> + Clone {
        self.iter().map(|(_, image)| image)
    }

    /// Those of `ids` that exist.
    pub fn some(&self, ids: &[ImageId]) -> impl Iterator<Item = (ImageId, &Image)> + Clone {
        ids.iter().filter_map(|&id| Some((id, self.get(id)?)))
    }

    pub fn bounds_of(&self, ids: &[ImageId]) -> Option<Rect> {
        Rect::around(ids.iter().filter_map(|&id| self.rect_of(id)))
    }

    pub(super) fn header_mut(&mut self) -> &mut Header {
        &mut self.shell.header
    }

    /// Ids for new images. Each comes after the image that `after` has for its number, or else last.
    pub(super) fn reserve_ids(
        &mut self,
        count: usize,
        after: &HashMap<usize, ImageId>,
    ) -> Vec<ImageId> {
        let ids = Vec::from_iter((0..count).map(|_| self.reserve_id()));
        let (mut followers, mut last) = (HashMap::<_, Vec<_>>::new(), Vec::new());
        for (number, &id) in ids.iter().enumerate() {
            match after.get(&number) {
                Some(&leader) => followers.entry(leader).or_default().push(id),
                None => last.push(id),
            }
        }
        if !followers.is_empty() {
            let with_followers =
                |id: &ImageId| [*id].into_iter().chain(followers.remove(id).unwrap_or_default());
            self.order = Arc::new(self.order.iter().flat_map(with_followers).collect());
        }
        if !last.is_empty() {
            Arc::make_mut(&mut self.order).extend(last);
        }
        ids
    }

    fn reserve_id(&mut self) -> ImageId {
        if self.pages.last().is_none_or(|page| page.images.len() == PAGE) {
            self.pages.push(Arc::default());
        }
        let last = self.pages.len() - 1;
        let page = Arc::make_mut(&mut self.pages[last]);
        page.images.push(None);
        page.rects.push(None);
        ImageId((last * PAGE + page.images.len() - 1) as u32)
    }

    pub(super) fn swap(&mut self, id: ImageId, image: &mut Option<Image>) {
        let page = Arc::make_mut(&mut self.pages[id.index() / PAGE]);
        page.rects[id.index() % PAGE] = image.as_ref().map(|image| image.rect);
        let slot = &mut page.images[id.index() % PAGE];
        self.len = self.len + usize::from(image.is_some()) - usize::from(slot.is_some());
        std::mem::swap(slot, image);
    }
}

impl crate::cegui::ImageTable for Content {
    type Id = ImageId;

    fn header(&self) -> &Header {
        self.header()
    }

    fn get(&self, id: ImageId) -> Option<&Image> {
        self.get(id)
    }

    fn iter(&self) -> impl Iterator<Item = (ImageId, &Image)> {
        self.iter()
    }
}
