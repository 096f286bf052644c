//! Tells art from background where the user has not said how.

use super::Settings;
use crate::texture::{Background, Interest, Pixel, Texture};

/// Up to this alpha a pixel can hardly be seen, so it joins nothing.
pub(super) const FAINT_ALPHA: u8 = 15;
/// A colour is the background only if it makes up this share of the border.
const LEAST_BORDER_SHARE: f32 = 0.3;
/// The tolerances that are tried. Compression noise stays under the last, and art goes above it.
const TOLERANCES: [u8; 9] = [0, 4, 8, 12, 16, 24, 32, 40, 48];
/// A background may have this much noise everywhere, as a scan has.
const GRAIN: u8 = 24;
const SAMPLED_ROWS: usize = 128;

pub(super) fn interest(texture: &Texture, settings: &Settings) -> Interest {
    let credible = |colour: [u8; 3]| {
        let rows = distances(texture, colour);
        let noise = noise(&rows);
        let is_credible = settings.background != Background::Auto
            || border_share(texture, colour) >= LEAST_BORDER_SHARE && is_flat(&rows, noise);
        is_credible.then_some((colour, noise))
    };
    let (background, noise) = settings.background.colour_in(texture).and_then(credible).unzip();
    Interest {
        alpha: settings.alpha.unwrap_or(FAINT_ALPHA),
        background,
        tolerance: settings.tolerance.or(noise).unwrap_or(0),
    }
}

fn distance(pixel: Pixel, colour: [u8; 3]) -> u8 {
    (0..3).map(|channel| pixel[channel].abs_diff(colour[channel])).fold(0, u8::max)
}

fn border_share(texture: &Texture, colour: [u8; 3]) -> f32 {
    let border = || texture.bounds().outline();
    let alike = border().filter(|&(x, y)| distance(texture.pixel(x, y), colour) <= TOLERANCES[2]);
    alike.count() as f32 / border().count() as f32
}

/// Some rows of the texture, as each pixel's distance from the colour.
fn distances(texture: &Texture, colour: [u8; 3]) -> Vec<Vec<u8>> {
    let step = (texture.height() as usize / SAMPLED_ROWS) | 1;
    let rows = texture.bounds().rows().step_by(step).map(|y| texture.row(texture.bounds(), y));
    rows.map(|row| row.iter().map(|&pixel| distance(pixel, colour)).collect()).collect()
}

/// Compression disturbs a flat colour only near the art. Strong grain all over is part of a picture.
fn is_flat(rows: &[Vec<u8>], noise: u8) -> bool {
    let within = |most: u8| rows.iter().flatten().filter(|&&distance| distance <= most).count();
    noise <= GRAIN || 2 * within(3) >= within(noise)
}

/// The least tolerance that leaves few runs of pixels which never get clear of the background.
fn noise(rows: &[Vec<u8>]) -> u8 {
    let [.., highest] = TOLERANCES;
    if !rings(rows) {
        return 0;
    }
    let is_quiet = |&tolerance: &u8| {
        let runs = rows.iter().flat_map(|row| row.split(move |&distance| distance <= tolerance));
        let peaks = runs.filter_map(|run| run.iter().max());
        let (weak, all) =
            peaks.fold((0, 0), |(weak, all), &peak| (weak + usize::from(peak <= highest), all + 1));
        // With nothing but weak runs, they are the art.
        20 * weak <= all || weak == all && tolerance == 0
    };
    TOLERANCES.into_iter().find(is_quiet).unwrap_or(highest)
}

/// Whether most ways from the background into art waver, as they do after compression. Art that
/// is itself near the background's colour wavers too, but only here and there.
fn rings(rows: &[Vec<u8>]) -> bool {
    let [.., highest] = TOLERANCES;
    let (mut wavering, mut all) = (0, 0);
    let mirrored = rows.iter().map(|row| row.iter().rev().copied().collect());
    for row in rows.iter().cloned().chain(mirrored) {
        for start in (4..row.len()).filter(|&at| row[at] > 0 && row[at - 4..at] == [0; 4]) {
            let mut way = row[start..].windows(2).take_while(|pair| pair[0] <= highest);
            wavering += usize::from(way.any(|pair| pair[1] < pair[0]));
            all += 1;
        }
    }
    2 * wavering >= all
}
