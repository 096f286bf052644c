//! Edits whose result is shown live while their settings are chosen.

use crate::detect::Settings;
use crate::document::edits::cut::Division;
use crate::document::edits::frame::{Borders, Suffixes};
use crate::document::edits::redetect::Scope;
use crate::geometry::{Axis, Rect};
use crate::pack::Packing;

#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    Detect(Detection),
    Divide(Division),
    Grow(i32),
    Frame(Framing),
    /// This many steps coarser, or finer if it is negative.
    Readings(i32),
    /// The last example, wherever it fits.
    Alike,
    Repack(Packing),
    KeyOut(KeyColour),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyColour {
    pub colour: [u8; 3],
    pub tolerance: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Detection {
    pub settings: Settings,
    pub scope: Scope,
    pub replaces_hand_work: bool,
    /// The next click on the canvas picks the background colour.
    pub is_picking: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Framing {
    pub borders: Borders,
    /// Which of the two axes have borders.
    pub stretches: [bool; 2],
    /// What the parts' names start with. Empty means each image's own name.
    pub stem: String,
    pub suffixes: Suffixes,
    pub keeps_whole: bool,
}

impl Detection {
    pub fn with(settings: Settings) -> Self {
        Self { settings, scope: Scope::Sheet, replaces_hand_work: false, is_picking: false }
    }
}

impl Framing {
    pub(super) fn new(borders: Borders, suffixes: Suffixes) -> Self {
        Self { borders, stretches: [true; 2], stem: String::new(), suffixes, keeps_whole: false }
    }

    /// Each guide in `rect`: its axis, whether it is the far one, and its column or row.
    pub fn guides(&self, rect: Rect) -> impl Iterator<Item = (Axis, bool, i32)> {
        Axis::BOTH.into_iter().filter(|&axis| self.stretches[axis as usize]).flat_map(move |axis| {
            let [_, middle, _] = self.borders.spans(rect, axis);
            [(axis, false, middle.start), (axis, true, middle.end)]
        })
    }

    pub fn move_guide(&mut self, rect: Rect, axis: Axis, is_end: bool, to: i32) {
        let ([_, middle, _], span) = (self.borders.spans(rect, axis), axis.span(rect));
        if is_end {
            self.borders.end[axis as usize] = (span.end - to.max(middle.start + 1)).max(0);
        } else {
            self.borders.start[axis as usize] = (to.min(middle.end - 1) - span.start).max(0);
        }
    }

    /// Makes the opposite border as wide as this one, with a pixel left between them.
    pub fn mirror_guide(&mut self, rect: Rect, axis: Axis, is_end: bool) {
        let (start, end) =
            (&mut self.borders.start[axis as usize], &mut self.borders.end[axis as usize]);
        let width = if is_end { *end } else { *start }.min((axis.length(rect) - 1) / 2);
        (*start, *end) = (width, width);
    }

    pub fn borders_in_force(&self) -> Borders {
        let kept =
            |borders: [i32; 2]| [0, 1].map(|axis| borders[axis] * i32::from(self.stretches[axis]));
        Borders { start: kept(self.borders.start), end: kept(self.borders.end) }
    }
}
