//! Offsets that keep an animation's frames from jittering.

use crate::detect::anchors::{cell_starts, centroid_x};
use crate::document::{Art, Content, Edit, EditKind, ImageId};
use crate::geometry::{Axis, Rect};
use crate::imageset::{Image, Offset};

/// The point by which an animation's frames are aligned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alignment {
    /// Each where it lies in its cell of the sheet's grid, or in its untrimmed picture.
    Cell,
    Centre,
    /// The lowest art on one line, and the weight over one point.
    Feet,
}

/// Sets the frames' offsets. The least on each axis is 0, so that all frames are drawn inside a
/// window.
pub fn align(content: &Content, ids: &[ImageId], alignment: Alignment, art: &Art) -> Edit {
    let images = Vec::from_iter(content.some(ids).map(|(_, image)| image));
    let visible = |image: &Image| art.content(image.rect).unwrap_or(image.rect);
    // For each, the point of the texture that is to be drawn at the common place.
    let anchors: Vec<[i32; 2]> = match alignment {
        Alignment::Cell => cell_corners(&images, art.bounds()),
        Alignment::Centre => images
            .iter()
            .map(|it| visible(it))
            .map(|it| [it.x + it.width / 2, it.y + it.height / 2])
            .collect(),
        Alignment::Feet => images
            .iter()
            .map(|it| visible(it))
            .map(|it| [centroid_x(art, it), it.bottom()])
            .collect(),
    };
    let offsets = Vec::from_iter(
        images.iter().zip(anchors).map(|(image, [x, y])| [image.rect.x - x, image.rect.y - y]),
    );
    let least = [0, 1].map(|axis| offsets.iter().map(|it| it[axis]).min().unwrap_or(0));
    let mut offsets = offsets.into_iter();
    Edit::of_each(EditKind::Align, content, ids, |image| {
        let (mut image, [x, y]) = (image.clone(), offsets.next().unwrap_or(least));
        image.offset = Offset { x: x - least[0], y: y - least[1] };
        image
    })
}

fn cell_corners(images: &[&Image], texture: Rect) -> Vec<[i32; 2]> {
    let corners = Axis::BOTH.map(|axis| {
        cell_starts(
            &Vec::from_iter(images.iter().map(|it| axis.span(it.rect))),
            axis.length(texture),
        )
    });
    let was_packed = images.iter().any(|image| image.untrimmed.is_some());
    let corner = |(at, image): (usize, &&Image)| match image.untrimmed.map(|it| it.margin) {
        Some([x, y]) => [image.rect.x - x, image.rect.y - y],
        None if was_packed => [image.rect.x, image.rect.y],
        None => [corners[0][at], corners[1][at]],
    };
    images.iter().enumerate().map(corner).collect()
}
