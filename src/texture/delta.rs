//! Telling textures apart, and getting from one to another.

use super::{Pixel, Texture};
use crate::geometry::Rect;
use serde::{Deserialize, Serialize};

/// The pixels in which two textures differ. It holds their exclusive or, and so leads both ways.
#[doc(hidden)]
#[derive(Debug)]
pub struct Delta {
    sizes: [[i32; 2]; 2],
    /// The column, row and length of each stretch of `bits`.
    runs: Vec<[u16; 3]>,
    bits: Vec<Pixel>,
}

#[doc(hidden)]
impl Delta {
    pub fn between(a: &Texture, b: &Texture) -> Self {
        let mut delta = Self { sizes: [a.size(), b.size()], runs: Vec::new(), bits: Vec::new() };
        for y in 0..a.height.max(b.height) {
            let rows =
                [a, b].map(|it| if y < it.height { it.row(it.bounds(), y as i32) } else { &[] });
            if rows[0] == rows[1] {
                continue;
            }
            for x in 0..rows[0].len().max(rows[1].len()) {
                let [a, b] = rows.map(|row| row.get(x).copied().unwrap_or_default());
                if a != b {
                    delta.push(x as u16, y as u16, xor(a, b));
                }
            }
        }
        delta.runs.shrink_to_fit();
        delta.bits.shrink_to_fit();
        delta
    }

    fn push(&mut self, x: u16, y: u16, bits: Pixel) {
        match self.runs.last_mut() {
            Some([start, row, length]) if *row == y && *start + *length == x => *length += 1,
            _ => self.runs.push([x, y, 1]),
        }
        self.bits.push(bits);
    }

    /// Given either of the two textures, the other.
    pub fn applied_to(&self, texture: &Texture) -> Texture {
        let [width, height] = self.sizes[usize::from(texture.size() == self.sizes[0])];
        let bounds = Rect::new(0, 0, width, height);
        let mut other = texture.cropped(bounds).expect("a texture has had this size");
        let mut rest = &self.bits[..];
        for &[x, y, length] in &self.runs {
            let bits = rest.split_off(..length.into()).unwrap_or_default();
            if let Some(run) = Rect::new(x.into(), y.into(), length.into(), 1).intersection(bounds)
            {
                let pixels = other.row_mut(run, run.y).iter_mut();
                pixels.zip(bits).for_each(|(pixel, &bits)| *pixel = xor(*pixel, bits));
            }
        }
        other
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty() && self.sizes[0] == self.sizes[1]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.runs[..]) + size_of_val(&self.bits[..])
    }
}

fn xor(a: Pixel, b: Pixel) -> Pixel {
    (u32::from_ne_bytes(a) ^ u32::from_ne_bytes(b)).to_ne_bytes()
}

/// Stands for a texture's exact pixels, however its file encodes them. Recovery files store it.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(pub(crate) u64);

#[doc(hidden)]
impl Fingerprint {
    pub fn of(texture: &Texture) -> Self {
        const MIX: u64 = 0x9E37_79B9_7F4A_7C15;
        let mix = |hash: u64, &pixel: &Pixel| {
            (hash ^ u64::from(u32::from_le_bytes(pixel))).wrapping_mul(MIX).rotate_left(29)
        };
        let size = u64::from(texture.width) << 48 | u64::from(texture.height) << 32;
        Self(texture.pixels().iter().fold(size, mix))
    }
}
