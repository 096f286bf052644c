//! Cutting boxes into the parts of stretchable frames, and cutting frames anew.

use super::cut::piece_of;
use super::shape::Anchor;
use crate::document::frames::Frame;
use crate::document::{Content, Edit, EditKind, ImageId};
use crate::geometry::{Axis, Rect};
use crate::imageset::names::FreeNames;
use crate::texture::Texture;
use std::collections::HashSet;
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
    pub(super) fn of(self, [column, row]: [u8; 2]) -> &'static str {
        let rows = match self {
            Self::Words => [
                ["TopLeft", "Top", "TopRight"],
                ["Left", "Centre", "Right"],
                ["BottomLeft", "Bottom", "BottomRight"],
            ],
            Self::Letters => [["TL", "T", "TR"], ["L", "M", "R"], ["BL", "B", "BR"]],
        };
        rows[usize::from(row)][usize::from(column)]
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

    /// Where a frame's own guides are.
    pub fn of_frame(frame: &Frame, content: &Content) -> Self {
        let bounds = frame.bounds(content);
        let [across, down] = Axis::BOTH.map(|axis| {
            let spans = |line| {
                frame
                    .rects(content)
                    .filter(move |(place, _)| place[axis as usize] == line)
                    .map(move |(_, rect)| axis.span(rect))
            };
            let (start, end) = (spans(0).map(|it| it.end).max(), spans(2).map(|it| it.start).min());
            (
                start.map_or(0, |at| at - axis.span(bounds).start),
                end.map_or(0, |at| axis.span(bounds).end - at),
            )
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
    pub fn parts(self, rect: Rect) -> impl Iterator<Item = ([u8; 2], Rect)> {
        let [columns, rows] = Axis::BOTH.map(|axis| self.spans(rect, axis));
        let parts = Anchor::all().map(move |anchor| {
            let [column, row] = anchor.place().map(|index| index as usize);
            let (column, row) = (&columns[column], &rows[row]);
            (
                anchor.place().map(|it| it as u8),
                Rect::from_edges(column.start, row.start, column.end, row.end),
            )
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

/// What gets one set of guides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Panel {
    Whole(ImageId),
    Cut(Frame),
}

impl Panel {
    pub fn bounds(&self, content: &Content) -> Rect {
        match self {
            Self::Whole(id) => content.rect_of(*id).unwrap_or_default(),
            Self::Cut(frame) => frame.bounds(content),
        }
    }

    pub fn name(&self, content: &Content) -> String {
        match self {
            Self::Whole(id) => content.get(*id).map_or(String::new(), |it| it.name.to_string()),
            Self::Cut(frame) => frame.name(),
        }
    }

    /// Scattered parts have none.
    pub fn has_guides(&self, content: &Content) -> bool {
        !matches!(self, Self::Cut(frame) if !frame.is_laid_out(content))
    }

    /// A frame whose rows and columns stay keeps its gaps and its missing parts: only the edges at
    /// a guide move, by as much as the guide has.
    pub fn parts(&self, content: &Content, borders: Borders) -> Vec<([u8; 2], Rect)> {
        let bounds = self.bounds(content);
        let Self::Cut(frame) = self else { return borders.parts(bounds).collect() };
        let own = Borders::of_frame(frame, content);
        let lines = |it: Borders| [it.start, it.end].map(|pair| pair.map(|border| border > 0));
        if !self.has_guides(content) {
            return frame.rects(content).collect();
        } else if lines(own) != lines(borders) {
            return borders.parts(bounds).collect();
        }
        let shifted = |(place, rect): ([u8; 2], Rect)| {
            let shift_edges = |rect, axis: Axis| {
                let [[_, old, _], [_, new, _]] = [own, borders].map(|it| it.spans(bounds, axis));
                let shifts = [0, new.start - old.start, new.end - old.end, 0];
                let (line, span) = (usize::from(place[axis as usize]), axis.span(rect));
                let start = span.start + shifts[line];
                axis.with_span(rect, start..(span.end + shifts[line + 1]).max(start + 1))
            };
            (place, Axis::BOTH.into_iter().fold(rect, shift_edges))
        };
        frame.rects(content).map(shifted).collect()
    }
}

/// Each panel comes with its name. A part that exists stays the image that it was.
pub fn cut(
    content: &Content,
    panels: &[(&Panel, String)],
    borders: Borders,
    suffixes: Suffixes,
    keeps_whole: bool,
) -> Edit {
    let mut edit = Edit::new(EditKind::Frame);
    let frames = || {
        panels
            .iter()
            .filter_map(|(panel, _)| if let Panel::Cut(frame) = panel { Some(frame) } else { None })
    };
    let own: HashSet<_> = frames().flat_map(Frame::ids).collect();
    let mut free = FreeNames::among(
        content.iter().filter(|(id, _)| !own.contains(id)).map(|(_, image)| image),
    );
    for (panel, name) in panels {
        let parts = panel.parts(content, borders);
        let (old, whole) = match panel {
            Panel::Whole(id) => (&[][..], *id),
            Panel::Cut(frame) => (frame.parts(), frame.lead()),
        };
        let Some(whole_image) = content.get(whole).filter(|_| parts.len() > 1) else { continue };
        // A new frame is named in the style of one that is cut with it.
        let model = if let Panel::Cut(frame) = panel { Some(frame) } else { frames().next() };
        let model = model.map(|frame| frame.renamed(name));
        let name_at = |place| match &model {
            Some(frame) => frame.name_of_part(
                frame
                    .parts()
                    .iter()
                    .find(|it| it.place == place)
                    .map_or(suffixes.of(place), |it| &it.words),
            ),
            None => format!("{name}{}", suffixes.of(place)),
        };
        for &(place, rect) in &parts {
            let name = free.take(&name_at(place));
            match old
                .iter()
                .find(|part| part.place == place)
                .and_then(|it| Some((it.id, content.get(it.id)?)))
            {
                Some((id, image)) => {
                    edit.changes.push((id, Some(image.reshaped(rect).named(&name))))
                }
                None => {
                    edit.added_after.insert(edit.added.len(), whole);
                    edit.added.push(piece_of(whole_image, &name, rect));
                }
            }
        }
        let gone = old
            .iter()
            .filter(|part| parts.iter().all(|(place, _)| *place != part.place))
            .map(|part| part.id);
        edit.changes.extend(
            gone.chain((old.is_empty() && !keeps_whole).then_some(whole)).map(|id| (id, None)),
        );
    }
    edit
}
