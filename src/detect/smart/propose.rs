//! Screens the boxes that the proposers give, and spends its effort where the doubt is.

use super::box_features;
use super::candidate::{Candidate, Cut};
use super::cuts::{self, CONVINCING, work};
use super::leftovers::Leftovers;
use super::summary::SheetSummary;
use crate::base::{Cancelled, Progress};
use crate::detect::network::Network;
use crate::geometry::{Rect, RectIndex};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

/// Below this chance, a candidate is not scored again.
pub const HOPELESS: f32 = 0.015;
/// An island with this chance is not tried together with another such.
pub const CERTAIN: f32 = 0.985;
/// What joining may cost on any sheet, and what cutting may, in the units of [`work`].
const LEAST_WORK: i64 = 1_500_000;
/// A sheet adds one unit to each for this many pixels, which keeps the time linear.
const PIXELS_FOR_WORK: i64 = 16;

pub fn screened(summary: &SheetSummary<'_>, screen: &Network, rect: Rect, cut: Cut) -> Candidate {
    Candidate::screened(rect, cut, box_features::of(summary, rect, cut), screen)
}

/// The islands, and every other box whose first chance is at least `least`.
pub fn candidates(
    summary: &SheetSummary<'_>,
    screen: &Network,
    least: f32,
    progress: &Progress,
) -> Result<Vec<Candidate>, Cancelled> {
    let weigh = |rect: Rect, cut: Cut| {
        let own = screened(summary, screen, rect, cut);
        let is_kept =
            own.chances.image >= least || own.chances.as_text() >= 0.4 || summary.is_island(rect);
        if is_kept { own } else { Candidate { features: Vec::new(), ..own } }
    };
    let weigh_all = |rects: &[Rect]| {
        let watched = |&rect: &Rect| progress.check().map(|()| weigh(rect, Cut::default()));
        rects.par_iter().map(watched).collect::<Result<Vec<_>, _>>()
    };
    let budget = LEAST_WORK + summary.lines.bounds.area() / PIXELS_FOR_WORK;

    let mut sourced: Vec<_> = summary.sources.keys().copied().collect();
    sourced.sort_unstable_by_key(|rect| (rect.area(), rect.y, rect.x, rect.width));
    let (first, mut others): (Vec<_>, Vec<_>) = sourced.into_iter().partition(|rect| {
        let sources = summary.sources[rect];
        sources.is_island || sources.is_whole_sheet || matches!(sources.cell, Some((0, _)))
    });
    let mut candidates = weigh_all(&first)?;
    progress.reach(0.45)?;

    let is_sure = |it: &&Candidate| it.chances.image >= CERTAIN && it.chances.glyph < 0.5;
    let sure = candidates.iter().filter(is_sure).map(|it| it.rect);
    let sure_islands = RectIndex::new(sure.filter(|&rect| summary.is_island(rect)));
    let mut left = budget;
    others.retain(|&rect| {
        let is_wanted = left > 0 && sure_islands.overlapping(rect).nth(1).is_none();
        left -= if is_wanted { work(rect) } else { 0 };
        is_wanted
    });
    candidates.extend(weigh_all(&others)?);
    progress.reach(0.6)?;

    let wholes = doubted(summary, &candidates, budget);
    let cut = |&whole: &cuts::Whole| cuts::propose(summary, whole, weigh, progress);
    let parts = wholes.par_iter().map(cut).collect::<Result<Vec<_>, _>>()?;
    candidates.extend(parts.into_iter().flatten());
    let mut seen = FxHashSet::default();
    candidates.retain(|it| !it.features.is_empty() && seen.insert(it.rect));
    Ok(candidates)
}

/// The islands with art that no convincing box holds, each with its share of `budget`.
fn doubted(summary: &SheetSummary<'_>, candidates: &[Candidate], budget: i64) -> Vec<cuts::Whole> {
    // A sheet has few large boxes, and each may hold many images.
    let needed = |rect: Rect| {
        if 16 * rect.area() > summary.lines.bounds.area() { CERTAIN } else { CONVINCING }
    };
    let convincing = candidates.iter().filter(|it| it.chances.image >= needed(it.rect));
    let convincing = Vec::from_iter(convincing.map(|it| it.rect));
    let leftovers = Leftovers::after(summary, convincing.iter().copied());
    let convincing = FxHashSet::from_iter(convincing);
    let is_doubted = |rect: &Rect| {
        rect.longer_side() >= 8 && !convincing.contains(rect) && leftovers.are_in(*rect)
    };
    let all_islands = Vec::from_iter(summary.islands.iter().map(|island| island.rect));
    let islands = Vec::from_iter(all_islands.iter().copied().filter(is_doubted));
    let area = |rects: &[Rect]| rects.iter().map(|rect| rect.area()).sum::<i64>().max(1);
    let doubted_area = area(&islands);
    let whole = |&rect: &Rect| cuts::Whole {
        rect,
        budget: budget * rect.area() / doubted_area,
        is_island: true,
    };
    let mut wholes: Vec<_> = islands.iter().map(whole).collect();
    // Cutting all the art along its gaps finds rows of loose pieces.
    let all = Rect::around(all_islands.iter().copied()).filter(|all| !islands.contains(all));
    let budget = budget.min(LEAST_WORK) / 4 * doubted_area / area(&all_islands);
    wholes.extend(all.map(|rect| cuts::Whole { rect, budget, is_island: false }));
    wholes
}
