//! Mending many boxes at once: the other readings, the offer after an example, and the doubts.

use super::snapshot::Snapshot;
use super::task::Latest;
use crate::base::language::mark;
use crate::document::doubts::{self, Doubt};
use crate::document::edits::example::{Example, Offer};
use crate::document::edits::readings::Readings;
use crate::document::{Content, ImageId};
use std::sync::Arc;
use std::task::Waker;

pub const NOTHING_ALIKE: &str = mark("No other place looks like your example.");

#[derive(Default)]
pub struct Mending {
    pub readings: Option<Arc<Readings>>,
    /// With the revision of the document that it led to. An undo leaves it behind.
    pub example: Option<(u64, Example)>,
    /// For the revisions of the document and of the art.
    pub offer: Latest<(u64, u64), Option<Offer>>,
    /// Where the round of unsure boxes has got to, even if that box has been mended since.
    visited: Option<Doubt>,
}

impl Mending {
    pub fn example_at(&self, revision: u64) -> Option<&Example> {
        self.example.as_ref().filter(|(led_to, _)| *led_to == revision).map(|(_, example)| example)
    }

    pub fn update(&mut self, waker: &Waker, now: &Snapshot, revisions: (u64, u64)) {
        let Some(art) = now.art.clone() else { return *self = Self::default() };
        if !self.readings.as_ref().is_some_and(|kept| kept.are_of(&art.texture, &now.settings)) {
            let readings = Readings::new(art.texture.clone(), now.settings.clone());
            self.readings = Some(Arc::new(readings));
        }
        let mut offer = std::mem::take(&mut self.offer);
        if let Some(example) = self.example_at(revisions.0) {
            offer.update(waker, revisions, || {
                let (content, example) = (now.content.clone(), example.clone());
                move |progress: &_| example.offer(&content, &art, progress)
            });
            self.offer = offer;
        }
    }

    /// The next unsure box, its number from 1, and how many there are.
    pub fn next_doubt(&mut self, content: &Content) -> Option<(ImageId, usize, usize)> {
        let doubts = doubts::in_order(content);
        let next = doubts.iter().position(|&doubt| Some(doubt) > self.visited).unwrap_or(0);
        self.visited = doubts.get(next).copied();
        Some((self.visited?.id, next + 1, doubts.len()))
    }
}
