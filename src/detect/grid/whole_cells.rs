//! Turns boxes that are tight round the art into the cells that they lie in.

use super::captions::Captions;
use super::finder::{Finder, images_among};
use super::layout::{CellLayout, strays};
use super::{cells, cut};
use crate::base::limits;
use crate::detect::sheet::Sheet;
use crate::detect::{Detected, Fit};
use crate::geometry::{Rect, RectIndex};

/// A layout with this chance is the sheet's. Less will do for many boxes, which no grid fits by luck.
const LIKELY: f32 = 0.8;
const FEWEST_BOXES: usize = 3;
/// In percent, for a cell that was asked for and not found as one box.
const FORCED_CONFIDENCE: u8 = 40;

/// Gives the cells, and the boxes that stay tight. Only [`Fit::Cells`] changes what belongs together.
pub(in crate::detect) fn whole_cells(
    finder: Finder<'_>,
    boxes: &[Detected],
    fit: Fit,
) -> (Vec<Detected>, Vec<Detected>) {
    let (sheet, all_tight) = (finder.sheet, || (Vec::new(), boxes.to_vec()));
    if fit == Fit::Art || fit == Fit::Auto && boxes.len() < FEWEST_BOXES {
        return all_tight();
    } else if !sheet.ruled.is_empty() {
        return into_cells(sheet, &sheet.ruled, boxes, 1.0);
    }
    let captions = Captions::on(&sheet.mask);
    let images = images_among(sheet, &captions, boxes);
    let needed = LIKELY.min(0.15 + 6.0 / images.len() as f32);
    let likely =
        finder.likeliest(&images).filter(|&(_, chance)| fit == Fit::Cells || chance >= needed);
    let Some((layout, chance)) = likely else { return all_tight() };
    let narrowed = layout.outside(&captions, &images, sheet.bounds());
    let layout = narrowed.unwrap_or(layout);
    let (mut images, mut text) = captions.sort_out(&sheet.mask, boxes);
    // A row of small, spindly images looks like text, but it keeps to cells of its own.
    let letters = Vec::from_iter(text.iter().map(|found| found.rect));
    if narrowed.is_none() && 4 * strays(layout.lines, &letters) <= letters.len() {
        images.append(&mut text);
    }
    let (cells, tight) = match fit {
        Fit::Cells => (every_cell(sheet, layout, &images), Vec::new()),
        _ => {
            let cells =
                Vec::from_iter(cells(&layout.spans(sheet.bounds())).take(4 * limits::IMAGES));
            into_cells(sheet, &cells, &images, chance)
        }
    };
    (cells, [tight, text].concat())
}

/// A box gets its cell if that cuts none of its art and shows no other box's. `chance` is the cells'.
fn into_cells(
    sheet: &Sheet,
    cells: &[Rect],
    boxes: &[Detected],
    chance: f32,
) -> (Vec<Detected>, Vec<Detected>) {
    let cell_index = RectIndex::new(cells.iter().copied());
    let home_of = |found: &Detected| {
        let near = cell_index.overlapping(found.rect).take(9);
        let home = near.max_by_key(|&cell| (cells[cell].shared_area(found.rect), cell))?;
        // Where neighbours touch, the cell knows their border better than the box does.
        let slack =
            if sheet.stands_free(found.rect) { 0 } else { 2 + cells[home].longer_side() / 32 };
        cells[home].grown(slack).encloses(found.rect).then_some(home)
    };
    let homes = Vec::from_iter(boxes.iter().map(home_of));
    let mut claims = vec![0; cells.len()];
    for (found, home) in boxes.iter().zip(&homes) {
        match *home {
            Some(home) => claims[home] += 1,
            None => cell_index.overlapping(found.rect).for_each(|cell| claims[cell] += 1),
        }
    }
    let (mut whole, mut tight) = (Vec::new(), Vec::new());
    for (&found, home) in boxes.iter().zip(homes) {
        match home.filter(|&home| claims[home] == 1).map(|home| cells[home]) {
            Some(cell) if cell != found.rect => {
                whole.push(Detected::new(cell, (f32::from(found.confidence) * chance.sqrt()) as u8))
            }
            Some(_) => whole.push(found),
            None => tight.push(found),
        }
    }
    (whole, tight)
}

/// Each cell that has a part of some box's art.
fn every_cell(sheet: &Sheet, layout: CellLayout, boxes: &[Detected]) -> Vec<Detected> {
    let index = RectIndex::new(boxes.iter().map(|found| found.rect));
    let filled = |cell: Detected| {
        let place = layout.place_of(cell.rect);
        let near = index.overlapping(cell.rect).map(|number| boxes[number]);
        let inside = Vec::from_iter(
            near.filter(|it| layout.place_of(it.rect).is_none_or(|own| Some(own) == place)),
        );
        match inside[..] {
            [] => None,
            [only] if layout.place_of(only.rect).is_some() => {
                Some(Detected { rect: cell.rect, ..only })
            }
            _ => Some(Detected::new(cell.rect, FORCED_CONFIDENCE)),
        }
    };
    cut(sheet, &layout.spans(sheet.bounds()), Fit::Cells).into_iter().filter_map(filled).collect()
}
