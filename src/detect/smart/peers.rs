//! How many other boxes have a box's size, or line up with it.

use crate::geometry::Rect;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

const KINDS: usize = 8;

/// Each box counts with a weight.
pub struct Peers {
    weights: HashMap<u64, f32, BuildHasherDefault<Mix>>,
    total: f32,
}

impl Peers {
    pub fn among(boxes: impl Iterator<Item = (Rect, f32)>) -> Self {
        let mut peers = Self { weights: HashMap::default(), total: 0.0 };
        for (rect, weight) in boxes {
            keys(rect).into_iter().for_each(|key| *peers.weights.entry(key).or_default() += weight);
            peers.total += weight;
        }
        peers
    }

    /// Their number in each way of being alike, and their share in two. `own` is the weight that
    /// the box itself was given.
    pub fn of(&self, rect: Rect, own: f32) -> [f32; KINDS] {
        let [size, roughly, width, height, row, column, middle, bottom] =
            keys(rect).map(|key| (self.weights.get(&key).unwrap_or(&0.0) - own).max(0.0));
        let share = |count: f32| count / (self.total - own).max(1.0);
        // Past a few, more peers say nothing more, and large sheets would look unlike small ones.
        let few = |count: f32| count.min(12.0);
        [
            few(size),
            share(size),
            few(roughly),
            share(roughly),
            share(width.max(height)),
            few(row.max(column)),
            few(row.min(column)),
            few(middle.max(bottom)),
        ]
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

/// The standard hasher would be most of the cost of measuring a small box.
#[derive(Default)]
struct Mix(u64);

impl Hasher for Mix {
    fn finish(&self) -> u64 {
        self.0 ^ self.0 >> 32
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = (self.0 ^ key).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }
}
