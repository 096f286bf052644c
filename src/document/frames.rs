//! Images that are the parts of one stretchable frame. Nothing is stored: their names and their
//! rectangles say so.

use super::{Content, ImageId, Selection, states};
use crate::geometry::{Axis, Rect};
use crate::imageset::frame_names::PartName;
use crate::imageset::groups::GAP_IN_A_FRAME;
use crate::imageset::names;
use std::cmp::Reverse;
use std::collections::HashMap;

/// A part's name is `before`, the words for its place, and `after`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub(super) before: String,
    pub(super) after: String,
    /// Row by row.
    pub(super) parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub id: ImageId,
    /// The column and the row.
    pub place: [u8; 2],
    pub(super) words: String,
}

#[derive(Default)]
pub struct Frames {
    all: Vec<Frame>,
    numbers: HashMap<ImageId, usize>,
}

impl Frames {
    pub fn of(content: &Content) -> Self {
        let mut by_stem = HashMap::<_, Vec<_>>::new();
        for (id, image) in content.iter().filter(|(_, image)| !names::is_default(&image.name)) {
            for reading in PartName::readings(&image.name) {
                by_stem.entry(reading.stem()).or_default().push((id, reading));
            }
        }
        let mut candidates =
            Vec::from_iter(by_stem.into_iter().filter(|(_, parts)| parts.len() >= 3));
        // The top row of a whole frame would pass for a frame of three.
        candidates.sort_by_key(|(stem, parts)| (Reverse(parts.len()), *stem));
        let mut frames = Self::default();
        for (stem, mut parts) in candidates {
            parts.retain(|(id, _)| !frames.numbers.contains_key(id));
            parts
                .sort_by_key(|(_, it)| (it.place[1], it.place[0], it.is_ambiguous, it.words.len()));
            parts.dedup_by_key(|(_, it)| it.place);
            // Eight arrows have such names too, so ambiguous ones count only in a whole frame.
            let whole = Some(Frame::of(stem, &parts))
                .filter(|frame| frame.parts.len() >= 8 && frame.is_laid_out(content));
            parts.retain(|(_, it)| !it.is_ambiguous);
            let frame = whole.unwrap_or_else(|| Frame::of(stem, &parts));
            if frame.is_plausible(content) {
                frames.numbers.extend(frame.ids().map(|id| (id, frames.all.len())));
                frames.all.push(frame);
            }
        }
        frames
    }

    pub fn all(&self) -> &[Frame] {
        &self.all
    }

    pub fn with_part(&self, id: ImageId) -> Option<&Frame> {
        self.all.get(*self.numbers.get(&id)?)
    }

    /// The same, if all its parts are selected.
    pub fn selected_with(&self, id: ImageId, selection: &Selection) -> Option<&Frame> {
        self.with_part(id).filter(|frame| frame.ids().all(|id| selection.contains(id)))
    }

    /// The frame that is the whole selection.
    pub fn selected(&self, selection: &Selection) -> Option<&Frame> {
        self.selected_with(selection.primary()?, selection)
            .filter(|it| it.parts.len() == selection.len())
    }

    /// `id` alone, or all the parts of its frame, with the frame's lead last.
    pub fn whole(&self, id: ImageId) -> Vec<ImageId> {
        self.with_part(id).map_or(vec![id], |frame| frame.ids().rev().collect())
    }

    /// What stands for the image, or for its whole frame.
    pub fn lead_of(&self, id: ImageId) -> ImageId {
        self.with_part(id).map_or(id, Frame::lead)
    }
}

impl Frame {
    fn of((before, after): (&str, &str), parts: &[(ImageId, PartName<'_>)]) -> Self {
        let parts =
            parts.iter().map(|&(id, it)| Part { id, place: it.place, words: it.words.into() });
        Self { before: before.into(), after: after.into(), parts: parts.collect() }
    }

    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = ImageId> {
        self.parts.iter().map(|part| part.id)
    }

    /// The part that stands for it.
    pub fn lead(&self) -> ImageId {
        self.parts[0].id
    }

    /// Its parts' name without the words for the place: `ButtonNormal` for `ButtonLeftNormal`.
    pub fn name(&self) -> String {
        let has_own_joint = self.after.chars().next().is_none_or(is_joint);
        let before =
            if has_own_joint { self.before.trim_end_matches(is_joint) } else { &self.before };
        format!("{before}{}", self.after)
    }

    /// With its parts' names in the style that they have.
    pub(super) fn renamed(&self, name: &str) -> Self {
        let joint = &self.before[self.before.trim_end_matches(is_joint).len()..];
        let after = match name.strip_suffix(&self.after) {
            Some(before) if !before.is_empty() => self.after.as_str(),
            _ => states::ending_of(name)
                .filter(|_| states::ending_of(&self.name()).is_some())
                .unwrap_or(""),
        };
        let before = name[..name.len() - after.len()].to_owned();
        let before = if before.ends_with(joint) { before } else { before + joint };
        Self { before, after: after.into(), parts: self.parts.clone() }
    }

    pub(super) fn name_of_part(&self, words: &str) -> String {
        format!("{}{words}{}", self.before, self.after)
    }

    pub fn rects<'a>(
        &'a self,
        content: &'a Content,
    ) -> impl Iterator<Item = ([u8; 2], Rect)> + Clone + 'a {
        self.parts.iter().filter_map(|part| Some((part.place, content.rect_of(part.id)?)))
    }

    pub fn bounds(&self, content: &Content) -> Rect {
        Rect::around(self.rects(content).map(|(_, rect)| rect)).unwrap_or_default()
    }

    /// Whether it has borders across, and down.
    pub fn stretches(&self) -> [bool; 2] {
        [0, 1].map(|axis| self.parts.iter().any(|part| part.place[axis] != 1))
    }

    /// Whether its parts lie as they are drawn, next to each other.
    pub fn is_laid_out(&self, content: &Content) -> bool {
        let rects = self.rects(content);
        rects.clone().all(|(place, a)| {
            Axis::BOTH.into_iter().all(|axis| {
                let mut next = place;
                next[axis as usize] += 1;
                rects.clone().filter(|(place, _)| *place == next).all(|(_, b)| {
                    let (across_a, across_b) = (axis.other().span(a), axis.other().span(b));
                    (-1..=GAP_IN_A_FRAME).contains(&(axis.span(b).start - axis.span(a).end))
                        && across_a.start < across_b.end
                        && across_b.start < across_a.end
                })
            })
        })
    }

    /// A packer scatters the parts, and eight such names are no chance. Three may be.
    fn is_plausible(&self, content: &Content) -> bool {
        let is_a_strip = self.parts.len() == 3 && self.stretches() != [true; 2];
        self.parts.len() >= 8 || (is_a_strip || self.parts.len() >= 6) && self.is_laid_out(content)
    }
}

fn is_joint(character: char) -> bool {
    "_-./ ".contains(character)
}
