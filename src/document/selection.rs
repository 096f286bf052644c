//! The selected images of a document.

use super::ImageId;
use crate::cegui::nine_slice::{NineSlice, NineSlices};
use std::sync::Arc;

/// Images in the order in which they were selected.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    ids: Arc<Vec<ImageId>>,
    /// By [`ImageId::index`], because drawing asks about every image in every frame.
    flags: Vec<bool>,
    revision: u64,
}

impl Selection {
    pub fn ids(&self) -> &[ImageId] {
        &self.ids
    }

    /// The ids as a shared list, for the history and for other threads.
    pub fn shared(&self) -> Arc<Vec<ImageId>> {
        self.ids.clone()
    }

    pub fn primary(&self) -> Option<ImageId> {
        self.ids.last().copied()
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    pub fn contains(&self, id: ImageId) -> bool {
        self.flags.get(id.index()) == Some(&true)
    }

    /// A counter that changes whenever the selection may have.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn set(&mut self, ids: impl IntoIterator<Item = ImageId>) {
        self.clear();
        self.add(ids);
    }

    pub fn clear(&mut self) {
        self.retain(|_| false);
    }

    pub fn add(&mut self, ids: impl IntoIterator<Item = ImageId>) {
        let selected = Arc::make_mut(&mut self.ids);
        for id in ids {
            if self.flags.len() <= id.index() {
                self.flags.resize(id.index() + 1, false);
            }
            if !std::mem::replace(&mut self.flags[id.index()], true) {
                selected.push(id);
                self.revision += 1;
            }
        }
    }

    pub fn toggle(&mut self, id: ImageId) {
        if self.contains(id) { self.retain(|other| other != id) } else { self.add([id]) }
    }

    pub fn retain(&mut self, keep: impl Fn(ImageId) -> bool) {
        if self.ids.iter().all(|&id| keep(id)) {
            return;
        }
        Arc::make_mut(&mut self.ids).retain(|&id| {
            self.flags[id.index()] = keep(id);
            self.flags[id.index()]
        });
        self.revision += 1;
    }
}

impl NineSlices<ImageId> {
    /// The nine-slice that has this part, if all its parts are selected.
    pub fn selected_with(&self, id: ImageId, selection: &Selection) -> Option<&NineSlice<ImageId>> {
        self.with_part(id).filter(|slice| slice.ids().all(|id| selection.contains(id)))
    }

    /// The nine-slice that is the whole selection.
    pub fn selected(&self, selection: &Selection) -> Option<&NineSlice<ImageId>> {
        self.selected_with(selection.primary()?, selection)
            .filter(|it| it.parts().len() == selection.len())
    }
}
