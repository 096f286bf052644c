//! The side file for oriented boxes, which CEGUI has no place for.

use super::Imageset;
use super::side_entry::SideEntry;
use crate::base::{Guard, versioned};
use crate::geometry::OrientedRect;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct SideFile {
    boxes: Vec<SideEntry>,
}

pub fn path_beside(imageset: &Path) -> PathBuf {
    imageset.with_added_extension("oriented.json")
}

/// Protects an imageset, its side file and its texture.
pub fn guard_for(imageset: &Path, texture: Option<&Path>) -> Guard {
    let mut guard = Guard::default();
    guard.protect(imageset, "the imageset");
    guard.protect(&path_beside(imageset), "the imageset's side file");
    if let Some(texture) = texture {
        guard.protect(texture, "the texture");
    }
    guard
}

/// Each image's name, with the number of earlier images that have it.
fn keys(set: &Imageset) -> impl Iterator<Item = (&str, usize)> {
    let mut seen = HashMap::<&str, usize>::new();
    set.images.iter().map(move |image| {
        (&*image.name, *seen.entry(&image.name).and_modify(|times| *times += 1).or_default())
    })
}

/// `None` if there is nothing to store.
pub fn write(set: &Imageset) -> Option<String> {
    if set.strays.is_empty() && set.images.iter().all(|image| image.oriented.is_none()) {
        return None;
    }
    let entries = keys(set).zip(&set.images).filter_map(|((name, repeat), image)| {
        let OrientedRect { center, half_extents, degrees } = image.oriented?;
        Some(SideEntry { image: name.into(), repeat, center, half_extents, degrees })
    });
    let boxes = entries.chain(set.strays.iter().cloned()).collect();
    Some(versioned::write(&SideFile { boxes }, VERSION))
}

/// Gives the images their boxes, and returns how many boxes name no image. Those are kept for
/// the next save, since the image may only have been renamed in a text editor.
pub fn attach(set: &mut Imageset, text: &str) -> Result<usize, String> {
    let file: SideFile = versioned::read(text, VERSION)?;
    let places: HashMap<_, _> = keys(set).zip(0..).collect();
    let owner = |entry: &SideEntry| places.get(&(&entry.image, entry.repeat)).copied();
    let owners: Vec<Option<usize>> = file.boxes.iter().map(owner).collect();
    let mut strays = Vec::new();
    for (entry, owner) in file.boxes.into_iter().zip(owners) {
        let SideEntry { center, half_extents, degrees, .. } = entry;
        match owner.map(|index| &mut set.images[index].oriented) {
            Some(free @ None) => *free = Some(OrientedRect { center, half_extents, degrees }),
            _ => strays.push(entry),
        }
    }
    set.strays = strays.into();
    Ok(set.strays.len())
}
