//! Tells art from background where the user has not said how.

use super::Settings;
use crate::texture::{Background, Interest, Pixel, Texture};

/// Up to this alpha a pixel can hardly be seen, so it joins nothing.
pub(super) const FAINT_ALPHA: u8 = 15;
/// A colour is the background only if it makes up this share of the border.
const LEAST_BORDER_SHARE: f32 = 0.3;
/// The tolerances that are tried. Compression noise stays under the last, and art goes above it.
const TOLERANCES: [u8; 9] = [0, 4, 8, 12, 16, 24, 32, 40, 48];
const SAMPLED_ROWS: usize = 128;

pub(super) fn interest(texture: &Texture, settings: &Settings) -> Interest {
    let is_credible = |&colour: &[u8; 3]| {
        settings.background != Background::Auto
            || border_share(texture, colour) >= LEAST_BORDER_SHARE
    };
    let background = settings.background.colour_in(texture).filter(is_credible);
    let noise = || background.map_or(0, |colour| noise(texture, colour));
    Interest {
        alpha: settings.alpha.unwrap_or(FAINT_ALPHA),
        background,
        tolerance: settings.tolerance.unwrap_or_else(noise),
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

/// The least tolerance that leaves few runs of pixels which never get clear of the background.
fn noise(texture: &Texture, colour: [u8; 3]) -> u8 {
    let [.., highest] = TOLERANCES;
    let step = (texture.height() as usize / SAMPLED_ROWS) | 1;
    let rows = texture.bounds().rows().step_by(step).map(|y| texture.row(texture.bounds(), y));
    let rows: Vec<Vec<u8>> =
        rows.map(|row| row.iter().map(|&pixel| distance(pixel, colour)).collect()).collect();
    if !rings(&rows) {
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
    for row in rows {
        for start in (2..row.len()).filter(|&at| matches!(row[at - 2..=at], [0, 0, 1..=255])) {
            let mut way = row[start..].windows(2).take_while(|pair| pair[0] <= highest);
            wavering += usize::from(way.any(|pair| pair[1] < pair[0]));
            all += 1;
        }
    }
    2 * wavering >= all
}
