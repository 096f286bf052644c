//! Snapping a dragged edge to sprite edges and to neighbouring boxes.

use crate::document::{Art, Axis, ImageId};
use crate::geometry::Rect;
use crate::ui::canvas::Scene;

/// In points. From about 600% it is under one pixel, so close work is never pulled about.
const SNAP_DISTANCE: f32 = 5.0;
/// In pixels of the texture, however far out the view is.
const MAX_SNAP_PIXELS: f32 = 12.0;

pub struct Snap<'a> {
    art: Option<&'a Art>,
    neighbours: Vec<Rect>,
    reach: f32,
}

impl<'a> Snap<'a> {
    /// For edges of `rect`. Boxes that `is_moving` picks are no neighbours.
    pub fn around(
        scene: Scene<'a>,
        rect: Rect,
        is_on: bool,
        is_moving: impl Fn(ImageId) -> bool,
    ) -> Self {
        if !is_on {
            return Self { art: None, neighbours: Vec::new(), reach: 0.0 };
        }
        let reach = (SNAP_DISTANCE / scene.view.scale()).min(MAX_SNAP_PIXELS);
        let surroundings = rect.grown(reach as i32 + 2);
        let is_near = |&(id, rect): &(ImageId, Rect)| rect.overlaps(surroundings) && !is_moving(id);
        let neighbours = scene.content().rects().filter(is_near).map(|(_, rect)| rect).collect();
        Self { art: scene.session.art(), neighbours, reach }
    }

    /// The nearest line to `at` that draws an edge of `rect`, if one is in reach.
    pub fn line(&self, rect: Rect, axis: Axis, at: f32, is_end: bool) -> Option<i32> {
        let mut lines: Vec<_> =
            ((at - self.reach).ceil() as i32..=(at + self.reach).floor() as i32).collect();
        lines.sort_by(|&a, &b| (a as f32 - at).abs().total_cmp(&(b as f32 - at).abs()));
        lines.into_iter().find(|&line| {
            let mut spans = self.neighbours.iter().map(|&neighbour| axis.span(neighbour));
            spans.any(|span| span.start == line || span.end == line)
                || self.art.is_some_and(|art| art.has_edge(rect, axis, line, !is_end))
        })
    }

    pub fn edge(&self, rect: Rect, axis: Axis, at: f32, is_end: bool) -> i32 {
        self.line(rect, axis, at, is_end).unwrap_or(at.round() as i32)
    }
}
