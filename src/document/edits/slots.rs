//! Putting images into a skin's slots, which only renames them.

use super::rename;
use crate::cegui::nine_slice::NineSlices;
use crate::cegui::skin::{Slot, SlotState};
use crate::document::{Content, Edit, ImageId};
use crate::imageset::Image;
use crate::imageset::names::{DefaultNames, NameFault};

/// Names each of `ids` for one state of the slot, from `first` on. A part of a nine-slice stands
/// for all of it. What was in those states before gets a generated name.
pub fn fill(
    content: &Content,
    slices: &NineSlices<ImageId>,
    ids: &[ImageId],
    slot: &Slot,
    first: SlotState,
) -> Result<Edit, (String, NameFault)> {
    let states = Vec::from_iter(
        slot.states.iter().copied().skip_while(|&state| state != first).take(ids.len()),
    );
    let mut wanted =
        Vec::from_iter(ids.iter().zip(&states).map(|(&id, &state)| (id, slot.name(state))));
    let is_in_the_way = |&(id, image): &(ImageId, &Image)| {
        let name = slices.with_part(id).map_or(image.name.to_string(), |slice| slice.name());
        slices.lead_of(id) == id
            && !ids.contains(&id)
            && states.iter().any(|&state| slot.is_called(state, &name))
    };
    let in_the_way = Vec::from_iter(content.iter().filter(is_in_the_way).map(|(id, _)| id));
    let mut fresh = DefaultNames::after(content.images(), in_the_way.len());
    wanted.extend(in_the_way.into_iter().map(|id| (id, fresh.take())));
    rename::each(content, slices, &wanted)
}
