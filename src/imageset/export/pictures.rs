//! Each image as a PNG, and the texture with its boxes drawn on it.

use crate::base::files::write_atomically;
use crate::base::language::{t, tr};
use crate::base::safe_names::SafeNames;
use crate::base::{FileError, Guard, Progress};
use crate::geometry::{Rect, Turn};
use crate::imageset::{Image, Offset, Untrimmed};
use crate::texture::{self, PackedChannel, Texture};
use image::{Pixel as _, Rgba, RgbaImage};
use rayon::prelude::*;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Which part of the texture goes to which file.
pub struct Extraction {
    folder: PathBuf,
    pub files: Vec<Piece>,
    pub notes: Vec<String>,
}

pub struct Piece {
    path: PathBuf,
    rect: Rect,
    turn: Option<Turn>,
    channel: Option<PackedChannel>,
    /// The file's area, as seen from the upright image's corner.
    canvas: Option<Rect>,
}

impl Extraction {
    /// With `untrims`, each picture gets its offset and its trimmed margins back as clear pixels.
    pub fn plan(images: &[Image], texture: &Texture, folder: &Path, untrims: bool) -> Self {
        let mut names = SafeNames::default();
        let (mut files, mut skipped, mut clipped) = (Vec::new(), Vec::new(), Vec::new());
        let canvases = if untrims { canvases(images) } else { Vec::new() };
        for (at, image) in images.iter().enumerate() {
            let on_texture = image.rect.intersection(texture.bounds());
            let Some(rect) = on_texture.filter(|_| !image.is_on_other_texture()) else {
                skipped.push(image);
                continue;
            };
            clipped.extend((rect != image.rect).then_some(image));
            let path = folder.join(names.take(without_ending(&image.name)) + ".png");
            let rect = if untrims { image.rect } else { rect };
            let canvas = canvases.get(at).copied();
            files.push(Piece { path, rect, turn: image.turn, channel: image.channel, canvas });
        }
        let mut notes = Vec::new();
        if let Some(first) = skipped.first() {
            notes.push(tr!(
                "{n} image left out, having no pixels on the texture, first \"{}\""
                    | "{n} images left out, having no pixels on the texture, first \"{}\""
                        % skipped.len(),
                first.name
            ));
        }
        if let Some(first) = clipped.first() {
            notes.push(tr!(
                "{n} image cut at the texture's edge, first \"{}\""
                    | "{n} images cut at the texture's edge, first \"{}\"" % clipped.len(),
                first.name
            ));
        }
        Self { folder: folder.to_owned(), files, notes }
    }

    pub fn existing(&self) -> impl Iterator<Item = &Path> {
        self.files
            .iter()
            .map(|piece| piece.path.as_path())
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
        self.files.par_iter().try_for_each(|piece| {
            let path = &piece.path;
            let fraction = done.fetch_add(1, Relaxed) as f32 / self.files.len() as f32;
            progress.reach(fraction).map_err(|_| FileError::new(path, t("cancelled")))?;
            // Writing through a link would leave the folder.
            if path.is_symlink() {
                std::fs::remove_file(path).map_err(|error| FileError::writing(path, &error))?;
            }
            let too_large =
                || FileError::new(path, t("with its offset, it is larger than any texture"));
            write_atomically(path, &piece.cut_from(texture).ok_or_else(too_large)?.to_png_quickly())
        })
    }
}

impl Piece {
    fn cut_from(&self, texture: &Texture) -> Option<Texture> {
        let mut picture = texture.cropped(self.rect)?;
        if let Some(channel) = self.channel {
            picture.unpack(channel);
        }
        if let Some(turn) = self.turn {
            picture = picture.turned(turn.back());
        }
        match self.canvas {
            Some(canvas) => picture.cropped(canvas),
            None => Some(picture),
        }
    }
}

/// Packers name a frame after its file, such as `coin.png`.
fn without_ending(name: &str) -> &str {
    let is_of_picture =
        |ending: &str| texture::EXTENSIONS.iter().any(|it| ending.eq_ignore_ascii_case(it));
    match name.rsplit_once('.') {
        Some((stem, ending)) if !stem.is_empty() && is_of_picture(ending) => stem,
        _ => name,
    }
}

/// An image's own untrimmed size, where that is known. Otherwise the frames of an animation, whose
/// names differ by a number, share one canvas that holds each at its offset.
fn canvases(images: &[Image]) -> Vec<Rect> {
    let animation = |image: &Image| image.name.replace(|it: char| it.is_ascii_digit(), "");
    let drawn = |image: &Image| {
        let [width, height] = image.upright_size();
        Rect::new(image.offset.x, image.offset.y, width, height)
    };
    let mut shared = HashMap::new();
    for image in images.iter().filter(|it| it.untrimmed.is_none() && it.offset != Offset::default())
    {
        shared.insert(animation(image), Rect::default());
    }
    for image in images {
        shared.entry(animation(image)).and_modify(|canvas| *canvas = canvas.union(drawn(image)));
    }
    let canvas = |image: &Image| match (image.untrimmed, shared.get(&animation(image))) {
        (Some(Untrimmed { margin: [x, y], size: [width, height] }), _) => {
            Rect::new(-x, -y, width, height)
        }
        (None, shared) => shared.unwrap_or(&drawn(image)).moved(-image.offset.x, -image.offset.y),
    };
    images.iter().map(canvas).collect()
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
    let picture = Texture::from_rgba(size[0], size[1], picture.into_raw());
    write_atomically(path, &picture.expect("it has the texture's size").to_png_quickly())
}
