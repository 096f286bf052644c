//! The system's file dialog, and whether there was one.

use crate::base::files::{file_name, folder_of};
use crate::base::language::t;
use crate::formats;
use crate::session::Purpose;
use crate::texture::{EXTENSIONS, aseprite};
use crate::ui::look::words;
use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// A dialog that answers sooner than anyone can click was never shown.
pub const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

const GAME_FILES: [&str; 7] = ["imageset", "font", "anims", "scheme", "looknfeel", "layout", "wnd"];

pub enum SystemAnswer {
    Paths(Vec<PathBuf>),
    Cancelled,
    Failed,
}

/// Blocks until the dialog closes.
pub fn choose(dialog: rfd::FileDialog, purpose: Purpose, suggestion: &Path) -> SystemAnswer {
    if log::set_logger(&FailureLog).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
    HAS_FAILED.set(false);
    let started = Instant::now();
    match show(dialog, purpose, suggestion) {
        Some(paths) => SystemAnswer::Paths(paths),
        None if HAS_FAILED.get() || started.elapsed() < QUICKEST_CANCEL => SystemAnswer::Failed,
        None => SystemAnswer::Cancelled,
    }
}

thread_local! {
    static HAS_FAILED: Cell<bool> = const { Cell::new(false) };
}

/// rfd returns the same for a failure as for Cancel, and only its log tells them apart. It warns
/// as it goes from the portal to zenity, so an error is final if nothing follows it.
struct FailureLog;

impl log::Log for FailureLog {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.target().starts_with("rfd")
    }

    fn log(&self, record: &log::Record<'_>) {
        if self.enabled(record.metadata()) {
            HAS_FAILED.set(record.level() == log::Level::Error);
        }
    }

    fn flush(&self) {}
}

fn show(dialog: rfd::FileDialog, purpose: Purpose, suggestion: &Path) -> Option<Vec<PathBuf>> {
    // Filters heed letter case on Linux.
    let both_cases = |extensions: &[&str]| -> Vec<String> {
        extensions
            .iter()
            .flat_map(|&extension| [extension.to_owned(), extension.to_uppercase()])
            .collect()
    };
    let dialog = dialog.set_title(words::purpose(purpose).0);
    let to_open = |dialog: rfd::FileDialog, kind: &str, extensions: &[&str]| {
        dialog
            .set_directory(suggestion)
            .add_filter(kind, &both_cases(extensions))
            .add_filter(t("All files"), &["*"])
    };
    let to_write = |dialog: rfd::FileDialog, extension: &str| {
        let dialog =
            dialog.set_directory(folder_of(suggestion)).set_file_name(file_name(suggestion));
        dialog.add_filter(extension, &[extension]).save_file()
    };
    let art = [&EXTENSIONS[..], &aseprite::EXTENSIONS].concat();
    let path = match purpose {
        Purpose::Open => {
            let extensions = [&art[..], &GAME_FILES, &formats::EXTENSIONS].concat();
            return to_open(dialog, t("Textures, atlases and CEGUI files"), &extensions)
                .pick_files();
        }
        Purpose::NewFromPictures | Purpose::AddPictures => {
            return to_open(dialog, t("Pictures"), &art).pick_files();
        }
        Purpose::ReplacePicture => to_open(dialog, t("Pictures"), &art).pick_file(),
        Purpose::Texture | Purpose::OlderTexture | Purpose::VariantTexture => {
            to_open(dialog, t("Pictures"), &EXTENSIONS).pick_file()
        }
        Purpose::OpenFolder | Purpose::DataFolder | Purpose::LinkedFolder => {
            dialog.set_directory(suggestion).pick_folder()
        }
        Purpose::SetToMoveTo => dialog
            .set_directory(suggestion)
            .add_filter("imageset", &["imageset", "xml"])
            .pick_file(),
        Purpose::Font => to_write(dialog, "font"),
        Purpose::Animation => to_write(dialog, "anims"),
        Purpose::Save => to_write(dialog, "imageset"),
        Purpose::Export(export) if export.is_folder() => {
            dialog.set_directory(folder_of(suggestion)).pick_folder()
        }
        Purpose::Export(export) => to_write(dialog, export.extension()),
    };
    Some(vec![path?])
}
