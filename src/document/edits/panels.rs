//! What a selection means to the frame tool.

use super::frame::{Panel, Suffixes};
use crate::document::frames::{Frame, Frames, Part};
use crate::document::{Art, Content, ImageId, states};
use crate::geometry::{Rect, sort_in_reading_order};
use std::collections::HashSet;

/// A part stands for its whole frame. They come in reading order.
pub fn among(content: &Content, frames: &Frames, ids: &[ImageId]) -> Vec<Panel> {
    let mut seen = HashSet::new();
    let leads = ids.iter().map(|&id| frames.lead_of(id)).filter(|&lead| seen.insert(lead));
    let panels = leads.map(|id| frames.with_part(id).cloned().map_or(Panel::Whole(id), Panel::Cut));
    let mut placed = Vec::from_iter(panels.map(|panel| (panel.bounds(content), panel)));
    sort_in_reading_order(&mut placed, |(bounds, _)| *bounds);
    placed.into_iter().map(|(_, panel)| panel).collect()
}

/// The frames that are named as other states of one of `panels`, and are about as large.
pub fn other_states(content: &Content, frames: &Frames, panels: &[Panel]) -> Vec<Panel> {
    let [Panel::Cut(own)] = panels else { return Vec::new() };
    let (name, bounds) = (own.name(), own.bounds(content));
    let is_as_large =
        |it: Rect| (it.width - bounds.width).abs() <= 2 && (it.height - bounds.height).abs() <= 2;
    let is_a_state = |it: &&Frame| {
        *it != own
            && states::stem_of(&it.name()) == states::stem_of(&name)
            && is_as_large(it.bounds(content))
    };
    frames.all().iter().filter(is_a_state).cloned().map(Panel::Cut).collect()
}

/// Many skins paint a frame's parts apart, so that each has a box already. This is the frame that
/// `ids` would be, if they lie like one.
pub fn as_parts(content: &Content, ids: &[ImageId], suffixes: Suffixes) -> Option<Frame> {
    if !matches!(ids.len(), 3 | 8 | 9) {
        return None;
    }
    let mut boxes = Vec::from_iter(content.some(ids));
    let mut frame_of = |places: &[[u8; 2]]| {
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
        let frame = Frame {
            before: boxes[0].1.name.to_string(),
            after: String::new(),
            parts: parts.collect(),
        };
        frame.is_laid_out(content).then_some(frame)
    };
    let nine = (0..9).map(|n| [n % 3, n / 3]);
    match ids.len() {
        3 => frame_of(&[[0, 1], [1, 1], [2, 1]]).or_else(|| frame_of(&[[1, 0], [1, 1], [1, 2]])),
        8 => frame_of(&Vec::from_iter(nine.filter(|place| *place != [1, 1]))),
        _ => frame_of(&Vec::from_iter(nine)),
    }
}

/// Whether boxes that lie like a frame's parts are rather the states of a widget, each to be cut.
pub fn are_states(content: &Content, frame: &Frame, art: Option<&Art>) -> bool {
    let rects = Vec::from_iter(frame.rects(content).map(|(_, rect)| rect));
    let is_as_large = |it: Rect| {
        (it.width - rects[0].width).abs() <= 1 && (it.height - rects[0].height).abs() <= 1
    };
    // A frame's two ends are mirror images, and two states are not.
    let last = rects[rects.len() - 1];
    rects.iter().all(|&it| is_as_large(it))
        && art.is_none_or(|art| states::look_alike(art, rects[0], last))
}
