//! Between other engines' nine-patches, which are one image with borders, and CEGUI's frames, which
//! are an image for each part.

use crate::base::limits;
use crate::cegui::ImageTable;
use crate::cegui::nine_slice::{Borders, NineSlice, NineSlices, Suffixes};
use crate::imageset::groups::has_pixels;
use crate::imageset::{Header, Image, ImageExtras, Imageset, NinePatch, Offset};
use std::collections::{HashMap, HashSet};

/// The frame that an image's borders cut it into. The first part keeps the nine-patch, for its
/// padding and as the sign that the parts were one image. `None` if they wouldn't pass for a frame.
pub fn parts_of(whole: &Image) -> Option<Vec<Image>> {
    let patch = whole.nine_patch().filter(|_| whole.turn.is_none() && whole.channel.is_none())?;
    let [left, right, top, bottom] = patch.borders;
    let has_middle =
        |start: i32, end: i32, length| start.min(end) >= 0 && start.saturating_add(end) < length;
    if !has_middle(left, right, whole.rect.width) || !has_middle(top, bottom, whole.rect.height) {
        return None;
    }
    let borders = Borders { start: [left, top], end: [right, bottom] };
    let mut parts = Vec::from_iter(borders.parts(whole.rect).map(|(place, rect)| {
        Image::new(&format!("{}{}", whole.name, Suffixes::Words.of(place)), rect)
    }));
    parts.first_mut()?.set_extras(ImageExtras { nine_patch: Some(patch), ..Default::default() });
    matches!(parts.len(), 3 | 6 | 9).then_some(parts)
}

/// Puts the parts after each nine-patch, which stays for its name.
pub(super) fn add_parts(images: &mut Vec<Image>) {
    if images.iter().all(|image| image.nine_patch().is_none()) {
        return;
    }
    let mut names = HashSet::<_>::from_iter(images.iter().map(|image| image.name.clone()));
    for image in std::mem::take(images) {
        let parts = parts_of(&image).filter(|parts| {
            names.len() + parts.len() <= limits::IMAGES
                && parts.iter().all(|part| !names.contains(&part.name))
        });
        names.extend(parts.iter().flatten().map(|part| part.name.clone()));
        images.extend([image].into_iter().chain(parts.into_iter().flatten()));
    }
}

/// The set for an export. A frame that came as a nine-patch is one again. With `adds_others`, any
/// other whose parts fill a rectangle gets a nine-patch beside them, since a game may name them.
pub(super) fn with_frames_joined(set: &Imageset, adds_others: bool) -> Imageset {
    let table = ByPosition(set);
    let mut named = HashMap::new();
    table.iter().for_each(|(at, image)| _ = named.entry(image.name.clone()).or_insert(at));
    let (mut added, mut replaced) = (HashMap::new(), HashMap::new());
    for slice in NineSlices::of(&table).all() {
        let origin = slice.ids().find_map(|at| set.images[at].extras().nine_patch);
        let Some((name, patch)) = nine_patch_of(slice, &table, origin) else { continue };
        let bounds = slice.bounds(&table);
        let namesake = named.get(name.as_str()).copied();
        let is_the_whole = |image: &Image| image.rect == bounds && is_plain(image);
        if origin.is_none() && !adds_others
            || namesake.is_some_and(|at| !is_the_whole(&set.images[at]))
        {
            continue;
        }
        let mut whole = namesake.map_or(Image::new(&name, bounds), |at| set.images[at].clone());
        let padding = patch.padding.or(whole.nine_patch().and_then(|it| it.padding));
        let nine_patch = Some(NinePatch { padding, ..patch });
        whole.set_extras(ImageExtras { nine_patch, ..whole.extras() });
        if origin.is_some() {
            replaced.extend(slice.ids().map(|at| (at, None)));
        }
        if let Some(at) = namesake {
            replaced.insert(at, Some(whole));
        } else {
            named.insert(whole.name.clone(), slice.lead());
            added.insert(slice.lead(), whole);
        }
    }
    let images = table.iter().flat_map(|(at, image)| {
        [added.remove(&at), replaced.remove(&at).unwrap_or_else(|| Some(image.clone()))]
    });
    set.with(set.header.clone(), images.flatten().collect())
}

/// With its name. `None` unless borders would cut exactly these parts out of one rectangle.
fn nine_patch_of(
    slice: &NineSlice<usize>,
    table: &ByPosition<'_>,
    origin: Option<NinePatch>,
) -> Option<(String, NinePatch)> {
    let (bounds, borders) = (slice.bounds(table), Borders::of_slice(slice, table));
    let is_drawn_in_place = |image: &Image| is_plain(image) && image.offset == Offset::default();
    let fits = borders.parts(bounds).eq(slice.rects(table))
        && slice.ids().all(|at| is_drawn_in_place(&table.0.images[at]));
    let (Borders { start: [left, top], end: [right, bottom] }, size) =
        (borders, [bounds.width, bounds.height]);
    let padding = origin.filter(|it| it.size == size).and_then(|it| it.padding);
    let patch = NinePatch { size, borders: [left, right, top, bottom], padding };
    Some((slice.name(), patch)).filter(|(name, _)| fits && !name.is_empty())
}

fn is_plain(image: &Image) -> bool {
    has_pixels(image) && image.turn.is_none() && image.channel.is_none()
}

struct ByPosition<'a>(&'a Imageset);

impl ImageTable for ByPosition<'_> {
    type Id = usize;

    fn header(&self) -> &Header {
        &self.0.header
    }

    fn get(&self, at: usize) -> Option<&Image> {
        self.0.images.get(at)
    }

    fn iter(&self) -> impl Iterator<Item = (usize, &Image)> {
        self.0.images.iter().enumerate()
    }
}
