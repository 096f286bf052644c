//! The side file, for what CEGUI has no place for: oriented boxes, and what other engines' atlases say.

use super::side_entry::SideEntry;
use super::{Image, Imageset, SheetExtras};
use crate::base::language::{t, tr};
use crate::base::{Guard, versioned};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

const VERSION: u32 = 4;

#[derive(Serialize, Deserialize)]
struct SideFile {
    #[serde(default, skip_serializing_if = "SheetExtras::is_empty")]
    sheet: SheetExtras,
    boxes: Vec<SideEntry>,
}

pub fn path_beside(imageset: &Path) -> PathBuf {
    imageset.with_added_extension("oriented.json")
}

/// Protects an imageset, its side file and its texture.
pub fn guard_for(imageset: &Path, texture: Option<&Path>) -> Guard {
    let mut guard = Guard::default();
    guard.protect(imageset, t("the imageset"));
    guard.protect(&path_beside(imageset), t("the imageset's side file"));
    if let Some(texture) = texture {
        guard.protect(texture, t("the texture"));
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

fn has_entry(image: &Image) -> bool {
    let is_packed = image.untrimmed.is_some() || image.turn.is_some() || image.channel.is_some();
    is_packed || image.oriented.is_some() || image.extras.is_some()
}

/// `None` if there is nothing to store.
pub fn write(set: &Imageset) -> Option<String> {
    let sheet = SheetExtras::clone(&set.header.extras);
    if sheet.is_empty() && set.strays.is_empty() && !set.images.iter().any(has_entry) {
        return None;
    }
    let owners = keys(set).zip(&set.images).filter(|(_, image)| has_entry(image));
    let entries = owners.map(|((name, repeat), image)| SideEntry {
        image: name.into(),
        repeat,
        center: image.oriented.map(|it| it.center),
        half_extents: image.oriented.map(|it| it.half_extents),
        degrees: image.oriented.map(|it| it.degrees),
        untrimmed: image.untrimmed,
        turned: image.turn,
        packed: image.channel,
        extras: image.extras(),
    });
    let boxes = Vec::from_iter(entries.chain(set.strays.iter().cloned()));
    // The lowest that holds it, so that a colleague's older release reads what it can.
    let version = boxes.iter().map(SideEntry::version).fold(sheet.version(), u32::max);
    Some(versioned::write(&SideFile { sheet, boxes }, version))
}

/// Gives the images their entries, and returns how many entries name no image. Those are kept for
/// the next save, since the image may only have been renamed in a text editor.
pub fn attach(set: &mut Imageset, text: &str) -> Result<usize, String> {
    let file: SideFile = versioned::read(text, VERSION)?;
    if let Some(entry) = file.boxes.iter().find(|entry| !entry.is_whole()) {
        return Err(tr!("the file is damaged (the entry for \"{}\" lacks a field)", entry.image));
    }
    let places: HashMap<_, _> = keys(set).zip(0..).collect();
    let owner = |entry: &SideEntry| places.get(&(&entry.image, entry.repeat)).copied();
    let owners: Vec<Option<usize>> = file.boxes.iter().map(owner).collect();
    let mut strays = Vec::new();
    for (entry, owner) in file.boxes.into_iter().zip(owners) {
        match owner.map(|index| &mut set.images[index]) {
            Some(image) if !has_entry(image) => {
                (image.oriented, image.turn) = (entry.oriented(), entry.turned);
                image.channel = entry.packed;
                image.set_extras(entry.extras);
                // Another program may have changed the box since.
                image.untrimmed = entry.untrimmed.filter(|it| it.holds(image.upright_size()));
            }
            _ => strays.push(entry),
        }
    }
    (set.header.extras, set.strays) = (file.sheet.into(), strays.into());
    Ok(set.strays.len())
}
