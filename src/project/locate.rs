//! Finding an imageset's data folder, where that is plain.

use crate::base::files::{file_name, folder_of, same_file};
use std::path::{Component, Path, PathBuf};

const ENDINGS: [&str; 3] = ["scheme", "looknfeel", "layout"];

/// The imageset's own folder or the one above, if that has schemes, looknfeels or layouts.
pub fn find_data_folder(imageset: &Path) -> Option<PathBuf> {
    let real = dunce::canonicalize(folder_of(imageset)).ok()?;
    // A folder that is linked into a game belongs to that game.
    let linked = as_reached(folder_of(imageset)).filter(|it| *it != real && same_file(it, &real));
    let found = linked.and_then(|it| data_folder_round(&it)).or_else(|| data_folder_round(&real));
    dunce::canonicalize(found?).ok()
}

/// An absolute path that still goes through the links by which `folder` was reached.
fn as_reached(folder: &Path) -> Option<PathBuf> {
    // The system forgets the links in the working folder, and a shell doesn't.
    let of_shell = std::env::var_os("PWD").map(PathBuf::from);
    let of_shell = of_shell.filter(|it| it.is_absolute() && same_file(it, Path::new(".")));
    let whole = std::path::absolute(of_shell.unwrap_or_default().join(folder)).ok()?;
    let mut path = PathBuf::new();
    for part in whole.components() {
        match part {
            Component::ParentDir => _ = path.pop(),
            _ => path.push(part),
        }
    }
    Some(path)
}

fn data_folder_round(own: &Path) -> Option<PathBuf> {
    let is_for_imagesets =
        |folder: &&Path| file_name(folder).to_lowercase().starts_with("imageset");
    // A folder of imagesets is one part of a data folder, and may have folders of its own.
    let above_imagesets = own.ancestors().take(3).find(is_for_imagesets).and_then(Path::parent);
    let mut candidates = above_imagesets.into_iter().chain(own.ancestors().take(2));
    candidates.find(|folder| !is_everyones(folder) && has_widgets(folder)).map(Path::to_owned)
}

/// A drive, a home folder, or a place where all sorts of things land.
pub(super) fn is_everyones(folder: &Path) -> bool {
    let home = std::env::home_dir().and_then(|home| dunce::canonicalize(home).ok());
    let is_home = home.is_some_and(|home| {
        let catch_alls = ["Desktop", "Documents", "Downloads"].map(|name| home.join(name));
        home.starts_with(folder) || catch_alls.iter().any(|it| it == folder)
    });
    is_home || folder.parent().is_none() || same_file(folder, &std::env::temp_dir())
}

/// Such as `layouts`, which is a part of a data folder and not one itself.
pub(super) fn is_named_for_widgets(folder: &Path) -> bool {
    ENDINGS.contains(&file_name(folder).to_lowercase().trim_end_matches('s'))
}

/// In it, or in a folder in it that is named for them.
fn has_widgets(folder: &Path) -> bool {
    let entries =
        |folder: &Path| folder.read_dir().into_iter().flatten().flatten().map(|it| it.path());
    let is_widget_file = |path: &Path| {
        let name = file_name(path).to_lowercase();
        let ending = name.trim_end_matches(".xml").rsplit_once('.').unwrap_or_default().1;
        ENDINGS.contains(&ending)
    };
    entries(folder).any(|path| {
        is_widget_file(&path) || is_named_for_widgets(&path) && entries(&path).next().is_some()
    })
}
