//! Which images are to be named, and which of them look like the states of one widget.

use crate::cegui::nine_slice::NineSlices;
use crate::detect;
use crate::document::{Art, Content, ImageId, Selection};
use crate::imageset::names;
use crate::session::list::ImageList;
use std::collections::HashSet;

/// The listed images, or the selected ones if there are several, with each frame once.
pub fn to_name(list: &ImageList, selection: &Selection) -> Vec<ImageId> {
    let frames = list.frames();
    let listed = match frames.selected(selection) {
        Some(_) => list.images().to_vec(),
        None => list.selected_or_all(selection),
    };
    let mut seen = HashSet::new();
    listed.into_iter().map(|id| frames.lead_of(id)).filter(|&lead| seen.insert(lead)).collect()
}

/// The selection, if that is one image or one frame.
pub fn only_selected(frames: &NineSlices<ImageId>, selection: &Selection) -> Option<ImageId> {
    let is_one = selection.len() == 1 || frames.selected(selection).is_some();
    Some(frames.lead_of(selection.primary().filter(|_| is_one)?))
}

pub fn is_unnamed(content: &Content, frames: &NineSlices<ImageId>, lead: ImageId) -> bool {
    match frames.with_part(lead) {
        Some(frame) => names::is_default(&frame.name()),
        None => content.get(lead).is_some_and(|image| names::is_default(&image.name)),
    }
}

/// The images in the same row or column as `lead` that look like it.
pub fn look_alikes(
    content: &Content,
    frames: &NineSlices<ImageId>,
    art: &Art,
    lead: ImageId,
) -> Vec<ImageId> {
    let bounds = |id| {
        frames.with_part(id).map(|frame| frame.bounds(content)).or_else(|| content.rect_of(id))
    };
    let Some(first) = bounds(lead) else { return Vec::new() };
    let in_line = content
        .ids()
        .filter(|&id| frames.lead_of(id) == id)
        .filter_map(|id| Some((id, bounds(id)?)))
        .filter(|(_, rect)| (rect.x - first.x).abs() <= 1 || (rect.y - first.y).abs() <= 1);
    detect::look_alikes::look_alikes(first, in_line, art)
}
