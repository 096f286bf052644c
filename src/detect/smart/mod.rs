use super::sheet::Sheet;
use super::{Detected, Settings, grid, islands};
use crate::base::{Cancelled, Progress};
use crate::geometry::Rect;

pub(super) fn boxes(
    sheet: &Sheet,
    _: &Settings,
    _: &Progress,
) -> Result<(Vec<Detected>, Vec<grid::Lattice>), Cancelled> {
    let mut found = Vec::new();
    islands::label(&sheet.mask, |island: Rect| found.push(island));
    Ok((found.iter().copied().map(Detected::sure).collect(), grid::lattices(sheet, &found)))
}

pub(super) fn readings(
    sheet: &Sheet,
    settings: &Settings,
    progress: &Progress,
) -> Result<Vec<Detected>, Cancelled> {
    Ok(boxes(sheet, settings, progress)?.0)
}
