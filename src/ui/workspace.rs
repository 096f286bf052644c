//! An open document, with everything about how it is being looked at and worked on.

use super::analysis::Analysis;
use super::canvas::{Cut, Gesture, Target, View};
use super::mending::Mending;
use super::panels::banners::Banner;
use super::panels::list::ListState;
use super::panels::naming::NamingRun;
use super::panels::review::Review;
use super::preferences::Preferences;
use super::recipe::{Preview, PreviewKey, Recipe};
use super::task::Latest;
use super::textures::Sheet;
use super::typing::Typing;
use crate::base::limits;
use crate::detect::Settings;
use crate::document::edits::example::Example;
use crate::document::{Art, Document, Edit, ImageId, uncovered};
use crate::geometry::Rect;
use crate::imageset::TextureState;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    Draw,
    Knife,
    HotSpot,
    Oriented,
}

pub enum Mode {
    Editing,
    Previewing(Recipe),
    Naming(NamingRun),
}

/// The panel under the canvas.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Drawer {
    Problems,
    Xml,
}

pub struct Workspace {
    pub document: Document,
    pub sheet: Option<Sheet>,
    pub texture_state: TextureState,
    /// The `imagefile` and the folder for which the texture was looked for.
    pub texture_source: (String, PathBuf),
    /// The `imagefile` that `texture_state` is about. A search can be cancelled, or still to come.
    pub texture_imagefile: String,
    /// Changes whenever the texture, or what counts as art on it, does.
    pub art_revision: u64,
    pub settings: Settings,
    pub view: View,
    pub tool: Tool,
    pub gesture: Gesture,
    pub mode: Mode,
    pub typing: Option<Typing>,
    pub list: ListState,
    pub drawer: Option<Drawer>,
    pub review: Option<Review>,
    pub banners: Vec<Banner>,
    /// The outcome of the last action. It takes the hint's place until the next one.
    pub message: Option<String>,
    pub shows_boxes: bool,
    pub shows_uncovered: bool,
    /// The last place of the pointer on the texture, and whether it is still there.
    pub pointer: (egui::Pos2, bool),
    /// What the pointer is on, or was on when its gesture began.
    pub target: Target,
    /// Where on the texture the gesture began.
    pub pressed_at: egui::Pos2,
    pub last_clicked: Option<ImageId>,
    /// The cut that a click would make.
    pub knife: Option<Cut>,
    /// A recipe's panel is still to be given the keys.
    pub is_recipe_new: bool,
    /// A job is working from the document as it is.
    pub is_locked: bool,
    pub analysis: Latest<(u64, u64), Analysis>,
    pub uncovered: Latest<(u64, u64), Vec<Rect>>,
    pub preview: Latest<PreviewKey, Result<Preview, String>>,
    pub mending: Mending,
}

impl Workspace {
    pub fn new(document: Document, settings: Settings) -> Self {
        Self {
            texture_source: (document.header().imagefile.clone(), document.folder().to_owned()),
            document,
            sheet: None,
            texture_state: TextureState::default(),
            texture_imagefile: String::new(),
            art_revision: 0,
            settings,
            view: View::default(),
            tool: Tool::Select,
            gesture: Gesture::Ready,
            mode: Mode::Editing,
            typing: None,
            list: ListState::default(),
            drawer: None,
            review: None,
            banners: Vec::new(),
            message: None,
            shows_boxes: true,
            shows_uncovered: false,
            pointer: (egui::Pos2::ZERO, false),
            target: Target::Nothing,
            pressed_at: egui::Pos2::ZERO,
            last_clicked: None,
            knife: None,
            is_recipe_new: false,
            is_locked: false,
            analysis: Latest::default(),
            uncovered: Latest::default(),
            preview: Latest::default(),
            mending: Mending::default(),
        }
    }

    pub fn art(&self) -> Option<&Art> {
        self.sheet.as_ref().map(|sheet| &sheet.art)
    }

    pub fn texture_path(&self) -> Option<&Path> {
        self.texture_state.located.as_ref().map(|located| located.path.as_path())
    }

    /// Where boxes may be moved to.
    pub fn room(&self) -> Rect {
        let largest = limits::TEXTURE_SIDE as i32;
        self.art().map_or(Rect::new(0, 0, largest, largest), Art::bounds)
    }

    /// What "Fit" shows: the texture, or without one the boxes.
    pub fn extent(&self) -> Rect {
        let boxes = self.document.content().images().map(|image| image.rect);
        let around_boxes = || Rect::around(boxes.chain([Rect::new(0, 0, 64, 64)]));
        self.art().map(Art::bounds).or_else(around_boxes).unwrap_or_default()
    }

    pub fn selected_ids(&self) -> &[ImageId] {
        self.document.selection.ids()
    }

    /// Says whether anything changed.
    pub fn apply(&mut self, edit: Edit) -> bool {
        self.message = None;
        let example = Example::after_edit(self.example(), self.document.content(), &edit);
        let outcome = if self.is_locked { Ok(false) } else { self.document.apply(edit) };
        if outcome == Ok(true) {
            self.mending.example = example.map(|example| (self.document.revision(), example));
        }
        outcome.unwrap_or_else(|refusal| {
            self.tell(refusal);
            false
        })
    }

    pub fn tell(&mut self, message: impl ToString) {
        self.message = Some(message.to_string());
    }

    /// Selects one image, and brings it into view on the canvas.
    pub fn go_to(&mut self, id: ImageId) {
        if let Some(image) = self.document.content().get(id) {
            self.view.reveal(image.rect);
            self.document.selection.set([id]);
        }
    }

    pub fn revisions(&self) -> (u64, u64) {
        (self.document.revision(), self.art_revision)
    }

    pub fn is_busy(&self) -> bool {
        let running = [
            self.analysis.progress(),
            self.uncovered.progress(),
            self.preview.progress(),
            self.mending.offer.progress(),
        ];
        running.iter().any(Option::is_some)
            || self.review.as_ref().is_some_and(Review::is_busy)
            || self.is_focusing()
    }

    pub fn is_focusing(&self) -> bool {
        self.typing.as_ref().is_some_and(Typing::is_starting)
            || self.list.wants_filter_focus
            || self.is_recipe_new
    }

    /// Brings everything that is derived from the document up to date, or starts to.
    pub fn begin_frame(&mut self, ctx: &egui::Context, prefs: &Preferences) {
        self.watch_typing(ctx);
        self.is_recipe_new &=
            matches!(self.mode, Mode::Previewing(_)) && self.document.primary().is_some();
        if !matches!(self.mode, Mode::Previewing(Recipe::Frame(_))) {
            self.view.come_back();
        }
        let is_held = ctx.input(|input| input.pointer.any_down() || !input.keys_down.is_empty());
        if !is_held && !ctx.text_edit_focused() {
            self.document.end_run();
        }
        self.list.refresh(&self.document, prefs.sort);
        let (revisions, content) = (self.revisions(), self.document.content());
        self.analysis.update(ctx, revisions, || {
            let (content, texture) = (content.clone(), self.texture_state.clone());
            move |_: &_| Analysis::of(&content, &texture)
        });
        match self.sheet.as_ref().filter(|_| self.shows_uncovered) {
            Some(sheet) => {
                _ = self.uncovered.update(ctx, revisions, || {
                    let (content, art) = (content.clone(), sheet.art.clone());
                    move |_: &_| uncovered::find(&content, &art)
                })
            }
            None => self.uncovered = Latest::default(),
        }
        self.update_mending(ctx);
        self.update_preview(ctx);
        self.update_review(ctx);
    }
}
