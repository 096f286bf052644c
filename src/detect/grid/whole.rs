//! Turns boxes that are tight round the art into the cells that they lie in.

use super::layout::{FAIR_FIT, GOOD_FIT, Layout, Place, place_of};
use super::lines::Lines;
use super::spread::Spread;
use super::{Lattice, captions};
use crate::base::limits;
use crate::detect::sheet::Sheet;
use crate::detect::{Detected, Fit};
use crate::geometry::{Axis, Rect, RectIndex};
use std::collections::BTreeMap;
use std::ops::Range;

/// In percent, for a cell that was not found as one box.
const MENDED_CONFIDENCE: u8 = 40;
/// With this share of the boxes one to a cell, a doubted piece in another's cell is a part of it.
const NEAR_ORDER: f32 = 0.95;

/// The boxes that a grid may overrule.
#[derive(Clone, Copy)]
enum Overrule {
    None,
    Unsure,
    All,
}

impl Overrule {
    fn covers(self, boxes: &[Detected]) -> bool {
        match self {
            Self::None => false,
            Self::Unsure => boxes.iter().any(|found| found.unsure),
            Self::All => true,
        }
    }
}

/// Gives the cells, and the boxes that stay as they are.
pub(in crate::detect) fn whole_cells(
    sheet: &Sheet,
    boxes: Vec<Detected>,
    lattices: &[Lattice],
    fit: Fit,
) -> (Vec<Detected>, Vec<Detected>) {
    if fit == Fit::Art {
        return (Vec::new(), boxes);
    }
    if !sheet.ruled.is_empty() {
        return ruled_cells(sheet, boxes);
    }
    let (images, captions) = captions::set_aside(sheet, &boxes);
    let rects = Vec::from_iter(images.iter().map(|found| found.rect));
    let find = if fit == Fit::Cells { Layout::likeliest } else { Layout::clear };
    let Some(layout) = find(sheet, &rects, lattices) else { return (Vec::new(), boxes) };
    // Many grids have a few larger or smaller images, so it takes the pixels' word to deny that.
    let (cuts, joins) = match layout.fit {
        _ if fit == Fit::Cells => (Overrule::All, Overrule::All),
        GOOD_FIT.. => (Overrule::All, Overrule::All),
        FAIR_FIT.. => (Overrule::Unsure, Overrule::Unsure),
        _ if layout.order >= NEAR_ORDER => (Overrule::None, Overrule::Unsure),
        _ => (Overrule::None, Overrule::None),
    };
    let mut filling = Filling::new(sheet, layout.lines);
    for found in images {
        filling.add_image(found, cuts, fit);
    }
    filling.keep_clear_of_loose_images();
    filling.add_captions(captions);
    filling.finish(joins)
}

fn mended(rect: Rect) -> Detected {
    Detected { rect, unsure: true, confidence: MENDED_CONFIDENCE }
}

fn ruled_cells(sheet: &Sheet, boxes: Vec<Detected>) -> (Vec<Detected>, Vec<Detected>) {
    let index = RectIndex::new(sheet.ruled.iter().copied());
    let (mut insides, mut loose) = (vec![Vec::new(); sheet.ruled.len()], Vec::new());
    for found in boxes {
        let is_home =
            |&cell: &usize| 4 * sheet.ruled[cell].shared_area(found.rect) >= 3 * found.rect.area();
        match index.overlapping(found.rect).find(is_home) {
            Some(cell) => insides[cell].push(found),
            None => loose.push(found),
        }
    }
    let filled = sheet.ruled.iter().zip(&insides).filter(|(_, inside)| !inside.is_empty());
    // Lines may also part a sheet into groups of images.
    let (single, several): (Vec<_>, Vec<_>) = filled.partition(|(_, inside)| inside.len() == 1);
    let mut cells =
        Vec::from_iter(single.iter().map(|(cell, inside)| Detected { rect: **cell, ..inside[0] }));
    for &(&cell, inside) in &several {
        if several.len() > single.len() && inside.iter().all(|found| !found.unsure) {
            loose.extend(inside);
        } else {
            cells.push(mended(cell));
        }
    }
    (cells, loose)
}

/// The cells of a layout, as boxes are put into them.
struct Filling<'a> {
    sheet: &'a Sheet<'a>,
    lines: [Lines; 2],
    /// A cell that has no box of its own holds a part of one that was cut up.
    cells: BTreeMap<Place, Vec<Detected>>,
    loose: Vec<Detected>,
}

impl<'a> Filling<'a> {
    fn new(sheet: &'a Sheet<'a>, lines: [Lines; 2]) -> Self {
        Self { sheet, lines, cells: BTreeMap::new(), loose: Vec::new() }
    }

    fn rect(&self, place: Place) -> Option<Rect> {
        let [columns, rows] = [0, 1].map(|axis| self.lines[axis].cell(place[axis]));
        Rect::from_edges(columns.start, rows.start, columns.end, rows.end)
            .intersection(self.sheet.bounds())
    }

    fn places_under(&self, rect: Rect) -> impl Iterator<Item = Place> + use<> {
        let [columns, rows] = Axis::BOTH.map(|axis| {
            let (lines, span) = (self.lines[axis as usize], axis.span(rect));
            lines.index_of(span.start).max(0)..=lines.index_of(span.end - 1)
        });
        rows.flat_map(move |row| columns.clone().map(move |column| [column, row]))
    }

    fn add_image(&mut self, found: Detected, cuts: Overrule, fit: Fit) {
        // A box of a cell's size that lies across a line is an image that is off the grid.
        let is_several = Axis::BOTH
            .into_iter()
            .any(|axis| axis.length(found.rect) as f32 > 1.1 * self.lines[axis as usize].pitch);
        if let Some(place) = place_of(self.lines, found.rect, Lines::leeway) {
            self.cells.entry(place).or_default().push(found);
        } else if cuts.covers(&[found]) && (is_several || found.unsure || fit == Fit::Cells) {
            self.cut_up(found);
        } else {
            self.loose.push(found);
        }
    }

    fn cut_up(&mut self, found: Detected) {
        let mut has_parts = false;
        let leeway = self.lines[0].leeway().min(self.lines[1].leeway());
        for place in self.places_under(found.rect).take(limits::IMAGES + 1) {
            let part = self.rect(place).and_then(|cell| cell.intersection(found.rect));
            let art = part.and_then(|part| self.sheet.mask.content(part));
            if art.is_some_and(|art| art.width.min(art.height) > leeway) {
                self.cells.entry(place).or_default();
                has_parts = true;
            }
        }
        self.loose.extend((!has_parts).then_some(found));
    }

    /// The filled cells that `rect` reaches into.
    fn invaded_by(&self, rect: Rect) -> impl Iterator<Item = Place> {
        self.places_under(rect).filter(move |&place| {
            self.cells.contains_key(&place) && self.rect(place).is_some_and(|it| it.overlaps(rect))
        })
    }

    /// A cell would show a part of such an image, so its own stays tight.
    fn keep_clear_of_loose_images(&mut self) {
        let invaded = self.loose.iter().flat_map(|found| self.invaded_by(found.rect));
        for place in Vec::from_iter(invaded) {
            if self.cells.get(&place).is_some_and(|inside| !inside.is_empty()) {
                self.loose.extend(self.cells.remove(&place).unwrap_or_default());
            }
        }
    }

    /// On a lettered sheet the rows shrink to the images. On others, these are small images.
    fn add_captions(&mut self, captions: Vec<Detected>) {
        let spans = self.cells.values().flatten().map(|found| found.rect.rows());
        let used =
            Spread::new(spans.collect(), self.sheet.bounds().height).used_part(self.lines[1]);
        let intrudes = |caption: &&Detected| self.invaded_by(caption.rect).next().is_some();
        let intruders = captions.iter().filter(intrudes).count();
        let is_lettered = |used: &Range<i32>| {
            2 * intruders >= captions.len().max(1) || self.has_unboxed_words(used)
        };
        if let Some(used) = used.filter(is_lettered) {
            let rows = &mut self.lines[1];
            rows.first += used.start;
            rows.spacing = (rows.pitch as i32 - used.len() as i32).max(0);
            self.loose.extend(captions);
            return;
        }
        for caption in captions {
            match place_of(self.lines, caption.rect, Lines::rounding) {
                Some(place) => self.cells.entry(place).or_default().push(caption),
                None => self.loose.push(caption),
            }
        }
    }

    /// Small lettering gets no box, but it shows above or below the `used` part of many cells.
    fn has_unboxed_words(&self, used: &Range<i32>) -> bool {
        let boxed = self.cells.iter().filter(|(_, inside)| !inside.is_empty());
        let lettered = boxed.filter_map(|(&place, _)| self.rect(place)).filter(|&cell| {
            [cell.y..cell.y + used.start, cell.y + used.end..cell.bottom()].into_iter().any(
                |rows| {
                    !rows.is_empty() && captions::is_word(self.sheet, Axis::Y.with_span(cell, rows))
                },
            )
        });
        4 * lettered.count() > self.cells.len()
    }

    fn finish(mut self, joins: Overrule) -> (Vec<Detected>, Vec<Detected>) {
        let mut cells = Vec::new();
        for (place, inside) in std::mem::take(&mut self.cells) {
            match (self.rect(place), &inside[..]) {
                (Some(rect), [only]) => cells.push(Detected { rect, ..*only }),
                (Some(rect), _) if inside.is_empty() || joins.covers(&inside) => {
                    cells.push(mended(rect));
                }
                _ => self.loose.extend(inside),
            }
        }
        (cells, self.loose)
    }
}
