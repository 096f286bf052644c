//! Where the nine parts of a frame component go.

use crate::cegui::bounds::Bounds;
use crate::cegui::falagard::Formatting;
use crate::cegui::sprite::Sprite;

/// Places in a frame's row-by-row list, in the order in which CEGUI paints them.
const CORNERS: [usize; 4] = [0, 2, 6, 8];
const EDGES: [usize; 4] = [1, 7, 3, 5];
const BACKGROUND: usize = 4;

/// Each part that is there, with its formatting and its place in `area`. An edge runs between its
/// two corners, and the background lies between the edges, whatever the corners' sizes are.
pub fn frame_parts(
    sprites: &[Option<Sprite>; 9],
    formatting: [[Formatting; 2]; 9],
    area: Bounds,
) -> Vec<(&Sprite, [Formatting; 2], Bounds)> {
    // Where the room begins after a part at the start of an axis, and ends before one at its end.
    let after = |at: usize, axis: usize| {
        area.min[axis] + sprites[at].as_ref().map_or(0.0, |it| it.size[axis] + it.offset[axis])
    };
    let before = |at: usize, axis: usize| {
        area.max[axis] - sprites[at].as_ref().map_or(0.0, |it| it.size[axis] - it.offset[axis])
    };
    let part = |at: usize| {
        let (sprite, mut formatting, mut place) = (sprites[at].as_ref()?, formatting[at], area);
        for (axis, cell, stride) in [(0, at % 3, 1), (1, at / 3, 3)] {
            match cell {
                0 => {
                    (place.max[axis], formatting[axis]) =
                        (area.min[axis] + sprite.size[axis], Formatting::Start)
                }
                2 => {
                    (place.min[axis], formatting[axis]) =
                        (area.max[axis] - sprite.size[axis], Formatting::End)
                }
                _ => {
                    (place.min[axis], place.max[axis]) =
                        (after(at - stride, axis), before(at + stride, axis))
                }
            }
        }
        if CORNERS.contains(&at) {
            // A corner that is larger than the area is squeezed into it.
            formatting = [Formatting::Stretched; 2];
        }
        Some((sprite, formatting, if at == BACKGROUND { place } else { place.intersection(area) }))
    };
    CORNERS.into_iter().chain(EDGES).chain([BACKGROUND]).filter_map(part).collect()
}
