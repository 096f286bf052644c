//! What a panel reads: a session, its view state and the preferences.

use crate::session::{Preferences, Session};
use crate::ui::canvas::{GpuTextures, View};
use crate::ui::look::thumbnails::Thumbnails;
use crate::ui::tools::Toolbox;

/// The panel under the canvas.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Drawer {
    Problems,
    Uses,
    Waste,
    Xml,
    History,
}

/// What the panel on the right shows in the place of the selection's fields.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SkinPanel {
    AllWidgets,
    Slots,
}

/// A field that is to be given the keys in this frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    Filter,
    /// The first of the operation that is previewed, so that typing and Enter are all it needs.
    Operation,
}

/// How one session is being looked at.
#[derive(Default)]
pub struct TabView {
    pub view: View,
    pub toolbox: Toolbox,
    pub drawer: Option<Drawer>,
    pub skin_panel: Option<SkinPanel>,
    pub hides_boxes: bool,
    /// The widgets that use the selection.
    pub hides_widgets: bool,
    /// Whether the selected images are marked in those widgets.
    pub marks_parts: bool,
    /// The key that has switched the boxes off or on and is still down, and since when.
    pub peek: Option<(egui::Key, f64)>,
    pub focus: Option<Focus>,
}

/// All that a panel reads.
#[derive(Clone, Copy)]
pub struct Tab<'a> {
    pub session: &'a Session,
    pub shown: &'a TabView,
    pub pictures: &'a GpuTextures,
    pub prefs: &'a Preferences,
}

impl<'a> Tab<'a> {
    pub fn thumbnails(self) -> Option<&'a Thumbnails> {
        self.pictures.thumbnails.as_ref()
    }
}
