//! Fitting a picture's images onto its new pixels, with their names, hot spots and guides.

use super::locate::Located;
use crate::document::painting::Picture;
use crate::document::{Art, Content, ImageId};
use crate::geometry::{Axis, Rect};
use crate::imageset::{Image, ImageExtras, Offset};
use crate::texture::ArtRule;

/// The images for `new`, measured from its corner, each with the id that it keeps. An old image
/// that is not among them has no counterpart.
pub fn refit(content: &Content, old: &Located, new: &Picture) -> Vec<(Option<ImageId>, Image)> {
    let (own, whole) = (Vec::from_iter(content.some(&old.own)), new.pixels.bounds());
    let all = || own.iter().copied().chain(content.some(&old.inner));
    let from_corner = |image: &Image| image.rect.moved(-old.area.x, -old.area.y);
    let rects = Vec::from_iter(all().map(|(_, image)| from_corner(image)));
    let scaled = |(id, image): (ImageId, &Image)| {
        let rect = Axis::BOTH.into_iter().fold(from_corner(image), |rect, axis| {
            let [start, end] = [axis.span(rect).start, axis.span(rect).end]
                .map(|at| moved_edge(at, axis, &rects, [old.area, whole]));
            let start = start.clamp(0, axis.length(whole) - 1);
            axis.with_span(rect, start..end.clamp(start + 1, axis.length(whole)))
        });
        let mut image = image.clone();
        image.rect = rect;
        (Some(id), image)
    };
    match (&own[..], &new.images[..]) {
        // The file has its own parts, and those count.
        (_, [_, _, ..]) if own.len() == new.images.len() => own
            .iter()
            .zip(&new.images)
            .map(|((id, old), new)| (Some(*id), renewed(old, new)))
            .chain(content.some(&old.inner).map(scaled))
            .collect(),
        (_, [_, _, ..]) => {
            let namesake = |new: &Image| own.iter().find(|(_, old)| old.name == new.name);
            let image = |new: &Image| {
                namesake(new)
                    .map_or((None, new.clone()), |(id, old)| (Some(*id), renewed(old, new)))
            };
            new.images.iter().map(image).chain(content.some(&old.inner).map(scaled)).collect()
        }
        ([(id, only)], [image]) if !keeps_its_trim(from_corner(only), old.area, new) => {
            [(Some(*id), renewed(only, image))]
                .into_iter()
                .chain(content.some(&old.inner).map(scaled))
                .collect()
        }
        _ => all().map(scaled).collect(),
    }
}

/// Whether a box that was made smaller than its picture by hand still holds all of the new one.
fn keeps_its_trim(rect: Rect, area: Rect, new: &Picture) -> bool {
    let (art, whole) =
        (Art { texture: new.pixels.clone(), rule: ArtRule::default() }, new.pixels.bounds());
    rect != whole
        && area.moved(-area.x, -area.y) == whole
        && art.content(whole).is_none_or(|it| rect.encloses(it))
}

/// A frame's two guides keep their distances from the sides. Other edges are scaled.
fn moved_edge(at: i32, axis: Axis, rects: &[Rect], [old, new]: [Rect; 2]) -> i32 {
    let (old, new) = (axis.length(old), axis.length(new));
    let edges = rects.iter().flat_map(|&it| [axis.span(it).start, axis.span(it).end]);
    let mut guides = Vec::from_iter(edges.filter(|&edge| 0 < edge && edge < old));
    guides.sort_unstable();
    guides.dedup();
    match guides[..] {
        [first, second] if at == first && first + old - second < new => at,
        [first, second] if at == second && first + old - second < new => at + new - old,
        _ => (i64::from(at) * i64::from(new) / i64::from(old.max(1))) as i32,
    }
}

/// The whole picture is drawn where it was, though other margins have been trimmed off it.
fn renewed(old: &Image, new: &Image) -> Image {
    let margin = |image: &Image| image.untrimmed.map_or([0; 2], |it| it.margin);
    let [x, y] = [0, 1].map(|axis| margin(new)[axis] - margin(old)[axis]);
    let mut image = old.clone();
    (image.rect, image.untrimmed) = (new.rect, new.untrimmed);
    image.offset = Offset { x: old.offset.x + x, y: old.offset.y + y };
    image.set_extras(if new.extras() == ImageExtras::default() {
        old.extras()
    } else {
        new.extras()
    });
    image
}
