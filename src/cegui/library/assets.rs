//! The images, textures and fonts that some looks need, loaded and scaled for the display.

use super::text_font::{FontFile, TextFont};
use super::{Library, WidgetType};
use crate::base::files::folder_of;
use crate::base::language::tr;
use crate::base::{FileError, Progress};
use crate::cegui::falagard::values::image_name;
use crate::cegui::sprite::Sprite;
use crate::imageset::locate::{find_texture, load_texture};
use crate::imageset::open_as;
use crate::texture::Texture;
use crate::xml::Encoding;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

pub struct Assets {
    /// A [`Sprite`] names its texture by its place here.
    pub textures: Vec<Arc<Texture>>,
    images: FxHashMap<Arc<str>, Sprite>,
    fonts: FxHashMap<String, TextFont>,
    default_font: TextFont,
    /// The sets, textures and fonts that could not be loaded.
    pub failures: Vec<FileError>,
}

impl Assets {
    /// Loads what `types` and the property `values` name, apart from the set called `skipped`.
    pub fn load(
        library: &Library,
        types: &[&WidgetType],
        values: &[&str],
        skipped: Option<&str>,
        progress: &Progress,
    ) -> Self {
        let looks = library.looks_behind(types.iter().copied());
        let words = looks.iter().flat_map(|look| look.words()).chain(values.iter().copied());
        let words = FxHashSet::from_iter(words);
        let ascii = (' '..='~').chain(words.iter().flat_map(|word| word.chars()));
        let characters = BTreeSet::from_iter(ascii);
        let mut textures = Vec::new();
        let default_font = TextFont::default_for(&library.files.fonts, &characters, &mut textures);
        let mut assets = Self {
            textures,
            images: FxHashMap::default(),
            fonts: FxHashMap::default(),
            default_font,
            failures: Vec::new(),
        };
        let names = Vec::from_iter(words.iter().map(|word| image_name(word)));
        let mut wanted_sets: FxHashSet<_> = names
            .iter()
            .flat_map(|name| name.match_indices('/').map(|(at, _)| &name[..at]))
            .collect();
        wanted_sets.retain(|name| Some(*name) != skipped);
        for (name, path) in &library.files.imagesets {
            if wanted_sets.remove(name.as_str()) && !progress.is_cancelled() {
                let sprites = assets.load_set(path, library, progress);
                assets.images.extend(sprites.into_iter().map(|it| (it.name.clone(), it)));
            }
        }
        for (name, file) in library.schemes.iter().flat_map(|scheme| &scheme.pictures) {
            if words.contains(name.as_str()) || wanted_sets.contains(name.as_str()) {
                assets.load_picture(name, file, library);
            }
        }
        for file in library
            .files
            .fonts
            .iter()
            .filter_map(|path| FontFile::read(path, library.files.encoding).ok())
        {
            if words.contains(file.name.as_str()) && !assets.fonts.contains_key(&file.name) {
                assets.load_font(file, &characters, library, progress);
            }
        }
        assets
    }

    pub fn image(&self, name: &str) -> Option<&Sprite> {
        self.images.get(name)
    }

    /// The default font stands in for one that is not there.
    pub fn font(&self, name: &str) -> &TextFont {
        self.fonts.get(name).unwrap_or(&self.default_font)
    }

    fn load_set(&mut self, path: &Path, library: &Library, progress: &Progress) -> Vec<Sprite> {
        let opened = open_as(path, Encoding::needed_for(path, library.files.encoding))
            .map_err(FileError::from);
        let loaded = opened.and_then(|opened| {
            let (texture, _) = load_texture(&opened.set.header, folder_of(path), progress);
            Ok((
                texture.ok_or_else(|| missing_texture(path, &opened.set.header.imagefile))?,
                opened.set,
            ))
        });
        let Ok((texture, set)) = loaded.map_err(|error| self.failures.push(error)) else {
            return Vec::new();
        };
        let place = self.add_texture(texture);
        set.images.iter().map(|image| Sprite::of(image, &set.header, place)).collect()
    }

    /// 0.8 calls the image by the picture's name, and 0.7 `full_image`.
    fn load_picture(&mut self, name: &str, file: &str, library: &Library) {
        let mut folders = library.files.imagesets.iter().map(|(_, path)| folder_of(path));
        let Some(found) = folders.find_map(|folder| find_texture(file, folder)) else { return };
        let Ok(texture) = Texture::open(found.path).map_err(|error| self.failures.push(error))
        else {
            return;
        };
        let (whole, place) = (texture.bounds(), self.add_texture(texture));
        for name in [name.to_owned(), format!("{name}/full_image")] {
            let sprite = Sprite::unscaled(&name, whole, place);
            self.images.insert(sprite.name.clone(), sprite);
        }
    }

    fn load_font(
        &mut self,
        file: FontFile,
        characters: &BTreeSet<char>,
        library: &Library,
        progress: &Progress,
    ) {
        let font = match file.imageset_among(&library.files.imagesets) {
            Some(path) => Ok(TextFont::of_pixmaps(&file, &self.load_set(&path, library, progress))),
            None => TextFont::of_outlines(&file, characters, &mut self.textures),
        };
        match font {
            Ok(font) => _ = self.fonts.insert(file.name, font),
            Err(error) => self.failures.push(error),
        }
    }

    fn add_texture(&mut self, texture: Texture) -> usize {
        self.textures.push(texture.into());
        self.textures.len() - 1
    }
}

fn missing_texture(imageset: &Path, imagefile: &str) -> FileError {
    FileError::new(imageset, tr!("its texture {imagefile} can't be loaded", imagefile))
}
