//! Every image of a data folder, with its set and its uses.

use crate::cegui::snippets::reference_in;
use crate::project::{Index, SetFile};
use rayon::prelude::*;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

/// An image, by its set's place in a [`Catalogue`] and its own in that set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ImagePlace {
    pub set: usize,
    pub image: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Uses {
    None,
    /// A name that is built at run time may come out as this one.
    Possible,
    Found(usize),
}

pub struct Catalogue {
    pub index: Arc<Index>,
    /// The index's.
    pub number: u64,
    /// By set and by image.
    uses: Vec<Vec<Uses>>,
}

impl Catalogue {
    pub(super) fn of(index: Arc<Index>, number: u64) -> Self {
        let sets = Vec::from_iter(index.sets());
        let uses = sets.into_par_iter().map(|set| uses_in(&index, set)).collect();
        Self { index, number, uses }
    }

    pub fn sets(&self) -> Vec<&SetFile> {
        self.index.sets().collect()
    }

    pub fn uses(&self, place: ImagePlace) -> Uses {
        self.uses[place.set][place.image]
    }

    /// The imageset's file and the image's name, which outlast the catalogue.
    pub fn identity(&self, place: ImagePlace) -> Option<(PathBuf, String)> {
        let set = self.index.sets().nth(place.set)?;
        Some((set.path.clone(), set.images.get(place.image)?.to_string()))
    }

    /// In its set's CEGUI version.
    pub fn reference(&self, place: ImagePlace) -> Option<String> {
        let set = self.index.sets().nth(place.set)?;
        Some(reference_in(set.format, &set.name, set.images.get(place.image)?))
    }
}

fn uses_in(index: &Index, set: &SetFile) -> Vec<Uses> {
    let (references, mut counts) = (index.references_to(&set.name, &set.path), HashMap::new());
    for image in references.iter().filter_map(|reference| reference.image()) {
        *counts.entry(image).or_insert(0) += 1;
    }
    let names = Vec::from_iter(set.images.iter().map(|name| &**name));
    let built = index.built_names(&set.name, &set.path, &names);
    let uses = |name| match counts.get(name) {
        Some(&count) => Uses::Found(count),
        None if built.iter().any(|it| it.may_become(name)) => Uses::Possible,
        None => Uses::None,
    };
    names.into_iter().map(uses).collect()
}
