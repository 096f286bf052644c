//! What `training/train.py` asks of the detector. See `examples/training_data.rs`.

use super::grid::{self, cells};
use super::model::{FEATURE_NAMES, Model};
use super::sheet::Sheet;
use super::smart::training::{self as tables, Table, row};
use super::{Detector, Settings, backdrop, smart};
use crate::base::{Cancelled, Progress};
use crate::texture::Texture;

/// The start of a model's file.
pub fn feature_names() -> String {
    FEATURE_NAMES.concat().iter().map(|line| format!("{line}\n")).collect()
}

/// The detector with a model that may lack its later networks.
pub struct Trainee(Model);

impl Trainee {
    /// From the bytes of a model's file.
    pub fn new(file: &[u8]) -> Self {
        Self(Model::read(file))
    }

    /// The inputs of the network `screen`, `graph`, `edges` or `grid`, or else the `boxes`.
    pub fn tables(&self, stage: &str, texture: &Texture) -> Result<Vec<Table>, Cancelled> {
        let (settings, progress, networks) =
            (Settings::default(), Progress::default(), &self.0.smart);
        if stage == "boxes" {
            let found = Detector::with_model(texture, &settings, &self.0).run(None, &progress);
            let boxes = found.into_iter().flat_map(|(boxes, _)| boxes);
            return Ok(vec![
                boxes.map(|it| row(it.rect, &[it.unsure.into(), it.confidence.into()])).collect(),
            ]);
        }
        let separation = backdrop::separate(texture, &settings);
        let sheet = &Sheet::new(texture, texture.bounds(), &separation);
        let find = || smart::find(sheet, &settings, networks, &progress);
        match stage {
            "screen" => tables::screen(sheet, networks),
            "graph" => tables::graph(sheet, networks),
            "edges" => tables::edges(sheet, &find()?.chosen),
            _ => find().map(|found| layout_tables(sheet, &found)),
        }
    }
}

/// The features of two layouts or fewer, and then each one's cells after its number.
fn layout_tables(sheet: &Sheet, found: &smart::Found) -> Vec<Table> {
    let (mut features, mut all_cells) = (Table::new(), Table::new());
    for (layout, inputs) in grid::layouts_for_training(sheet, &found.chosen, &found.lattices) {
        let spans = layout.spans(sheet.bounds());
        all_cells.extend(cells(&spans).map(|cell| row(cell, &[features.len() as f32])));
        features.push(inputs);
    }
    vec![features, all_cells]
}
