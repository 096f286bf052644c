//! Finding images by look: what each one looks like in a few cells, and which are nearest to a picture.

mod cells;
mod screenshot;
mod signature;

pub use signature::Appearance;

use crate::base::Progress;
use crate::texture::Texture;
use screenshot::Screenshot;

/// What is looked for.
pub enum Sought {
    /// Art whose outline is known.
    Sprite(Appearance),
    /// Art somewhere on a background.
    Screenshot(Screenshot),
}

impl Sought {
    /// `None` if nothing is visible in it.
    pub fn in_picture(picture: &Texture) -> Option<Self> {
        match picture.pixels().iter().all(|pixel| pixel[3] == u8::MAX) {
            true => Some(Self::Screenshot(Screenshot::of(picture))),
            false => Appearance::of(picture, picture.bounds()).map(Self::Sprite),
        }
    }

    /// The places in `candidates`, the nearest first.
    pub fn rank(&self, candidates: &[&Appearance], progress: &Progress) -> Vec<usize> {
        match self {
            Self::Screenshot(screenshot) => screenshot.rank(candidates, progress),
            Self::Sprite(sprite) => {
                let distances = candidates.iter().map(|it| sprite.distance(it));
                let mut order = Vec::from_iter(distances.enumerate());
                order.sort_by(|a, b| a.1.total_cmp(&b.1));
                order.into_iter().map(|(place, _)| place).collect()
            }
        }
    }
}
