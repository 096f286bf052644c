use crate::geometry::Rect;
use crate::texture::{Art, Background, Interest, Texture};
use std::sync::Arc;

/// How boxes are found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Exactly the boxes of [`merge_boxes`](crate::merge_boxes).
    #[default]
    Merge,
}

/// What [`detect`](crate::detect) looks for. Start from `default()` and set fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// How boxes are found.
    pub method: Method,
    /// The colour that is not art.
    pub background: Background,
    /// How far a channel may be from the background's. Unset, it is 0.
    pub tolerance: Option<u8>,
    /// Art has an alpha above this. Unset, it is 0.
    pub alpha: Option<u8>,
    /// Pieces with at most this many pixels between them are joined. Unset, it is 0.
    pub gap: Option<u8>,
    /// A box is dropped when both its sides are shorter than this. Unset, it is 0.
    pub min_size: Option<u16>,
    /// The part of the texture to search. Unset, it is all of it.
    pub area: Option<Rect>,
}

impl Settings {
    pub(crate) fn art(&self, texture: Arc<Texture>) -> Art {
        Art { interest: self.interest(&texture), texture }
    }

    pub(crate) fn interest(&self, texture: &Texture) -> Interest {
        Interest {
            alpha: self.alpha.unwrap_or(0),
            background: self.background.colour_in(texture),
            tolerance: self.tolerance.unwrap_or(0),
        }
    }
}
