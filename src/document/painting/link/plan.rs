//! What a sync would change: each source picture held against its images on the pages.

use super::file::{Entry, Link, Record, hash_of_pixels};
use super::locate::{Located, Locator};
use super::page::Page;
use super::refit::refit;
use super::sources::Scan;
use crate::base::files::file_stem;
use crate::base::{FileError, Progress};
use crate::document::painting::Picture;
use crate::document::painting::gather::Gathering;
use crate::geometry::Rect;
use crate::imageset::{Image, OpenError, names};
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ChangeKind {
    Added,
    Replaced,
    Removed,
    /// Its file is gone, but the game uses it. Nothing changes.
    Kept,
}

/// What happens to one picture.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    pub kind: ChangeKind,
    /// Of its image, or of its first one.
    pub name: String,
    /// As the link file stores it.
    pub file: String,
    /// What tells it from that file's other pictures.
    pub part: String,
    /// Its page and its box, unless it is new.
    pub before: Option<(usize, Rect)>,
}

/// A picture that is recorded, or in a source file, or both.
pub struct Item {
    /// An index among the plan's entries.
    pub entry: usize,
    /// For a new picture, what it would have.
    pub record: Record,
    pub is_recorded: bool,
    pub located: Option<Located>,
    /// Only from a file that has changed.
    pub new: Option<Picture>,
    pub is_gone: bool,
    pub change: Option<Change>,
}

pub struct Plan<'a> {
    pub(super) link: &'a Link,
    pub(super) pages: &'a [Page],
    /// Each with no pictures, and with the hash that was recorded before.
    pub(super) entries: Vec<(Entry, String)>,
    pub(super) items: Vec<Item>,
    /// On the files that were read.
    pub notes: Vec<FileError>,
}

impl<'a> Plan<'a> {
    /// Decodes the files that have changed. `pages` are all those of the link.
    pub fn of(
        link: &'a Link,
        scan: &Scan,
        pages: &'a [Page],
        progress: &Progress,
    ) -> Result<Self, OpenError> {
        let mut plan =
            Self { link, pages, entries: Vec::new(), items: Vec::new(), notes: Vec::new() };
        for (at, file) in scan.unchanged.iter().filter_map(|file| Some((file.entry?, file))) {
            plan.add_entry(
                Entry { file: file.stored.clone(), ..link.files[at].clone() },
                Some(at),
                false,
            );
        }
        scan.gone.iter().for_each(|&at| plan.add_entry(link.files[at].clone(), Some(at), true));
        plan.read(scan, progress)?;
        plan.follow_resaved_pictures();
        plan.locate();
        for at in 0..plan.items.len() {
            plan.items[at].change = plan.change_of(&plan.items[at]);
        }
        Ok(plan)
    }

    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.items.iter().filter_map(|item| item.change.as_ref())
    }

    /// `old` is the index of what the link file has for it.
    fn add_entry(&mut self, mut entry: Entry, old: Option<usize>, is_gone: bool) {
        let (old, at) = (old.map(|at| &self.link.files[at]), self.entries.len());
        let item = |record: &Record| Item {
            entry: at,
            record: record.clone(),
            is_recorded: true,
            located: None,
            new: None,
            is_gone,
            change: None,
        };
        self.items.extend(old.iter().flat_map(|it| &it.pictures).map(item));
        entry.pictures.clear();
        self.entries.push((entry, old.map_or(String::new(), |it| it.hash.clone())));
    }

    fn read(&mut self, scan: &Scan, progress: &Progress) -> Result<(), OpenError> {
        let (link, format) = (self.link, self.pages[0].content.header().format());
        let [paths, others] = [&scan.to_read, &scan.unchanged]
            .map(|it| Vec::from_iter(it.iter().map(|file| file.path.clone())));
        let gathering =
            Gathering { format, encoding: None, skipped: None, trim: link.packing.trim };
        for (file, read) in scan.to_read.iter().zip(gathering.read_all(&paths, &others, progress)?)
        {
            let with =
                read.files[1..].iter().map(|it| link.stored(it)).collect::<Result<Vec<_>, _>>()?;
            let hash =
                if with.is_empty() { file.hash.clone() } else { link.hash_of(&file.path, &with)? };
            let (first_item, entry) = (self.items.len(), self.entries.len());
            self.add_entry(
                Entry { file: file.stored.clone(), hash, with, pictures: Vec::new() },
                file.entry,
                true,
            );
            let recorded: HashMap<_, _> = (first_item..self.items.len())
                .map(|at| (self.items[at].record.part.clone(), at))
                .collect();
            let (stem, pictures) =
                (names::made_fit(&file_stem(&file.path), format), read.art.into_pictures().0);
            let is_alone = pictures.len() == 1;
            for picture in pictures {
                let name = &picture.images[0].name[read.prefix.len()..];
                let part = if is_alone && read.files.len() == 1 {
                    ""
                } else {
                    name.strip_prefix(&stem).unwrap_or(name)
                }
                .to_owned();
                match recorded.get(&part) {
                    Some(&at) => {
                        (self.items[at].new, self.items[at].is_gone) = (Some(picture), false)
                    }
                    None => {
                        let images = picture.images.iter().map(|it| it.name.to_string()).collect();
                        let record = Record {
                            part,
                            images,
                            pixels: pixels_of(&picture),
                            ..Record::default()
                        };
                        self.items.push(Item {
                            entry,
                            record,
                            is_recorded: false,
                            located: None,
                            new: Some(picture),
                            is_gone: false,
                            change: None,
                        });
                    }
                }
            }
            self.notes.extend(read.notes);
        }
        Ok(())
    }

    /// A new picture with the pixels of one that is gone is that one, saved under another name.
    fn follow_resaved_pictures(&mut self) {
        let mut gone = HashMap::<_, Vec<_>>::new();
        for (at, item) in self.items.iter().enumerate().rev().filter(|(_, it)| it.is_gone) {
            gone.entry(item.record.pixels).or_default().push(at);
        }
        let mut is_taken = vec![false; self.items.len()];
        for at in 0..self.items.len() {
            let item = &self.items[at];
            if let Some(old) =
                (!item.is_recorded).then(|| gone.get_mut(&item.record.pixels)?.pop()).flatten()
            {
                let record =
                    Record { part: item.record.part.clone(), ..self.items[old].record.clone() };
                (self.items[at].record, self.items[at].is_recorded, is_taken[old]) =
                    (record, true, true);
            }
        }
        let mut is_taken = is_taken.into_iter();
        self.items.retain(|_| is_taken.next() == Some(false));
    }

    /// The surer way goes first for all pictures, so that no guess takes another's image.
    fn locate(&mut self) {
        let mut locators =
            Vec::from_iter(self.pages.iter().zip(0..).map(|(page, at)| Locator::new(page, at)));
        for way in [Locator::by_name_and_pixels, Locator::by_pixels, Locator::by_name] {
            let lost = self.items.iter_mut().filter(|it| {
                it.located.is_none() && it.is_recorded && !it.record.images.is_empty()
            });
            lost.for_each(|item| item.located = way(&mut locators[item.record.page], &item.record));
        }
        // The editor may have put a picture there already, or another page may have it by now.
        for way in [Locator::by_name_and_pixels, Locator::by_pixels] {
            for item in self.items.iter_mut().filter(|it| {
                it.located.is_none() && (it.new.is_some() || !it.record.images.is_empty())
            }) {
                let record = Record {
                    pixels: item.new.as_ref().map_or(item.record.pixels, pixels_of),
                    ..item.record.clone()
                };
                item.located = locators.iter_mut().find_map(|it| way(it, &record));
            }
        }
        for located in self.items.iter_mut().filter_map(|it| it.located.as_mut()) {
            located.inner = locators[located.page].take_inner(located.area);
        }
    }

    fn change_of(&self, item: &Item) -> Option<Change> {
        let kind = match (&item.located, &item.new) {
            (Some(old), None) if item.is_gone => {
                if old.own.iter().any(|id| self.pages[old.page].used.contains(id)) {
                    ChangeKind::Kept
                } else {
                    ChangeKind::Removed
                }
            }
            (Some(old), Some(new)) if !self.is_up_to_date(item, old, new) => ChangeKind::Replaced,
            // An image that the user has deleted stays so until its picture changes.
            (None, Some(new)) if !item.is_recorded || pixels_of(new) != item.record.pixels => {
                ChangeKind::Added
            }
            _ => return None,
        };
        let old = item.located.as_ref().and_then(|it| self.pages[it.page].content.get(it.own[0]));
        let name = old.or(item.new.as_ref().map(|it| &it.images[0]))?.name.to_string();
        let before = item.located.as_ref().map(|it| (it.page, it.area));
        Some(Change {
            kind,
            name,
            file: self.entries[item.entry].0.file.clone(),
            part: item.record.part.clone(),
            before,
        })
    }

    fn is_up_to_date(&self, item: &Item, old: &Located, new: &Picture) -> bool {
        let (page, pixels) = (&self.pages[old.page], pixels_of(new));
        let has_pixels = item.record.pixels == pixels
            || hash_of_pixels(&page.surface.texture, old.area) == Some(pixels);
        let is_same_size = [old.area.width, old.area.height] == new.pixels.size();
        let is_same = |(id, mut image): (Option<_>, Image)| {
            image.rect = image.rect.moved(old.area.x, old.area.y);
            id.and_then(|id| page.content.get(id)) == Some(&image)
        };
        // A box that was trimmed and repacked is smaller than its unchanged picture.
        has_pixels && (!is_same_size || refit(&page.content, old, new).into_iter().all(is_same))
    }
}

pub fn pixels_of(picture: &Picture) -> u32 {
    hash_of_pixels(&picture.pixels, picture.pixels.bounds()).unwrap_or_default()
}
