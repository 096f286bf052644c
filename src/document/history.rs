use super::{Content, EditKind, ImageId};
use crate::imageset::{Header, Image};
use std::sync::Arc;

/// The other state of whatever one edit touched. Swapping it in undoes the edit, and swapping
/// again redoes it, so a step's size is the edit's.
pub struct UndoStep {
    pub kind: EditKind,
    pub header: Option<Box<Header>>,
    pub images: Vec<(ImageId, Option<Image>)>,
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
            && self.header.is_some() == other.header.is_some()
            && self.images.iter().map(|(id, _)| id).eq(other.images.iter().map(|(id, _)| id))
    }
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

    pub fn step_back(&mut self) -> Option<&mut UndoStep> {
        self.end_run();
        self.position = self.position.checked_sub(1)?;
        self.steps.get_mut(self.position)
    }

    pub fn step_forward(&mut self) -> Option<&mut UndoStep> {
        let step = self.steps.get_mut(self.position)?;
        self.position += 1;
        Some(step)
    }

    pub fn to_undo(&self) -> Option<EditKind> {
        Some(self.steps[..self.position].last()?.kind)
    }

    pub fn to_redo(&self) -> Option<EditKind> {
        Some(self.steps.get(self.position)?.kind)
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
                + step.images.capacity() * size_of::<(ImageId, Option<Image>)>()
        };
        self.steps.iter().map(of_step).sum()
    }
}
