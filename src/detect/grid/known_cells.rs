//! The grid of which some cells are known: one that the user drew, or a set's boxes.

use super::axis_cells::AxisCells;
use super::cells;
use super::profile::Profile;
use crate::geometry::{Axis, Rect};
use crate::texture::Art;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// Lines that cut this share of what lines at random would cut are a grid's.
const CLEAR: f32 = 0.3;
/// The same for a grid that starts in the texture's corner, which is seldom chance.
const CLEAR_IF_CORNERED: f32 = 0.75;
const WIDEST_SPACING: i32 = 16;
/// Rules and extruded edges are no wider than this.
const WIDEST_FILLED_SPACING: i32 = 4;
/// An edge that was drawn by hand, or that snapped to the art, may be off by this many pixels.
const SLIP: i32 = 6;
const FEWEST_BOXES: usize = 3;

/// A grid, by any one of its cells.
#[derive(Clone, Copy)]
pub(crate) struct Tiling {
    pub cell: Rect,
    pub spacing: [i32; 2],
}

impl Tiling {
    /// The grid that most of `boxes` are the cells of.
    pub fn of_boxes(boxes: &[Rect]) -> Option<Self> {
        let mut by_size = BTreeMap::<_, Vec<Rect>>::new();
        for &rect in boxes.iter().filter(|rect| !rect.is_empty()) {
            by_size.entry((rect.width, rect.height)).or_default().push(rect);
        }
        let cells = by_size.into_values().max_by_key(Vec::len)?;
        let [across, down] = Axis::BOTH.map(|axis| {
            let starts: BTreeSet<_> = cells.iter().map(|&cell| axis.span(cell).start).collect();
            let steps = starts.iter().zip(starts.iter().skip(1)).map(|(a, b)| b - a);
            steps.min().map(|pitch| pitch - axis.length(cells[0]))
        });
        // One row says nothing of the next, which is taken to be spaced alike.
        let tiling = Self { cell: cells[0], spacing: [across.or(down)?, down.or(across)?] };
        let is_usual =
            |axis: Axis| (0..=axis.length(cells[0])).contains(&tiling.spacing[axis as usize]);
        let is_grid = cells.len() >= FEWEST_BOXES
            && 3 * cells.len() >= 2 * boxes.len()
            && Axis::BOTH.into_iter().all(is_usual)
            && cells.iter().all(|&cell| tiling.cell_at(cell.x, cell.y) == cell);
        is_grid.then_some(tiling)
    }

    /// The grid that the art bears out, with `drawn` or nearly that as a cell.
    pub fn through(drawn: Rect, art: &Art) -> Option<Self> {
        let all = art.content(art.bounds()).filter(|_| !drawn.is_empty())?;
        let art_at = |x, y| {
            Some(art.texture.pixel(x, y)).filter(|&it| art.rule.includes(it)).unwrap_or_default()
        };
        let profiles = Axis::BOTH.map(|axis| Profile::of(art.bounds(), all, axis, art_at));
        let widest = WIDEST_SPACING.min(drawn.width.min(drawn.height) / 2);
        let exact = (0..=widest).map(|spacing| Self { cell: drawn, spacing: [spacing; 2] });
        // Where cells of the drawn size just fill the texture, any other grid is a slip of the hand.
        let has_no_room = Self { cell: drawn, spacing: [0; 2] }.fills(art.bounds());
        let rated = exact.chain(Self::tidied(drawn)).filter_map(|tiling| {
            let damage = tiling.damage(&profiles)?;
            // A tidied grid was put in the corner, so it must also fill the texture to be no chance.
            let is_cornered = if tiling.cell == drawn {
                tiling.is_cornered()
            } else {
                tiling.fills(art.bounds())
            };
            // Wider spacing has more boundaries to pick the best from, and so has a wider slip.
            let penalty = 0.01 * tiling.spacing[0] as f32
                + 0.1 * f32::from(has_no_room && !is_cornered)
                + 0.05 * f32::from(tiling.cell != drawn)
                + 0.1 * (1.0 - tiling.cell.likeness(drawn) as f32);
            let limit = if is_cornered { CLEAR_IF_CORNERED } else { CLEAR };
            (damage <= limit).then_some((tiling, damage + penalty))
        });
        rated.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(tiling, _)| tiling)
    }

    /// The grids without margin or spacing that have a cell within a slip of `drawn`.
    fn tidied(drawn: Rect) -> Vec<Self> {
        let [columns, rows] = Axis::BOTH.map(|axis| {
            let (span, length) = (axis.span(drawn), axis.length(drawn));
            let slip = SLIP.min(length / 6);
            let cells = (length - 2 * slip..=length + 2 * slip).map(|size| {
                let start = (span.start + size / 2).div_euclid(size) * size;
                start..start + size
            });
            Vec::from_iter(cells.filter(|cell| {
                (cell.start - span.start).abs().max((cell.end - span.end).abs()) <= slip
            }))
        });
        let cells = rows.iter().flat_map(|row| {
            columns.iter().map(|it| Rect::from_edges(it.start, row.start, it.end, row.end))
        });
        cells.map(|cell| Self { cell, spacing: [0; 2] }).collect()
    }

    /// The cell that has this pixel, or that ends before it.
    pub fn cell_at(self, x: i32, y: i32) -> Rect {
        let [columns, rows] = Axis::BOTH.map(|axis| self.lines(axis));
        Rect { x: columns.at(columns.index_of(x)), y: rows.at(rows.index_of(y)), ..self.cell }
    }

    /// Row by row, with those that the texture's far edges cut short.
    pub fn cells(self, bounds: Rect) -> Vec<Rect> {
        let spans = Axis::BOTH.map(|axis| self.lines(axis).spans(axis.length(bounds)));
        cells(&spans).take(16 * crate::base::limits::IMAGES).collect()
    }

    fn lines(self, axis: Axis) -> AxisCells {
        let (first, spacing) =
            (axis.span(self.cell).start.rem_euclid(self.pitch(axis)), self.spacing[axis as usize]);
        AxisCells { first, pitch: self.pitch(axis) as f32, spacing }
    }

    fn pitch(self, axis: Axis) -> i32 {
        axis.length(self.cell) + self.spacing[axis as usize]
    }

    fn is_cornered(self) -> bool {
        Axis::BOTH
            .map(|axis| self.lines(axis))
            .iter()
            .all(|it| it.spacing <= 2 && it.first <= it.spacing)
    }

    fn fills(self, bounds: Rect) -> bool {
        Axis::BOTH.into_iter().all(|axis| axis.length(bounds) % self.pitch(axis) == 0)
    }

    /// How much the lines cut on the worse axis. `None` if they are too few, or would drop art.
    fn damage(self, profiles: &[Profile; 2]) -> Option<f32> {
        let (mut worst, mut lines) = (0.0_f32, 0);
        for (axis, profile) in Axis::BOTH.into_iter().zip(profiles) {
            let pitch = self.pitch(axis);
            let ends = (axis.span(self.cell).end.rem_euclid(pitch)..).step_by(pitch as usize);
            let gaps = ends.map(|end| end..end + self.spacing[axis as usize]);
            let gaps = gaps.take_while(|gap| gap.end < profile.art.end);
            let gaps: Vec<_> = gaps.filter(|gap| gap.start > profile.art.start).collect();
            if !gaps.is_empty() {
                (worst, lines) = (worst.max(damage_of(&gaps, profile)?), lines + gaps.len());
            }
        }
        (lines >= 2).then_some(worst)
    }
}

/// The mean continuity at the cleanest boundary of each gap, beside the sheet's. `None` if the gaps
/// hold parts of sprites: they must be blank, or narrow and as full as rules and extruded edges are.
fn damage_of(gaps: &[Range<i32>], profile: &Profile) -> Option<f32> {
    let usual =
        |values: &[f32]| values.iter().sum::<f32>().max(f32::EPSILON) / profile.art.len() as f32;
    let (mut smooth, mut fill, spacing) = (0.0, 0.0, gaps.first()?.len());
    for gap in gaps {
        let (start, end) = (gap.start as usize, gap.end as usize);
        smooth += profile.smooth[start..=end].iter().copied().fold(f32::MAX, f32::min);
        fill += profile.fill[start..end].iter().sum::<f32>();
    }
    let fill = fill / usual(&profile.fill) / (gaps.len() * spacing.max(1)) as f32;
    let is_ruled = fill >= 0.7 && spacing as i32 <= WIDEST_FILLED_SPACING;
    (fill <= 0.02 || is_ruled).then(|| smooth / usual(&profile.smooth) / gaps.len() as f32)
}
