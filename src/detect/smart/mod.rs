//! The merge algorithm without its mistakes.

mod bridges;
mod groups;
mod nesting;
mod piece;
mod tiles;
mod waists;

use super::grid::Lattice;
use super::sheet::Sheet;
use super::{DetectError, Detected, Settings, islands};
use crate::base::Progress;
use piece::Piece;

pub(super) fn boxes(
    sheet: &Sheet,
    settings: &Settings,
    progress: &Progress,
) -> Result<Vec<Detected>, DetectError> {
    let off = |name: &str| std::env::var("OFF").is_ok_and(|off| off.contains(name));
    if let Some(lattice) = Lattice::infer(sheet).filter(|l| l.has_guides) {
        return Ok(lattice
            .cells()
            .filter_map(|cell| sheet.mask.content(cell))
            .map(Detected::sure)
            .collect());
    }
    let mut todo: Vec<Piece> = Vec::new();
    islands::label(&sheet.mask, |piece| todo.push(piece));
    let mut pieces = Vec::new();
    while let Some(piece) = todo.pop() {
        let parts = (!off("bridges"))
            .then(|| bridges::split(sheet, &piece))
            .flatten()
            .or_else(|| {
                (!off("tiles") && !piece.is_whole)
                    .then(|| tiles::split(sheet, &piece))
                    .flatten()
                    .map(|mut parts| {
                        parts.iter_mut().for_each(|p| p.is_whole = true);
                        parts
                    })
            })
            .or_else(|| {
                (!off("waists") && !piece.is_whole).then(|| waists::split(&piece)).flatten()
            });
        match parts {
            Some(parts) => todo.extend(parts),
            None => pieces.push(piece),
        }
    }
    let pieces = if off("nesting") { pieces } else { nesting::join(pieces) };
    Ok(pieces
        .iter()
        .filter(|p| p.pixels > 2)
        .map(|piece| Detected { rect: piece.rect, unsure: piece.unsure })
        .collect())
}
