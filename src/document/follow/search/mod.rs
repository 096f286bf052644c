//! Finding each piece on the new texture: by its exact pixels first, then by likeness.
//!
//! Surer evidence goes first and claims its place, so weaker matches choose among what is left.

mod alike;
mod exact;
mod twins;

use super::compare::{resemblance, stands_alone};
use super::patch::{Patch, is_flat, is_stretchable};
use super::pieces::Pieces;
use super::windows::Windows;
use crate::base::{Cancelled, Progress};
use crate::document::Art;
use crate::geometry::{Rect, RectIndex, Turn};
use std::cmp::Reverse;

/// Below this resemblance, art elsewhere is other art.
const LEAST_LIKENESS: f32 = 0.55;
/// From this, art that went the way of most other art is taken on trust.
const GOOD_LIKENESS: f32 = 0.85;
/// From this, any match is.
const SURE_LIKENESS: f32 = 0.9;

type Shift = [i32; 2];

#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub shift: Shift,
    /// How it was turned, with the rectangle that turned as one. `shift` is that one's corner's.
    pub turned: Option<(Turn, Rect)>,
    /// Its pixels are as they were, so it keeps its size.
    pub is_unchanged: bool,
    pub is_doubtful: bool,
}

/// What an exact match must show to be taken.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Demand {
    /// The pixels round it are as they were too.
    SameSurround,
    /// Nothing is round it.
    CutOut,
    Pixels,
    /// Its pixels are in one free place only.
    OnlyPlace,
}

impl Place {
    fn exact(shift: Shift, is_doubtful: bool) -> Self {
        Self { shift, turned: None, is_unchanged: true, is_doubtful }
    }

    fn alike(shift: Shift, is_doubtful: bool) -> Self {
        Self { is_unchanged: false, ..Self::exact(shift, is_doubtful) }
    }

    /// Where a rectangle of the old texture is now.
    pub fn of(self, rect: Rect) -> Rect {
        let turned =
            |(turn, whole): (Turn, Rect)| turn.part_of(whole, rect).moved(whole.x, whole.y);
        self.turned.map_or(rect, turned).moved(self.shift[0], self.shift[1])
    }
}

/// Pieces that are tried as one.
#[derive(Clone)]
struct Group {
    members: Vec<usize>,
    art: Rect,
}

impl Group {
    fn shift_to(&self, [x, y]: [i32; 2]) -> Shift {
        [x - self.art.x, y - self.art.y]
    }
}

pub struct Search<'a> {
    pieces: &'a Pieces,
    old: &'a Art,
    new: &'a Art,
    /// What detection found on the new texture, and the separate patches of art there.
    icons: &'a [Rect],
    windows: Windows,
    places: Vec<Option<Place>>,
    /// The art of each placed piece, on the new texture.
    claims: RectIndex,
}

fn distance([dx, dy]: Shift) -> i64 {
    i64::from(dx).pow(2) + i64::from(dy).pow(2)
}

impl<'a> Search<'a> {
    pub fn by_exact_pixels(
        pieces: &'a Pieces,
        old: &'a Art,
        new: &'a Art,
        icons: &'a [Rect],
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let patches = pieces.list.iter().map(|piece| Some(Patch::upright(old, piece.art?)));
        let windows = Windows::find(&patches.collect::<Vec<_>>(), new);
        let (places, claims) = (vec![None; pieces.list.len()], RectIndex::default());
        let mut search = Self { pieces, old, new, icons, windows, places, claims };
        progress.reach(0.4)?;
        let (apart, embedded): (Vec<_>, Vec<_>) =
            search.open_clusters().into_iter().partition(|it| stands_alone(old, it.art));
        search.place_exact(apart, Demand::SameSurround);
        // A packer cuts these out of the art round them. They claim their copies early, because a
        // smaller stretch of a like edge fits in there too, surround and all.
        search.place_exact(search.without_their_surround(embedded), Demand::CutOut);
        search.place_exact(search.open_embedded_clusters(), Demand::SameSurround);
        search.place_exact(search.open_pieces_that_stand_alone(), Demand::SameSurround);
        progress.reach(0.5)?;
        // Packed closer than before, or come apart.
        search.place_exact(search.open_clusters(), Demand::Pixels);
        search.place_exact(search.open_pieces(), Demand::OnlyPlace);
        search.follow_neighbours(Self::is_identical);
        let mut distinct = search.open_pieces();
        distinct.retain(|group| !is_stretchable(old, group.art));
        search.place_exact(distinct, Demand::Pixels);
        progress.reach(0.6)?;
        Ok(search)
    }

    /// Whether the exact pixels rule out that the texture was scaled.
    pub fn has_found_most(&self) -> bool {
        let (mut found, mut all) = (0, 0);
        for (piece, place) in self.pieces.list.iter().zip(&self.places) {
            let is_sure = place.is_some_and(|place| !place.is_doubtful);
            let area = piece.art.map_or(0, Rect::area);
            (found, all) = (found + area * i64::from(is_sure), all + area);
        }
        3 * found > all
    }

    pub fn by_likeness(&mut self, progress: &Progress) -> Result<(), Cancelled> {
        self.place_in_step(&self.open_clusters());
        self.place_turned(self.open_clusters());
        self.share_with_twins();
        self.place_alike(&self.open_clusters(), GOOD_LIKENESS, progress)?;
        self.follow_neighbours(|search, group, shift| {
            search.likeness(group, shift) >= GOOD_LIKENESS
        });
        self.place_exact(self.open_pieces(), Demand::Pixels);
        self.place_in_step(&self.open_pieces());
        self.place_turned(self.open_parts_of_clusters());
        self.place_alike(&self.open_clusters(), LEAST_LIKENESS, progress)?;
        self.place_alike(&self.open_parts_of_clusters(), LEAST_LIKENESS, progress)?;
        self.follow_neighbours(|search, group, [dx, dy]| search.new.is_in(group.art.moved(dx, dy)));
        self.place_repainted();
        Ok(())
    }

    pub fn places(&self) -> &[Option<Place>] {
        &self.places
    }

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

    fn open_parts_of_clusters(&self) -> Vec<Group> {
        let mut groups = self.open_pieces();
        groups.retain(|group| !self.pieces.list[group.members[0]].neighbours.is_empty());
        groups
    }

    /// Art that was part of something larger has no surround to tell it by.
    fn open_pieces_that_stand_alone(&self) -> Vec<Group> {
        let mut groups = self.open_parts_of_clusters();
        groups.retain(|group| stands_alone(self.old, group.art));
        groups
    }

    fn open_embedded_clusters(&self) -> Vec<Group> {
        let mut groups = self.open_clusters();
        groups.retain(|group| !stands_alone(self.old, group.art));
        groups
    }

    fn arts<'g>(&'g self, group: &'g Group) -> impl Iterator<Item = (usize, Rect)> + 'g {
        group.members.iter().filter_map(|&member| Some((member, self.pieces.list[member].art?)))
    }

    fn likeness(&self, group: &Group, [dx, dy]: Shift) -> f32 {
        resemblance(self.old, group.art, self.new, group.art.moved(dx, dy))
    }

    fn is_identical(&self, group: &Group, [dx, dy]: Shift) -> bool {
        let is_there =
            |art: Rect| Patch::upright(self.old, art).is_at(self.new, [art.x + dx, art.y + dy]);
        self.arts(group).all(|(_, art)| is_there(art))
    }

    /// Each piece that has a claim on some of `area`, with its art before and now.
    fn claims_on(&self, area: Rect) -> impl Iterator<Item = (usize, Rect, Rect)> {
        self.claims.overlapping(area).filter_map(|owner| {
            let art = self.pieces.list[owner].art?;
            Some((owner, art, self.places[owner]?.of(art)))
        })
    }

    /// Whether no other piece has taken most of a member's place. Those that overlapped may.
    fn is_free(&self, group: &Group, place: Place) -> bool {
        self.arts(group).all(|(member, art)| {
            let wanted = place.of(art);
            self.claims_on(wanted).all(|(owner, before, now)| {
                let newly_shared = now.shared_area(wanted) - before.shared_area(art);
                owner == member || 2 * newly_shared <= wanted.area()
            })
        })
    }

    fn is_free_at(&self, group: &Group, shift: Shift) -> bool {
        self.is_free(group, Place::exact(shift, false))
    }

    fn place(&mut self, members: &[usize], place: Place) {
        for &member in members {
            self.places[member] = Some(place);
            if let Some(art) = self.pieces.list[member].art {
                self.claims.insert(place.of(art), member);
            }
        }
    }

    /// The ways that placed pieces went, commonest first, each with their number. A way that only
    /// one of several took says nothing.
    fn usual_shifts(&self) -> Vec<(Shift, usize)> {
        const MOST: usize = 6;
        let sure = self.places.iter().flatten().filter(|it| !it.is_doubtful && it.turned.is_none());
        let mut shifts: Vec<_> = sure.map(|place| place.shift).collect();
        shifts.sort_unstable();
        let counted = shifts.chunk_by(PartialEq::eq).map(|same| (same[0], same.len()));
        let mut counted: Vec<_> =
            counted.filter(|&(_, count)| count > 1 || shifts.len() == 1).collect();
        counted.sort_by_key(|&(_, count)| Reverse(count));
        counted.truncate(MOST);
        counted
    }

    /// The way that the sheet as a whole went; `None` if it was repacked.
    fn general_shift(&self) -> Option<Shift> {
        let placed = self.places.iter().flatten().filter(|place| !place.is_doubtful);
        let (stayed, all) = placed.fold((0, 0), |(stayed, all), place| {
            (stayed + usize::from(place.shift == [0, 0]), all + 1)
        });
        let most = self.usual_shifts().into_iter().find(|&(_, count)| 2 * count > all);
        most.map(|(shift, _)| shift).or((2 * stayed >= all).then_some([0, 0]))
    }

    /// Moves pieces along with a neighbour that has been placed, wherever `fits` agrees.
    fn follow_neighbours(&mut self, fits: impl Fn(&Self, &Group, Shift) -> bool) {
        let mut leaders: Vec<_> =
            (0..self.places.len()).filter(|&index| self.places[index].is_some()).collect();
        while let Some(leader) = leaders.pop() {
            let Some(Place { shift, is_doubtful, turned: None, .. }) = self.places[leader] else {
                continue;
            };
            for &follower in &self.pieces.list[leader].neighbours {
                let place = match self.group(&[follower]) {
                    None if self.places[follower].is_none() => Place::exact(shift, is_doubtful),
                    Some(group)
                        if !self.is_free_at(&group, shift) || !fits(self, &group, shift) =>
                    {
                        continue;
                    }
                    Some(group) if self.is_identical(&group, shift) => {
                        Place::exact(shift, is_doubtful)
                    }
                    Some(group) => {
                        let is_unlike = self.likeness(&group, shift) < GOOD_LIKENESS;
                        Place::alike(shift, is_doubtful || is_unlike)
                    }
                    None => continue,
                };
                self.place(&[follower], place);
                leaders.push(follower);
            }
        }
    }

    /// What is left stays with the sheet if it had no art, or if other art is in its place.
    fn place_repainted(&mut self) {
        let general = self.general_shift();
        for (index, piece) in self.pieces.list.iter().enumerate() {
            let place = match (self.group(&[index]), general) {
                (None, _) if self.places[index].is_none() => {
                    Place::exact(general.unwrap_or_default(), false)
                }
                (Some(group), Some(shift @ [dx, dy])) if !piece.ids.is_empty() => {
                    let expected = group.art.moved(dx, dy);
                    let is_filled =
                        self.new.content(expected).is_some_and(|now| now.likeness(expected) >= 0.5);
                    if !is_filled || !self.is_free_at(&group, shift) {
                        continue;
                    }
                    Place::alike(shift, true)
                }
                _ => continue,
            };
            self.place(&[index], place);
        }
    }

    fn is_flat(&self, group: &Group) -> bool {
        is_flat(self.old, group.art)
    }
}
