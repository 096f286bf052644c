//! All the imagesets of a data folder, each with a thumbnail, a count of its problems, and what
//! its images look like.

use super::sheet::{Blank, Sheet};
use super::watch::{FolderState, FolderWatch};
use crate::base::Progress;
use crate::detect::appearance::Appearance;
use crate::imageset::{Severity, check, render};
use crate::project::{SetFile, missing_on_disk};
use crate::session::jobs::{Poll, Worker};
use crate::texture::Reduced;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::task::Waker;
use std::time::{Duration, Instant};

const THUMBNAIL_SIDE: i32 = 96;
/// Cards are handed over about this often.
const BATCH: Duration = Duration::from_millis(80);

/// What the gallery knows of one set once its texture has been read.
#[derive(Default)]
pub struct Card {
    pub thumbnail: Option<Reduced>,
    pub errors: usize,
    pub warnings: usize,
    /// Why none of its images can be shown.
    pub blank: Option<Blank>,
    /// In the order of the index. It is empty if the set doesn't open.
    pub(super) images: Vec<ImageFacts>,
}

#[derive(Default)]
pub(super) struct ImageFacts {
    pub size: [i32; 2],
    pub appearance: Option<Appearance>,
}

/// Each with the number of the index that it was made for.
type Cards = HashMap<PathBuf, (u64, Arc<Card>)>;

pub struct Overview {
    pub watch: Arc<FolderWatch>,
    pub(super) texture_folders: Arc<[PathBuf]>,
    cards: Cards,
    /// Goes up whenever cards come.
    revision: u64,
    making: Option<Worker<Cards>>,
}

impl Overview {
    pub fn new(watch: Arc<FolderWatch>, texture_folders: Vec<PathBuf>) -> Self {
        Self {
            watch,
            texture_folders: texture_folders.into(),
            cards: HashMap::new(),
            revision: 0,
            making: None,
        }
    }

    pub fn card(&self, imageset: &Path) -> Option<&Card> {
        self.cards.get(imageset).map(|(_, card)| &**card)
    }

    /// Unlike [`Self::card`], never one whose images may be in another order by now.
    pub(super) fn card_for_index(&self, imageset: &Path, number: u64) -> Option<Arc<Card>> {
        self.cards.get(imageset).filter(|(made, _)| *made == number).map(|(_, card)| card.clone())
    }

    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether some textures are still to be read.
    pub fn is_reading(&self) -> bool {
        self.making.is_some()
    }

    pub fn refresh(&mut self, waker: &Waker) {
        match self.making.as_ref().map(Worker::poll) {
            Some(Poll::Running | Poll::Panicked) => return,
            Some(Poll::Done(cards)) => {
                self.cards.extend(cards);
                self.revision += 1;
            }
            None => {}
        }
        self.making = None;
        let Some((number, Ok(state))) = self.watch.live.last() else { return };
        let is_due =
            |set: &SetFile| self.cards.get(&set.path).is_none_or(|(made, _)| *made != number);
        let Some(first) = state.index.sets().position(is_due) else { return };
        let texture_folders = self.texture_folders.clone();
        self.making = Some(Worker::start(waker, move |progress| {
            let (started, mut cards) = (Instant::now(), Cards::new());
            for set in state.index.sets().skip(first) {
                let card = card_of(set, &state, &texture_folders, progress);
                cards.insert(set.path.clone(), (number, card.into()));
                if started.elapsed() > BATCH {
                    break;
                }
            }
            cards
        }));
    }
}

fn card_of(
    file: &SetFile,
    state: &FolderState,
    texture_folders: &[PathBuf],
    progress: &Progress,
) -> Card {
    let Some(sheet) = Sheet::open(file, &state.index, texture_folders, progress) else {
        return Card { errors: 1, blank: Some(Blank::BrokenSet), ..Card::default() };
    };
    let own = check(&sheet.set, &render(&sheet.set), &sheet.found);
    let own = own.into_iter().map(|finding| finding.severity);
    let between = state.findings.iter().filter(|it| it.concerns.as_ref() == Some(&file.path));
    let missing = missing_on_disk(&state.index, file).into_iter().map(|_| Severity::Error);
    let (errors, warnings): (Vec<_>, Vec<_>) = own
        .chain(between.map(|it| it.severity))
        .chain(missing)
        .partition(|it| *it == Severity::Error);
    let thumbnail = sheet.texture().ok().map(|texture| {
        let factor = (texture.bounds().longer_side() + THUMBNAIL_SIDE - 1) / THUMBNAIL_SIDE;
        Reduced::sampled(texture, texture.bounds(), factor, 4)
    });
    let facts = |place| {
        let image = sheet.image(file, place).filter(|_| !progress.is_cancelled())?;
        let appearance = sheet.read(image, Appearance::of).ok().flatten();
        Some(ImageFacts { size: image.upright_size(), appearance })
    };
    let images = (0..file.images.len()).map(|place| facts(place).unwrap_or_default()).collect();
    let blank = sheet.texture().err();
    Card { thumbnail, errors: errors.len(), warnings: warnings.len(), blank, images }
}
