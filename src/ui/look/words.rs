//! Translated labels for enum values, and the text of a shortcut.

use crate::base::language::t;
use crate::document::EditKind;
use crate::document::edits::shape::Anchor;
use crate::session::{Backdrop, Purpose, Sort, Theme};
use egui::{Key, KeyboardShortcut};

/// The name of an undo step.
pub fn edit(kind: EditKind) -> &'static str {
    match kind {
        EditKind::AddBox => t("Add Box"),
        EditKind::Delete => t("Delete"),
        EditKind::Cut => t("Cut"),
        EditKind::Paste => t("Paste"),
        EditKind::Duplicate => t("Duplicate"),
        EditKind::Move => t("Move"),
        EditKind::Resize => t("Resize"),
        EditKind::Grow => t("Grow"),
        EditKind::Shrink => t("Shrink"),
        EditKind::SameSize => t("Same Size"),
        EditKind::Trim => t("Trim"),
        EditKind::Join => t("Join"),
        EditKind::Divide => t("Divide"),
        EditKind::Frame => t("9-Slice"),
        EditKind::Offset => t("Offset"),
        EditKind::OrientedBox => t("Rotated Box"),
        EditKind::Scaling => t("Scaling"),
        EditKind::Rename => t("Rename"),
        EditKind::RenameSet => t("Rename Imageset"),
        EditKind::ChangeTexture => t("Change Texture"),
        EditKind::Convert => t("Convert"),
        EditKind::Fix => t("Fix"),
        EditKind::Detect => t("Detect"),
        EditKind::FewerBoxes => t("Fewer Boxes"),
        EditKind::MoreBoxes => t("More Boxes"),
        EditKind::BoxTheGrid => t("Add Grid Cells"),
        EditKind::ApplyToSimilar => t("Apply to Similar"),
        EditKind::FollowArt => t("Update from Texture"),
        EditKind::AddPictures => t("Add Pictures"),
        EditKind::ReplacePicture => t("Replace Picture"),
        EditKind::MovePixels => t("Move Pixels"),
        EditKind::Sync => t("Sync"),
        EditKind::Repack => t("Repack"),
        EditKind::KeyOut => t("Make a Colour Transparent"),
        EditKind::Align => t("Align Frames"),
        EditKind::Font => t("Pixmap Font"),
    }
}

/// The label of the command that puts the hot spot at `anchor`.
pub fn hot_spot(anchor: Anchor) -> &'static str {
    let [column, row] = anchor.place();
    let rows = [
        [t("Hot Spot at Top Left"), t("Hot Spot at Top"), t("Hot Spot at Top Right")],
        [t("Hot Spot at Left"), t("Hot Spot at Centre"), t("Hot Spot at Right")],
        [t("Hot Spot at Bottom Left"), t("Hot Spot at Bottom"), t("Hot Spot at Bottom Right")],
    ];
    rows[row as usize][column as usize]
}

pub fn backdrop(backdrop: Backdrop) -> &'static str {
    match backdrop {
        Backdrop::Checkers => t("Checkerboard"),
        Backdrop::Black => t("Black"),
        Backdrop::White => t("White"),
        Backdrop::Magenta => t("Magenta"),
    }
}

pub fn theme(theme: Theme) -> &'static str {
    match theme {
        Theme::System => t("System"),
        Theme::Light => t("Light"),
        Theme::Dark => t("Dark"),
    }
}

pub fn sort(sort: Sort) -> &'static str {
    match sort {
        Sort::File => t("File Order"),
        Sort::Name => t("By Name"),
        Sort::Position => t("By Position"),
        Sort::Size => t("Largest First"),
    }
}

/// A file dialog's title, and its button.
pub fn purpose(purpose: Purpose) -> (&'static str, &'static str) {
    match purpose {
        Purpose::Open => (t("Open a texture, an imageset or another atlas"), t("Open")),
        Purpose::OpenFolder => (t("Open a data folder"), t("Open")),
        Purpose::DataFolder => {
            (t("Choose the folder with the files that use this set"), t("Choose"))
        }
        Purpose::LinkedFolder => (t("Choose the folder of pictures to follow"), t("Link")),
        Purpose::SetToMoveTo => (t("Choose the imageset that gets the images"), t("Move")),
        Purpose::Save => (t("Save the imageset"), t("Save")),
        Purpose::Font => (t("Save the font"), t("Save")),
        Purpose::Animation => (t("Choose a new .anims file, or one to add to"), t("Save")),
        Purpose::Texture => (t("Locate the texture"), t("Open")),
        Purpose::OlderTexture => (t("Choose the older texture"), t("Compare")),
        Purpose::VariantTexture => (t("Choose the variant's texture"), t("Choose")),
        Purpose::NewFromPictures => (t("Choose the pictures to pack"), t("Pack")),
        Purpose::AddPictures => (t("Choose the pictures to add"), t("Add")),
        Purpose::ReplacePicture => (t("Choose the new picture"), t("Replace")),
        Purpose::Export(export) if export.is_folder() => (t("Export into a folder"), t("Export")),
        Purpose::Export(_) => (t("Export"), t("Export")),
    }
}

/// "Ctrl+Shift+S", with the keys named as they are printed on a keyboard.
pub fn shortcut(shortcut: &KeyboardShortcut, is_mac: bool) -> String {
    let key = match shortcut.logical_key {
        Key::OpenBracket => "[",
        Key::CloseBracket => "]",
        other => other.name(),
    };
    match egui::ModifierNames::NAMES.format(&shortcut.modifiers, is_mac) {
        modifiers if modifiers.is_empty() => key.to_owned(),
        modifiers => format!("{modifiers}+{key}"),
    }
}
