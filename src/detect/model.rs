//! The trained networks. Their file starts with the names of their features, a line for each group.

use super::grid::LayoutFeatures;
use super::network::Network;
use super::smart::{self, GraphNetwork};
use std::sync::LazyLock;

const FILE: &[u8] = include_bytes!("model.bin");

pub(super) const FEATURE_NAMES: [&[&str]; 4] = {
    let [screen, context, edge] = smart::FEATURE_NAMES;
    [screen, context, edge, &[LayoutFeatures::NAMES]]
};

pub(super) static TRAINED: LazyLock<Model> = LazyLock::new(|| Model::read(FILE));

const _: () = assert!(
    cfg!(feature = "training") || after_names(FILE).is_some(),
    "model.bin was trained on other features; run training/train.py"
);

pub(super) struct Model {
    pub smart: smart::Networks,
    /// Says whether a layout's cells are the sheet's.
    pub grid: Network,
}

impl Model {
    /// In training, the later networks may be missing.
    pub fn read(file: &[u8]) -> Self {
        let bytes = &mut after_names(file).unwrap_or_default();
        let (screen, context) = (Network::read(bytes), GraphNetwork::read(bytes));
        let smart = smart::Networks { screen, context, edge: Network::read(bytes) };
        Self { smart, grid: Network::read(bytes) }
    }
}

/// `None` if the file names other features.
const fn after_names(mut file: &[u8]) -> Option<&[u8]> {
    let mut lists = FEATURE_NAMES.as_slice();
    while let [list, other_lists @ ..] = lists {
        let mut lines = *list;
        while let [line, other_lines @ ..] = lines {
            let Some([b'\n', rest @ ..]) = strip_prefix(file, line.as_bytes()) else { return None };
            (file, lines) = (rest, other_lines);
        }
        lists = other_lists;
    }
    Some(file)
}

const fn strip_prefix<'a>(mut bytes: &'a [u8], mut prefix: &[u8]) -> Option<&'a [u8]> {
    while let ([byte, rest @ ..], [wanted, others @ ..]) = (bytes, prefix) {
        if *byte != *wanted {
            return None;
        }
        (bytes, prefix) = (rest, others);
    }
    if prefix.is_empty() { Some(bytes) } else { None }
}
