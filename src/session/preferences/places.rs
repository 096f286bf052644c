//! The data folders and texture folders that the user has pointed out.

use crate::project::find_data_folder;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const MOST_KEPT: usize = 32;

/// Each list has the latest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Places {
    /// A folder with imagesets somewhere in it, and their data folder.
    data_folders: Vec<(String, String)>,
    /// Where missing textures were found.
    texture_folders: Vec<String>,
}

impl Places {
    /// Also says whether it was chosen, and not found.
    pub fn data_folder_of(&self, imageset: &Path) -> (Option<PathBuf>, bool) {
        let real = dunce::canonicalize(imageset).unwrap_or_default();
        let holds_it = |(folder, _): &&(String, String)| {
            imageset.starts_with(folder) || real.starts_with(folder)
        };
        let mut chosen =
            self.data_folders.iter().filter(holds_it).map(|(_, root)| PathBuf::from(root));
        match chosen.find(|root| root.is_dir()) {
            Some(root) => (Some(root), true),
            None => (find_data_folder(imageset), false),
        }
    }

    pub fn texture_folders(&self) -> Vec<PathBuf> {
        self.texture_folders.iter().map(PathBuf::from).collect()
    }

    pub fn remember_data_folder(&mut self, imagesets: &Path, root: &Path) {
        if let Some((imagesets, root)) = imagesets.to_str().zip(root.to_str()) {
            self.data_folders.retain(|(other, _)| other != imagesets);
            put_first(&mut self.data_folders, (imagesets.into(), root.into()), MOST_KEPT);
        }
    }

    pub(super) fn remember_texture_folder(&mut self, folder: &Path) {
        if let Some(folder) = folder.to_str() {
            put_first(&mut self.texture_folders, folder.into(), MOST_KEPT);
        }
    }
}

/// For a list that has the latest first, and nothing twice.
pub(super) fn put_first<T: PartialEq>(list: &mut Vec<T>, latest: T, most: usize) {
    list.retain(|other| *other != latest);
    list.insert(0, latest);
    list.truncate(most);
}
