//! An index of rolling hashes that says where a piece's pixels may be on the new texture.
//!
//! A window is a short run of pixels in a row. Each piece is looked up by its rarest windows.

use super::compare::masked;
use super::patch::Patch;
use crate::geometry::Rect;
use crate::texture::{Art, Mask, Pixel};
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
/// Each patch that has the window adds room for a few more, so that many duplicates are all found.
const MOST_PLACES: usize = 4096;

/// A window with more places than this says too little about retouched art.
const MOST_TELLING: usize = 64;

/// A small sample of a patch, with its hash and how often that occurs.
#[derive(Clone)]
struct Window {
    hash: u64,
    /// Within its patch.
    corner: [i32; 2],
    count: u16,
}

/// A few windows of each patch, rarest first, and where they are on the new texture.
pub struct HashIndex {
    of_patch: Vec<Vec<Window>>,
    places: HashMap<u64, Vec<[i32; 2]>>,
}

impl HashIndex {
    pub fn find(patches: &[Option<Patch<'_>>], new: &Art) -> Self {
        let mask = new.rule.mask(&new.texture, new.bounds());
        let mut all = Self { of_patch: vec![Vec::new(); patches.len()], places: HashMap::new() };
        let length_of = |patch: Patch<'_>| LENGTHS.into_iter().find(|&n| n <= patch.bounds().width);
        for length in LENGTHS {
            let fitting =
                patches.iter().enumerate().filter_map(|(index, it)| Some((index, (*it)?)));
            let fitting: Vec<_> =
                fitting.filter(|&(_, it)| length_of(it) == Some(length)).collect();
            if !fitting.is_empty() {
                all.add(length, &fitting, new, &mask);
            }
        }
        all
    }

    fn add(&mut self, length: i32, patches: &[(usize, Patch<'_>)], new: &Art, mask: &Mask) {
        let mut counts = vec![0_u16; 1 << TABLE_BITS];
        each_window_of_art(new, mask, length, |hash, _| {
            counts[slot(hash)] = counts[slot(hash)].saturating_add(1)
        });
        let windows = patches.par_iter().map(|&(_, patch)| rarest(patch, length, &counts));
        let windows: Vec<_> = windows.collect();

        let mut wanted = HashMap::<u64, (usize, Vec<[i32; 2]>)>::new();
        let mut is_wanted = vec![0_u8; 1 << (TABLE_BITS - 3)];
        for &Window { hash, .. } in windows.iter().flatten() {
            wanted.entry(hash).or_insert((MOST_PLACES, Vec::new())).0 += 4;
            is_wanted[slot(hash) / 8] |= 1 << (slot(hash) % 8);
        }
        each_window_of_art(new, mask, length, |hash, corner| {
            if is_wanted[slot(hash) / 8] >> (slot(hash) % 8) & 1 == 1
                && let Some((most, places)) = wanted.get_mut(&hash)
                && places.len() < *most
            {
                places.push(corner);
            }
        });
        self.places.extend(wanted.into_iter().map(|(hash, (_, places))| (hash, places)));
        for (&(index, _), mut windows) in patches.iter().zip(windows) {
            // Another window with the same slot may have been counted.
            windows.retain(|window| !self.places[&window.hash].is_empty());
            self.of_patch[index] = windows;
        }
    }

    fn corners_by(&self, window: &Window) -> impl Iterator<Item = [i32; 2]> {
        let [left, top] = window.corner;
        self.places[&window.hash].iter().map(move |[x, y]| [x - left, y - top])
    }

    /// How many corners [`Self::corners_by_rarest`] gives.
    pub fn count(&self, patch: usize) -> usize {
        self.of_patch[patch].first().map_or(0, |window| self.places[&window.hash].len())
    }

    /// Wherever the whole patch is, its corner is among these.
    pub fn corners_by_rarest(&self, patch: usize) -> impl Iterator<Item = [i32; 2]> {
        self.of_patch[patch].first().into_iter().flat_map(|window| self.corners_by(window))
    }

    /// Where a part of the patch is. A corner is given once for each window that supports it.
    pub fn votes(&self, patch: usize) -> impl Iterator<Item = [i32; 2]> {
        let is_telling = |window: &&Window| self.places[&window.hash].len() <= MOST_TELLING;
        self.of_patch[patch].iter().filter(is_telling).flat_map(|window| self.corners_by(window))
    }
}

fn slot(hash: u64) -> usize {
    (hash >> (64 - TABLE_BITS)) as usize
}

/// The rarest window of each band that is on the new texture at all.
fn rarest(patch: Patch<'_>, length: i32, counts: &[u16]) -> Vec<Window> {
    let height = patch.bounds().height;
    let band_height = (height + BANDS - 1) / BANDS;
    let bands = (0..height).step_by(band_height as usize).filter_map(|top| {
        let mut rarest: Option<Window> = None;
        let rows = top..(top + band_height).min(height);
        for y in rows.step_by((band_height / ROWS_TRIED).max(1) as usize) {
            each_window(patch.art, &patch.row(y), length, |hash, x| {
                let count = counts[slot(hash)];
                if count > 0 && rarest.as_ref().is_none_or(|rarest| count < rarest.count) {
                    rarest = Some(Window { hash, corner: [x, y], count });
                }
            });
        }
        rarest
    });
    let mut windows: Vec<_> = bands.collect();
    windows.sort_by_key(|window| window.count);
    windows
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
        let mixed = u64::from(u32::from_le_bytes(masked(art, pixel))).wrapping_mul(MIX);
        hash = hash.unbounded_shl(step) ^ mixed ^ (mixed >> 32);
        if x >= 0 && hash != 0 {
            visit((hash ^ length as u64).wrapping_mul(MIX), x);
        }
    }
}
