//! What a repaint did to the art, for the user to accept in whole or in part.

use super::task::Latest;
use crate::base::language::{t, tr};
use crate::detect::{DetectError, Settings};
use crate::document::follow::{self, Change, Kind};
use crate::document::{Art, Content, Edit};
use std::collections::HashMap;
use std::mem::discriminant;
use std::sync::Arc;
use std::task::Waker;

pub struct ReviewedChange {
    pub change: Change,
    pub is_wanted: bool,
}

/// It searches, and then lists. Another repaint sends it back to searching, from the same old art.
pub struct Review {
    /// The boxes as they were on `old`.
    pub content: Arc<Content>,
    pub old: Art,
    pub items: Vec<ReviewedChange>,
    pub current: Option<usize>,
    /// For a revision of the art.
    search: Latest<u64, Result<Vec<Change>, DetectError>>,
}

impl Review {
    pub(super) fn new(content: Arc<Content>, old: Art) -> Self {
        Self { content, old, items: Vec::new(), current: None, search: Latest::default() }
    }

    /// How far the search is, while it runs.
    pub fn progress(&self) -> Option<f32> {
        self.search.progress()
    }

    /// Gives a last word if the search ends with nothing to review.
    pub(super) fn update(
        &mut self,
        waker: &Waker,
        (new, art_revision): (&Art, u64),
        settings: &Settings,
    ) -> Option<String> {
        let has_ended = self.search.update(waker, art_revision, || {
            let (content, settings) = (self.content.clone(), settings.clone());
            let (old, new) = (self.old.clone(), new.clone());
            move |progress: &_| follow::changes(&content, &old, &new, &settings, progress)
        });
        if self.search.has_failed() {
            let failure = t(
                "The texture was reloaded, but the search for its art failed. This is a fault in atlasbox.",
            );
            return Some(failure.into());
        }
        match self.search.get().filter(|_| has_ended)? {
            Ok(changes) if changes.is_empty() => {
                Some(t("The texture was reloaded. Every box is still on its art.").into())
            }
            Err(cause) => Some(tr!(
                "The texture was reloaded, but its art can't be followed: {cause}.",
                cause
            )),
            Ok(changes) => {
                self.list(changes.clone());
                None
            }
        }
    }

    /// What needs a look comes first. A change that an earlier search found too keeps its tick.
    fn list(&mut self, changes: Vec<Change>) {
        let key = |it: &Change| (discriminant(&it.kind), it.before, it.after, it.is_doubtful);
        let ticks: HashMap<_, _> =
            self.items.iter().map(|item| (key(&item.change), item.is_wanted)).collect();
        // Nothing is deleted or guessed unasked.
        let is_safe = |change: &Change| change.kind != Kind::Gone && !change.is_doubtful;
        let item = |change: Change| ReviewedChange {
            is_wanted: ticks.get(&key(&change)).copied().unwrap_or(is_safe(&change)),
            change,
        };
        (self.items, self.current) = (changes.into_iter().map(item).collect(), None);
        self.items.sort_by_key(|item| (is_safe(&item.change), !item.change.is_doubtful));
    }

    pub fn wanted(&self) -> impl Iterator<Item = &Change> {
        self.items.iter().filter(|item| item.is_wanted).map(|item| &item.change)
    }

    /// The work that makes the wanted changes one edit of the content that it is given.
    pub(super) fn acceptance(&self) -> impl FnOnce(&Content) -> Edit + Send + use<> {
        let (wanted, reviewed) = (Vec::from_iter(self.wanted().cloned()), self.content.clone());
        move |content| {
            let wanted = follow::beside_hand_work(wanted.iter(), &reviewed, content);
            follow::accept(content, &Vec::from_iter(&wanted))
        }
    }
}
