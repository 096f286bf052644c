//! The other imagesets and atlases that show parts of a set's texture.

use crate::base::files::{file_name, folder_of, same_file};
use crate::formats;
use crate::geometry::Rect;
use crate::imageset::locate::find_texture;
use crate::imageset::{self, Imageset, groups, has_imageset_ending};
use crate::texture::Texture;
use crate::xml::Encoding;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub struct Neighbour {
    pub path: PathBuf,
    pub boxes: Vec<Rect>,
}

/// Where to look for them.
#[derive(Clone)]
pub struct Search {
    pub texture: PathBuf,
    /// The set's own file, which is none.
    pub own: PathBuf,
    /// Files besides those in the folders of these two, such as a data folder's sets.
    pub others: Vec<PathBuf>,
}

impl Search {
    pub fn run(&self) -> Vec<Neighbour> {
        let folders = [&self.texture, &self.own].map(|path| folder_of(path));
        let beside =
            folders.iter().flat_map(|folder| folder.read_dir().into_iter().flatten().flatten());
        let has_known_ending = |path: &PathBuf| {
            let ending = path.extension().unwrap_or_default();
            has_imageset_ending(path)
                || formats::EXTENSIONS.iter().any(|it| ending.eq_ignore_ascii_case(it))
        };
        let files = beside
            .map(|entry| entry.path())
            .filter(has_known_ending)
            .chain(self.others.iter().cloned());
        let files = BTreeSet::from_iter(files.filter_map(|path| dunce::canonicalize(path).ok()));
        let others =
            files.into_par_iter().filter(|path| path.is_file() && !same_file(path, &self.own));
        let neighbours = others.map(|path| Neighbour { boxes: self.boxes_in(&path), path });
        neighbours.filter(|neighbour| !neighbour.boxes.is_empty()).collect()
    }

    fn boxes_in(&self, path: &Path) -> Vec<Rect> {
        let (folder, name) = (folder_of(path), file_name(&self.texture).to_lowercase());
        let is_on_it = |set: &Imageset| {
            let written = &set.header.imagefile;
            // The full search lists folders, which is slow for hundreds of sets.
            let found =
                written.to_lowercase().ends_with(&name).then(|| find_texture(written, folder));
            same_file(&found.flatten().map_or(folder.join(written), |it| it.path), &self.texture)
        };
        let sets = match formats::open(path, None) {
            Ok(Some(pages)) => pages.into_iter().map(|page| page.set).collect(),
            // Only its numbers matter, and this encoding takes any bytes.
            _ => Vec::from_iter(
                [None, Encoding::from_label("windows-1252")]
                    .into_iter()
                    .find_map(|it| Some(imageset::open_as(path, it).ok()?.set)),
            ),
        };
        let images = sets.into_iter().filter(is_on_it).flat_map(|set| set.images);
        images.filter(groups::has_pixels).map(|image| image.rect).collect()
    }
}

impl Neighbour {
    /// Whether any of its images would show other pixels.
    pub fn is_harmed(&self, old: &Texture, new: &Texture) -> bool {
        !self.boxes.iter().all(|&rect| old.shows_the_same(new, rect))
    }
}
