//! Placing the pieces that no match has found, by where their neighbours or the whole sheet went.

use super::similar::GOOD_LIKENESS;
use crate::follow::search::{Group, Place, Search, Shift};

/// Moves pieces along with a neighbour that has been placed, wherever `fits` agrees.
pub fn follow_neighbours(
    search: &mut Search<'_>,
    fits: impl Fn(&Search<'_>, &Group, Shift) -> bool,
) {
    let mut leaders: Vec<_> =
        (0..search.places().len()).filter(|&index| search.places()[index].is_some()).collect();
    while let Some(leader) = leaders.pop() {
        let Some(Place { shift, is_doubtful, turned: None, .. }) = search.places()[leader] else {
            continue;
        };
        for &follower in &search.pieces.list[leader].neighbours {
            let place = match search.group(&[follower]) {
                None if search.places()[follower].is_none() => Place::exact(shift, is_doubtful),
                Some(group)
                    if !search.is_free_at(&group, shift) || !fits(search, &group, shift) =>
                {
                    continue;
                }
                Some(group) if search.is_identical(&group, shift) => {
                    Place::exact(shift, is_doubtful)
                }
                Some(group) => {
                    let is_unlike = search.likeness(&group, shift) < GOOD_LIKENESS;
                    Place::alike(shift, is_doubtful || is_unlike)
                }
                None => continue,
            };
            search.place(&[follower], place);
            leaders.push(follower);
        }
    }
}

/// Moves each remaining piece with the sheet, if it had no art or if other art is in its place.
pub fn place_repainted(search: &mut Search<'_>) {
    let general = search.general_shift();
    for (index, piece) in search.pieces.list.iter().enumerate() {
        let place = match (search.group(&[index]), general) {
            (None, _) if search.places()[index].is_none() => {
                Place::exact(general.unwrap_or_default(), false)
            }
            (Some(group), Some(shift @ [dx, dy])) if !piece.ids.is_empty() => {
                let expected = group.art.moved(dx, dy);
                let is_filled =
                    search.new.content(expected).is_some_and(|now| now.likeness(expected) >= 0.5);
                if !is_filled || !search.is_free_at(&group, shift) {
                    continue;
                }
                Place::alike(shift, true)
            }
            _ => continue,
        };
        search.place(&[index], place);
    }
}
