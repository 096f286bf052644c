//! Turns boxes that are tight round the art into the cells that they lie in.

use super::Lattice;
use super::captions::Captions;
use super::layout::{CellLayout, GOOD_FIT, Place, SOME_FIT, place_of, strays};
use super::lines::Lines;
use crate::base::limits;
use crate::detect::sheet::Sheet;
use crate::detect::{Detected, Fit};
use crate::geometry::{Axis, Rect, RectIndex};
use std::collections::BTreeMap;

/// In percent, for a cell that was not found as one box.
const MENDED_CONFIDENCE: u8 = 40;
/// In percent. A grid cuts up a box below this more readily.
const DOUBTED: u8 = 42;
/// With this share of the boxes one to a cell, the pieces in any other are one image.
const NEAR_ORDER: f32 = 0.95;
/// With this fit to the pixels, a doubted box over several cells is several images.
const FAIR_FIT: f32 = 0.45;

/// How far a grid may overrule the boxes. Many grids have a few larger or smaller images.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mending {
    None,
    /// Joins the pieces in a cell.
    Pieces,
    /// Also cuts up the boxes that are doubted.
    Doubted,
    /// Also joins or cuts up what is sure, but for single images that lie off the grid.
    Sure,
    All,
}

/// A cell that is one image.
struct Filled {
    cell: Detected,
    /// Round the boxes that were found in it. A part of a box that was cut up has none.
    art: Option<Rect>,
}

impl Filled {
    fn new(rect: Rect, inside: &[Detected]) -> Self {
        let cell = match inside {
            [only] => Detected { rect, ..*only },
            _ => Detected::new(rect, MENDED_CONFIDENCE),
        };
        Self { cell, art: Rect::around(inside.iter().map(|found| found.rect)) }
    }
}

/// Gives the cells, and the boxes that are tight. `fit` doesn't change what belongs together.
pub(in crate::detect) fn whole_cells(
    sheet: &Sheet,
    boxes: Vec<Detected>,
    lattices: &[Lattice],
    fit: Fit,
) -> (Vec<Detected>, Vec<Detected>) {
    let (filled, mut tight) = filled_cells(sheet, boxes, lattices, fit);
    if fit != Fit::Art {
        return (filled.into_iter().map(|it| it.cell).collect(), tight);
    }
    for Filled { cell, art } in filled {
        // Art may stick out of its cell a little, but not where it runs into its neighbour.
        let in_cell = || sheet.mask.content(art.unwrap_or(cell.rect).intersection(cell.rect)?);
        let art = art.filter(|&art| sheet.stands_free(art)).or_else(in_cell);
        tight.extend(art.map(|rect| Detected { rect, ..cell }));
    }
    (Vec::new(), tight)
}

/// Also gives the boxes that keep to no cell.
fn filled_cells(
    sheet: &Sheet,
    boxes: Vec<Detected>,
    lattices: &[Lattice],
    fit: Fit,
) -> (Vec<Filled>, Vec<Detected>) {
    if !sheet.ruled.is_empty() {
        return ruled_cells(sheet, boxes);
    }
    let captions = Captions::on(&sheet.mask);
    let (images, lettering) = captions.sort_out(&sheet.mask, &boxes);
    let rects = Vec::from_iter(images.iter().map(|found| found.rect));
    let find = if fit == Fit::Cells { CellLayout::likeliest } else { CellLayout::clear };
    let Some(layout) = find(sheet, &rects, lattices) else { return (Vec::new(), boxes) };
    let mending = match layout.fit {
        _ if fit == Fit::Cells => Mending::All,
        GOOD_FIT.. => Mending::Sure,
        FAIR_FIT.. => Mending::Doubted,
        SOME_FIT.. => Mending::Pieces,
        _ if layout.order >= NEAR_ORDER => Mending::Pieces,
        _ => Mending::None,
    };
    let narrowed = layout.outside(&captions, &rects, sheet.bounds());
    let lines = narrowed.unwrap_or(layout).lines;
    let mut filling = Filling { sheet, lines, mending, cells: BTreeMap::new(), loose: Vec::new() };
    images.into_iter().for_each(|found| filling.add(found));
    filling.keep_clear_of_loose_images();
    // A row of small, spindly images looks like lettering, but it keeps to cells of its own.
    let letters = Vec::from_iter(lettering.iter().map(|found| found.rect));
    if narrowed.is_none() && 4 * strays(lines, &letters) <= letters.len() {
        lettering.into_iter().for_each(|found| filling.add(found));
    } else {
        filling.loose.extend(lettering);
    }
    filling.finish()
}

/// Whether the boxes in a cell look like parts of one image, and not like smaller images.
fn are_pieces(cell: Rect, inside: &[Detected]) -> bool {
    let is_large = |rect: &Rect| 4 * rect.width > cell.width && 4 * rect.height > cell.height;
    let large = Vec::from_iter(inside.iter().map(|found| found.rect).filter(is_large));
    let largest = large.iter().copied().max_by_key(|rect| rect.area());
    largest.is_none_or(|largest| large.iter().all(|rect| rect.overlaps(largest)))
}

fn ruled_cells(sheet: &Sheet, boxes: Vec<Detected>) -> (Vec<Filled>, Vec<Detected>) {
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
    let mut cells = Vec::from_iter(single.iter().map(|(cell, inside)| Filled::new(**cell, inside)));
    for &(&cell, inside) in &several {
        if several.len() > single.len() && !are_pieces(cell, inside) {
            loose.extend(inside);
        } else {
            cells.push(Filled::new(cell, inside));
        }
    }
    (cells, loose)
}

/// The cells of a layout, as boxes are put into them.
struct Filling<'a> {
    sheet: &'a Sheet<'a>,
    lines: [Lines; 2],
    mending: Mending,
    /// A cell that has no box of its own holds a part of one that was cut up.
    cells: BTreeMap<Place, Vec<Detected>>,
    loose: Vec<Detected>,
}

impl Filling<'_> {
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

    fn add(&mut self, found: Detected) {
        let is_several = Axis::BOTH
            .into_iter()
            .any(|axis| axis.length(found.rect) as f32 > 1.1 * self.lines[axis as usize].pitch);
        let needed = match (found.confidence < DOUBTED, is_several) {
            (true, _) => Mending::Doubted,
            (false, true) => Mending::Sure,
            (false, false) => Mending::All,
        };
        if let Some(place) = place_of(self.lines, found.rect, Lines::leeway) {
            self.cells.entry(place).or_default().push(found);
        } else if self.mending >= needed {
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

    fn joins(&self, cell: Rect, inside: &[Detected]) -> bool {
        self.mending >= if are_pieces(cell, inside) { Mending::Pieces } else { Mending::Sure }
    }

    fn finish(mut self) -> (Vec<Filled>, Vec<Detected>) {
        let mut cells = Vec::new();
        for (place, inside) in std::mem::take(&mut self.cells) {
            match self.rect(place) {
                Some(rect) if inside.len() == 1 || self.joins(rect, &inside) => {
                    cells.push(Filled::new(rect, &inside));
                }
                _ => self.loose.extend(inside),
            }
        }
        (cells, self.loose)
    }
}
