//! The state of a search: which pieces of the old texture are placed on the new one, and where.

use super::compare::{similarity, stands_alone};
use super::hash_index::HashIndex;
use super::patch::{Patch, is_flat};
use super::pieces::Pieces;
use crate::geometry::{Rect, RectIndex, Turn};
use crate::texture::Art;
use std::cmp::Reverse;

/// A translation in pixels, from the old texture to the new.
pub type Shift = [i32; 2];

/// Where a piece was found on the new texture.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub shift: Shift,
    /// How it was turned, with the rectangle that turned as one. `shift` is that one's corner's.
    pub turned: Option<(Turn, Rect)>,
    /// Its pixels are as they were, so it keeps its size.
    pub is_unchanged: bool,
    pub is_doubtful: bool,
}

impl Place {
    pub fn exact(shift: Shift, is_doubtful: bool) -> Self {
        Self { shift, turned: None, is_unchanged: true, is_doubtful }
    }

    pub fn alike(shift: Shift, is_doubtful: bool) -> Self {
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
pub struct Group {
    pub members: Vec<usize>,
    pub art: Rect,
}

impl Group {
    pub fn shift_to(&self, [x, y]: [i32; 2]) -> Shift {
        [x - self.art.x, y - self.art.y]
    }
}

/// The two textures, and the places that the passes have given to the pieces so far.
pub struct Search<'a> {
    pub pieces: &'a Pieces,
    pub old: &'a Art,
    pub new: &'a Art,
    /// What detection found on the new texture, and the separate patches of art there.
    pub icons: &'a [Rect],
    pub windows: HashIndex,
    /// One for each piece. `None` while it is open, which means not placed.
    places: Vec<Option<Place>>,
    /// The art of each placed piece, on the new texture.
    claims: RectIndex,
}

/// The squared length of a shift.
pub fn distance([dx, dy]: Shift) -> i64 {
    i64::from(dx).pow(2) + i64::from(dy).pow(2)
}

impl<'a> Search<'a> {
    /// A search in which no piece is placed yet.
    pub fn new(pieces: &'a Pieces, old: &'a Art, new: &'a Art, icons: &'a [Rect]) -> Self {
        let patches = pieces.list.iter().map(|piece| Some(Patch::upright(old, piece.art?)));
        let windows = HashIndex::find(&patches.collect::<Vec<_>>(), new);
        let (places, claims) = (vec![None; pieces.list.len()], RectIndex::default());
        Self { pieces, old, new, icons, windows, places, claims }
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

    pub fn places(&self) -> &[Option<Place>] {
        &self.places
    }

    /// The group of these pieces. `None` if one is placed already, or none has art.
    pub fn group(&self, members: &[usize]) -> Option<Group> {
        let art = Rect::around(members.iter().filter_map(|&member| self.pieces.list[member].art))?;
        let is_open = members.iter().all(|&member| self.places[member].is_none());
        is_open.then(|| Group { members: members.to_vec(), art })
    }

    pub fn open_clusters(&self) -> Vec<Group> {
        self.pieces.clusters.iter().filter_map(|members| self.group(members)).collect()
    }

    pub fn open_pieces(&self) -> Vec<Group> {
        (0..self.places.len()).filter_map(|member| self.group(&[member])).collect()
    }

    pub fn open_parts_of_clusters(&self) -> Vec<Group> {
        let mut groups = self.open_pieces();
        groups.retain(|group| !self.pieces.list[group.members[0]].neighbours.is_empty());
        groups
    }

    /// The open parts of clusters that no other art touches.
    pub fn open_pieces_that_stand_alone(&self) -> Vec<Group> {
        let mut groups = self.open_parts_of_clusters();
        groups.retain(|group| stands_alone(self.old, group.art));
        groups
    }

    /// The open clusters that other art touches.
    pub fn open_embedded_clusters(&self) -> Vec<Group> {
        let mut groups = self.open_clusters();
        groups.retain(|group| !stands_alone(self.old, group.art));
        groups
    }

    /// Each member that has art, with that art's bounds on the old texture.
    pub fn arts<'g>(&'g self, group: &'g Group) -> impl Iterator<Item = (usize, Rect)> + 'g {
        group.members.iter().filter_map(|&member| Some((member, self.pieces.list[member].art?)))
    }

    /// The similarity, from 0 to 1, of the group to the new texture at this shift.
    pub fn likeness(&self, group: &Group, [dx, dy]: Shift) -> f32 {
        similarity(self.old, group.art, self.new, group.art.moved(dx, dy))
    }

    pub fn is_identical(&self, group: &Group, [dx, dy]: Shift) -> bool {
        let is_there =
            |art: Rect| Patch::upright(self.old, art).is_at(self.new, [art.x + dx, art.y + dy]);
        self.arts(group).all(|(_, art)| is_there(art))
    }

    /// Each piece that has a claim on some of `area`, with its art before and now.
    pub fn claims_on(&self, area: Rect) -> impl Iterator<Item = (usize, Rect, Rect)> {
        self.claims.overlapping(area).filter_map(|owner| {
            let art = self.pieces.list[owner].art?;
            Some((owner, art, self.places[owner]?.of(art)))
        })
    }

    /// Whether no other piece has taken most of a member's place. Those that overlapped may.
    pub fn is_free(&self, group: &Group, place: Place) -> bool {
        self.arts(group).all(|(member, art)| {
            let wanted = place.of(art);
            self.claims_on(wanted).all(|(owner, before, now)| {
                let newly_shared = now.shared_area(wanted) - before.shared_area(art);
                owner == member || 2 * newly_shared <= wanted.area()
            })
        })
    }

    pub fn is_free_at(&self, group: &Group, shift: Shift) -> bool {
        self.is_free(group, Place::exact(shift, false))
    }

    /// Records where these pieces are, and claims that area.
    pub fn place(&mut self, members: &[usize], place: Place) {
        for &member in members {
            self.places[member] = Some(place);
            if let Some(art) = self.pieces.list[member].art {
                self.claims.insert(place.of(art), member);
            }
        }
    }

    /// The commonest shifts of the placed pieces, with their counts. A shift that only one of
    /// several pieces has is left out.
    pub fn usual_shifts(&self) -> Vec<(Shift, usize)> {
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

    /// The shift of the sheet as a whole; `None` if it was repacked.
    pub fn general_shift(&self) -> Option<Shift> {
        let placed = self.places.iter().flatten().filter(|place| !place.is_doubtful);
        let (stayed, all) = placed.fold((0, 0), |(stayed, all), place| {
            (stayed + usize::from(place.shift == [0, 0]), all + 1)
        });
        let most = self.usual_shifts().into_iter().find(|&(_, count)| 2 * count > all);
        most.map(|(shift, _)| shift).or((2 * stayed >= all).then_some([0, 0]))
    }

    pub fn is_flat(&self, group: &Group) -> bool {
        is_flat(self.old, group.art)
    }
}
