//! Finding art that was retouched, and so has no exact match.

use super::{Group, Place, SURE_LIKENESS, Search, Shift, distance};
use crate::base::{Cancelled, Progress};
use crate::detect::Detected;
use crate::document::follow::compare::{likeness, sketch};
use crate::geometry::Rect;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::HashMap;

/// A rival within this much of the best match makes it doubtful.
const CLOSE_CALL: f32 = 0.02;
/// How many of each kind of candidate are compared closely.
const SHORTLIST: usize = 6;

impl Search<'_> {
    /// The best matches of all the groups go first, down to a likeness of `least`.
    pub(super) fn place_alike(
        &mut self,
        groups: &[Group],
        detected: &[Detected],
        least: f32,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        if groups.is_empty() {
            return Ok(());
        }
        let is_open = |rect: &Rect| {
            self.claims
                .overlapping(*rect)
                .all(|claim| 2 * claim.rect.shared_area(*rect) <= rect.area())
        };
        let open = detected.iter().filter_map(|found| self.new.content(found.rect)).filter(is_open);
        let open: Vec<_> = open.map(|rect| (rect, sketch(self.new, rect))).collect();
        let usual_shifts = self.usual_shifts();
        let rivals = groups
            .par_iter()
            .map(|group| progress.reach(0.8).map(|()| self.rivals(group, &open, &usual_shifts)));
        let rivals = rivals.collect::<Result<Vec<_>, _>>()?;

        let mut bids = Vec::new();
        for (index, rivals) in rivals.iter().enumerate() {
            bids.extend(
                rivals
                    .iter()
                    .filter(|(score, _)| *score >= least)
                    .map(|&(score, shift)| (score, shift, index)),
            );
        }
        bids.sort_by(|a, b| b.0.total_cmp(&a.0).then(distance(a.1).cmp(&distance(b.1))));
        for (score, shift, index) in bids {
            let group = &groups[index];
            if self.places[group.members[0]].is_some() || !self.is_free(group, shift) {
                continue;
            }
            let is_close_call = rivals[index].iter().any(|&(other_score, other)| {
                let apart = group.art.moved(other[0] - shift[0], other[1] - shift[1]);
                other_score > score - CLOSE_CALL
                    && !apart.overlaps(group.art)
                    && self.is_free(group, other)
            });
            let is_doubtful = shift != [0, 0] && (score < SURE_LIKENESS || is_close_call);
            self.place(&group.members, Place { shift, is_unchanged: false, is_doubtful });
        }
        Ok(())
    }

    /// The ways that most placed pieces went. A whole row or block is often moved at once.
    fn usual_shifts(&self) -> Vec<Shift> {
        let mut shifts: Vec<_> = self.places.iter().flatten().map(|place| place.shift).collect();
        shifts.sort_unstable();
        let mut alike: Vec<_> = shifts.chunk_by(PartialEq::eq).collect();
        alike.sort_by_key(|same| Reverse(same.len()));
        alike.iter().take(SHORTLIST).map(|same| same[0]).collect()
    }

    /// The likely places of a group, each with its likeness: where it was, where its windows
    /// are, and on the open boxes that look most like it.
    fn rivals(
        &self,
        group: &Group,
        open: &[(Rect, [u8; 64])],
        usual_shifts: &[Shift],
    ) -> Vec<(f32, Shift)> {
        let art = group.art;
        let mut votes = HashMap::<Shift, u32>::new();
        for &shift in group.members.iter().flat_map(|&member| &self.shifts[member]) {
            *votes.entry(shift).or_default() += 1;
        }
        let mut votes: Vec<_> =
            votes.into_iter().filter(|&(shift, _)| self.is_free(group, shift)).collect();
        votes.sort_unstable_by_key(|&(shift, votes)| (Reverse(votes), distance(shift), shift));
        let mut shifts: Vec<_> = votes.iter().take(SHORTLIST).map(|&(shift, _)| shift).collect();
        shifts.push([0, 0]);
        shifts.extend(usual_shifts);

        let own = sketch(self.old, art);
        let is_near = |a: i32, b: i32| (a - b).abs() <= 4 + a.max(b) / 3;
        let similar = open
            .iter()
            .filter(|(rect, _)| is_near(rect.width, art.width) && is_near(rect.height, art.height));
        let mut similar: Vec<_> = similar
            .map(|(rect, sketch)| {
                (own.iter().zip(sketch).map(|(a, b)| u32::from(a.abs_diff(*b))).sum::<u32>(), *rect)
            })
            .collect();
        similar.sort_unstable_by_key(|&(unlikeness, rect)| {
            (unlikeness, distance([rect.x - art.x, rect.y - art.y]), rect.y, rect.x)
        });
        let mut scored = Vec::new();
        for (_, rect) in similar.into_iter().take(SHORTLIST) {
            let (left, top) = (rect.x - art.x, rect.y - art.y);
            let (right, bottom) = (rect.right() - art.right(), rect.bottom() - art.bottom());
            let centred = [left.midpoint(right), top.midpoint(bottom)];
            shifts.extend([[left, top], [right, top], [left, bottom], [right, bottom], centred]);
            // It may have been redrawn larger or smaller.
            scored.push((likeness(self.old, art, self.new, rect) - CLOSE_CALL, centred));
        }
        shifts.sort_unstable();
        shifts.dedup();
        scored.extend(shifts.into_iter().map(|shift| (self.likeness(art, shift), shift)));
        scored
    }
}
