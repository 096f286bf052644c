//! Finding art by its exact pixels, upright or turned.

use super::twins::Twins;
use super::{Demand, Group, Place, Search, distance};
use crate::document::follow::compare::{has_same_surround, stands_alone};
use crate::document::follow::patch::{Patch, fingerprint};
use crate::document::follow::windows::Windows;
use crate::geometry::Turn;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

impl Search<'_> {
    pub(super) fn place_exact(&mut self, groups: Vec<Group>, demand: Demand) {
        let mut all = self.twins_among(groups, demand);
        // Large goes first, as small art may recur in it. Art with no box may have been dropped.
        all.sort_by_key(|Twins { groups, .. }| {
            let is_unnamed = groups.iter().all(|group| self.pieces.is_unnamed(&group.members));
            (is_unnamed, Reverse(groups[0].art.area()))
        });
        let mut ambiguous = Vec::new();
        for mut twins in all {
            if let [group] = &twins.groups[..] {
                twins.corners.retain(|&corner| self.is_free_at(group, group.shift_to(corner)));
            }
            match (&twins.groups[..], &twins.corners[..]) {
                (_, []) => {}
                ([group], &[corner]) => {
                    let shift = group.shift_to(corner);
                    let is_doubtful = self.may_be_chance(group, shift, demand);
                    self.place(&group.members, Place::exact(shift, is_doubtful));
                }
                _ => ambiguous.push(twins),
            }
        }
        let usual: Vec<_> = self.usual_shifts().into_iter().map(|(shift, _)| shift).collect();
        for twins in ambiguous.into_iter().filter(|_| demand != Demand::OnlyPlace) {
            self.place_twins(twins, &usual, demand);
        }
    }

    /// Those that are nowhere with the pixels that were round them.
    pub(super) fn without_their_surround(&self, groups: Vec<Group>) -> Vec<Group> {
        let all = self.twins_among(groups, Demand::SameSurround).into_iter();
        all.filter(|twins| twins.corners.is_empty()).flat_map(|twins| twins.groups).collect()
    }

    /// Art of one colour that has moved into something larger may be any part of that.
    pub(super) fn may_be_chance(&self, group: &Group, shift: [i32; 2], demand: Demand) -> bool {
        let place = group.art.moved(shift[0], shift[1]);
        demand != Demand::SameSurround
            && shift != [0, 0]
            && self.is_flat(group)
            && self.new.content(place.grown(1)) != Some(place)
    }

    /// Sorts the groups by their pixels, and finds the places of each kind once.
    fn twins_among(&self, groups: Vec<Group>, demand: Demand) -> Vec<Twins> {
        let margin = i32::from(demand == Demand::SameSurround);
        let sizes: HashSet<_> = groups.iter().map(|it| (it.art.width, it.art.height)).collect();
        let icons = self.icons.par_iter().filter(|icon| sizes.contains(&(icon.width, icon.height)));
        let icons = icons.map(|icon| (fingerprint(self.new, icon.grown(margin)), [icon.x, icon.y]));
        let mut icon_corners = HashMap::<_, Vec<_>>::new();
        for (print, corner) in icons.collect::<Vec<_>>() {
            icon_corners.entry(print).or_default().push(corner);
        }

        let prints = groups.par_iter().map(|group| fingerprint(self.old, group.art.grown(margin)));
        let mut kinds = BTreeMap::<_, Vec<Group>>::new();
        for (print, group) in prints.collect::<Vec<_>>().into_iter().zip(groups) {
            kinds.entry((print, group.members.len())).or_default().push(group);
        }
        let find = |((print, _), groups): ((u64, usize), Vec<Group>)| {
            let first = &groups[0];
            let verified = |mut corners: Vec<[i32; 2]>| {
                corners.sort_unstable_by_key(|&[x, y]| (y, x));
                corners.dedup();
                corners.retain(|&corner| self.matches(first, first.shift_to(corner), demand));
                corners
            };
            let own = groups.iter().map(|group| [group.art.x, group.art.y]);
            let icons = icon_corners.get(&print).into_iter().flatten().copied();
            let mut corners = verified(own.chain(icons).collect());
            // A part of something larger may be in its old place by chance.
            if corners.len() < groups.len() || demand != Demand::SameSurround {
                corners = verified([corners, self.corners_by_windows(first)].concat());
            }
            Twins { groups, corners }
        };
        kinds.into_par_iter().map(find).collect()
    }

    fn matches(&self, group: &Group, shift: [i32; 2], demand: Demand) -> bool {
        let has_surround = |(_, art)| has_same_surround(self.old, art, self.new, shift);
        self.is_identical(group, shift)
            && match demand {
                Demand::SameSurround => self.arts(group).all(has_surround),
                Demand::CutOut => stands_alone(self.new, group.art.moved(shift[0], shift[1])),
                Demand::Pixels | Demand::OnlyPlace => true,
            }
    }

    /// Where the group's corner could be. Its most telling member decides.
    pub(super) fn corners_by_windows(&self, group: &Group) -> Vec<[i32; 2]> {
        let telling = self.arts(group).min_by_key(|&(member, _)| self.windows.count(member));
        let corners = telling.into_iter().flat_map(|(member, art)| {
            let corners = self.windows.corners_by_rarest(member);
            corners.map(move |[x, y]| [x - art.x + group.art.x, y - art.y + group.art.y])
        });
        corners.collect()
    }

    pub(super) fn place_turned(&mut self, mut groups: Vec<Group>) {
        groups.retain(|group| !self.is_flat(group));
        if groups.is_empty() {
            return;
        }
        let art = self.old;
        let patch = |group: &Group, turn| Patch { art, rect: group.art, turn: Some(turn) };
        let patches =
            groups.iter().flat_map(|group| Turn::BOTH.map(|turn| Some(patch(group, turn))));
        let windows = Windows::find(&patches.collect::<Vec<_>>(), self.new);
        for (index, group) in groups.iter().enumerate() {
            let mut found = Vec::new();
            for (number, turn) in (2 * index..).zip(Turn::BOTH) {
                for corner in windows.corners_by_rarest(number) {
                    let turned = Some((turn, group.art));
                    let place = Place { turned, ..Place::exact(group.shift_to(corner), false) };
                    if self.is_free(group, place) && patch(group, turn).is_at(self.new, corner) {
                        found.push(place);
                    }
                }
            }
            if let Some(place) = found.into_iter().min_by_key(|place| distance(place.shift)) {
                self.place(&group.members, place);
            }
        }
    }
}
