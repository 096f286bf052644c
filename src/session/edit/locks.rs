//! Boxes that are locked or hidden. That is no edit, and is not saved in the game's files.

use crate::document::{Content, Edit, ImageId, Selection};

/// How a box is kept out of the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lock {
    /// It can't be picked on the canvas, moved or deleted.
    Locked,
    /// It is neither drawn nor picked.
    Hidden,
}

/// The locked and the hidden boxes. They are flags, because drawing asks about every image in every frame.
#[derive(Default)]
pub struct Locks {
    locked: Selection,
    hidden: Selection,
    /// Counts the changes. At 0, what the user had the last time is yet to be restored.
    revision: u64,
}

impl Locks {
    pub fn has(&self, id: ImageId, how: Lock) -> bool {
        if how == Lock::Locked { self.locked.contains(id) } else { self.hidden.contains(id) }
    }

    pub fn can_pick(&self, id: ImageId) -> bool {
        !self.locked.contains(id) && !self.hidden.contains(id)
    }

    pub fn is_empty(&self) -> bool {
        self.locked.is_empty() && self.hidden.is_empty()
    }

    pub(in crate::session) fn revision(&self) -> u64 {
        self.revision
    }

    pub(in crate::session) fn ids(&self, how: Lock) -> &[ImageId] {
        if how == Lock::Locked { self.locked.ids() } else { self.hidden.ids() }
    }

    pub(super) fn set(&mut self, locked: Vec<ImageId>, hidden: Vec<ImageId>) {
        self.locked.set(locked);
        self.hidden.set(hidden);
        self.revision += 1;
    }

    /// Releases them if they all are, and otherwise locks or hides them all. Says whether they now are.
    pub(super) fn toggle(&mut self, chosen: &Selection, how: Lock) -> bool {
        self.revision += 1;
        let flags = if how == Lock::Locked { &mut self.locked } else { &mut self.hidden };
        let is_set = !chosen.ids().iter().all(|&id| flags.contains(id));
        if is_set {
            flags.add(chosen.ids().iter().copied())
        } else {
            flags.retain(|id| !chosen.contains(id))
        }
        is_set
    }

    /// The name of the first locked image that the edit would move, resize or delete.
    pub(super) fn broken_by<'a>(&self, edit: &Edit, content: &'a Content) -> Option<&'a str> {
        let changes = edit.changes.iter().filter(|(id, _)| self.locked.contains(*id));
        let mut pairs = changes.filter_map(|(id, new)| Some((content.get(*id)?, new.as_ref())));
        pairs
            .find(|(old, new)| new.is_none_or(|new| new.rect != old.rect))
            .map(|(old, _)| &*old.name)
    }
}
