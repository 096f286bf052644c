//! Following the art: finding where each image's pixels went when its texture changed.
//!
//! `pieces` cuts the old texture into what moves together, `passes` finds the pieces on the new
//! one, and this file turns the places into changes that the user can accept one by one.
//! The `boxes` that come in are one for each image, and `None` for an image on another texture.

mod change;
mod compare;
mod hash_index;
mod new_art;
mod passes;
mod patch;
mod pieces;
mod refit;
mod scale;
mod search;

pub use change::{Change, Kind};
pub use scale::{needs_scaling, scaled, scaled_rect};

use crate::base::{Progress, limits};
use crate::detect::{DetectError, Settings, detect, merge_mask};
use crate::geometry::Rect;
use crate::texture::{Art, ArtRule};
use pieces::Pieces;
use refit::Found;
use search::Search;
use std::collections::{HashMap, HashSet};

/// What became of the images, which were boxed on `old`.
pub fn changes(
    boxes: &[Option<Rect>],
    old: &Art,
    new: &Art,
    settings: &Settings,
    progress: &Progress,
) -> Result<Vec<Change>, DetectError> {
    if old.texture == new.texture {
        return Ok(Vec::new());
    }
    let (old, new) = &with_same_rule(old, new);
    let (old_icons, new_icons) =
        rayon::join(|| icons_on(old, settings), || icons_on(new, settings));
    let (old_icons, new_icons) = (old_icons?, new_icons?);
    progress.reach(0.2)?;
    // Art that the user left unboxed is followed too, so that it is not offered as new.
    let pieces =
        Pieces::cut(boxes, old, new_art::unboxed(boxes.iter().flatten().copied(), &old_icons));
    let candidates = with_patches(&new_icons, new);
    let mut search = Search::new(&pieces, old, new, &candidates);
    passes::by_exact_pixels(&mut search, progress)?;
    let factor = scale::factor(old, new).filter(|_| !search.has_found_most());
    let (mut changes, places) = match factor {
        Some(factor) => {
            let places = pieces.list.iter().map(|piece| Some(scaled_rect(piece.rect, factor)));
            (scale::changes(boxes, &pieces, [old, new], factor), places.collect())
        }
        None => {
            passes::by_likeness(&mut search, progress)?;
            let outcomes = refit::boxes(&pieces, search.places(), old, new);
            let places = Vec::from_iter(outcomes.iter().map(|found| found.map(|it| it.rect)));
            (changes_of(&pieces, &outcomes), places)
        }
    };
    let placed = |is_named: bool| {
        let all = pieces.list.iter().zip(&places);
        all.filter_map(|(piece, &place)| place.filter(|_| piece.ids.is_empty() != is_named))
            .collect::<Vec<_>>()
    };
    let mut added = new_art::find(&placed(true), &placed(false), &new_icons, new, Some(old));
    if let Some(factor) = factor {
        // At another size, detection may see icons in unboxed art that it passed over before.
        added.retain(|it| !scale::is_a_mix([old, new], it.after, factor));
    }
    changes.extend(added);
    Ok(changes)
}

/// The art that has no box, which is all that can be told with no old texture to compare.
pub fn new_art(
    boxes: &[Option<Rect>],
    art: &Art,
    settings: &Settings,
) -> Result<Vec<Change>, DetectError> {
    let boxes: Vec<_> = boxes.iter().flatten().copied().collect();
    Ok(new_art::find(&boxes, &[], &icons_on(art, settings)?, art, None))
}

fn icons_on(art: &Art, settings: &Settings) -> Result<Vec<Rect>, DetectError> {
    let found = detect(&art.texture, settings)?;
    Ok(found.iter().filter_map(|found| art.content(found.rect)).collect())
}

/// The icons, and every other connected patch of art. Detection may drop a nine-slice's tiny part
/// as a speck, or join it to its neighbours.
fn with_patches(icons: &[Rect], art: &Art) -> Vec<Rect> {
    let (mut all, known) = (icons.to_vec(), HashSet::<_>::from_iter(icons));
    merge_mask(&art.rule.mask(&art.texture, art.bounds()), |patch| {
        all.extend((all.len() < limits::IMAGES && !known.contains(&patch)).then_some(patch));
    });
    all
}

/// Both textures under one background rule. One clear pixel, such as a new border, would otherwise
/// take the key colour from an automatic background.
fn with_same_rule(old: &Art, new: &Art) -> (Art, Art) {
    let with = |art: &Art, rule: ArtRule| Art { rule, ..art.clone() };
    match (old.rule.background, new.rule.background) {
        (None, Some(_)) => (with(old, new.rule), new.clone()),
        (before, Some(after)) if before != Some(after) => (old.clone(), new.clone()),
        _ => (old.clone(), with(new, old.rule)),
    }
}

/// Turns the pieces' new boxes into changes. Touching boxes that went the same way are one change.
fn changes_of(pieces: &Pieces, outcomes: &[Option<Found>]) -> Vec<Change> {
    let mut changes: Vec<Change> = Vec::new();
    let mut moving_together = HashMap::new();
    for (piece, outcome) in pieces.list.iter().zip(outcomes) {
        let before = piece.rect;
        let stays = Found { rect: before, shift: [0; 2], turn: None, is_doubtful: false };
        let Found { rect: after, shift, turn, is_doubtful } = outcome.unwrap_or(stays);
        let kind = match turn {
            _ if piece.ids.is_empty() => continue,
            _ if outcome.is_none() => Kind::Gone,
            Some(turn) => Kind::Turned(turn),
            None if after == before && is_doubtful => Kind::Repainted,
            None if after == before => continue,
            None if (after.width, after.height) == (before.width, before.height) => Kind::Moved,
            None => Kind::Resized,
        };
        let index = match kind {
            Kind::Gone | Kind::Repainted => changes.len(),
            _ => *moving_together
                .entry((piece.cluster, shift, turn, is_doubtful))
                .or_insert(changes.len()),
        };
        if index == changes.len() {
            changes.push(Change { is_doubtful, shift, ..Change::new(kind, before, after) });
        }
        let change = &mut changes[index];
        (change.before, change.after) = (change.before.union(before), change.after.union(after));
        change.kind = if kind == Kind::Resized { kind } else { change.kind };
        change.images.extend(piece.ids.iter().map(|&id| (id, after)));
    }
    changes
}
