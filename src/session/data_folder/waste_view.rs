//! The data folder's waste as the window shows it, with a picture and the uses of each duplicate.

use super::watch::LiveIndex;
use crate::base::Progress;
use crate::document::waste::{NamedImage, Waste};
use crate::project::Index;
use crate::session::jobs::Cached;
use crate::texture::{Reduced, Texture};
use std::collections::HashMap;
use std::sync::Arc;
use std::task::Waker;

const PICTURE_SIDE: i32 = 32;

pub struct PicturedWaste {
    pub waste: Waste,
    /// One for each group of duplicates.
    pub pictures: Vec<Option<Reduced>>,
}

#[derive(Default)]
pub struct WasteView {
    /// It reads every texture, so it is computed only once each time that it is shown.
    found: Cached<(), Option<Arc<PicturedWaste>>>,
    /// For the index's number: the uses of each copy of each group.
    uses: Cached<u64, Vec<Vec<usize>>>,
}

impl WasteView {
    pub fn found(&self) -> Option<&PicturedWaste> {
        self.found.get()?.as_deref()
    }

    pub fn uses(&self, group: usize, copy: usize) -> Option<usize> {
        self.uses.get()?.get(group)?.get(copy).copied()
    }

    pub fn progress(&self) -> Option<f32> {
        self.found.progress().or(self.uses.progress())
    }

    pub fn refresh(&mut self, waker: &Waker, live: &LiveIndex) {
        let Some((number, Ok(state))) = live.last() else { return };
        self.found.update(waker, (), || {
            let index = state.index.clone();
            move |progress: &_| {
                Some(with_pictures(Waste::of(&index, progress).ok()?, progress).into())
            }
        });
        if let Some(Some(found)) = self.found.get().cloned() {
            self.uses.update(waker, number, || move |_: &_| count_uses(&found.waste, &state.index));
        }
    }
}

fn with_pictures(waste: Waste, progress: &Progress) -> PicturedWaste {
    let mut by_texture = HashMap::<_, Vec<_>>::new();
    waste.duplicates.iter().zip(0..).for_each(|(group, at)| {
        by_texture.entry(&*group.copies[0].texture).or_default().push((at, group.rect()))
    });
    let mut pictures = Vec::from_iter(waste.duplicates.iter().map(|_| None));
    for (path, rects) in by_texture {
        let Ok(texture) = Texture::open_watched(path, progress) else { continue };
        for (at, rect) in rects.into_iter().filter(|(_, rect)| texture.bounds().encloses(*rect)) {
            pictures[at] = Some(Reduced::sampled(
                &texture,
                rect,
                (rect.longer_side() + PICTURE_SIDE - 1) / PICTURE_SIDE,
                2,
            ));
        }
    }
    PicturedWaste { waste, pictures }
}

fn count_uses(waste: &Waste, index: &Index) -> Vec<Vec<usize>> {
    let mut by_set = HashMap::new();
    let mut uses_of = |named: &NamedImage| {
        let (path, header) = &*named.set;
        let counts = by_set.entry(path.clone()).or_insert_with(|| {
            let mut counts = HashMap::<String, usize>::new();
            index
                .references_to(&header.name, path)
                .iter()
                .filter_map(|it| it.image())
                .for_each(|it| *counts.entry(it.into()).or_default() += 1);
            counts
        });
        counts.get(&*named.image.name).copied().unwrap_or(0)
    };
    waste
        .duplicates
        .iter()
        .map(|group| {
            group.copies.iter().map(|copy| copy.names.iter().map(&mut uses_of).sum()).collect()
        })
        .collect()
}
