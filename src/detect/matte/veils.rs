//! Soft shadows and glows on a vivid key, which become translucent black and white.
//!
//! Unlike a soft edge, they need no solid art behind them to tell their colour.

use super::blend::{Blend, vector};
use super::plate::{Place, Plate, Role, beside, flood, scan};
use crate::base::Cancelled;
use crate::texture::Texture;

const BLACK: [u8; 3] = [0; 3];
const WHITE: [u8; 3] = [u8::MAX; 3];
/// A veil's alpha changes by at most this from pixel to pixel. Art starts more steeply.
const STEEPEST: f32 = 0.12;
/// Fainter patches are as likely the rim of a soft edge in any colour.
const LEAST_PEAK: f32 = 0.2;
/// Flat art in a shade of the key has one level of alpha, and a veil has many.
const LEAST_RANGE: f32 = 0.1;

pub fn lift(plate: &mut Plate<'_>, result: &mut Texture) -> Result<(), Cancelled> {
    if plate.key.is_vivid {
        plate.progress.begin_stage(0.5..0.55);
        lift_colour(plate, BLACK, result)?;
        plate.progress.begin_stage(0.55..0.6);
        lift_colour(plate, WHITE, result)?;
    }
    Ok(())
}

fn lift_colour(
    plate: &mut Plate<'_>,
    colour: [u8; 3],
    result: &mut Texture,
) -> Result<(), Cancelled> {
    let bounds = plate.bounds;
    let faintest = STEEPEST + f32::from(plate.key.tolerance) / 255.0;
    let mut too_faint = Vec::new();
    scan(bounds, plate.progress, |start| {
        if plate.roles[start] != Role::Art
            || !beside(bounds, start).any(|it| plate.roles[it] == Role::Cleared)
            || alpha_of(plate, colour, start).is_none_or(|alpha| alpha > faintest)
        {
            return Ok(());
        }
        let mut patch = Vec::new();
        flood(bounds, start, plate.progress, |from, to| {
            if plate.roles[to] != Role::Art {
                return false;
            }
            match [from, to].map(|place| alpha_of(plate, colour, place)) {
                [Some(before), Some(alpha)] if (alpha - before).abs() <= STEEPEST => {
                    plate.roles[to] = Role::Veil;
                    patch.push((to, alpha));
                    true
                }
                _ => false,
            }
        })?;
        let (least, peak) =
            patch.iter().fold((1.0, 0.0), |(least, peak), &(_, it)| (it.min(least), it.max(peak)));
        if peak < LEAST_PEAK || peak - least < LEAST_RANGE {
            too_faint.extend(patch.into_iter().map(|(place, _)| place));
        } else {
            let [red, green, blue] = colour;
            for ((x, y), alpha) in patch {
                result.set_pixel(x, y, [red, green, blue, (255.0 * alpha).round() as u8]);
            }
        }
        Ok(())
    })?;
    too_faint.into_iter().for_each(|place| plate.roles[place] = Role::Art);
    Ok(())
}

/// The alpha at which `colour` gives this pixel, if any does. Where it is solid, it is art.
fn alpha_of(plate: &Plate<'_>, colour: [u8; 3], place: Place) -> Option<f32> {
    let blend =
        Blend::of(vector(plate.colour(place)), vector(colour), vector(plate.key_colour(place)));
    let most_error = 3.0 + f32::from(plate.key.tolerance) / 2.0;
    (blend.error <= most_error && blend.alpha < 0.98).then_some(blend.alpha)
}
