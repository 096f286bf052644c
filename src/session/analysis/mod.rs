//! What is computed from the document only to be shown, and kept up to date in the background.

mod differences;
mod problems;

pub use differences::Differences;
pub use problems::Analysis;

use super::edit::{LARGE_SET, Snapshot};
use super::jobs::Cached;
use crate::detect::refine::uncovered;
use crate::geometry::Rect;
use crate::imageset::TextureState;
use std::task::Waker;

#[derive(Default)]
pub struct Analyses {
    problems: Cached<(u64, u64), Analysis>,
    differences: Cached<(u64, u64), Differences>,
    /// `None` unless the user has asked for it.
    uncovered: Option<Cached<(u64, u64), Vec<Rect>>>,
}

impl Analyses {
    /// The last one, which may be of an earlier revision.
    pub fn problems(&self) -> Option<&Analysis> {
        self.problems.get()
    }

    pub fn are_problems_of(&self, revisions: (u64, u64)) -> bool {
        self.problems.get_for(&revisions).is_some()
    }

    pub fn differences(&self) -> Differences {
        self.differences.get().copied().unwrap_or_default()
    }

    /// The sprites that have no box.
    pub fn uncovered(&self) -> Option<&[Rect]> {
        Some(self.uncovered.as_ref()?.get().map_or(&[], Vec::as_slice))
    }

    pub fn toggle_uncovered(&mut self) {
        self.uncovered = self.uncovered.is_none().then(Cached::default);
    }

    pub fn is_busy(&self) -> bool {
        let uncovered = self.uncovered.as_ref().and_then(Cached::progress);
        uncovered.or(self.problems.progress()).or(self.differences.progress()).is_some()
    }

    pub fn invalidate(&mut self) {
        self.problems.invalidate();
    }

    pub fn refresh(
        &mut self,
        waker: &Waker,
        now: &Snapshot,
        selection_revision: u64,
        texture: &TextureState,
    ) {
        let key = (now.revision, selection_revision);
        self.differences.update_now_if(waker, key, now.selected.len() < LARGE_SET, || {
            let (content, selected) = (now.content.clone(), now.selected.clone());
            move |_: &_| Differences::among(&content, &selected)
        });
        self.problems.update(waker, now.revisions(), || {
            let (content, texture) = (now.content.clone(), texture.clone());
            move |_: &_| Analysis::of(&content, &texture)
        });
        if let Some(patches) = &mut self.uncovered {
            patches.update(waker, now.revisions(), || {
                let (content, art) = (now.content.clone(), now.art.clone());
                move |_: &_| {
                    art.map_or(Vec::new(), |art| {
                        uncovered::find(content.rects().map(|(_, rect)| rect), &art)
                    })
                }
            });
        }
    }
}
