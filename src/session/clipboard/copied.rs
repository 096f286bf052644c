//! What was copied. The system's clipboard gets the text, and the workspace remembers the rest.

use crate::document::Document;
use crate::imageset::Image;
use crate::project::Renames;
use crate::session::data_folder::Usage;
use crate::texture::Texture;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Copied {
    pub text: Arc<str>,
    pub(super) images: Arc<[Image]>,
    pub(super) texture: Option<Arc<Texture>>,
    pub(super) is_premultiplied: bool,
    pub(super) cut_from: Option<Arc<CutFrom>>,
}

/// How the data folder knows images that were cut while they were in use.
pub struct CutFrom {
    pub imageset: PathBuf,
    set: String,
    /// In the order of the copied images. `None` for one that is not in use.
    names: Vec<Option<String>>,
}

impl CutFrom {
    pub fn selection_of(document: &Document, usage: &Usage) -> Option<Self> {
        let (saved, mut ids) = (document.saved_names()?, document.selection.ids().to_vec());
        ids.sort_unstable();
        let name =
            |&id| saved.of_image(id).filter(|_| !usage.of_image(id).is_empty()).map(str::to_owned);
        let names = Vec::from_iter(ids.iter().map(name));
        names.iter().any(Option::is_some).then(|| Self {
            imageset: document.path().to_owned(),
            set: saved.set.clone(),
            names,
        })
    }

    pub fn renames(&self, pasted: &[Image]) -> Renames {
        let images = self
            .names
            .iter()
            .zip(pasted)
            .filter_map(|(old, new)| Some((old.clone()?, new.name.to_string())));
        Renames { set: self.set.clone(), new_set: None, images: images.collect() }
    }
}

impl Copied {
    /// Whether the clipboard's `text` is still this one. Some systems change the line ends.
    pub fn has_text(&self, text: &str) -> bool {
        self.text.lines().eq(text.lines())
    }
}
