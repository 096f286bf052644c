//! Making a plan's changes: an edit for each page, further pages, and the link file that goes with them.

use super::canvas::{Canvas, Incoming};
use super::file::{Link, Record};
use super::plan::{Change, ChangeKind, Item, Plan, pixels_of};
use super::refit::refit;
use crate::base::language::tr;
use crate::base::{FileError, Progress};
use crate::document::Edit;
use crate::document::painting::pages::{self, Sheet, cell_of, families};
use crate::document::painting::{LooseArt, Picture};
use crate::geometry::Rect;
use crate::imageset::names::FreeNames;
use crate::pack::PackError;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::PathBuf;

pub struct Synced {
    /// One for each page.
    pub edits: Vec<Edit>,
    pub new_pages: Vec<Sheet>,
    pub link: Link,
    /// The page and the box of each picture that was added or replaced.
    pub places: HashMap<Change, (usize, Rect)>,
    /// The animations and frames that no one page had room for.
    pub parted: Vec<String>,
}

impl Plan<'_> {
    /// Makes the wanted changes. The link goes on recording the others as they were.
    pub fn apply(
        &self,
        is_wanted: impl Fn(&Change) -> bool,
        progress: &Progress,
    ) -> Result<Synced, FileError> {
        let packing = self.link.packing;
        let wanted = |kind| {
            let is_wanted = &is_wanted;
            self.items.iter().enumerate().filter(move |(_, it)| {
                it.change.as_ref().is_some_and(|it| it.kind == kind && is_wanted(it))
            })
        };
        let mut free = FreeNames::among(self.pages.iter().flat_map(|page| page.content.images()));
        let mut incoming = |(at, item)| self.incoming(at, item, &mut free);
        let replaced = Vec::from_iter(wanted(ChangeKind::Replaced).filter_map(&mut incoming));
        let added = Vec::from_iter(wanted(ChangeKind::Added).filter_map(&mut incoming));
        let leaving = Vec::from_iter(
            wanted(ChangeKind::Removed).chain(wanted(ChangeKind::Replaced)).map(|(_, item)| item),
        );
        let mut canvases = Vec::from_iter(
            self.pages
                .iter()
                .zip(0..)
                .map(|(page, at)| Canvas::new(page, at, &leaving, &replaced, packing)),
        );
        let mut records = HashMap::new();

        // Those that fit their old corners go first, so that no other takes one.
        let mut moving = Vec::new();
        for new in replaced {
            let Some(old) = &self.items[new.item].located else { continue };
            let cell = new
                .picture
                .pixels
                .bounds()
                .moved(old.area.x, old.area.y)
                .grown(packing.extrusion.into());
            match canvases[old.page].space.take_at(cell) {
                true => {
                    _ = records
                        .insert(new.item, canvases[old.page].put(new, cell, old.page, packing))
                }
                false => moving.push((new, old.page)),
            }
        }
        for (new, page) in moving {
            let cell = canvases[page]
                .space
                .take(cell_of(new.picture, packing))
                .map_err(|cause| self.no_room(new.item, cause))?;
            records.insert(new.item, canvases[page].put(new, cell, page, packing));
        }
        let (left_over, mut parted) =
            self.add_to_pages(added, &mut canvases, &mut records, progress)?;
        let new_pages = self.further_pages(left_over, &mut records, &mut parted, progress)?;

        let change_of = |at: &usize| self.items[*at].change.clone();
        let places = records
            .iter()
            .filter_map(|(at, it)| Some((change_of(at)?, (it.page, it.rect()))))
            .collect();
        let mut link = self.link_after(records, &is_wanted);
        link.pages += new_pages.len();
        Ok(Synced {
            edits: canvases.into_iter().map(|it| it.finish(packing)).collect(),
            new_pages,
            link,
            places,
            parted,
        })
    }

    fn incoming<'a>(
        &self,
        at: usize,
        item: &'a Item,
        free: &mut FreeNames,
    ) -> Option<Incoming<'a>> {
        let picture = item.new.as_ref()?;
        let mut images = match &item.located {
            Some(old) => refit(&self.pages[old.page].content, old, picture),
            None => picture.images.iter().map(|image| (None, image.clone())).collect(),
        };
        for (_, image) in images.iter_mut().filter(|(id, _)| id.is_none()) {
            *image = image.duplicate(&free.take(&image.name));
        }
        let (page, inner) = item.located.as_ref().map(|it| (it.page, it.inner.len())).unzip();
        Some(Incoming { item: at, picture, own: images.len() - inner.unwrap_or(0), images, page })
    }

    /// Puts each family on the page that has the rest of it, or else on the first with room.
    /// Gives what fits none, and the families that are parted.
    fn add_to_pages<'a>(
        &self,
        added: Vec<Incoming<'a>>,
        canvases: &mut [Canvas<'a>],
        records: &mut HashMap<usize, Record>,
        progress: &Progress,
    ) -> Result<(Vec<Incoming<'a>>, Vec<String>), FileError> {
        let packing = self.link.packing;
        let sizes = Vec::from_iter(added.iter().map(|it| cell_of(it.picture, packing)));
        canvases.iter_mut().for_each(|it| it.space.expect(&sizes));
        let (old_names, old_pages): (Vec<_>, Vec<usize>) = self
            .pages
            .iter()
            .zip(0..)
            .flat_map(|(page, at)| page.content.images().map(move |it| (&*it.name, at)))
            .unzip();
        let mut families = families(&Vec::from_iter(
            added.iter().map(|it| &*it.images[0].1.name).chain(old_names),
        ));
        families.retain(|(_, members)| members[0] < sizes.len());
        families.sort_by_key(|(_, members)| Reverse(sizes[members[0]][1]));
        let (mut added, mut parted) = (Vec::from_iter(added.into_iter().map(Some)), Vec::new());
        for (name, members) in families {
            progress.check().map_err(|_| FileError::new(&self.link.first, PackError::Cancelled))?;
            let (new, old): (Vec<_>, Vec<_>) =
                members.into_iter().partition(|&at| at < sizes.len());
            let home = old.last().map(|at| old_pages[at - sizes.len()]);
            let cells = Vec::from_iter(new.iter().map(|&at| sizes[at]));
            let mut pages = home.into_iter().chain(0..canvases.len());
            let found =
                pages.find_map(|page| Some((page, canvases[page].space.take_all(&cells).ok()?)));
            if home.is_some() && found.as_ref().map(|(page, _)| *page) != home {
                parted.push(name);
            }
            let Some((page, cells)) = found else { continue };
            for (new, cell) in new.into_iter().filter_map(|at| added[at].take()).zip(cells) {
                records.insert(new.item, canvases[page].put(new, cell, page, packing));
            }
        }
        Ok((added.into_iter().flatten().collect(), parted))
    }

    fn further_pages(
        &self,
        left_over: Vec<Incoming>,
        records: &mut HashMap<usize, Record>,
        parted: &mut Vec<String>,
        progress: &Progress,
    ) -> Result<Vec<Sheet>, FileError> {
        let (packing, mut art) = (self.link.packing, LooseArt::default());
        let Some(first) = left_over.first() else { return Ok(Vec::new()) };
        if !packing.has_pages {
            let cause = tr!(
                "there is no room for it within {}×{}; raise the max size, or allow more pages",
                packing.max_size,
                packing.max_size
            );
            return Err(FileError::new(&self.source_of(first.item), cause));
        }
        for new in &left_over {
            art.push(Picture {
                pixels: new.picture.pixels.clone(),
                images: new.images.iter().map(|(_, it)| it.clone()).collect(),
            });
        }
        let largest = left_over
            .iter()
            .max_by_key(|it| it.picture.pixels.bounds().longer_side())
            .unwrap_or(first);
        let (sheets, split) = pages::pack(art, packing, progress)
            .map_err(|cause| self.no_room(largest.item, cause))?;
        let on_pages = sheets.iter().zip(self.pages.len()..).flat_map(|((_, images), page)| {
            images.iter().map(move |it| (&it.name, (page, it.rect)))
        });
        let on_pages: HashMap<_, _> = on_pages.collect();
        for new in &left_over {
            let (first, (page, rect)) = (&new.images[0].1, on_pages[&new.images[0].1.name]);
            let area =
                new.picture.pixels.bounds().moved(rect.x - first.rect.x, rect.y - first.rect.y);
            records.insert(new.item, new.record(page, area));
        }
        parted.extend(split);
        Ok(sheets)
    }

    fn source_of(&self, item: usize) -> PathBuf {
        self.link.resolved(&self.entries[self.items[item].entry].0.file)
    }

    fn no_room(&self, item: usize, cause: PackError) -> FileError {
        FileError::new(
            &self.source_of(item),
            tr!("there is no room for it on its page: {cause}; raise the max size", cause),
        )
    }

    /// `placed` has the records of the pictures that were added or replaced, by their items.
    fn link_after(
        &self,
        mut placed: HashMap<usize, Record>,
        is_wanted: impl Fn(&Change) -> bool,
    ) -> Link {
        let mut entries = Vec::from_iter(self.entries.iter().map(|(entry, _)| entry.clone()));
        for (at, item) in self.items.iter().enumerate() {
            let (entry, part) = (&mut entries[item.entry], item.record.part.clone());
            let is_pending = item
                .change
                .as_ref()
                .is_some_and(|it| it.kind == ChangeKind::Kept || !is_wanted(it));
            if is_pending {
                entry.hash.clone_from(&self.entries[item.entry].1);
            }
            let pixels =
                item.new.as_ref().filter(|_| !is_pending).map_or(item.record.pixels, pixels_of);
            let record = match (placed.remove(&at), &item.located) {
                (Some(record), _) => record,
                _ if item.is_gone && !is_pending || !item.is_recorded && item.located.is_none() => {
                    continue;
                }
                (None, Some(old)) => {
                    let images = self.pages[old.page]
                        .content
                        .some(&old.own)
                        .map(|(_, it)| it.name.to_string());
                    Record {
                        images: images.collect(),
                        page: old.page,
                        area: old.area.to_array(),
                        pixels,
                        ..Record::default()
                    }
                }
                (None, None) => Record { images: Vec::new(), ..item.record.clone() },
            };
            entry.pictures.push(Record { part, ..record });
        }
        entries.retain(|entry| !entry.pictures.is_empty());
        entries.sort_by(|a, b| a.file.cmp(&b.file));
        let mut link = self.link.clone();
        // A single picture that was deleted is no source any more.
        let is_dropped = |source: &String| {
            self.link.files.iter().any(|it| it.file == *source)
                && entries.iter().all(|it| it.file != *source)
        };
        link.sources.retain(|source| !is_dropped(source));
        link.files = entries;
        link
    }
}
