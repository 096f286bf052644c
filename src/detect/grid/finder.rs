//! Decides whether a sheet is a grid, and which. A network judges each layout that is proposed.

use super::captions::Captions;
use super::layout::CellLayout;
use super::{Cells, Grid, Lattice, Spans, cells};
use crate::base::limits;
use crate::detect::Detected;
use crate::detect::features::{features, mean_and_spread, share_of};
use crate::detect::network::{Network, sigmoid};
use crate::detect::sheet::Sheet;
use crate::geometry::{Axis, Rect};
use rustc_hash::FxHashSet;

/// With this chance of the boxes' own layout, no other is tried.
const CONVINCING: f32 = 0.9;
/// So many boxes never lie so evenly by luck, whatever the network makes of their margins.
const PLAIN_SCORE: f32 = 20.0;
const PLAIN_ORDER: f32 = 0.85;

features! {
    /// Pairs are across and down.
    pub struct LayoutFeatures {
        score: f32,
        score_per_box: f32,
        steadiness: [f32; 2],
        order: f32,
        across_lines: f32,
        lattice_fit: f32,
        best_lattice_fit: f32,
        boxes: f32,
        used_lines: [f32; 2],
        used_cells: f32,
        used_cells_of_all: f32,
        // The mean and the spread of the boxes' shares of their cells.
        fill: [[f32; 2]; 2],
        stretch: f32,
        is_whole: [f32; 2],
        is_multiple_of_8: [f32; 2],
        fills_sheet: [f32; 2],
        margin: [f32; 2],
        spacing: [f32; 2],
    }
}

#[derive(Clone, Copy)]
pub(in crate::detect) struct Finder<'a> {
    pub sheet: &'a Sheet<'a>,
    pub lattices: &'a [Lattice],
    pub network: &'a Network,
}

impl Finder<'_> {
    /// The best layout for `boxes`, however slight the evidence, and the chance that it is right.
    pub(super) fn likeliest(self, boxes: &[Rect]) -> Option<(CellLayout, f32)> {
        let mut best: Option<(CellLayout, f32)> = None;
        for layout in proposed(self.sheet, boxes, self.lattices) {
            let inputs = inputs(layout, self.sheet.bounds(), boxes, self.lattices);
            let chance = self.network.run(&inputs).first().map_or(0.0, |&logit| sigmoid(logit));
            let is_plain = layout.score >= PLAIN_SCORE && layout.order >= PLAIN_ORDER;
            let chance = chance.max(if is_plain { CONVINCING } else { 0.0 });
            best = best.filter(|best| best.1 >= chance).or(Some((layout, chance)));
            if chance >= CONVINCING {
                break;
            }
        }
        best
    }

    /// The grid that best explains `boxes`, and its cells with any that the sheet's edge cuts.
    /// With no boxes, it is one cell.
    pub fn guess(self, boxes: &[Detected]) -> (Grid, Spans) {
        let (sheet, bounds) = (self.sheet, self.sheet.bounds());
        let layout = if sheet.ruled.is_empty() {
            let captions = Captions::on(&sheet.mask);
            let rects = images_among(sheet, &captions, boxes);
            let layout = self.likeliest(&rects).map(|(layout, _)| layout);
            layout.map(|layout| layout.outside(&captions, &rects, bounds).unwrap_or(layout))
        } else {
            CellLayout::of(bounds, &sheet.ruled, self.lattices)
        };
        let single = Grid::new(Cells::Count([1, 1]));
        layout.map_or_else(
            || (single, single.spans_on(sheet)),
            |layout| (layout.grid(bounds), layout.spans(bounds)),
        )
    }
}

pub(super) fn images_among(sheet: &Sheet, captions: &Captions, boxes: &[Detected]) -> Vec<Rect> {
    captions.sort_out(&sheet.mask, boxes).0.iter().map(|found| found.rect).collect()
}

#[cfg(feature = "training")]
pub(in crate::detect) fn layouts_for_training(
    sheet: &Sheet,
    boxes: &[Detected],
    lattices: &[Lattice],
) -> Vec<(CellLayout, Vec<f32>)> {
    let boxes = images_among(sheet, &Captions::on(&sheet.mask), boxes);
    proposed(sheet, &boxes, lattices)
        .map(|it| (it, inputs(it, sheet.bounds(), &boxes, lattices)))
        .collect()
}

/// The boxes' own layout, and then that of the art in the best lattice's cells.
fn proposed(
    sheet: &Sheet,
    boxes: &[Rect],
    lattices: &[Lattice],
) -> impl Iterator<Item = CellLayout> {
    let own = CellLayout::of(sheet.bounds(), boxes, lattices);
    let of_lattice = lattices.iter().take(1).filter_map(move |lattice| {
        let cells = cells(&lattice.spans).take(limits::IMAGES);
        let art = Vec::from_iter(cells.filter_map(|cell| sheet.mask.content(cell)));
        Some(CellLayout::of(sheet.bounds(), &art, lattices)?.against(boxes))
    });
    own.into_iter()
        .chain(of_lattice.filter(move |other| own.is_some_and(|it| it.lines != other.lines)))
}

fn inputs(layout: CellLayout, bounds: Rect, boxes: &[Rect], lattices: &[Lattice]) -> Vec<f32> {
    let places = FxHashSet::from_iter(boxes.iter().filter_map(|&rect| layout.place_of(rect)));
    let used_lines =
        [0, 1].map(|axis| FxHashSet::from_iter(places.iter().map(|it| it[axis])).len() as f32);
    let size = layout.lines.map(|lines| lines.cell(0).len().max(1) as f32);
    let all_cells: usize = layout.spans(bounds).iter().map(Vec::len).product();
    let features = LayoutFeatures {
        score: layout.score.clamp(-20.0, 100.0),
        score_per_box: (layout.score / boxes.len() as f32).clamp(-4.0, 8.0),
        steadiness: layout.steadiness.map(|it| it.clamp(-20.0, 60.0)),
        order: layout.order,
        across_lines: share_of(boxes, |&rect| layout.place_of(rect).is_none()),
        lattice_fit: layout.fit,
        best_lattice_fit: lattices.first().map_or(0.0, |lattice| lattice.fit),
        boxes: boxes.len().min(60) as f32,
        used_lines: used_lines.map(|count| count.min(10.0)),
        used_cells: places.len() as f32 / (used_lines[0] * used_lines[1]).max(1.0),
        used_cells_of_all: places.len() as f32 / all_cells.max(1) as f32,
        fill: Axis::BOTH.map(|axis| {
            mean_and_spread(
                boxes.iter().map(|&rect| axis.length(rect) as f32 / size[axis as usize]),
            )
        }),
        stretch: size[0].max(size[1]) / size[0].min(size[1]) - 1.0,
        is_whole: layout.lines.map(|lines| lines.is_whole().into()),
        is_multiple_of_8: size.map(|side| (side % 8.0 == 0.0).into()),
        fills_sheet: Axis::BOTH
            .map(|axis| layout.lines[axis as usize].shares_out(axis.length(bounds)).into()),
        margin: layout.lines.map(|lines| lines.first as f32),
        spacing: layout.lines.map(|lines| lines.spacing as f32),
    };
    let mut inputs = Vec::new();
    features.write(&mut inputs);
    inputs
}
