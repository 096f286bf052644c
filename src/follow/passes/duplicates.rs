//! Sharing out the places of identical icons, so that their names keep their order.

use super::demand::Demand;
use crate::follow::patch::fingerprint;
use crate::follow::search::{Group, Place, Search, Shift, distance};
use rstar::RTree;
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

/// Groups with the same pixels, and the corners at which the new texture has those.
pub struct Duplicates {
    pub groups: Vec<Group>,
    pub corners: Vec<[i32; 2]>,
}

/// Corners as `(y, x)`, which sorts them row by row.
type Corners = BTreeSet<(i32, i32)>;

fn corner_after(group: &Group, [dx, dy]: Shift) -> (i32, i32) {
    (group.art.y + dy, group.art.x + dx)
}

/// Gives each of several identical groups a place of its own. `usual` are the shifts of other art.
pub fn place_duplicates(
    search: &mut Search<'_>,
    duplicates: Duplicates,
    usual: &[Shift],
    demand: Demand,
) {
    let mut waiting = duplicates.groups;
    waiting.sort_by_key(|group| corner_after(group, [0, 0]));
    let mut free: Corners = duplicates.corners.iter().map(|&[x, y]| (y, x)).collect();
    while let Some(shift) = shared_shift(search, &waiting, &free, usual) {
        waiting.retain(|group| {
            let goes = search.is_free_at(group, shift) && free.remove(&corner_after(group, shift));
            if goes {
                let is_doubtful =
                    !usual.contains(&shift) && demand.may_be_chance(search, group, shift);
                search.place(&group.members, Place::exact(shift, is_doubtful));
            }
            !goes
        });
    }

    // With too few places there is no telling which duplicate is missing.
    let is_scarce = free.len() < waiting.len();
    let is_one_each = free.len() == waiting.len();
    if is_scarce {
        waiting.sort_by_key(|group| search.pieces.is_unnamed(&group.members));
    }
    let mut nearest =
        RTree::bulk_load(free.iter().map(|&(y, x)| [i64::from(x), i64::from(y)]).collect());
    for group in waiting {
        let own = [group.art.x, group.art.y].map(i64::from);
        let corners = std::iter::from_fn(|| match is_one_each {
            true => free.pop_first().map(|(y, x)| [x, y]),
            false => nearest.pop_nearest_neighbor(own).map(|it| it.map(|at| at as i32)),
        });
        let mut shifts = corners.map(|corner| group.shift_to(corner));
        if let Some(shift) = shifts.find(|&shift| search.is_free_at(&group, shift)) {
            let is_doubtful = is_scarce || demand.may_be_chance(search, &group, shift);
            search.place(&group.members, Place::exact(shift, is_doubtful));
        }
    }
}

/// A shift that most of `waiting` can take together, or that some can take with other art.
fn shared_shift(
    search: &Search<'_>,
    waiting: &[Group],
    free: &Corners,
    usual: &[Shift],
) -> Option<Shift> {
    let ends = [(waiting.first()?, free.first()?), (waiting.last()?, free.last()?)];
    let aligned = ends.map(|(group, &(y, x))| group.shift_to([x, y]));
    let aligned = aligned.into_iter().filter(|_| waiting.len() > 1);
    let tried = usual.iter().copied().chain([[0, 0]]).chain(aligned);
    let counted = tried.map(|shift| {
        let can_go = |group: &&Group| {
            free.contains(&corner_after(group, shift)) && search.is_free_at(group, shift)
        };
        (waiting.iter().filter(can_go).count(), usual.contains(&shift), shift)
    });
    counted
        .filter(|&(count, is_usual, _)| 2 * count > waiting.len() || is_usual && count > 0)
        .max_by_key(|&(count, is_usual, shift)| (count, is_usual, Reverse(distance(shift))))
        .map(|(.., shift)| shift)
}

/// Places open groups on a duplicate that has moved, because a packer stores identical images once.
/// If the duplicate has not moved, nothing was packed, and the group was repainted or erased.
pub fn share_with_duplicates(search: &mut Search<'_>) {
    let general = search.general_shift();
    let mut moved = HashMap::new();
    for (piece, place) in search.pieces.list.iter().zip(search.places()) {
        if let (Some(art), Some(place)) = (piece.art, *place)
            && place.is_unchanged
            && place.turned.is_none()
            && (place.is_doubtful || Some(place.shift) != general)
        {
            let now = place.of(art);
            moved.entry(fingerprint(search.old, art)).or_insert([now.x, now.y]);
        }
    }
    for group in search.open_clusters() {
        let corner = moved.get(&fingerprint(search.old, group.art));
        let shift = corner.map(|&corner| group.shift_to(corner));
        if let Some(shift) = shift.filter(|&shift| search.is_identical(&group, shift)) {
            search.place(&group.members, Place::exact(shift, true));
        }
    }
}
