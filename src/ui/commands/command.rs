//! Everything that the user can ask for. Menus, buttons, tooltips and shortcuts all come from here.

use super::arrow::Arrow;
use super::tab::{Drawer, SkinPanel, Tab};
use crate::base::language::{Language, t, tr};
use crate::document::Direction;
use crate::document::edits::shape::Anchor;
use crate::session::{Backdrop, Export, Lock, Preferences, Session, Snippet, Sort, Theme};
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
    MoveToSet,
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
    ToggleLock(Lock),
    ReleaseAll,
    HotSpot(Anchor),
    FitOriented,
    RemoveOriented,
    AddPictures,
    ReplacePicture,
    LinkToFolder,
    Sync,
    Unlink,
    Repack,
    KeyOut,
    SkinSlots,
    WriteSkin,
    SaveAsVariant,
    SelectionWidgets,
    AllWidgets,
    MarkParts,
    Detect,
    DetectSelected,
    FewerBoxes,
    MoreBoxes,
    ApplyToSimilar,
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
    Waste,
    Xml,
    History,
    Backdrop(Backdrop),
    Theme(Theme),
    /// `None` is the system's.
    Language(Option<&'static Language>),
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
            Self::NewFromPictures => row(t("New from Pictures…"), &[(CTRL, K::N)], Nothing, t("Pack loose pictures into a new texture")),
            Self::Open => row(t("Open…"), &[(CTRL, K::O)], Nothing, t("Open a texture, an imageset or another engine's atlas")),
            Self::OpenTypedPath => row(t("Open by Path…"), &[(BOTH, K::O)], Nothing, t("Type or paste a file's path")),
            Self::OpenFolder => row(t("Open Folder…"), &[], Nothing, t("List a game's imagesets, and search them all for an image")),
            Self::BrowseFolder => row(t("Browse Data Folder…"), &[(BOTH, K::F)], DataFolder, t("List the imagesets of this set's data folder, and search them")),
            Self::ChooseDataFolder => row(t("Choose Data Folder…"), &[], Document, t("Choose the folder with the looknfeels, layouts and scripts that use this set")),
            Self::OpenSample => row(t("Open the Sample"), &[], Nothing, ""),
            Self::ReopenWithEncoding => row(t("Reopen with Encoding…"), &[], File, t("For a file whose names look garbled")),
            Self::Save => row(t("Save"), &[(CTRL, K::S)], Document, ""),
            Self::SaveAs => row(t("Save As…"), &[(BOTH, K::S)], Document, ""),
            Self::SaveAll => row(t("Save All"), &[(CTRL.plus(Modifiers::ALT), K::S)], Document, t("Save every tab that is marked as unsaved")),
            Self::Reload => row(t("Reload"), &[(PLAIN, K::F5)], File, t("Read the imageset from disk again")),
            Self::Export(Export::Pngs) => row(t("Each Image as a PNG…"), &[], Texture, ""),
            Self::Export(Export::UntrimmedPngs) => row(t("Each Image with Its Margins…"), &[], Texture, t("PNGs with their offsets and trimmed margins, so that an animation's frames line up")),
            Self::Export(Export::Atlas(format)) => row(&format!("{}…", format.title), &[], Document, &tr!("For {}", t(format.used_by))),
            Self::Export(Export::Picture) => row(t("Picture with Boxes…"), &[], Texture, ""),
            Self::LocateTexture => row(t("Locate Texture…"), &[], Document, t("Show the boxes on a texture that is somewhere else")),
            Self::FollowOlderTexture => row(t("Compare with Older Texture…"), &[], Texture, t("Choose the texture that these boxes were made for, and move them to where its sprites are now")),
            Self::Close => row(t("Close"), &[(CTRL, K::W)], Document, ""),
            Self::Quit => row(t("Quit"), &[(CTRL, K::Q)], Nothing, ""),
            Self::Undo => row(t("Undo"), &[(CTRL, K::Z)], Document, ""),
            Self::Redo => row(t("Redo"), &[(CTRL, K::Y), (BOTH, K::Z)], Document, ""),
            Self::Cut => row(t("Cut"), &[(CTRL, K::X)], Selection, ""),
            Self::Copy => row(t("Copy"), &[(CTRL, K::C)], Selection, t("Copy as <Image> lines")),
            Self::CopyAs(Snippet::Name) => row(t("Copy Name"), &[(SHIFT, K::C)], Selection, ""),
            Self::CopyAs(Snippet::Reference) => row(t("Copy Reference"), &[(SHIFT, K::X)], Selection, t("Copy the name as a looknfeel or a layout refers to it, in this set's CEGUI version")),
            Self::CopyAs(Snippet::FrameComponent) => row(t("Copy FrameComponent"), &[(SHIFT, K::K)], Selection, t("Copy the selected nine-slice frame as XML for a looknfeel")),
            Self::Paste => row(t("Paste"), &[(CTRL, K::V)], Document, t("Paste a picture, <Image> lines, or another tab's images with their pixels")),
            Self::PasteBoxes => row(t("Paste Boxes Only"), &[], Document, t("Paste another tab's boxes where they were, without their pixels")),
            Self::MoveToSet => row(t("Move to Set…"), &[(SHIFT, K::M)], SelectionAndTexture, t("Move the selected images to another imageset, with their pixels and the references to them")),
            Self::Duplicate => row(t("Duplicate"), &[(CTRL, K::D)], Selection, ""),
            Self::Delete => row(t("Delete"), &[(PLAIN, K::Delete), (PLAIN, K::Backspace)], Selection, ""),
            Self::SelectAll => row(t("Select All"), &[(CTRL, K::A)], Images, t("Select every image that the list shows")),
            Self::Cycle => row(t("Next Box Under the Pointer"), &[(PLAIN, K::Q)], Images, ""),
            Self::Find => row(t("Filter the List"), &[(CTRL, K::F)], Document, ""),
            Self::Rename => row(t("Rename"), &[(PLAIN, K::F2)], Selection, ""),
            Self::NamingRun => row(t("Name One by One"), &[(PLAIN, K::N)], Images, t("Type a name, press Enter, and the next image comes up")),
            Self::NameUnnamed => row(t("Name Unnamed Images"), &[(SHIFT, K::N)], Images, t("Name one by one, but only the images that still have generated names")),
            Self::BatchRename => row(t("Batch Rename…"), &[(CTRL, K::R)], Images, t("Rename the selected images, or all that are listed, by a rule")),
            Self::Use(tool) => row(t(tool.label), &[(PLAIN, tool.key)], Document, t(tool.help)),
            Self::Nudge(arrow) => row(arrow.move_label(), &[arrow.key(PLAIN)], Selection, ""),
            Self::Stretch(arrow) => row(arrow.resize_label(), &[arrow.key(SHIFT)], Selection, ""),
            Self::Trim => row(t("Trim"), &[(PLAIN, K::T)], SelectionAndTexture, t("Shrink each box to its visible pixels")),
            Self::TrimInPlace => row(t("Trim and Keep Position"), &[(SHIFT, K::T)], SelectionAndTexture, t("Trim, and adjust the offset so that the image draws where it did")),
            Self::Grow => row(t("Grow by 1"), &[(PLAIN, K::CloseBracket)], Selection, ""),
            Self::Shrink => row(t("Shrink by 1"), &[(PLAIN, K::OpenBracket)], Selection, ""),
            Self::GrowBy => row(t("Grow or Shrink…"), &[(SHIFT, K::G)], Selection, ""),
            Self::Join => row(t("Join"), &[(PLAIN, K::M)], TwoSelected, t("Make one box of the selected ones")),
            Self::SameSize => row(t("Same Size"), &[(PLAIN, K::E)], TwoSelected, t("Give each the largest width and height among them")),
            Self::Divide => row(t("Divide…"), &[(PLAIN, K::G)], Selection, t("Cut the selected boxes into rows and columns")),
            Self::Frame => row(t("Nine-Slice…"), &[(PLAIN, K::F)], Selection, t("Slice the selected boxes into stretchable frames of nine or three parts, or edit a frame's slices")),
            Self::Animate => row(t("Animation…"), &[(SHIFT, K::A)], TwoSelected, t("Play the selected images, align them, and copy them as a CEGUI animation")),
            Self::Font => row(t("Pixmap Font…"), &[(SHIFT, K::F)], Texture, t("Make a CEGUI font from the selected glyphs, or from all images")),
            Self::ToggleLock(Lock::Locked) => row(t("Lock"), &[(SHIFT, K::L)], Selection, t("Keep these boxes from being selected on the canvas, moved or deleted")),
            Self::ToggleLock(Lock::Hidden) => row(t("Hide"), &[(SHIFT, K::H)], Selection, t("Take these boxes off the canvas. They are still saved")),
            Self::ReleaseAll => row(t("Unlock and Show All"), &[], Document, ""),
            Self::HotSpot(anchor) => {
                let [column, line] = anchor.place();
                // As on a number pad, where 7 is at the top left.
                let digit = DIGITS[(column + 3 * (2 - line)) as usize];
                row(words::hot_spot(anchor), &[(Modifiers::ALT, digit)], Selection, "")
            }
            Self::FitOriented => row(t("Fit Rotated Box"), &[(SHIFT, K::R)], SelectionAndTexture, t("Fit the smallest rotated rectangle around the sprite, such as a hit box")),
            Self::RemoveOriented => row(t("Remove Rotated Box"), &[], Selection, ""),
            Self::AddPictures => row(t("Add Pictures…"), &[(CTRL, K::I)], Texture, t("Add pictures to the texture's free space. You can also drop or paste them")),
            Self::ReplacePicture => row(t("Replace Picture…"), &[(BOTH, K::I)], SelectionAndTexture, t("Replace the image's pixels, and keep its name and offset")),
            Self::LinkToFolder => row(t("Link to a Folder…"), &[], Texture, t("Follow a folder of pictures as they are added, changed and removed")),
            Self::Sync => row(t("Sync with Linked Pictures"), &[], Texture, t("List the changes to the linked pictures again")),
            Self::Unlink => row(t("Unlink"), &[], Document, t("Stop following the linked pictures")),
            Self::Repack => row(t("Repack…"), &[(CTRL, K::P)], Texture, t("Pack all the images into the smallest texture, with a preview")),
            Self::KeyOut => row(t("Make a Colour Transparent…"), &[], Texture, ""),
            Self::SkinSlots => row(t("Make a Skin"), &[(PLAIN, K::F3)], Texture, t("Put boxes into the slots of buttons, windows and other widgets, and see them work")),
            Self::WriteSkin => row(t("Write Skin"), &[(SHIFT, K::F3)], Texture, t("Save the set, and add its widgets to a looknfeel and a scheme that CEGUI loads")),
            Self::SaveAsVariant => row(t("Save As Variant…"), &[], Texture, t("Copy the set with its looknfeel and scheme, for a recoloured or HD texture")),
            Self::SelectionWidgets => row(t("Widgets of the Selection"), &[], DataFolder, t("Show the widgets that use the selected images")),
            Self::AllWidgets => row(t("All Widgets"), &[(PLAIN, K::F4)], Texture, t("Show every widget that uses this set, in all its states")),
            Self::MarkParts => row(t("Mark the Selection in Widgets"), &[], DataFolder, ""),
            Self::Detect => row(t("Detect Again…"), &[(PLAIN, K::D)], Texture, t("Detect sprites in the whole texture, or in an area that you drag")),
            Self::DetectSelected => row(t("Detect Inside Selection…"), &[(SHIFT, K::D)], SelectionAndTexture, ""),
            Self::FewerBoxes => row(t("Fewer Boxes…"), &[(PLAIN, K::C)], Texture, t("Join the boxes that most likely belong together, in the selection or the whole texture")),
            Self::MoreBoxes => row(t("More Boxes…"), &[(PLAIN, K::X)], Texture, t("Split the boxes that most likely hold several sprites, in the selection or the whole texture")),
            Self::ApplyToSimilar => row(t("Apply to Similar…"), &[(PLAIN, K::A)], Texture, t("Repeat your last fix, or the box that you drew, on all similar sprites")),
            Self::NextUnsure => row(t("Next Unsure Box"), &[(PLAIN, K::U)], Images, t("Go to the next box that detection was unsure of, the least certain first")),
            Self::Fit => row(t("Fit to Window"), &[(CTRL, K::Num0)], Document, t("Show the whole texture")),
            Self::ActualSize => row("100%", &[(CTRL, K::Num1)], Document, t("One screen pixel for each pixel of the texture")),
            Self::ZoomToSelection => row(t("Zoom to Selection"), &[(PLAIN, K::Z)], Selection, ""),
            Self::ZoomIn => row(t("Zoom In"), &[(PLAIN, K::Plus), (PLAIN, K::Equals), (CTRL, K::Plus), (CTRL, K::Equals)], Document, ""),
            Self::ZoomOut => row(t("Zoom Out"), &[(PLAIN, K::Minus), (CTRL, K::Minus)], Document, ""),
            Self::ShowBoxes => row(t("Boxes"), &[(PLAIN, K::H)], Document, t("Show or hide the boxes. Hold the key to hide them for a moment")),
            Self::ShowNames => row(t("Names"), &[(PLAIN, K::L)], Nothing, t("Show names on the canvas where they cover no sprite")),
            Self::ShowPixelGrid => row(t("Pixel Grid"), &[(PLAIN, K::P)], Nothing, t("Shown from 800%")),
            Self::ShowUncovered => row(t("Sprites with No Box"), &[(SHIFT, K::U)], Texture, ""),
            Self::Snap => row(t("Snap to Sprites and Boxes"), &[(PLAIN, K::S)], Nothing, t("Hold Ctrl or Alt to drag without snapping")),
            Self::Problems => row(t("Problems"), &[(PLAIN, K::F8)], Document, t("What CEGUI would refuse or drop")),
            Self::Uses => row(t("Uses"), &[(PLAIN, K::F7)], Document, t("Where the data folder uses the selected images")),
            Self::Waste => row(t("Waste"), &[], DataFolder, t("List the data folder's duplicate images, and what a repack would save of each texture")),
            Self::Xml => row("XML", &[(PLAIN, K::F9)], Document, t("The text that will be saved")),
            Self::History => row(t("Undo History"), &[(PLAIN, K::F6)], Document, t("List every edit. Click one to go back or forward to it")),
            Self::Backdrop(backdrop) => row(words::backdrop(backdrop), &[], Nothing, ""),
            Self::Theme(theme) => row(words::theme(theme), &[], Nothing, ""),
            Self::Language(language) => row(language.map_or(t("System Language"), Language::name), &[], Nothing, ""),
            Self::Sort(sort) => row(words::sort(sort), &[], Nothing, ""),
            Self::NextTab => row(t("Next Tab"), &[(Modifiers::CTRL, K::Tab), (CTRL, K::PageDown)], Document, ""),
            Self::PreviousTab => row(t("Previous Tab"), &[(Modifiers::CTRL.plus(SHIFT), K::Tab), (CTRL, K::PageUp)], Document, ""),
            Self::Shortcuts => row(t("Shortcuts"), &[(PLAIN, K::F1)], Nothing, ""),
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
            (Self::Undo, _) => {
                document.to_undo().is_some()
                    || session.folder().has_rewrite(Direction::Back, document)
            }
            (Self::Redo, _) => {
                document.to_redo().is_some()
                    || session.folder().has_rewrite(Direction::Forward, document)
            }
            (Self::Sync, _) => session.link().link().is_some(),
            (Self::Unlink, _) => session.link().is_linked(),
            (Self::ReleaseAll, _) => !session.locks().is_empty(),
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
            Self::Language(language) => prefs.language.as_deref() == language.map(|it| it.tag),
            Self::Sort(sort) => prefs.sort == sort,
            Self::Use(tool) => tab?.shown.toolbox.chosen() == tool,
            Self::ShowBoxes => !tab?.shown.hides_boxes,
            Self::ShowUncovered => tab?.session.analyses().uncovered().is_some(),
            Self::Problems => tab?.shown.drawer == Some(Drawer::Problems),
            Self::Uses => tab?.shown.drawer == Some(Drawer::Uses),
            Self::SkinSlots => tab?.shown.skin_panel == Some(SkinPanel::Slots),
            Self::AllWidgets => tab?.shown.skin_panel == Some(SkinPanel::AllWidgets),
            Self::SelectionWidgets => {
                !tab?.shown.hides_widgets && tab?.session.skins().of_folder().is_some()
            }
            Self::MarkParts => tab?.shown.marks_parts,
            Self::Waste => tab?.shown.drawer == Some(Drawer::Waste),
            Self::Xml => tab?.shown.drawer == Some(Drawer::Xml),
            Self::History => tab?.shown.drawer == Some(Drawer::History),
            Self::ToggleLock(how) => {
                let session = tab?.session;
                session.selection().primary().is_some_and(|id| session.locks().has(id, how))
            }
            _ => return None,
        })
    }
}
