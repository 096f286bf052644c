//! What a repaint did to the art, for the user to accept in whole or in part.

use super::task::Latest;
use crate::base::language::{t, tr};
use crate::detect::{DetectError, Settings};
use crate::document::follow::{self, Change, Kind};
use crate::document::{Art, Content, Edit};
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
        match self.search.get().filter(|_| has_ended)? {
            Ok(changes) if changes.is_empty() => {
                Some(t("The texture was reloaded. Every box is still on its art.").into())
            }
            Err(cause) => Some(tr!(
                "The texture was reloaded, but its art can't be followed: {cause}.",
                cause
            )),
            Ok(changes) => {
                // Nothing is deleted or guessed unasked, and what needs a look comes first.
                let item = |change: &Change| ReviewedChange {
                    change: change.clone(),
                    is_wanted: change.kind != Kind::Gone && !change.is_doubtful,
                };
                (self.items, self.current) = (changes.iter().map(item).collect(), None);
                self.items.sort_by_key(|item| (item.is_wanted, !item.change.is_doubtful));
                None
            }
        }
    }

    /// The wanted changes as one edit of today's `content`, and their number.
    pub(super) fn accept(&self, content: &Content) -> (Edit, usize) {
        let wanted = self.items.iter().filter(|item| item.is_wanted).map(|item| &item.change);
        let wanted = follow::beside_hand_work(wanted, &self.content, content);
        (follow::accept(content, &Vec::from_iter(&wanted)), wanted.len())
    }
}
