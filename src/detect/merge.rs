//! The merge algorithm, in time linear in the area.
//!
//! As written, it tests each point against a list of all boxes. Two facts remove the list:
//!
//! - A box that took no point in this row or the last is final. It stands before every box that
//!   did, so it is only ever tested against a lone point, which is too far below to touch it.
//! - The other, live boxes all reach the last row or this one, so only their columns decide
//!   whether they touch. They never do: a point joins those it touches into one unbroken span,
//!   which touches nothing that its parts did not.
//!
//! So the live boxes are exactly the runs of one row of bits, and a row is a few word operations.

use crate::geometry::Rect;
use crate::texture::mask::{Mask, clear_bits, words_per_row};
use crate::texture::{ArtRule, Texture};

/// A stripe is large enough to share out, and its mask small enough to stay in the cache.
const STRIPE_PIXELS: i32 = 1 << 21;

/// Boxes the points of `area` that are of interest, with the merge algorithm.
///
/// Points are visited row by row. Each starts a 1×1 box, which goes once through the list of
/// boxes so far, absorbs those that it overlaps or touches, and joins the end of the list. The
/// result is that list. Boxes merge, not points, so a dot inside a ring is absorbed. It is one
/// pass, so boxes in the result may touch or overlap.
///
/// The buildings on a tile map, from its blocking cells:
///
/// ```
/// use atlasbox::{Rect, merge_boxes};
///
/// let map = [
///     "###....#",
///     "#.#....#",
///     "###..###",
/// ];
/// let blocks = |x: i32, y: i32| map[y as usize].as_bytes()[x as usize] == b'#';
/// let buildings = merge_boxes(Rect::new(0, 0, 8, 3), blocks);
/// assert_eq!(buildings, [Rect::new(0, 0, 3, 3), Rect::new(5, 0, 3, 3)]);
/// ```
pub fn merge_boxes(area: Rect, mut is_of_interest: impl FnMut(i32, i32) -> bool) -> Vec<Rect> {
    let mut boxes = Vec::new();
    if area.is_empty() {
        return boxes;
    }
    let mut keep = |found: Rect| boxes.push(found.moved(area.x, area.y));
    let mut sweep = Sweep::new(area.width);
    let mut points = vec![0; words_per_row(area.width)];
    for y in area.rows() {
        points.fill(0);
        for (column, x) in area.columns().enumerate() {
            points[column / 64] |= u64::from(is_of_interest(x, y)) << (column % 64);
        }
        sweep.take_row(&points, &mut keep);
    }
    sweep.finish(&mut keep);
    boxes
}

pub(crate) fn merge_mask(mask: &Mask, mut found: impl FnMut(Rect)) {
    let mut sweep = Sweep::new(mask.bounds().width);
    sweep.take_rows(mask, &mut found);
    sweep.finish(&mut found);
}

/// As [`merge_mask`], but sweeps each stripe of `area` while the next is being read.
pub(super) fn merge_texture(
    texture: &Texture,
    area: Rect,
    rule: ArtRule,
    mut found: impl FnMut(Rect) + Send,
) {
    let height = STRIPE_PIXELS / area.width;
    if area.height <= height {
        return merge_mask(&rule.mask(texture, area), found);
    }
    let tops = area.rows().step_by(height as usize);
    let stripes = tops.filter_map(|y| Rect { y, height, ..area }.intersection(area));
    let (mut sweep, mut ready) = (Sweep::new(area.width), Mask::new(area.width, 0));
    // Inside the pool, no thread has to be woken for each stripe.
    rayon::scope(|_| {
        for stripe in stripes {
            let sweep_ready = || sweep.take_rows(&ready, &mut found);
            ((), ready) = rayon::join(sweep_ready, || rule.mask(texture, stripe));
        }
    });
    sweep.take_rows(&ready, &mut found);
    sweep.finish(&mut found);
}

struct Sweep {
    /// The columns that live boxes span.
    live: Vec<u64>,
    /// For each live column, the row in which a box first spanned it.
    live_since: Vec<i32>,
    y: i32,
}

impl Sweep {
    fn new(width: i32) -> Self {
        let words = words_per_row(width);
        Self { live: vec![0; words], live_since: vec![0; 64 * words], y: 0 }
    }

    fn take_rows(&mut self, mask: &Mask, found: &mut impl FnMut(Rect)) {
        mask.bounds().rows().for_each(|y| self.take_row(mask.row(y), found));
    }

    fn take_row(&mut self, points: &[u64], found: &mut impl FnMut(Rect)) {
        let (mut carry, mut last_bit) = (false, 0);
        for (index, &points) in points.iter().enumerate() {
            // Most words are bare ground or the inside of a box, where nothing starts or ends.
            if points == self.live[index] && !carry {
                last_bit = points >> 63;
                continue;
            }
            let mut fresh = points & !self.live[index];
            while fresh != 0 {
                self.live_since[64 * index + fresh.trailing_zeros() as usize] = self.y;
                fresh &= fresh - 1;
            }
            let spanned = self.live[index] | points;
            self.live[index] = spanned;
            let starts = spanned & !(spanned << 1 | last_bit);
            last_bit = spanned >> 63;
            // A 1 added at a span's start carries past its end only if no point stops it.
            let sum;
            (sum, carry) = (spanned & !points).carrying_add(starts, carry);
            let mut idle_ends = sum & !spanned;
            while idle_ends != 0 {
                found(self.retire(64 * index + idle_ends.trailing_zeros() as usize));
                idle_ends &= idle_ends - 1;
            }
        }
        self.y += 1;
    }

    /// Takes out the live box that ends just before column `right`.
    fn retire(&mut self, right: usize) -> Rect {
        let mut left = right;
        while left > 0 {
            let bits_before = (left - 1) % 64 + 1;
            let ones = (self.live[(left - 1) / 64] << (64 - bits_before)).leading_ones() as usize;
            left -= ones;
            if ones < bits_before {
                break;
            }
        }
        let top = self.live_since[left..right].iter().fold(self.y, |top, &y| top.min(y));
        clear_bits(&mut self.live, left as i32..right as i32);
        Rect::from_edges(left as i32, top, right as i32, self.y)
    }

    fn finish(mut self, found: &mut impl FnMut(Rect)) {
        self.take_row(&vec![0; self.live.len()], found);
    }
}
