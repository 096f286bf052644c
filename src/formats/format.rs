//! What a format says about itself, and what exporting to any of them has in common.

use super::extra::{self, Extra};
use super::nine_patch;
use super::redraw::Redraw;
use crate::base::language::tr;
use crate::geometry::{Rect, Turn};
use crate::imageset::{Image, Imageset, SheetExtras};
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
    /// The turns that its text can say.
    pub(super) turns: &'static [Turn],
    /// The one of those that is better repacked, since not all of its programs undo it.
    pub(super) avoided_turn: Option<Turn>,
    pub(super) extras: &'static [Extra],
    /// Whether several pages are one file. Otherwise each has its own.
    pub has_pages_in_one_file: bool,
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
    pub extras: &'a SheetExtras,
    /// The names of the files of the other pages.
    pub other_pages: &'a [String],
    /// One on each thing that the format can't hold.
    pub notes: Vec<String>,
}

impl AtlasFormat {
    /// `None` if it can describe the set's texture as it is.
    pub fn redraw_for(&self, set: &Imageset) -> Option<Redraw> {
        let is_avoided = |image: &Image| image.turn.is_some() && image.turn == self.avoided_turn;
        let repacks = set.images.iter().any(|image| !self.can_say(image) || is_avoided(image));
        let straightens =
            set.header.extras.is_premultiplied && !self.extras.contains(&Extra::PremultipliedAlpha);
        Redraw { repacks, straightens }.if_needed()
    }

    /// Names the first image that would be drawn wrong without a new texture.
    pub fn note_on_unsayable(&self, set: &Imageset) -> Option<String> {
        let Image { name, .. } = set.images.iter().find(|image| !self.can_say(image))?;
        Some(tr!("{} can't say how images such as \"{name}\" lie on the texture", self.title, name))
    }

    fn can_say(&self, image: &Image) -> bool {
        image.channel.is_none() && image.turn.is_none_or(|turn| self.turns.contains(&turn))
    }

    /// The set's text in this format, and a note on each thing that it can't hold.
    pub fn export(&self, set: &Imageset, texture: TextureFile<'_>) -> (String, Vec<String>) {
        self.export_page(set, texture, &[])
    }

    /// The same for a page of an atlas whose other pages go into the files with these names.
    pub fn export_page(
        &self,
        set: &Imageset,
        texture: TextureFile<'_>,
        other_pages: &[String],
    ) -> (String, Vec<String>) {
        let set = &nine_patch::with_frames_joined(set, self.extras.contains(&Extra::Borders));
        let unheld = extra::unheld(set, self.extras);
        let notes = Vec::from_iter(unheld.map(|it| tr!("{} can't hold its {}", self.title, it)));
        let (images, extras) = (set.images.iter().collect(), &*set.header.extras);
        let mut atlas = Atlas { images, texture, extras, other_pages, notes };
        atlas.leave_out(
            |image| !self.can_say(image),
            |number, first| {
                tr!(
                    "left out {n} image that only a new texture can hold, first \"{}\""
                        | "left out {n} images that only a new texture can hold, first \"{}\""
                            % number,
                    first
                )
            },
        );
        let mut names = HashSet::new();
        atlas.leave_out(
            |image| !names.insert(image.name.clone()),
            |number, first| {
                tr!(
                    "left out {n} image with a repeated name, first \"{}\""
                        | "left out {n} images with a repeated name, first \"{}\"" % number,
                    first
                )
            },
        );
        atlas.leave_out(Image::is_on_other_texture, |number, first| {
            tr!(
                "left out {n} image on another texture, first \"{}\""
                    | "left out {n} images on another texture, first \"{}\"" % number,
                first
            )
        });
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
    /// Removes the unfit images, with a note made from their number and the first one's name.
    pub fn leave_out(
        &mut self,
        mut is_unfit: impl FnMut(&Image) -> bool,
        note: fn(usize, &str) -> String,
    ) {
        let left: Vec<_> = self.images.extract_if(.., |image| is_unfit(image)).collect();
        self.notes.extend(left.first().map(|first| note(left.len(), &first.name)));
    }
}
