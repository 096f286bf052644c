//! Finding art that was retouched, and so has no exact match.

use super::{GOOD_LIKENESS, Group, Place, SURE_LIKENESS, Search, Shift, distance};
use crate::base::{Cancelled, Progress};
use crate::document::follow::compare::{resemblance, sketch};
use crate::geometry::Rect;
use rayon::prelude::*;
use rstar::RTree;
use rstar::primitives::GeomWithData;
use std::cmp::Reverse;
use std::collections::HashMap;

/// A rival within this much of the best match makes it doubtful.
const CLOSE_CALL: f32 = 0.02;
/// How many of each kind of candidate are compared closely.
const SHORTLIST: usize = 6;
/// How many icons are compared by their sketches. This keeps the search linear.
const LONGLIST: usize = 48;

struct Bid {
    score: f32,
    shift: Shift,
}

impl Search<'_> {
    /// Where most art is much as it was at one shift, that is where it is.
    pub(super) fn place_in_step(&mut self, groups: &[Group]) {
        let corners = self.old.content(self.old.bounds()).zip(self.new.content(self.new.bounds()));
        let of_all_art = corners.map(|(old, new)| [new.x - old.x, new.y - old.y]);
        let mut shifts = Vec::from_iter(self.general_shift().into_iter().chain(of_all_art));
        shifts.dedup();
        for shift in shifts {
            let is_there = |group: &&Group| {
                self.places[group.members[0]].is_none()
                    && self.is_free_at(group, shift)
                    // One tile among many hardly shows in the likeness of them all.
                    && self.arts(group).all(|(member, art)| {
                        self.likeness(&Group { members: vec![member], art }, shift) >= GOOD_LIKENESS
                    })
            };
            let found: Vec<_> = groups.par_iter().filter(is_there).collect();
            let placed = self.places.iter().flatten().filter(|place| place.shift == shift).count();
            let members: usize = found.iter().map(|group| group.members.len()).sum();
            if 2 * (placed + members) > self.places.len() {
                found.iter().for_each(|group| self.place_retouched(group, shift, false));
            }
        }
    }

    /// The best matches of all the groups go first, down to a likeness of `least`.
    pub(super) fn place_alike(
        &mut self,
        groups: &[Group],
        least: f32,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        if groups.is_empty() {
            return Ok(());
        }
        let is_open = |icon: &Rect| {
            self.claims_on(*icon).all(|(.., claim)| 2 * claim.shared_area(*icon) <= icon.area())
        };
        let open = OpenIcons::of(self.icons.iter().copied().filter(is_open), self);
        let (usual, general) = (self.usual_shifts(), self.general_shift());
        let bids = groups
            .par_iter()
            .map(|group| progress.reach(0.8).map(|()| self.bids(group, &open, &usual)));
        let bids = bids.collect::<Result<Vec<_>, _>>()?;

        let numbered =
            bids.iter().enumerate().flat_map(|(n, bids)| bids.iter().map(move |bid| (n, bid)));
        let mut ranked: Vec<_> = numbered.filter(|(_, bid)| bid.score >= least).collect();
        ranked.sort_by(|(_, a), (_, b)| {
            b.score.total_cmp(&a.score).then(distance(a.shift).cmp(&distance(b.shift)))
        });
        let mut claimants = HashMap::<[i32; 2], Vec<(usize, f32)>>::new();
        let corner =
            |index: usize, [dx, dy]: Shift| [groups[index].art.x + dx, groups[index].art.y + dy];
        for &(index, bid) in &ranked {
            claimants.entry(corner(index, bid.shift)).or_default().push((index, bid.score));
        }
        for (index, &Bid { score, shift }) in ranked {
            let group = &groups[index];
            if self.places[group.members[0]].is_some() || !self.is_free_at(group, shift) {
                continue;
            }
            let has_other_place = bids[index].iter().any(|other| {
                let apart = group.art.moved(other.shift[0] - shift[0], other.shift[1] - shift[1]);
                other.score > score - CLOSE_CALL
                    && !apart.overlaps(group.art)
                    && self.is_free_at(group, other.shift)
            });
            let has_rival = claimants[&corner(index, shift)]
                .iter()
                .take_while(|&&(_, other)| other > score - CLOSE_CALL)
                .any(|&(other, _)| {
                    other != index && self.places[groups[other].members[0]].is_none()
                });
            let is_sure = match Some(shift) == general {
                true => score >= GOOD_LIKENESS,
                false => score >= SURE_LIKENESS && !has_other_place && !has_rival,
            };
            self.place_retouched(group, shift, !is_sure);
        }
        Ok(())
    }

    /// Of a cluster, only the members that were retouched may change their size.
    fn place_retouched(&mut self, group: &Group, shift: Shift, is_doubtful: bool) {
        for &member in &group.members {
            let place = match self.group(&[member]) {
                Some(own) if !self.is_identical(&own, shift) => {
                    let is_unlike =
                        group.members.len() > 1 && self.likeness(&own, shift) < GOOD_LIKENESS;
                    Place::alike(shift, is_doubtful || is_unlike)
                }
                _ => Place::exact(shift, is_doubtful),
            };
            self.place(&[member], place);
        }
    }

    /// The likely places of a group: where it was, where its windows are, and on the open icons
    /// that look most like it.
    fn bids(&self, group: &Group, open: &OpenIcons, usual: &[(Shift, usize)]) -> Vec<Bid> {
        let art = group.art;
        let mut votes = HashMap::<Shift, u32>::new();
        for (member, own) in self.arts(group) {
            for [x, y] in self.windows.votes(member) {
                *votes.entry([x - own.x, y - own.y]).or_default() += 1;
            }
        }
        let mut votes = Vec::from_iter(votes);
        votes.sort_unstable_by_key(|&(shift, votes)| (Reverse(votes), distance(shift), shift));
        let voted = votes.iter().map(|&(shift, _)| shift).filter(|&it| self.is_free_at(group, it));
        let mut shifts: Vec<_> = voted.take(SHORTLIST).collect();
        shifts.push([0, 0]);
        shifts.extend(usual.iter().map(|&(shift, _)| shift));

        let mut bids = Vec::new();
        for rect in open.like(art, sketch(self.old, art)) {
            let (left, top) = (rect.x - art.x, rect.y - art.y);
            let (right, bottom) = (rect.right() - art.right(), rect.bottom() - art.bottom());
            let centred = [left.midpoint(right), top.midpoint(bottom)];
            shifts.extend([[left, top], [right, top], [left, bottom], [right, bottom], centred]);
            // It may have been redrawn larger or smaller.
            if [left, top] != [right, bottom] {
                let score = resemblance(self.old, art, self.new, rect) - CLOSE_CALL;
                bids.push(Bid { score, shift: centred });
            }
        }
        shifts.sort_unstable();
        shifts.dedup();
        bids.extend(
            shifts.into_iter().map(|shift| Bid { score: self.likeness(group, shift), shift }),
        );
        bids
    }
}

/// The icons on the new texture that no piece has claimed.
struct OpenIcons {
    list: Vec<(Rect, [u8; 64])>,
    by_look: RTree<GeomWithData<[f32; 6], usize>>,
    by_size: HashMap<(i32, i32), Vec<usize>>,
}

impl OpenIcons {
    fn of(icons: impl Iterator<Item = Rect>, search: &Search<'_>) -> Self {
        let list: Vec<_> = icons.map(|rect| (rect, sketch(search.new, rect))).collect();
        let mut by_size = HashMap::<_, Vec<_>>::new();
        let mut looks = Vec::new();
        for (index, (rect, sketch)) in list.iter().enumerate() {
            by_size.entry((rect.width, rect.height)).or_default().push(index);
            looks.push(GeomWithData::new(look(*rect, sketch), index));
        }
        Self { list, by_look: RTree::bulk_load(looks), by_size }
    }

    /// Those most like it in colour, and those of its very size most like it in outline.
    fn like(&self, art: Rect, own: [u8; 64]) -> Vec<Rect> {
        let best = |mut indices: Vec<usize>, first_channel: usize| {
            indices.sort_by_cached_key(|&index| {
                let (rect, sketch) = &self.list[index];
                let channels = (0..64).filter(|n| n % 4 >= first_channel);
                let unlikeness: u32 = channels.map(|n| u32::from(own[n].abs_diff(sketch[n]))).sum();
                (unlikeness, distance([rect.x - art.x, rect.y - art.y]), index)
            });
            indices.into_iter().take(SHORTLIST).map(|index| self.list[index].0)
        };
        let is_near = |a: i32, b: i32| (a - b).abs() <= 4 + a.max(b) / 3;
        let nearest = self.by_look.nearest_neighbor_iter(look(art, &own)).take(LONGLIST);
        let similar = nearest.map(|entry| entry.data).filter(|&index| {
            let rect = self.list[index].0;
            is_near(rect.width, art.width) && is_near(rect.height, art.height)
        });
        let same_size = self.by_size.get(&(art.width, art.height)).into_iter().flatten();
        const ALPHA: usize = 3;
        best(similar.collect(), 0)
            .chain(best(same_size.take(LONGLIST).copied().collect(), ALPHA))
            .collect()
    }
}

/// Its size and mean colour, on scales where a step is about as telling in each.
fn look(rect: Rect, sketch: &[u8; 64]) -> [f32; 6] {
    let mean = |channel: usize| {
        sketch.iter().skip(channel).step_by(4).map(|&it| f32::from(it)).sum::<f32>() / 16.0
    };
    let side = |length: i32| 40.0 * (length as f32).sqrt();
    [side(rect.width), side(rect.height), mean(0), mean(1), mean(2), mean(3)]
}
