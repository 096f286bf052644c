//! The picture that a search by look starts from.

use super::previews::Preview;
use crate::base::Progress;
use crate::base::language::t;
use crate::detect::appearance::{Appearance, Sought};
use crate::project::Index;
use crate::session::data_folder::sheet::Sheet;
use crate::texture::Texture;
use std::path::PathBuf;

pub enum ExampleSource {
    File(PathBuf),
    /// It is called on another thread, and gives `None` for a picture that is too large.
    Pasted(Box<dyn FnOnce() -> Option<Texture> + Send>),
    /// An imageset, and the name of an image in it.
    Image(PathBuf, String),
}

pub struct Example {
    pub preview: Preview,
    pub(super) sought: Sought,
}

impl Example {
    /// The error is a sentence for the user.
    pub(super) fn read(
        source: ExampleSource,
        index: &Index,
        texture_folders: &[PathBuf],
        progress: &Progress,
    ) -> Result<Self, String> {
        let of_picture = |picture: Texture| {
            let preview = Preview::of(&picture, picture.bounds());
            Some(Self { preview, sought: Sought::in_picture(&picture)? })
        };
        let of_image = |path: PathBuf, name: String| {
            let file = index.sets().find(|set| set.path == path)?;
            let sheet = Sheet::open(file, index, texture_folders, progress)?;
            let image = sheet.set.images.iter().find(|image| *image.name == name)?;
            let example = sheet.read(image, |texture, area| {
                let sought = Sought::Sprite(Appearance::of(texture, area)?);
                Some(Self { preview: Preview::of(texture, area), sought })
            });
            example.ok()?
        };
        let example = match source {
            ExampleSource::File(path) => {
                of_picture(Texture::open_upright(&path).map_err(|error| error.to_string())?)
            }
            ExampleSource::Pasted(read) => {
                of_picture(read().ok_or(t("The picture is too large to look for."))?)
            }
            ExampleSource::Image(path, name) => of_image(path, name),
        };
        example.ok_or_else(|| t("That picture shows nothing to look for.").into())
    }
}
