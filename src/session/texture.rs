//! The pixels under a session's boxes, and where they came from.

use crate::detect::{Settings, art_on};
use crate::document::watch::Watcher;
use crate::document::{Art, Document};
use crate::imageset::TextureState;
use crate::texture::{Reduced, Texture};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::task::Waker;

/// A texture, with the slow part of showing it done.
pub struct PreparedTexture {
    pub art: Art,
    /// The largest first.
    pub overviews: Arc<[Reduced]>,
}

impl PreparedTexture {
    pub(super) fn of(texture: Arc<Texture>, settings: &Settings) -> Self {
        Self::of_art(art_on(texture, settings))
    }

    pub(super) fn of_art(art: Art) -> Self {
        Self { overviews: Reduced::overviews(&art.texture).into(), art }
    }
}

#[derive(Default)]
pub struct ShownTexture {
    pub decoded: Option<PreparedTexture>,
    pub state: TextureState,
    pub watcher: Option<Watcher>,
    /// The `imagefile` and the folder for which the texture was last looked for.
    pub sought: (String, PathBuf),
    /// The `imagefile` that `state` is about. A search can be cancelled, or still to come.
    pub imagefile: String,
    /// Changes whenever the texture, or what counts as art on it, does.
    pub revision: u64,
    /// A repaint from outside, which waits for as long as there are unsaved pixels.
    pub held: Option<Arc<Texture>>,
    /// What another tab has saved to the same file, which is no repaint to review.
    pub expected: Option<Arc<Texture>>,
}

impl ShownTexture {
    /// Makes this the texture that the document's `imagefile` stands for, and watches its file.
    pub fn replace(
        &mut self,
        waker: &Waker,
        document: &Document,
        decoded: Option<PreparedTexture>,
        state: TextureState,
    ) {
        let watcher = decoded.as_ref().zip(state.located.clone()).map(|(decoded, located)| {
            let waker = waker.clone();
            Watcher::new(located, decoded.art.texture.clone(), move || waker.wake_by_ref())
        });
        let imagefile = document.header().imagefile.clone();
        let sought = (imagefile.clone(), document.folder().to_owned());
        *self = Self {
            decoded,
            state,
            watcher,
            sought,
            imagefile,
            revision: self.revision + 1,
            held: None,
            expected: None,
        };
    }

    /// Other pixels for the same file. Gives the old ones.
    pub fn repaint(&mut self, decoded: PreparedTexture) -> Option<PreparedTexture> {
        (self.state.bounds, self.revision) = (Some(decoded.art.bounds()), self.revision + 1);
        self.decoded.replace(decoded)
    }

    pub fn path(&self) -> Option<&Path> {
        self.state.located.as_ref().map(|located| located.path.as_path())
    }

    /// Its file, unless the document's `imagefile` has been changed since that was found.
    pub fn path_named_by(&self, document: &Document) -> Option<&Path> {
        self.path().filter(|_| self.imagefile == document.header().imagefile)
    }
}
