//! Chooses the final boxes: the candidates that don't overlap and have the highest total probability.

use super::LARGEST_SPECK;
use super::candidate::Candidate;
use super::independent_set::heaviest;
use super::summary::SheetSummary;
use crate::base::{Cancelled, Progress};
use crate::geometry::RectIndex;
use rayon::prelude::*;

/// Subtracted from each candidate's probability to give its weight.
const COST: f32 = 0.2;
/// The weight of the probability of being exact, which decides between near duplicates.
const EXACTNESS: f32 = 0.25;
/// The least probability at which an uncovered sprite gets a box. An island always gets one.
const LEAST_CHANCE: f32 = 0.01;
/// The same for a speck, or a sliver that was cut off.
const LEAST_CHANCE_OF_SCRAP: f32 = 0.04;
/// The least probability of both boxes at which an island may lie inside another's box.
const NESTED: f32 = 0.6;
/// The most overlapping candidates that one is compared with.
const MOST_RIVALS: usize = 200;

/// The indices of the chosen `candidates`. A sprite that no likely box covers gets its best one.
pub fn choose(
    summary: &SheetSummary<'_>,
    candidates: &[Candidate],
    keeps_specks: bool,
    progress: &Progress,
) -> Result<Vec<usize>, Cancelled> {
    let is_likely = |it: &Candidate| {
        it.chances.image > COST && (it.chances.wanted > 0.5 || it.chances.image > 0.5)
    };
    let likely = (0..candidates.len()).filter(|&at| is_likely(&candidates[at]));
    let mut chosen = best_of(summary, candidates, likely.collect(), COST, progress)?;
    let index = RectIndex::new(chosen.iter().map(|&at| candidates[at].rect));
    let is_left = |&at: &usize| {
        let own = &candidates[at];
        let is_island = summary.is_island(own.rect);
        let is_large = match is_island {
            true => own.rect.longer_side() > LARGEST_SPECK,
            false => own.rect.width.min(own.rect.height) > LARGEST_SPECK,
        };
        let least =
            if is_large { LEAST_CHANCE * f32::from(!is_island) } else { LEAST_CHANCE_OF_SCRAP };
        let is_wanted = own.chances.wanted > 0.5 && own.chances.image >= least;
        let mut near =
            index.overlapping(own.rect).take(MOST_RIVALS).map(|at| &candidates[chosen[at]]);
        (is_wanted || keeps_specks && is_island) && !near.any(|other| conflict(summary, own, other))
    };
    let left = (0..candidates.len()).into_par_iter().filter(is_left).collect();
    chosen.extend(best_of(summary, candidates, left, -LEAST_CHANCE, progress)?);
    Ok(chosen)
}

fn best_of(
    summary: &SheetSummary<'_>,
    candidates: &[Candidate],
    mut places: Vec<usize>,
    cost: f32,
    progress: &Progress,
) -> Result<Vec<usize>, Cancelled> {
    places.sort_by(|&a, &b| candidates[b].chances.image.total_cmp(&candidates[a].chances.image));
    let member = |number: usize| &candidates[places[number]];
    let index = RectIndex::new((0..places.len()).map(|number| member(number).rect));
    let rivals_of = |number: usize| {
        let near = index.overlapping(member(number).rect).take(MOST_RIVALS);
        let rivals =
            near.filter(|&it| it != number && conflict(summary, member(number), member(it)));
        progress.check().map(|()| Vec::from_iter(rivals))
    };
    let found = (0..places.len()).into_par_iter().map(rivals_of).collect::<Result<Vec<_>, _>>()?;
    // Only one of two may have seen the other.
    let mut conflicts = found.clone();
    for (number, rivals) in found.iter().enumerate() {
        rivals.iter().for_each(|&rival| conflicts[rival].push(number));
    }
    // The parts of a whole are right or wrong together, so their number must count for little.
    let weight = |number: usize| {
        let Candidate { rect, chances, .. } = member(number);
        (chances.image + EXACTNESS * chances.exact - cost) * (rect.area() as f32).sqrt().sqrt()
    };
    let weights = Vec::from_iter((0..places.len()).map(weight));
    Ok(heaviest(&weights, &conflicts).into_iter().map(|number| places[number]).collect())
}

/// Whether two boxes claim the same art.
fn conflict(summary: &SheetSummary<'_>, a: &Candidate, b: &Candidate) -> bool {
    let Some(shared) = a.rect.intersection(b.rect) else { return false };
    let (small, large) = if a.rect.area() < b.rect.area() { (a, b) } else { (b, a) };
    let is_inside = 10 * shared.area() > 9 * small.rect.area();
    // The boxes of slanted islands overlap while their pixels don't, and an image may lie in the
    // hole of another.
    if a.rect != b.rect && summary.is_island(a.rect) && summary.is_island(b.rect) {
        return is_inside && small.chances.image.min(large.chances.image) < NESTED;
    }
    is_inside || summary.lines.art_in(shared) > 0.12 * summary.lines.art_in(small.rect)
}
