//! How this folder reads a set's images, without knowing who holds them.

use crate::geometry::Rect;
use crate::imageset::{Header, Image};
use std::hash::Hash;
use std::sync::Arc;

/// An imageset whose images are found by id.
pub trait ImageTable {
    type Id: Copy + Eq + Hash;

    fn header(&self) -> &Header;

    fn get(&self, id: Self::Id) -> Option<&Image>;

    /// Every image, in the file's order.
    fn iter(&self) -> impl Iterator<Item = (Self::Id, &Image)>;

    /// Those of `ids` that exist.
    fn some(&self, ids: &[Self::Id]) -> impl Iterator<Item = (Self::Id, &Image)> {
        ids.iter().filter_map(|&id| Some((id, self.get(id)?)))
    }

    fn rect_of(&self, id: Self::Id) -> Option<Rect> {
        Some(self.get(id)?.rect)
    }
}

impl<T: ImageTable> ImageTable for Arc<T> {
    type Id = T::Id;

    fn header(&self) -> &Header {
        T::header(self)
    }

    fn get(&self, id: T::Id) -> Option<&Image> {
        T::get(self, id)
    }

    fn iter(&self) -> impl Iterator<Item = (T::Id, &Image)> {
        T::iter(self)
    }
}
