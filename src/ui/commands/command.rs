//! Everything that the user can ask for. Menus, buttons, tooltips and shortcuts all come from here.

use super::arrow::Arrow;
use super::tab::{Drawer, Tab};
use crate::document::edits::shape::Anchor;
use crate::session::{Backdrop, Export, Preferences, Session, Shelved, Snippet, Sort, Theme};
use crate::ui::look::words;
use crate::ui::tools::ToolSpec;
use egui::{Key, KeyboardShortcut, Modifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    NewFromPictures,
    Open,
    OpenTypedPath,
    OpenFolder,
    OpenSample,
    BrowseFolder,
    ChooseDataFolder,
    ReopenWithEncoding,
    Save,
    SaveAs,
    SaveAll,
    Reload,
    Export(Export),
    LocateTexture,
    FollowOlderTexture,
    Close,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    CopyAs(Snippet),
    Paste,
    PasteBoxes,
    Duplicate,
    Delete,
    SelectAll,
    Cycle,
    Find,
    Rename,
    NamingRun,
    NameUnnamed,
    BatchRename,
    Use(&'static ToolSpec),
    Nudge(Arrow),
    Stretch(Arrow),
    Trim,
    TrimInPlace,
    Grow,
    Shrink,
    GrowBy,
    Join,
    SameSize,
    Divide,
    Frame,
    Animate,
    Font,
    Shelve(Shelved),
    ReleaseAll,
    HotSpot(Anchor),
    FitOriented,
    RemoveOriented,
    AddPictures,
    ReplacePicture,
    Repack,
    KeyOut,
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
    Uses,
    Xml,
    History,
    Backdrop(Backdrop),
    Theme(Theme),
    Sort(Sort),
    NextTab,
    PreviousTab,
    Shortcuts,
}

/// What must be there for a command to make sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    Document,
    /// An imageset that has been saved.
    File,
    DataFolder,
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
    pub help: String,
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
        let row = |label: &str, keys: &[(Modifiers, Key)], needs, help: &str| Spec {
            label: label.to_owned(),
            shortcuts: keys.iter().map(|&(modifiers, key)| KeyboardShortcut::new(modifiers, key)).collect(),
            needs,
            help: help.to_owned(),
        };
        match self {
            Self::NewFromPictures => row("New from Pictures…", &[(CTRL, K::N)], Nothing, "Pack loose pictures into a new texture"),
            Self::Open => row("Open…", &[(CTRL, K::O)], Nothing, "Open a texture, an imageset or another engine's atlas"),
            Self::OpenTypedPath => row("Open by Path…", &[(BOTH, K::O)], Nothing, "Type or paste a file's path"),
            Self::OpenFolder => row("Open Folder…", &[], Nothing, "List a game's imagesets, and search them all for an image"),
            Self::BrowseFolder => row("Browse Data Folder…", &[(BOTH, K::F)], DataFolder, "List the imagesets of this set's data folder, and search them"),
            Self::ChooseDataFolder => row("Choose Data Folder…", &[], Document, "Name the folder with the looknfeels, layouts and scripts that use this set"),
            Self::OpenSample => row("Open the Sample", &[], Nothing, ""),
            Self::ReopenWithEncoding => row("Reopen with Encoding…", &[], File, "For a file whose names look garbled"),
            Self::Save => row("Save", &[(CTRL, K::S)], Document, ""),
            Self::SaveAs => row("Save As…", &[(BOTH, K::S)], Document, ""),
            Self::SaveAll => row("Save All", &[(CTRL.plus(Modifiers::ALT), K::S)], Document, "Save every tab that is marked as unsaved"),
            Self::Reload => row("Reload", &[(PLAIN, K::F5)], File, "Read the imageset from disk again"),
            Self::Export(Export::Pngs) => row("Each Image as a PNG…", &[], Texture, ""),
            Self::Export(Export::UntrimmedPngs) => row("Each Image with Its Margins…", &[], Texture, "PNGs with their offsets and trimmed margins, so that an animation's frames line up"),
            Self::Export(Export::Atlas(format)) => row(&format!("{}…", format.title), &[], Document, &format!("For {}", format.used_by)),
            Self::Export(Export::Picture) => row("Picture with Boxes…", &[], Texture, ""),
            Self::LocateTexture => row("Locate Texture…", &[], Document, "Show the boxes on a texture that is somewhere else"),
            Self::FollowOlderTexture => row("Follow the Art from an Older Texture…", &[], Texture, "Choose the texture that these boxes were made for, and see where its art went"),
            Self::Close => row("Close", &[(CTRL, K::W)], Document, ""),
            Self::Quit => row("Quit", &[(CTRL, K::Q)], Nothing, ""),
            Self::Undo => row("Undo", &[(CTRL, K::Z)], Document, ""),
            Self::Redo => row("Redo", &[(CTRL, K::Y), (BOTH, K::Z)], Document, ""),
            Self::Cut => row("Cut", &[(CTRL, K::X)], Selection, ""),
            Self::Copy => row("Copy", &[(CTRL, K::C)], Selection, "Copy as <Image> lines"),
            Self::CopyAs(Snippet::Name) => row("Copy Name", &[(SHIFT, K::C)], Selection, ""),
            Self::CopyAs(Snippet::Reference) => row("Copy Reference", &[(SHIFT, K::X)], Selection, "As a looknfeel or a layout names the image, in this set's CEGUI version"),
            Self::CopyAs(Snippet::FrameComponent) => row("Copy FrameComponent", &[(SHIFT, K::K)], Selection, "The selected frame, for a looknfeel"),
            Self::Paste => row("Paste", &[(CTRL, K::V)], Document, "Paste a picture, <Image> lines, or another tab's images with their pixels"),
            Self::PasteBoxes => row("Paste Boxes Only", &[], Document, "Paste another tab's boxes where they were, without their pixels"),
            Self::Duplicate => row("Duplicate", &[(CTRL, K::D)], Selection, ""),
            Self::Delete => row("Delete", &[(PLAIN, K::Delete), (PLAIN, K::Backspace)], Selection, ""),
            Self::SelectAll => row("Select All", &[(CTRL, K::A)], Images, "Select every image that the list shows"),
            Self::Cycle => row("Next Box Under the Pointer", &[(PLAIN, K::Q)], Images, ""),
            Self::Find => row("Filter the List", &[(CTRL, K::F)], Document, ""),
            Self::Rename => row("Rename", &[(PLAIN, K::F2)], Selection, ""),
            Self::NamingRun => row("Name One by One", &[(PLAIN, K::N)], Images, "Type a name, press Enter, and the next image comes up"),
            Self::NameUnnamed => row("Name the Unnamed", &[(SHIFT, K::N)], Images, "The same, for only the images that still have generated names"),
            Self::BatchRename => row("Batch Rename…", &[(CTRL, K::R)], Images, "Rename the selected images, or all that are listed, by a rule"),
            Self::Use(tool) => row(tool.label, &[(PLAIN, tool.key)], Document, tool.help),
            Self::Nudge(arrow) => row(&arrow.label(["Move Left", "Move Right", "Move Up", "Move Down"]), &[arrow.key(PLAIN)], Selection, ""),
            Self::Stretch(arrow) => row(&arrow.label(["Narrower", "Wider", "Shorter", "Taller"]), &[arrow.key(SHIFT)], Selection, ""),
            Self::Trim => row("Trim", &[(PLAIN, K::T)], SelectionAndTexture, "Shrink each box to its art"),
            Self::TrimInPlace => row("Trim and Keep Its Place", &[(SHIFT, K::T)], SelectionAndTexture, "Trim, and adjust the offset so that the image draws where it did"),
            Self::Grow => row("Grow by 1", &[(PLAIN, K::CloseBracket)], Selection, ""),
            Self::Shrink => row("Shrink by 1", &[(PLAIN, K::OpenBracket)], Selection, ""),
            Self::GrowBy => row("Grow or Shrink…", &[(SHIFT, K::G)], Selection, ""),
            Self::Join => row("Join", &[(PLAIN, K::M)], TwoSelected, "Make one box of the selected ones"),
            Self::SameSize => row("Same Size", &[(PLAIN, K::E)], TwoSelected, "Give each the largest width and height among them"),
            Self::Divide => row("Divide…", &[(PLAIN, K::G)], Selection, "Cut the selected boxes into rows and columns"),
            Self::Frame => row("Frame Parts…", &[(PLAIN, K::F)], Selection, "Cut the selected boxes into the parts of stretchable frames, or move a frame's guides"),
            Self::Animate => row("Animation…", &[(SHIFT, K::A)], TwoSelected, "Play the selected images, align them, and copy them as a CEGUI animation"),
            Self::Font => row("Pixmap Font…", &[(SHIFT, K::F)], Texture, "Make a CEGUI font of the selected glyphs, or of all"),
            Self::Shelve(Shelved::Locked) => row("Lock", &[(SHIFT, K::L)], Selection, "Keep these boxes from being picked, moved or deleted"),
            Self::Shelve(Shelved::Hidden) => row("Hide", &[(SHIFT, K::H)], Selection, "Take these boxes off the canvas. They are still saved"),
            Self::ReleaseAll => row("Unlock and Show All", &[], Document, ""),
            Self::HotSpot(anchor) => {
                let [column, line] = anchor.place();
                // As on a number pad, where 7 is at the top left.
                let digit = DIGITS[(column + 3 * (2 - line)) as usize];
                row(&format!("Hot Spot at {}", words::anchor(anchor)), &[(Modifiers::ALT, digit)], Selection, "")
            }
            Self::FitOriented => row("Fit Oriented Box", &[(SHIFT, K::R)], SelectionAndTexture, "Fit the smallest turned rectangle round the art, such as a hit box"),
            Self::RemoveOriented => row("Remove Oriented Box", &[], Selection, ""),
            Self::AddPictures => row("Add Pictures…", &[(CTRL, K::I)], Texture, "Put pictures into free space. Dropping or pasting them does it too"),
            Self::ReplacePicture => row("Replace Picture…", &[(BOTH, K::I)], SelectionAndTexture, "Give the image other pixels, and keep its name and offset"),
            Self::Repack => row("Repack…", &[(CTRL, K::P)], Texture, "Preview all the images on a new texture that is as small as it can be"),
            Self::KeyOut => row("Make a Colour Transparent…", &[], Texture, ""),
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
            Self::ShowBoxes => row("Boxes", &[(PLAIN, K::H)], Document, "Hide or show them. Hold the key to see the bare texture for a moment"),
            Self::ShowNames => row("Names", &[(PLAIN, K::L)], Nothing, "Show names on the canvas where they hide no art"),
            Self::ShowPixelGrid => row("Pixel Grid", &[(PLAIN, K::P)], Nothing, "Shown from 800%"),
            Self::ShowUncovered => row("Art with No Box", &[(SHIFT, K::U)], Texture, ""),
            Self::Snap => row("Snap to Art and Boxes", &[(PLAIN, K::S)], Nothing, "Hold Ctrl or Alt to drag without it"),
            Self::Problems => row("Problems", &[(PLAIN, K::F8)], Document, "What CEGUI would refuse or drop"),
            Self::Uses => row("Uses", &[(PLAIN, K::F7)], Document, "Where the data folder uses the selected images"),
            Self::Xml => row("XML", &[(PLAIN, K::F9)], Document, "The text that will be saved"),
            Self::History => row("Undo History", &[(PLAIN, K::F6)], Document, "Every step. A click goes back or forward to it"),
            Self::Backdrop(backdrop) => row(words::backdrop(backdrop), &[], Nothing, ""),
            Self::Theme(theme) => row(words::theme(theme), &[], Nothing, ""),
            Self::Sort(sort) => row(words::sort(sort), &[], Nothing, ""),
            Self::NextTab => row("Next Tab", &[(Modifiers::CTRL, K::Tab), (CTRL, K::PageDown)], Document, ""),
            Self::PreviousTab => row("Previous Tab", &[(Modifiers::CTRL.plus(SHIFT), K::Tab), (CTRL, K::PageUp)], Document, ""),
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
        let is_for_a_file = matches!(self, Open | OpenTypedPath | Save | SaveAs | SaveAll | Close);
        is_for_a_file
            || matches!(
                self,
                Quit | NextTab | PreviousTab | Find | Problems | Uses | Xml | Shortcuts
            )
    }

    pub fn is_possible(self, session: Option<&Session>) -> bool {
        let needs = self.spec().needs;
        let Some(session) = session else { return needs == Needs::Nothing };
        let (document, selected) = (session.document(), session.selection().len());
        match (self, needs) {
            (Self::Undo, _) => document.to_undo().is_some(),
            (Self::Redo, _) => document.to_redo().is_some(),
            (Self::ReleaseAll, _) => !session.shelf().is_empty(),
            (Self::CopyAs(Snippet::FrameComponent), _) => session
                .selection()
                .primary()
                .is_some_and(|id| session.frames().with_part(id).is_some()),
            (Self::Repack | Self::Font, _) if document.content().is_empty() => false,
            (Self::RemoveOriented, _) => {
                document.selected().any(|(_, image)| image.oriented.is_some())
            }
            (_, Needs::Nothing | Needs::Document) => true,
            (_, Needs::File) => document.has_file(),
            (_, Needs::DataFolder) => session.folder().root().is_some(),
            (_, Needs::Images) => !document.content().is_empty(),
            (_, Needs::Texture) => session.art().is_some(),
            (_, Needs::Selection) => selected > 0,
            (_, Needs::SelectionAndTexture) => selected > 0 && session.art().is_some(),
            (_, Needs::TwoSelected) => selected > 1,
        }
    }

    /// `None` for a command that is no switch.
    pub fn is_on(self, tab: Option<Tab<'_>>, prefs: &Preferences) -> Option<bool> {
        Some(match self {
            Self::ShowNames => prefs.shows_names,
            Self::ShowPixelGrid => prefs.shows_pixel_grid,
            Self::Snap => prefs.snaps,
            Self::Backdrop(backdrop) => prefs.backdrop == backdrop,
            Self::Theme(theme) => prefs.theme == theme,
            Self::Sort(sort) => prefs.sort == sort,
            Self::Use(tool) => tab?.shown.toolbox.chosen() == tool,
            Self::ShowBoxes => !tab?.shown.hides_boxes,
            Self::ShowUncovered => tab?.session.uncovered().is_some(),
            Self::Problems => tab?.shown.drawer == Some(Drawer::Problems),
            Self::Uses => tab?.shown.drawer == Some(Drawer::Uses),
            Self::Xml => tab?.shown.drawer == Some(Drawer::Xml),
            Self::History => tab?.shown.drawer == Some(Drawer::History),
            Self::Shelve(how) => {
                let session = tab?.session;
                session.selection().primary().is_some_and(|id| session.shelf().has(id, how))
            }
            _ => return None,
        })
    }
}
