//! The session of one tab: the parts that it holds, and what the window can read of them.

mod connect;
mod opened_file;

pub use opened_file::OpenedFile;

use super::analysis::{Analyses, Analysis};
use super::data_folder::DataFolder;
use super::edit::{Editing, Locks, Snapshot};
use super::effect::{Effect, ViewRequest};
use super::event::Event;
use super::id::SessionId;
use super::jobs::{JobStatus, Jobs};
use super::link::LinkedPictures;
use super::list::ImageList;
use super::naming::{Field, Naming};
use super::notices::Notices;
use super::preferences::ToRemember;
use super::preview::{Operation, Previews};
use super::select::Selecting;
use super::skin::Skins;
use super::texture::{PreparedTexture, Review, SetTexture};
use crate::base::limits;
use crate::cegui::nine_slice::{NineSlice, NineSlices};
use crate::document::ImageId;
use crate::document::edits::example::Offer;
use crate::document::{Art, Content, Document, Selection};
use crate::geometry::Rect;
use crate::xml::Encoding;
use std::path::Path;
use std::sync::Arc;
use std::task::Waker;

/// It changes only through [`Action`](super::Action)s, which `connect.rs` hands to the parts.
pub struct Session {
    id: SessionId,
    waker: Waker,
    document: Document,
    /// The encoding that the user has named, if any.
    encoding: Option<Encoding>,

    editing: Editing,
    selecting: Selecting,
    texture: SetTexture,
    folder: DataFolder,
    link: LinkedPictures,
    list: ImageList,
    naming: Naming,
    previews: Previews,
    analyses: Analyses,
    skins: Skins,
    jobs: Jobs<Effect>,
    notices: Notices,

    view_request: Option<ViewRequest>,
    events: Vec<Event>,
}

impl Session {
    pub(super) fn new(id: SessionId, waker: &Waker, file: OpenedFile) -> Self {
        let notices = file.first_notices();
        let OpenedFile { opening, texture, settings, encoding, data_folder: (root, is_chosen) } =
            file;
        let mut session = Self {
            id,
            waker: waker.clone(),
            texture: SetTexture::new(
                waker.clone(),
                &opening.document,
                texture,
                opening.texture_state,
                settings,
            ),
            document: opening.document,
            encoding,
            editing: Editing::default(),
            selecting: Selecting::default(),
            folder: DataFolder::new(root, is_chosen),
            link: LinkedPictures::new(opening.sources),
            list: ImageList::default(),
            naming: Naming::default(),
            previews: Previews::default(),
            analyses: Analyses::default(),
            skins: Skins::default(),
            jobs: Jobs::new(waker.clone()),
            notices,
            view_request: None,
            events: Vec::new(),
        };
        let recent = session.source().map(|path| ToRemember::File(path.to_owned()));
        session.events.extend(recent.map(Event::Remember));
        session
    }

    pub fn id(&self) -> SessionId {
        self.id
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn content(&self) -> &Content {
        self.document.content()
    }

    pub fn selection(&self) -> &Selection {
        &self.document.selection
    }

    pub(super) fn encoding(&self) -> Option<Encoding> {
        self.encoding
    }

    pub fn locks(&self) -> &Locks {
        self.editing.locks()
    }

    pub fn texture(&self) -> &SetTexture {
        &self.texture
    }

    pub fn folder(&self) -> &DataFolder {
        &self.folder
    }

    pub fn link(&self) -> &LinkedPictures {
        &self.link
    }

    pub fn list(&self) -> &ImageList {
        &self.list
    }

    pub fn naming(&self) -> &Naming {
        &self.naming
    }

    pub fn previews(&self) -> &Previews {
        &self.previews
    }

    pub fn analyses(&self) -> &Analyses {
        &self.analyses
    }

    pub fn skins(&self) -> &Skins {
        &self.skins
    }

    pub fn notices(&self) -> &Notices {
        &self.notices
    }

    pub fn job(&self) -> Option<JobStatus<'_>> {
        self.jobs.status()
    }

    pub fn art(&self) -> Option<&Art> {
        self.texture.art()
    }

    pub fn operation(&self) -> Option<&Operation> {
        self.previews.operation()
    }

    /// Whether a preview or a naming run is under way.
    pub fn has_task(&self) -> bool {
        self.operation().is_some() || self.naming.run().is_some()
    }

    pub fn review(&self) -> Option<&Review> {
        self.texture.review().or(self.link.review())
    }

    pub fn frames(&self) -> &NineSlices<ImageId> {
        self.list.frames()
    }

    /// The file that this tab stands for: the imageset, or until there is one, the atlas or texture.
    pub fn source(&self) -> Option<&Path> {
        match self.document.has_file() {
            true => Some(self.document.path()),
            false => self.document.source().or(self.texture.path()),
        }
    }

    /// Whether a save would write anything new. Boxes that were only detected count, though they
    /// are no work to ask about.
    pub fn is_unsaved(&self) -> bool {
        self.document.is_modified() || !self.document.has_file()
    }

    /// What the canvas shows, which is the previewed texture if there is one.
    pub fn shown(&self) -> Option<&PreparedTexture> {
        let previewed = self.previews.result().and_then(|it| it.as_ref().ok()?.texture.as_ref());
        previewed.or(self.texture.prepared())
    }

    /// Where boxes may be moved to.
    pub fn room(&self) -> Rect {
        let largest = limits::TEXTURE_SIDE as i32;
        self.art().map_or(Rect::new(0, 0, largest, largest), Art::bounds)
    }

    /// The numbers of errors and of warnings, in the set and in its data folder.
    pub fn problems(&self) -> (usize, usize) {
        let (errors, all) =
            self.analyses.problems().map_or((0, 0), |it| (it.errors, it.findings.len()));
        let in_folder = self.folder.usage().map_or((0, 0), |usage| usage.problems());
        (errors + in_folder.0, all - errors + in_folder.1)
    }

    /// The analysis, unless the document has changed since.
    pub fn current_analysis(&self) -> Option<&Analysis> {
        self.analyses.problems().filter(|_| self.analyses.are_problems_of(self.revisions()))
    }

    /// The frame that is the whole selection.
    pub fn selected_frame(&self) -> Option<&NineSlice<ImageId>> {
        self.frames().selected(self.selection())
    }

    /// An image's field names its frame while all of that is selected.
    pub fn frames_for(&self, field: Field) -> Option<&Arc<NineSlices<ImageId>>> {
        let frames = self.list.frames();
        frames.selected_with(field.image()?, self.selection()).map(|_| frames)
    }

    /// The other places where the last edit could be repeated.
    pub fn offer(&self) -> Option<&Offer> {
        self.previews.offer(self.revisions())
    }

    /// Whether anything is still being computed.
    pub(super) fn is_busy(&self) -> bool {
        self.analyses.is_busy()
            || self.previews.is_busy()
            || self.review().is_some_and(|review| review.progress().is_some())
            || self.skins.is_busy()
            || self.link.is_busy()
            || self.list.is_busy()
            || self.folder.is_busy()
            || self.job().is_some()
    }

    fn revisions(&self) -> (u64, u64) {
        (self.document.revision(), self.texture.revision())
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot {
            content: self.document.content().clone(),
            selected: self.selection().shared(),
            art: self.art().cloned(),
            room: self.room(),
            is_new: self.link.is_linked() && !self.document.has_file(),
            settings: self.texture.settings().clone(),
            example: self.editing.example_at(self.document.revision()).cloned(),
            revision: self.document.revision(),
            texture_revision: self.texture.revision(),
        }
    }
}
