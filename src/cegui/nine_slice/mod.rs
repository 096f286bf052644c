//! Nine-slices: images that are the corners, edges and centre of one stretchable panel, which
//! CEGUI draws with a `FrameComponent`. Nothing is stored: the names and rectangles say so.

mod borders;
mod find;
mod suffixes;

pub use borders::Borders;
pub use find::{NineSlices, are_states, from_layout};
pub use suffixes::Suffixes;

use super::{ImageTable, states};
use crate::geometry::{Axis, Rect};
use crate::imageset::frame_names::PartName;
use crate::imageset::groups::GAP_IN_A_FRAME;

/// The three to nine images of one nine-slice. A part's name is `before`, the words for its place,
/// and `after`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NineSlice<Id> {
    before: String,
    after: String,
    /// Row by row.
    parts: Vec<Part<Id>>,
}

/// One image of a nine-slice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part<Id> {
    pub id: Id,
    /// The column and the row.
    pub place: [u8; 2],
    pub(crate) words: String,
}

impl<Id: Copy> NineSlice<Id> {
    fn of((before, after): (&str, &str), parts: &[(Id, PartName<'_>)]) -> Self {
        let parts =
            parts.iter().map(|&(id, it)| Part { id, place: it.place, words: it.words.into() });
        Self { before: before.into(), after: after.into(), parts: parts.collect() }
    }

    pub fn parts(&self) -> &[Part<Id>] {
        &self.parts
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id> {
        self.parts.iter().map(|part| part.id)
    }

    /// The first part, which stands for the whole nine-slice.
    pub fn lead(&self) -> Id {
        self.parts[0].id
    }

    /// Its parts' name without the words for the place: `ButtonNormal` for `ButtonLeftNormal`.
    pub fn name(&self) -> String {
        let has_own_separator = self.after.chars().next().is_none_or(is_separator);
        let before = if has_own_separator {
            self.before.trim_end_matches(is_separator)
        } else {
            &self.before
        };
        format!("{before}{}", self.after)
    }

    /// The same nine-slice under another name, with its parts' names in the style that they have.
    pub(crate) fn renamed(&self, name: &str) -> Self {
        let separator = &self.before[self.before.trim_end_matches(is_separator).len()..];
        let after = match name.strip_suffix(&self.after) {
            Some(before) if !before.is_empty() => self.after.as_str(),
            _ => states::ending_of(name)
                .filter(|_| states::ending_of(&self.name()).is_some())
                .unwrap_or(""),
        };
        let before = name[..name.len() - after.len()].to_owned();
        let before = if before.ends_with(separator) { before } else { before + separator };
        Self { before, after: after.into(), parts: self.parts.clone() }
    }

    pub(crate) fn name_of_part(&self, words: &str) -> String {
        format!("{}{words}{}", self.before, self.after)
    }

    pub fn rects<'a>(
        &'a self,
        images: &'a impl ImageTable<Id = Id>,
    ) -> impl Iterator<Item = ([u8; 2], Rect)> + Clone + 'a {
        self.parts.iter().filter_map(|part| Some((part.place, images.rect_of(part.id)?)))
    }

    pub fn bounds(&self, images: &impl ImageTable<Id = Id>) -> Rect {
        Rect::around(self.rects(images).map(|(_, rect)| rect)).unwrap_or_default()
    }

    /// Whether it has borders across, and down.
    pub fn stretches(&self) -> [bool; 2] {
        [0, 1].map(|axis| self.parts.iter().any(|part| part.place[axis] != 1))
    }

    /// Whether its parts lie as they are drawn, next to each other.
    pub fn is_laid_out(&self, images: &impl ImageTable<Id = Id>) -> bool {
        let rects = self.rects(images);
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

    /// Whether it is a nine-slice and no coincidence of names. Eight such names are enough, since a
    /// packer scatters the parts; fewer must lie side by side.
    fn is_plausible(&self, images: &impl ImageTable<Id = Id>) -> bool {
        let is_a_strip = self.parts.len() == 3 && self.stretches() != [true; 2];
        self.parts.len() >= 8 || (is_a_strip || self.parts.len() >= 6) && self.is_laid_out(images)
    }
}

fn is_separator(character: char) -> bool {
    "_-./ ".contains(character)
}
