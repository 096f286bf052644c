//! Glyphs that share their pixels with three others, each in one channel, as BMFont packs them.

use super::Texture;
use serde::{Deserialize, Serialize};

/// In the order of a pixel's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Channel {
    Red,
    Green,
    Blue,
    Alpha,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackedChannel {
    pub channel: Channel,
    /// The lower half of the values is a black outline's alpha, and the upper half goes to white.
    pub has_outline: bool,
}

impl Texture {
    /// Leaves the white glyph that one channel holds.
    pub(crate) fn unpack(&mut self, packed: PackedChannel) {
        for pixel in self.rgba.as_chunks_mut::<4>().0 {
            let (grey, alpha) = match pixel[packed.channel as usize] {
                value if !packed.has_outline => (255, value),
                value @ ..128 => (0, 2 * value),
                value => (2 * (value - 128) + 1, 255),
            };
            *pixel = [grey, grey, grey, alpha];
        }
    }
}
