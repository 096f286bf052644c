//! What the screening network is told about one box.

use super::candidate::Cut;
use super::interior::Interior;
use super::peers::PeerFeatures;
use super::sides::{self, SideFeatures};
use super::summary::{SheetFeatures, SheetSummary};
use crate::detect::features::{features, mean_and_spread, share_of};
use crate::geometry::{Axis, Rect};

pub const NAMES: [&str; 7] = [
    SheetFeatures::NAMES,
    InteriorFeatures::NAMES,
    SideFeatures::NAMES,
    SizeFeatures::NAMES,
    IslandFeatures::NAMES,
    SourceFeatures::NAMES,
    PeerFeatures::NAMES,
];

features! {
    /// Pairs are across and down.
    struct SizeFeatures {
        size: [f32; 2],
        aspect: [f32; 2],
        of_sheet: [f32; 2],
        of_usual_side: [f32; 2],
        is_multiple_of_8: [f32; 2],
        is_at_multiple_of_size: [f32; 2],
        is_square: f32,
        fill: f32,
    }
}

features! {
    /// Along one axis.
    struct InteriorFeatures {
        solid: f32,
        steps: [f32; 3],
        // Of the art, the share that goes on in the next line. It is low for thin strokes.
        thickness: f32,
        lopsidedness: f32,
        best_cut: f32,
        best_middle_cut: f32,
        best_cut_from_end: f32,
        cut_count: f32,
        // Where a box of two or three equal images would part.
        halves_and_thirds: [f32; 2],
        gap_count: f32,
        widest_gap: f32,
        widest_gap_to_breadth: f32,
        waist: f32,
    }
}

features! {
    struct IslandFeatures {
        inside: f32,
        crossing: f32,
        of_island_around: f32,
        largest: f32,
        second_largest: f32,
        largest_cut: f32,
        second_to_usual_side: f32,
        // A filled rectangle seldom has loose parts.
        largest_outline: f32,
        largest_short_side: f32,
        with_twins: f32,
        twins_of_largest: f32,
        on_one_baseline: f32,
        heights: [f32; 2],
        fills: [f32; 2],
    }
}

features! {
    struct SourceFeatures {
        is_island: f32,
        is_hint: f32,
        is_ruled_cell: f32,
        is_whole_sheet: f32,
        joins: f32,
        joined_gap: f32,
        is_in_best_lattice: f32,
        lattice_fit: f32,
        cell_fill: f32,
        lattices: f32,
        cells_spanned: [f32; 2],
        of_cell: [f32; 2],
        cut_score: f32,
        cut_path_score: f32,
        cut_siblings: f32,
        cut_is_even: f32,
        cut_depth: f32,
        cut_share: f32,
        region_level: f32,
    }
}

pub fn of(summary: &SheetSummary<'_>, rect: Rect, cut: Cut) -> Vec<f32> {
    let (mut inputs, mut art) = (Vec::with_capacity(200), 0.0);
    summary.features.write(&mut inputs);
    for axis in Axis::BOTH {
        let interior = Interior::of(&summary.lines, rect, axis);
        interior_features(&interior, axis.other().length(rect)).write(&mut inputs);
        sides::of(summary, rect, axis, interior.widest_gap).write(&mut inputs);
        art = interior.art;
    }
    size_features(summary, rect, art).write(&mut inputs);
    island_features(summary, rect).write(&mut inputs);
    let sources = source_features(summary, rect, cut);
    sources.write(&mut inputs);
    summary.peers.of(rect, sources.is_island).write(&mut inputs);
    inputs
}

fn size_features(summary: &SheetSummary<'_>, rect: Rect, art: f32) -> SizeFeatures {
    let each = |measure: &dyn Fn(Axis) -> f32| Axis::BOTH.map(measure);
    let length = |axis: Axis| axis.length(rect) as f32;
    SizeFeatures {
        size: each(&length),
        aspect: each(&|axis| length(axis) / length(axis.other())),
        of_sheet: each(&|axis| length(axis) / axis.length(summary.lines.bounds) as f32),
        of_usual_side: each(&|axis| 4.0 * length(axis) / summary.features.usual_side),
        is_multiple_of_8: each(&|axis| (axis.length(rect) % 8 == 0).into()),
        is_at_multiple_of_size: each(&|axis| {
            (axis.span(rect).start % axis.length(rect) == 0).into()
        }),
        is_square: (rect.width == rect.height).into(),
        fill: art / rect.area() as f32,
    }
}

fn interior_features(interior: &Interior, breadth: i32) -> InteriorFeatures {
    let (scores, length) = (&interior.score, interior.score.len());
    let best = |scores: &[f32]| scores.iter().copied().fold(0.0, f32::max);
    let cuts = interior.cuts(0.5);
    let parts = |count: usize| (1..count).map(|n| scores[n * length / count]).fold(2.0, f32::min);
    InteriorFeatures {
        solid: interior.solid,
        steps: interior.steps,
        thickness: interior.thickness,
        lopsidedness: interior.lopsidedness,
        best_cut: best(scores),
        best_middle_cut: best(&scores[length / 4..length - length / 4]),
        best_cut_from_end: cuts
            .first()
            .map_or(0.0, |&(at, _)| at.min(length - at) as f32 / length as f32),
        cut_count: cuts.len() as f32,
        halves_and_thirds: [2, 3].map(parts),
        gap_count: interior.gaps,
        widest_gap: interior.widest_gap,
        widest_gap_to_breadth: 4.0 * interior.widest_gap / breadth as f32,
        waist: interior.waist,
    }
}

fn island_features(summary: &SheetSummary<'_>, rect: Rect) -> IslandFeatures {
    let (mut inside, others): (Vec<_>, Vec<_>) =
        summary.islands_over(rect).partition(|island| rect.encloses(island.rect));
    let (around, crossing): (Vec<_>, Vec<_>) =
        others.iter().map(|island| island.rect).partition(|other| other.encloses(rect));
    inside.sort_by_key(|island| std::cmp::Reverse(island.rect.area()));
    let of_box = |area: i64| area as f32 / rect.area() as f32;
    let area = |rank: usize| inside.get(rank).map_or(0, |island| island.rect.area());
    let body = inside.first().map_or(rect, |island| island.rect);
    let outline_art = Axis::BOTH.into_iter().flat_map(|axis| {
        let lines = [axis.span(body).start, axis.span(body).end - 1];
        lines.map(|at| summary.lines.count(axis, at, axis.other().span(body)))
    });
    let baseline = inside.get(inside.len() / 3).map_or(0, |island| island.rect.bottom());
    IslandFeatures {
        inside: inside.len() as f32,
        crossing: crossing.len() as f32,
        of_island_around: around.iter().map(|it| 1.0 / of_box(it.area())).fold(0.0, f32::max),
        largest: of_box(area(0)),
        second_largest: of_box(area(1)).sqrt(),
        largest_cut: of_box(crossing.iter().map(|it| it.shared_area(rect)).max().unwrap_or(0)),
        second_to_usual_side: (area(1) as f32).sqrt() / summary.features.usual_side,
        largest_outline: outline_art.sum::<u32>() as f32 / (2 * (body.width + body.height)) as f32,
        largest_short_side: body.width.min(body.height) as f32,
        with_twins: share_of(&inside, |island| island.twins > 0),
        twins_of_largest: inside.first().map_or(0.0, |island| island.twins as f32),
        on_one_baseline: share_of(&inside, |island| island.rect.bottom().abs_diff(baseline) <= 1),
        heights: mean_and_spread(
            inside.iter().map(|it| it.rect.height as f32 / rect.height as f32),
        ),
        fills: mean_and_spread(inside.iter().map(|island| island.fill)),
    }
}

fn source_features(summary: &SheetSummary<'_>, rect: Rect, cut: Cut) -> SourceFeatures {
    let sources = summary.sources_of(rect);
    let best_cells = |axis: Axis| {
        summary.lattices.first().map_or(&[][..], |lattice| &lattice.spans[axis as usize])
    };
    SourceFeatures {
        is_island: sources.is_island.into(),
        is_hint: sources.is_hint.into(),
        is_ruled_cell: sources.is_ruled_cell.into(),
        is_whole_sheet: sources.is_whole_sheet.into(),
        joins: sources.joins.into(),
        joined_gap: sources.joined_gap as f32,
        is_in_best_lattice: matches!(sources.cell, Some((0, _))).into(),
        lattice_fit: sources.cell.map_or(0.0, |(number, _)| summary.lattices[number].fit),
        cell_fill: sources.cell.map_or(0.0, |(_, cell)| rect.area() as f32 / cell.area() as f32),
        lattices: sources.lattices.into(),
        cells_spanned: Axis::BOTH.map(|axis| {
            let (cells, span) = (best_cells(axis), axis.span(rect));
            let first = cells.partition_point(|cell| cell.end <= span.start);
            cells[first..].partition_point(|cell| cell.start < span.end) as f32
        }),
        of_cell: Axis::BOTH.map(|axis| {
            best_cells(axis)
                .first()
                .map_or(0.0, |cell| axis.length(rect) as f32 / cell.len() as f32)
        }),
        cut_score: cut.score,
        cut_path_score: cut.path_score,
        cut_siblings: cut.siblings,
        cut_is_even: cut.is_even.into(),
        cut_depth: cut.depth.into(),
        cut_share: cut.share.sqrt(),
        region_level: cut.region.into(),
    }
}
