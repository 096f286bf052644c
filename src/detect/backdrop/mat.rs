//! A flat colour that all the art lies on, though the texture has clear pixels or padding too.

use super::sampling::{self, ALIKE, distance, share, share_of};
use super::{FEWEST_IMAGES, Separation, images, noise, with_settings};
use crate::detect::Settings;
use crate::geometry::Rect;
use crate::texture::{Pixel, Texture};

/// A mat shows along this much of its own outline,
const LEAST_OUTLINE_SHARE: f32 = 0.7;
/// and makes up this much of what can be seen.
const LEAST_SHARE: f32 = 0.3;
/// Unlike a panel on a clear sheet, it also lies along the texture's border.
const LEAST_BORDER_SHARE: f32 = 0.25;

/// A key colour beside stray clear pixels or clear padding, or a colour round clear cells.
pub(super) fn among_clear_pixels(texture: &Texture, settings: &Settings) -> Option<Separation> {
    let bounds = texture.bounds();
    let colour = sampling::main_colour(sampling::outline(texture, bounds))?;
    let by_alpha = with_settings(settings, None, 0);
    let seen = sampling::samples(texture, bounds).filter(|&pixel| by_alpha.includes(pixel));
    if share(sampling::outline(texture, bounds), colour) < LEAST_BORDER_SHARE
        || share(seen, colour) < LEAST_SHARE
    {
        return None;
    }
    let visible = by_alpha.mask(texture, bounds);
    let content = visible.content(bounds)?;
    if share(sampling::outline(texture, content), colour) < LEAST_OUTLINE_SHARE {
        return None;
    }
    let mut art = Separation::flat(texture, settings, with_settings(settings, Some(colour), 0));
    let mat = visible.without(&art.mask);
    if !images(&mat).iter().any(|piece| 10 * piece.area() >= 9 * content.area()) {
        return None;
    }
    let mut cells = images(&mat.inverted());
    let is_clear =
        |hole: &Rect| share_of(hole.outline(), |(x, y)| !visible.get(x, y)) >= LEAST_OUTLINE_SHARE;
    cells.retain(|&hole| content.encloses(hole));
    // A narrow glyph may fill much of its cell's outline.
    let height =
        sampling::commonest(cells.iter().copied().filter(is_clear).map(|hole| hole.height));
    cells.retain(|hole| is_clear(hole) || height.is_some_and(|(height, _)| height == hole.height));
    // Holes that lie within one another are a pattern.
    if cells.iter().map(|cell| cell.area()).sum::<i64>() > 2 * content.area() {
        return None;
    }
    if cells.len() >= FEWEST_IMAGES {
        // In a clear cell the mat's colour is as good as any other.
        let mut outside = mat;
        cells.iter().for_each(|&cell| outside.clear(cell));
        art.mask = visible.without(&outside);
        art.ruled = cells;
    }
    Some(art)
}

/// A background of one colour within padding, or a frame, of another.
pub(super) fn inside_padding(texture: &Texture, settings: &Settings) -> Option<Separation> {
    let bounds = texture.bounds();
    [(bounds.width - 1, bounds.height - 1), (0, 0)].into_iter().find_map(|(x, y)| {
        let padding = sampling::rgb(texture.pixel(x, y));
        let colour = sampling::main_colour(
            sampling::samples(texture, bounds).filter(|&pixel| distance(pixel, padding) > ALIKE),
        )?;
        let inner = unpadded(texture, padding).filter(|&inner| inner != bounds)?;
        let inside = |colour| share(sampling::samples(texture, inner), colour);
        // With much of the padding's colour between them, patches of a colour are images.
        if share(sampling::outline(texture, inner), colour) < LEAST_OUTLINE_SHARE
            || inside(colour) < LEAST_SHARE.max(3.0 * inside(padding))
        {
            return None;
        }
        let rows = noise::distances(texture, inner, |_, _, pixel| distance(pixel, colour));
        let rule = with_settings(settings, Some(colour), noise::tolerance(&rows));
        let mut art = Separation::flat(texture, settings, rule);
        let mut outside = art.mask.clone();
        outside.clear(inner);
        art.mask = art.mask.without(&outside);
        art.inner = inner;
        Some(art)
    })
}

/// The smallest rectangle round all that is not `padding`.
fn unpadded(texture: &Texture, padding: [u8; 3]) -> Option<Rect> {
    let bounds = texture.bounds();
    let differs = |pixel: &Pixel| distance(*pixel, padding) > ALIKE;
    let has_content = |&y: &i32| texture.row(bounds, y).iter().any(differs);
    let (top, last) = (bounds.rows().find(has_content)?, bounds.rows().rfind(has_content)?);
    let (mut left, mut right) = (bounds.width as usize, 0);
    for row in (top..=last).map(|y| texture.row(bounds, y)) {
        left = row[..left].iter().position(differs).unwrap_or(left);
        right += row[right..].iter().rposition(differs).map_or(0, |last| last + 1);
    }
    Some(Rect::from_edges(left as i32, top, right as i32, last + 1))
}
