//! The background as something to take off: its colour at each place, and its noise.
//!
//! Detection wants several images as evidence. Here the user has said that there is a background,
//! so one sprite is enough.

use super::checkerboard::Board;
use super::sampling::{self, ALIKE, distance, share_of};
use super::shading::{self, Shading};
use super::{LEAST_BORDER_SHARE, noise, separate};
use crate::detect::Settings;
use crate::geometry::Rect;
use crate::texture::{Background, Pixel, Texture};

/// From this spread of its channels a colour was chosen as a key, and is unlikely in the art.
const VIVID: u8 = 48;
/// On a tightly packed sheet little of the border is bare, but that is of exactly one colour.
const LEAST_EXACT_SHARE: f32 = 0.1;
/// Grain moves no pixel further than this.
const ROUGHEST_GRAIN: u8 = 40;
/// Ripples are cleared at least up to this on a vivid key, where it costs no art.
const VIVID_RIPPLES: u8 = 40;

pub struct Key {
    paint: Paint,
    /// How far a bare pixel may be from the background anywhere,
    pub grain: u8,
    /// and how far beside art, where a JPEG ripples.
    pub tolerance: u8,
    pub is_vivid: bool,
    /// The background reaches the edges of these from outside: the texture, and any ruled cells.
    pub cells: Vec<Rect>,
}

enum Paint {
    Flat([u8; 3]),
    Padded { colour: [u8; 3], inner: Rect, padding: [u8; 3] },
    Board(Board),
    Shaded(Shading),
}

impl Key {
    /// `None` if the texture has no background. A `tolerance` replaces the measured noise.
    pub fn find(texture: &Texture, tolerance: Option<u8>) -> Option<Self> {
        let bounds = texture.bounds();
        let detected = separate(texture, &Settings::default());
        // Beside padding or transparency, a dull colour is as likely a panel.
        let mat = detected.rule.background.filter(|&colour| is_vivid(colour));
        let paint = match (Background::Auto.colour_in(texture), mat) {
            (None, _) => Paint::Flat(mat?),
            (Some(border), Some(colour)) if detected.inner != bounds && !is_vivid(border) => {
                let (x, y) = bounds.outline().find(|&(x, y)| !detected.inner.contains(x, y))?;
                let padding = sampling::rgb(texture.pixel(x, y));
                Paint::Padded { colour, inner: detected.inner, padding }
            }
            (Some(border), _) => Board::of_any_size(texture, border)
                .map(Paint::Board)
                .or_else(|| shading::find(texture, border).map(Paint::Shaded))
                .or_else(|| flat_colour(texture, border).map(Paint::Flat))?,
        };
        let (x, y) = (bounds.width / 2, bounds.height / 2);
        let is_vivid = match paint {
            Paint::Padded { .. } => true,
            _ => is_vivid(paint.at(x, y, texture.pixel(x, y))),
        };
        let (grain, tolerance) = tolerance.map_or_else(|| paint.noise(texture), |it| (it, it));
        let least = if is_vivid && tolerance > grain { VIVID_RIPPLES } else { 0 };
        let mut cells = detected.ruled;
        cells.push(bounds);
        Some(Self { paint, grain, tolerance: tolerance.max(least), is_vivid, cells })
    }

    /// The background's colour under `pixel`.
    #[inline]
    pub fn at(&self, x: i32, y: i32, pixel: Pixel) -> [u8; 3] {
        self.paint.at(x, y, pixel)
    }

    pub fn has_ripples(&self) -> bool {
        self.tolerance > self.grain
    }

    /// The two colours, if it is a checkerboard.
    pub fn squares(&self) -> Option<[[u8; 3]; 2]> {
        match &self.paint {
            Paint::Board(board) => Some(board.colours),
            _ => None,
        }
    }
}

impl Paint {
    #[inline]
    fn at(&self, x: i32, y: i32, pixel: Pixel) -> [u8; 3] {
        match self {
            Self::Padded { inner, padding, .. } if !inner.contains(x, y) => *padding,
            Self::Flat(colour) | Self::Padded { colour, .. } => *colour,
            Self::Board(board) => board.colour_at(x, y, pixel),
            Self::Shaded(shading) => shading.surface.at(x, y),
        }
    }

    /// The `grain` and `tolerance` of a [`Key`].
    fn noise(&self, texture: &Texture) -> (u8, u8) {
        let slack = match self {
            Self::Board(board) => board.slack(),
            Self::Shaded(shading) => shading.slack,
            _ => 0,
        };
        let away = |x, y, pixel| distance(pixel, self.at(x, y, pixel));
        let border = texture.bounds().outline().map(|(x, y)| away(x, y, texture.pixel(x, y)));
        let bare = Vec::from_iter(border.filter(|&it| it <= ROUGHEST_GRAIN));
        // Art that is near the key's colour may line the border, but then the rest is exact.
        let is_exact = share_of(bare.iter(), |&it| it == 0) > 0.45;
        let typical = median(bare).filter(|_| !is_exact).unwrap_or(0);
        let grain = (4 * typical).min(ROUGHEST_GRAIN).max(slack);
        let rows = noise::distances(texture, texture.bounds(), away);
        let ripples = if grain > 0 || starts_gently(&rows) { noise::tolerance(&rows) } else { 0 };
        // The tolerances that are tried go in steps, so one step above the grain is only grain.
        (grain, if ripples > grain + grain.min(4) { ripples } else { grain })
    }
}

fn is_vivid([red, green, blue]: [u8; 3]) -> bool {
    red.max(green).max(blue) - red.min(green).min(blue) >= VIVID
}

/// Ripples fade out into the background. Pixel art in colours near the key's starts with a step.
fn starts_gently(rows: &[Vec<u8>]) -> bool {
    let pairs = rows.iter().flat_map(|row| row.windows(2));
    share_of(pairs.filter(|pair| pair[0] == 0 && pair[1] > 0), |pair| pair[1] <= ALIKE) > 0.6
}

/// `commonest` is the border's. Under grain it is a matter of chance, and the median is the key.
fn flat_colour(texture: &Texture, commonest: [u8; 3]) -> Option<[u8; 3]> {
    let border = || sampling::outline(texture, texture.bounds());
    let share = |colour, reach| share_of(border(), |pixel| distance(pixel, colour) <= reach);
    if share(commonest, 0) >= LEAST_EXACT_SHARE {
        return Some(commonest);
    }
    let near = || border().filter(|&pixel| distance(pixel, commonest) <= ROUGHEST_GRAIN);
    let [red, green, blue] = [0, 1, 2].map(|at| median(near().map(|pixel| pixel[at]).collect()));
    let colour = [red?, green?, blue?];
    let is_credible = share(colour, ALIKE) >= LEAST_BORDER_SHARE || share(colour, 3 * ALIKE) >= 0.8;
    is_credible.then_some(colour)
}

fn median(mut levels: Vec<u8>) -> Option<u8> {
    levels.sort_unstable();
    levels.get(levels.len() / 2).copied()
}
