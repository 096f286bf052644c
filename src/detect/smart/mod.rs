//! The merge algorithm without its mistakes: islands are cut where they hold several icons, and
//! joined where they are one. Each file is a stage; `docs/detection.md` shows them at work.

mod bridges;
mod cells;
mod fragments;
mod groups;
mod nesting;
mod piece;
mod ringing;
mod seams;
mod soft_edges;
mod specks;
mod steps;
mod tiles;
mod waists;

use super::grid::{self, Layout};
use super::sheet::Sheet;
use super::{DetectError, Detected, Settings, islands};
use crate::base::{Cancelled, Progress, limits};
use crate::geometry::{Axis, Rect, sort_in_reading_order};
use crate::texture::Background;
use piece::Piece;
use rayon::prelude::*;

/// Joining can't bring more islands than this down to the limit on boxes in reasonable time.
const MOST_ISLANDS: usize = 4 * limits::IMAGES;

pub(super) fn boxes(
    sheet: &Sheet,
    settings: &Settings,
    progress: &Progress,
) -> Result<Vec<Detected>, DetectError> {
    let pieces = islands_of(sheet, settings)?;
    progress.reach(0.4)?;
    let is_opaque = matches!(&pieces[..], [all] if all.pixels == sheet.bounds().area())
        || sheet.interest.background.is_some();
    let layout = Layout::infer(sheet, &Vec::from_iter(pieces.iter().map(|piece| piece.rect)));
    // Where glows join a few icons, lines that miss them all are easily found by chance.
    let layout = layout.filter(|layout| {
        is_opaque
            || !layout.is_small()
            || pieces.iter().all(|piece| bridges::split(sheet, piece).is_none())
    });
    progress.reach(0.5)?;
    let mut boxes = match &layout {
        Some(Layout::Guided(spans)) => {
            let mut boxes = cells::between_guides(sheet, spans);
            let grid = Rect::around(grid::cells(spans)).unwrap_or_default();
            let outside = pieces.into_iter().filter(|piece| !piece.rect.overlaps(grid)).collect();
            boxes.extend(finish(sheet, settings, nesting::join(outside)));
            boxes
        }
        Some(Layout::Even(lines)) => {
            let icons = nesting::join(cells::gather(sheet, *lines, pieces));
            let mut boxes = finish(sheet, settings, icons);
            if sheet.interest.background.is_some() {
                cells::fill_out(sheet, *lines, &mut boxes);
            }
            boxes
        }
        None => {
            let pieces = separate(sheet, pieces, is_opaque, progress)?;
            if settings.background == Background::Auto
                && is_opaque
                && is_one_picture(sheet, &pieces)
            {
                return Ok(vec![Detected::sure(sheet.bounds())]);
            }
            let mut pieces = nesting::join(pieces);
            progress.reach(0.8)?;
            if settings.gap.is_none() {
                let usual = specks::usual_side(&pieces);
                pieces = nesting::join(fragments::join(pieces, usual));
            }
            finish(sheet, settings, pieces)
        }
    };
    if is_opaque && layout.is_some() && boxes.len() <= limits::IMAGES {
        sort_in_reading_order(&mut boxes, |found| found.rect);
        cells::drop_blanks(sheet, &mut boxes);
    }
    Ok(boxes)
}

fn islands_of(sheet: &Sheet, settings: &Settings) -> Result<Vec<Piece>, DetectError> {
    let mut pieces = Vec::new();
    let mut least_side = 0;
    islands::label(&sheet.mask, |piece: Piece| {
        if pieces.len() == MOST_ISLANDS && least_side == 0 {
            // On so noisy a sheet, the least size has to apply before any joining.
            least_side = settings.min_size.unwrap_or(0).max(1).into();
            pieces.retain(|piece: &Piece| piece.rect.longer_side() >= least_side);
        }
        if piece.rect.longer_side() >= least_side && pieces.len() <= MOST_ISLANDS {
            pieces.push(piece);
        }
    });
    if pieces.len() > MOST_ISLANDS { Err(DetectError::TooManyBoxes) } else { Ok(pieces) }
}

/// Cuts each island until no stage finds anything more to cut.
fn separate(
    sheet: &Sheet,
    islands: Vec<Piece>,
    is_opaque: bool,
    progress: &Progress,
) -> Result<Vec<Piece>, Cancelled> {
    let split = |piece: &Piece, is_island: bool| {
        let is_packed = (is_opaque || piece.is_chunky())
            && is_island
            && 8 * piece.pixels >= sheet.bounds().area();
        let by_outline = |axis| {
            let contact = piece.contact(&sheet.mask, axis);
            waists::split(piece, axis, &contact)
                .or_else(|| steps::split(sheet, piece, axis, &contact))
        };
        (!is_opaque)
            .then(|| bridges::split(sheet, piece))
            .flatten()
            .or_else(|| tiles::split(sheet, piece))
            .or_else(|| Axis::BOTH.into_iter().find_map(by_outline))
            .or_else(|| is_packed.then(|| seams::split(sheet, piece)).flatten())
    };
    let parts_of = |island: Piece| {
        let Some(mut todo) = split(&island, true) else { return vec![island] };
        let mut parts = Vec::new();
        while let Some(part) = todo.pop() {
            match (!part.is_whole && !progress.is_cancelled())
                .then(|| split(&part, false))
                .flatten()
            {
                Some(smaller) => todo.extend(smaller),
                None => parts.push(part),
            }
        }
        parts
    };
    let pieces = islands
        .into_par_iter()
        .filter(|_| !progress.is_cancelled())
        .flat_map_iter(parts_of)
        .collect();
    progress.reach(0.7).map(|()| pieces)
}

/// Whether what passed for the background is only a flat part of a picture, such as its sky.
fn is_one_picture(sheet: &Sheet, pieces: &[Piece]) -> bool {
    let Some(main) = pieces.iter().max_by_key(|piece| piece.pixels) else { return false };
    let (rect, bounds): (Rect, _) = (main.rect, sheet.bounds());
    let sides = [
        rect.x == 0,
        rect.y == 0,
        rect.right() == bounds.right(),
        rect.bottom() == bounds.bottom(),
    ];
    sides.into_iter().filter(|&is_reached| is_reached).count() >= 3
        && 4 * main.pixels >= 3 * pieces.iter().map(|piece| piece.pixels).sum::<i64>()
}

fn finish(sheet: &Sheet, settings: &Settings, mut pieces: Vec<Piece>) -> Vec<Detected> {
    if let Some(gap) = settings.gap {
        pieces = fragments::join_within(pieces, gap.into());
    }
    let usual = specks::usual_side(&pieces);
    let is_kept = |piece: &&Piece| match settings.min_size {
        Some(least) => piece.rect.longer_side() >= least.into(),
        None => !specks::is_speck(sheet, piece, usual),
    };
    let edged = |rect: Rect| match sheet.interest.background {
        None if settings.alpha.is_none() => soft_edges::include(sheet, rect),
        Some(_) if settings.tolerance.is_none() => ringing::exclude(sheet, rect),
        _ => rect,
    };
    let boxed = |piece: &Piece| Detected { rect: edged(piece.rect), unsure: piece.unsure };
    pieces.par_iter().filter(is_kept).map(boxed).collect()
}

#[cfg(test)]
mod tests;
