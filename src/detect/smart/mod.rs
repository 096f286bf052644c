//! One box for each image, as an author would draw it.
//!
//! Many boxes are proposed: islands, groups of them, cells and cut parts. One forest gives each a
//! chance from its own evidence, a second revises that in the light of the others, and the best
//! set that agrees is chosen.

mod choose;
mod context;
mod cuts;
mod evidence;
mod forest;
mod interior;
mod joins;
mod lines;
mod peers;

use super::grid::{self, Lattice};
use super::sheet::Sheet;
use super::{Detected, Settings, islands};
use crate::base::{Cancelled, Progress, limits};
use crate::geometry::{Rect, RectIndex};
use evidence::{Cut, Survey};
use forest::Forest;
use lines::Lines;
use rayon::prelude::*;
use std::sync::LazyLock;

/// Below this first chance, a candidate is not weighed again.
const HOPELESS: f32 = 0.01;
/// Below this, art is left without a box: it is a speck, or a scrap of something else.
const LEAST_CHANCE: f32 = 0.03;
/// Below this lead over its rivals, a box is marked unsure.
const SURE: f32 = 0.55;
/// The proposed boxes that are measured cover the sheet at most this many times.
const MOST_COVER: i64 = 24;

pub(super) static TRAINED: LazyLock<Model> =
    LazyLock::new(|| Model::read(include_bytes!("model.bin")));

pub struct Model {
    first: Forest,
    second: Forest,
}

impl Model {
    pub fn read(mut bytes: &[u8]) -> Self {
        Self { first: Forest::read(&mut bytes), second: Forest::read(&mut bytes) }
    }
}

pub struct Candidate {
    pub rect: Rect,
    pub evidence: Vec<f32>,
    /// That it is an image.
    pub chance: f32,
}

pub struct Weighed {
    /// The likeliest first.
    pub candidates: Vec<Candidate>,
    pub chosen: Vec<Detected>,
    pub lattices: Vec<Lattice>,
}

pub(super) fn boxes(
    sheet: &Sheet,
    settings: &Settings,
    model: &Model,
    progress: &Progress,
) -> Result<(Vec<Detected>, Vec<Lattice>), Cancelled> {
    weigh(sheet, settings, model, progress).map(|weighed| (weighed.chosen, weighed.lattices))
}

pub(super) fn readings(
    sheet: &Sheet,
    settings: &Settings,
    progress: &Progress,
) -> Result<Vec<Detected>, Cancelled> {
    let candidates = weigh(sheet, settings, &TRAINED, progress)?.candidates;
    Ok(candidates.iter().map(|it| detected(it.rect, it.chance)).collect())
}

fn detected(rect: Rect, confidence: f32) -> Detected {
    Detected { rect, unsure: confidence < SURE, confidence: (100.0 * confidence) as u8 }
}

/// A model that lacks a forest stops before it, with the evidence that training needs for it.
pub(super) fn weigh(
    sheet: &Sheet,
    settings: &Settings,
    model: &Model,
    progress: &Progress,
) -> Result<Weighed, Cancelled> {
    let min_size = settings.min_size.map_or(0, i32::from);
    let (lines, islands) = rayon::join(|| Lines::of(sheet), || islands_of(sheet, settings));
    progress.reach(0.2)?;
    if islands.len() > limits::IMAGES {
        // Too many to weigh, and for the caller to take unless most are too small.
        let kept = islands.into_iter().filter(|island| island.longer_side() >= min_size);
        let chosen = kept.map(Detected::sure).collect();
        return Ok(Weighed { candidates: Vec::new(), chosen, lattices: Vec::new() });
    }
    let island_index = RectIndex::new(islands.iter().copied());
    let (joins, lattices) = rayon::join(
        || {
            if settings.gap.is_some() {
                Vec::new()
            } else {
                joins::propose(&islands, &island_index)
            }
        },
        || grid::lattices(sheet, &islands),
    );
    progress.reach(0.3)?;
    let survey = Survey::new(sheet, lines, (&islands, &island_index), &joins, &lattices);
    let mut candidates = propose(&survey, &islands, settings, model, progress)?;
    progress.reach(0.8)?;

    let mut chosen = Vec::new();
    if !model.first.is_empty() {
        let index = rank(&mut candidates);
        let is_chosen = choose::choose(&survey, &candidates, &index, LEAST_CHANCE);
        progress.reach(0.85)?;
        context::add(&survey, &mut candidates, &is_chosen, &index);
    }
    if !model.second.is_empty() {
        progress.reach(0.9)?;
        candidates.par_iter_mut().for_each(|it| it.chance = model.second.chance(&it.evidence));
        chosen = final_choice(&survey, &mut candidates, settings.min_size.is_some());
        chosen.retain(|found| found.rect.longer_side() >= min_size);
    }
    drop(survey);
    Ok(Weighed { candidates, chosen, lattices })
}

/// With a gap set, pieces that near are one island.
fn islands_of(sheet: &Sheet, settings: &Settings) -> Vec<Rect> {
    let gap = settings.gap.map_or(0, i32::from);
    let min_size = settings.min_size.map_or(0, i32::from);
    let mut found = Vec::new();
    let keep = |smeared: Rect| {
        let island = Rect { width: smeared.width - gap, height: smeared.height - gap, ..smeared };
        // Noise can give many millions.
        if found.len() < limits::IMAGES
            || island.longer_side() >= min_size && found.len() <= 2 * limits::IMAGES
        {
            found.push(island);
        }
    };
    match gap {
        0 => islands::label(&sheet.mask, keep),
        _ => islands::label(&sheet.mask.smeared(gap), keep),
    }
    found
}

/// Every box that any proposer gives, with its first chance, less the hopeless ones.
fn propose(
    survey: &Survey<'_>,
    islands: &[Rect],
    settings: &Settings,
    model: &Model,
    progress: &Progress,
) -> Result<Vec<Candidate>, Cancelled> {
    let is_kept = |it: &Candidate| {
        model.first.is_empty()
            || it.chance >= HOPELESS
            || survey.sources.get(&it.rect).is_some_and(|it| it.is_island)
    };
    let weigh = |rect: Rect, cut: Cut| {
        let evidence = survey.evidence(rect, cut);
        let chance = if model.first.is_empty() { 0.0 } else { model.first.chance(&evidence) };
        let mut candidate = Candidate { rect, evidence, chance };
        if !is_kept(&candidate) {
            candidate.evidence = Vec::new();
        }
        candidate
    };
    // The user's gap says what belongs together, so only art that touches may be taken apart.
    let is_allowed = |rect: Rect| {
        settings.gap.is_none_or(|gap| gap == 0)
            || !survey.parts_at_a_gap(rect, settings.gap.map_or(0, i32::from))
    };

    let mut rects: Vec<_> =
        survey.sources.iter().map(|(&rect, it)| (!it.is_island, rect)).collect();
    rects.sort_unstable_by_key(|&(is_later, rect)| {
        (is_later, rect.area(), rect.y, rect.x, rect.width)
    });
    let mut area_left = MOST_COVER * survey.lines.bounds.area();
    let within_budget = rects.into_iter().map(|(_, rect)| rect).filter(|rect| {
        area_left -= rect.area();
        area_left >= 0
    });
    let rects: Vec<_> = within_budget.collect();
    let watched = |&rect: &Rect| progress.check().map(|()| weigh(rect, Cut::default()));
    let mut candidates = rects.par_iter().map(watched).collect::<Result<Vec<_>, _>>()?;
    progress.reach(0.6)?;

    let is_doubted_island =
        |it: &&Candidate| it.chance < cuts::CONVINCING && survey.sources[&it.rect].is_island;
    let mut wholes: Vec<_> =
        candidates.iter().filter(is_doubted_island).map(|it| it.rect).collect();
    let doubted_area: i64 = wholes.iter().map(|rect| rect.area()).sum();
    let effort = (survey.lines.bounds.area() as f32 / doubted_area.max(1) as f32).min(1.0);
    wholes.retain(|rect| rect.longer_side() >= 8);
    // Cutting all the art along its gaps finds rows of loose pieces.
    let all = Rect::around(islands.iter().copied()).filter(|all| !wholes.contains(all));
    let share_doubted =
        doubted_area as f32 / islands.iter().map(|it| it.area()).sum::<i64>().max(1) as f32;
    let all = all.map(|all| (all, (0.5 * share_doubted).min(0.15)));
    let wholes: Vec<_> = wholes.into_iter().map(|rect| (rect, effort)).chain(all).collect();
    let parts = wholes
        .par_iter()
        .map(|&(whole, effort)| cuts::propose(survey, whole, effort, weigh, progress));
    candidates.extend(parts.collect::<Result<Vec<_>, _>>()?.into_iter().flatten());

    let mut seen = std::collections::HashSet::new();
    candidates.retain(|it| seen.insert(it.rect) && is_kept(it) && is_allowed(it.rect));
    // Islands past the budget are not measured, and stay as they are.
    let unmeasured =
        islands.iter().filter(|&&island| seen.insert(island) && !model.second.is_empty());
    candidates.extend(unmeasured.map(|&rect| Candidate {
        rect,
        evidence: Vec::new(),
        chance: 0.0,
    }));
    Ok(candidates)
}

fn rank(candidates: &mut [Candidate]) -> RectIndex {
    candidates.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    RectIndex::new(candidates.iter().map(|it| it.rect))
}

fn final_choice(
    survey: &Survey<'_>,
    candidates: &mut [Candidate],
    keeps_specks: bool,
) -> Vec<Detected> {
    /// An island of this size is no speck, however unlike an image it is.
    const LARGEST_SPECK: i32 = 5;
    for candidate in candidates.iter_mut() {
        let is_island = survey.sources.get(&candidate.rect).is_some_and(|it| it.is_island);
        if is_island && (keeps_specks || candidate.rect.longer_side() > LARGEST_SPECK) {
            candidate.chance = candidate.chance.max(LEAST_CHANCE);
        }
    }
    let index = rank(candidates);
    let is_chosen = choose::choose(survey, candidates, &index, LEAST_CHANCE);
    let chosen = candidates.par_iter().zip(is_chosen).filter(|(_, is_chosen)| *is_chosen);
    let with_lead = |(own, _): (&Candidate, bool)| {
        let others = index.overlapping(own.rect).take(256).map(|other| &candidates[other]);
        let rivals =
            others.filter(|it| it.rect.likeness(own.rect) < 0.8 && choose::clash(survey, own, it));
        let runner_up = rivals.map(|it| it.chance).fold(0.0, f32::max);
        detected(own.rect, (own.chance - 0.5 * runner_up).max(0.0))
    };
    chosen.map(with_lead).collect()
}
