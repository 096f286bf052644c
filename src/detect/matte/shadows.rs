//! Soft shadows on a vivid key, which become translucent black.

use super::blend::{Blend, vector};
use super::plate::{Place, Plate, Role, beside, flood, scan};
use crate::base::Cancelled;
use crate::texture::Texture;

/// A shadow's alpha changes by at most this from pixel to pixel. Dark art starts more steeply.
const STEEPEST: f32 = 0.12;
/// Fainter patches are as likely the rim of a soft edge in any colour.
const LEAST_PEAK: f32 = 0.2;
/// Flat art in a darker shade of the key has one level of alpha, and a shadow has many.
const LEAST_RANGE: f32 = 0.1;

pub fn lift(plate: &mut Plate<'_>, result: &mut Texture) -> Result<(), Cancelled> {
    if !plate.key.is_vivid {
        return Ok(());
    }
    let bounds = plate.bounds;
    let faintest = STEEPEST + f32::from(plate.key.tolerance) / 255.0;
    let mut too_faint = Vec::new();
    scan(bounds, plate.progress, |start| {
        if plate.roles[start] != Role::Art
            || !beside(bounds, start).any(|it| plate.roles[it] == Role::Cleared)
            || darkness(plate, start).is_none_or(|alpha| alpha > faintest)
        {
            return Ok(());
        }
        let mut patch = Vec::new();
        flood(bounds, start, plate.progress, |from, to| {
            let alpha = (plate.roles[to] == Role::Art).then(|| darkness(plate, to)).flatten();
            let alpha = alpha.filter(|alpha| {
                darkness(plate, from).is_some_and(|it| (it - alpha).abs() <= STEEPEST)
            });
            let Some(alpha) = alpha else { return false };
            plate.roles[to] = Role::Shadow;
            patch.push((to, alpha));
            true
        })?;
        let (least, peak) =
            patch.iter().fold((1.0, 0.0), |(least, peak), &(_, it)| (it.min(least), it.max(peak)));
        if peak < LEAST_PEAK || peak - least < LEAST_RANGE {
            too_faint.extend(patch.into_iter().map(|(place, _)| place));
        } else {
            for ((x, y), alpha) in patch {
                result.set_pixel(x, y, [0, 0, 0, (255.0 * alpha).round() as u8]);
            }
        }
        Ok(())
    })?;
    too_faint.into_iter().for_each(|place| plate.roles[place] = Role::Art);
    Ok(())
}

/// The alpha of black that gives this pixel, if any does. Solid black is art.
fn darkness(plate: &Plate<'_>, place: Place) -> Option<f32> {
    let blend =
        Blend::of(vector(plate.colour(place)), vector([0; 3]), vector(plate.key_colour(place)));
    let most_error = 3.0 + f32::from(plate.key.tolerance) / 2.0;
    (blend.error <= most_error && blend.alpha < 0.95).then_some(blend.alpha)
}
