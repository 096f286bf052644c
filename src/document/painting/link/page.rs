//! One page of a linked atlas, with what the game uses of it.

use crate::document::painting::Surface;
use crate::document::{Art, Content, ImageId, SavedNames};
use crate::project::{DependentSearch, Index};
use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

pub struct Page {
    pub content: Arc<Content>,
    pub(super) surface: Surface,
    /// The images that the data folder refers to, or may by a name that it builds.
    pub(super) used: HashSet<ImageId>,
}

impl Page {
    /// `files` are the imageset and the texture. The folder knows the images by their `saved` names.
    pub fn new(
        content: Arc<Content>,
        saved: Option<&SavedNames>,
        art: &Art,
        files: (&Path, Option<&Path>),
        index: Option<Arc<Index>>,
    ) -> Self {
        let (imageset, texture) = files;
        let mut used = HashSet::new();
        if let Some((index, saved)) = index.as_ref().zip(saved) {
            let (path, names) =
                (index.own_path(imageset), Vec::from_iter(saved.referable(&content)));
            let references = index.references_to(&saved.set, &path);
            let named: HashSet<_> = references.iter().filter_map(|it| it.image()).collect();
            let built = index.built_names(
                &saved.set,
                &path,
                &Vec::from_iter(names.iter().map(|(name, _)| *name)),
            );
            let is_used =
                |name: &str| named.contains(name) || built.iter().any(|it| it.may_become(name));
            used.extend(names.iter().filter(|(name, _)| is_used(name)).map(|(_, id)| *id));
        }
        let search =
            DependentSearch { own: Some(imageset.to_owned()), index, ..DependentSearch::default() };
        let dependents = texture.map_or(Vec::new(), |file| search.run(file));
        Self { surface: Surface::new(art, content.images(), &dependents), content, used }
    }
}
