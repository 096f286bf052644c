//! Boxes that are locked or hidden. That is no edit, and is not saved.

use crate::document::{Content, Edit, ImageId, Selection};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelved {
    /// It can't be picked on the canvas, moved or deleted.
    Locked,
    /// It is neither drawn nor picked.
    Hidden,
}

/// As flags, because drawing asks about every image in every frame.
#[derive(Default)]
pub struct Shelf {
    locked: Selection,
    hidden: Selection,
}

impl Shelf {
    pub fn has(&self, id: ImageId, how: Shelved) -> bool {
        if how == Shelved::Locked { self.locked.contains(id) } else { self.hidden.contains(id) }
    }

    pub fn can_pick(&self, id: ImageId) -> bool {
        !self.locked.contains(id) && !self.hidden.contains(id)
    }

    pub fn is_empty(&self) -> bool {
        self.locked.is_empty() && self.hidden.is_empty()
    }

    /// Releases them if they all are, and otherwise shelves them all. Says whether they now are.
    pub(super) fn toggle(&mut self, chosen: &Selection, how: Shelved) -> bool {
        let flags = if how == Shelved::Locked { &mut self.locked } else { &mut self.hidden };
        let shelves = !chosen.ids().iter().all(|&id| flags.contains(id));
        if shelves {
            flags.add(chosen.ids().iter().copied())
        } else {
            flags.retain(|id| !chosen.contains(id))
        }
        shelves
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
