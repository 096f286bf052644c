//! Each image as a PNG, and the texture with its boxes drawn on it.

use crate::base::files::write_atomically;
use crate::base::safe_names::SafeNames;
use crate::base::words::count;
use crate::base::{FileError, Guard, Progress};
use crate::geometry::Rect;
use crate::imageset::Image;
use crate::texture::Texture;
use image::{ImageEncoder, Pixel as _, Rgba, RgbaImage};
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Which part of the texture goes to which file.
pub struct Extraction {
    folder: PathBuf,
    pub files: Vec<(PathBuf, Rect)>,
    pub notes: Vec<String>,
}

impl Extraction {
    pub fn plan<'a>(
        images: impl Iterator<Item = &'a Image>,
        texture: &Texture,
        folder: &Path,
    ) -> Self {
        let mut names = SafeNames::default();
        let (mut files, mut skipped, mut clipped) = (Vec::new(), Vec::new(), Vec::new());
        for image in images {
            match image.rect.intersection(texture.bounds()).filter(|_| !image.is_on_other_texture())
            {
                Some(rect) => {
                    files.push((folder.join(names.take(&image.name) + ".png"), rect));
                    clipped.extend((rect != image.rect).then_some(image));
                }
                None => skipped.push(image),
            }
        }
        let kinds = [
            (skipped, "left out, having no pixels on the texture"),
            (clipped, "cut at the texture's edge"),
        ];
        let notes = kinds.into_iter().filter_map(|(images, fate)| {
            Some(format!(
                "{} {fate}, first \"{}\"",
                count(images.len(), "image"),
                images.first()?.name
            ))
        });
        Self { folder: folder.to_owned(), files, notes: notes.collect() }
    }

    pub fn existing(&self) -> impl Iterator<Item = &Path> {
        self.files
            .iter()
            .map(|(path, _)| path.as_path())
            .filter(|path| path.symlink_metadata().is_ok())
    }

    /// Nothing is written if an image has the name of a file that `guard` holds.
    pub fn run(
        &self,
        texture: &Texture,
        guard: &Guard,
        progress: &Progress,
    ) -> Result<(), FileError> {
        for path in self.existing() {
            guard.allows(path)?;
        }
        std::fs::create_dir_all(&self.folder)
            .map_err(|error| FileError::writing(&self.folder, &error))?;
        let done = AtomicUsize::new(0);
        self.files.par_iter().try_for_each(|(path, rect)| {
            let fraction = done.fetch_add(1, Relaxed) as f32 / self.files.len() as f32;
            progress.reach(fraction).map_err(|_| FileError::new(path, "cancelled"))?;
            // Writing through a link would leave the folder.
            if path.is_symlink() {
                std::fs::remove_file(path).map_err(|error| FileError::writing(path, &error))?;
            }
            let pixels: Vec<_> = rect.rows().flat_map(|y| texture.row(*rect, y)).copied().collect();
            save_png(path, pixels.as_flattened(), [rect.width as u32, rect.height as u32])
        })
    }
}

/// Saves the texture with the boxes on it in translucent red.
pub fn save_preview(
    path: &Path,
    texture: &Texture,
    boxes: impl Iterator<Item = Rect>,
) -> Result<(), FileError> {
    const FILL: Rgba<u8> = Rgba([255, 0, 0, 50]);
    const OUTLINE: Rgba<u8> = Rgba([255, 0, 0, 255]);
    let size = [texture.width(), texture.height()];
    let mut picture = RgbaImage::new(size[0], size[1]);
    picture.copy_from_slice(texture.rgba());
    for rect in boxes {
        let inside = rect.grown(-1);
        for (x, y) in rect.intersection(texture.bounds()).unwrap_or_default().points() {
            let paint = if inside.contains(x, y) { FILL } else { OUTLINE };
            picture.get_pixel_mut(x as u32, y as u32).blend(&paint);
        }
    }
    save_png(path, &picture, size)
}

fn save_png(path: &Path, rgba: &[u8], [width, height]: [u32; 2]) -> Result<(), FileError> {
    let mut png = Vec::new();
    image::codecs::png::PngEncoder::new(&mut png)
        .write_image(rgba, width, height, image::ExtendedColorType::Rgba8)
        .map_err(|error| FileError::new(path, error))?;
    write_atomically(path, &png)
}
