//! What a format says about itself, and what exporting to any of them has in common.

use crate::base::language::{t, tr};
use crate::base::words::count;
use crate::geometry::{Rect, Turn};
use crate::imageset::{Image, Imageset};
use crate::texture::FileKind;
use image::ImageFormat;
use std::collections::HashSet;

#[derive(Debug)]
pub struct AtlasFormat {
    /// As `convert --format` takes it.
    pub id: &'static str,
    pub title: &'static str,
    /// The programs that read it.
    pub used_by: &'static str,
    pub extension: &'static str,
    /// The program that a note on the texture names, and the kinds of texture that it loads.
    pub(super) loader: (&'static str, &'static [ImageFormat]),
    /// The way that it turns frames.
    pub(super) turn: Turn,
    pub(super) write: fn(&mut Atlas<'_>) -> String,
}

impl PartialEq for AtlasFormat {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for AtlasFormat {}

/// The texture, as far as it is known.
#[derive(Clone, Copy)]
pub struct TextureFile<'a> {
    /// From the exported file's folder.
    pub path: &'a str,
    pub size: Option<[u32; 2]>,
    pub kind: Option<FileKind>,
}

/// What a format is given to write.
pub(super) struct Atlas<'a> {
    pub images: Vec<&'a Image>,
    pub texture: TextureFile<'a>,
    /// One on each thing that the format can't hold.
    pub notes: Vec<String>,
}

impl AtlasFormat {
    /// The set's text in this format, and a note on each thing that it can't hold.
    pub fn export(&self, set: &Imageset, texture: TextureFile<'_>) -> (String, Vec<String>) {
        let is_misturned = |image: &&Image| image.turn == Some(self.turn.back());
        let notes =
            Vec::from_iter(set.images.iter().find(is_misturned).map(|Image { name, .. }| {
                tr!(
                    "it can't say how images such as \"{name}\" are turned; repack the set first",
                    name
                )
            }));
        let as_it_lies = |image: &Image| {
            let mut image = image.clone();
            if is_misturned(&&image) {
                (image.turn, image.untrimmed) = (None, None);
            }
            image
        };
        let images = Vec::from_iter(set.images.iter().map(as_it_lies));
        let mut atlas = Atlas { images: images.iter().collect(), texture, notes };
        let mut names = HashSet::new();
        atlas.leave_out(t("with a repeated name"), |image| !names.insert(image.name.clone()));
        atlas.leave_out(t("on another texture"), Image::is_on_other_texture);
        let (text, (loader, loads)) = ((self.write)(&mut atlas), self.loader);
        if let Some(kind) = texture.kind.filter(|kind| !loads.contains(&kind.format)) {
            let kind = kind.name();
            atlas.notes.push(tr!(
                "{loader} can't load a {kind} texture; save it as a PNG and name that",
                loader,
                kind
            ));
        }
        (text, atlas.notes)
    }
}

impl TextureFile<'_> {
    pub(super) fn holds(&self, image: &Image) -> bool {
        let [width, height] = self.size.map_or([i32::MAX; 2], |size| size.map(|side| side as i32));
        Rect::new(0, 0, width, height).encloses(image.rect)
    }
}

impl Atlas<'_> {
    pub fn leave_out(&mut self, reason: &str, mut is_unfit: impl FnMut(&Image) -> bool) {
        let left: Vec<_> = self.images.extract_if(.., |image| is_unfit(image)).collect();
        if let Some(first) = left.first() {
            let number = count(left.len(), "image");
            self.notes.push(tr!(
                "left out {number} {reason}, first \"{}\"",
                first.name,
                number,
                reason
            ));
        }
    }
}
