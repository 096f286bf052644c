//! Keeping the right pixels under the boxes: when `imagefile` changes, when the user locates the
//! texture, and when a paint program saves it.

use super::editor::Editor;
use super::panels::banners::Banner;
use super::panels::review::Review;
use super::thumbnails::Thumbnails;
use super::tiles::{Overview, Tiles};
use super::workspace::Workspace;
use crate::base::files::same_file;
use crate::base::{FileError, Progress};
use crate::detect::Settings;
use crate::document::Art;
use crate::document::watch::{News, Watcher};
use crate::imageset::TextureState;
use crate::imageset::locate::{
    Located, Spelling, find_texture, imagefile_from, load_texture, names_resource_group,
};
use crate::texture::Texture;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A texture, with the slow part of showing it done.
pub struct Decoded {
    art: Art,
    overview: Overview,
}

impl Decoded {
    pub fn of(texture: Arc<Texture>, settings: &Settings) -> Self {
        Self { overview: Overview::of(&texture), art: settings.art(texture) }
    }
}

/// The texture on show.
pub struct Sheet {
    pub art: Art,
    pub tiles: Tiles,
    pub thumbnails: Thumbnails,
    watcher: Option<Watcher>,
}

impl Sheet {
    fn new(
        ctx: &egui::Context,
        Decoded { art, overview }: Decoded,
        watcher: Option<Watcher>,
    ) -> Self {
        let texture = art.texture.clone();
        Self {
            tiles: Tiles::new(ctx, texture.clone(), overview),
            thumbnails: Thumbnails::new(texture),
            art,
            watcher,
        }
    }
}

impl Workspace {
    pub fn set_texture(
        &mut self,
        ctx: &egui::Context,
        decoded: Option<Decoded>,
        state: TextureState,
    ) {
        self.sheet = decoded.map(|decoded| {
            let watcher = state.located.as_ref().map(|located| {
                let ctx = ctx.clone();
                Watcher::new(located.clone(), decoded.art.texture.clone(), move || {
                    ctx.request_repaint()
                })
            });
            Sheet::new(ctx, decoded, watcher)
        });
        self.banners.retain(|banner| !banner.is_about_texture());
        self.texture_imagefile.clone_from(&self.document.header().imagefile);
        self.banners.extend(self.sheet.is_none().then_some(Banner::NoTexture));
        (self.texture_state, self.review) = (state, None);
        self.art_revision += 1;
        self.view.fit();
    }

    /// The texture's file, unless `imagefile` has been changed since that was found.
    pub fn named_texture_path(&self) -> Option<&Path> {
        self.texture_path().filter(|_| self.texture_imagefile == self.document.header().imagefile)
    }

    /// Announces what has happened to the texture's file, and gives its newest pixels.
    fn take_repaint(&mut self) -> Option<Arc<Texture>> {
        let mut repaint = None;
        for news in self.sheet.as_ref()?.watcher.as_ref()?.take() {
            self.banners.retain(|banner| !matches!(banner, Banner::LostTexture(_)));
            match news {
                News::Repainted(texture) => repaint = Some(texture),
                News::Lost(error) => self.banners.insert(0, Banner::LostTexture(error)),
                News::Back => {}
            }
        }
        repaint
    }
}

impl Editor {
    pub(super) fn follow_texture(&mut self) {
        let is_free = self.is_free();
        let Some(work) = self.work.as_mut().filter(|work| is_free && work.gesture.is_ready())
        else {
            return;
        };
        let (header, folder) = (work.document.header(), work.document.folder());
        let settings = work.settings.clone();
        if (&work.texture_source.0, work.texture_source.1.as_path()) != (&header.imagefile, folder)
        {
            work.texture_source = (header.imagefile.clone(), folder.to_owned());
            self.look_for_texture(settings);
        } else if let Some(texture) = work.take_repaint() {
            let decode = move |_: &Progress| Decoded::of(texture, &settings);
            self.start("Reloading the texture", decode, Self::show_repaint).can_cancel = false;
        }
    }

    fn look_for_texture(&mut self, settings: Settings) {
        let Some(work) = &self.work else { return };
        let (header, folder) = (work.document.header().clone(), work.document.folder().to_owned());
        let shown = work.texture_path().filter(|_| work.sheet.is_some()).map(PathBuf::from);
        // Such a set has only moved. Its texture is in the group's folder, as it was.
        if names_resource_group(&header) && shown.is_some() && work.named_texture_path().is_some() {
            return;
        }
        let look =
            move |progress: &Progress| match (find_texture(&header.imagefile, &folder), shown) {
                (Some(located), Some(shown)) if same_file(&located.path, &shown) => Err(located),
                _ => {
                    let (texture, state) = load_texture(&header, &folder, progress);
                    Ok((texture.map(|texture| Decoded::of(texture.into(), &settings)), state))
                }
            };
        self.start("Loading the texture", look, |editor, found| match (&mut editor.work, found) {
            (Some(work), Ok((decoded, state))) => work.set_texture(&editor.ctx, decoded, state),
            (Some(work), Err(same_texture)) => {
                work.banners.retain(|banner| !matches!(banner, Banner::OtherPath(_)));
                work.texture_state.located = Some(same_texture);
                work.texture_imagefile.clone_from(&work.document.header().imagefile);
                work.art_revision += 1;
            }
            (None, _) => {}
        });
    }

    fn show_repaint(&mut self, decoded: Decoded) {
        let Some((old, work)) =
            self.work.as_mut().and_then(|work| Some((work.sheet.take()?, work)))
        else {
            return;
        };
        work.texture_state.bounds = Some(decoded.art.bounds());
        work.sheet = Some(Sheet::new(&self.ctx, decoded, old.watcher));
        work.art_revision += 1;
        // If the last repaint is still under review, the boxes belong to the texture before it.
        work.review.get_or_insert_with(|| Review::new(work.document.content().clone(), old.art));
    }

    /// Shows the boxes on the texture at `path`, and leaves `imagefile` as it is.
    pub(super) fn locate_texture(&mut self, path: PathBuf) {
        self.decode(path, |work, ctx, mut located, decoded| {
            let written = &work.document.header().imagefile;
            let banner = match imagefile_from(work.document.folder(), &located.path, written) {
                Ok(right) => (right != *written).then_some(Banner::OtherPath(right)),
                Err(error) => Some(Banner::Notice(error.to_string())),
            };
            if banner.is_some() {
                located.spelling = Spelling::OtherFolder;
            }
            let bounds = Some(decoded.art.bounds());
            let state = TextureState { located: Some(located), bounds, ..Default::default() };
            work.set_texture(ctx, Some(decoded), state);
            work.banners.extend(banner);
        });
    }

    pub(super) fn follow_from(&mut self, older: PathBuf) {
        self.decode(older, |work, _, _, decoded| {
            work.review = Some(Review::new(work.document.content().clone(), decoded.art))
        });
    }

    fn decode(
        &mut self,
        path: PathBuf,
        finish: fn(&mut Workspace, &egui::Context, Located, Decoded),
    ) {
        let Some(settings) = self.work.as_ref().map(|work| work.settings.clone()) else { return };
        let decode = move |progress: &Progress| {
            let located = Located::new(path, Spelling::Exact);
            let texture = Texture::open_watched(&located.path, progress)?;
            Ok((Decoded::of(texture.into(), &settings), located))
        };
        self.start("Loading the texture", decode, move |editor, decoded: Result<_, FileError>| {
            match (&mut editor.work, decoded) {
                (Some(work), Ok((decoded, file))) => finish(work, &editor.ctx, file, decoded),
                (_, Err(error)) => editor.report("The texture can't be opened", error),
                (None, _) => {}
            }
        });
    }
}
