//! Where a piece's pixels may be, from short stretches of them that are rare on the new texture.

use super::compare::seen;
use crate::document::Art;
use crate::geometry::Rect;
use crate::texture::{Mask, Pixel};
use rayon::prelude::*;
use std::collections::HashMap;

/// A window is one of these many pixels of a row: the longest that fits the piece.
const LENGTHS: [i32; 3] = [8, 3, 1];
const TABLE_BITS: u32 = 22;
/// A piece has a window in each of this many bands, so that a retouch leaves some untouched.
const BANDS: i32 = 4;
/// The rows of a band that are tried.
const ROWS_TRIED: i32 = 4;
/// A window of flat colour is everywhere, and listing all its places would help nobody.
const MOST_PLACES: usize = 4096;

struct Window {
    hash: u64,
    corner: [i32; 2],
    count: u16,
}

/// For each piece of `arts`, the shifts at which one of its windows is found again. A shift is
/// listed once for each window that supports it.
pub fn shifts(arts: &[Option<Rect>], old: &Art, new: &Art) -> Vec<Vec<[i32; 2]>> {
    let mask = new.interest.mask(&new.texture, new.bounds());
    let length_of = |art: Rect| LENGTHS.into_iter().find(|&length| length <= art.width);
    let by_length = LENGTHS.par_iter().flat_map_iter(|&length| {
        let fitting = arts.iter().enumerate().filter_map(|(index, art)| Some((index, (*art)?)));
        let fitting: Vec<_> = fitting.filter(|&(_, art)| length_of(art) == Some(length)).collect();
        if fitting.is_empty() { Vec::new() } else { shifts_by(length, &fitting, old, new, &mask) }
    });
    let mut shifts = vec![Vec::new(); arts.len()];
    for (index, found) in by_length.collect::<Vec<_>>() {
        shifts[index] = found;
    }
    shifts
}

fn shifts_by(
    length: i32,
    pieces: &[(usize, Rect)],
    old: &Art,
    new: &Art,
    mask: &Mask,
) -> Vec<(usize, Vec<[i32; 2]>)> {
    let slot = |hash: u64| (hash >> (64 - TABLE_BITS)) as usize;
    let mut counts = vec![0_u16; 1 << TABLE_BITS];
    each_window_of_art(new, mask, length, |hash, _| {
        counts[slot(hash)] = counts[slot(hash)].saturating_add(1)
    });

    let rarest_windows = |&(_, art): &(usize, Rect)| {
        let band_height = (art.height + BANDS - 1) / BANDS;
        let bands = art.rows().step_by(band_height as usize).filter_map(|top| {
            let mut rarest: Option<Window> = None;
            let rows = top..(top + band_height).min(art.bottom());
            for y in rows.step_by((band_height / ROWS_TRIED).max(1) as usize) {
                each_window(old, old.texture.row(art, y), length, |hash, x| {
                    let count = counts[slot(hash)];
                    if count > 0 && rarest.as_ref().is_none_or(|rarest| count < rarest.count) {
                        rarest = Some(Window { hash, corner: [art.x + x, y], count });
                    }
                });
            }
            rarest
        });
        let mut windows: Vec<_> = bands.collect();
        windows.sort_by_key(|window| window.count);
        // Beside the rarest, common windows only add work.
        let most = windows.first().map_or(0, |rarest| rarest.count.saturating_mul(2).max(16));
        windows.retain(|window| window.count <= most);
        windows
    };
    let windows: Vec<_> = pieces.par_iter().map(rarest_windows).collect();

    let mut places: HashMap<u64, Vec<[i32; 2]>> =
        windows.iter().flatten().map(|w| (w.hash, Vec::new())).collect();
    let mut is_wanted = vec![0_u8; 1 << (TABLE_BITS - 3)];
    places.keys().for_each(|&hash| is_wanted[slot(hash) / 8] |= 1 << (slot(hash) % 8));
    each_window_of_art(new, mask, length, |hash, corner| {
        if is_wanted[slot(hash) / 8] >> (slot(hash) % 8) & 1 == 1
            && let Some(places) = places.get_mut(&hash).filter(|places| places.len() < MOST_PLACES)
        {
            places.push(corner);
        }
    });
    let shifts_of = |windows: &[Window]| {
        let of_window = |&Window { hash, corner, .. }: &Window| {
            places[&hash].iter().map(move |place| [place[0] - corner[0], place[1] - corner[1]])
        };
        windows.iter().flat_map(of_window).collect()
    };
    pieces.iter().zip(&windows).map(|(&(index, _), windows)| (index, shifts_of(windows))).collect()
}

fn each_window_of_art(art: &Art, mask: &Mask, length: i32, mut visit: impl FnMut(u64, [i32; 2])) {
    let bounds = art.bounds();
    for y in bounds.rows() {
        let mut next_start = 0;
        for run in mask.runs(y) {
            let start = (run.start + 1 - length).max(next_start);
            let span = Rect::from_edges(start, y, (run.end + length - 1).min(bounds.width), y + 1);
            each_window(art, art.texture.row(span, y), length, |hash, x| {
                visit(hash, [start + x, y])
            });
            next_start = run.end;
        }
    }
}

/// Visits the hash and the start of each window with any art in it.
#[inline]
fn each_window(art: &Art, row: &[Pixel], length: i32, mut visit: impl FnMut(u64, i32)) {
    const MIX: u64 = 0x9E37_79B9_7F4A_7C15;
    // Each step shifts the hash so far that a pixel has left it after `length` steps.
    let step = 64_u32.div_ceil(length as u32);
    let mut hash = 0_u64;
    for (x, &pixel) in (1 - length..).zip(row) {
        let mixed = u64::from(u32::from_le_bytes(seen(art, pixel))).wrapping_mul(MIX);
        hash = hash.unbounded_shl(step) ^ mixed ^ (mixed >> 32);
        if x >= 0 && hash != 0 {
            visit(hash.wrapping_mul(MIX), x);
        }
    }
}
