use crate::project::find_data_folder;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const MOST_KEPT: usize = 32;

/// The folders that the user has pointed out, the latest first.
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
    pub(super) fn data_folder_of(&self, imageset: &Path) -> (Option<PathBuf>, bool) {
        let real = dunce::canonicalize(imageset).unwrap_or_default();
        let holds_it = |(folder, _): &&(String, String)| {
            imageset.starts_with(folder) || real.starts_with(folder)
        };
        let chosen = self.data_folders.iter().filter(holds_it).map(|(_, root)| PathBuf::from(root));
        match chosen.into_iter().find(|root| root.is_dir()) {
            Some(root) => (Some(root), true),
            None => (find_data_folder(imageset), false),
        }
    }

    pub(super) fn texture_folders(&self) -> Vec<PathBuf> {
        self.texture_folders.iter().map(PathBuf::from).collect()
    }

    pub(super) fn remember_data_folder(&mut self, imagesets: &Path, root: &Path) {
        if let Some((imagesets, root)) = imagesets.to_str().zip(root.to_str()) {
            self.data_folders.retain(|(other, _)| other != imagesets);
            self.data_folders.insert(0, (imagesets.into(), root.into()));
            self.data_folders.truncate(MOST_KEPT);
        }
    }

    pub(super) fn remember_texture_folder(&mut self, folder: &Path) {
        if let Some(folder) = folder.to_str() {
            self.texture_folders.retain(|other| other != folder);
            self.texture_folders.insert(0, folder.into());
            self.texture_folders.truncate(MOST_KEPT);
        }
    }
}
