//! What the window calls things. Nothing is ever known by these.

use crate::document::EditKind;
use crate::document::edits::shape::Anchor;
use crate::session::{Backdrop, Purpose, Sort, Theme};
use egui::{Key, KeyboardShortcut};

/// Follows "Undo" in the menu.
pub fn edit(kind: EditKind) -> &'static str {
    match kind {
        EditKind::AddBox => "Add Box",
        EditKind::Delete => "Delete",
        EditKind::Cut => "Cut",
        EditKind::Paste => "Paste",
        EditKind::Duplicate => "Duplicate",
        EditKind::Move => "Move",
        EditKind::Resize => "Resize",
        EditKind::Grow => "Grow",
        EditKind::Shrink => "Shrink",
        EditKind::SameSize => "Same Size",
        EditKind::Trim => "Trim",
        EditKind::Join => "Join",
        EditKind::Divide => "Divide",
        EditKind::Frame => "Frame",
        EditKind::Offset => "Offset",
        EditKind::OrientedBox => "Oriented Box",
        EditKind::Scaling => "Scaling",
        EditKind::Rename => "Rename",
        EditKind::RenameSet => "Rename the Set",
        EditKind::ChangeTexture => "Change the Texture",
        EditKind::Convert => "Convert",
        EditKind::Fix => "Fix",
        EditKind::Detect => "Detect",
        EditKind::Coarser => "Coarser",
        EditKind::Finer => "Finer",
        EditKind::BoxTheGrid => "Box the Grid",
        EditKind::DoTheSame => "Do the Same",
        EditKind::FollowArt => "Follow the Art",
        EditKind::AddPictures => "Add Pictures",
        EditKind::ReplacePicture => "Replace Picture",
        EditKind::MovePixels => "Move with Pixels",
        EditKind::Repack => "Repack",
        EditKind::KeyOut => "Key Colour",
        EditKind::Align => "Align Frames",
        EditKind::Font => "Pixmap Font",
    }
}

pub fn anchor(anchor: Anchor) -> &'static str {
    let [column, row] = anchor.place();
    let rows = [
        ["Top Left", "Top", "Top Right"],
        ["Left", "Centre", "Right"],
        ["Bottom Left", "Bottom", "Bottom Right"],
    ];
    rows[row as usize][column as usize]
}

pub fn backdrop(backdrop: Backdrop) -> &'static str {
    match backdrop {
        Backdrop::Checkers => "Checkers",
        Backdrop::Black => "Black",
        Backdrop::White => "White",
        Backdrop::Magenta => "Magenta",
    }
}

pub fn theme(theme: Theme) -> &'static str {
    match theme {
        Theme::System => "System",
        Theme::Light => "Light",
        Theme::Dark => "Dark",
    }
}

pub fn sort(sort: Sort) -> &'static str {
    match sort {
        Sort::File => "As in the File",
        Sort::Name => "By Name",
        Sort::Position => "By Position",
        Sort::Size => "Largest First",
    }
}

/// A file dialog's title, and its button.
pub fn purpose(purpose: Purpose) -> (&'static str, &'static str) {
    match purpose {
        Purpose::Open => ("Open a texture, an imageset or another atlas", "Open"),
        Purpose::OpenFolder => ("Open a data folder", "Open"),
        Purpose::DataFolder => ("Choose the folder with the files that use this set", "Choose"),
        Purpose::Save => ("Save the imageset", "Save"),
        Purpose::Font => ("Save the font", "Save"),
        Purpose::Texture => ("Locate the texture", "Open"),
        Purpose::OlderTexture => ("Choose the older texture", "Compare"),
        Purpose::NewFromPictures => ("Choose the pictures to pack", "Pack"),
        Purpose::AddPictures => ("Choose the pictures to add", "Add"),
        Purpose::ReplacePicture => ("Choose the new picture", "Replace"),
        Purpose::Export(export) if export.is_folder() => ("Export into a folder", "Export"),
        Purpose::Export(_) => ("Export", "Export"),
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
