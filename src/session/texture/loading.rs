//! The jobs that find and decode a texture.

use super::action::{Loaded, TextureAction};
use super::prepared::PreparedTexture;
use super::review::Review;
use crate::base::files::{folder_of, same_file};
use crate::base::language::t;
use crate::base::{FileError, Progress};
use crate::detect::Settings;
use crate::document::edits::follow;
use crate::document::{Art, Content, Document};
use crate::imageset::TextureState;
use crate::imageset::locate::{Located, Spelling, find_texture, imagefile_from, load_texture};
use crate::session::effect::Effect;
use crate::session::event::Event;
use crate::session::notices::Banner;
use crate::session::preferences::ToRemember;
use crate::texture::Texture;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The boxes, and the texture that they were made on.
pub type BoxedArt = (Arc<Content>, Art);

/// Loads the file that `imagefile` names, unless that is the file `shown`.
pub fn named_by(
    document: &Document,
    shown: Option<PathBuf>,
    settings: Settings,
    boxed: Option<BoxedArt>,
) -> Effect {
    let (header, folder) = (document.header().clone(), document.folder().to_owned());
    Effect::job(t("Loading the texture"), move |progress| {
        if let Some((located, shown)) = find_texture(&header.imagefile, &folder).zip(shown)
            && same_file(&located.path, &shown)
        {
            return TextureAction::FoundAgain(header.imagefile, located).into();
        }
        let (texture, state) = load_texture(&header, &folder, progress);
        let texture = texture.map(|texture| PreparedTexture::of(texture.into(), &settings));
        let review = texture.as_ref().and_then(|it| review_if_scaled(boxed, &it.art));
        let loaded = Loaded { imagefile: header.imagefile, texture, state, review };
        TextureAction::Loaded(loaded.into()).into()
    })
}

/// Loads the file that the user has pointed out, and offers to make `imagefile` lead to it.
pub fn chosen(
    path: PathBuf,
    document: &Document,
    settings: Settings,
    boxed: Option<BoxedArt>,
) -> Effect {
    let (imagefile, folder) = (document.header().imagefile.clone(), document.folder().to_owned());
    Effect::job(t("Loading the texture"), move |progress| {
        let mut located = Located::new(path, Spelling::Exact);
        let texture = match decode(&located.path, &settings, progress) {
            Ok(texture) => texture,
            Err(error) => return not_opened(&error),
        };
        let banner = match imagefile_from(&folder, &located.path, &imagefile) {
            Ok(right) => (right != imagefile).then_some(Banner::OtherPath(right)),
            Err(error) => Some(Banner::Notice(error.to_string())),
        };
        if banner.is_some() {
            located.spelling = Spelling::OtherFolder;
        }
        let place = ToRemember::TextureFolder(folder_of(&located.path).to_owned());
        let (review, bounds) = (review_if_scaled(boxed, &texture.art), Some(texture.art.bounds()));
        let state = TextureState { located: Some(located), bounds, ..Default::default() };
        let loaded = Loaded { imagefile, texture: Some(texture), state, review };
        Effect::Workspace(Event::Remember(place))
            .and(TextureAction::Loaded(loaded.into()))
            .and(banner.map_or(Effect::None, Effect::ShowBanner))
    })
}

pub fn older(path: PathBuf, settings: Settings) -> Effect {
    Effect::job(t("Loading the texture"), move |progress| {
        match decode(&path, &settings, progress) {
            Ok(texture) => TextureAction::OlderLoaded(texture.art).into(),
            Err(error) => not_opened(&error),
        }
    })
}

fn decode(
    path: &Path,
    settings: &Settings,
    progress: &Progress,
) -> Result<PreparedTexture, FileError> {
    Ok(PreparedTexture::of(Texture::open_watched(path, progress)?.into(), settings))
}

fn not_opened(error: &FileError) -> Effect {
    Effect::alert(t("The texture can't be opened"), error)
}

/// Another file may hold any sprites, so only a scaled copy is reviewed unasked.
fn review_if_scaled(boxed: Option<BoxedArt>, new: &Art) -> Option<Review> {
    let (content, old) = boxed?;
    follow::needs_scaling(&content, &old, new).then(|| Review::new(content, old))
}
