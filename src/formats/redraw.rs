//! Rewriting a texture for a format that can't describe its rotation, channels or alpha.

use crate::geometry::Turn;
use crate::imageset::{Image, Imageset};

/// How a texture has to change for a program that can't be told how to read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Redraw {
    /// Every image comes to lie upright, in all four channels.
    pub repacks: bool,
    /// Its premultiplied alpha becomes straight.
    pub straightens: bool,
}

impl Redraw {
    pub(super) fn if_needed(self) -> Option<Self> {
        (self.repacks || self.straightens).then_some(self)
    }

    /// Quarter turns alone keep their rectangles, as they are on most packers' sheets.
    pub fn for_cegui(set: &Imageset) -> Option<Self> {
        let needs_it = |image: &Image| image.channel.is_some() || image.turn == Some(Turn::Half);
        let repacks = set.images.iter().any(needs_it);
        Self { repacks, straightens: set.header.extras.is_premultiplied }.if_needed()
    }
}
