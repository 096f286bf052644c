//! Finding each piece on the new texture: by its exact pixels first, then by likeness.
//!
//! Surer evidence goes first and claims its place, so weaker matches choose among what is left.

mod alike;
mod claims;

use super::compare::{has_same_surround, is_identical, likeness};
use super::pieces::Pieces;
use super::windows;
use crate::base::{Cancelled, Progress};
use crate::detect::Detected;
use crate::document::Art;
use crate::geometry::Rect;
use claims::{Claim, Claims};
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Below this likeness, art elsewhere is other art.
const LEAST_LIKENESS: f32 = 0.55;
/// From this likeness, a match is taken on trust.
const SURE_LIKENESS: f32 = 0.75;

type Shift = [i32; 2];

#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub shift: Shift,
    /// Its pixels and their surround are as they were, so it has neither grown nor shrunk.
    pub is_unchanged: bool,
    pub is_doubtful: bool,
}

/// Pieces that are tried as one.
struct Group {
    members: Vec<usize>,
    art: Rect,
}

struct Search<'a> {
    pieces: &'a Pieces,
    old: &'a Art,
    new: &'a Art,
    shifts: Vec<Vec<Shift>>,
    places: Vec<Option<Place>>,
    claims: Claims,
}

pub fn run(
    pieces: &Pieces,
    old: &Art,
    new: &Art,
    detected: &[Detected],
    progress: &Progress,
) -> Result<Vec<Option<Place>>, Cancelled> {
    let arts: Vec<_> = pieces.list.iter().map(|piece| piece.art).collect();
    let shifts = windows::shifts(&arts, old, new);
    let places = vec![None; arts.len()];
    let mut search = Search { pieces, old, new, shifts, places, claims: Claims::default() };
    progress.reach(0.5)?;
    search.place_unchanged(&search.open_clusters());
    search.place_unchanged(&search.open_pieces());
    progress.reach(0.6)?;
    // Packed closer than before, or come apart. Large goes first, as small art may recur in it.
    search.place_identical(search.open_clusters(), usize::MAX);
    search.place_identical(search.open_pieces(), 1);
    search.follow_neighbours(|search, art, shift| is_identical(search.old, art, search.new, shift));
    search.share_with_twins();
    search.place_alike(&search.open_clusters(), detected, SURE_LIKENESS, progress)?;
    search.follow_neighbours(|search, art, shift| search.likeness(art, shift) >= SURE_LIKENESS);
    search.place_identical(search.open_pieces(), usize::MAX);
    search.place_alike(&search.open_clusters(), detected, LEAST_LIKENESS, progress)?;
    search.place_alike(&search.open_pieces(), detected, LEAST_LIKENESS, progress)?;
    search.follow_neighbours(|search, art, [dx, dy]| search.new.is_in(art.moved(dx, dy)));
    search.place_repainted();
    Ok(search.places)
}

fn distance([dx, dy]: Shift) -> i64 {
    i64::from(dx).pow(2) + i64::from(dy).pow(2)
}

impl Search<'_> {
    fn group(&self, members: &[usize]) -> Option<Group> {
        let art = Rect::around(members.iter().filter_map(|&member| self.pieces.list[member].art))?;
        let is_open = members.iter().all(|&member| self.places[member].is_none());
        is_open.then(|| Group { members: members.to_vec(), art })
    }

    fn open_clusters(&self) -> Vec<Group> {
        self.pieces.clusters.iter().filter_map(|members| self.group(members)).collect()
    }

    fn open_pieces(&self) -> Vec<Group> {
        (0..self.places.len()).filter_map(|member| self.group(&[member])).collect()
    }

    fn arts<'g>(&'g self, group: &'g Group) -> impl Iterator<Item = (usize, Rect)> + 'g {
        group.members.iter().filter_map(|&member| Some((member, self.pieces.list[member].art?)))
    }

    fn likeness(&self, art: Rect, [dx, dy]: Shift) -> f32 {
        likeness(self.old, art, self.new, art.moved(dx, dy))
    }

    /// Whether no other piece has taken most of a member's place. Those that overlapped may.
    fn is_free(&self, group: &Group, [dx, dy]: Shift) -> bool {
        self.arts(group).all(|(member, art)| {
            let wanted = art.moved(dx, dy);
            self.claims.overlapping(wanted).all(|Claim { owner, rect }| {
                let shared_before =
                    self.pieces.list[owner].art.map_or(0, |other| other.shared_area(art));
                owner == member || 2 * (rect.shared_area(wanted) - shared_before) <= wanted.area()
            })
        })
    }

    fn is_identical(&self, group: &Group, shift: Shift) -> bool {
        self.arts(group).all(|(_, art)| is_identical(self.old, art, self.new, shift))
    }

    fn place(&mut self, members: &[usize], place: Place) {
        for &member in members {
            self.places[member] = Some(place);
            if let Some(art) = self.pieces.list[member].art {
                let rect = art.moved(place.shift[0], place.shift[1]);
                self.claims.add(Claim { owner: member, rect });
            }
        }
    }

    /// Where the group could be identical, nearest first. Its most telling member decides.
    fn exact_candidates(&self, group: &Group) -> Vec<Shift> {
        let lists = self.arts(group).map(|(member, _)| &self.shifts[member]);
        let mut shifts = lists.min_by_key(|shifts| shifts.len()).cloned().unwrap_or_default();
        shifts.push([0, 0]);
        shifts.sort_unstable_by_key(|&shift| (distance(shift), shift));
        shifts.dedup();
        shifts
    }

    /// Shortest moves first, so that identical icons each keep the nearest place.
    fn place_unchanged(&mut self, groups: &[Group]) {
        // Art that was part of something larger has no surround to tell it by.
        let stands_alone = |group: &&Group| {
            group.members.len()
                == self.pieces.clusters[self.pieces.list[group.members[0]].cluster].len()
                || group.art.grown(1).outline().all(|(x, y)| !self.old.is_in(Rect::new(x, y, 1, 1)))
        };
        let groups: Vec<_> = groups.iter().filter(stands_alone).collect();
        let candidates: Vec<_> =
            groups.par_iter().map(|group| self.exact_candidates(group)).collect();
        let pieces = self.pieces;
        let entry = |index: usize, rank: usize| {
            let shift = *candidates[index].get(rank)?;
            // Art with no box may have been dropped, so it must not take a named twin's place.
            let is_unnamed = pieces.is_unnamed(&groups[index].members);
            Some(Reverse(((is_unnamed && shift != [0, 0], distance(shift)), index, rank)))
        };
        let mut queue: BinaryHeap<_> =
            (0..groups.len()).filter_map(|index| entry(index, 0)).collect();
        while let Some(Reverse((_, index, rank))) = queue.pop() {
            let (group, shift) = (groups[index], candidates[index][rank]);
            let is_match = self.is_free(group, shift)
                && self.is_identical(group, shift)
                && self
                    .arts(group)
                    .all(|(_, art)| has_same_surround(self.old, art, self.new, shift));
            if is_match {
                self.place(&group.members, Place { shift, is_unchanged: true, is_doubtful: false });
            } else {
                queue.extend(entry(index, rank + 1));
            }
        }
    }

    /// Takes the nearest exact place of each group that has at most `most_places` of them.
    fn place_identical(&mut self, mut groups: Vec<Group>, most_places: usize) {
        groups.sort_by_key(|group| {
            (self.pieces.is_unnamed(&group.members), Reverse(group.art.area()))
        });
        for group in groups {
            let candidates = self.exact_candidates(&group).into_iter();
            let exact = candidates
                .filter(|&shift| self.is_free(&group, shift) && self.is_identical(&group, shift));
            let exact: Vec<_> = exact.take(2).collect();
            if let Some(&shift) = exact.first().filter(|_| exact.len() <= most_places) {
                self.place(
                    &group.members,
                    Place { shift, is_unchanged: false, is_doubtful: false },
                );
            }
        }
    }

    /// A packer stores identical images once. Where the twin has stayed put, nothing was packed,
    /// and this one was repainted or erased.
    fn share_with_twins(&mut self) {
        for group in self.open_clusters() {
            let is_moved_twin = |&shift: &Shift| {
                let [dx, dy] = shift;
                let is_taken = |(_, art): (usize, Rect)| {
                    let mut claims = self.claims.overlapping(art.moved(dx, dy));
                    claims.any(|claim| self.pieces.list[claim.owner].art != Some(claim.rect))
                };
                self.arts(&group).all(is_taken) && self.is_identical(&group, shift)
            };
            if let Some(shift) = self.exact_candidates(&group).into_iter().find(is_moved_twin) {
                self.place(&group.members, Place { shift, is_unchanged: true, is_doubtful: true });
            }
        }
    }

    /// Moves pieces along with a neighbour that has been placed, wherever `fits` agrees.
    fn follow_neighbours(&mut self, fits: impl Fn(&Self, Rect, Shift) -> bool) {
        let mut leaders: Vec<_> =
            (0..self.places.len()).filter(|&index| self.places[index].is_some()).collect();
        while let Some(leader) = leaders.pop() {
            let Some(Place { shift, is_doubtful, .. }) = self.places[leader] else { continue };
            for &follower in &self.pieces.list[leader].neighbours {
                let is_doubtful = match self.group(&[follower]) {
                    None if self.places[follower].is_none() => is_doubtful,
                    Some(group) if self.is_free(&group, shift) && fits(self, group.art, shift) => {
                        is_doubtful || self.likeness(group.art, shift) < LEAST_LIKENESS
                    }
                    _ => continue,
                };
                self.place(&[follower], Place { shift, is_unchanged: false, is_doubtful });
                leaders.push(follower);
            }
        }
    }

    /// What is left stays where it is if other art has been painted there, or if it had none.
    fn place_repainted(&mut self) {
        for (index, piece) in self.pieces.list.iter().enumerate() {
            let is_doubtful = match self.group(&[index]) {
                None if self.places[index].is_none() => false,
                Some(group) if !piece.ids.is_empty() && self.is_free(&group, [0, 0]) => {
                    let around = self.new.content(group.art.grown(group.art.longer_side() / 8));
                    if !around.is_some_and(|now| now.likeness(group.art) >= 0.5) {
                        continue;
                    }
                    true
                }
                _ => continue,
            };
            self.place(
                &[index],
                Place { shift: [0, 0], is_unchanged: piece.art.is_none(), is_doubtful },
            );
        }
    }
}
