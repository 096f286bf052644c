//! A pixmap font as its file has it, and the settings that would have made it.

use super::ImageTable;
use crate::imageset::Image;
use crate::texture::Art;
use std::collections::{HashMap, HashSet};

/// A `Mapping` element.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mapping {
    pub character: char,
    pub image: String,
    /// `None` leaves it to CEGUI.
    pub advance: Option<i32>,
}

impl Mapping {
    /// Without one of its own, the pen moves to the image's right edge.
    pub fn advance_with(&self, image: &Image) -> i32 {
        self.advance.unwrap_or(image.rect.width.saturating_add(image.offset.x))
    }
}

/// A mapping whose image the set has.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedGlyph<Id> {
    pub mapping: Mapping,
    pub id: Id,
    /// Whether the typed characters stand for it. They can't for a blank, nor for a box's second.
    pub is_typed: bool,
}

/// The settings change a saved font by how far they are from these, so that a person's own
/// advances and offsets stay.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedFont<Id> {
    /// In the file's order.
    pub glyphs: Vec<SavedGlyph<Id>>,
    pub spacing: i32,
    /// 0 if it has no space.
    pub space: i32,
    pub is_monospaced: bool,
}

impl<Id: Copy + Eq + std::hash::Hash> SavedFont<Id> {
    pub fn of(table: &impl ImageTable<Id = Id>, found: Vec<(Mapping, Id)>, art: &Art) -> Self {
        let (mut glyphs, mut boxes, mut space) = (Vec::new(), HashSet::new(), 0);
        let mut sizes = Vec::new();
        for (mapping, id) in found {
            let Some(image) = table.get(id) else { continue };
            let (character, advance) = (mapping.character, mapping.advance_with(image));
            let is_blank = character.is_whitespace() || character.is_control();
            let is_typed = !is_blank && !image.rect.is_empty() && boxes.insert(id);
            if is_typed {
                sizes.push((advance, art.content(image.rect).unwrap_or(image.rect).width));
            } else if character == ' ' {
                space = advance;
            }
            glyphs.push(SavedGlyph { mapping, id, is_typed });
        }
        let is_monospaced = sizes.windows(2).all(|pair| pair[0].0 == pair[1].0)
            && sizes.windows(2).any(|pair| pair[0].1 != pair[1].1);
        let widest = sizes.iter().map(|(_, width)| *width).max().unwrap_or(0);
        let gap = |&(advance, width): &(i32, i32)| {
            advance.saturating_sub(if is_monospaced { widest } else { width })
        };
        Self { glyphs, spacing: commonest(sizes.iter().map(gap)), space, is_monospaced }
    }

    /// The glyph that each box is typed as.
    pub fn typed(&self) -> HashMap<Id, &SavedGlyph<Id>> {
        self.glyphs.iter().filter(|it| it.is_typed).map(|it| (it.id, it)).collect()
    }
}

/// The most frequent value, and the least of those that are as frequent.
pub(super) fn commonest(values: impl Iterator<Item = i32>) -> i32 {
    let mut counts = HashMap::<_, usize>::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    let rank = |&(value, count): &(i32, usize)| (count, std::cmp::Reverse(value));
    counts.into_iter().max_by_key(rank).map_or(0, |(value, _)| value)
}
