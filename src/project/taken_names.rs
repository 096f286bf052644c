//! Refusing a new name that the game has given to something else.

use super::data_file::DataFile;
use super::index::{Index, leads_to};
use super::mention::{FontSource, Named};
use crate::base::FileError;
use crate::base::language::{t, tr};
use std::collections::HashSet;
use std::path::Path;

/// Refuses the name of another set in the same data folder.
pub fn refuse_namesake(index: &Index, name: &str, imageset: &Path) -> Result<(), FileError> {
    match index.namesakes(name, &index.own_path(imageset)).first() {
        Some(other) => {
            Err(FileError::new(&other.path, tr!("this set is called \"{name}\" already", name)))
        }
        None => Ok(()),
    }
}

/// Refuses a set's new name that a font or a whole picture has. CEGUI names textures and pixmap
/// fonts after their sets.
pub fn refuse_set_name(index: &Index, name: &str, imageset: &Path) -> Result<(), FileError> {
    if name.trim_start().starts_with("set:") {
        let cause =
            t("a set's name can't start with \"set:\", which starts a reference of CEGUI 0.7");
        return Err(FileError::new(imageset, cause));
    }
    for file in files_of_game(index, imageset) {
        if file.contents.fonts.iter().any(|font| **font == *name) && !is_font_of(file, imageset) {
            return Err(FileError::new(
                &file.path,
                tr!("this font is called \"{name}\" already", name),
            ));
        }
    }
    refuse_picture_names(index, &[name.to_owned()].into(), imageset)
}

/// Refuses names, such as `S/I`, that a scheme or a script gives to an image of its own.
pub fn refuse_picture_names(
    index: &Index,
    names: &HashSet<String>,
    imageset: &Path,
) -> Result<(), FileError> {
    for file in files_of_game(index, imageset) {
        let pictures = file.contents.pictures.iter().map(|picture| &picture.name);
        if let Some(name) =
            pictures.chain(&file.contents.defined_images).find(|it| names.contains(&***it))
        {
            let cause = tr!("it makes an image called \"{}\" already", name);
            return Err(FileError::new(&file.path, cause));
        }
    }
    Ok(())
}

/// Those of the set's own data folder, and those that lie above it, such as its code.
fn files_of_game<'a>(index: &'a Index, imageset: &'a Path) -> impl Iterator<Item = &'a DataFile> {
    let home = index.home_of(imageset);
    let is_in_game = move |file: &&DataFile| match (home, index.home_of(&file.path)) {
        (Some(ours), Some(theirs)) => ours.starts_with(theirs),
        _ => true,
    };
    index.files.iter().map(|file| &**file).filter(is_in_game)
}

fn is_font_of(file: &DataFile, imageset: &Path) -> bool {
    file.contents.mentions.iter().any(|mention| match &mention.named {
        Named::FontName { file, .. } => leads_to(file, imageset),
        Named::Glyph { from, .. } if let FontSource::File(file) = &**from => {
            leads_to(file, imageset)
        }
        _ => false,
    })
}
