//! Weighs the boxes that the proposers give, and spends its effort where the doubt is.

use super::Candidate;
use super::cuts::{self, CONVINCING, work};
use super::evidence::{Cut, Survey};
use super::forest::Forest;
use super::leftovers::Leftovers;
use crate::base::{Cancelled, Progress};
use crate::geometry::{Rect, RectIndex};
use crate::texture::Mask;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

/// Below this chance, a candidate is not weighed again.
const HOPELESS: f32 = 0.01;
/// Two islands that are each this likely to be an image are not tried as one.
const CERTAIN: f32 = 0.95;
/// What joining may cost on any sheet, and what cutting may, in the units of [`work`].
const LEAST_WORK: i64 = 2_000_000;
/// A sheet adds one unit to each for this many pixels, which keeps the time linear.
const PIXELS_FOR_WORK: i64 = 16;

/// Every box that is not hopeless, with its first chance. With no trees, none is hopeless.
pub fn candidates(
    survey: &Survey<'_>,
    forest: &Forest,
    progress: &Progress,
) -> Result<Vec<Candidate>, Cancelled> {
    let weigh = |rect: Rect, cut: Cut| {
        let evidence = survey.evidence(rect, cut);
        let chance = if forest.is_empty() { HOPELESS } else { forest.chance(&evidence) };
        let is_kept = chance >= HOPELESS || survey.is_island(rect);
        let evidence = if is_kept { evidence } else { Vec::new() };
        Candidate { rect, evidence, chance, cut, grown_from: 0.0 }
    };
    let weigh_all = |rects: &[Rect]| {
        let watched = |&rect: &Rect| progress.check().map(|()| weigh(rect, Cut::default()));
        rects.par_iter().map(watched).collect::<Result<Vec<_>, _>>()
    };
    let budget = LEAST_WORK + survey.lines.bounds.area() / PIXELS_FOR_WORK;

    let mut sourced: Vec<_> = survey.sources.keys().copied().collect();
    sourced.sort_unstable_by_key(|rect| (rect.area(), rect.y, rect.x, rect.width));
    let (first, mut others): (Vec<_>, Vec<_>) = sourced.into_iter().partition(|rect| {
        let sources = survey.sources[rect];
        sources.is_island || matches!(sources.cell, Some((0, _)))
    });
    let mut candidates = weigh_all(&first)?;
    progress.reach(0.45)?;

    let sure_islands =
        candidates.iter().filter(|it| it.chance >= CERTAIN && survey.is_island(it.rect));
    let sure_islands = RectIndex::new(sure_islands.map(|it| it.rect));
    let mut left = budget;
    others.retain(|&rect| {
        let is_wanted = left > 0 && sure_islands.overlapping(rect).nth(1).is_none();
        left -= if is_wanted { work(rect) } else { 0 };
        is_wanted
    });
    candidates.extend(weigh_all(&others)?);
    progress.reach(0.6)?;

    let wholes = doubted(survey, &candidates, budget, progress)?;
    let cut = |&whole: &cuts::Whole| cuts::propose(survey, whole, weigh, progress);
    let parts = wholes.par_iter().map(cut).collect::<Result<Vec<_>, _>>()?;
    candidates.extend(parts.into_iter().flatten());
    let mut seen = HashSet::new();
    candidates.retain(|it| !it.evidence.is_empty() && seen.insert(it.rect));
    Ok(candidates)
}

/// Adds each chosen box again, with the art beside it that the choice leaves out.
pub fn grow(
    survey: &Survey<'_>,
    forest: &Forest,
    candidates: &mut Vec<Candidate>,
    is_chosen: &[bool],
    progress: &Progress,
) -> Result<(), Cancelled> {
    let leftovers = Leftovers::after(survey, candidates, is_chosen);
    let mut numbers: HashMap<_, _> = candidates.iter().map(|it| it.rect).zip(0..).collect();
    for number in (0..is_chosen.len()).filter(|&number| is_chosen[number]) {
        progress.check()?;
        let Candidate { rect: cut_out, chance: first_chance, cut, .. } = candidates[number];
        let rect = leftovers.taken_into(cut_out);
        if rect != cut_out {
            let grown = *numbers.entry(rect).or_insert_with(|| {
                let evidence = survey.evidence(rect, cut);
                let chance = forest.chance(&evidence);
                candidates.push(Candidate { rect, evidence, chance, cut, grown_from: 0.0 });
                candidates.len() - 1
            });
            candidates[grown].grown_from = candidates[grown].grown_from.max(first_chance);
        }
    }
    Ok(())
}

/// The islands with art that no convincing box holds, each with its share of `budget`.
fn doubted(
    survey: &Survey<'_>,
    candidates: &[Candidate],
    budget: i64,
    progress: &Progress,
) -> Result<Vec<cuts::Whole>, Cancelled> {
    let convincing = candidates.iter().filter(|it| it.chance >= CONVINCING);
    let mut convincing = Vec::from_iter(convincing.map(|it| it.rect));
    // Boxes within boxes would have the same pixels cleared and searched again and again.
    convincing.sort_by_key(|rect| Reverse(rect.area()));
    let explained = HashSet::<_>::from_iter(convincing.iter().copied());
    convincing.dedup_by(|inner, outer| outer.encloses(*inner));
    let mut unexplained = Mask::clone(&survey.sheet.mask);
    for rect in convincing {
        progress.check()?;
        unexplained.clear(rect);
    }
    let is_doubted = |rect: &Rect| {
        let mut rows = rect.rows().step_by(4);
        rect.longer_side() >= 8
            && !explained.contains(rect)
            && rows.any(|y| unexplained.count(y, rect.columns()) > 0)
    };
    let watched = survey.islands.iter().copied().take_while(|_| !progress.is_cancelled());
    let islands: Vec<_> = watched.filter(is_doubted).collect();
    let area = |rects: &[Rect]| rects.iter().map(|rect| rect.area()).sum::<i64>().max(1);
    let doubted_area = area(&islands);
    let whole = |&rect: &Rect| cuts::Whole {
        rect,
        budget: budget * rect.area() / doubted_area,
        is_island: true,
    };
    let mut wholes: Vec<_> = islands.iter().map(whole).collect();
    // Cutting all the art along its gaps finds rows of loose pieces.
    let all = Rect::around(survey.islands.iter().copied()).filter(|all| !islands.contains(all));
    let budget = budget.min(LEAST_WORK) / 4 * doubted_area / area(survey.islands);
    wholes.extend(all.map(|rect| cuts::Whole { rect, budget, is_island: false }));
    progress.check().map(|()| wholes)
}
