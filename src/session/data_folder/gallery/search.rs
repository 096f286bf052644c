//! Which images the gallery shows, and in which order.

use super::catalogue::{Catalogue, ImagePlace, Uses};
use crate::base::Progress;
use crate::detect::appearance::Sought;
use crate::session::data_folder::overview::Card;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Filter {
    /// Words that `Set/Image` must all hold, in any letter case.
    pub text: String,
    pub set: Option<PathBuf>,
    /// Of the longer side, in pixels.
    pub size: Option<RangeInclusive<i32>>,
    pub is_unused: bool,
}

pub struct Matches {
    pub catalogue: Arc<Catalogue>,
    pub images: Vec<ImagePlace>,
    /// The places of the sets that have something to show, whichever one the filter names.
    pub sets: Vec<usize>,
}

/// `cards` are by set, and `None` where the texture has not been read yet.
pub(super) fn search(
    catalogue: Arc<Catalogue>,
    cards: &[Option<Arc<Card>>],
    filter: &Filter,
    sought: Option<&Sought>,
    progress: &Progress,
) -> Matches {
    let facts = |place: ImagePlace| cards.get(place.set)?.as_ref()?.images.get(place.image);
    let fits = |place| {
        let side = || facts(place).map(|it| it.size[0].max(it.size[1]));
        filter.size.as_ref().is_none_or(|sides| side().is_some_and(|side| sides.contains(&side)))
            && (!filter.is_unused || catalogue.uses(place) == Uses::None)
    };
    let text = filter.text.trim().to_lowercase();
    let words = Vec::from_iter(text.split_whitespace());
    // Whole names come first, then parts of names, then what only the set's name brought in.
    let relevance = |set: &str, image: &str| {
        if words.is_empty() {
            return Some(0);
        }
        let image = image.to_lowercase();
        let joined = format!("{set}/{image}");
        let holds_all = |name: &str| words.iter().all(|word| name.contains(word));
        let is_whole = image == text || joined == text;
        holds_all(&joined).then(|| if is_whole { 0 } else { 2 - u8::from(holds_all(&image)) })
    };
    let (mut found, mut sets) = (Vec::new(), Vec::new());
    for (set, file) in catalogue.index.sets().enumerate() {
        let (name, before) = (file.name.to_lowercase(), found.len());
        let places = (0..file.images.len()).map(|image| ImagePlace { set, image });
        found.extend(
            places
                .filter(|&place| fits(place))
                .filter_map(|place| Some((relevance(&name, &file.images[place.image])?, place))),
        );
        let is_chosen = filter.set.as_ref().map(|path| *path == file.path);
        let is_empty_and_named = file.images.is_empty() && name.contains(&text);
        if found.len() > before || is_empty_and_named || is_chosen == Some(true) {
            sets.push(set);
        }
        if is_chosen == Some(false) {
            found.truncate(before);
        }
    }
    found.sort_by_key(|(relevance, _)| *relevance);
    let mut images = Vec::from_iter(found.into_iter().map(|(_, place)| place));
    if let Some(sought) = sought {
        let visible = images.iter().filter_map(|&it| Some((it, facts(it)?.appearance.as_ref()?)));
        let (places, appearances): (Vec<_>, Vec<_>) = visible.unzip();
        images = sought.rank(&appearances, progress).into_iter().map(|at| places[at]).collect();
    }
    Matches { catalogue, images, sets }
}
