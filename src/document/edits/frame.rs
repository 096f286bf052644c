//! Cutting a box into the parts of a stretchable frame.

use super::cut::piece_of;
use super::shape::Anchor;
use crate::document::{Content, Edit, EditKind, ImageId};
use crate::geometry::{Axis, Rect};
use crate::imageset::names::FreeNames;
use crate::texture::Texture;
use std::ops::Range;

/// The borders that don't stretch. An axis with none gives three parts instead of nine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Borders {
    /// Left and top.
    pub start: [i32; 2],
    /// Right and bottom.
    pub end: [i32; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Suffixes {
    /// `TopLeft`, `Top`, … `Centre`, as CEED writes them.
    #[default]
    Words,
    /// `TL`, `T`, … `M`, as in CEGUI's OgreTray skin.
    Letters,
}

impl Suffixes {
    /// These go into files, so they are the same in every language.
    fn of(self, part: Anchor) -> &'static str {
        let rows = match self {
            Self::Words => [
                ["TopLeft", "Top", "TopRight"],
                ["Left", "Centre", "Right"],
                ["BottomLeft", "Bottom", "BottomRight"],
            ],
            Self::Letters => [["TL", "T", "TR"], ["L", "M", "R"], ["BL", "B", "BR"]],
        };
        let [column, row] = part.place();
        rows[row as usize][column as usize]
    }
}

impl Borders {
    /// The middle is the longest stretch of lines that are alike, as those can be stretched.
    pub fn guess(texture: Option<&Texture>, rect: Rect) -> Self {
        let [across, down] = Axis::BOTH.map(|axis| {
            let (span, third) = (axis.span(rect), axis.length(rect).max(0) / 3);
            let even = texture.and_then(|texture| even_stretch(texture, rect, axis));
            let borders = even.map(|even| (even.start - span.start, span.end - even.end));
            borders.filter(|&(start, end)| start > 0 && end > 0).unwrap_or((third, third))
        });
        Self { start: [across.0, down.0], end: [across.1, down.1] }
    }

    /// The three spans along one axis. Borders too wide for `rect` give way.
    pub fn spans(self, rect: Rect, axis: Axis) -> [Range<i32>; 3] {
        let (span, spare) = (axis.span(rect), (axis.length(rect) - 1).max(0));
        let start = self.start[axis as usize].clamp(0, spare);
        let end = self.end[axis as usize].clamp(0, spare - start);
        let (first, second) = (span.start + start, span.end - end);
        [span.start..first, first..second, second..span.end]
    }

    /// The parts that hold any pixels.
    pub fn parts(self, rect: Rect) -> impl Iterator<Item = (Anchor, Rect)> {
        let [columns, rows] = Axis::BOTH.map(|axis| self.spans(rect, axis));
        let parts = Anchor::all().map(move |anchor| {
            let [column, row] = anchor.place().map(|index| index as usize);
            let (column, row) = (&columns[column], &rows[row]);
            (anchor, Rect::from_edges(column.start, row.start, column.end, row.end))
        });
        parts.filter(|(_, part)| !part.is_empty())
    }
}

fn even_stretch(texture: &Texture, rect: Rect, axis: Axis) -> Option<Range<i32>> {
    /// The most by which a channel changes from one line to the next in a gradient or in grain.
    const GRAIN: u8 = 12;
    /// How many places along a line are compared.
    const SAMPLES: usize = 256;
    let rect = rect.intersection(texture.bounds())?;
    let (span, step) = (axis.span(rect), axis.other().length(rect) as usize / SAMPLES + 1);
    let is_like_last = |at: i32| {
        let pairs = axis.line(rect, at).points().zip(axis.line(rect, at - 1).points());
        pairs.step_by(step).all(|((x, y), (last_x, last_y))| {
            crate::texture::difference(texture.pixel(x, y), texture.pixel(last_x, last_y)) <= GRAIN
        })
    };
    let breaks = (span.start + 1..span.end).filter(|&at| !is_like_last(at));
    let breaks: Vec<_> = [span.start].into_iter().chain(breaks).chain([span.end]).collect();
    let stretches = breaks.windows(2).map(|pair| pair[0]..pair[1]);
    stretches.max_by_key(Range::len).filter(|stretch| stretch.len() > 1)
}

/// `stem` starts the parts' names; without it, each image's own name does.
pub fn split(
    content: &Content,
    ids: &[ImageId],
    borders: Borders,
    stem: Option<&str>,
    suffixes: Suffixes,
    keeps_whole: bool,
) -> Edit {
    let mut edit = Edit::new(EditKind::Frame);
    let mut free = FreeNames::among(content.images());
    for (id, image) in content.some(ids) {
        if borders.parts(image.rect).count() < 2 {
            continue;
        }
        edit.changes.extend((!keeps_whole).then_some((id, None)));
        for (anchor, rect) in borders.parts(image.rect) {
            let suffix = suffixes.of(anchor);
            let name = free.take(&format!("{}{suffix}", stem.unwrap_or(&image.name)));
            edit.added.push(piece_of(image, &name, rect));
        }
    }
    edit
}
