//! The undo and redo history.

use super::{Content, EditKind, ImageId, PixelStep};
use crate::imageset::{Header, Image};
use std::sync::Arc;

/// One undo step: the other state of whatever an edit touched. Swapping it in undoes the edit, and
/// swapping again redoes it, so a step's size is the edit's.
pub struct UndoStep {
    pub kind: EditKind,
    pub header: Option<Box<Header>>,
    pub images: Vec<(ImageId, Option<Image>)>,
    pub pixels: Option<Arc<PixelStep>>,
    /// Steps that were made with one selection share it.
    pub selected_before: Arc<Vec<ImageId>>,
    pub selected_after: Arc<Vec<ImageId>>,
}

impl UndoStep {
    pub fn swap_with(&mut self, content: &mut Content) {
        if let Some(header) = &mut self.header {
            std::mem::swap(&mut **header, content.header_mut());
        }
        for (id, image) in &mut self.images {
            content.swap(*id, image);
        }
    }

    fn touches_the_same(&self, other: &Self) -> bool {
        self.kind == other.kind
            && other.pixels.is_none()
            && self.header.is_some() == other.header.is_some()
            && self.images.iter().map(|(id, _)| id).eq(other.images.iter().map(|(id, _)| id))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Back,
    Forward,
}

pub struct History {
    steps: Vec<UndoStep>,
    /// How many of `steps` are in force.
    position: usize,
    /// The position whose content is on disk, if it can still be reached.
    saved_position: Option<usize>,
    is_in_run: bool,
}

impl Default for History {
    fn default() -> Self {
        Self { steps: Vec::new(), position: 0, saved_position: Some(0), is_in_run: false }
    }
}

impl History {
    pub fn record(&mut self, step: UndoStep, continues: bool) {
        self.steps.truncate(self.position);
        self.saved_position = self.saved_position.filter(|&saved| saved <= self.position);
        // The run's first step holds the state to go back to already.
        let is_repeat = self.steps.last().is_some_and(|last| last.touches_the_same(&step));
        if !(continues && self.is_in_run && is_repeat) {
            self.steps.push(step);
            self.position += 1;
        }
        self.is_in_run = continues;
    }

    pub fn end_run(&mut self) {
        self.is_in_run = false;
    }

    pub fn is_in_run(&self) -> bool {
        self.is_in_run
    }

    fn index_of_next(&self, direction: Direction) -> Option<usize> {
        match direction {
            Direction::Back => self.position.checked_sub(1),
            Direction::Forward => (self.position < self.steps.len()).then_some(self.position),
        }
    }

    pub fn next(&self, direction: Direction) -> Option<&UndoStep> {
        self.steps.get(self.index_of_next(direction)?)
    }

    pub fn kinds(&self) -> (impl ExactSizeIterator<Item = EditKind>, usize) {
        (self.steps.iter().map(|step| step.kind), self.position)
    }

    pub fn step(&mut self, direction: Direction) -> Option<&mut UndoStep> {
        self.end_run();
        let index = self.index_of_next(direction)?;
        self.position = index + usize::from(direction == Direction::Forward);
        self.steps.get_mut(index)
    }

    /// Keeps only what can be reached without passing a step that changes pixels.
    pub fn forget_pixel_steps(&mut self) {
        let (done, undone) = self.steps.split_at(self.position);
        let has_pixels = |step: &UndoStep| step.pixels.is_some();
        let start = done.iter().rposition(has_pixels).map_or(0, |last| last + 1);
        let end = self.position + undone.iter().position(has_pixels).unwrap_or(undone.len());
        self.steps.truncate(end);
        self.steps.drain(..start);
        self.position -= start;
        let reachable = self.saved_position.filter(|saved| (start..=end).contains(saved));
        self.saved_position = reachable.map(|saved| saved - start);
    }

    pub fn is_modified(&self) -> bool {
        self.saved_position != Some(self.position)
    }

    pub fn mark_saved(&mut self) {
        self.end_run();
        self.saved_position = Some(self.position);
    }

    pub fn mark_unsaved(&mut self) {
        self.saved_position = None;
    }

    pub fn headers_mut(&mut self) -> impl Iterator<Item = &mut Header> {
        self.steps.iter_mut().filter_map(|step| step.header.as_deref_mut())
    }

    pub fn bytes(&self) -> usize {
        let of_step = |step: &UndoStep| {
            size_of::<UndoStep>()
                + step.header.as_deref().map_or(0, size_of_val)
                + step.pixels.as_ref().map_or(0, |pixels| pixels.delta.bytes())
                + step.images.capacity() * size_of::<(ImageId, Option<Image>)>()
        };
        self.steps.iter().map(of_step).sum()
    }
}
