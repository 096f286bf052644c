//! One box for each image, as an author would draw it.
//!
//! Many boxes are proposed: islands, groups of them, cells and cut parts. One forest gives each a
//! chance from its own evidence, a second revises that in the light of the others, and the best
//! set that agrees is chosen.

mod bridges;
mod choose;
mod context;
mod cuts;
mod evidence;
mod forest;
mod interior;
mod joins;
mod leftovers;
mod lines;
mod peers;
mod propose;
mod regions;
mod tidy;
mod tiles;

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

/// Below this, art is left without a box: it is a speck, or a scrap of something else.
const LEAST_CHANCE: f32 = 0.03;
/// More islands than this would take seconds to weigh, and are noise or plain tiles.
const MOST_ISLANDS: usize = 50_000;
/// An island that is larger than this is no speck, however unlike an image it is.
const LARGEST_SPECK: i32 = 5;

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
    cut: Cut,
    /// The chance of the box that grew into this one, or 0.
    grown_from: f32,
}

pub struct Weighed {
    /// The likeliest first.
    pub candidates: Vec<Candidate>,
    pub chosen: Vec<Detected>,
    pub lattices: Vec<Lattice>,
}

pub(super) fn detected(rect: Rect, confidence: f32) -> Detected {
    Detected::new(rect, (100.0 * confidence) as u8)
}

/// A model that lacks a forest stops before it, with the evidence that training needs for it.
pub(super) fn weigh(
    sheet: &Sheet,
    settings: &Settings,
    model: &Model,
    progress: &Progress,
) -> Result<Weighed, Cancelled> {
    let min_size = settings.min_size.map_or(0, i32::from);
    let (lines, islands) =
        rayon::join(|| Lines::of(sheet, progress), || islands_of(sheet, settings, progress));
    let (lines, islands) = (lines?, islands?);
    progress.reach(0.2)?;
    if islands.len() > MOST_ISLANDS {
        // Dots are specks only beside something larger.
        let has_images = islands.iter().any(|island| island.longer_side() > LARGEST_SPECK);
        let min_size = settings.min_size.map_or(if has_images { 3 } else { 0 }, i32::from);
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
    progress.reach(0.35)?;
    let mut candidates = propose::candidates(&survey, &model.first, progress)?;
    // The user's gap says what belongs together, so only art that touches may be taken apart.
    if let Some(gap @ 1..) = settings.gap {
        candidates.retain(|it| !survey.parts_at_a_gap(it.rect, gap.into()));
    }
    progress.reach(0.8)?;

    let mut chosen = Vec::new();
    if !model.first.is_empty() {
        let index = rank(&mut candidates);
        let is_chosen = choose::choose(&survey, &candidates, &index, LEAST_CHANCE, progress)?;
        propose::grow(&survey, &model.first, &mut candidates, &is_chosen, progress)?;
        let index = rank(&mut candidates);
        let is_chosen = choose::choose(&survey, &candidates, &index, LEAST_CHANCE, progress)?;
        progress.reach(0.85)?;
        context::add(&survey, &mut candidates, &is_chosen, &index, progress)?;
    }
    if !model.second.is_empty() {
        progress.reach(0.9)?;
        let revise = |it: &mut Candidate| {
            it.chance = model.second.chance(&it.evidence);
            progress.check()
        };
        candidates.par_iter_mut().try_for_each(revise)?;
        chosen = final_choice(&survey, &mut candidates, settings.min_size.is_some(), progress)?;
        tidy::tidy(&survey, settings, &mut chosen);
        chosen.retain(|found| found.rect.longer_side() >= min_size);
    }
    drop(survey);
    Ok(Weighed { candidates, chosen, lattices })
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

fn rank(candidates: &mut [Candidate]) -> RectIndex {
    candidates.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    RectIndex::new(candidates.iter().map(|it| it.rect))
}

fn final_choice(
    survey: &Survey<'_>,
    candidates: &mut [Candidate],
    keeps_specks: bool,
    progress: &Progress,
) -> Result<Vec<Detected>, Cancelled> {
    for candidate in candidates.iter_mut() {
        let is_island = survey.is_island(candidate.rect);
        if is_island && (keeps_specks || candidate.rect.longer_side() > LARGEST_SPECK) {
            candidate.chance = candidate.chance.max(LEAST_CHANCE);
        }
    }
    let index = rank(candidates);
    let is_chosen = choose::choose(survey, candidates, &index, LEAST_CHANCE, progress)?;
    let chosen = candidates.par_iter().zip(is_chosen).filter(|(_, is_chosen)| *is_chosen);
    let with_lead = |(own, _): (&Candidate, bool)| {
        let others = index.overlapping(own.rect).take(256).map(|other| &candidates[other]);
        let rivals =
            others.filter(|it| it.rect.likeness(own.rect) < 0.8 && choose::clash(survey, own, it));
        let runner_up = rivals.map(|it| it.chance).fold(0.0, f32::max);
        progress.check().map(|()| detected(own.rect, (own.chance - 0.5 * runner_up).max(0.0)))
    };
    chosen.map(with_lead).collect()
}
