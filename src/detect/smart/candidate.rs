//! A box that may be an image.

use crate::detect::network::{Network, sigmoid};
use crate::geometry::Rect;

pub struct Candidate {
    pub rect: Rect,
    /// The screening network's inputs.
    pub features: Vec<f32>,
    pub chances: Chances,
    pub cut: Cut,
    /// The chance of the box that grew into this one, or 0.
    pub grown_from: f32,
}

/// What a network says of a box.
#[derive(Clone, Copy, Default)]
pub struct Chances {
    /// It is an image, give or take a little.
    pub image: f32,
    /// It is one to the pixel.
    pub exact: f32,
    /// Its art belongs to some image, and is no speck or blank.
    pub wanted: f32,
    /// It is a run of letters, or one letter, whichever of those the sheet's images are.
    pub word: f32,
    pub glyph: f32,
}

/// How a box came out of a larger one. The default is that it didn't.
#[derive(Clone, Copy, Default)]
pub struct Cut {
    /// How clean the cut is, from 0 to about 1.
    pub score: f32,
    /// The product of the scores of all the cuts that led to it.
    pub path_score: f32,
    pub siblings: f32,
    pub is_even: bool,
    pub depth: u8,
    /// From 1 for the level of the region that it is or was cut from.
    pub region: u8,
    /// Of the area of the box that the cutting began with.
    pub share: f32,
}

impl Candidate {
    pub fn screened(rect: Rect, cut: Cut, features: Vec<f32>, screen: &Network) -> Self {
        let chances = Chances::of(&screen.run(&features));
        Self { rect, features, chances, cut, grown_from: 0.0 }
    }
}

impl Chances {
    /// A network that is not trained yet has no outputs, and gives a low chance.
    pub fn of(logits: &[f32]) -> Self {
        let [image, exact, wanted, word, glyph] =
            std::array::from_fn(|at| logits.get(at).map_or(0.1, |&logit| sigmoid(logit)));
        Self { image, exact, wanted, word, glyph }
    }

    /// That it is a word or a glyph.
    pub fn as_text(self) -> f32 {
        self.word.max(self.glyph)
    }
}
