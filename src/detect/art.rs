//! What counts as art under a detection's settings.

use super::{Method, Settings, backdrop};
use crate::texture::{Art, ArtRule, Texture};
use std::sync::Arc;

pub fn art_on(texture: Arc<Texture>, settings: &Settings) -> Art {
    Art { rule: art_rule(&texture, settings), texture }
}

pub fn art_rule(texture: &Texture, settings: &Settings) -> ArtRule {
    if matches!(settings.method, Method::Smart | Method::Grid) {
        return backdrop::rule(texture, settings);
    }
    ArtRule {
        alpha: settings.alpha.unwrap_or(0),
        background: settings.background.colour_in(texture),
        tolerance: settings.tolerance.unwrap_or(0),
    }
}
