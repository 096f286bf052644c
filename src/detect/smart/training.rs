//! The inputs of `smart`'s networks, as tables for training.

use super::edges::{self, SIDES};
use super::line_counts::LineCounts;
use super::summary::SheetSummary;
use super::{Networks, context, islands_of, propose};
use crate::base::{Cancelled, Progress};
use crate::detect::sheet::Sheet;
use crate::detect::{Detected, Settings};
use crate::geometry::{Rect, RectIndex};

pub type Table = Vec<Vec<f32>>;

/// A box's left, top, right and bottom edge, and then `rest`.
pub fn row(rect: Rect, rest: &[f32]) -> Vec<f32> {
    [&[rect.x, rect.y, rect.right(), rect.bottom()].map(|edge| edge as f32), rest].concat()
}

fn summary_of<'a>(sheet: &'a Sheet<'a>) -> Result<SheetSummary<'a>, Cancelled> {
    let (settings, progress) = (Settings::default(), Progress::default());
    let (lines, islands) =
        (LineCounts::of(sheet, &progress)?, islands_of(sheet, &settings, &progress)?);
    SheetSummary::of(sheet, lines, &islands, &settings, &progress)
}

/// Every candidate with its first chance and its features.
pub fn screen(sheet: &Sheet, networks: &Networks) -> Result<Vec<Table>, Cancelled> {
    let all =
        propose::candidates(&summary_of(sheet)?, &networks.screen, 0.0, &Progress::default())?;
    let rows = all.iter().map(|it| row(it.rect, &[&[it.chances.image], &it.features[..]].concat()));
    Ok(vec![rows.collect()])
}

/// The nodes with their features, the links as `node, relation, from, weight`, and the groups.
pub fn graph(sheet: &Sheet, networks: &Networks) -> Result<Vec<Table>, Cancelled> {
    let (summary, progress) = (summary_of(sheet)?, Progress::default());
    let mut candidates =
        propose::candidates(&summary, &networks.screen, propose::HOPELESS, &progress)?;
    let context::Graph { nodes, places } =
        context::graph(&summary, &networks.screen, &mut candidates, &progress)?;
    let features =
        nodes.iter().zip(places).map(|(node, at)| row(candidates[at].rect, &node.features));
    let links = nodes.iter().enumerate().flat_map(|(number, node)| {
        node.links
            .iter()
            .map(move |it| vec![number as f32, it.relation as f32, it.node as f32, it.weight])
    });
    let groups =
        nodes.iter().map(|node| node.groups.map(|(group, weight)| [group as f32, weight]).concat());
    Ok(vec![features.collect(), links.collect(), groups.collect()])
}

/// Each edge of `boxes` that is in doubt, with its side's number and its features.
pub fn edges(sheet: &Sheet, boxes: &[Detected]) -> Result<Vec<Table>, Cancelled> {
    let (summary, index) =
        (summary_of(sheet)?, RectIndex::new(boxes.iter().map(|found| found.rect)));
    let all = (0..boxes.len()).flat_map(|number| (0..SIDES.len()).map(move |side| (number, side)));
    let rows = all.filter_map(|(number, side)| {
        let features = edges::features(&summary, boxes, &index, number, SIDES[side])?;
        Some(row(boxes[number].rect, &[&[side as f32], &features[..]].concat()))
    });
    Ok(vec![rows.collect()])
}
