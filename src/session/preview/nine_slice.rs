//! The preview of nine-slicing: the guides that cut boxes into the parts of stretchable frames.

use super::result::{Preview, PreviewResult};
use crate::base::language::tr;
use crate::cegui::nine_slice::NineSlices;
use crate::cegui::nine_slice::{Borders, Suffixes, are_states, from_layout};
use crate::cegui::states;
use crate::document::Content;
use crate::document::ImageId;
use crate::document::edits::nine_slice;
use crate::document::edits::panels;
use crate::document::edits::panels::Panel;
use crate::geometry::{Axis, Rect};
use crate::imageset::names;
use crate::session::edit::Snapshot;
use std::collections::HashMap;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Slicing {
    /// In reading order, and never none.
    pub panels: Arc<[Panel]>,
    /// The one whose guides these were, and that is shown stretched.
    pub model: usize,
    pub borders: Borders,
    /// Which of the two axes have borders.
    pub stretches: [bool; 2],
    /// What the parts' names start with. Empty means each panel's own name.
    pub stem: String,
    /// For several panels, with commas between them.
    pub endings: String,
    pub suffixes: Suffixes,
    pub keeps_whole: bool,
    /// Whether the selected boxes are taken as one frame's parts. `None` if they don't lie so.
    pub are_parts: Option<bool>,
    /// Frames that can be given the same guides, and whether they are.
    pub other_states: Arc<[Panel]>,
    pub includes_states: bool,
}

impl Slicing {
    /// Guesses the guides for the selection, if there is one. `are_parts` is the user's choice.
    pub(super) fn of(
        now: &Snapshot,
        frames: &NineSlices<ImageId>,
        suffixes: Suffixes,
        are_parts: Option<bool>,
    ) -> Option<Self> {
        let (content, art) = (&*now.content, now.art.as_ref());
        let mut panels = panels::among(content, frames, &now.selected);
        let is_cut = |panel: &Panel| matches!(panel, Panel::Cut(_));
        let as_parts = (!panels.iter().any(is_cut))
            .then(|| from_layout(content, &now.selected, suffixes))
            .flatten();
        let are_parts =
            as_parts.as_ref().map(|it| are_parts.unwrap_or_else(|| !are_states(content, it, art)));
        if let Some(frame) = as_parts.filter(|_| are_parts == Some(true)) {
            panels = vec![Panel::Cut(frame)];
        }
        // The last one selected, unless there is a frame to take the guides from.
        let last = frames.lead_of(*now.selected.last()?);
        let rank = |panel: &Panel| (is_cut(panel), panel.lead() == last);
        let model = (0..panels.len()).max_by_key(|&at| rank(&panels[at]))?;
        let mut borders =
            Borders::guess(art.map(|art| &*art.texture), panels[model].bounds(content));
        let mut stretches = [true; 2];
        if let Panel::Cut(frame) = &panels[model] {
            let own = Borders::of_slice(frame, content);
            stretches = frame.stretches();
            for axis in (0..2).filter(|&axis| stretches[axis]) {
                (borders.start[axis], borders.end[axis]) = (own.start[axis], own.end[axis]);
            }
        }
        Some(Self {
            other_states: panels::other_states(content, frames, &panels).into(),
            panels: panels.into(),
            model,
            borders,
            stretches,
            stem: String::new(),
            endings: String::new(),
            suffixes,
            keeps_whole: false,
            are_parts,
            includes_states: false,
        })
    }

    pub(super) fn preview(&self, now: &Snapshot) -> PreviewResult {
        let stem = Some(self.stem.as_str()).filter(|stem| !stem.is_empty());
        if let Some(fault) = stem.and_then(|it| names::fault(it, now.content.header().format())) {
            return Err(fault.to_string());
        }
        let (mut named, borders) = (self.named(&now.content), self.borders_in_force());
        // The parts are selected in this order, and a skin's slots go by it.
        let clicks: HashMap<_, _> = now.selected.iter().zip(0..).collect();
        named.sort_by_key(|(panel, _)| clicks.get(&panel.lead()).copied().unwrap_or(usize::MAX));
        let edit = nine_slice::cut(&now.content, &named, borders, self.suffixes, self.keeps_whole);
        Ok(Preview::new(tr!("{n} part" | "{n} parts" % edit.results().count()), edit))
    }

    /// The panels that will be cut.
    pub fn in_force(&self) -> impl Iterator<Item = &Panel> {
        self.panels.iter().chain(self.other_states.iter().filter(|_| self.includes_states))
    }

    /// Each with its name. Several are the states of the name that was typed.
    pub fn named(&self, content: &Content) -> Vec<(&Panel, String)> {
        let endings = Vec::from_iter(states::listed_in(&self.endings));
        let first_name = self.panels[0].name(content);
        let has_state = states::names_a_state(&self.stem, &self.endings)
            || states::ending_of(&self.stem) == states::ending_of(&first_name);
        let shared = if has_state { states::stem_of(&self.stem) } else { &self.stem };
        let name = |(at, panel): (usize, &Panel)| {
            let own = panel.name(content);
            match (self.panels.len(), at) {
                _ if self.stem.is_empty() => own,
                (1, 0) => self.stem.clone(),
                (1, _) => format!("{shared}{}", states::ending_of(&own).unwrap_or("")),
                (count, _) if count <= endings.len() => format!("{}{}", self.stem, endings[at]),
                _ => format!("{}{}", self.stem, at + 1),
            }
        };
        self.in_force().zip(self.in_force().enumerate().map(name)).collect()
    }

    /// Each guide in `rect`: its axis, whether it is the far one, and its column or row.
    pub fn guides(&self, rect: Rect) -> impl Iterator<Item = (Axis, bool, i32)> {
        Axis::BOTH.into_iter().filter(|&axis| self.stretches[axis as usize]).flat_map(move |axis| {
            let [_, middle, _] = self.borders.spans(rect, axis);
            [(axis, false, middle.start), (axis, true, middle.end)]
        })
    }

    pub fn move_guide(&mut self, rect: Rect, axis: Axis, is_end: bool, to: i32) {
        let ([_, middle, _], span) = (self.borders.spans(rect, axis), axis.span(rect));
        if is_end {
            self.borders.end[axis as usize] = (span.end - to.max(middle.start + 1)).max(0);
        } else {
            self.borders.start[axis as usize] = (to.min(middle.end - 1) - span.start).max(0);
        }
    }

    /// Makes the opposite border as wide as this one, with a pixel left between them.
    pub fn mirror_guide(&mut self, rect: Rect, axis: Axis, is_end: bool) {
        let (start, end) =
            (&mut self.borders.start[axis as usize], &mut self.borders.end[axis as usize]);
        let width = if is_end { *end } else { *start }.min((axis.length(rect) - 1) / 2);
        (*start, *end) = (width, width);
    }

    pub fn borders_in_force(&self) -> Borders {
        let kept =
            |borders: [i32; 2]| [0, 1].map(|axis| borders[axis] * i32::from(self.stretches[axis]));
        Borders { start: kept(self.borders.start), end: kept(self.borders.end) }
    }
}
