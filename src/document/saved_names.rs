//! The names as last saved, from which renames are worked out.

use super::{Content, ImageId};
use crate::project::Renames;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::sync::Arc;

/// The names in a document's file, which are those that other files know its images by. A rename
/// is a difference from these, so it doesn't matter by which route, or undo, it came about.
pub struct SavedNames {
    pub set: String,
    /// By [`ImageId::index`].
    images: Vec<Option<Arc<str>>>,
}

/// For a recovery file, whose images have no ids.
#[derive(Serialize, Deserialize)]
pub(super) struct OldNames {
    set: String,
    /// Each with its image's place in the set.
    images: Vec<(usize, String)>,
}

impl SavedNames {
    pub(super) fn of(content: &Content) -> Self {
        let mut images = Vec::new();
        for (id, image) in content.iter() {
            images.resize(images.len().max(id.index() + 1), None);
            images[id.index()] = Some(image.name.clone());
        }
        Self { set: content.header().name.clone(), images }
    }

    pub fn of_image(&self, id: ImageId) -> Option<&str> {
        self.images.get(id.index())?.as_deref()
    }

    /// Each name with the image that a reference to it found, which of two alike is the first.
    pub fn referable<'a>(
        &'a self,
        content: &'a Content,
    ) -> impl Iterator<Item = (&'a str, ImageId)> {
        let mut seen = HashSet::new();
        let named = content.ids().filter_map(|id| Some((self.of_image(id)?, id)));
        named.filter(move |(name, _)| seen.insert(*name))
    }

    pub fn renames(&self, content: &Content) -> Renames {
        let images = self.referable(content).filter_map(|(old, id)| {
            let new = &*content.get(id)?.name;
            (old != new).then(|| (old.to_owned(), new.to_owned()))
        });
        let new_set = Some(content.header().name.clone()).filter(|name| *name != self.set);
        Renames { set: self.set.clone(), new_set, images: images.collect() }
    }

    /// `None` if nothing has been renamed.
    pub(super) fn for_recovery(&self, content: &Content) -> Option<OldNames> {
        let renamed = content.iter().enumerate().filter_map(|(place, (id, image))| {
            Some((place, self.of_image(id).filter(|old| *old != &*image.name)?.to_owned()))
        });
        let old = OldNames { set: self.set.clone(), images: renamed.collect() };
        (!old.images.is_empty() || old.set != content.header().name).then_some(old)
    }

    /// For a document that has just been restored.
    pub(super) fn recovered(content: &Content, old: OldNames) -> Self {
        let mut names = Self { set: old.set, ..Self::of(content) };
        for (place, name) in old.images {
            names.images.get_mut(place).into_iter().for_each(|it| *it = Some(name.as_str().into()));
        }
        names
    }
}
