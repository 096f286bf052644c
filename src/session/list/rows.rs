//! Computing the list's rows: filtering, sorting, and folding the parts of a nine-slice frame.

use crate::cegui::nine_slice::NineSlices;
use crate::document::{Content, ImageId};
use crate::geometry::sort_in_reading_order;
use crate::imageset::names;
use crate::session::data_folder::Usage;
use crate::session::preferences::Sort;
use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;
use wildmatch::WildMatch;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Image(ImageId),
    /// A whole frame, by its first part.
    Frame(ImageId),
    /// A part under its frame's row.
    Part(ImageId),
}

#[derive(Default)]
pub struct Listed {
    pub images: Vec<ImageId>,
    pub rows: Vec<Row>,
    pub frames: Arc<NineSlices<ImageId>>,
}

/// All that the rows depend on.
#[derive(Clone, PartialEq)]
pub struct Query {
    pub unfolded: BTreeSet<ImageId>,
    pub revision: u64,
    /// In lower case.
    pub filter: String,
    pub sort: Sort,
    /// Only set if the list is limited to unused images.
    pub usage_revision: Option<u64>,
}

/// With a `usage`, only unused images are listed.
pub fn listed(
    content: &Content,
    Query { filter, sort, unfolded, .. }: &Query,
    usage: Option<&Usage>,
) -> Listed {
    let (frames, pattern) =
        (NineSlices::of(content), filter.contains(['*', '?']).then(|| WildMatch::new(filter)));
    let matches = |name: &str| match &pattern {
        Some(pattern) => pattern.matches(&name.to_lowercase()),
        None => filter.is_empty() || name.to_lowercase().contains(filter),
    };
    let is_listed = |id, name: &str| {
        matches(name) || frames.with_part(id).is_some_and(|it| matches(&it.name()))
    };
    let mut images: Vec<_> =
        content.iter().filter(|(id, image)| is_listed(*id, &image.name)).collect();
    images.retain(|(id, _)| usage.is_none_or(|usage| usage.of_image(*id).is_empty()));
    match sort {
        Sort::File => {}
        Sort::Name => images.sort_by_cached_key(|(_, image)| names::sort_key(&image.name)),
        Sort::Position => sort_in_reading_order(&mut images, |(_, image)| image.rect),
        Sort::Size => images.sort_by_key(|(_, image)| -image.rect.area()),
    }
    let images = Vec::from_iter(images.into_iter().map(|(id, _)| id));
    Listed { rows: folded(&images, &frames, unfolded), images, frames: frames.into() }
}

/// A frame stands where its first part would, unless the filter hides some of them.
fn folded(
    images: &[ImageId],
    frames: &NineSlices<ImageId>,
    unfolded: &BTreeSet<ImageId>,
) -> Vec<Row> {
    let parts: HashSet<_> =
        images.iter().copied().filter(|&id| frames.with_part(id).is_some()).collect();
    let (mut rows, mut shown) = (Vec::new(), HashSet::new());
    for &id in images {
        match frames.with_part(id).filter(|frame| frame.ids().all(|id| parts.contains(&id))) {
            None => rows.push(Row::Image(id)),
            Some(frame) if shown.insert(frame.lead()) => {
                rows.push(Row::Frame(frame.lead()));
                rows.extend(
                    frame.ids().filter(|_| unfolded.contains(&frame.lead())).map(Row::Part),
                );
            }
            Some(_) => {}
        }
    }
    rows
}
