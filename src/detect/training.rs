//! What `training/train.py` needs of the detector. See `examples/evidence.rs`.

use super::smart::Model;
use super::{Detected, Detector, Settings};
use crate::base::Progress;
use crate::geometry::Rect;
use crate::texture::Texture;

/// Each candidate with its evidence for the first forest that `model` lacks.
pub fn evidence(texture: &Texture, model: &[u8]) -> Vec<(Rect, Vec<f32>)> {
    let (settings, model) = (Settings::default(), Model::read(model));
    let candidates =
        Detector::with_model(texture, &settings, &model).candidates(&Progress::default());
    candidates.into_iter().flatten().map(|candidate| (candidate.rect, candidate.evidence)).collect()
}

/// What [`detect`](super::detect) gives by default, with another model.
pub fn boxes(texture: &Texture, model: &[u8]) -> Vec<Detected> {
    let (settings, model) = (Settings::default(), Model::read(model));
    let found = Detector::with_model(texture, &settings, &model).run(None, &Progress::default());
    found.map(|(boxes, _)| boxes).unwrap_or_default()
}
