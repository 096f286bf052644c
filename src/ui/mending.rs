//! Mending many boxes at once: the other readings, the offer after an example, and the doubts.

use super::recipe::Recipe;
use super::task::Latest;
use super::workspace::{Mode, Workspace};
use crate::document::doubts::{self, Doubt};
use crate::document::edits::example::{Example, Offer};
use crate::document::edits::readings::Readings;
use std::sync::Arc;

pub const NOTHING_ALIKE: &str = "No other place looks like your example.";

#[derive(Default)]
pub struct Mending {
    pub readings: Option<Arc<Readings>>,
    /// With the revision of the document that it led to. An undo leaves it behind.
    pub example: Option<(u64, Example)>,
    pub offer: Latest<(u64, u64), Option<Offer>>,
    /// Where the round of unsure boxes has got to, even if that box has been mended since.
    visited: Option<Doubt>,
}

impl Workspace {
    pub fn example(&self) -> Option<&Example> {
        let (revision, example) = self.mending.example.as_ref()?;
        (*revision == self.document.revision()).then_some(example)
    }

    pub fn offer(&self) -> Option<&Offer> {
        self.mending.offer.get_for(&self.revisions())?.as_ref()
    }

    pub fn update_mending(&mut self, ctx: &egui::Context) {
        let mut offer = std::mem::take(&mut self.mending.offer);
        let Some(art) = self.art().cloned() else { return self.mending = Mending::default() };
        let (kept, settings) = (&mut self.mending.readings, &self.settings);
        if !kept.as_ref().is_some_and(|kept| kept.are_of(&art.texture, settings)) {
            *kept = Some(Arc::new(Readings::new(art.texture.clone(), settings.clone())));
        }
        if let Some(example) = self.example() {
            offer.update(ctx, self.revisions(), || {
                let (content, example) = (self.document.content().clone(), example.clone());
                move |progress: &_| example.offer(&content, &art, progress)
            });
            self.mending.offer = offer;
        }
    }

    /// Goes on from the preview that is showing, or from as far as that got.
    pub fn step_readings(&mut self, by: i32) {
        let steps = match self.mode {
            Mode::Previewing(Recipe::Readings(asked)) => {
                self.current_preview().map_or(asked, |preview| preview.steps)
            }
            _ => 0,
        };
        self.mode = Mode::Previewing(Recipe::Readings(steps + by));
    }

    pub fn preview_offer(&mut self) {
        match self.example() {
            Some(_) if matches!(self.mending.offer.get_for(&self.revisions()), Some(None)) => {
                self.tell(NOTHING_ALIKE)
            }
            Some(_) => self.mode = Mode::Previewing(Recipe::Alike),
            None => self.tell("First draw, resize, merge or cut one box, as an example."),
        }
    }

    pub fn go_to_next_unsure(&mut self) {
        let doubts = doubts::in_order(self.document.content());
        let next = doubts.iter().position(|&doubt| Some(doubt) > self.mending.visited).unwrap_or(0);
        self.mending.visited = doubts.get(next).copied();
        let Some(doubt) = self.mending.visited else {
            return self.tell("Detection has no doubts about any box.");
        };
        // The steps that were asked for were meant for the last box.
        if matches!(self.mode, Mode::Previewing(Recipe::Readings(_))) {
            self.mode = Mode::Editing;
        }
        self.document.selection.set([doubt.id]);
        self.view.examine(self.document.content().bounds_of(&[doubt.id]).unwrap_or_default());
        self.tell(format_args!(
            "Unsure box {} of {}. C reads it coarser, X finer, and U goes to the next.",
            next + 1,
            doubts.len()
        ));
    }
}
