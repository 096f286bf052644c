//! What the pixels say about one box, as numbers for the first forest.

use super::interior::Interior;
use super::joins::Join;
use super::lines::Lines;
use super::peers::Peers;
use crate::detect::grid::{Lattice, cells};
use crate::detect::sheet::Sheet;
use crate::geometry::{Axis, Rect, RectIndex};
use rayon::prelude::*;
use std::collections::HashMap;

const MOST_COUNTED: usize = 48;

/// How a box came out of a larger one. The default is that it didn't.
#[derive(Clone, Copy, Default)]
pub struct Cut {
    pub ease: f32,
    /// The product of the eases of all the cuts that led to it.
    pub promise: f32,
    pub siblings: f32,
    pub is_even: bool,
    pub depth: u8,
    /// From 1 for the level of the region that it is or was cut from.
    pub region: u8,
    /// Of the area of the box that the cutting began with.
    pub share: f32,
}

/// Which of the proposers, other than cutting, gave a box.
#[derive(Clone, Copy, Default)]
pub struct Sources {
    pub is_island: bool,
    pub is_hint: bool,
    pub joins: u8,
    pub joined_gap: i32,
    /// The best lattice that has it as a cell's art, with that cell.
    pub cell: Option<(usize, Rect)>,
    pub lattices: u8,
}

/// What is known of the sheet as a whole.
pub struct Survey<'a> {
    pub sheet: &'a Sheet<'a>,
    pub lines: Lines,
    pub sources: HashMap<Rect, Sources>,
    pub islands: &'a [Rect],
    island_index: &'a RectIndex,
    lattices: &'a [Lattice],
    peers: Peers,
    /// The longer side of a usual island.
    usual_side: f32,
    general: [f32; 6],
}

impl<'a> Survey<'a> {
    pub fn new(
        sheet: &'a Sheet<'a>,
        lines: Lines,
        (islands, island_index): (&'a [Rect], &'a RectIndex),
        joins: &[Join],
        lattices: &'a [Lattice],
    ) -> Self {
        let mut sources = HashMap::<Rect, Sources>::new();
        islands.iter().for_each(|&island| sources.entry(island).or_default().is_island = true);
        for hint in sheet.hints.iter().filter_map(|&hint| lines.trimmed(hint)) {
            sources.entry(hint).or_default().is_hint = true;
        }
        for join in joins {
            let sources = sources.entry(join.rect).or_default();
            (sources.joins, sources.joined_gap) = (sources.joins.saturating_add(1), join.gap);
        }
        for (number, lattice) in lattices.iter().enumerate() {
            let cells: Vec<_> = cells(&lattice.spans).take(crate::base::limits::IMAGES).collect();
            let filled = cells.par_iter().filter_map(|&cell| Some((lines.trimmed(cell)?, cell)));
            for (art, cell) in filled.collect::<Vec<_>>() {
                let sources = sources.entry(art).or_default();
                sources.cell.get_or_insert((number, cell));
                sources.lattices += 1;
            }
        }

        // Weighing each by its side keeps dust from being the usual thing.
        let mut sides: Vec<_> = islands.iter().map(|island| island.longer_side()).collect();
        sides.sort_unstable();
        let mut rest = sides.iter().map(|&side| i64::from(side)).sum::<i64>() / 2;
        let usual = sides.into_iter().find(|&side| {
            rest -= i64::from(side);
            rest < 0
        });
        let usual_side = usual.unwrap_or(1) as f32;
        let all = Rect::around(islands.iter().copied()).unwrap_or_default();
        let largest = islands.iter().map(|island| island.area()).max().unwrap_or(0);
        let boxed: i64 = islands.iter().map(|island| island.area()).sum();
        let are_cells =
            sources.values().filter(|it| it.is_island && matches!(it.cell, Some((0, _))));
        let general = [
            f32::from(sheet.rule.background.is_some()),
            lines.art_in(all) / all.area().max(1) as f32,
            largest as f32 / all.area().max(1) as f32,
            boxed as f32 / all.area().max(1) as f32,
            lattices.first().map_or(0.0, |lattice| lattice.fit),
            are_cells.count() as f32 / islands.len().max(1) as f32,
        ];
        let peers = Peers::among(islands.iter().map(|&island| (island, 1.0)));
        Self { sheet, lines, sources, islands, island_index, lattices, peers, usual_side, general }
    }

    pub fn evidence(&self, rect: Rect, cut: Cut) -> Vec<f32> {
        let mut numbers = Vec::with_capacity(160);
        let sources = self.sources.get(&rect).copied().unwrap_or_default();
        numbers.extend(self.general);
        self.size(rect, &mut numbers);
        self.edges(rect, &mut numbers);
        self.inside(rect, &mut numbers);
        self.islands_in(rect, &mut numbers);
        self.on_lattices(rect, sources, &mut numbers);
        numbers.extend(self.peers.of(rect, f32::from(sources.is_island)));
        numbers.extend([sources.is_island, sources.is_hint, cut.is_even].map(f32::from));
        numbers.extend([f32::from(sources.joins), sources.joined_gap as f32]);
        numbers.extend([cut.ease, cut.promise, cut.siblings, f32::from(cut.depth), cut.share]);
        numbers.push(f32::from(cut.region));
        numbers
    }

    pub fn is_island(&self, rect: Rect) -> bool {
        self.sources.get(&rect).is_some_and(|it| it.is_island)
    }

    /// The islands whose boxes overlap `rect`, or some of them if they are very many.
    pub fn islands_over(&self, rect: Rect) -> impl Iterator<Item = Rect> {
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

    fn size(&self, rect: Rect, numbers: &mut Vec<f32>) {
        let bounds = self.lines.bounds;
        let (long, short) = (rect.longer_side() as f32, rect.width.min(rect.height) as f32);
        let count = |test: &dyn Fn(Axis) -> bool| {
            Axis::BOTH.map(|axis| f32::from(test(axis))).iter().sum::<f32>()
        };
        numbers.extend([
            long,
            short,
            long / short,
            rect.width as f32 / rect.height as f32,
            rect.area() as f32 / bounds.area() as f32,
            (rect.width as f32 / bounds.width as f32)
                .max(rect.height as f32 / bounds.height as f32),
            long / self.usual_side,
            short / self.usual_side,
            count(&|axis| axis.length(rect) % 8 == 0),
            count(&|axis| axis.span(rect).start % axis.length(rect) == 0),
        ]);
    }

    /// The same measures on each of the four sides, as their least, mean and greatest.
    fn edges(&self, rect: Rect, numbers: &mut Vec<f32>) {
        let sides = [(Axis::X, -1), (Axis::X, 1), (Axis::Y, -1), (Axis::Y, 1)];
        let sides = sides.map(|(axis, outwards)| self.side(rect, axis, outwards));
        for measure in 0..sides[0].len() {
            let values = sides.map(|side| side[measure]);
            let (least, most) = (
                values.into_iter().fold(f32::MAX, f32::min),
                values.into_iter().fold(f32::MIN, f32::max),
            );
            numbers.extend([least, values.iter().sum::<f32>() / 4.0, most]);
        }
    }

    fn side(&self, rect: Rect, axis: Axis, outwards: i32) -> [f32; 15] {
        let (span, across) = (axis.span(rect), axis.other().span(rect));
        let at = if outwards < 0 { span.start } else { span.end };
        let length = across.len() as f32;
        let crossing =
            |steps_out: i32| self.lines.crossing(axis, at + steps_out * outwards, across.clone());
        let here = crossing(0);
        let (own, other) =
            if outwards < 0 { (here.after, here.before) } else { (here.before, here.after) };
        let mut distances = [0, 1, 2, 3, 4, 6, 8, 11, 15, 20, 28, 40].into_iter();
        let line_out = |steps: i32| if outwards < 0 { at - 1 - steps } else { at + steps };
        let gap =
            distances.find(|&steps| self.lines.count(axis, line_out(steps), across.clone()) > 0);
        let gap = gap.unwrap_or(64) as f32;
        let (tie, both) = (here.tie(), here.both.max(1.0));
        // A border, or an edge that a packer has repeated outwards, has its seam a line or two off.
        let [inner, outer, farther] = [-1, 1, 2].map(|steps| crossing(steps).tie());
        let (against_near, against_far, goes_on) = if here.both == 0.0 {
            (0.0, 0.0, 0.0)
        } else {
            let far = tie / crossing(3).tie().min(crossing(-3).tie()).max(0.1);
            // A true seam often goes on past the box's corners, or else ends in nothing.
            let reach = across.len().min(32) as i32;
            let past = [across.start - reach..across.start, across.end..across.end + reach];
            let past: f32 = past.map(|past| self.lines.crossing(axis, at, past).tie()).iter().sum();
            (tie / inner.min(outer).max(0.1), far, past / (2 * reach) as f32)
        };
        [
            own / length,
            other / length,
            here.both / length,
            tie / length,
            tie / own.max(1.0),
            here.steps[0] / both,
            here.steps[1] / both,
            against_near,
            against_far,
            goes_on,
            inner / length,
            outer / length,
            farther / length,
            gap,
            gap / span.len() as f32,
        ]
    }

    fn inside(&self, rect: Rect, numbers: &mut Vec<f32>) {
        let mut interiors = Axis::BOTH.map(|axis| Interior::of(&self.lines, rect, axis));
        let [a, b] = &interiors;
        numbers.extend([a.art / rect.area() as f32, a.solid.midpoint(b.solid)]);
        numbers.extend((0..3).map(|n| a.steps[n].midpoint(b.steps[n])));
        numbers.extend([
            a.steps[0].min(b.steps[0]),
            a.lopsidedness,
            b.lopsidedness,
            a.widest_gap,
            b.widest_gap,
        ]);
        if rect.width < rect.height {
            interiors.swap(0, 1);
        }
        for interior in &interiors {
            let length = interior.ease.len();
            let easiest = |part: std::ops::Range<usize>| {
                interior.ease[part].iter().copied().fold(0.0, f32::max)
            };
            let cuts = interior.cuts(0.5);
            let off_centre =
                cuts.first().map_or(-1.0, |&(at, _)| at.min(length - at) as f32 / length as f32);
            // The exact middle, and thirds, are where a box of two or three equal images would part.
            let parts = |count: usize| {
                (1..count).map(|n| interior.ease[n * length / count]).fold(2.0, f32::min)
            };
            numbers.extend([
                easiest(0..length),
                easiest(length / 4..length - length / 4),
                off_centre,
                cuts.len() as f32,
                parts(2),
                parts(3),
                interior.gaps,
                interior.widest_gap / length as f32,
                interior.waist,
            ]);
        }
    }

    fn islands_in(&self, rect: Rect, numbers: &mut Vec<f32>) {
        let (mut inside, mut crossing, mut around) = (0.0, 0.0, 0.0);
        let (mut first, mut second, mut largest_cut) = (0, 0, 0);
        let mut body = rect;
        for island in self.islands_over(rect) {
            if rect.encloses(island) {
                inside += 1.0;
                body = if island.area() > first { island } else { body };
                (first, second) = (first.max(island.area()), second.max(first.min(island.area())));
            } else if island.encloses(rect) {
                around = f32::max(around, rect.area() as f32 / island.area() as f32);
            } else {
                crossing += 1.0;
                largest_cut = largest_cut.max(island.shared_area(rect));
            }
        }
        numbers.extend([inside, crossing, around]);
        numbers.extend([first, second, largest_cut].map(|area| area as f32 / rect.area() as f32));
        numbers.push((second as f32).sqrt() / self.usual_side);
        // A filled rectangle seldom has loose parts.
        let outline = [
            (Axis::X, body.x),
            (Axis::Y, body.y),
            (Axis::X, body.right() - 1),
            (Axis::Y, body.bottom() - 1),
        ];
        let art_on = |(axis, at): (Axis, i32)| self.lines.count(axis, at, axis.other().span(body));
        let outline_art: u32 = outline.map(art_on).iter().sum();
        numbers.push(outline_art as f32 / (2 * (body.width + body.height)) as f32);
        numbers.push(body.width.min(body.height) as f32);
    }

    fn on_lattices(&self, rect: Rect, sources: Sources, numbers: &mut Vec<f32>) {
        let (rank, fit, filled) = sources.cell.map_or((9.0, 0.0, 0.0), |(number, cell)| {
            (number as f32, self.lattices[number].fit, rect.area() as f32 / cell.area() as f32)
        });
        numbers.extend([rank, fit, filled, f32::from(sources.lattices)]);
        let (mut spanned, mut share) = (0.0, 0.0);
        if let Some(best) = self.lattices.first() {
            (spanned, share) = (1.0, 1.0);
            for axis in Axis::BOTH {
                let (cells, span) = (&best.spans[axis as usize], axis.span(rect));
                let first = cells.partition_point(|cell| cell.end <= span.start);
                spanned *= cells[first..].partition_point(|cell| cell.start < span.end) as f32;
                share *=
                    span.len() as f32 / cells.first().map_or(1, |cell| cell.len().max(1)) as f32;
            }
        }
        numbers.extend([spanned, share]);
    }
}
