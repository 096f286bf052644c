//! Finding the images of a recorded picture, though they were renamed, moved, repacked or sliced.

use super::file::{Record, hash_of_pixels};
use super::page::Page;
use crate::cegui::nine_slice::NineSlices;
use crate::document::ImageId;
use crate::geometry::Rect;
use crate::imageset::groups;
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

/// Where a picture is now.
#[derive(Clone)]
pub struct Located {
    pub page: usize,
    pub area: Rect,
    /// The images that stand for it. There is at least one.
    pub own: Vec<ImageId>,
    /// The boxes that were drawn inside it by hand.
    pub inner: Vec<ImageId>,
}

/// Gives each image of a page to at most one picture.
pub struct Locator<'a> {
    page: &'a Page,
    index: usize,
    /// In the order of the surface's boxes.
    ids: Vec<ImageId>,
    by_name: HashMap<&'a str, ImageId>,
    /// The boxes, groups and frames, by their pixels.
    by_pixels: OnceCell<HashMap<u32, Vec<Rect>>>,
    frames: OnceCell<NineSlices<ImageId>>,
    claimed: HashSet<ImageId>,
}

impl<'a> Locator<'a> {
    pub fn new(page: &'a Page, index: usize) -> Self {
        let by_name = Vec::from_iter(page.content.iter())
            .into_iter()
            .rev()
            .map(|(id, it)| (&*it.name, id))
            .collect();
        let (by_pixels, frames, claimed) = Default::default();
        Self { page, index, ids: page.content.ids().collect(), by_name, by_pixels, frames, claimed }
    }

    /// The picture's images that still have their names, and its pixels under them. Call this for
    /// every record first, since identical pictures are told apart only by their names.
    pub fn by_name_and_pixels(&mut self, record: &Record) -> Option<Located> {
        let named = self.named(record);
        let bounds =
            self.page.content.bounds_of(&named).filter(|_| named.len() == record.images.len())?;
        let area = [record.rect(), bounds]
            .into_iter()
            .find(|&it| it.encloses(bounds) && self.holds(it, record))?;
        Some(self.claim(area, named))
    }

    /// The images that lie on the picture's pixels, whatever they are called.
    pub fn by_pixels(&mut self, record: &Record) -> Option<Located> {
        let recorded = Some(record.rect()).filter(|&it| self.holds(it, record));
        let elsewhere = self
            .by_pixels
            .get_or_init(|| self.hash_all())
            .get(&record.pixels)
            .into_iter()
            .flatten()
            .copied();
        let (area, mut own) = recorded
            .into_iter()
            .chain(elsewhere)
            .map(|it| (it, self.free_in(it)))
            .find(|(_, own)| !own.is_empty())?;
        // Each of several names on one rectangle may be another file's.
        let mut rects = HashSet::new();
        own.retain(|&id| rects.insert(self.page.content.rect_of(id)));
        Some(self.claim(area, own))
    }

    /// The images, or the frame, that have the picture's name, over pixels that were painted on.
    pub fn by_name(&mut self, record: &Record) -> Option<Located> {
        let frame = || {
            let (frames, name) = (self.frames().all(), record.images.first()?);
            Some(
                frames
                    .iter()
                    .find(|it| it.name() == *name)?
                    .ids()
                    .filter(|id| !self.claimed.contains(id))
                    .collect(),
            )
        };
        let own = Some(self.named(record)).filter(|it| !it.is_empty()).or_else(frame)?;
        let area = self.page.content.bounds_of(&own)?;
        Some(self.claim(area, own))
    }

    /// The boxes in `area` that are left when every picture has its own.
    pub fn take_inner(&mut self, area: Rect) -> Vec<ImageId> {
        let inner = self.free_in(area);
        self.claimed.extend(&inner);
        inner
    }

    /// The images in `area` that no picture has.
    fn free_in(&self, area: Rect) -> Vec<ImageId> {
        let surface = &self.page.surface;
        let mut numbers =
            Vec::from_iter(surface.boxes_in(area).filter(|&it| area.encloses(surface.boxes[it])));
        numbers.sort_unstable();
        numbers
            .into_iter()
            .filter_map(|it| self.ids.get(it).copied())
            .filter(|id| !self.claimed.contains(id))
            .collect()
    }

    fn named(&self, record: &Record) -> Vec<ImageId> {
        let ids = record.images.iter().filter_map(|name| self.by_name.get(&**name).copied());
        let has_pixels = |&id: &ImageId| self.page.content.get(id).is_some_and(groups::has_pixels);
        ids.filter(|id| !self.claimed.contains(id)).filter(has_pixels).collect()
    }

    fn holds(&self, area: Rect, record: &Record) -> bool {
        hash_of_pixels(&self.page.surface.texture, area) == Some(record.pixels)
    }

    fn claim(&mut self, area: Rect, own: Vec<ImageId>) -> Located {
        self.claimed.extend(&own);
        Located { page: self.index, area, own, inner: Vec::new() }
    }

    fn frames(&self) -> &NineSlices<ImageId> {
        self.frames.get_or_init(|| NineSlices::of(&self.page.content))
    }

    fn hash_all(&self) -> HashMap<u32, Vec<Rect>> {
        let (content, images) = (&self.page.content, Vec::from_iter(self.page.content.images()));
        let groups = groups::find(&images).into_iter().filter(|group| group.len() > 1);
        let groups =
            groups.filter_map(|group| Rect::around(group.into_iter().map(|at| images[at].rect)));
        let frames = self.frames().all().iter().map(|it| it.bounds(content));
        let mut by_pixels = HashMap::<_, Vec<_>>::new();
        for area in images.iter().map(|it| it.rect).chain(frames).chain(groups) {
            if let Some(hash) = hash_of_pixels(&self.page.surface.texture, area) {
                by_pixels.entry(hash).or_default().push(area);
            }
        }
        by_pixels
    }
}
