//! Columns of one colour between the glyphs of a font that is one long strip.

use super::{Separation, with_settings};
use crate::detect::Settings;
use crate::geometry::{Axis, Rect};
use crate::texture::Texture;

const FEWEST_CELLS: usize = 8;

pub(super) fn separate(texture: &Texture, settings: &Settings) -> Option<Separation> {
    let (bounds, colour) = (texture.bounds(), texture.pixel(0, 0));
    if colour[3] < u8::MAX || bounds.width < 3 * bounds.height {
        return None;
    }
    let is_separator = |x: i32| bounds.rows().all(|y| texture.pixel(x, y) == colour);
    let columns = Vec::from_iter(bounds.columns().map(|x| (x, is_separator(x))));
    let cell = |run: &[(i32, bool)]| Axis::X.with_span(bounds, run[0].0..run[run.len() - 1].0 + 1);
    let runs = columns.split(|&(_, is_separator)| is_separator).filter(|run| !run.is_empty());
    let cells = Vec::from_iter(runs.map(cell));
    let is_clear = |cell: &&Rect| cell.outline().any(|(x, y)| texture.pixel(x, y)[3] == 0);
    if cells.iter().filter(is_clear).count() < FEWEST_CELLS {
        return None;
    }
    let mut art = Separation::flat(texture, settings, with_settings(settings, None, 0));
    columns.iter().filter(|it| it.1).for_each(|&(x, _)| art.mask.clear(Axis::X.line(bounds, x)));
    Some(Separation { ruled: cells, ..art })
}
