//! The texture under a session's boxes. It is loaded again when `imagefile` changes, when the user
//! locates it, and when a paint program saves it.

mod action;
mod loading;
mod prepared;
mod review;

pub use action::TextureAction;
pub use prepared::PreparedTexture;
pub use review::{Review, ReviewAction, ReviewedChange};

use super::edit::{EditAction, SAVE_PIXELS_FIRST};
use super::effect::{Effect, ViewRequest};
use super::notices::{Banner, Purpose};
use crate::base::language::t;
use crate::detect::Settings;
use crate::document::watch::{News, Watcher};
use crate::document::{Art, Document, EditKind};
use crate::imageset::TextureState;
use crate::imageset::locate::{Located, Spelling, names_resource_group};
use crate::texture::{FileKind, Texture};
use action::Loaded;
use loading::BoxedArt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::task::Waker;

pub struct SetTexture {
    waker: Waker,
    prepared: Option<PreparedTexture>,
    state: TextureState,
    /// The detection settings, which decide what is background.
    settings: Settings,
    /// Changes whenever the texture, or what is background on it, does.
    revision: u64,
    watcher: Option<Watcher>,
    /// The `imagefile` and the folder for which the texture was last looked for.
    sought: (String, PathBuf),
    /// The `imagefile` that `state` is about. A search can be cancelled, or still to come.
    imagefile: String,
    /// New pixels from disk, which wait for as long as there are unsaved ones here.
    held: Option<Arc<Texture>>,
    /// What another tab has saved to the same file, which needs no review.
    expected: Option<Arc<Texture>>,
    review: Option<Review>,
}

impl SetTexture {
    pub fn new(
        waker: Waker,
        document: &Document,
        prepared: Option<PreparedTexture>,
        state: TextureState,
        settings: Settings,
    ) -> Self {
        let mut texture = Self {
            waker,
            prepared,
            state,
            settings,
            revision: 0,
            watcher: None,
            sought: Default::default(),
            imagefile: String::new(),
            held: None,
            expected: None,
            review: None,
        };
        texture.watch_file(document);
        texture
    }

    pub fn prepared(&self) -> Option<&PreparedTexture> {
        self.prepared.as_ref()
    }

    pub fn art(&self) -> Option<&Art> {
        self.prepared().map(|prepared| &prepared.art)
    }

    pub fn state(&self) -> &TextureState {
        &self.state
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn review(&self) -> Option<&Review> {
        self.review.as_ref()
    }

    pub fn path(&self) -> Option<&Path> {
        self.state.located.as_ref().map(|located| located.path.as_path())
    }

    /// Its file, unless the document's `imagefile` has been changed since that was found.
    pub fn path_named_by(&self, document: &Document) -> Option<&Path> {
        self.path().filter(|_| self.imagefile == document.header().imagefile)
    }

    /// Another tab has saved these pixels to this texture's file.
    pub fn expect(&mut self, pixels: Arc<Texture>) {
        self.expected = Some(pixels);
    }

    pub fn update(&mut self, action: TextureAction, document: &Document) -> Effect {
        let (settings, folder) = (self.settings.clone(), document.folder().join(""));
        match action {
            TextureAction::Locate | TextureAction::CompareWithOlder
                if document.has_unsaved_pixels() =>
            {
                return Effect::tell(t(SAVE_PIXELS_FIRST));
            }
            TextureAction::Locate => {
                return Effect::ask_path(Purpose::Texture, folder, |path, _| {
                    TextureAction::Load(path).into()
                });
            }
            TextureAction::CompareWithOlder => {
                return Effect::ask_path(Purpose::OlderTexture, folder, |path, _| {
                    loading::older(path, settings)
                });
            }
            TextureAction::Load(path) => {
                return loading::chosen(path, document, settings, self.boxed_art(document));
            }
            TextureAction::Loaded(loaded) => return self.show(*loaded, document),
            TextureAction::Reloaded { texture, is_from_other_tab } => {
                return self.reload(texture, is_from_other_tab, document);
            }
            TextureAction::Saved(located, kind) => return self.mark_saved(located, kind, document),
            TextureAction::FoundAgain(imagefile, located) => {
                if imagefile == document.header().imagefile {
                    (self.state.located, self.imagefile) = (Some(located), imagefile);
                    self.revision += 1;
                    return Effect::HideBanners(|banner| matches!(banner, Banner::OtherPath(_)));
                }
            }
            TextureAction::OlderLoaded(art) => {
                self.review = Some(Review::new(document.content().clone(), art))
            }
            TextureAction::Painted(texture) => _ = self.replace_pixels(texture),
            TextureAction::UseSettings(settings, rule) => {
                self.prepared.iter_mut().for_each(|prepared| prepared.art.rule = rule);
                (self.settings, self.revision) = (settings, self.revision + 1);
            }
        }
        Effect::None
    }

    pub fn update_review(&mut self, action: ReviewAction) -> Effect {
        let Some(review) = &mut self.review else { return Effect::None };
        match action {
            ReviewAction::Show(index) => return review.show(index),
            ReviewAction::Accept => return review.accept(),
            ReviewAction::Tick(only, is_wanted) => review.tick(only, is_wanted),
            ReviewAction::Dismiss => self.review = None,
        }
        Effect::None
    }

    pub fn refresh_review(&mut self) -> Effect {
        let (Some(review), Some(prepared)) = (&mut self.review, &self.prepared) else {
            return Effect::None;
        };
        let ending = review.refresh(&self.waker, (&prepared.art, self.revision), &self.settings);
        ending.map_or(Effect::None, |message| Effect::Tell(message).and(ReviewAction::Dismiss))
    }

    /// Starts loading if `imagefile` or the file itself has changed.
    pub fn follow_file(&mut self, document: &Document) -> Effect {
        let (imagefile, folder) = (&document.header().imagefile, document.folder());
        if (&self.sought.0, self.sought.1.as_path()) != (imagefile, folder) {
            self.sought = (imagefile.clone(), folder.to_owned());
            return self.load_named(document);
        }
        let banners = self.take_news(document.has_unsaved_pixels());
        let Some(pixels) = self.held.take_if(|_| !document.has_unsaved_pixels()) else {
            return banners;
        };
        let (settings, expected) = (self.settings.clone(), self.expected.take());
        banners.and(Effect::uncancellable_job(t("Reloading the texture"), move || {
            let is_from_other_tab = expected.is_some_and(|it| it == pixels);
            let texture = PreparedTexture::of(pixels, &settings);
            TextureAction::Reloaded { texture, is_from_other_tab }.into()
        }))
    }

    /// Holds the newest pixels from the watcher, and gives the banners for what it has seen.
    fn take_news(&mut self, has_unsaved_pixels: bool) -> Effect {
        let mut banners = Effect::None;
        for news in self.watcher.iter().flat_map(Watcher::take) {
            let banner = match news {
                News::Repainted(pixels) => {
                    let is_first = self.held.replace(pixels).is_none();
                    Effect::ShowBanner(Banner::RepaintHeld).only_if(is_first && has_unsaved_pixels)
                }
                News::Lost(error) => Effect::ShowBanner(Banner::LostTexture(error)),
                News::Back => Effect::None,
            };
            banners = banners
                .and(Effect::HideBanners(|it| matches!(it, Banner::LostTexture(_))))
                .and(banner);
        }
        banners
    }

    fn load_named(&self, document: &Document) -> Effect {
        let shown = self.path().filter(|_| self.prepared.is_some()).map(PathBuf::from);
        // Such a set has only moved. Its texture is in the group's folder, as it was.
        if names_resource_group(document.header())
            && shown.is_some()
            && self.path_named_by(document).is_some()
        {
            return Effect::None;
        }
        // Undo brings back a texture together with the boxes that were on it.
        let is_chosen =
            document.to_undo() == Some(EditKind::ChangeTexture) && document.to_redo().is_none();
        let boxed = self.boxed_art(document).filter(|_| is_chosen);
        loading::named_by(document, shown, self.settings.clone(), boxed)
    }

    fn boxed_art(&self, document: &Document) -> Option<BoxedArt> {
        match &self.review {
            Some(review) => Some((review.content.clone(), review.old.clone())),
            None => Some((document.content().clone(), self.art()?.clone())),
        }
    }

    fn show(&mut self, loaded: Loaded, document: &Document) -> Effect {
        // Otherwise another search is still to come.
        if loaded.imagefile != document.header().imagefile {
            return Effect::None;
        }
        (self.prepared, self.state, self.review) = (loaded.texture, loaded.state, loaded.review);
        self.watch_file(document);
        Effect::HideBanners(Banner::is_about_texture)
            .and(Effect::ShowBanner(Banner::NoTexture).only_if(self.prepared.is_none()))
            .and(EditAction::ForgetPixels)
            .and(Effect::View(ViewRequest::Whole))
    }

    fn reload(
        &mut self,
        texture: PreparedTexture,
        is_from_other_tab: bool,
        document: &Document,
    ) -> Effect {
        if document.has_unsaved_pixels() {
            self.held = Some(texture.art.texture);
            return Effect::None;
        }
        if let Some(old) = self.replace_pixels(texture).filter(|_| !is_from_other_tab) {
            // If the last change is still under review, the boxes belong to the texture before it.
            self.review.get_or_insert_with(|| Review::new(document.content().clone(), old.art));
        }
        Effect::HideBanners(|it| matches!(it, Banner::RepaintHeld)).and(EditAction::ForgetPixels)
    }

    fn mark_saved(
        &mut self,
        mut located: Located,
        kind: Option<FileKind>,
        document: &Document,
    ) -> Effect {
        // A wrong spelling is gone with the old file's name, and a resource group's folder is not.
        let old = self.state.located.take();
        let old = old.filter(|it| it.path == located.path || it.spelling == Spelling::OtherFolder);
        located.spelling = old.map_or(Spelling::Exact, |old| old.spelling);
        let bounds = self.state.bounds;
        self.state = TextureState { located: Some(located), kind, bounds, ..Default::default() };
        self.watch_file(document);
        Effect::HideBanners(|it| matches!(it, Banner::RepaintHeld | Banner::LostTexture(_)))
    }

    /// Takes `state` as what the document's `imagefile` stands for, and watches that file.
    fn watch_file(&mut self, document: &Document) {
        self.watcher = self.art().zip(self.state.located.clone()).map(|(art, located)| {
            let waker = self.waker.clone();
            Watcher::new(located, art.texture.clone(), move || waker.wake_by_ref())
        });
        self.imagefile.clone_from(&document.header().imagefile);
        self.sought = (self.imagefile.clone(), document.folder().to_owned());
        (self.held, self.expected, self.revision) = (None, None, self.revision + 1);
    }

    /// Gives the old ones.
    fn replace_pixels(&mut self, texture: PreparedTexture) -> Option<PreparedTexture> {
        (self.state.bounds, self.revision) = (Some(texture.art.bounds()), self.revision + 1);
        self.prepared.replace(texture)
    }
}
