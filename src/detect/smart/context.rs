//! The graph in which the candidates are scored again, in the light of a first choice among them.

use super::candidate::{Candidate, Cut};
use super::choose;
use super::cuts::CONVINCING;
use super::graph_network::Node;
use super::leftovers::Leftovers;
use super::links::{self, LinkFeatures};
use super::peers::Peers;
use super::propose::{CERTAIN, screened};
use super::samples::{self, SampleFeatures};
use super::summary::SheetSummary;
use crate::base::{Cancelled, Progress, limits};
use crate::detect::features::{features, mean_and_spread};
use crate::detect::grid::{CellLayout, cells};
use crate::detect::network::Network;
use crate::geometry::{Rect, RectIndex};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub const NAMES: [&str; 3] = [ContextFeatures::NAMES, LinkFeatures::NAMES, SampleFeatures::NAMES];

/// Of the islands that are certain and have no rival, this many stand for all.
const MOST_CERTAIN: usize = 300;
/// On a sheet with more candidates, only the close calls are scored again.
const MANY: usize = 3000;
/// There, a box with less of a chance is left out.
const SERIOUS: f32 = 0.1;
/// A first choice with this chance explains its art.
const LIKELY: f32 = 0.3;
/// From this score of a layout, the art in each of its cells is a candidate.
const PLAUSIBLE_LAYOUT: f32 = 4.0;

features! {
    struct ContextFeatures {
        first_chances: [f32; 5],
        odds: f32,
        is_chosen: f32,
        grown_from: f32,
        chosen_chances: [f32; 2],
        to_usual_side: [f32; 2],
        leftovers: [f32; 3],
        layout_score: f32,
        layout_order: f32,
        is_layout_cell: f32,
        is_across_layout: f32,
    }
}

pub struct Graph {
    pub nodes: Vec<Node>,
    /// Each node's place among the candidates.
    pub places: Vec<usize>,
}

/// It adds the candidates that the first choice suggests.
pub fn graph(
    summary: &SheetSummary<'_>,
    screen: &Network,
    candidates: &mut Vec<Candidate>,
    progress: &Progress,
) -> Result<Graph, Cancelled> {
    let chosen = choose::choose(summary, candidates, false, progress)?;
    let chosen_chances = mean_and_spread(chosen.iter().map(|&at| candidates[at].chances.image));
    let chosen_peers =
        Peers::among(chosen.iter().map(|&at| (candidates[at].rect, candidates[at].chances.image)));
    let likely = chosen.iter().map(|&at| &candidates[at]).filter(|it| it.chances.image >= LIKELY);
    let likely = Vec::from_iter(likely.map(|it| it.rect));
    let (leftovers, layout) = rayon::join(
        || Leftovers::after(summary, likely.iter().copied()),
        || CellLayout::of(summary.lines.bounds, &likely, &summary.lattices),
    );
    progress.check()?;
    let spans =
        layout.filter(|it| it.score >= PLAUSIBLE_LAYOUT).map(|it| it.spans(summary.lines.bounds));
    let in_cells = spans.iter().flat_map(cells).take(limits::IMAGES);
    let in_cells = Vec::from_iter(in_cells.filter_map(|cell| summary.lines.trimmed(cell)));
    add_suggested(summary, screen, candidates, &chosen, &leftovers, &in_cells, progress)?;
    progress.reach(0.85)?;

    let (in_cells, chosen) = (FxHashSet::from_iter(in_cells), FxHashSet::from_iter(chosen));
    let mut sides = Vec::from_iter(likely.iter().map(|rect| rect.longer_side()));
    sides.sort_unstable();
    let usual_side =
        sides.get(sides.len() / 2).map_or(summary.features.usual_side, |&it| it as f32);
    let all_peers = Peers::among(candidates.iter().map(|it| (it.rect, it.chances.image)));
    let places = worth_scoring(summary, candidates);
    let members = Vec::from_iter(places.iter().map(|&at| &candidates[at]));
    let index = RectIndex::new(members.iter().map(|it| it.rect));
    let node = |(number, groups): (usize, _)| {
        let Candidate { rect, chances, grown_from, ref features, .. } = *members[number];
        let is_chosen = f32::from(chosen.contains(&places[number]));
        let mut inputs = Vec::with_capacity(features.len() + 100);
        inputs.extend(features);
        let context = ContextFeatures {
            first_chances: [
                chances.image,
                chances.exact,
                chances.wanted,
                chances.word,
                chances.glyph,
            ],
            odds: 50.0 * chances.image / (1.01 - chances.image),
            is_chosen,
            grown_from,
            chosen_chances,
            to_usual_side: [rect.width, rect.height].map(|side| 4.0 * side as f32 / usual_side),
            leftovers: leftovers.features(rect),
            layout_score: layout.map_or(0.0, |it| it.score.clamp(-10.0, 60.0)),
            layout_order: layout.map_or(0.0, |it| it.order),
            is_layout_cell: in_cells.contains(&rect).into(),
            is_across_layout: layout.is_some_and(|it| it.place_of(rect).is_none()).into(),
        };
        context.write(&mut inputs);
        let (links, link_features) = links::of(number, &members, &index);
        link_features.write(&mut inputs);
        samples::of(summary, rect).write(&mut inputs);
        chosen_peers.of(rect, chances.image * is_chosen).write(&mut inputs);
        all_peers.of(rect, chances.image).write(&mut inputs);
        progress.check().map(|()| Node { features: inputs, links, groups })
    };
    let nodes = links::groups(summary, &members).into_par_iter().enumerate().map(node);
    Ok(Graph { nodes: nodes.collect::<Result<_, _>>()?, places })
}

/// Adds each chosen box with the leftovers beside it, and the art in a layout's cells.
fn add_suggested(
    summary: &SheetSummary<'_>,
    screen: &Network,
    candidates: &mut Vec<Candidate>,
    chosen: &[usize],
    leftovers: &Leftovers<'_>,
    in_cells: &[Rect],
    progress: &Progress,
) -> Result<(), Cancelled> {
    let grown = chosen.iter().map(|&at| &candidates[at]).filter_map(|it| {
        let rect = leftovers.taken_into(it.rect);
        (rect != it.rect).then_some((rect, it.cut, it.chances.image))
    });
    let suggested =
        Vec::from_iter(grown.chain(in_cells.iter().map(|&it| (it, Cut::default(), 0.0))));
    let mut places = FxHashMap::from_iter(candidates.iter().map(|it| it.rect).zip(0..));
    for (rect, cut, grown_from) in suggested {
        progress.check()?;
        let place = *places.entry(rect).or_insert_with(|| {
            candidates.push(screened(summary, screen, rect, cut));
            candidates.len() - 1
        });
        candidates[place].grown_from = candidates[place].grown_from.max(grown_from);
    }
    Ok(())
}

/// In an order in which neighbours follow each other, so that their pixels are still in the cache.
fn worth_scoring(summary: &SheetSummary<'_>, candidates: &[Candidate]) -> Vec<usize> {
    let (certain, least) =
        if candidates.len() > MANY { (CONVINCING, SERIOUS) } else { (CERTAIN, 0.0) };
    let is_certain = |it: &Candidate| it.chances.image >= certain && summary.is_island(it.rect);
    let is_serious = |it: &Candidate| it.chances.image >= least || summary.is_island(it.rect);
    let doubted = candidates.iter().filter(|it| is_serious(it) && !is_certain(it));
    let doubted = RectIndex::new(doubted.map(|it| it.rect));
    let (mut places, mut plain) = (Vec::from_iter(0..candidates.len()), 0);
    places.sort_by_key(|&at| (candidates[at].rect.y / 256, candidates[at].rect.x));
    places.retain(|&at| {
        let own = &candidates[at];
        let is_plain = is_certain(own) && doubted.overlapping(own.rect).next().is_none();
        plain += usize::from(is_plain);
        is_serious(own) && (!is_plain || plain <= MOST_CERTAIN)
    });
    places
}
