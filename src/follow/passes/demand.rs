//! How much evidence an exact match needs before it is accepted.

use crate::follow::compare::{has_same_surround, stands_alone};
use crate::follow::search::{Group, Search, Shift};

/// What an exact match must show, besides the same pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Demand {
    /// The pixels round it are as they were too.
    SameSurround,
    /// No art touches it.
    CutOut,
    /// Nothing more.
    Pixels,
    /// Its pixels are in one free place only.
    OnlyPlace,
}

impl Demand {
    /// Whether the group's pixels are at this shift, with the evidence that is demanded.
    pub fn is_met(self, search: &Search<'_>, group: &Group, shift: Shift) -> bool {
        let has_surround = |(_, art)| has_same_surround(search.old, art, search.new, shift);
        search.is_identical(group, shift)
            && match self {
                Self::SameSurround => search.arts(group).all(has_surround),
                Self::CutOut => stands_alone(search.new, group.art.moved(shift[0], shift[1])),
                Self::Pixels | Self::OnlyPlace => true,
            }
    }

    /// Whether a match may be a coincidence: art of one colour that has moved into something larger.
    pub fn may_be_chance(self, search: &Search<'_>, group: &Group, shift: Shift) -> bool {
        let place = group.art.moved(shift[0], shift[1]);
        self != Self::SameSurround
            && shift != [0, 0]
            && search.is_flat(group)
            && search.new.content(place.grown(1)) != Some(place)
    }
}
