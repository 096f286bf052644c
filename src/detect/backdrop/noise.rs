//! How far compression or grain has moved the background's pixels.

use super::sampling::{ALIKE, distance};
use crate::detect::islands;
use crate::geometry::Rect;
use crate::texture::{ArtRule, Mask, Pixel, Texture};

/// The tolerances that are tried. Compression noise stays under the last, and art goes above it.
const TOLERANCES: [u8; 9] = [0, 4, 8, 12, 16, 24, 32, 40, 48];
/// A background may have this much noise everywhere, as a scan has.
const GRAIN: u8 = 24;
const SAMPLED_ROWS: usize = 128;
/// A JPEG's ripples keep to a block of this side.
const BLOCK: i32 = 8;

/// Some rows of `area`, as each pixel's distance from the background at its place.
pub(super) fn distances(
    texture: &Texture,
    area: Rect,
    distance: impl Fn(i32, i32, Pixel) -> u8,
) -> Vec<Vec<u8>> {
    let row = |y| {
        area.columns().zip(texture.row(area, y)).map(|(x, &pixel)| distance(x, y, pixel)).collect()
    };
    area.rows().step_by((area.height as usize / SAMPLED_ROWS) | 1).map(row).collect()
}

/// Clears the small, weak islands that outran the tolerance.
pub(super) fn clear_ripples(texture: &Texture, rule: ArtRule, mask: &mut Mask) {
    let Some(colour) = rule.background.filter(|_| rule.tolerance > 0) else { return };
    let is_weak =
        |(x, y)| distance(texture.pixel(x, y), colour) <= rule.tolerance.saturating_mul(2);
    let mut ripples = Vec::new();
    islands::label(mask, |island: Rect| {
        if island.longer_side() <= BLOCK && island.points().all(is_weak) {
            ripples.push(island);
        }
    });
    ripples.into_iter().for_each(|ripple| mask.clear(ripple));
}

/// Compression disturbs a flat colour only near the art. Strong grain all over is part of a picture.
pub(super) fn is_flat(rows: &[Vec<u8>], noise: u8) -> bool {
    let within = |most: u8| rows.iter().flatten().filter(|&&distance| distance <= most).count();
    noise <= GRAIN || 2 * within(ALIKE) >= within(noise)
}

/// The least tolerance that leaves few runs of pixels which never get clear of the background.
pub(super) fn tolerance(rows: &[Vec<u8>]) -> u8 {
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
