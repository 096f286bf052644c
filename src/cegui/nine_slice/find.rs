//! Recognising nine-slices, by their parts' names or by how some boxes lie.

use super::{NineSlice, Part, Suffixes};
use crate::cegui::ImageTable;
use crate::detect::look_alikes::look_alike;
use crate::geometry::Rect;
use crate::imageset::frame_names::PartName;
use crate::imageset::names;
use crate::texture::Art;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::Hash;

/// All the nine-slices of a set, found by their names.
pub struct NineSlices<Id> {
    all: Vec<NineSlice<Id>>,
    numbers: HashMap<Id, usize>,
}

impl<Id> Default for NineSlices<Id> {
    fn default() -> Self {
        Self { all: Vec::new(), numbers: HashMap::new() }
    }
}

impl<Id: Copy + Eq + Hash> NineSlices<Id> {
    pub fn of(images: &impl ImageTable<Id = Id>) -> Self {
        let mut by_stem = HashMap::<_, Vec<_>>::new();
        for (id, image) in images.iter().filter(|(_, image)| !names::is_default(&image.name)) {
            for reading in PartName::readings(&image.name) {
                by_stem.entry(reading.stem()).or_default().push((id, reading));
            }
        }
        let mut candidates =
            Vec::from_iter(by_stem.into_iter().filter(|(_, parts)| parts.len() >= 3));
        // The top row of a whole nine-slice would pass for a nine-slice of three.
        candidates.sort_by_key(|(stem, parts)| (Reverse(parts.len()), *stem));
        let mut slices = Self::default();
        for (stem, mut parts) in candidates {
            parts.retain(|(id, _)| !slices.numbers.contains_key(id));
            parts
                .sort_by_key(|(_, it)| (it.place[1], it.place[0], it.is_ambiguous, it.words.len()));
            parts.dedup_by_key(|(_, it)| it.place);
            // Eight arrows have such names too, so ambiguous ones count only in a whole nine-slice.
            let whole = Some(NineSlice::of(stem, &parts))
                .filter(|slice| slice.parts.len() >= 8 && slice.is_laid_out(images));
            parts.retain(|(_, it)| !it.is_ambiguous);
            let slice = whole.unwrap_or_else(|| NineSlice::of(stem, &parts));
            if slice.is_plausible(images) {
                slices.numbers.extend(slice.ids().map(|id| (id, slices.all.len())));
                slices.all.push(slice);
            }
        }
        slices
    }

    pub fn all(&self) -> &[NineSlice<Id>] {
        &self.all
    }

    pub fn with_part(&self, id: Id) -> Option<&NineSlice<Id>> {
        self.all.get(*self.numbers.get(&id)?)
    }

    /// `id` alone, or all the parts of its nine-slice, with the nine-slice's lead last.
    pub fn whole(&self, id: Id) -> Vec<Id> {
        self.with_part(id).map_or(vec![id], |slice| slice.ids().rev().collect())
    }

    /// What stands for the image, or for its whole nine-slice.
    pub fn lead_of(&self, id: Id) -> Id {
        self.with_part(id).map_or(id, NineSlice::lead)
    }
}

/// The nine-slice that `ids` would be, if they lie like one. Many skins paint the parts apart, so
/// that each has a box already.
pub fn from_layout<Id: Copy>(
    images: &impl ImageTable<Id = Id>,
    ids: &[Id],
    suffixes: Suffixes,
) -> Option<NineSlice<Id>> {
    if !matches!(ids.len(), 3 | 8 | 9) {
        return None;
    }
    let mut boxes = Vec::from_iter(images.some(ids));
    let mut slice_of = |places: &[[u8; 2]]| {
        boxes.sort_by_key(|(_, image)| 2 * image.rect.y + image.rect.height);
        let mut rest = &mut boxes[..];
        for row in places.chunk_by(|a, b| a[1] == b[1]) {
            rest.split_off_mut(..row.len())?.sort_by_key(|(_, image)| image.rect.x);
        }
        let parts = boxes.iter().zip(places).map(|((id, _), &place)| Part {
            id: *id,
            place,
            words: suffixes.of(place).into(),
        });
        let slice = NineSlice {
            before: boxes[0].1.name.to_string(),
            after: String::new(),
            parts: parts.collect(),
        };
        slice.is_laid_out(images).then_some(slice)
    };
    let nine = (0..9).map(|n| [n % 3, n / 3]);
    match ids.len() {
        3 => slice_of(&[[0, 1], [1, 1], [2, 1]]).or_else(|| slice_of(&[[1, 0], [1, 1], [1, 2]])),
        8 => slice_of(&Vec::from_iter(nine.filter(|place| *place != [1, 1]))),
        _ => slice_of(&Vec::from_iter(nine)),
    }
}

/// Whether boxes that lie like a nine-slice's parts are rather the states of a widget, each to be cut.
pub fn are_states<Id: Copy>(
    images: &impl ImageTable<Id = Id>,
    slice: &NineSlice<Id>,
    art: Option<&Art>,
) -> bool {
    let rects = Vec::from_iter(slice.rects(images).map(|(_, rect)| rect));
    // The outer ones have the whole of a shadow that the others share.
    let is_near = |side: i32, wanted: i32| (side - wanted).abs() <= 1 + wanted / 20;
    let is_as_large =
        |it: Rect| is_near(it.width, rects[0].width) && is_near(it.height, rects[0].height);
    let (first, inner, last) = (rects[0], rects[rects.len() / 2], rects[rects.len() - 1]);
    let Rect { width, height, .. } = inner;
    let first = Rect::new(first.right() - width, first.bottom() - height, width, height);
    // A nine-slice's two ends are mirror images, and two states are not.
    rects.iter().all(|&it| is_as_large(it))
        && art.is_none_or(|art| look_alike(art, first, Rect { width, height, ..last }))
}
