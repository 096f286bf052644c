//! Finding art by its exact pixels, upright or rotated.

use super::demand::Demand;
use super::duplicates::{Duplicates, place_duplicates};
use crate::follow::hash_index::HashIndex;
use crate::follow::patch::{Patch, fingerprint};
use crate::follow::search::{Group, Place, Search, distance};
use crate::geometry::Turn;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

/// Places the groups whose exact pixels are on the new texture and meet the demand.
pub fn place_exact(search: &mut Search<'_>, groups: Vec<Group>, demand: Demand) {
    let mut all = duplicates_among(search, groups, demand);
    // Large goes first, as small art may recur in it. Art with no box may have been dropped.
    all.sort_by_key(|Duplicates { groups, .. }| {
        let is_unnamed = groups.iter().all(|group| search.pieces.is_unnamed(&group.members));
        (is_unnamed, Reverse(groups[0].art.area()))
    });
    let mut ambiguous = Vec::new();
    for mut duplicates in all {
        if let [group] = &duplicates.groups[..] {
            duplicates.corners.retain(|&corner| search.is_free_at(group, group.shift_to(corner)));
        }
        match (&duplicates.groups[..], &duplicates.corners[..]) {
            (_, []) => {}
            ([group], &[corner]) => {
                let shift = group.shift_to(corner);
                let is_doubtful = demand.may_be_chance(search, group, shift);
                search.place(&group.members, Place::exact(shift, is_doubtful));
            }
            _ => ambiguous.push(duplicates),
        }
    }
    let usual: Vec<_> = search.usual_shifts().into_iter().map(|(shift, _)| shift).collect();
    for duplicates in ambiguous.into_iter().filter(|_| demand != Demand::OnlyPlace) {
        place_duplicates(search, duplicates, &usual, demand);
    }
}

/// The groups that are found nowhere together with the pixels that were round them.
pub fn without_their_surround(search: &Search<'_>, groups: Vec<Group>) -> Vec<Group> {
    let all = duplicates_among(search, groups, Demand::SameSurround).into_iter();
    all.filter(|duplicates| duplicates.corners.is_empty())
        .flat_map(|duplicates| duplicates.groups)
        .collect()
}

/// Sorts the groups by their pixels, and finds the places of each kind once.
fn duplicates_among(search: &Search<'_>, groups: Vec<Group>, demand: Demand) -> Vec<Duplicates> {
    let margin = i32::from(demand == Demand::SameSurround);
    let sizes: HashSet<_> = groups.iter().map(|it| (it.art.width, it.art.height)).collect();
    let icons = search.icons.par_iter().filter(|icon| sizes.contains(&(icon.width, icon.height)));
    let icons = icons.map(|icon| (fingerprint(search.new, icon.grown(margin)), [icon.x, icon.y]));
    let mut icon_corners = HashMap::<_, Vec<_>>::new();
    for (print, corner) in icons.collect::<Vec<_>>() {
        icon_corners.entry(print).or_default().push(corner);
    }

    let prints = groups.par_iter().map(|group| fingerprint(search.old, group.art.grown(margin)));
    let mut kinds = BTreeMap::<_, Vec<Group>>::new();
    for (print, group) in prints.collect::<Vec<_>>().into_iter().zip(groups) {
        kinds.entry((print, group.members.len())).or_default().push(group);
    }
    let find = |((print, _), groups): ((u64, usize), Vec<Group>)| {
        let first = &groups[0];
        let verified = |mut corners: Vec<[i32; 2]>| {
            corners.sort_unstable_by_key(|&[x, y]| (y, x));
            corners.dedup();
            corners.retain(|&corner| demand.is_met(search, first, first.shift_to(corner)));
            corners
        };
        let own = groups.iter().map(|group| [group.art.x, group.art.y]);
        let icons = icon_corners.get(&print).into_iter().flatten().copied();
        let mut corners = verified(own.chain(icons).collect());
        // A part of something larger may be in its old place by chance.
        if corners.len() < groups.len() || demand != Demand::SameSurround {
            corners = verified([corners, corners_by_windows(search, first)].concat());
        }
        Duplicates { groups, corners }
    };
    kinds.into_par_iter().map(find).collect()
}

/// Where the group's corner could be. Its most telling member decides.
fn corners_by_windows(search: &Search<'_>, group: &Group) -> Vec<[i32; 2]> {
    let telling = search.arts(group).min_by_key(|&(member, _)| search.windows.count(member));
    let corners = telling.into_iter().flat_map(|(member, art)| {
        let corners = search.windows.corners_by_rarest(member);
        corners.map(move |[x, y]| [x - art.x + group.art.x, y - art.y + group.art.y])
    });
    corners.collect()
}

/// Places the groups whose exact pixels are found rotated by a quarter turn.
pub fn place_turned(search: &mut Search<'_>, mut groups: Vec<Group>) {
    groups.retain(|group| !search.is_flat(group));
    if groups.is_empty() {
        return;
    }
    let art = search.old;
    let patch = |group: &Group, turn| Patch { art, rect: group.art, turn: Some(turn) };
    let patches = groups.iter().flat_map(|group| Turn::BOTH.map(|turn| Some(patch(group, turn))));
    let windows = HashIndex::find(&patches.collect::<Vec<_>>(), search.new);
    for (index, group) in groups.iter().enumerate() {
        let mut found = Vec::new();
        for (number, turn) in (2 * index..).zip(Turn::BOTH) {
            for corner in windows.corners_by_rarest(number) {
                let turned = Some((turn, group.art));
                let place = Place { turned, ..Place::exact(group.shift_to(corner), false) };
                if search.is_free(group, place) && patch(group, turn).is_at(search.new, corner) {
                    found.push(place);
                }
            }
        }
        if let Some(place) = found.into_iter().min_by_key(|place| distance(place.shift)) {
            search.place(&group.members, place);
        }
    }
}
