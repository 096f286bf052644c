//! Images whose pixels belong together: those that overlap, and the parts of a frame.

use super::Image;
use super::frame_names::PartName;
use crate::geometry::{Rect, RectIndex};

/// Skins leave a few pixels between a frame's parts.
pub const GAP_IN_A_FRAME: i32 = 8;

/// Whether a box shows pixels of the set's own texture.
pub fn has_pixels(image: &Image) -> bool {
    !image.rect.is_empty() && !image.is_on_other_texture()
}

/// Each lists positions in `images`, in order. An image without pixels is in none.
pub fn find(images: &[&Image]) -> Vec<Vec<usize>> {
    let rect_of = |image: &Image| if has_pixels(image) { image.rect } else { Rect::default() };
    let mut ungrouped = RectIndex::new(images.iter().map(|image| rect_of(image)));
    let mut is_grouped = Vec::from_iter(images.iter().map(|image| !has_pixels(image)));
    let mut groups = Vec::new();
    for first in 0..images.len() {
        let (mut group, mut waiting) =
            (Vec::new(), Vec::from_iter((!is_grouped[first]).then_some(first)));
        is_grouped[first] = true;
        while let Some(at) = waiting.pop() {
            group.push(at);
            let near = ungrouped.overlapping(images[at].rect.grown(GAP_IN_A_FRAME + 1));
            let joined = near
                .filter(|&other| !is_grouped[other] && belong_together(images[at], images[other]));
            for other in Vec::from_iter(joined) {
                // Otherwise a heap of boxes in one place would cost the square of their number.
                ungrouped.remove(images[other].rect, other);
                is_grouped[other] = true;
                waiting.push(other);
            }
        }
        group.sort_unstable();
        groups.extend((!group.is_empty()).then_some(group));
    }
    groups
}

/// For two that are near each other. A turned one has to be turned back on its own.
fn belong_together(a: &Image, b: &Image) -> bool {
    let are_parts = || {
        let [a, b] = [a, b].map(|image| PartName::readings(&image.name));
        a.iter().any(|a| b.iter().any(|&b| a.goes_with(b)))
    };
    match (a.turn, b.turn) {
        _ if a.channel != b.channel => false,
        (None, None) => a.rect.overlaps(b.rect) || are_parts(),
        _ => (a.rect, a.turn) == (b.rect, b.turn),
    }
}

/// The first two images of different groups with no pixel between them.
pub fn first_touching(images: &[&Image]) -> Option<[usize; 2]> {
    let mut group_of = vec![None; images.len()];
    for (number, group) in find(images).iter().enumerate() {
        group.iter().for_each(|&at| group_of[at] = Some(number));
    }
    let mut seen = std::collections::HashSet::new();
    let is_listed = |at: usize| group_of[at].is_some() && seen.insert(images[at].rect);
    let rects = Vec::from_iter(
        (0..images.len())
            .map(is_listed)
            .zip(images)
            .map(|(is_listed, image)| if is_listed { image.rect } else { Rect::default() }),
    );
    let index = RectIndex::new(rects.iter().copied());
    (0..images.len()).filter(|&at| !rects[at].is_empty()).find_map(|at| {
        let others = index.overlapping(rects[at].grown(1));
        Some([at, others.filter(|&other| group_of[other] != group_of[at]).min()?])
    })
}
