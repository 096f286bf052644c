//! The texture as part of a document. It becomes one with the first edit of its pixels.

use crate::texture::{Delta, Fingerprint, Texture};
use std::sync::Arc;

#[derive(Clone)]
pub struct Pixels {
    pub texture: Arc<Texture>,
    pub(super) print: Fingerprint,
    /// What the texture's file holds, as far as is known. `None` until there is one.
    pub(super) on_disk: Option<Fingerprint>,
}

/// A change of pixels that has not been made yet.
#[derive(Clone, Debug)]
pub struct Repaint {
    pub from: Arc<Texture>,
    pub to: Arc<Texture>,
    pub(super) step: Arc<PixelStep>,
}

/// What the history keeps of one.
#[derive(Debug)]
pub struct PixelStep {
    pub delta: Delta,
    /// Before and after.
    pub(super) prints: [Fingerprint; 2],
}

impl Pixels {
    pub(super) fn new(texture: Texture, on_disk: Option<Fingerprint>) -> Self {
        Self { print: Fingerprint::of(&texture), texture: texture.into(), on_disk }
    }

    pub fn has_file(&self) -> bool {
        self.on_disk.is_some()
    }

    pub(super) fn is_saved(&self) -> bool {
        self.on_disk == Some(self.print)
    }
}

impl Repaint {
    /// `None` if they are the same.
    pub fn new(from: &Arc<Texture>, to: Texture) -> Option<Self> {
        let prints = || [from, &to].map(Fingerprint::of);
        let (delta, prints) = rayon::join(|| Delta::between(from, &to), prints);
        (!delta.is_empty()).then(|| Self {
            from: from.clone(),
            to: to.into(),
            step: PixelStep { delta, prints }.into(),
        })
    }
}
