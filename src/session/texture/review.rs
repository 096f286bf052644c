//! The review of a changed texture: where each sprite went, for the user to accept or not.

use crate::base::language::{t, tr};
use crate::detect::{DetectError, Settings};
use crate::document::edits::follow::{self, Change, Kind};
use crate::document::{Art, Content};
use crate::geometry::Rect;
use crate::session::edit::EditRequest;
use crate::session::effect::{Effect, ViewRequest};
use crate::session::jobs::Cached;
use crate::session::select::SelectAction;
use crate::texture::Texture;
use std::collections::HashMap;
use std::mem::discriminant;
use std::sync::Arc;
use std::task::Waker;

pub enum ReviewAction {
    /// Ticks or unticks one change, or all.
    Tick(Option<usize>, bool),
    Show(usize),
    Accept,
    Dismiss,
}

pub struct ReviewedChange {
    pub change: Change,
    /// Of a linked picture, which may have no image yet.
    pub name: Option<String>,
    pub is_wanted: bool,
}

/// It searches, and then lists. Another repaint sends it back to searching, from the same old art.
pub struct Review {
    /// The boxes as they were on `old`.
    pub content: Arc<Content>,
    pub old: Art,
    /// For changes to linked pictures, the texture that they would give.
    pub proposed: Option<Arc<Texture>>,
    pub items: Vec<ReviewedChange>,
    pub current: Option<usize>,
    /// For a revision of the art.
    search: Cached<u64, Result<Vec<Change>, DetectError>>,
}

impl Review {
    pub(super) fn new(content: Arc<Content>, old: Art) -> Self {
        Self {
            content,
            old,
            proposed: None,
            items: Vec::new(),
            current: None,
            search: Cached::default(),
        }
    }

    /// Lists changes to linked pictures, which need no search.
    pub fn of_pictures(
        content: Arc<Content>,
        old: Art,
        proposed: Arc<Texture>,
        items: Vec<ReviewedChange>,
    ) -> Self {
        Self { proposed: Some(proposed), items, ..Self::new(content, old) }
    }

    /// Where a change is on the texture that the canvas shows. A new linked picture is nowhere.
    pub fn place_of(&self, change: &Change) -> Rect {
        if self.proposed.is_some() { change.before } else { change.after }
    }

    /// How far the search is, while it runs.
    pub fn progress(&self) -> Option<f32> {
        self.search.progress()
    }

    /// Keeps the search going. Gives a message if that ends with nothing to review.
    pub(super) fn refresh(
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
                "The texture was reloaded, but the search for its sprites failed because of a bug.",
            );
            return Some(failure.into());
        }
        match self.search.get().filter(|_| has_ended)? {
            Ok(changes) if changes.is_empty() => {
                Some(t("The texture was reloaded. Every box is still on its sprite.").into())
            }
            Err(cause) => Some(tr!(
                "The texture was reloaded, but its sprites can't be tracked: {cause}.",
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
            name: None,
            change,
        };
        (self.items, self.current) = (changes.into_iter().map(item).collect(), None);
        self.items.sort_by_key(|item| (is_safe(&item.change), !item.change.is_doubtful));
    }

    pub fn wanted(&self) -> impl Iterator<Item = &Change> {
        self.items.iter().filter(|item| item.is_wanted).map(|item| &item.change)
    }

    pub fn tick(&mut self, only: Option<usize>, is_wanted: bool) {
        let chosen =
            self.items.iter_mut().enumerate().filter(|(at, _)| only.is_none_or(|it| it == *at));
        chosen.for_each(|(_, item)| item.is_wanted = is_wanted);
    }

    pub fn show(&mut self, index: usize) -> Effect {
        let Some(ReviewedChange { change, .. }) = self.items.get(index) else {
            return Effect::None;
        };
        self.current = Some(index);
        let ids = change.images.iter().map(|&(id, _)| id).collect();
        let place = self.place_of(change);
        Effect::View(ViewRequest::Reveal(place))
            .only_if(!place.is_empty())
            .and(SelectAction::Set(ids))
    }

    /// Makes the ticked changes as one edit. The review stays if that is refused.
    pub(super) fn accept(&self) -> Effect {
        let (wanted, reviewed) = (Vec::from_iter(self.wanted().cloned()), self.content.clone());
        let accept = Effect::compute(move |now| {
            let done =
                Effect::tell(tr!("Accepted {n} change." | "Accepted {n} changes." % wanted.len()));
            let wanted = follow::beside_hand_work(wanted.iter(), &reviewed, &now.content);
            let edit = follow::accept(&now.content, &Vec::from_iter(&wanted));
            EditRequest::new(now, edit).on_success(done.and(ReviewAction::Dismiss)).into()
        });
        accept.only_if(self.progress().is_none())
    }
}
