//! Tells art from background where the user has not said how.
//!
//! The plain reading is alpha, or on an opaque sheet the border's colour. A rival reading takes
//! its place if there is evidence for it and it parts the sheet into several images.

mod checkerboard;
mod guides;
mod haze;
mod key;
mod mat;
mod noise;
mod sampling;
mod separators;
mod shading;

use super::{Settings, islands};
use crate::geometry::Rect;
use crate::texture::{ArtRule, Background, Mask, Pixel, Texture};
pub(super) use key::Key;
use sampling::share;
pub(super) use sampling::{distance, rgb};

/// Up to this alpha a pixel can hardly be seen, so it joins nothing.
pub(super) const FAINT_ALPHA: u8 = 15;
/// A colour is the background only if it makes up this share of the border.
const LEAST_BORDER_SHARE: f32 = 0.3;
/// A rival must give this many islands with a side of `SMALLEST_IMAGE`.
const FEWEST_IMAGES: usize = 3;
const SMALLEST_IMAGE: i32 = 8;
/// More islands than this are a texture's grain, and no hint at images.
const MOST_HINTS: usize = 4096;

/// The art of a whole texture. The public fields are those of [`Sheet`](super::sheet::Sheet).
pub(super) struct Separation {
    pub rule: ArtRule,
    pub mask: Mask,
    pub is_noisy: bool,
    pub hints: Vec<Rect>,
    pub ruled: Vec<Rect>,
    /// What lies within any padding or frame.
    inner: Rect,
}

pub(super) fn separate(texture: &Texture, settings: &Settings) -> Separation {
    let border = settings.background.colour_in(texture);
    let plain = || {
        let rule = plain_rule(texture, settings, border);
        let mut plain = Separation::flat(texture, settings, rule);
        if settings.background != Background::None {
            guides::remove(texture, &mut plain);
        }
        plain
    };
    let mut chosen = match rival(texture, settings, border) {
        Some(rival) if parts_images(&rival.mask) => rival,
        Some(rival) => Separation { hints: images(&rival.mask), ..plain() },
        None => plain(),
    };
    chosen.hints.truncate(MOST_HINTS);
    chosen
}

/// The `rule` of [`separate`], which on most sheets takes no mask to find.
pub(super) fn rule(texture: &Texture, settings: &Settings) -> ArtRule {
    let border = settings.background.colour_in(texture);
    let rival = rival(texture, settings, border).filter(|rival| parts_images(&rival.mask));
    rival.map_or_else(|| plain_rule(texture, settings, border), |rival| rival.rule)
}

fn plain_rule(texture: &Texture, settings: &Settings, border: Option<[u8; 3]>) -> ArtRule {
    let credible = |colour: [u8; 3]| {
        let rows =
            noise::distances(texture, texture.bounds(), |_, _, pixel| distance(pixel, colour));
        let noise = noise::tolerance(&rows);
        let is_credible = settings.background != Background::Auto
            || share(sampling::outline(texture, texture.bounds()), colour) >= LEAST_BORDER_SHARE
                && noise::is_flat(&rows, noise);
        is_credible.then_some((colour, noise))
    };
    let (background, noise) = border.and_then(credible).unzip();
    with_settings(settings, background, noise.unwrap_or(0))
}

fn with_settings(settings: &Settings, background: Option<[u8; 3]>, tolerance: u8) -> ArtRule {
    ArtRule {
        alpha: settings.alpha.unwrap_or(FAINT_ALPHA),
        background,
        tolerance: settings.tolerance.unwrap_or(tolerance),
    }
}

/// `border` is the main colour of the border, if the texture is opaque.
fn rival(texture: &Texture, settings: &Settings, border: Option<[u8; 3]>) -> Option<Separation> {
    if settings.background != Background::Auto {
        return None;
    }
    let mut rival = match border {
        None => separators::separate(texture, settings)
            .or_else(|| mat::among_clear_pixels(texture, settings))
            .or_else(|| haze::separate(texture, settings)),
        Some(border) => checkerboard::separate(texture, settings, border)
            .or_else(|| mat::inside_padding(texture, settings))
            .or_else(|| shading::separate(texture, settings, border)),
    }?;
    if rival.ruled.is_empty() {
        guides::remove(texture, &mut rival);
    }
    Some(rival)
}

fn images(mask: &Mask) -> Vec<Rect> {
    let mut images = Vec::new();
    islands::label(mask, |island: Rect| {
        images.extend((island.longer_side() >= SMALLEST_IMAGE).then_some(island));
    });
    images
}

/// Whether there are several images, of which none spreads over most of the others.
fn parts_images(mask: &Mask) -> bool {
    let images = images(mask);
    let all = Rect::around(images.iter().copied()).map_or(0, Rect::area);
    images.len() >= FEWEST_IMAGES && images.iter().all(|image| 3 * image.area() <= 2 * all)
}

impl Separation {
    fn new(rule: ArtRule, mask: Mask) -> Self {
        let inner = mask.bounds();
        Self { rule, mask, is_noisy: false, hints: Vec::new(), ruled: Vec::new(), inner }
    }

    /// On a background that is clear or of one colour.
    fn flat(texture: &Texture, settings: &Settings, rule: ArtRule) -> Self {
        let mut mask = rule.mask(texture, texture.bounds());
        let is_noisy = settings.tolerance.is_none() && rule.tolerance > 0;
        if is_noisy {
            noise::clear_ripples(texture, rule, &mut mask);
        }
        Self { is_noisy, ..Self::new(rule, mask) }
    }

    /// On a background that changes from place to place. `distance` is a pixel's from it, and is
    /// up to `slack` without any noise. `colours` are some that the background has.
    fn varying(
        texture: &Texture,
        settings: &Settings,
        colours: &[Pixel],
        slack: u8,
        distance: impl Fn(i32, i32, Pixel) -> u8 + Sync,
    ) -> Self {
        let bounds = texture.bounds();
        let rows = noise::distances(texture, bounds, |x, y, pixel| {
            distance(x, y, pixel).saturating_sub(slack)
        });
        let tolerance = settings.tolerance.unwrap_or_else(|| slack + noise::tolerance(&rows));
        let mask = Mask::from_rows(bounds.width, bounds.height, |y, bits| {
            for (x, &pixel) in texture.row(bounds, y).iter().enumerate() {
                bits[x / 64] |= u64::from(distance(x as i32, y, pixel) > tolerance) << (x % 64);
            }
        });
        let (middle, reach) = sampling::spread(colours);
        let rule = with_settings(settings, Some(middle), reach.saturating_add(tolerance));
        Self::new(rule, mask)
    }
}
