//! One box for each image, as an author would draw it.
//!
//! Many boxes are proposed: islands, groups of them, cells and cut parts. A small network screens
//! each by its own features, a graph network scores the rest in the light of one another, the best
//! set that agrees is chosen, and a third network places its edges.

mod alternatives;
mod box_features;
mod candidate;
mod choose;
mod context;
mod cuts;
mod edges;
mod graph_network;
mod independent_set;
mod interior;
mod joins;
mod leftovers;
mod line_counts;
mod links;
mod peers;
mod propose;
mod regions;
mod samples;
mod sides;
mod summary;
#[cfg(feature = "training")]
pub(super) mod training;

pub(super) use graph_network::GraphNetwork;

use super::grid::Lattice;
use super::network::Network;
use super::sheet::Sheet;
use super::{Detected, Settings, islands};
use crate::base::{Cancelled, Progress, limits};
use crate::geometry::Rect;
use candidate::Candidate;
use line_counts::LineCounts;
use summary::SheetSummary;

/// More islands than this would take seconds to score, and are noise or plain tiles.
const MOST_ISLANDS: usize = 50_000;
const LARGEST_SPECK: i32 = 5;

pub(super) const FEATURE_NAMES: [&[&str]; 3] =
    [&box_features::NAMES, &context::NAMES, &[edges::EdgeFeatures::NAMES]];

/// The neural networks that score boxes and their edges.
pub(super) struct Networks {
    pub screen: Network,
    pub context: GraphNetwork,
    pub edge: Network,
}

/// The result of `smart` on one sheet.
pub(super) struct Found {
    pub chosen: Vec<Detected>,
    /// Every box that was scored, chosen or not.
    pub alternatives: Vec<Detected>,
    pub lattices: Vec<Lattice>,
}

pub(super) fn find(
    sheet: &Sheet,
    settings: &Settings,
    networks: &Networks,
    progress: &Progress,
) -> Result<Found, Cancelled> {
    let (lines, islands) =
        rayon::join(|| LineCounts::of(sheet, progress), || islands_of(sheet, settings, progress));
    let (lines, islands) = (lines?, islands?);
    progress.reach(0.2)?;
    if islands.len() > MOST_ISLANDS {
        // Dots are specks only beside something larger.
        let has_images = islands.iter().any(|island| island.longer_side() > LARGEST_SPECK);
        let min_size = settings.min_size.map_or(if has_images { 3 } else { 0 }, i32::from);
        let kept = islands.into_iter().filter(|island| island.longer_side() >= min_size);
        let chosen = kept.map(Detected::sure).collect();
        return Ok(Found { chosen, alternatives: Vec::new(), lattices: Vec::new() });
    }
    let summary = SheetSummary::of(sheet, lines, &islands, settings, progress)?;
    let candidates = scored(&summary, settings, networks, progress)?;
    let detected = |rect, chance: f32| Detected::new(rect, (100.0 * chance) as u8);
    let places = choose::choose(&summary, &candidates, settings.min_size.is_some(), progress)?;
    let chosen =
        places.iter().map(|&at| detected(candidates[at].rect, candidates[at].chances.image));
    let mut chosen = Vec::from_iter(chosen);
    // The user's own limits say where art ends.
    if settings.alpha.is_none() && settings.tolerance.is_none() {
        chosen = edges::refine(&summary, &networks.edge, &chosen, progress)?;
    }
    chosen.retain(|found| found.rect.longer_side() >= settings.min_size.map_or(0, i32::from));
    let alternatives = alternatives::of(&summary, &candidates, &places);
    Ok(Found { chosen, alternatives, lattices: summary.lattices })
}

fn scored(
    summary: &SheetSummary<'_>,
    settings: &Settings,
    networks: &Networks,
    progress: &Progress,
) -> Result<Vec<Candidate>, Cancelled> {
    let mut candidates =
        propose::candidates(summary, &networks.screen, propose::HOPELESS, progress)?;
    // The user's gap says what belongs together, so only art that touches may be taken apart.
    let keep_to_gap = |candidates: &mut Vec<Candidate>| {
        if let Some(gap @ 1..) = settings.gap {
            candidates.retain(|it| !summary.parts_at_a_gap(it.rect, gap.into()));
        }
    };
    keep_to_gap(&mut candidates);
    progress.reach(0.75)?;
    if !networks.context.is_empty() {
        let graph = context::graph(summary, &networks.screen, &mut candidates, progress)?;
        progress.reach(0.9)?;
        for (place, chances) in
            graph.places.into_iter().zip(networks.context.run(&graph.nodes, progress)?)
        {
            candidates[place].chances = chances;
        }
    }
    keep_to_gap(&mut candidates);
    Ok(candidates)
}

/// With a gap set, pieces that near are one island.
fn islands_of(
    sheet: &Sheet,
    settings: &Settings,
    progress: &Progress,
) -> Result<Vec<Rect>, Cancelled> {
    let gap = settings.gap.map_or(0, i32::from);
    let min_size = settings.min_size.map_or(3, i32::from);
    let mut found = Vec::new();
    let keep = |smeared: Rect| {
        let island = Rect { width: smeared.width - gap, height: smeared.height - gap, ..smeared };
        // Noise can give many millions.
        if found.len() <= limits::IMAGES
            || island.longer_side() >= min_size && found.len() <= 2 * limits::IMAGES
        {
            found.push(island);
        }
    };
    match gap {
        0 => islands::label_watched(&sheet.mask, progress, keep)?,
        _ => islands::label_watched(&sheet.mask.smeared(gap), progress, keep)?,
    }
    Ok(found)
}
