//! The kinds of preview: edits whose result is shown live while their settings are chosen.

use super::animation::Animation;
use super::detection::{self, Detection};
use super::font::FontDraft;
use super::nine_slice::Slicing;
use super::pixels::{self, KeyColour};
use super::result::{Preview, PreviewResult};
use crate::base::Progress;
use crate::base::language::{mark, t, tr};
use crate::document::Edit;
use crate::document::edits::cut::{self, Division};
use crate::document::edits::regroup::Regrouper;
use crate::document::edits::shape::{self, EdgeMoves};
use crate::geometry::Rect;
use crate::pack::Packing;
use crate::session::edit::Snapshot;

pub const NOTHING_ALIKE: &str = mark("No other place looks like your example.");

#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    Detect(Detection),
    Divide(Division),
    Grow(i32),
    Slice(Slicing),
    /// This many steps towards fewer boxes, or towards more if it is negative.
    Regroup(i32),
    /// The last edit, wherever else it fits.
    RepeatExample,
    Repack(Packing),
    KeyOut(KeyColour),
    Animate(Animation),
    Font(FontDraft),
}

impl Operation {
    /// Starts with square pieces, which is what a strip of icons usually holds.
    pub(super) fn divide(rect: Rect) -> Self {
        let side = rect.width.min(rect.height).max(1);
        let counts = [rect.width, rect.height].map(|it| ((it + side / 2) / side).clamp(1, 64));
        let counts = if counts == [1, 1] { [2, 2] } else { counts };
        Self::Divide(Division { counts, cell: None, margin: 0, spacing: 0, skips_empty: true })
    }

    /// Computes what it would do. This runs on another thread.
    pub(super) fn preview(
        &self,
        now: &Snapshot,
        regrouper: Option<&Regrouper>,
        progress: &Progress,
    ) -> PreviewResult {
        let Snapshot { content, selected, art, room, example, .. } = now;
        let of_boxes = |edit: Edit| {
            Ok(Preview::new(tr!("{n} box" | "{n} boxes" % edit.results().count()), edit))
        };
        match self {
            Self::Detect(detection) => detection.preview(now, progress),
            Self::Divide(division) => {
                of_boxes(cut::into_grid(content, selected, *division, art.as_ref()))
            }
            Self::Grow(margin) => {
                of_boxes(shape::resize(content, selected, EdgeMoves::outwards(*margin), *room))
            }
            Self::Slice(slicing) => slicing.preview(now),
            Self::Regroup(steps) => detection::regroup(now, regrouper, *steps),
            Self::RepeatExample => {
                let (example, art) = example.as_ref().zip(art.as_ref()).ok_or(t(NOTHING_ALIKE))?;
                let offer = example.offer(content, art, progress).ok_or(t(NOTHING_ALIKE))?;
                Ok(Preview::new(offer.summary, offer.edit))
            }
            Self::Repack(packing) => pixels::repack(now, *packing, progress),
            Self::KeyOut(key) => key.preview(now, progress),
            Self::Animate(animation) => animation.preview(now),
            Self::Font(draft) => draft.preview(now),
        }
    }
}
