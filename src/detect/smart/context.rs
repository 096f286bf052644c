//! What the other candidates say about one, as further numbers for the second forest.

use super::Candidate;
use super::evidence::Survey;
use super::leftovers::Leftovers;
use super::peers::Peers;
use crate::base::{Cancelled, Progress};
use crate::geometry::{Rect, RectIndex};
use crate::texture::difference;
use rayon::prelude::*;

/// A box looks at no more than this many that overlap it.
const MOST_RIVALS: usize = 256;

/// `is_chosen` is the choice that the first chances lead to.
pub fn add(
    survey: &Survey<'_>,
    candidates: &mut [Candidate],
    is_chosen: &[bool],
    index: &RectIndex,
    progress: &Progress,
) -> Result<(), Cancelled> {
    let chosen = || candidates.iter().zip(is_chosen).filter(|(_, is)| **is).map(|(it, _)| it);
    let chosen_peers = Peers::among(chosen().map(|it| (it.rect, it.chance)));
    let all_peers = Peers::among(candidates.iter().map(|it| (it.rect, it.chance)));
    let mut sides: Vec<_> = chosen().map(|it| it.rect.longer_side()).collect();
    sides.sort_unstable();
    let usual_side = sides.get(sides.len() / 2).map_or(1.0, |&side| side as f32);

    // What kind of box makes up this sheet: islands, cut parts, groups, or one lattice's cells.
    let kinds: Vec<_> = candidates.iter().map(|it| kinds_of(survey, it.rect)).collect();
    let (mut of_chosen, mut chances, mut counts) = ([0.0; KINDS], [0.0; KINDS], [0.0_f32; KINDS]);
    for ((candidate, kinds), &is_chosen) in candidates.iter().zip(&kinds).zip(is_chosen) {
        for kind in (0..KINDS).filter(|&kind| kinds[kind]) {
            of_chosen[kind] += f32::from(is_chosen) / sides.len().max(1) as f32;
            (chances[kind], counts[kind]) = (chances[kind] + candidate.chance, counts[kind] + 1.0);
        }
    }
    let mean_chance = chosen().map(|it| it.chance).sum::<f32>() / sides.len().max(1) as f32;

    let leftovers = Leftovers::after(survey, candidates, is_chosen);

    let of_candidate = |&number: &usize| {
        let own = &candidates[number];
        let mut numbers = vec![own.chance, f32::from(is_chosen[number]), mean_chance];
        numbers.extend(rivals(number, candidates, is_chosen, index));
        numbers.extend(chosen_peers.of(own.rect, own.chance * f32::from(is_chosen[number])));
        numbers.extend(all_peers.of(own.rect, own.chance));
        numbers.extend([
            own.rect.longer_side() as f32 / usual_side,
            own.rect.area() as f32 / (usual_side * usual_side),
        ]);
        numbers.extend(&of_chosen[..=FIRST_LATTICE]);
        let own_kinds = || (0..KINDS).filter(|&kind| kinds[number][kind]);
        let mean = |kind: usize| chances[kind] / counts[kind].max(1.0);
        numbers.push(own_kinds().map(|kind| of_chosen[kind]).fold(0.0, f32::max));
        let lattice = own_kinds().find(|&kind| kind >= FIRST_LATTICE);
        numbers.extend([
            lattice.map_or(-1.0, mean),
            lattice.map_or(-1.0, |kind| of_chosen[kind]),
            mean(FIRST_LATTICE),
        ]);
        numbers.extend(repetition(survey, own.rect));
        numbers.extend(leftovers.evidence(own.rect));
        numbers.push(own.grown_from);
        progress.check().map(|()| numbers)
    };
    // Boxes that lie together read the same pixels and rivals, which are then still in the cache.
    let mut by_place = Vec::from_iter(0..candidates.len());
    by_place.sort_by_key(|&number| (candidates[number].rect.y / 256, candidates[number].rect.x));
    let added = by_place.par_iter().map(of_candidate).collect::<Result<Vec<_>, _>>()?;
    for (number, added) in by_place.into_iter().zip(added) {
        candidates[number].evidence.extend(added);
    }
    Ok(())
}

const FIRST_LATTICE: usize = 3;
const KINDS: usize = FIRST_LATTICE + 4;

fn kinds_of(survey: &Survey<'_>, rect: Rect) -> [bool; KINDS] {
    let sources = survey.sources.get(&rect).copied().unwrap_or_default();
    std::array::from_fn(|kind| match kind {
        0 => sources.is_island,
        1 => !sources.is_island && sources.joins > 0,
        2 => !sources.is_island && sources.joins == 0,
        _ => sources.cell.is_some_and(|(lattice, _)| lattice == kind - FIRST_LATTICE),
    })
}

fn rivals(
    number: usize,
    candidates: &[Candidate],
    is_chosen: &[bool],
    index: &RectIndex,
) -> [f32; 13] {
    let Candidate { rect, chance, .. } = candidates[number];
    let [mut alike, mut around, mut within, mut across, mut beside] = [0.0_f32; 5];
    let [mut parts, mut parts_chance, mut parts_area, mut around_ratio] = [0.0_f32; 4];
    let [mut neighbours, mut flush] = [0.0_f32; 2];
    for other in index.overlapping(rect.grown(2)).filter(|&other| other != number).take(MOST_RIVALS)
    {
        let rival = &candidates[other];
        let shared = rival.rect.shared_area(rect) as f32;
        let (of_own, of_rival) = (shared / rect.area() as f32, shared / rival.rect.area() as f32);
        if of_own.max(of_rival) < 0.1 {
            beside = beside.max(rival.chance);
            let is_flush =
                rival.rect.rows() == rect.rows() || rival.rect.columns() == rect.columns();
            flush = flush.max(rival.chance * f32::from(is_flush));
            neighbours += rival.chance * f32::from(is_chosen[other]);
        } else if rival.rect.likeness(rect) >= 0.8 {
            alike = alike.max(rival.chance);
        } else if of_own > 0.9 {
            if rival.chance > around {
                (around, around_ratio) = (rival.chance, of_rival);
            }
        } else if of_rival > 0.9 {
            within = within.max(rival.chance);
            parts_area += rival.chance * of_own;
            if is_chosen[other] {
                (parts, parts_chance) = (parts + 1.0, parts_chance + rival.chance);
            }
        } else {
            across = across.max(rival.chance);
        }
    }
    let lead = chance - around.max(within).max(across);
    [
        chance - alike,
        around,
        around_ratio,
        within,
        across,
        lead,
        beside,
        flush,
        neighbours,
        parts,
        parts_chance,
        parts_area,
        chance - around,
    ]
}

/// How unlike the box is its neighbours of the same size, its own other half, and its mirror image.
fn repetition(survey: &Survey<'_>, rect: Rect) -> [f32; 6] {
    const SAMPLES: i32 = 24;
    // Steps that share no factor with the count scatter the points evenly.
    let points: [_; SAMPLES as usize] = std::array::from_fn(|n| {
        let along =
            |step: i32, length: i32| (2 * (n as i32 * step % SAMPLES) + 1) * length / (2 * SAMPLES);
        (along(7, rect.width), along(1, rect.height))
    });
    // Fetched in a loop of their own, the pixels' cache misses overlap.
    let seen = |places: [(i32, i32); SAMPLES as usize]| {
        let mut pixels = [[0; 4]; SAMPLES as usize];
        for (pixel, (x, y)) in pixels.iter_mut().zip(places) {
            *pixel = survey.sheet.art_at(rect.x + x, rect.y + y);
        }
        pixels
    };
    let own = seen(points);
    let unlikeness = |partner: &dyn Fn(i32, i32) -> (i32, i32)| {
        let (mut sum, mut count) = (0, 0);
        for (a, b) in own.into_iter().zip(seen(points.map(|(x, y)| partner(x, y)))) {
            sum += u32::from(difference(a, b).min(64));
            count += u32::from(a[3] | b[3] != 0);
        }
        (sum + 32) as f32 / (64 * count + 64) as f32
    };
    let Rect { width, height, .. } = rect;
    let across = unlikeness(&|x, y| (x - width, y)).min(unlikeness(&|x, y| (x + width, y)));
    let down = unlikeness(&|x, y| (x, y - height)).min(unlikeness(&|x, y| (x, y + height)));
    let halves = [
        unlikeness(&|x, y| ((x + width / 2) % width, y)),
        unlikeness(&|x, y| (x, (y + height / 2) % height)),
    ];
    let mirrored =
        [unlikeness(&|x, y| (width - 1 - x, y)), unlikeness(&|x, y| (x, height - 1 - y))];
    let along = usize::from(width < height);
    [across.min(down), across.max(down), halves[along], halves[1 - along], mirrored[0], mirrored[1]]
}
