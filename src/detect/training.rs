//! What `training/train.py` needs of the detector. See `examples/evidence.rs`.

use super::smart::{self, Model};
use super::{Detected, Settings};
use crate::base::Progress;
use crate::geometry::Rect;
use crate::texture::Texture;

/// Each candidate with its evidence for the first forest that `model` lacks.
pub fn evidence(texture: &Texture, model: &[u8]) -> Vec<(Rect, Vec<f32>)> {
    let settings = Settings::default();
    let sheet = super::sheet::Sheet::new(texture, texture.bounds(), &settings);
    let weighed = smart::weigh(&sheet, &settings, &Model::read(model), &Progress::default());
    let candidates = weighed.into_iter().flat_map(|weighed| weighed.candidates);
    candidates.map(|candidate| (candidate.rect, candidate.evidence)).collect()
}

/// What [`detect`](super::detect) gives by default, with another model.
pub fn boxes(texture: &Texture, model: &[u8]) -> Vec<Detected> {
    let (settings, progress) = (Settings::default(), Progress::default());
    super::detect_with(texture, &settings, &Model::read(model), &progress).unwrap_or_default()
}

/// In percent.
pub fn confidence(found: Detected) -> u8 {
    found.confidence
}
