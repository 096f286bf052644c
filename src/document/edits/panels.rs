//! Panels: the boxes and nine-slices that the nine-slice tool puts its guides on.

use crate::cegui::nine_slice::{Borders, NineSlice, NineSlices};
use crate::cegui::states;
use crate::document::{Content, ImageId};
use crate::geometry::{Axis, Rect, sort_in_reading_order};
use std::collections::HashSet;

/// What gets one set of guides: an uncut box, or a nine-slice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Panel {
    Whole(ImageId),
    Cut(NineSlice<ImageId>),
}

impl Panel {
    /// The image that stands for it.
    pub fn lead(&self) -> ImageId {
        match self {
            Self::Whole(id) => *id,
            Self::Cut(slice) => slice.lead(),
        }
    }

    pub fn bounds(&self, content: &Content) -> Rect {
        match self {
            Self::Whole(id) => content.rect_of(*id).unwrap_or_default(),
            Self::Cut(slice) => slice.bounds(content),
        }
    }

    pub fn name(&self, content: &Content) -> String {
        match self {
            Self::Whole(id) => content.get(*id).map_or(String::new(), |it| it.name.to_string()),
            Self::Cut(slice) => slice.name(),
        }
    }

    /// Whether guides can be put on it, which they can't on scattered parts.
    pub fn has_guides(&self, content: &Content) -> bool {
        !matches!(self, Self::Cut(slice) if !slice.is_laid_out(content))
    }

    /// Its parts under `borders`. A nine-slice whose rows and columns stay keeps its gaps and its
    /// missing parts: only the edges at a guide move, by as much as the guide has.
    pub fn parts(&self, content: &Content, borders: Borders) -> Vec<([u8; 2], Rect)> {
        let bounds = self.bounds(content);
        let Self::Cut(slice) = self else { return borders.parts(bounds).collect() };
        let own = Borders::of_slice(slice, content);
        let lines = |it: Borders| [it.start, it.end].map(|pair| pair.map(|border| border > 0));
        if !self.has_guides(content) {
            return slice.rects(content).collect();
        } else if lines(own) != lines(borders) {
            return borders.parts(bounds).collect();
        }
        let shifted = |(place, rect): ([u8; 2], Rect)| {
            let shift_edges = |rect, axis: Axis| {
                let [[_, old, _], [_, new, _]] = [own, borders].map(|it| it.spans(bounds, axis));
                let shifts = [0, new.start - old.start, new.end - old.end, 0];
                let (line, span) = (usize::from(place[axis as usize]), axis.span(rect));
                let start = span.start + shifts[line];
                axis.with_span(rect, start..(span.end + shifts[line + 1]).max(start + 1))
            };
            (place, Axis::BOTH.into_iter().fold(rect, shift_edges))
        };
        slice.rects(content).map(shifted).collect()
    }
}

/// The panels of `ids`, in reading order. A part stands for its whole nine-slice.
pub fn among(content: &Content, slices: &NineSlices<ImageId>, ids: &[ImageId]) -> Vec<Panel> {
    let mut seen = HashSet::new();
    let leads = ids.iter().map(|&id| slices.lead_of(id)).filter(|&lead| seen.insert(lead));
    let panels = leads.map(|id| slices.with_part(id).cloned().map_or(Panel::Whole(id), Panel::Cut));
    let mut placed = Vec::from_iter(panels.map(|panel| (panel.bounds(content), panel)));
    sort_in_reading_order(&mut placed, |(bounds, _)| *bounds);
    placed.into_iter().map(|(_, panel)| panel).collect()
}

/// The nine-slices that are named as other states of one of `panels`, and are about as large.
pub fn other_states(
    content: &Content,
    slices: &NineSlices<ImageId>,
    panels: &[Panel],
) -> Vec<Panel> {
    let [Panel::Cut(own)] = panels else { return Vec::new() };
    let (name, bounds) = (own.name(), own.bounds(content));
    let is_as_large =
        |it: Rect| (it.width - bounds.width).abs() <= 2 && (it.height - bounds.height).abs() <= 2;
    let is_a_state = |it: &&NineSlice<ImageId>| {
        *it != own
            && states::stem_of(&it.name()) == states::stem_of(&name)
            && is_as_large(it.bounds(content))
    };
    slices.all().iter().filter(is_a_state).cloned().map(Panel::Cut).collect()
}
