//! A set on a new texture, for a program that can't be told how to read the old one.

use super::loose_art::LooseArt;
use crate::base::files::{file_name, file_stem};
use crate::base::language::tr;
use crate::base::transaction::{self, FileChange};
use crate::base::{FileError, Progress};
use crate::formats::{AtlasFormat, Redraw, TextureFile};
use crate::imageset::Imageset;
use crate::imageset::locate::as_imagefile;
use crate::pack::Packing;
use crate::texture::Texture;
use std::path::{Path, PathBuf};

pub struct Redrawn {
    /// Its `imagefile` is the new texture's name.
    pub set: Imageset,
    /// The new texture, unless an earlier run has written the same.
    pub file: Option<FileChange>,
    /// Says that there is a new texture, and why.
    pub note: String,
    size: [u32; 2],
}

impl Redrawn {
    /// The new texture is meant to lie beside `output`, the file that will name it.
    pub fn of(
        set: &Imageset,
        texture: &Texture,
        redraw: Redraw,
        output: &Path,
        progress: &Progress,
    ) -> Result<Self, FileError> {
        let mut set = set.clone();
        let mut texture = if redraw.repacks {
            // Other engines filter, and would draw a clear line round a tile with a bare edge.
            let packing = Packing { extrusion: 1, ..Packing::default() };
            let packed = LooseArt::cut_from(texture, set.images, [0; 4])
                .and_then(|art| art.pack(packing, [0; 4], progress));
            let (texture, images) = packed.map_err(|cause| FileError::new(output, cause))?;
            set.images = images;
            texture
        } else {
            texture.clone()
        };
        if redraw.straightens {
            texture.make_straight();
            set.header = set.header.with_straight_alpha();
        }
        let png = texture.to_png();
        let path = place_for(&png, output);
        let name = as_imagefile(Path::new(path.file_name().unwrap_or_default()));
        set.header.imagefile = name.map_err(|cause| FileError::new(&path, cause))?;
        let note = match redraw.repacks {
            true => tr!(
                "{} is a new texture, as the file can't say how the images lie on the old one",
                file_name(&path)
            ),
            false => tr!(
                "{} is a new texture, as the file can't say that the old one's alpha is premultiplied",
                file_name(&path)
            ),
        };
        let file = (!path.exists()).then_some(FileChange { path, old: None, new: Some(png) });
        Ok(Self { set, file, note, size: [texture.width(), texture.height()] })
    }

    /// Writes the atlas and its texture, or neither, and gives the notes on them.
    pub fn export(self, format: &AtlasFormat, output: &Path) -> Result<Vec<String>, FileError> {
        let path = &self.set.header.imagefile;
        let texture = TextureFile { path, size: Some(self.size), kind: None };
        let (text, mut notes) = format.export(&self.set, texture);
        let (old, new) = (std::fs::read(output).ok(), Some(text.into()));
        let atlas = FileChange { path: output.to_owned(), old, new };
        transaction::commit(output, &Vec::from_iter(self.file.into_iter().chain([atlas])))?;
        notes.push(self.note);
        Ok(notes)
    }
}

/// With the stem of `output`, and a number if a file with other bytes has that name.
fn place_for(png: &[u8], output: &Path) -> PathBuf {
    let stem = file_stem(output);
    let names = [format!("{stem}.png")].into_iter().chain((2..).map(|n| format!("{stem}-{n}.png")));
    let is_usable = |path: &PathBuf| {
        let is_free = path.symlink_metadata().is_err();
        path != output && (is_free || std::fs::read(path).is_ok_and(|bytes| bytes == png))
    };
    names
        .map(|name| output.with_file_name(name))
        .find(is_usable)
        .expect("the numbers don't run out")
}
