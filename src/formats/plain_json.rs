//! The list that `--format json` writes. It names no texture, so that is found by the file's stem.

use super::atlas_frame::{AtlasFrame, StatedPage};
use super::reader::{Pages, Reader, parse_json};
use crate::geometry::OrientedRect;
use serde::Deserialize;
use std::path::Path;

pub static READERS: &[Reader] = &[Reader::Json("images", read)];

#[derive(Deserialize)]
struct Listing {
    images: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    name: String,
    x: f64,
    y: f64,
    width: f64,
    height: f64,
    #[serde(default)]
    x_offset: f64,
    #[serde(default)]
    y_offset: f64,
    oriented: Option<Oriented>,
}

#[derive(Deserialize)]
struct Oriented {
    center: [f64; 2],
    half_extents: [f64; 2],
    degrees: f64,
}

fn read(text: &str, _: &Path) -> Pages {
    let frames = parse_json::<Listing>(text)?.images.into_iter().map(|entry| AtlasFrame {
        name: entry.name,
        corner: [entry.x, entry.y],
        size: [entry.width, entry.height],
        margin: [entry.x_offset, entry.y_offset],
        oriented: entry.oriented.map(|Oriented { center, half_extents, degrees }| {
            OrientedRect { center, half_extents, degrees }.moved(-entry.x, -entry.y)
        }),
        ..AtlasFrame::default()
    });
    Ok(vec![StatedPage { frames: frames.collect(), ..StatedPage::default() }])
}
