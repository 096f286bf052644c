//! How many other boxes have a box's size, or line up with it.

use crate::detect::features::features;
use crate::geometry::Rect;
use rustc_hash::FxHashMap;

const KINDS: usize = 8;

features! {
    pub struct PeerFeatures {
        same_size: f32,
        same_size_share: f32,
        like_size: f32,
        like_size_share: f32,
        same_width_share: f32,
        same_height_share: f32,
        same_row: f32,
        same_column: f32,
        same_middle: f32,
        same_bottom: f32,
    }
}

/// Each box counts with a weight.
pub struct Peers {
    weights: FxHashMap<u64, f32>,
    total: f32,
}

impl Peers {
    pub fn among(boxes: impl Iterator<Item = (Rect, f32)>) -> Self {
        let mut peers = Self { weights: FxHashMap::default(), total: 0.0 };
        for (rect, weight) in boxes {
            keys(rect).into_iter().for_each(|key| *peers.weights.entry(key).or_default() += weight);
            peers.total += weight;
        }
        peers
    }

    /// `own` is the weight that the box itself was given.
    pub fn of(&self, rect: Rect, own: f32) -> PeerFeatures {
        let [size, roughly, width, height, row, column, middle, bottom] =
            keys(rect).map(|key| (self.weights.get(&key).unwrap_or(&0.0) - own).max(0.0));
        let share = |count: f32| count / (self.total - own).max(1.0);
        // Past a few, more peers say nothing more, and large sheets would look unlike small ones.
        let few = |count: f32| count.min(12.0);
        PeerFeatures {
            same_size: few(size),
            same_size_share: share(size),
            like_size: few(roughly),
            like_size_share: share(roughly),
            same_width_share: share(width),
            same_height_share: share(height),
            same_row: few(row),
            same_column: few(column),
            same_middle: few(middle),
            same_bottom: few(bottom),
        }
    }
}

fn keys(rect: Rect) -> [u64; KINDS] {
    let Rect { x, y, width, height } = rect;
    // A float's first bits are a logarithm in steps of about a third.
    let roughly = |length: i32| ((length as f32 + 2.0).to_bits() >> 22) as i32;
    let pairs = [
        [width, height],
        [roughly(width), roughly(height)],
        [width, 0],
        [height, 0],
        [y, height],
        [x, width],
        [x + width / 2, roughly(width)],
        [y + height, roughly(height)],
    ];
    std::array::from_fn(|kind| {
        (kind as u64) << 48 | (pairs[kind][0] as u64) << 24 | pairs[kind][1] as u64
    })
}
