//! What is known of a sheet before any box is scored: its islands, grids and first candidates.

use super::joins;
use super::line_counts::LineCounts;
use super::peers::Peers;
use crate::base::{Cancelled, Progress, limits};
use crate::detect::Settings;
use crate::detect::features::{features, mean_and_spread, share_of};
use crate::detect::grid::{self, Lattice, cells};
use crate::detect::sheet::Sheet;
use crate::geometry::{Axis, Rect, RectIndex};
use crate::texture::Background;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// A box looks at no more than this many of the islands under it.
const MOST_COUNTED: usize = 48;
const SAMPLED_ISLANDS: usize = 200;

features! {
    pub struct SheetFeatures {
        has_background: f32,
        // Its least and greatest channel, by which a key colour shows.
        background: [f32; 2],
        is_noisy: f32,
        has_ruled_cells: f32,
        art_share: f32,
        largest_island: f32,
        boxed_share: f32,
        island_count: f32,
        usual_side: f32,
        lattice_fit: f32,
        islands_in_cells: f32,
        // Letters recur in words, and not in an alphabet.
        twin_share: f32,
        distinct_share: f32,
        // Each is a mean and a spread.
        island_fill: [f32; 2],
        island_height: [f32; 2],
        island_width: [f32; 2],
        // To the next island in the row: the least, the quartiles and nearly the most.
        row_gaps: [f32; 5],
        usual_row_gap: f32,
        in_a_row: f32,
        on_a_baseline: f32,
        twin_beside: f32,
    }
}

/// Which of the proposers, other than cutting, gave a box.
#[derive(Clone, Copy, Default)]
pub struct Sources {
    pub is_island: bool,
    pub is_hint: bool,
    pub is_ruled_cell: bool,
    /// All of a sheet whose background may be only a flat part of a picture, such as its sky.
    pub is_whole_sheet: bool,
    pub joins: u8,
    pub joined_gap: i32,
    /// The best lattice that has it as a cell's art, with that cell.
    pub cell: Option<(usize, Rect)>,
    pub lattices: u8,
}

#[derive(Clone, Copy)]
pub struct Island {
    pub rect: Rect,
    /// The share of its box that is art.
    pub fill: f32,
    /// How many others have its size and about its fill.
    pub twins: u32,
}

pub struct SheetSummary<'a> {
    pub sheet: &'a Sheet<'a>,
    pub lines: LineCounts,
    pub sources: FxHashMap<Rect, Sources>,
    pub islands: Vec<Island>,
    island_index: RectIndex,
    pub lattices: Vec<Lattice>,
    pub peers: Peers,
    pub features: SheetFeatures,
}

impl<'a> SheetSummary<'a> {
    pub fn of(
        sheet: &'a Sheet<'a>,
        lines: LineCounts,
        rects: &[Rect],
        settings: &Settings,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let island_index = RectIndex::new(rects.iter().copied());
        let (joins, lattices) = rayon::join(
            || settings.gap.is_none().then(|| joins::propose(rects, &island_index)),
            || grid::lattices(sheet, rects),
        );
        progress.reach(0.3)?;
        let mut sources = FxHashMap::<Rect, Sources>::default();
        rects.iter().for_each(|&island| sources.entry(island).or_default().is_island = true);
        for hint in sheet.hints.iter().filter_map(|&hint| lines.trimmed(hint)) {
            sources.entry(hint).or_default().is_hint = true;
        }
        for art in sheet.ruled.iter().filter_map(|&cell| lines.trimmed(cell)) {
            sources.entry(art).or_default().is_ruled_cell = true;
        }
        let may_be_picture =
            sheet.rule.background.is_some() && settings.background == Background::Auto;
        if may_be_picture && !rects.is_empty() {
            sources.entry(lines.bounds).or_default().is_whole_sheet = true;
        }
        for join in joins.iter().flatten() {
            let sources = sources.entry(join.rect).or_default();
            (sources.joins, sources.joined_gap) = (sources.joins.saturating_add(1), join.gap);
        }
        for (number, lattice) in lattices.iter().enumerate() {
            progress.check()?;
            let cells: Vec<_> = cells(&lattice.spans).take(limits::IMAGES).collect();
            let filled = cells.par_iter().filter_map(|&cell| Some((lines.trimmed(cell)?, cell)));
            for (art, cell) in filled.collect::<Vec<_>>() {
                let sources = sources.entry(art).or_default();
                sources.cell.get_or_insert((number, cell));
                sources.lattices += 1;
            }
        }
        let (islands, features) = (islands_with_twins(rects, &lines), SheetFeatures::default());
        let peers = Peers::among(rects.iter().map(|&island| (island, 1.0)));
        let summary =
            Self { sheet, lines, sources, islands, island_index, lattices, peers, features };
        Ok(Self { features: summary.sheet_features(), ..summary })
    }

    pub fn sources_of(&self, rect: Rect) -> Sources {
        self.sources.get(&rect).copied().unwrap_or_default()
    }

    pub fn is_island(&self, rect: Rect) -> bool {
        self.sources_of(rect).is_island
    }

    /// The islands whose boxes overlap `rect`, or some of them if they are very many.
    pub fn islands_over(&self, rect: Rect) -> impl Iterator<Item = Island> {
        self.island_index.overlapping(rect).take(MOST_COUNTED).map(|number| self.islands[number])
    }

    /// Whether the box holds only some of the pieces that `gap` has made one island.
    pub fn parts_at_a_gap(&self, rect: Rect, gap: i32) -> bool {
        !self.is_island(rect)
            && Axis::BOTH.into_iter().any(|axis| {
                let (span, across) = (axis.span(rect), axis.other().span(rect));
                let has_art = |at: i32| self.lines.count(axis, at, across.clone()) > 0;
                !has_art(span.start - 1) && (span.start - 1 - gap..span.start).any(has_art)
                    || !has_art(span.end) && (span.end..=span.end + gap).any(has_art)
                    || self.sheet.stands_free(rect)
            })
    }

    fn sheet_features(&self) -> SheetFeatures {
        let rects = || self.islands.iter().map(|island| island.rect);
        let (all, usual_side) = (Rect::around(rects()).unwrap_or_default(), usual_side(rects()));
        let of_all = |area: i64| area as f32 / all.area().max(1) as f32;
        let mut sampled = self.islands.clone();
        sampled.retain(|island| 4 * island.rect.longer_side() >= usual_side);
        let step = sampled.len().div_ceil(SAMPLED_ISLANDS).max(1);
        let sampled = Vec::from_iter(sampled.into_iter().step_by(step));
        let pairs = sampled.iter().filter_map(|it| Some((it.rect, self.next_in_row(it.rect)?)));
        let pairs = Vec::from_iter(pairs);
        let mut gaps =
            Vec::from_iter(pairs.iter().map(|(own, next)| (next.x - own.right()).max(0)));
        gaps.sort_unstable();
        let gap =
            |percent: usize| gaps.get(gaps.len() * percent / 100).map_or(64, |&gap| gap) as f32;
        let relative = |length: i32| length as f32 / usual_side as f32;
        let is_cell = |rect| matches!(self.sources_of(rect).cell, Some((0, _)));
        SheetFeatures {
            has_background: self.sheet.rule.background.is_some().into(),
            background: [u8::min, u8::max].map(|pick| {
                let channel =
                    self.sheet.rule.background.and_then(|colour| colour.into_iter().reduce(pick));
                f32::from(channel.unwrap_or(0)) / 255.0
            }),
            is_noisy: self.sheet.is_noisy.into(),
            has_ruled_cells: (!self.sheet.ruled.is_empty()).into(),
            art_share: self.lines.art_in(all) / all.area().max(1) as f32,
            largest_island: of_all(rects().map(Rect::area).max().unwrap_or(0)),
            boxed_share: of_all(rects().map(Rect::area).sum()).min(2.0),
            island_count: self.islands.len().min(150) as f32,
            usual_side: usual_side as f32,
            lattice_fit: self.lattices.first().map_or(0.0, |lattice| lattice.fit),
            islands_in_cells: share_of(&sampled, |island| is_cell(island.rect)),
            twin_share: share_of(&sampled, |island| island.twins > 0),
            distinct_share: mean_and_spread(sampled.iter().map(|it| 1.0 / (it.twins + 1) as f32))
                [0],
            island_fill: mean_and_spread(sampled.iter().map(|island| island.fill)),
            island_height: mean_and_spread(sampled.iter().map(|it| relative(it.rect.height))),
            island_width: mean_and_spread(sampled.iter().map(|it| relative(it.rect.width))),
            row_gaps: [0, 25, 50, 75, 92].map(|percent| 8.0 * gap(percent) / usual_side as f32),
            usual_row_gap: gap(50),
            in_a_row: pairs.len() as f32 / sampled.len().max(1) as f32,
            on_a_baseline: share_of(&pairs, |(own, next)| {
                own.bottom().abs_diff(next.bottom()) <= 1
            }),
            twin_beside: share_of(&pairs, |(a, b)| (a.width, a.height) == (b.width, b.height)),
        }
    }

    fn next_in_row(&self, rect: Rect) -> Option<Rect> {
        let ahead = Rect::new(rect.right(), rect.y + rect.height / 2, 3 * rect.height + 8, 1);
        let near = self.islands_over(ahead).map(|island| island.rect);
        near.filter(|other| other.x > rect.x).min_by_key(|other| (other.x, other.y))
    }
}

fn islands_with_twins(rects: &[Rect], lines: &LineCounts) -> Vec<Island> {
    let arts: Vec<_> = rects.par_iter().map(|&rect| lines.art_in(rect)).collect();
    let fill = |at: usize| arts[at] / rects[at].area() as f32;
    let shape = |at: usize| (rects[at].width, rects[at].height, (48.0 * fill(at)) as i32);
    let mut counts = FxHashMap::<_, u32>::default();
    (0..rects.len()).for_each(|at| *counts.entry(shape(at)).or_default() += 1);
    let island =
        |at| Island { rect: rects[at], fill: fill(at), twins: (counts[&shape(at)] - 1).min(12) };
    (0..rects.len()).map(island).collect()
}

/// The longer side of a usual island. Weighing each by its side keeps dust from being usual.
fn usual_side(islands: impl Iterator<Item = Rect>) -> i32 {
    let mut sides = Vec::from_iter(islands.map(Rect::longer_side));
    sides.sort_unstable();
    let mut rest = sides.iter().map(|&side| i64::from(side)).sum::<i64>() / 2;
    let is_past_half = |&side: &i32| {
        rest -= i64::from(side);
        rest < 0
    };
    sides.into_iter().find(is_past_half).unwrap_or(1)
}
