//! Everything that the user can ask for. Menus, buttons, tooltips and shortcuts all come from here.

use super::exporting::Export;
use super::preferences::{Backdrop, Theme};
use super::workspace::Tool;
use crate::document::edits::shape::Anchor;
use egui::{Key, KeyboardShortcut, Modifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

/// One press of an arrow key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub direction: Direction,
    pub is_large: bool,
}

impl Step {
    pub fn all() -> impl Iterator<Item = Self> {
        let directions = [Direction::Left, Direction::Right, Direction::Up, Direction::Down];
        [false, true]
            .into_iter()
            .flat_map(move |is_large| directions.map(|direction| Self { direction, is_large }))
    }

    pub fn pixels(self) -> [i32; 2] {
        let length = if self.is_large { 10 } else { 1 };
        [[-length, 0], [length, 0], [0, -length], [0, length]][self.direction as usize]
    }

    fn label(self, words: [&str; 4]) -> String {
        format!("{}{}", words[self.direction as usize], if self.is_large { " by 10" } else { "" })
    }

    fn key(self, modifiers: Modifiers) -> (Modifiers, Key) {
        let key = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown]
            [self.direction as usize];
        (if self.is_large { modifiers | Modifiers::COMMAND } else { modifiers }, key)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Open,
    OpenTypedPath,
    OpenSample,
    ReopenWithEncoding,
    Save,
    SaveAs,
    Export(Export),
    LocateTexture,
    FollowOlderTexture,
    Close,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    Cycle,
    Find,
    Rename,
    NamingRun,
    BatchRename,
    Use(Tool),
    Nudge(Step),
    Stretch(Step),
    Trim,
    TrimInPlace,
    Grow,
    Shrink,
    GrowBy,
    Merge,
    SameSize,
    Divide,
    Frame,
    HotSpot(Anchor),
    FitOriented,
    RemoveOriented,
    Detect,
    DetectSelected,
    Coarser,
    Finer,
    Alike,
    NextUnsure,
    Fit,
    ActualSize,
    ZoomToSelection,
    ZoomIn,
    ZoomOut,
    ShowBoxes,
    ShowNames,
    ShowPixelGrid,
    ShowUncovered,
    Snap,
    Problems,
    Xml,
    Backdrop(Backdrop),
    Theme(Theme),
    Shortcuts,
}

/// What must be there for a command to make sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    Document,
    Images,
    Texture,
    Selection,
    SelectionAndTexture,
    TwoSelected,
}

pub struct Spec {
    pub label: String,
    /// Menus show the first.
    pub shortcuts: Vec<KeyboardShortcut>,
    pub needs: Needs,
    /// For a tooltip, where the label doesn't say it all.
    pub help: &'static str,
}

impl Command {
    #[rustfmt::skip]
    pub fn spec(self) -> Spec {
        use {Key as K, Needs::*};
        const PLAIN: Modifiers = Modifiers::NONE;
        const CTRL: Modifiers = Modifiers::COMMAND;
        const SHIFT: Modifiers = Modifiers::SHIFT;
        const BOTH: Modifiers = CTRL.plus(SHIFT);
        const DIGITS: [Key; 9] = [K::Num1, K::Num2, K::Num3, K::Num4, K::Num5, K::Num6, K::Num7, K::Num8, K::Num9];
        let row = |label: &str, keys: &[(Modifiers, Key)], needs, help| Spec {
            label: label.to_owned(),
            shortcuts: keys.iter().map(|&(modifiers, key)| KeyboardShortcut::new(modifiers, key)).collect(),
            needs,
            help,
        };
        match self {
            Self::Open => row("Open…", &[(CTRL, K::O)], Nothing, "Open a texture or an imageset"),
            Self::OpenTypedPath => row("Open by Path…", &[(BOTH, K::O)], Nothing, "Type or paste a file's path"),
            Self::OpenSample => row("Open the Sample", &[], Nothing, ""),
            Self::ReopenWithEncoding => row("Reopen with Encoding…", &[], Document, "For a file whose names look garbled"),
            Self::Save => row("Save", &[(CTRL, K::S)], Document, ""),
            Self::SaveAs => row("Save As…", &[(BOTH, K::S)], Document, ""),
            Self::Export(Export::Pngs) => row("Each Image as a PNG…", &[], Texture, ""),
            Self::Export(Export::TexturePacker) => row("TexturePacker JSON…", &[], Document, "For PixiJS and Phaser"),
            Self::Export(Export::Starling) => row("Starling XML…", &[], Document, "For Starling and Sparrow"),
            Self::Export(Export::Picture) => row("Picture with Boxes…", &[], Texture, ""),
            Self::LocateTexture => row("Locate Texture…", &[], Document, "Show the boxes on a texture that is somewhere else"),
            Self::FollowOlderTexture => row("Follow the Art from an Older Texture…", &[], Texture, "Choose the texture that these boxes were made for, and see where its art went"),
            Self::Close => row("Close", &[(CTRL, K::W)], Document, ""),
            Self::Quit => row("Quit", &[(CTRL, K::Q)], Nothing, ""),
            Self::Undo => row("Undo", &[(CTRL, K::Z)], Document, ""),
            Self::Redo => row("Redo", &[(CTRL, K::Y), (BOTH, K::Z)], Document, ""),
            Self::Cut => row("Cut", &[(CTRL, K::X)], Selection, ""),
            Self::Copy => row("Copy", &[(CTRL, K::C)], Selection, "Copy as <Image> lines"),
            Self::Paste => row("Paste", &[(CTRL, K::V)], Document, "Paste <Image> lines"),
            Self::Duplicate => row("Duplicate", &[(CTRL, K::D)], Selection, ""),
            Self::Delete => row("Delete", &[(PLAIN, K::Delete), (PLAIN, K::Backspace)], Selection, ""),
            Self::SelectAll => row("Select All", &[(CTRL, K::A)], Images, "Select every image that the list shows"),
            Self::Cycle => row("Next Box Under the Pointer", &[(PLAIN, K::Q)], Images, ""),
            Self::Find => row("Filter the List", &[(CTRL, K::F)], Document, ""),
            Self::Rename => row("Rename", &[(PLAIN, K::F2)], Selection, ""),
            Self::NamingRun => row("Name One by One", &[(PLAIN, K::N)], Images, "Type a name, press Enter, and the next image comes up"),
            Self::BatchRename => row("Batch Rename…", &[(CTRL, K::R)], Images, "Rename the selected images, or all that are listed, by a rule"),
            Self::Use(Tool::Select) => row("Select Tool", &[(PLAIN, K::V)], Document, "Select, move and resize boxes; click bare art to box it"),
            Self::Use(Tool::Draw) => row("Draw Tool", &[(PLAIN, K::B)], Document, "Draw a box, also on top of others"),
            Self::Use(Tool::Knife) => row("Knife Tool", &[(PLAIN, K::K)], Document, "Cut boxes with a line"),
            Self::Use(Tool::HotSpot) => row("Hot Spot Tool", &[(PLAIN, K::O)], Document, "Place the selected image's offset, such as a cursor's tip"),
            Self::Use(Tool::Oriented) => row("Oriented Box Tool", &[(PLAIN, K::R)], Document, "Turn, move and scale oriented boxes"),
            Self::Nudge(step) => row(&step.label(["Move Left", "Move Right", "Move Up", "Move Down"]), &[step.key(PLAIN)], Selection, ""),
            Self::Stretch(step) => row(&step.label(["Narrower", "Wider", "Shorter", "Taller"]), &[step.key(SHIFT)], Selection, ""),
            Self::Trim => row("Trim", &[(PLAIN, K::T)], SelectionAndTexture, "Shrink each box to its art"),
            Self::TrimInPlace => row("Trim and Keep Its Place", &[(SHIFT, K::T)], SelectionAndTexture, "Trim, and adjust the offset so that the image draws where it did"),
            Self::Grow => row("Grow by 1", &[(PLAIN, K::CloseBracket)], Selection, ""),
            Self::Shrink => row("Shrink by 1", &[(PLAIN, K::OpenBracket)], Selection, ""),
            Self::GrowBy => row("Grow or Shrink…", &[(SHIFT, K::G)], Selection, ""),
            Self::Merge => row("Merge", &[(PLAIN, K::M)], TwoSelected, "Make one box of the selected ones"),
            Self::SameSize => row("Same Size", &[(PLAIN, K::E)], TwoSelected, "Give each the largest width and height among them"),
            Self::Divide => row("Rows and Columns…", &[(PLAIN, K::G)], Selection, "Cut the selected boxes into rows and columns"),
            Self::Frame => row("Frame Parts…", &[(PLAIN, K::F)], Selection, "Cut the selected boxes into the parts of a stretchable frame"),
            Self::HotSpot(anchor) => {
                let [column, line] = anchor.place();
                // As on a number pad, where 7 is at the top left.
                let digit = DIGITS[(column + 3 * (2 - line)) as usize];
                row(&format!("Hot Spot at {}", anchor.name()), &[(Modifiers::ALT, digit)], Selection, "")
            }
            Self::FitOriented => row("Fit Oriented Box", &[(SHIFT, K::R)], SelectionAndTexture, "Fit the smallest turned rectangle round the art, such as a hit box"),
            Self::RemoveOriented => row("Remove Oriented Box", &[], Selection, ""),
            Self::Detect => row("Detect Again…", &[(PLAIN, K::D)], Texture, "Preview detection on the whole sheet, or on an area that you drag"),
            Self::DetectSelected => row("Detect Inside Selection…", &[(SHIFT, K::D)], SelectionAndTexture, ""),
            Self::Coarser => row("Coarser…", &[(PLAIN, K::C)], Texture, "Preview the next reading with fewer boxes, for the selection or the whole sheet"),
            Self::Finer => row("Finer…", &[(PLAIN, K::X)], Texture, "Preview the next reading with more boxes, for the selection or the whole sheet"),
            Self::Alike => row("Do the Same Elsewhere…", &[(PLAIN, K::A)], Texture, "Preview your last mend, or the box that you drew, on all the places that look alike"),
            Self::NextUnsure => row("Next Unsure Box", &[(PLAIN, K::U)], Images, "Go to the next box that detection was unsure of, the least certain first"),
            Self::Fit => row("Fit", &[(CTRL, K::Num0)], Document, "Show the whole texture"),
            Self::ActualSize => row("100%", &[(CTRL, K::Num1)], Document, "One screen pixel for each pixel of the texture"),
            Self::ZoomToSelection => row("Zoom to Selection", &[(PLAIN, K::Z)], Selection, ""),
            Self::ZoomIn => row("Zoom In", &[(PLAIN, K::Plus), (PLAIN, K::Equals), (CTRL, K::Plus), (CTRL, K::Equals)], Document, ""),
            Self::ZoomOut => row("Zoom Out", &[(PLAIN, K::Minus), (CTRL, K::Minus)], Document, ""),
            Self::ShowBoxes => row("Boxes", &[(PLAIN, K::H)], Document, "Hide or show the overlay"),
            Self::ShowNames => row("Names", &[(PLAIN, K::L)], Nothing, "Show names on the canvas where they fit"),
            Self::ShowPixelGrid => row("Pixel Grid", &[(PLAIN, K::P)], Nothing, "Shown from 800%"),
            Self::ShowUncovered => row("Art with No Box", &[(SHIFT, K::U)], Texture, ""),
            Self::Snap => row("Snap to Art and Boxes", &[(PLAIN, K::S)], Nothing, "Hold Ctrl or Alt to drag without it"),
            Self::Problems => row("Problems", &[(PLAIN, K::F8)], Document, "What CEGUI would refuse or drop"),
            Self::Xml => row("XML", &[(PLAIN, K::F9)], Document, "The text that will be saved"),
            Self::Backdrop(backdrop) => row(&format!("{backdrop:?}"), &[], Nothing, ""),
            Self::Theme(theme) => row(&format!("{theme:?}"), &[], Nothing, ""),
            Self::Shortcuts => row("Shortcuts", &[(PLAIN, K::F1)], Nothing, ""),
        }
    }

    /// Whether holding its key does it again and again.
    pub fn repeats(self) -> bool {
        use Command::*;
        matches!(
            self,
            Nudge(_) | Stretch(_) | Grow | Shrink | Undo | Redo | ZoomIn | ZoomOut | NextUnsure
        )
    }

    /// Whether its key also works inside a text field.
    pub fn works_while_typing(self) -> bool {
        use Command::*;
        matches!(
            self,
            Open | OpenTypedPath | Save | SaveAs | Close | Quit | Find | Problems | Xml | Shortcuts
        )
    }
}

/// "Ctrl+Shift+S", with the keys named as they are printed on a keyboard.
pub fn shortcut_text(shortcut: &KeyboardShortcut, is_mac: bool) -> String {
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
