//! What is remembered from one run to the next.

mod places;

pub use places::Places;

use crate::base::files::write_atomically;
use crate::base::versioned;
use crate::cegui::nine_slice::Suffixes;
use crate::detect::{Fit, Method, Settings};
use places::put_first;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

const VERSION: u32 = 1;
const MOST_RECENT: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Backdrop {
    Checkers,
    Black,
    White,
    Magenta,
}

impl Backdrop {
    pub const ALL: [Self; 4] = [Self::Checkers, Self::Black, Self::White, Self::Magenta];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Theme {
    System,
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sort {
    #[default]
    File,
    Name,
    Position,
    Size,
}

impl Sort {
    pub const ALL: [Self; 4] = [Self::File, Self::Name, Self::Position, Self::Size];
}

/// What a session wants stored in the preferences.
pub enum ToRemember {
    File(PathBuf),
    Settings(Settings),
    Suffixes(Suffixes),
    DataFolder { imagesets: PathBuf, root: PathBuf },
    TextureFolder(PathBuf),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub recent: Vec<String>,
    pub window_size: [f32; 2],
    pub is_maximized: bool,
    pub theme: Theme,
    /// A tag such as `zh-CN`. `None` follows the system.
    pub language: Option<String>,
    pub backdrop: Backdrop,
    /// Of the boxes' fill, in percent.
    pub opacity: u8,
    pub shows_names: bool,
    pub shows_pixel_grid: bool,
    pub snaps: bool,
    pub sort: Sort,
    pub suffixes: Suffixes,
    #[serde(flatten)]
    pub(super) places: Places,
    method: Method,
    fit: Fit,
    tolerance: Option<u8>,
    alpha: Option<u8>,
    gap: Option<u8>,
    min_size: Option<u16>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            recent: Vec::new(),
            // With its title bar, this fits above a task bar on a screen of 1280 × 800.
            window_size: [1200.0, 700.0],
            is_maximized: false,
            theme: Theme::System,
            language: None,
            backdrop: Backdrop::Checkers,
            opacity: 20,
            shows_names: true,
            shows_pixel_grid: true,
            snaps: true,
            sort: Sort::File,
            suffixes: Suffixes::default(),
            places: Places::default(),
            method: Method::default(),
            fit: Fit::default(),
            tolerance: None,
            alpha: None,
            gap: None,
            min_size: None,
        }
    }
}

impl Preferences {
    /// A key colour, an area and being a grid belong to one texture, so the next starts without.
    pub fn settings(&self) -> Settings {
        let Self { method, fit, tolerance, alpha, gap, min_size, .. } = *self;
        let method = if method == Method::Grid { Method::default() } else { method };
        let fit = if fit == Fit::Cells { Fit::default() } else { fit };
        Settings { method, fit, tolerance, alpha, gap, min_size, ..Settings::default() }
    }

    pub(super) fn remember(&mut self, news: ToRemember) {
        match news {
            ToRemember::File(path) => self.remember_file(&path),
            ToRemember::Settings(settings) => self.remember_settings(&settings),
            ToRemember::DataFolder { imagesets, root } => {
                self.places.remember_data_folder(&imagesets, &root)
            }
            ToRemember::TextureFolder(folder) => self.places.remember_texture_folder(&folder),
            ToRemember::Suffixes(suffixes) => self.suffixes = suffixes,
        }
    }

    fn remember_settings(&mut self, settings: &Settings) {
        Settings {
            method: self.method,
            fit: self.fit,
            tolerance: self.tolerance,
            alpha: self.alpha,
            gap: self.gap,
            min_size: self.min_size,
            ..
        } = *settings;
    }

    fn remember_file(&mut self, path: &Path) {
        let Some(path) = path.to_str() else { return };
        put_first(&mut self.recent, path.to_owned(), MOST_RECENT);
    }
}

/// The preferences and their file. Dropping it writes what has changed.
pub struct PreferenceStore {
    pub current: Preferences,
    written: Preferences,
    file: Option<PathBuf>,
    writer: Option<JoinHandle<()>>,
}

impl PreferenceStore {
    pub fn open(folder: Option<&Path>) -> Self {
        let file = folder.map(|folder| folder.join("settings.json"));
        let text =
            file.as_ref().and_then(|file| std::fs::read_to_string(file).ok()).unwrap_or_default();
        let current: Preferences = versioned::read(&text, VERSION).unwrap_or_default();
        // A later release's file is left for that release.
        let file = file.filter(|_| !versioned::is_newer(&text, VERSION));
        Self { written: current.clone(), current, file, writer: None }
    }

    /// Starts writing any change. A failure loses only preferences, so it doesn't interrupt.
    pub fn write_changes(&mut self) {
        let is_writing = self.writer.as_ref().is_some_and(|writer| !writer.is_finished());
        let Some(file) = self.file.as_ref().filter(|_| self.current != self.written && !is_writing)
        else {
            return;
        };
        self.written.clone_from(&self.current);
        let (file, text) = (file.clone(), versioned::write(&self.current, VERSION));
        self.writer = Some(std::thread::spawn(move || {
            _ = std::fs::create_dir_all(crate::base::files::folder_of(&file));
            _ = write_atomically(&file, text.as_bytes());
        }));
    }

    fn finish_writing(&mut self) {
        _ = self.writer.take().map(JoinHandle::join);
    }
}

impl Drop for PreferenceStore {
    fn drop(&mut self) {
        self.finish_writing();
        self.write_changes();
        self.finish_writing();
    }
}
