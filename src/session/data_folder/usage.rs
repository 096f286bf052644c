//! The references in a data folder to the open set's images, under their saved and unsaved names.

use super::watch::FolderState;
use crate::base::FileError;
use crate::document::{Content, Edit, EditKind, ImageId, SavedNames};
use crate::imageset::Severity;
use crate::project::{FolderFinding, Index, MissingImage, Reference, missing_from};
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

pub struct Usage {
    state: Arc<FolderState>,
    uses: HashMap<ImageId, Vec<Reference>>,
    built_names: Vec<Reference>,
    /// The names that the folder asks for and the set lacks.
    pub missing: Vec<MissingImage>,
    pub findings: Vec<FolderFinding>,
    pub unsearched: Vec<FileError>,
}

impl Usage {
    /// `saved` is `None` for a set that has no file yet.
    pub(super) fn of(
        state: Arc<FolderState>,
        path: &Path,
        content: &Content,
        saved: Option<&SavedNames>,
    ) -> Self {
        let (index, name) = (&state.index, &content.header().name);
        let in_folder = || index.root().join(path.file_name().unwrap_or_default());
        let path = if saved.is_some() { index.own_path(path) } else { in_folder() };
        let mut by_name = HashMap::new();
        content.iter().for_each(|(id, image)| _ = by_name.entry(&*image.name).or_insert(id));
        // A reference to an image that has been renamed since will follow it.
        let by_saved_name: HashMap<_, _> =
            saved.iter().flat_map(|it| it.referable(content)).collect();
        let is_renamed = saved.is_none_or(|saved| saved.set != *name);
        // Each with whether it follows renames.
        let references = |find: fn(&Index, &str, &Path) -> Vec<Reference>| {
            let old = saved.map_or(Vec::new(), |saved| find(index, &saved.set, &path));
            let mut new = if is_renamed { find(index, name, &path) } else { Vec::new() };
            new.retain(|reference| saved.is_none() || reference.file_named().is_none());
            old.into_iter().map(|it| (it, true)).chain(new.into_iter().map(|it| (it, false)))
        };
        let image_of = |(reference, follows): &(Reference, bool)| {
            let image = reference.image()?;
            by_saved_name.get(image).filter(|_| *follows).or(by_name.get(image)).copied()
        };
        let mut uses = HashMap::<_, Vec<_>>::new();
        for found in references(Index::references_to) {
            image_of(&found)
                .into_iter()
                .for_each(|id| uses.entry(id).or_default().push(found.0.clone()));
        }
        // A new skin is asked for the names of the one that it is to replace.
        let broken: Vec<_> =
            references(Index::references_to_name).filter(|it| image_of(it).is_none()).collect();
        let names: Vec<_> = content.images().map(|image| &*image.name).collect();
        let findings = state.findings.iter().filter(|it| it.concerns.as_ref() == Some(&path));
        let disagreements = index.disagreements().iter().map(FolderFinding::of_file);
        let old_names = Vec::from_iter(by_saved_name.keys().chain(&names).copied());
        Self {
            uses,
            built_names: index.built_names(saved.map_or(name, |it| &it.set), &path, &old_names),
            missing: missing_from(index, (name, &path), broken.iter().map(|(it, _)| it), &names),
            findings: findings.cloned().chain(disagreements).collect(),
            unsearched: index.unsearched().cloned().collect(),
            state,
        }
    }

    pub fn index(&self) -> &Index {
        &self.state.index
    }

    pub fn of_image(&self, id: ImageId) -> &[Reference] {
        self.uses.get(&id).map_or(&[], Vec::as_slice)
    }

    /// The names that are built at run time, and may come out as `image`.
    pub fn built_names(&self, image: &str) -> impl Iterator<Item = &Reference> {
        self.built_names.iter().filter(move |built| built.may_become(image))
    }

    /// The numbers of errors and of warnings.
    pub fn problems(&self) -> (usize, usize) {
        let errors = self.findings.iter().filter(|it| it.severity == Severity::Error).count();
        (self.missing.len() + errors, self.findings.len() - errors + self.unsearched.len())
    }

    /// The images in use that `edit` takes away, cuts up or joins, each with its number of uses.
    pub fn harmed_by(&self, edit: &Edit, content: &Content) -> Vec<(String, usize)> {
        let remakes = matches!(edit.kind, EditKind::Divide | EditKind::Join);
        let changed = edit.changes.iter().filter(|(_, new)| remakes || new.is_none());
        let used = changed
            .filter_map(|(id, _)| Some((&*content.get(*id)?.name, self.uses.get(id)?.len())));
        let mut harmed: Vec<_> = used.map(|(name, uses)| (name.to_owned(), uses)).collect();
        if !remakes && !harmed.is_empty() {
            let kept_names: HashSet<_> = edit.results().map(|image| &*image.name).collect();
            harmed.retain(|(name, _)| !kept_names.contains(name.as_str()));
        }
        harmed
    }
}
