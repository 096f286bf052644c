//! The boxes that detection was unsure of.

use super::{Content, ImageId};
use crate::imageset::Origin;

/// Sorts from the least certain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Doubt {
    confidence: u8,
    pub id: ImageId,
}

/// The least certain first.
pub fn in_order(content: &Content) -> Vec<Doubt> {
    let doubts = content.iter().filter_map(|(id, image)| match image.origin {
        Origin::Unsure { confidence } => Some(Doubt { confidence, id }),
        _ => None,
    });
    let mut doubts: Vec<_> = doubts.collect();
    doubts.sort_unstable();
    doubts
}
