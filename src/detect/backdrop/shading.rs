//! A background whose colour changes smoothly: a gradient or a vignette.

use super::Separation;
use super::sampling::{self, distance, share_of};
use crate::detect::Settings;
use crate::geometry::Rect;
use crate::texture::{Pixel, Texture};
use std::array;

const TERMS: usize = 6;
/// Each round fits the half of the samples that the round before explained best.
const ROUNDS: usize = 8;
/// Half of a sheet lies this near to the surface, or else it is a picture.
const ROUGHEST: u8 = 4;
const LEAST_BORDER_SHARE: f32 = 0.8;
/// A border with this much of exactly one colour is flat.
const FLAT_SHARE: f32 = 0.6;

pub(super) fn separate(
    texture: &Texture,
    settings: &Settings,
    border: [u8; 3],
) -> Option<Separation> {
    let Shading { surface, colours, slack } = find(texture, border)?;
    let distance = |x, y, pixel: Pixel| distance(pixel, surface.at(x, y));
    Some(Separation::varying(texture, settings, &colours, slack, distance))
}

pub(super) struct Shading {
    pub surface: Surface,
    /// Some that the surface has.
    colours: Vec<Pixel>,
    /// How far a bare pixel may be from the surface without any noise.
    pub slack: u8,
}

pub(super) fn find(texture: &Texture, border: [u8; 3]) -> Option<Shading> {
    let bounds = texture.bounds();
    if share_of(sampling::outline(texture, bounds), |pixel| distance(pixel, border) == 0)
        >= FLAT_SHARE
    {
        return None;
    }
    let error = |surface: &Surface, (x, y)| distance(texture.pixel(x, y), surface.at(x, y));
    let mut places = Vec::from_iter(sampling::places(bounds));
    let half = places.len() / 2;
    // The border is the likeliest to be bare, so the first fit leans on it.
    let rim = bounds.outline().step_by((bounds.width + bounds.height) as usize / half + 1);
    let mut surface = Surface::fit(texture, rim.chain(places.iter().copied().step_by(16)));
    for _ in 0..ROUNDS {
        places.sort_by_cached_key(|&place| error(&surface, place));
        surface = Surface::fit(texture, places[..half].iter().copied());
    }
    let roughness = error(&surface, places[half]);
    let slack = 4 + 3 * roughness.min(ROUGHEST);
    let colours = Vec::from_iter(places.iter().map(|&(x, y)| {
        let [r, g, b] = surface.at(x, y);
        [r, g, b, u8::MAX]
    }));
    let is_shaded = roughness <= ROUGHEST
        && sampling::spread(&colours).1 > roughness + 1
        && share_of(bounds.outline(), |place| error(&surface, place) <= slack)
            >= LEAST_BORDER_SHARE;
    is_shaded.then_some(Shading { surface, colours, slack })
}

/// Each channel as a quadratic in x and y.
pub(super) struct Surface {
    bounds: Rect,
    weights: [[f64; 3]; TERMS],
}

fn terms(bounds: Rect, x: i32, y: i32) -> [f64; TERMS] {
    let x = f64::from(x) / f64::from(bounds.width) - 0.5;
    let y = f64::from(y) / f64::from(bounds.height) - 0.5;
    [1.0, x, y, x * x, x * y, y * y]
}

impl Surface {
    /// Least squares, by Gauss-Jordan elimination.
    fn fit(texture: &Texture, places: impl Iterator<Item = (i32, i32)>) -> Self {
        let bounds = texture.bounds();
        // A little on the diagonal keeps each pivot above 0, even on a texture of one row.
        let mut rows: [[f64; TERMS + 3]; TERMS] =
            array::from_fn(|row| array::from_fn(|column| if row == column { 1e-6 } else { 0.0 }));
        for (x, y) in places {
            let (terms, pixel) = (terms(bounds, x, y), texture.pixel(x, y));
            for (row, term) in rows.iter_mut().zip(terms) {
                let values = terms.into_iter().chain(pixel.map(f64::from));
                row.iter_mut().zip(values).for_each(|(sum, value)| *sum += term * value);
            }
        }
        for at in 0..TERMS {
            let pivot = rows[at].map(|value| value / rows[at][at]);
            rows = rows.map(|row| array::from_fn(|column| row[column] - row[at] * pivot[column]));
            rows[at] = pivot;
        }
        Self { bounds, weights: rows.map(|row| array::from_fn(|channel| row[TERMS + channel])) }
    }

    #[inline(always)]
    pub fn at(&self, x: i32, y: i32) -> [u8; 3] {
        let terms = terms(self.bounds, x, y);
        array::from_fn(|channel| {
            let parts =
                terms.iter().zip(&self.weights).map(|(term, weight)| term * weight[channel]);
            (parts.sum::<f64>() + 0.5) as u8
        })
    }
}
