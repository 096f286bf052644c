//! Moving boxes together with their pixels.

use super::surface::Surface;
use crate::document::edits::shape::move_within;
use crate::document::{Content, Edit, EditKind, ImageId, Repaint};
use crate::geometry::Rect;
use crate::imageset::groups;
use std::collections::HashSet;

/// What is in the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocked {
    Image(ImageId),
    Neighbour,
    UnboxedArt,
}

/// `ids`, and the images whose pixels go with theirs.
pub fn with_companions(content: &Content, ids: &[ImageId]) -> Vec<ImageId> {
    let (all, images): (Vec<_>, Vec<_>) = content.iter().unzip();
    let chosen: HashSet<_> = ids.iter().collect();
    let groups = groups::find(&images).into_iter();
    groups
        .filter(|group| group.iter().any(|&at| chosen.contains(&all[at])))
        .flatten()
        .map(|at| all[at])
        .collect()
}

/// As far as the texture allows. `surface` is of `content`.
pub fn relocate(
    content: &Content,
    surface: &Surface,
    ids: &[ImageId],
    by: [i32; 2],
) -> Result<Edit, Blocked> {
    let (ids, all) = (with_companions(content, ids), Vec::from_iter(content.ids()));
    let moving: HashSet<_> = ids.iter().filter_map(|id| all.binary_search(id).ok()).collect();
    let [dx, dy] =
        move_within(content.bounds_of(&ids).unwrap_or_default(), by, surface.texture.bounds());
    if [dx, dy] == [0, 0] {
        return Ok(Edit::new(EditKind::MovePixels));
    }
    let unboxed = surface.unboxed_art();
    let obstacle = |area: Rect| match surface.boxes_in(area).filter(|it| !moving.contains(it)).min()
    {
        Some(number) => Some(all.get(number).map_or(Blocked::Neighbour, |&id| Blocked::Image(id))),
        None => area
            .intersection(unboxed.bounds())
            .and_then(|it| unboxed.content(it))
            .map(|_| Blocked::UnboxedArt),
    };
    let numbers = ids.iter().filter_map(|id| all.binary_search(id).ok());
    let boxes = Vec::from_iter(numbers.map(|number| (surface.boxes[number], surface.rim(number))));
    if let Some(blocked) = boxes.iter().find_map(|(rect, _)| obstacle(rect.moved(dx, dy))) {
        return Err(blocked);
    }

    let mut texture = (*surface.texture).clone();
    for &(rect, rim) in &boxes {
        texture.fill(rect.grown(rim.width()), surface.fill);
        // Another set still shows these.
        for kept in surface.boxes_in(rect.grown(rim.width())).filter(|&number| number >= all.len())
        {
            let kept = surface.boxes[kept];
            texture.copy(&surface.texture, kept, [kept.x, kept.y]);
        }
    }
    for &(rect, rim) in &boxes {
        let place = rect.moved(dx, dy);
        texture.fill(place, [0; 4]);
        texture.copy(&surface.texture, rect, [place.x, place.y]);
        if texture.bounds().encloses(place) && obstacle(place.grown(rim.width())).is_none() {
            rim.paint(&mut texture, place);
        }
    }
    let edit = Edit::of_each(EditKind::MovePixels, content, &ids, |image| image.moved(dx, dy));
    Ok(Edit { repaint: Repaint::new(&surface.texture, texture), ..edit })
}
