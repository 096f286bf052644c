//! A faint alpha over most of a sheet, as a soft eraser or a hidden layer leaves.

use super::sampling::{samples, share_of};
use super::{FAINT_ALPHA, Separation};
use crate::detect::Settings;
use crate::texture::{ArtRule, Texture};

const STRONGEST: u8 = 44;

pub(super) fn separate(texture: &Texture, settings: &Settings) -> Option<Separation> {
    let alphas = Vec::from_iter(samples(texture, texture.bounds()).map(|pixel| pixel[3]));
    let share = |from: u8, to: u8| share_of(&alphas, |alpha| (from..=to).contains(alpha));
    // Glows have every alpha up to their bodies', and a haze ends.
    let ends_at = |&top: &u8| 12.0 * share(top + 1, top + 16) < share(top - 15, top);
    let top = (FAINT_ALPHA + 1..=STRONGEST).find(ends_at)?;
    let is_haze = share(1, top) >= 0.4 && share(FAINT_ALPHA + 1, top + 8) >= 0.02;
    let rule = ArtRule { alpha: top + 8, ..ArtRule::default() };
    (is_haze && settings.alpha.is_none()).then(|| Separation::flat(texture, settings, rule))
}
