//! The grid that one box is a cell of.

use super::redetect::is_plain;
use super::replace::Replacement;
use crate::base::limits;
use crate::document::{Art, Content, ImageId};
use crate::geometry::{Axis, Rect, RectIndex};
use crate::imageset::Origin;
use crate::texture::difference;
use std::collections::HashMap;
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

#[derive(Clone, Copy)]
pub(super) struct Tiling {
    pub cell: Rect,
    pub spacing: i32,
}

impl Tiling {
    /// The grid that the art bears out, with `drawn` or nearly that as a cell.
    pub fn through(drawn: Rect, art: &Art) -> Option<Self> {
        let all = art.content(art.bounds()).filter(|_| !drawn.is_empty())?;
        let profiles = Axis::BOTH.map(|axis| Profile::of(art, all, axis));
        let widest = WIDEST_SPACING.min(drawn.width.min(drawn.height) / 2);
        let exact = (0..=widest).map(|spacing| Self { cell: drawn, spacing });
        // Where cells of the drawn size just fill the texture, any other grid is a slip of the hand.
        let has_no_room = Self { cell: drawn, spacing: 0 }.fills(art.bounds());
        let rated = exact.chain(Self::tidied(drawn)).filter_map(|tiling| {
            let damage = tiling.damage(&profiles)?;
            // A tidied grid was put in the corner, so it must also fill the texture to be no chance.
            let is_cornered = if tiling.cell == drawn {
                tiling.is_cornered()
            } else {
                tiling.fills(art.bounds())
            };
            // Wider spacing has more boundaries to pick the best from, and so has a wider slip.
            let penalty = 0.01 * tiling.spacing as f32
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
        cells.map(|cell| Self { cell, spacing: 0 }).collect()
    }

    fn pitch(self, axis: Axis) -> i32 {
        axis.length(self.cell) + self.spacing
    }

    /// Where the first whole cell starts.
    fn margin(self, axis: Axis) -> i32 {
        axis.span(self.cell).start.rem_euclid(self.pitch(axis))
    }

    fn is_cornered(self) -> bool {
        self.spacing <= 2 && Axis::BOTH.into_iter().all(|axis| self.margin(axis) <= self.spacing)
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
            let gaps = ends.map(|end| end..end + self.spacing);
            let gaps = gaps.take_while(|gap| gap.end < profile.art.end);
            let gaps: Vec<_> = gaps.filter(|gap| gap.start > profile.art.start).collect();
            if !gaps.is_empty() {
                (worst, lines) = (worst.max(profile.damage(&gaps)?), lines + gaps.len());
            }
        }
        (lines >= 2).then_some(worst)
    }

    /// Every cell with art, in place of the detected boxes that the user has not touched. A cell
    /// that other boxes hold is left out, and so is one that has its box already.
    pub fn replacements(self, drawn: Rect, content: &Content, art: &Art) -> Vec<Replacement> {
        let cells = self.cells(art.bounds()).filter(|&cell| art.is_in(cell));
        let cells: Vec<_> = cells.take(limits::IMAGES + 1).collect();
        let index = RectIndex::new(cells.iter().copied());
        let mut replaced = HashMap::<usize, Vec<ImageId>>::new();
        let mut is_held = vec![false; cells.len()];
        for (id, image) in content.iter().filter(|(_, image)| !image.is_on_other_texture()) {
            let shared = |n: usize| cells[n].shared_area(image.rect);
            let under = index.overlapping(image.rect);
            if image.rect == drawn || is_plain(image) && image.origin != Origin::Hand {
                if let Some(home) = under.min_by_key(|&n| (-shared(n), n)) {
                    replaced.entry(home).or_default().push(id);
                }
            } else if !image.rect.encloses(art.bounds()) {
                under.for_each(|n| {
                    is_held[n] |= 4 * shared(n) > cells[n].area().min(image.rect.area())
                });
            }
        }
        let places = cells.iter().enumerate().filter_map(|(n, &cell)| {
            let mut old = replaced.remove(&n).unwrap_or_default();
            let rect_of = |id: &ImageId| content.get(*id).map(|image| image.rect);
            // The drawn box stays the one that it is, whatever was detected under it.
            let own = old.iter().position(|id| rect_of(id) == Some(drawn));
            let is_boxed = is_held[n] || own.is_some() && drawn == cell;
            if let Some(own) = own.filter(|_| is_boxed) {
                old.remove(own);
            }
            let new = Vec::from_iter((!is_boxed).then_some(cell));
            let is_same = old.iter().filter_map(rect_of).eq(new.iter().copied());
            (!is_same).then_some(Replacement { old, new })
        });
        places.collect()
    }

    /// Row by row. One that the texture's edge cuts short counts if half of it is left.
    fn cells(self, bounds: Rect) -> impl Iterator<Item = Rect> {
        let starts = move |axis: Axis| {
            let end = axis.length(bounds) - (axis.length(self.cell) - 1) / 2;
            (self.margin(axis)..end).step_by(self.pitch(axis) as usize)
        };
        let all = starts(Axis::Y)
            .flat_map(move |y| starts(Axis::X).map(move |x| Rect { x, y, ..self.cell }));
        all.filter_map(move |cell| cell.intersection(bounds))
    }
}

/// What a cut before each column, or each row, would go through.
struct Profile {
    art: Range<i32>,
    /// How much art runs on from the line before in much the same colour, with a mean of 1.
    flow: Vec<f32>,
    /// How much art the line has, with a mean of 1.
    fill: Vec<f32>,
}

impl Profile {
    fn of(art: &Art, all: Rect, axis: Axis) -> Self {
        const SAMPLES: i32 = 256;
        /// Colours this far apart make a seam.
        const SEAM: u8 = 32;
        let (span, length) = (axis.span(all), axis.length(art.bounds()) as usize);
        let (mut flow, mut fill) = (vec![0.0; length], vec![0.0; length]);
        // An odd step doesn't fall in with the usual sizes of cells.
        let step = (axis.other().length(all) / SAMPLES) as usize | 1;
        for across in axis.other().span(all).step_by(step) {
            let mut before = None;
            for (at, (x, y)) in (span.start as usize..).zip(axis.other().line(all, across).points())
            {
                let here = Some(art.texture.pixel(x, y)).filter(|&it| art.rule.includes(it));
                fill[at] += f32::from(here.is_some());
                if let Some((before, here)) = std::mem::replace(&mut before, here).zip(here) {
                    flow[at] += f32::from(SEAM.saturating_sub(difference(before, here)));
                }
            }
        }
        for values in [&mut flow, &mut fill] {
            let mean = values.iter().sum::<f32>().max(1.0) / span.len() as f32;
            values.iter_mut().for_each(|value| *value /= mean);
        }
        Self { art: span, flow, fill }
    }

    /// The mean flow at the cleanest boundary of each gap. `None` if the gaps hold parts of
    /// sprites: they must be blank, or narrow and as full as rules and extruded edges are.
    fn damage(&self, gaps: &[Range<i32>]) -> Option<f32> {
        let (mut flow, mut fill, spacing) = (0.0, 0.0, gaps.first()?.len());
        for gap in gaps {
            let (start, end) = (gap.start as usize, gap.end as usize);
            flow += self.flow[start..=end].iter().copied().fold(f32::MAX, f32::min);
            fill += self.fill[start..end].iter().sum::<f32>();
        }
        let fill = fill / (gaps.len() * spacing.max(1)) as f32;
        let is_ruled = fill >= 0.7 && spacing as i32 <= WIDEST_FILLED_SPACING;
        (fill <= 0.02 || is_ruled).then_some(flow / gaps.len() as f32)
    }
}
