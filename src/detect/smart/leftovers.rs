//! The art that no likely box holds. Beside a box, it suggests that the box was cut too small.

use super::summary::SheetSummary;
use crate::geometry::{Axis, Rect};
use crate::texture::Mask;
use std::cmp::Reverse;

const SIDES: [(Axis, i32); 4] = [(Axis::X, -1), (Axis::X, 1), (Axis::Y, -1), (Axis::Y, 1)];
/// A box grows on each side by a third of its length, and no further than this.
const FARTHEST: i32 = 24;

pub struct Leftovers<'a> {
    summary: &'a SheetSummary<'a>,
    mask: Mask,
}

impl<'a> Leftovers<'a> {
    pub fn after(summary: &'a SheetSummary<'a>, boxes: impl Iterator<Item = Rect>) -> Self {
        let mut boxes = Vec::from_iter(boxes);
        // Boxes within boxes would have the same pixels cleared again and again.
        boxes.sort_by_key(|rect| Reverse(rect.area()));
        boxes.dedup_by(|inner, outer| outer.encloses(*inner));
        let mut mask = Mask::clone(&summary.sheet.mask);
        boxes.into_iter().for_each(|rect| mask.clear(rect));
        Self { summary, mask }
    }

    /// Looks only at some of the rows.
    pub fn are_in(&self, rect: Rect) -> bool {
        let mut rows = rect.rows().step_by((rect.height as usize / 64).max(4));
        rows.any(|y| self.mask.count(y, rect.columns()) > 0)
    }

    /// The box with the leftovers that hang on to it, such as an outline or a bottle's cork.
    pub fn taken_into(&self, rect: Rect) -> Rect {
        SIDES.into_iter().fold(rect, |rect, (axis, outwards)| self.grown(rect, axis, outwards))
    }

    /// Leftovers between two boxes may be part of both, so it ends where they hold together least.
    fn grown(&self, mut rect: Rect, axis: Axis, outwards: i32) -> Rect {
        let crossing_at_edge = |rect: Rect| {
            let span = axis.span(rect);
            let boundary = if outwards < 0 { span.start } else { span.end };
            self.summary.lines.crossing(axis, boundary, axis.other().span(rect))
        };
        let (mut best, mut weakest) = (rect, f32::MAX);
        for _ in 0..(axis.length(rect) / 3).min(FARTHEST) {
            let (line, crossing) = (line_beside(rect, axis, outwards), crossing_at_edge(rect));
            let art = if outwards < 0 { crossing.before } else { crossing.after };
            if crossing.both == 0.0 || 2.0 * self.count(line) <= art {
                break;
            }
            rect = rect.union(line);
            let continuity = crossing_at_edge(rect).continuity();
            if continuity <= weakest {
                (best, weakest) = (rect, continuity);
            }
        }
        best
    }

    /// How much of the fullest side and of all four they cover, and their share of the box's art.
    pub fn features(&self, rect: Rect) -> [f32; 3] {
        let beside = SIDES.map(|(axis, outwards)| {
            let line = line_beside(rect, axis, outwards);
            self.count(line) / line.area() as f32
        });
        let inside = self.count(rect) / self.summary.lines.art_in(rect).max(1.0);
        [beside.into_iter().fold(0.0, f32::max), beside.iter().sum(), inside]
    }

    /// Estimated from some of the rows, if there are many.
    fn count(&self, area: Rect) -> f32 {
        let Some(area) = area.intersection(self.mask.bounds()) else { return 0.0 };
        let rows = area.rows().step_by(area.height as usize / 32 + 1);
        let share = area.height as f32 / rows.len() as f32;
        rows.map(|y| self.mask.count(y, area.columns())).sum::<i32>() as f32 * share
    }
}

fn line_beside(rect: Rect, axis: Axis, outwards: i32) -> Rect {
    let span = axis.span(rect);
    axis.line(rect, if outwards < 0 { span.start - 1 } else { span.end })
}
