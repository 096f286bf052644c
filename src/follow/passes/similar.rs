//! Finding art that was retouched, and so has no exact match.

use crate::base::{Cancelled, Progress};
use crate::follow::compare::{similarity, thumbnail};
use crate::follow::search::{Group, Place, Search, Shift, distance};
use crate::geometry::Rect;
use rayon::prelude::*;
use rstar::RTree;
use rstar::primitives::GeomWithData;
use std::cmp::Reverse;
use std::collections::HashMap;

/// Below this similarity, art elsewhere is other art.
pub const LEAST_LIKENESS: f32 = 0.55;
/// From this, art that went the way of most other art is taken on trust.
pub const GOOD_LIKENESS: f32 = 0.85;
/// From this, any match is.
const SURE_LIKENESS: f32 = 0.9;
/// A rival within this much of the best match makes it doubtful.
const CLOSE_CALL: f32 = 0.02;
/// How many of each kind of candidate are compared closely.
const SHORTLIST: usize = 6;
/// How many icons are compared by their sketches. This keeps the search linear.
const LONGLIST: usize = 48;

/// A possible place of a group, with its similarity from 0 to 1.
struct Match {
    score: f32,
    shift: Shift,
}

/// Places the groups that moved with the whole sheet, if most art is similar at that one shift.
pub fn place_with_sheet(search: &mut Search<'_>, groups: &[Group]) {
    let corners =
        search.old.content(search.old.bounds()).zip(search.new.content(search.new.bounds()));
    let of_all_art = corners.map(|(old, new)| [new.x - old.x, new.y - old.y]);
    let mut shifts = Vec::from_iter(search.general_shift().into_iter().chain(of_all_art));
    shifts.dedup();
    for shift in shifts {
        let is_there = |group: &&Group| {
            search.places()[group.members[0]].is_none()
                && search.is_free_at(group, shift)
                // One tile among many hardly shows in the likeness of them all.
                && search.arts(group).all(|(member, art)| {
                    search.likeness(&Group { members: vec![member], art }, shift) >= GOOD_LIKENESS
                })
        };
        let found: Vec<_> = groups.par_iter().filter(is_there).collect();
        let placed = search.places().iter().flatten().filter(|place| place.shift == shift).count();
        let members: usize = found.iter().map(|group| group.members.len()).sum();
        if 2 * (placed + members) > search.places().len() {
            found.iter().for_each(|group| place_retouched(search, group, shift, false));
        }
    }
}

/// Places groups by similarity: the best matches first, down to a score of `least`.
pub fn place_similar(
    search: &mut Search<'_>,
    groups: &[Group],
    least: f32,
    progress: &Progress,
) -> Result<(), Cancelled> {
    if groups.is_empty() {
        return Ok(());
    }
    let is_open = |icon: &Rect| {
        search.claims_on(*icon).all(|(.., claim)| 2 * claim.shared_area(*icon) <= icon.area())
    };
    let open = OpenIcons::of(search.icons.iter().copied().filter(is_open), search);
    let (usual, general) = (search.usual_shifts(), search.general_shift());
    let matches = groups
        .par_iter()
        .map(|group| progress.reach(0.8).map(|()| likely_matches(search, group, &open, &usual)));
    let matches = matches.collect::<Result<Vec<_>, _>>()?;

    let numbered = matches
        .iter()
        .enumerate()
        .flat_map(|(n, matches)| matches.iter().map(move |found| (n, found)));
    let mut ranked: Vec<_> = numbered.filter(|(_, found)| found.score >= least).collect();
    ranked.sort_by(|(_, a), (_, b)| {
        b.score.total_cmp(&a.score).then(distance(a.shift).cmp(&distance(b.shift)))
    });
    let mut claimants = HashMap::<[i32; 2], Vec<(usize, f32)>>::new();
    let corner =
        |index: usize, [dx, dy]: Shift| [groups[index].art.x + dx, groups[index].art.y + dy];
    for &(index, found) in &ranked {
        claimants.entry(corner(index, found.shift)).or_default().push((index, found.score));
    }
    for (index, &Match { score, shift }) in ranked {
        let group = &groups[index];
        if search.places()[group.members[0]].is_some() || !search.is_free_at(group, shift) {
            continue;
        }
        let has_other_place = matches[index].iter().any(|other| {
            let apart = group.art.moved(other.shift[0] - shift[0], other.shift[1] - shift[1]);
            other.score > score - CLOSE_CALL
                && !apart.overlaps(group.art)
                && search.is_free_at(group, other.shift)
        });
        let has_rival = claimants[&corner(index, shift)]
            .iter()
            .take_while(|&&(_, other)| other > score - CLOSE_CALL)
            .any(|&(other, _)| {
                other != index && search.places()[groups[other].members[0]].is_none()
            });
        let is_sure = match Some(shift) == general {
            true => score >= GOOD_LIKENESS,
            false => score >= SURE_LIKENESS && !has_other_place && !has_rival,
        };
        place_retouched(search, group, shift, !is_sure);
    }
    Ok(())
}

/// Places a group that was found by similarity. Only its retouched members may change their size.
fn place_retouched(search: &mut Search<'_>, group: &Group, shift: Shift, is_doubtful: bool) {
    for &member in &group.members {
        let place = match search.group(&[member]) {
            Some(own) if !search.is_identical(&own, shift) => {
                let is_unlike =
                    group.members.len() > 1 && search.likeness(&own, shift) < GOOD_LIKENESS;
                Place::alike(shift, is_doubtful || is_unlike)
            }
            _ => Place::exact(shift, is_doubtful),
        };
        search.place(&[member], place);
    }
}

/// The likely places of a group: where it was, where its windows are, and on the open icons
/// that look most like it.
fn likely_matches(
    search: &Search<'_>,
    group: &Group,
    open: &OpenIcons,
    usual: &[(Shift, usize)],
) -> Vec<Match> {
    let art = group.art;
    let mut votes = HashMap::<Shift, u32>::new();
    for (member, own) in search.arts(group) {
        for [x, y] in search.windows.votes(member) {
            *votes.entry([x - own.x, y - own.y]).or_default() += 1;
        }
    }
    let mut votes = Vec::from_iter(votes);
    votes.sort_unstable_by_key(|&(shift, votes)| (Reverse(votes), distance(shift), shift));
    let voted = votes.iter().map(|&(shift, _)| shift).filter(|&it| search.is_free_at(group, it));
    let mut shifts: Vec<_> = voted.take(SHORTLIST).collect();
    shifts.push([0, 0]);
    shifts.extend(usual.iter().map(|&(shift, _)| shift));

    let mut matches = Vec::new();
    for rect in open.like(art, thumbnail(search.old, art)) {
        let (left, top) = (rect.x - art.x, rect.y - art.y);
        let (right, bottom) = (rect.right() - art.right(), rect.bottom() - art.bottom());
        let centred = [left.midpoint(right), top.midpoint(bottom)];
        shifts.extend([[left, top], [right, top], [left, bottom], [right, bottom], centred]);
        // It may have been redrawn larger or smaller.
        if [left, top] != [right, bottom] {
            let score = similarity(search.old, art, search.new, rect) - CLOSE_CALL;
            matches.push(Match { score, shift: centred });
        }
    }
    shifts.sort_unstable();
    shifts.dedup();
    matches.extend(
        shifts.into_iter().map(|shift| Match { score: search.likeness(group, shift), shift }),
    );
    matches
}

/// The icons on the new texture that no piece has claimed.
struct OpenIcons {
    list: Vec<(Rect, [u8; 64])>,
    by_features: RTree<GeomWithData<[f32; 6], usize>>,
    by_size: HashMap<(i32, i32), Vec<usize>>,
}

impl OpenIcons {
    fn of(icons: impl Iterator<Item = Rect>, search: &Search<'_>) -> Self {
        let list: Vec<_> = icons.map(|rect| (rect, thumbnail(search.new, rect))).collect();
        let mut by_size = HashMap::<_, Vec<_>>::new();
        let mut features = Vec::new();
        for (index, (rect, thumbnail)) in list.iter().enumerate() {
            by_size.entry((rect.width, rect.height)).or_default().push(index);
            features.push(GeomWithData::new(feature_vector(*rect, thumbnail), index));
        }
        Self { list, by_features: RTree::bulk_load(features), by_size }
    }

    /// Those most like it in colour, and those of its very size most like it in outline.
    fn like(&self, art: Rect, own: [u8; 64]) -> Vec<Rect> {
        let best = |mut indices: Vec<usize>, first_channel: usize| {
            indices.sort_by_cached_key(|&index| {
                let (rect, thumbnail) = &self.list[index];
                let channels = (0..64).filter(|n| n % 4 >= first_channel);
                let unlikeness: u32 =
                    channels.map(|n| u32::from(own[n].abs_diff(thumbnail[n]))).sum();
                (unlikeness, distance([rect.x - art.x, rect.y - art.y]), index)
            });
            indices.into_iter().take(SHORTLIST).map(|index| self.list[index].0)
        };
        let is_near = |a: i32, b: i32| (a - b).abs() <= 4 + a.max(b) / 3;
        let nearest =
            self.by_features.nearest_neighbor_iter(feature_vector(art, &own)).take(LONGLIST);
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

/// A feature vector of the size and mean colour, scaled so that all its axes weigh about the same.
fn feature_vector(rect: Rect, thumbnail: &[u8; 64]) -> [f32; 6] {
    let mean = |channel: usize| {
        thumbnail.iter().skip(channel).step_by(4).map(|&it| f32::from(it)).sum::<f32>() / 16.0
    };
    let side = |length: i32| 40.0 * (length as f32).sqrt();
    [side(rect.width), side(rect.height), mean(0), mean(1), mean(2), mean(3)]
}
