//! Edits that move boxes, their edges, their hot spots or their oriented boxes.

use crate::base::limits::COORDINATE;
use crate::document::{Art, Content, Edit, EditKind, ImageId};
use crate::geometry::{Axis, OrientedRect, Rect};
use crate::imageset::{Image, Offset};

/// As much of a move as keeps `rect` inside `room`. What is outside already may stay there.
pub fn move_within(rect: Rect, by: [i32; 2], room: Rect) -> [i32; 2] {
    Axis::BOTH.map(|axis| {
        let (span, room) = (axis.span(rect), axis.span(room));
        by[axis as usize].clamp((room.start - span.start).min(0), (room.end - span.end).max(0))
    })
}

pub fn shift(content: &Content, ids: &[ImageId], by: [i32; 2], room: Rect) -> Edit {
    match move_within(content.bounds_of(ids).unwrap_or_default(), by, room) {
        [0, 0] => Edit::new(EditKind::Move),
        [dx, dy] => Edit::of_each(EditKind::Move, content, ids, |image| image.moved(dx, dy)),
    }
}

/// How far each edge moves, to the right or down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EdgeMoves {
    /// The left and the top edge.
    pub start: [i32; 2],
    /// The right and the bottom edge.
    pub end: [i32; 2],
}

impl EdgeMoves {
    pub fn outwards(margin: i32) -> Self {
        Self { start: [-margin; 2], end: [margin; 2] }
    }

    /// A moving edge stops at the edge of `room`, and one pixel before the opposite edge.
    pub fn on(self, rect: Rect, room: Rect) -> Rect {
        Axis::BOTH.into_iter().fold(rect, |rect, axis| {
            let (span, room) = (axis.span(rect), axis.span(room));
            let (by_start, by_end) = (self.start[axis as usize], self.end[axis as usize]);
            let start = (span.start + by_start).max(room.start.min(span.start));
            let end = (span.end + by_end).min(room.end.max(span.end));
            let pixel = match (by_start, by_end) {
                (0, 0) => return rect,
                _ if start < end => return axis.with_span(rect, start..end),
                (0, _) => start,
                (_, 0) => end - 1,
                _ => span.start.midpoint(span.end - 1),
            };
            axis.line(rect, pixel)
        })
    }
}

pub fn resize(content: &Content, ids: &[ImageId], moves: EdgeMoves, room: Rect) -> Edit {
    Edit::of_each(EditKind::Resize, content, ids, |image| {
        image.reshaped(moves.on(image.rect, room))
    })
}

/// Gives each the largest width and height among them, about its own middle.
pub fn same_size(content: &Content, ids: &[ImageId], room: Rect) -> Edit {
    let largest = |axis: Axis| content.some(ids).map(|(_, image)| axis.length(image.rect)).max();
    let [width, height] = Axis::BOTH.map(|axis| largest(axis).unwrap_or(1));
    Edit::of_each(EditKind::SameSize, content, ids, |image| {
        let sized = Rect { width, height, ..image.rect };
        let centred = sized.moved((image.rect.width - width) / 2, (image.rect.height - height) / 2);
        let x = centred.x.min(room.right() - width).max(room.x.min(image.rect.x));
        let y = centred.y.min(room.bottom() - height).max(room.y.min(image.rect.y));
        image.reshaped(Rect { x, y, ..sized })
    })
}

/// With `keeps_place`, the offset makes up for the trimmed margin, so the image draws where it did.
pub fn trim(content: &Content, ids: &[ImageId], art: &Art, keeps_place: bool) -> Edit {
    Edit::of_each(EditKind::Trim, content, ids, |image| {
        let rect = art.content(image.rect).filter(|_| !image.is_on_other_texture());
        let rect = rect.unwrap_or(image.rect);
        if keeps_place { image.reshaped_in_place(rect) } else { image.reshaped(rect) }
    })
}

/// One of the nine usual places for a hot spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Anchor(u8);

impl Anchor {
    /// Row by row.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..9).map(Self)
    }

    /// Its column and row, each 0, 1 or 2.
    pub fn place(self) -> [i32; 2] {
        [self.0 % 3, self.0 / 3].map(i32::from)
    }

    pub fn offset_in(self, rect: Rect) -> Offset {
        let [column, row] = self.place();
        Offset { x: -(rect.width * column / 2), y: -(rect.height * row / 2) }
    }
}

pub fn set_offset(content: &Content, ids: &[ImageId], offset: impl Fn(&Image) -> Offset) -> Edit {
    Edit::of_each(EditKind::Offset, content, ids, |image| {
        let Offset { x, y } = offset(image);
        let [x, y] = [x, y].map(|value| value.clamp(-COORDINATE, COORDINATE));
        let mut changed = image.clone();
        changed.offset = Offset { x, y };
        changed
    })
}

pub fn set_oriented(
    content: &Content,
    ids: &[ImageId],
    oriented: impl Fn(&Image) -> Option<OrientedRect>,
) -> Edit {
    Edit::of_each(EditKind::OrientedBox, content, ids, |image| {
        let mut changed = image.clone();
        changed.oriented = oriented(image);
        changed
    })
}

pub fn fit_oriented(content: &Content, ids: &[ImageId], art: &Art) -> Edit {
    set_oriented(content, ids, |image| art.oriented_content(image.rect).or(image.oriented))
}
