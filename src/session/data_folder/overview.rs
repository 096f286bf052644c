//! All the imagesets of a data folder, each with a thumbnail and a count of its problems.

use super::watch::{FolderState, FolderWatch};
use crate::base::Progress;
use crate::base::files::folder_of;
use crate::imageset::{Severity, check, locate, open_as, render};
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

#[derive(Default)]
pub struct Card {
    pub thumbnail: Option<Reduced>,
    pub errors: usize,
    pub warnings: usize,
}

/// Each with the number of the index that it was made for.
type Cards = HashMap<PathBuf, (u64, Card)>;

pub struct Overview {
    pub watch: Arc<FolderWatch>,
    texture_folders: Arc<[PathBuf]>,
    cards: Cards,
    making: Option<Worker<Cards>>,
}

impl Overview {
    pub fn new(watch: Arc<FolderWatch>, texture_folders: Vec<PathBuf>) -> Self {
        Self { watch, texture_folders: texture_folders.into(), cards: HashMap::new(), making: None }
    }

    pub fn card(&self, imageset: &Path) -> Option<&Card> {
        self.cards.get(imageset).map(|(_, card)| card)
    }

    pub fn refresh(&mut self, waker: &Waker) {
        match self.making.as_ref().map(Worker::poll) {
            Some(Poll::Running | Poll::Panicked) => return,
            Some(Poll::Done(cards)) => self.cards.extend(cards),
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
                cards.insert(set.path.clone(), (number, card));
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
    let Ok(set) = open_as(&file.path, state.index.encoding()).map(|opened| opened.set) else {
        return Card { errors: 1, ..Card::default() };
    };
    let (texture, found) = locate::load_texture_also_from(
        &set.header,
        folder_of(&file.path),
        texture_folders,
        progress,
    );
    let own = check(&set, &render(&set), &found).into_iter().map(|finding| finding.severity);
    let between = state.findings.iter().filter(|it| it.concerns.as_ref() == Some(&file.path));
    let missing = missing_on_disk(&state.index, file).into_iter().map(|_| Severity::Error);
    let (errors, warnings): (Vec<_>, Vec<_>) = own
        .chain(between.map(|it| it.severity))
        .chain(missing)
        .partition(|it| *it == Severity::Error);
    let thumbnail = texture.map(|texture| {
        let factor = (texture.bounds().longer_side() + THUMBNAIL_SIDE - 1) / THUMBNAIL_SIDE;
        Reduced::sampled(&texture, texture.bounds(), factor, 4)
    });
    Card { thumbnail, errors: errors.len(), warnings: warnings.len() }
}
