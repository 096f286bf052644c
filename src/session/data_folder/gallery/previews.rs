//! Small pictures of the images in sight. Those of a whole game would take gigabytes.

use super::catalogue::{Catalogue, ImagePlace};
use crate::geometry::Rect;
use crate::session::data_folder::sheet::{Blank, Sheet};
use crate::session::jobs::{Poll, Worker};
use crate::texture::{Reduced, Texture};
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::task::Waker;
use std::time::{Duration, Instant};

const LARGEST_SIDE: i32 = 128;
/// When there are more, those that are not wanted go.
const MOST_KEPT: usize = 1500;
/// Previews are handed over about this often.
const BATCH: Duration = Duration::from_millis(40);

pub struct Preview {
    pub picture: Reduced,
    /// Of the image itself.
    pub size: [i32; 2],
}

impl Preview {
    pub(super) fn of(texture: &Texture, area: Rect) -> Self {
        let factor = (area.longer_side() + LARGEST_SIDE - 1) / LARGEST_SIDE;
        Self {
            picture: Reduced::sampled(texture, area, factor, 4),
            size: [area.width, area.height],
        }
    }
}

type Made = HashMap<ImagePlace, Result<Preview, Blank>>;
/// With its set's place. It is `None` if the set doesn't open.
type OpenSheet = (usize, Option<Sheet>);

#[derive(Default)]
pub struct Previews {
    /// Of the catalogue that the places are in.
    number: u64,
    made: Made,
    making: Option<Worker<(Made, Option<OpenSheet>)>>,
    /// Scrolling mostly goes on in the same set, whose texture may be slow to decode.
    last_sheet: Option<OpenSheet>,
}

impl Previews {
    pub fn get(&self, place: ImagePlace) -> Option<Result<&Preview, Blank>> {
        self.made.get(&place).map(|made| made.as_ref().map_err(|blank| *blank))
    }

    pub fn is_busy(&self) -> bool {
        self.making.is_some()
    }

    /// Forgets those of another catalogue.
    pub fn follow(&mut self, catalogue: &Catalogue) {
        if self.number != catalogue.number {
            *self = Self { number: catalogue.number, ..Self::default() };
        }
        match self.making.as_ref().map(Worker::poll) {
            Some(Poll::Done((made, sheet))) => {
                self.made.extend(made);
                (self.making, self.last_sheet) = (None, sheet);
            }
            Some(Poll::Running | Poll::Panicked) | None => {}
        }
    }

    /// The first of `wanted` are made first.
    pub fn request(
        &mut self,
        waker: &Waker,
        catalogue: &Arc<Catalogue>,
        texture_folders: &Arc<[PathBuf]>,
        wanted: &[ImagePlace],
    ) {
        if self.made.len() > MOST_KEPT.max(2 * wanted.len()) {
            let wanted: HashSet<_> = wanted.iter().collect();
            self.made.retain(|place, _| wanted.contains(place));
        }
        let mut due =
            Vec::from_iter(wanted.iter().copied().filter(|it| !self.made.contains_key(it)));
        if self.making.is_some() || due.is_empty() {
            return;
        }
        let (catalogue, texture_folders) = (catalogue.clone(), texture_folders.clone());
        let mut open = self.last_sheet.take();
        self.making = Some(Worker::start(waker, move |progress| {
            let (started, sets, mut made) = (Instant::now(), catalogue.sets(), Made::new());
            while let Some(&ImagePlace { set, .. }) = due.first() {
                let kept = open.take().filter(|(place, _)| *place == set);
                let (_, sheet) = open.insert(kept.unwrap_or_else(|| {
                    (set, Sheet::open(sets[set], &catalogue.index, &texture_folders, progress))
                }));
                let preview = |place: ImagePlace| {
                    let sheet = sheet.as_ref().ok_or(Blank::BrokenSet)?;
                    sheet.read(
                        sheet.image(sets[set], place.image).ok_or(Blank::NoPixels)?,
                        Preview::of,
                    )
                };
                made.extend(due.extract_if(.., |it| it.set == set).map(|it| (it, preview(it))));
                if started.elapsed() > BATCH {
                    break;
                }
            }
            (made, open)
        }));
    }
}
