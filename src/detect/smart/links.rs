//! Which candidates hear from which in the graph network.

use super::candidate::Candidate;
use super::graph_network::{GROUPINGS, Link, RELATIONS};
use super::summary::SheetSummary;
use crate::detect::features::features;
use crate::geometry::{Axis, Rect, RectIndex};
use rustc_hash::FxHashMap;

/// A box looks at no more than this many near it.
const MOST_NEAR: usize = 192;
const MOST_LINKS: [usize; RELATIONS] = [4, 16, 4, 4, 4, 4];
/// Added to the sum of weights before they are shared out, so that a faint link stays faint.
const FAINT: f32 = 0.1;

features! {
    /// Each has a number for each relation.
    pub struct LinkFeatures {
        best_chance: [f32; RELATIONS],
        total_weight: [f32; RELATIONS],
    }
}

/// `index` is of `nodes`.
pub fn of(number: usize, nodes: &[&Candidate], index: &RectIndex) -> (Vec<Link>, LinkFeatures) {
    let (rect, mut features) = (nodes[number].rect, LinkFeatures::default());
    let reach = (rect.width.min(rect.height) / 2 + 4).min(48);
    let near = index.overlapping(rect.grown(reach)).filter(|&other| other != number);
    let link = |node: usize| {
        let (relation, closeness) = relation(rect, nodes[node].rect)?;
        let chance = nodes[node].chances.image;
        features.best_chance[relation] = features.best_chance[relation].max(chance);
        features.total_weight[relation] += closeness * chance;
        Some(Link { relation, node, weight: closeness * (0.05 + chance) })
    };
    let mut all = Vec::from_iter(near.take(MOST_NEAR).filter_map(link));
    all.sort_by(|a, b| a.relation.cmp(&b.relation).then(b.weight.total_cmp(&a.weight)));
    let mut links = Vec::new();
    for same in all.chunk_by(|a, b| a.relation == b.relation) {
        let kept = &same[..same.len().min(MOST_LINKS[same[0].relation])];
        let total = FAINT + kept.iter().map(|link| link.weight).sum::<f32>();
        links.extend(kept.iter().map(|link| Link { weight: link.weight / total, ..*link }));
    }
    (links, features)
}

/// Its number, and how much it counts from 0 to 1.
fn relation(own: Rect, other: Rect) -> Option<(usize, f32)> {
    let shared = own.shared_area(other) as f32;
    let (of_own, of_other) = (shared / own.area() as f32, shared / other.area() as f32);
    if own.likeness(other) >= 0.8 {
        return Some((3, 1.0));
    } else if of_own > 0.9 {
        return Some((0, 0.3 + 0.7 * of_other.sqrt()));
    } else if of_other > 0.9 {
        return Some((1, of_own.sqrt()));
    } else if of_own.max(of_other) > 0.2 {
        return Some((2, of_own.max(of_other)));
    }
    let overlap = |axis: Axis| {
        let (a, b) = (axis.span(own), axis.span(other));
        a.end.min(b.end) - a.start.max(b.start)
    };
    let along = if overlap(Axis::X) < overlap(Axis::Y) { Axis::X } else { Axis::Y };
    let across = along.other();
    let in_line = overlap(across) as f32 / across.length(own).max(across.length(other)) as f32;
    let nearness = 4.0 / (4 - overlap(along).min(0)) as f32;
    (in_line > 0.0).then_some((4 + along as usize, in_line * nearness.sqrt()))
}

/// For each node, its group in each grouping and its weight there.
pub fn groups(summary: &SheetSummary<'_>, nodes: &[&Candidate]) -> Vec<[(usize, f32); GROUPINGS]> {
    let (mut numbers, mut totals) = (FxHashMap::default(), Vec::new());
    let mut groups_of = |node: &&Candidate| {
        let (Rect { x, y, width, height }, sources) = (node.rect, summary.sources_of(node.rect));
        let source = match sources.cell {
            Some((lattice, _)) if !sources.is_island => [1, lattice as i32],
            _ => [0, i32::from(sources.is_island) + 2 * i32::from(sources.joins > 0)],
        };
        let keys = [[0, 0], [width, height], source, [y, height], [x, width]];
        let weight = 0.05 + node.chances.image;
        std::array::from_fn(|grouping| {
            let group = *numbers.entry((grouping, keys[grouping])).or_insert(totals.len());
            totals.resize(totals.len().max(group + 1), FAINT);
            totals[group] += weight;
            (group, weight)
        })
    };
    let all: Vec<[_; GROUPINGS]> = nodes.iter().map(&mut groups_of).collect();
    all.into_iter().map(|it| it.map(|(group, weight)| (group, weight / totals[group]))).collect()
}
