//! One texture of an atlas, as an imageset.

use super::atlas_frame::StatedPage;
use super::found::Found;
use super::nine_patch;
use crate::base::FileError;
use crate::base::files::{file_name, file_stem};
use crate::base::language::tr;
use crate::imageset::names::{DefaultNames, FreeNames};
use crate::imageset::{Image, Imageset};
use crate::xml;
use std::path::Path;

pub struct Page {
    /// Its `imagefile` starts from the atlas's folder.
    pub set: Imageset,
    /// What is lost or changed.
    pub notes: Vec<String>,
    /// The atlas states its texture's size, so a texture that grows no longer fits it.
    pub states_size: bool,
    /// Why the images can't be trusted on the texture that was found.
    misfit: Option<FileError>,
}

impl Page {
    /// An imageset as the only page.
    pub fn plain(set: Imageset) -> Self {
        Self { set, notes: Vec::new(), states_size: false, misfit: None }
    }

    pub(super) fn of(Found { stated, imagefile, mut notes, misfit, .. }: Found) -> Self {
        let name = file_stem(Path::new(&imagefile.replace('\\', "/")));
        let mut set = Imageset::new(&name, &imagefile);
        set.images = images_of(&stated, &mut notes);
        set.header.extras = stated.extras.into();
        Self { set, notes, states_size: stated.size.is_some(), misfit }
    }

    /// Refuses a page whose texture has another size than it states, by no plain factor.
    pub fn usable(mut self) -> Result<Self, FileError> {
        self.misfit.take().map_or(Ok(self), Err)
    }

    /// Its texture's file name.
    pub fn name(&self) -> String {
        file_name(Path::new(&self.set.header.imagefile.replace('\\', "/")))
    }
}

fn images_of(stated: &StatedPage, notes: &mut Vec<String>) -> Vec<Image> {
    let mut images =
        Vec::from_iter(stated.frames.iter().map(|it| it.to_image(&xml::storable(&it.name))));
    // A repeat must not take the name of a later image.
    let (mut free, mut used) = (FreeNames::among(&images), std::collections::HashSet::new());
    let mut fresh = DefaultNames::after(&images, images.len());
    for image in &mut images {
        if image.name.is_empty() {
            image.name = fresh.take().into();
        } else if !used.insert(image.name.clone()) {
            image.name = free.take(&image.name).into();
        }
    }
    let renamed = Vec::from_iter(
        images.iter().zip(&stated.frames).filter(|(new, old)| *new.name != old.name),
    );
    if let Some((new, old)) = renamed.first() {
        notes.push(tr!(
            "{n} image had no usable name of its own: \"{}\" is now \"{}\""
                | "{n} images had no usable name of their own: \"{}\" is now \"{}\""
                    % renamed.len(),
            old.name,
            new.name
        ));
    }
    let pivots = stated.frames.iter().filter(|frame| frame.has_pivot()).count();
    if pivots > 0 {
        notes.push(tr!("{n} pivot became an offset, by which CEGUI shifts what it draws"
            | "{n} pivots became offsets, by which CEGUI shifts what it draws" % pivots));
    }
    nine_patch::add_parts(&mut images);
    if !stated.lost.is_empty() {
        notes.push(tr!("an imageset can't hold its {}", stated.lost.join(", ")));
    }
    images
}
