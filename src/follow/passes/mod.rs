//! The passes of a search, in their order: by exact pixels first, then by similarity.
//!
//! Surer evidence goes first and claims its place, so weaker matches choose among what is left.

mod demand;
mod duplicates;
mod exact;
mod neighbours;
mod similar;

use super::compare::stands_alone;
use super::patch::is_stretchable;
use super::search::Search;
use crate::base::{Cancelled, Progress};
use demand::Demand;
use duplicates::share_with_duplicates;
use exact::{place_exact, place_turned, without_their_surround};
use neighbours::{follow_neighbours, place_repainted};
use similar::{GOOD_LIKENESS, LEAST_LIKENESS, place_similar, place_with_sheet};

/// Places the pieces whose pixels have not changed.
pub fn by_exact_pixels(search: &mut Search<'_>, progress: &Progress) -> Result<(), Cancelled> {
    progress.reach(0.4)?;
    let (apart, embedded): (Vec<_>, Vec<_>) =
        search.open_clusters().into_iter().partition(|it| stands_alone(search.old, it.art));
    place_exact(search, apart, Demand::SameSurround);
    // A packer cuts these out of the art round them. They claim their copies early, because a
    // smaller stretch of a like edge fits in there too, surround and all.
    place_exact(search, without_their_surround(search, embedded), Demand::CutOut);
    place_exact(search, search.open_embedded_clusters(), Demand::SameSurround);
    place_exact(search, search.open_pieces_that_stand_alone(), Demand::SameSurround);
    progress.reach(0.5)?;
    // Packed closer than before, or come apart.
    place_exact(search, search.open_clusters(), Demand::Pixels);
    place_exact(search, search.open_pieces(), Demand::OnlyPlace);
    follow_neighbours(search, |search, group, shift| search.is_identical(group, shift));
    let mut distinct = search.open_pieces();
    distinct.retain(|group| !is_stretchable(search.old, group.art));
    place_exact(search, distinct, Demand::Pixels);
    progress.reach(0.6)
}

/// Places the remaining pieces, which were retouched, rotated or repainted.
pub fn by_likeness(search: &mut Search<'_>, progress: &Progress) -> Result<(), Cancelled> {
    place_with_sheet(search, &search.open_clusters());
    place_turned(search, search.open_clusters());
    share_with_duplicates(search);
    place_similar(search, &search.open_clusters(), GOOD_LIKENESS, progress)?;
    follow_neighbours(search, |search, group, shift| {
        search.likeness(group, shift) >= GOOD_LIKENESS
    });
    place_exact(search, search.open_pieces(), Demand::Pixels);
    place_with_sheet(search, &search.open_pieces());
    place_turned(search, search.open_parts_of_clusters());
    place_similar(search, &search.open_clusters(), LEAST_LIKENESS, progress)?;
    place_similar(search, &search.open_parts_of_clusters(), LEAST_LIKENESS, progress)?;
    follow_neighbours(search, |search, group, [dx, dy]| search.new.is_in(group.art.moved(dx, dy)));
    place_repainted(search);
    Ok(())
}
