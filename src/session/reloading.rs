//! Keeping the right pixels under the boxes: when `imagefile` changes, when the user locates the
//! texture, and when a paint program saves it.

use super::banner::Banner;
use super::preferences::ToRemember;
use super::question::Question;
use super::review::Review;
use super::state::{Session, ViewRequest};
use super::texture::PreparedTexture;
use crate::base::files::{folder_of, same_file};
use crate::base::language::t;
use crate::base::{FileError, Progress};
use crate::document::watch::News;
use crate::document::{Art, Content, EditKind, follow};
use crate::imageset::TextureState;
use crate::imageset::locate::{
    Located, Spelling, find_texture, imagefile_from, load_texture, names_resource_group,
};
use crate::texture::Texture;
use std::path::PathBuf;
use std::sync::Arc;

pub fn follow_texture(session: &mut Session) {
    let (imagefile, folder) = (&session.document.header().imagefile, session.document.folder());
    let sought = &mut session.texture.sought;
    if (&sought.0, sought.1.as_path()) != (imagefile, folder) {
        *sought = (imagefile.clone(), folder.to_owned());
        look_for_texture(session);
    } else if let Some(texture) = take_repaint(session) {
        let (settings, expected) = (session.settings.clone(), session.texture.expected.take());
        let decode = move |_: &Progress| {
            (expected.is_some_and(|it| it == texture), PreparedTexture::of(texture, &settings))
        };
        session.start(t("Reloading the texture"), decode, show_repaint).can_cancel = false;
    }
}

/// Announces what has happened to the texture's file, and gives its newest pixels once they
/// would replace no unsaved ones.
fn take_repaint(session: &mut Session) -> Option<Arc<Texture>> {
    for news in session.texture.watcher.as_ref()?.take() {
        session.banners.retain(|banner| !matches!(banner, Banner::LostTexture(_)));
        match news {
            News::Repainted(texture) => {
                if session.texture.held.replace(texture).is_none()
                    && session.document.has_unsaved_pixels()
                {
                    session.banners.insert(0, Banner::RepaintHeld);
                }
            }
            News::Lost(error) => session.banners.insert(0, Banner::LostTexture(error)),
            News::Back => {}
        }
    }
    session.texture.held.take_if(|_| !session.document.has_unsaved_pixels())
}

fn show_repaint(session: &mut Session, (is_ours, decoded): (bool, PreparedTexture)) {
    if session.document.has_unsaved_pixels() {
        return session.texture.held = Some(decoded.art.texture);
    }
    session.document.forget_pixels();
    session.banners.retain(|banner| !matches!(banner, Banner::RepaintHeld));
    let Some(old) = session.texture.repaint(decoded).filter(|_| !is_ours) else { return };
    // If the last repaint is still under review, the boxes belong to the texture before it.
    session.review.get_or_insert_with(|| Review::new(session.document.content().clone(), old.art));
}

fn look_for_texture(session: &mut Session) {
    let Session { document, texture, settings, .. } = &*session;
    let (header, folder) = (document.header().clone(), document.folder().to_owned());
    let shown = texture.path().filter(|_| texture.decoded.is_some()).map(PathBuf::from);
    // Such a set has only moved. Its texture is in the group's folder, as it was.
    if names_resource_group(&header) && shown.is_some() && texture.path_named_by(document).is_some()
    {
        return;
    }
    let (imagefile, settings) = (header.imagefile.clone(), settings.clone());
    // Undo brings back a texture together with the boxes that were on it.
    let is_chosen =
        document.to_undo() == Some(EditKind::ChangeTexture) && document.to_redo().is_none();
    let boxed = boxed_art(session).filter(|_| is_chosen);
    let look = move |progress: &Progress| match (find_texture(&header.imagefile, &folder), shown) {
        (Some(located), Some(shown)) if same_file(&located.path, &shown) => Err(located),
        _ => {
            let (texture, state) = load_texture(&header, &folder, progress);
            let decoded = texture.map(|texture| PreparedTexture::of(texture.into(), &settings));
            let scaling = decoded.as_ref().and_then(|it| review_if_scaled(boxed, &it.art));
            Ok((decoded, state, scaling))
        }
    };
    session.start(t("Loading the texture"), look, move |session, found| match found {
        // Another search is still to come.
        _ if imagefile != session.document.header().imagefile => {}
        Ok((decoded, state, scaling)) => {
            show(session, decoded, state);
            session.review = scaling;
        }
        Err(same_texture) => {
            session.banners.retain(|banner| !matches!(banner, Banner::OtherPath(_)));
            session.texture.state.located = Some(same_texture);
            session.texture.imagefile = imagefile;
            session.texture.revision += 1;
        }
    });
}

/// The boxes, and the texture that they were made for.
fn boxed_art(session: &Session) -> Option<(Arc<Content>, Art)> {
    match &session.review {
        Some(review) => Some((review.content.clone(), review.old.clone())),
        None => Some((session.document.content().clone(), session.art()?.clone())),
    }
}

/// Another file may hold any art, so only a scaled copy is followed unasked.
fn review_if_scaled(boxed: Option<(Arc<Content>, Art)>, new: &Art) -> Option<Review> {
    let (content, old) = boxed?;
    follow::needs_scaling(&content, &old, new).then(|| Review::new(content, old))
}

fn show(session: &mut Session, decoded: Option<PreparedTexture>, state: TextureState) {
    session.document.forget_pixels();
    session.banners.retain(|banner| !banner.is_about_texture());
    session.banners.extend(decoded.is_none().then_some(Banner::NoTexture));
    session.texture.replace(&session.waker, &session.document, decoded, state);
    (session.review, session.view_request) = (None, Some(ViewRequest::Whole));
}

/// Shows the boxes on the texture at `path`, and leaves `imagefile` as it is.
pub fn locate_texture(session: &mut Session, path: PathBuf) {
    decode(session, path, |session, mut located, decoded, scaling| {
        session.to_remember.push(ToRemember::TextureFolder(folder_of(&located.path).to_owned()));
        let written = &session.document.header().imagefile;
        let banner = match imagefile_from(session.document.folder(), &located.path, written) {
            Ok(right) => (right != *written).then_some(Banner::OtherPath(right)),
            Err(error) => Some(Banner::Notice(error.to_string())),
        };
        if banner.is_some() {
            located.spelling = Spelling::OtherFolder;
        }
        let bounds = Some(decoded.art.bounds());
        let state = TextureState { located: Some(located), bounds, ..Default::default() };
        show(session, Some(decoded), state);
        session.banners.extend(banner);
        session.review = scaling;
    });
}

pub fn follow_from(session: &mut Session, older: PathBuf) {
    decode(session, older, |session, _, decoded, _| {
        session.review = Some(Review::new(session.document.content().clone(), decoded.art))
    });
}

/// `finish` also gets the review that would scale the boxes to this texture, if they need that.
fn decode(
    session: &mut Session,
    path: PathBuf,
    finish: fn(&mut Session, Located, PreparedTexture, Option<Review>),
) {
    let (settings, boxed) = (session.settings.clone(), boxed_art(session));
    let decode = move |progress: &Progress| -> Result<_, FileError> {
        let located = Located::new(path, Spelling::Exact);
        let texture = Texture::open_watched(&located.path, progress)?;
        let decoded = PreparedTexture::of(texture.into(), &settings);
        let scaling = review_if_scaled(boxed, &decoded.art);
        Ok((decoded, located, scaling))
    };
    session.start(t("Loading the texture"), decode, move |session, decoded| match decoded {
        Ok((decoded, file, scaling)) => finish(session, file, decoded, scaling),
        Err(error) => session.ask(Question::message(t("The texture can't be opened"), error)),
    });
}
