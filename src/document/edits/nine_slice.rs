//! The edit that cuts boxes into nine-slices, or cuts a nine-slice anew.

use super::cut::piece_of;
use super::panels::Panel;
use crate::cegui::nine_slice::{Borders, NineSlice, Suffixes};
use crate::document::{Content, Edit, EditKind};
use crate::imageset::names::FreeNames;
use std::collections::HashSet;

/// Cuts each panel, which comes with its name. A part that exists stays the image that it was.
pub fn cut(
    content: &Content,
    panels: &[(&Panel, String)],
    borders: Borders,
    suffixes: Suffixes,
    keeps_whole: bool,
) -> Edit {
    let mut edit = Edit::new(EditKind::Frame);
    let slices = || {
        panels
            .iter()
            .filter_map(|(panel, _)| if let Panel::Cut(slice) = panel { Some(slice) } else { None })
    };
    let own: HashSet<_> = slices().flat_map(NineSlice::ids).collect();
    let mut free = FreeNames::among(
        content.iter().filter(|(id, _)| !own.contains(id)).map(|(_, image)| image),
    );
    for (panel, name) in panels {
        let parts = panel.parts(content, borders);
        let (old, whole) = match panel {
            Panel::Whole(id) => (&[][..], *id),
            Panel::Cut(slice) => (slice.parts(), slice.lead()),
        };
        let Some(whole_image) = content.get(whole).filter(|_| parts.len() > 1) else { continue };
        // A new nine-slice is named in the style of one that is cut with it.
        let model = if let Panel::Cut(slice) = panel { Some(slice) } else { slices().next() };
        let model = model.map(|slice| slice.renamed(name));
        let name_at = |place| match &model {
            Some(slice) => slice.name_of_part(
                slice
                    .parts()
                    .iter()
                    .find(|it| it.place == place)
                    .map_or(suffixes.of(place), |it| &it.words),
            ),
            None => format!("{name}{}", suffixes.of(place)),
        };
        for &(place, rect) in &parts {
            let name = free.take(&name_at(place));
            match old
                .iter()
                .find(|part| part.place == place)
                .and_then(|it| Some((it.id, content.get(it.id)?)))
            {
                Some((id, image)) => {
                    edit.changes.push((id, Some(image.reshaped(rect).named(&name))))
                }
                None => {
                    edit.added_after.insert(edit.added.len(), whole);
                    edit.added.push(piece_of(whole_image, &name, rect));
                }
            }
        }
        let gone = old
            .iter()
            .filter(|part| parts.iter().all(|(place, _)| *place != part.place))
            .map(|part| part.id);
        edit.changes.extend(
            gone.chain((old.is_empty() && !keeps_whole).then_some(whole)).map(|id| (id, None)),
        );
    }
    edit
}
