//! The images of all the sets in a data folder: filtering them, and finding one by its look.

mod catalogue;
mod example;
mod previews;
mod search;

pub use catalogue::{Catalogue, ImagePlace, Uses};
pub use example::{Example, ExampleSource};
pub use previews::Preview;
pub use search::{Filter, Matches};

use super::overview::Overview;
use super::sheet::Blank;
use crate::session::jobs::Cached;
use previews::Previews;
use std::ops::Range;
use std::sync::Arc;
use std::task::Waker;

/// All that the matches depend on. The numbers are revisions.
#[derive(Clone, Default, PartialEq)]
struct Inputs {
    filter: Filter,
    index: u64,
    example: u64,
    cards: u64,
}

#[derive(Default)]
pub struct Gallery {
    pub filter: Filter,
    /// For an index's number.
    catalogue: Cached<u64, Arc<Catalogue>>,
    unread_example: Option<ExampleSource>,
    example: Option<Cached<(), Result<Arc<Example>, String>>>,
    example_revision: u64,
    inputs: Inputs,
    matches: Cached<Inputs, Matches>,
    previews: Previews,
}

impl Gallery {
    /// Puts the images that are most like it first. `None` brings back the order of the files.
    pub fn look_for(&mut self, source: Option<ExampleSource>) {
        self.example = source.is_some().then(Cached::default);
        (self.unread_example, self.example_revision) = (source, self.example_revision + 1);
    }

    /// What is looked for, or why it can't be.
    pub fn example(&self) -> Option<Result<&Arc<Example>, &String>> {
        Some(self.example.as_ref()?.get()?.as_ref())
    }

    /// Goes up whenever something else is looked for.
    pub fn example_revision(&self) -> u64 {
        self.example_revision
    }

    /// The last ones, which may be for an earlier filter.
    pub fn matches(&self) -> Option<&Matches> {
        self.matches.get()
    }

    /// Whether the matches are those of the filter and the example.
    pub fn is_current(&self) -> bool {
        (&self.inputs.filter, self.inputs.example) == (&self.filter, self.example_revision)
            && self.matches.get_for(&self.inputs).is_some()
    }

    /// Whether the matches grow as more textures are read.
    pub fn needs_textures(&self) -> bool {
        self.example.is_some() || self.filter.size.is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.catalogue.progress().is_some()
            || self.example.as_ref().and_then(Cached::progress).is_some()
            || self.matches.progress().is_some()
            || self.previews.is_busy()
    }

    /// `None` until it has been made, which [`Self::bring_into_sight`] asks for.
    pub fn preview(&self, place: ImagePlace) -> Option<Result<&Preview, Blank>> {
        self.previews.get(place)
    }

    /// Call in every frame.
    pub fn refresh(&mut self, waker: &Waker, overview: &Overview) {
        let Some((number, Ok(state))) = overview.watch.live.last() else { return };
        self.catalogue.update(waker, number, || {
            let index = state.index.clone();
            move |_: &_| Catalogue::of(index, number).into()
        });
        if let Some(example) = &mut self.example {
            example.update(waker, (), || {
                let (source, folders) =
                    (self.unread_example.take(), overview.texture_folders.clone());
                move |progress: &_| {
                    let source = source.ok_or_else(String::new)?;
                    Example::read(source, &state.index, &folders, progress).map(Arc::new)
                }
            });
        }
        let is_reading_example = self.example.as_ref().and_then(Cached::progress).is_some();
        if let Some(catalogue) = self.catalogue.get().filter(|_| !is_reading_example).cloned() {
            self.search(waker, overview, &catalogue);
            // Cards come faster than a search by look ends, so they wait for it and don't cancel it.
            let has_new_cards = self.needs_textures() && self.inputs.cards != overview.revision();
            if has_new_cards && self.matches.progress().is_none() {
                self.inputs.cards = overview.revision();
                self.search(waker, overview, &catalogue);
            }
        }
        if let Some(matches) = self.matches.get() {
            self.previews.follow(&matches.catalogue);
        }
    }

    fn search(&mut self, waker: &Waker, overview: &Overview, catalogue: &Arc<Catalogue>) {
        let (filter, index, example) =
            (self.filter.clone(), catalogue.number, self.example_revision);
        let inputs = Inputs { filter, index, example, cards: self.inputs.cards };
        if inputs != self.inputs {
            self.inputs = Inputs { cards: overview.revision(), ..inputs };
        }
        let example = self.example().and_then(Result::ok).cloned();
        self.matches.update(waker, self.inputs.clone(), || {
            let (catalogue, filter) = (catalogue.clone(), self.filter.clone());
            let cards = catalogue.index.sets().map(|set| overview.card_for_index(&set.path, index));
            let cards = Vec::from_iter(cards);
            move |progress: &_| {
                let sought = example.as_ref().map(|it| &it.sought);
                search::search(catalogue, &cards, &filter, sought, progress)
            }
        });
    }

    /// Has the previews of these matches made, and then those of a screenful on either side.
    pub fn bring_into_sight(&mut self, waker: &Waker, overview: &Overview, shown: Range<usize>) {
        let Some(Matches { catalogue, images, .. }) = self.matches.get() else { return };
        let part =
            |part: Range<usize>| &images[part.start.min(images.len())..part.end.min(images.len())];
        let (after, before) = (
            shown.end..shown.end + shown.len(),
            shown.start.saturating_sub(shown.len())..shown.start,
        );
        let is_shown_whole = part(shown.clone()).iter().all(|&it| self.previews.get(it).is_some());
        let wanted = match is_shown_whole {
            true => [shown, after, before].map(part).concat(),
            false => part(shown).to_vec(),
        };
        self.previews.request(waker, catalogue, &overview.texture_folders, &wanted);
    }
}
