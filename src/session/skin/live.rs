//! A skin whose images of the open set come from the document, so that its widgets follow each edit.

use crate::base::{FileError, Progress};
use crate::cegui::Sprite;
use crate::cegui::draw::{self, Drawing, Sample, Skin, State, samples_of, usual_size};
use crate::cegui::library::{Assets, Library, WidgetType};
use crate::document::{Content, ImageId, SavedNames};
use crate::imageset::Image;
use crate::project::Index;
use crate::texture::Texture;
use rustc_hash::FxHashMap;
use std::path::Path;
use std::sync::Arc;

/// What is read from the files, which takes longer and changes seldom.
pub struct LoadedSkin {
    library: Library,
    assets: Assets,
    set_name: String,
    types: Vec<ShownType>,
    /// The files that can't be read, and that the set's own scheme needs.
    failures: Vec<FileError>,
}

/// A widget type that the window shows.
pub struct ShownType {
    pub widget_type: WidgetType,
    pub size: [f32; 2],
    pub samples: &'static [Sample],
    /// The set's images that it may draw, and for each whether its own look does, or a child's.
    images: FxHashMap<String, bool>,
}

pub struct LiveSkin {
    loaded: Arc<LoadedSkin>,
    /// By the names that the looks use, such as `Set/Image`.
    ids: FxHashMap<String, ImageId>,
    /// For each image, the types that show it: whether only through a child, and their indices.
    users: FxHashMap<ImageId, Vec<(bool, usize)>>,
}

impl LoadedSkin {
    /// The types in a data folder that use the set called `name`, whose file is `path`.
    pub fn of_folder(index: &Index, name: &str, path: &Path, progress: &Progress) -> Self {
        let library = Library::load(index.skin_files(), |scheme| scheme.loads(path));
        let own_schemes = Vec::from_iter(library.schemes().iter().filter(|it| it.loads(path)));
        let is_needed = |file: &Path| {
            own_schemes.iter().any(|it| it.loads(file)) || file.file_stem() == path.file_stem()
        };
        let failures =
            library.failures().iter().filter(|it| is_needed(it.path())).cloned().collect();
        Self { failures, ..Self::of(library, name, |it| !it.images.is_empty(), progress) }
    }

    pub fn of(
        library: Library,
        set_name: &str,
        is_shown: fn(&ShownType) -> bool,
        progress: &Progress,
    ) -> Self {
        let prefix = format!("{set_name}/");
        let shown = |widget_type: &WidgetType| {
            let mut images = library.image_names(widget_type);
            images.retain(|name, _| name.starts_with(&prefix));
            let (size, samples) = (usual_size(&library, widget_type), samples_of(widget_type));
            ShownType { widget_type: widget_type.clone(), size, samples, images }
        };
        let types = Vec::from_iter(library.types().iter().map(shown).filter(is_shown));
        let wanted = Vec::from_iter(types.iter().map(|it| &it.widget_type));
        let assets = Assets::load(&library, &wanted, &[], Some(set_name), progress);
        Self { library, assets, set_name: set_name.into(), types, failures: Vec::new() }
    }
}

impl LiveSkin {
    /// A look's reference follows an image that was renamed since the set was `saved`.
    pub(super) fn of(
        loaded: Arc<LoadedSkin>,
        content: &Content,
        saved: Option<&SavedNames>,
    ) -> Self {
        let mut by_name = FxHashMap::default();
        let current = content.iter().map(|(id, image)| (&*image.name, id));
        for (name, id) in saved
            .into_iter()
            .flat_map(|it| it.referable(content))
            .chain(current)
            .filter(|_| !loaded.types.is_empty())
        {
            by_name.entry(name).or_insert(id);
        }
        let (mut ids, mut users) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
        for (index, shown) in loaded.types.iter().enumerate() {
            for (name, &is_own) in &shown.images {
                let Some(&id) = by_name.get(&name[loaded.set_name.len() + 1..]) else { continue };
                ids.insert(name.clone(), id);
                users.entry(id).or_default().push((!is_own, index));
            }
        }
        Self { loaded, ids, users }
    }

    pub fn types(&self) -> &[ShownType] {
        &self.loaded.types
    }

    /// The types that show any of these images, first those that do so themselves.
    pub fn types_using(&self, ids: &[ImageId]) -> Vec<&ShownType> {
        let mut users =
            Vec::from_iter(ids.iter().filter_map(|id| self.users.get(id)).flatten().copied());
        users.sort_unstable();
        let mut is_listed = vec![false; self.types().len()];
        users.retain(|&(_, index)| !std::mem::replace(&mut is_listed[index], true));
        users.into_iter().map(|(_, index)| &self.types()[index]).collect()
    }

    pub fn failures(&self) -> impl Iterator<Item = &FileError> {
        self.loaded.failures.iter().chain(&self.loaded.assets.failures)
    }

    /// The image of the open set that a quad names.
    pub fn id_of(&self, name: &str) -> Option<ImageId> {
        self.ids.get(name).copied()
    }

    /// The texture with a quad's number. `own` is that of the open set.
    pub fn texture<'a>(&'a self, number: usize, own: &'a Arc<Texture>) -> &'a Arc<Texture> {
        self.loaded.assets.textures.get(number).unwrap_or(own)
    }

    /// Draws a widget. `as_shown` gives each image of the set as it is on screen, even in a drag.
    pub fn draw(
        &self,
        (shown, size, state): (&ShownType, [f32; 2], State),
        properties: &[(&str, &str)],
        content: &Content,
        as_shown: &dyn Fn(ImageId) -> Option<Image>,
    ) -> Result<Drawing, FileError> {
        let LoadedSkin { library, assets, .. } = &*self.loaded;
        let edited_image = |name: &str| {
            let image = as_shown(self.id_of(name)?).filter(|it| !it.is_on_other_texture())?;
            Some(Sprite {
                name: name.into(),
                ..Sprite::of(&image, content.header(), assets.textures.len())
            })
        };
        draw::draw(
            Skin { library, assets, edited_image: &edited_image },
            &shown.widget_type,
            size,
            state,
            properties,
        )
    }
}
