//! One open document, and all that is going on in it.

use super::analysis::Analysis;
use super::banner::Banner;
use super::clip::Clip;
use super::differences::Differences;
use super::folder_link::FolderLink;
use super::id::SessionId;
use super::job::Job;
use super::listing::Listing;
use super::mending::Mending;
use super::mode::Mode;
use super::operation::Operation;
use super::preferences::ToRemember;
use super::prepared_file::PreparedFile;
use super::preview::{Preview, PreviewKey, PreviewRequest};
use super::question::Question;
use super::review::Review;
use super::shelf::Shelf;
use super::snapshot::{LARGE_SET, PreparedEdit, Snapshot};
use super::task::Latest;
use super::texture::{PreparedTexture, ShownTexture};
use super::typing::{Field, Typing};
use crate::base::language::{mark, t, tr};
use crate::base::words::count;
use crate::base::{Progress, limits};
use crate::detect::Settings;
use crate::document::edits::example::Offer;
use crate::document::font::PixmapFont;
use crate::document::frames::{Frame, Frames};
use crate::document::{Art, Content, Document, Edit, EditKind, ImageId, Selection, TextureChoice};
use crate::formats::FontMetrics;
use crate::geometry::Rect;
use crate::imageset::TextureState;
use crate::texture::Texture;
use crate::xml::Encoding;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::task::Waker;

pub(super) const SAVE_PIXELS_FIRST: &str =
    mark("The texture has changes that are not saved. Save or undo them first.");

/// What a session would like the view to show next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewRequest {
    Whole,
    Reveal(Rect),
    /// Close enough to judge it.
    Examine(Rect),
}

/// What a job does with its result. It is given the session that started it, and no other.
type Ending = Box<dyn FnOnce(&mut Session) + Send>;

/// From outside this folder it can only be read. It changes through [`Action`](super::Action)s.
pub struct Session {
    pub(super) id: SessionId,
    pub(super) document: Document,
    pub(super) encoding: Option<Encoding>,
    pub(super) texture: ShownTexture,
    pub(super) settings: Settings,
    pub(super) folder: FolderLink,

    pub(super) mode: Mode,
    pub(super) typing: Option<Typing>,
    pub(super) review: Option<Review>,
    pub(super) listing: Listing,
    pub(super) mending: Mending,
    pub(super) shelf: Shelf,
    /// Of a widget's states, with commas between them. They follow the set until they are edited.
    pub(super) endings: String,
    pub(super) are_endings_edited: bool,
    /// Of the BMFont that it was opened from.
    pub(super) metrics: Option<Arc<FontMetrics>>,
    /// It is written once the set that it refers to has been.
    pub(super) font_to_write: Option<PixmapFont>,
    pub(super) uncovered: Option<Latest<(u64, u64), Vec<Rect>>>,
    pub(super) differences: Latest<(u64, u64), Differences>,
    pub(super) analysis: Latest<(u64, u64), Analysis>,
    pub(super) preview: Latest<PreviewKey, Result<Preview, String>>,

    pub(super) waker: Waker,
    pub(super) jobs: Vec<Job<Ending>>,
    pub(super) questions: VecDeque<Question>,
    pub(super) banners: Vec<Banner>,
    pub(super) message: Option<String>,
    pub(super) view_request: Option<ViewRequest>,
    /// For the save that is under way.
    pub(super) texture_choice: TextureChoice,
    /// These are for the workspace to take.
    pub(super) copied: Option<Clip>,
    pub(super) to_open: Vec<PathBuf>,
    pub(super) saved_texture: Option<Arc<Texture>>,
    pub(super) to_remember: Vec<ToRemember>,
}

impl Session {
    pub(super) fn new(id: SessionId, waker: &Waker, file: PreparedFile) -> Self {
        let PreparedFile { opening, decoded, settings, encoding, data_folder } = file;
        let mut banners = Vec::from_iter(decoded.is_none().then_some(Banner::NoTexture));
        let turned = opening.document.content().images().filter(|it| it.turn.is_some()).count();
        banners.extend((turned > 0 && decoded.is_some()).then_some(Banner::Turned(turned)));
        let content = opening.document.content();
        let is_misdrawn = content.header().extras.is_premultiplied
            || content.images().any(|it| it.channel.is_some());
        banners.extend((is_misdrawn && decoded.is_some()).then_some(Banner::Misdrawn));
        banners.extend((opening.metrics.is_some() && decoded.is_some()).then_some(Banner::Font));
        banners.extend(opening.encoding_notice.map(Banner::Encoding));
        banners.extend(opening.notices.into_iter().map(Banner::Notice));
        banners.extend(opening.imageset_beside.map(Banner::ImagesetBeside));
        let mut texture = ShownTexture::default();
        texture.replace(waker, &opening.document, decoded, opening.texture_state);
        let mut session = Self {
            id,
            message: first_steps(&opening.document),
            document: opening.document,
            encoding,
            texture,
            settings,
            folder: FolderLink::to(data_folder.0, data_folder.1),
            mode: Mode::Editing,
            typing: None,
            review: None,
            listing: Listing::default(),
            mending: Mending::default(),
            shelf: Shelf::default(),
            endings: String::new(),
            are_endings_edited: false,
            metrics: opening.metrics.map(Arc::new),
            font_to_write: None,
            uncovered: None,
            differences: Latest::default(),
            analysis: Latest::default(),
            preview: Latest::default(),
            waker: waker.clone(),
            jobs: Vec::new(),
            questions: VecDeque::new(),
            banners,
            view_request: None,
            texture_choice: TextureChoice::Ask,
            copied: None,
            to_open: Vec::new(),
            saved_texture: None,
            to_remember: Vec::new(),
        };
        session.to_remember.extend(session.source().map(|path| ToRemember::File(path.to_owned())));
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

    pub fn differences(&self) -> Differences {
        self.differences.get().copied().unwrap_or_default()
    }

    /// The file that this tab stands for: the imageset, or until there is one, the atlas or texture.
    pub fn source(&self) -> Option<&Path> {
        if self.document.has_file() {
            Some(self.document.path())
        } else {
            self.document.source().or(self.texture.path())
        }
    }

    /// Whether a save would write anything new. Boxes that were only detected count, though they
    /// are no work to ask about.
    pub fn is_unsaved(&self) -> bool {
        self.document.is_modified() || !self.document.has_file()
    }

    pub fn decoded(&self) -> Option<&PreparedTexture> {
        self.texture.decoded.as_ref()
    }

    /// What the canvas shows, which is the previewed texture if there is one.
    pub fn shown(&self) -> Option<&PreparedTexture> {
        let previewed = self.preview().and_then(|preview| preview.as_ref().ok()?.decoded.as_ref());
        previewed.or(self.decoded())
    }

    pub fn art(&self) -> Option<&Art> {
        self.decoded().map(|decoded| &decoded.art)
    }

    pub fn texture_state(&self) -> &TextureState {
        &self.texture.state
    }

    /// Where boxes may be moved to.
    pub fn room(&self) -> Rect {
        let largest = limits::TEXTURE_SIDE as i32;
        self.art().map_or(Rect::new(0, 0, largest, largest), Art::bounds)
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn folder(&self) -> &FolderLink {
        &self.folder
    }

    /// The numbers of errors and of warnings, in the set and in its data folder.
    pub fn problems(&self) -> (usize, usize) {
        let (errors, all) = self.analysis().map_or((0, 0), |it| (it.errors, it.findings.len()));
        let in_folder = self.folder.usage().map_or((0, 0), |usage| usage.problems());
        (errors + in_folder.0, all - errors + in_folder.1)
    }

    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    pub fn operation(&self) -> Option<&Operation> {
        if let Mode::Previewing(operation) = &self.mode { Some(operation) } else { None }
    }

    pub fn typing(&self) -> Option<&Typing> {
        self.typing.as_ref()
    }

    pub fn review(&self) -> Option<&Review> {
        self.review.as_ref()
    }

    pub fn listing(&self) -> &Listing {
        &self.listing
    }

    pub fn frames(&self) -> &Frames {
        self.listing.frames()
    }

    /// The frame that is the whole selection.
    pub fn selected_frame(&self) -> Option<&Frame> {
        self.frames().selected(self.selection())
    }

    /// An image's field names its frame while all of that is selected.
    pub fn frames_for(&self, field: Field) -> Option<&Arc<Frames>> {
        let frames = self.listing.frames();
        frames.selected_with(field.image()?, self.selection()).map(|_| frames)
    }

    pub fn shelf(&self) -> &Shelf {
        &self.shelf
    }

    pub fn endings(&self) -> &str {
        &self.endings
    }

    pub fn banner(&self) -> Option<&Banner> {
        self.banners.first()
    }

    /// The outcome of the last action.
    pub fn message(&self) -> Option<&str> {
        self.message.as_deref()
    }

    /// The last one, which may be of an earlier revision.
    pub fn analysis(&self) -> Option<&Analysis> {
        self.analysis.get()
    }

    pub fn is_analysis_current(&self) -> bool {
        self.analysis.get_for(&self.revisions()).is_some()
    }

    /// The patches of art with no box, if they have been asked for.
    pub fn uncovered(&self) -> Option<&[Rect]> {
        Some(self.uncovered.as_ref()?.get().map_or(&[], Vec::as_slice))
    }

    /// The last one, which may be for earlier settings. The error says why it can't be applied.
    pub fn preview(&self) -> Option<&Result<Preview, String>> {
        self.preview.get().filter(|_| self.operation().is_some())
    }

    pub fn preview_progress(&self) -> Option<f32> {
        self.preview.progress()
    }

    pub fn offer(&self) -> Option<&Offer> {
        self.mending.offer.get_for(&self.revisions())?.as_ref()
    }

    pub fn has_jobs(&self) -> bool {
        !self.jobs.is_empty()
    }

    /// Whether anything is still being worked out.
    pub(super) fn is_busy(&self) -> bool {
        let running = [
            self.analysis.progress(),
            self.uncovered.as_ref().and_then(Latest::progress),
            self.differences.progress(),
            self.preview.progress(),
            self.mending.offer.progress(),
            self.review.as_ref().and_then(Review::progress),
        ];
        running.iter().any(Option::is_some)
            || self.listing.is_busy()
            || self.folder.is_busy()
            || self.has_jobs()
    }

    /// Of the document and of the art.
    pub(super) fn revisions(&self) -> (u64, u64) {
        (self.document.revision(), self.texture.revision)
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        Snapshot {
            content: self.document.content().clone(),
            selected: self.selection().shared(),
            art: self.art().cloned(),
            room: self.room(),
            settings: self.settings.clone(),
            example: self.mending.example_at(self.document.revision()).cloned(),
        }
    }

    pub(super) fn current_preview(&self) -> Option<&Result<Preview, String>> {
        self.preview.get_for(&self.preview_key()?)
    }

    pub(super) fn take_current_preview(&mut self) -> Option<Result<Preview, String>> {
        self.preview.take_for(&self.preview_key()?)
    }

    pub(super) fn preview_key(&self) -> Option<PreviewKey> {
        Some((self.operation()?.clone(), self.revisions(), self.selection().revision()))
    }

    pub(super) fn preview_request(&self, operation: Operation) -> PreviewRequest {
        let readings = self.mending.readings.clone();
        PreviewRequest { operation, now: self.snapshot(), readings }
    }

    /// Says whether anything changed.
    pub(super) fn apply(&mut self, edit: Edit) -> bool {
        let prepared = self.snapshot().prepare(edit);
        self.apply_prepared(prepared)
    }

    /// For an edit that was prepared at this revision. It asks first if it harms an image in use.
    pub(super) fn apply_prepared(&mut self, edit: PreparedEdit) -> bool {
        let harmed = self.folder.usage().map(|it| it.harmed_by(edit.edit.edit(), self.content()));
        let Some(images) = harmed.filter(|images| !images.is_empty()) else {
            return self.apply_unasked(edit);
        };
        self.ask(Question::InUse { images, edit: edit.into(), revision: self.document.revision() });
        false
    }

    pub(super) fn apply_unasked(
        &mut self,
        PreparedEdit { edit, example, decoded }: PreparedEdit,
    ) -> bool {
        let is_of_review = edit.edit().kind == EditKind::FollowArt;
        self.message = self.reason_against(edit.edit()).map(Into::into).or_else(|| {
            let name = self.shelf.broken_by(edit.edit(), self.content())?;
            Some(match is_of_review {
                true => tr!("{name} is locked. Unlock it or untick its change, then accept.", name),
                false => tr!("{name} is locked, so that was not done.", name),
            })
        });
        if self.message.is_some() {
            return false;
        }
        let outcome = self.document.apply_checked(edit);
        if let Some(decoded) = decoded.filter(|_| outcome == Ok(true)) {
            self.texture.repaint(decoded);
        }
        match outcome {
            Ok(true) => self.mending.example = example.map(|it| (self.document.revision(), it)),
            Ok(false) => {}
            Err(refusal) => self.tell(refusal),
        }
        if let Some(review) = self.review.take_if(|_| is_of_review && outcome.is_ok()) {
            self.tell(tr!("Accepted {}.", count(review.wanted().count(), "change")));
        }
        outcome == Ok(true)
    }

    fn reason_against(&self, edit: &Edit) -> Option<&'static str> {
        let is_shown = |texture| self.art().is_some_and(|art| Arc::ptr_eq(&art.texture, texture));
        let changes_file =
            edit.header.as_ref().is_some_and(|it| it.imagefile != self.document.header().imagefile);
        match &edit.repaint {
            Some(_) if self.review.is_some() => {
                Some(t("Finish the review first: the boxes are not on their art yet."))
            }
            Some(repaint) if !is_shown(&repaint.from) => {
                Some(t("The texture was changed meanwhile, so that was not done."))
            }
            _ => {
                (changes_file && self.document.has_unsaved_pixels()).then_some(t(SAVE_PIXELS_FIRST))
            }
        }
    }

    pub(super) fn tell(&mut self, message: impl ToString) {
        self.message = Some(message.to_string());
    }

    pub(super) fn ask(&mut self, question: Question) {
        self.questions.push_back(question);
    }

    /// Selects one image, and brings it into view.
    pub(super) fn go_to(&mut self, id: ImageId) {
        self.go_to_all(vec![id]);
    }

    pub(super) fn go_to_all(&mut self, ids: Vec<ImageId>) {
        if let Some(bounds) = self.content().bounds_of(&ids) {
            self.view_request = Some(ViewRequest::Reveal(bounds));
            self.document.selection.set(ids);
        }
    }

    /// Whether what was worked out from `revision` still holds. If not, the user is told.
    pub(super) fn is_still_at(&mut self, revision: u64) -> bool {
        if revision != self.document.revision() {
            self.tell(t("The set was changed meanwhile, so that was not done."));
        }
        revision == self.document.revision()
    }

    /// Runs `work` on another thread, and then `finish` on this one. The result holds
    /// whatever is edited meanwhile.
    pub(super) fn start<T: Send + 'static>(
        &mut self,
        title: &str,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
        finish: impl FnOnce(&mut Self, T) + Send + 'static,
    ) -> &mut Job<Ending> {
        self.jobs.push_mut(Job::start(&self.waker, title, |progress| {
            let result = work(progress);
            Box::new(|session: &mut Self| finish(session, result)) as Ending
        }))
    }

    /// Starts a job whose result is for this revision of the document only.
    pub(super) fn start_for_revision<T: Send + 'static>(
        &mut self,
        title: &str,
        work: impl FnOnce(&Snapshot, &Progress) -> T + Send + 'static,
        finish: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let (now, revision) = (self.snapshot(), self.document.revision());
        let finish = move |session: &mut Self, result| {
            if session.is_still_at(revision) {
                finish(session, result);
            }
        };
        self.start(title, move |progress| work(&now, progress), finish);
    }

    /// Does `work` at once, or as a job if the set is large.
    pub(super) fn work_out<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Snapshot) -> T + Send + 'static,
        finish: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        // Behind another job, such as a save, the result would come too late to hold.
        if self.content().len() < LARGE_SET || self.has_jobs() {
            let result = work(&self.snapshot());
            finish(self, result);
        } else {
            self.start_for_revision(t("Working"), |now, _| work(now), finish);
        }
    }

    pub(super) fn edit(&mut self, make: impl FnOnce(&Snapshot) -> Edit + Send + 'static) {
        self.work_out(
            |now| now.prepare(make(now)),
            |session, edit| _ = session.apply_prepared(edit),
        );
    }

    /// In the order in which they were started.
    pub(super) fn finish_jobs(&mut self) {
        while let Some(ending) = self.jobs.first().and_then(Job::poll) {
            self.jobs.remove(0);
            match ending {
                Ok(finish) => finish(self),
                Err(message) => self.ask(message),
            }
        }
    }
}

/// What to do with a texture that has just been boxed.
fn first_steps(document: &Document) -> Option<String> {
    let content = document.content();
    if document.source().is_some() {
        return Some(tr!(
            "Read {} into a new imageset. Ctrl+S saves it.",
            count(content.len(), "image")
        ));
    }
    let first = match content.images().any(|image| image.origin.is_unsure()) {
        true => t("Press U to check the unsure ones,"),
        false => t("Drag to mend them, press"),
    };
    document.is_bare_texture().then(|| {
        let boxes = count(content.len(), "box");
        tr!("Found {boxes}. {first} N to name them, and Ctrl+S to save.", boxes, first)
    })
}
