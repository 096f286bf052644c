//! Telling the sheets that were packed into a folder from the pictures in it.

use crate::base::files::file_stem;
use crate::imageset::names::made_fit;
use crate::imageset::{self, Format, Imageset};
use crate::pack::sheet_file;
use crate::texture::{ArtRule, Texture};
use rayon::prelude::*;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// The sheets among `pictures`, and then the others. `all` are the folder's pictures.
pub fn partition(pictures: Vec<PathBuf>, all: &[PathBuf]) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let name_of = |picture: &Path| made_fit(&file_stem(picture), Format::V07);
    let names: HashSet<_> = all.iter().map(|picture| name_of(picture)).collect();
    // Another packer, or a paint program that saved the sheet again, leaves no mark.
    let holds_the_others = |picture: &Path| {
        let Ok(opened) = imageset::open(&picture.with_extension("imageset")) else { return false };
        let mut images = opened.set.images.iter().map(|it| made_fit(&it.name, Format::V07));
        opened.set.header.imagefile == picture.file_name().unwrap_or_default().to_string_lossy()
            && images.len() > 0
            && images.all(|name| names.contains(&name) && name != name_of(picture))
            && is_all_boxed(picture, &opened.set)
    };
    let is_sheet = |picture: &PathBuf| sheet_file::is_marked(picture) || holds_the_others(picture);
    pictures.into_par_iter().partition(is_sheet)
}

/// An artist's own sheet may hold more than its set names.
fn is_all_boxed(picture: &Path, set: &Imageset) -> bool {
    const EXTRUSION: i32 = 4;
    Texture::open(picture).is_ok_and(|texture| {
        let mut art = ArtRule::default().mask(&texture, texture.bounds());
        set.images.iter().for_each(|image| art.clear(image.rect.grown(EXTRUSION)));
        art.content(texture.bounds()).is_none()
    })
}
