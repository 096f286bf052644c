//! A set of the data folder with its texture, read only to be looked at.

use crate::base::Progress;
use crate::base::files::folder_of;
use crate::geometry::Rect;
use crate::imageset::locate::{TextureState, load_texture_also_from};
use crate::imageset::{Image, Imageset, open_as};
use crate::project::{Index, SetFile};
use crate::texture::Texture;
use crate::xml::Encoding;
use std::path::PathBuf;

/// Why an image can't be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blank {
    BrokenSet,
    MissingTexture,
    BrokenTexture,
    /// It is an SVG, or is not on its set's texture.
    NoPixels,
}

pub struct Sheet {
    pub set: Imageset,
    pub found: TextureState,
    texture: Option<Texture>,
}

impl Sheet {
    /// `None` if the imageset doesn't open.
    pub fn open(
        file: &SetFile,
        index: &Index,
        texture_folders: &[PathBuf],
        progress: &Progress,
    ) -> Option<Self> {
        let set = open_as(&file.path, Encoding::needed_for(&file.path, index.encoding())).ok()?.set;
        let (texture, found) =
            load_texture_also_from(&set.header, folder_of(&file.path), texture_folders, progress);
        Some(Self { set, found, texture })
    }

    pub fn texture(&self) -> Result<&Texture, Blank> {
        self.texture.as_ref().ok_or(match &self.found {
            TextureState { located: None, .. } => Blank::MissingTexture,
            TextureState { failure: Some(_), .. } => Blank::BrokenTexture,
            _ => Blank::NoPixels,
        })
    }

    /// The one at `place` in `file`, which may have changed since it was indexed.
    pub fn image(&self, file: &SetFile, place: usize) -> Option<&Image> {
        let name = &**file.images.get(place)?;
        let is_it = |image: &&Image| &*image.name == name;
        self.set.images.get(place).filter(is_it).or_else(|| self.set.images.iter().find(is_it))
    }

    /// Gives `read` the image's pixels, upright, as a part of a texture.
    pub fn read<T>(
        &self,
        image: &Image,
        read: impl FnOnce(&Texture, Rect) -> T,
    ) -> Result<T, Blank> {
        let texture = self.texture()?;
        let area = image.rect.intersection(texture.bounds());
        let area = area.filter(|_| !image.is_on_other_texture()).ok_or(Blank::NoPixels)?;
        let Some(turn) = image.turn else { return Ok(read(texture, area)) };
        let upright = texture.cropped(area).ok_or(Blank::NoPixels)?.turned(turn.back());
        Ok(read(&upright, upright.bounds()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_utf8_set_keeps_its_names_in_a_folder_of_another_encoding() {
        let (folder, progress) = (tempfile::tempdir().unwrap(), Progress::default());
        let text = r#"<Imageset version="2" name="S"><Image name="按钮"/></Imageset>"#;
        std::fs::write(folder.path().join("s.imageset"), text).unwrap();
        let index = Index::of(folder.path(), Encoding::from_label("gbk"), &progress).unwrap();
        let file = index.sets().next().unwrap();
        let sheet = Sheet::open(file, &index, &[], &progress).unwrap();
        assert_eq!(sheet.image(file, 0).map(|it| &*it.name), Some("按钮"));
    }
}
