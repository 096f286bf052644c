//! Runs the detector for `training/train.py`: `evidence candidates|boxes MODEL < paths of textures`.
//!
//! For each texture it writes little-endian `f32`: the numbers of rows and of columns, and then
//! the rows. A row is a box's left, top, right and bottom edge. A candidate's evidence follows,
//! or for a chosen box whether it is unsure.

use atlasbox::{Rect, Texture, training};
use rayon::prelude::*;
use std::error::Error;
use std::io::Write;

fn row(rect: Rect, rest: Vec<f32>) -> Vec<f32> {
    let edges = [rect.x, rect.y, rect.right(), rect.bottom()].map(|edge| edge as f32);
    [&edges[..], &rest].concat()
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, what, model] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: evidence candidates|boxes MODEL".into());
    };
    let model = std::fs::read(model)?;
    let rows_of = |texture: Texture| -> Vec<_> {
        if what == "candidates" {
            let candidates = training::evidence(&texture, &model).into_iter();
            return candidates.map(|(rect, evidence)| row(rect, evidence)).collect();
        }
        let boxes = training::boxes(&texture, &model).into_iter();
        boxes.map(|found| row(found.rect, vec![found.unsure.into()])).collect()
    };
    let paths = std::io::stdin().lines().collect::<Result<Vec<_>, _>>()?;
    let mut out = std::io::BufWriter::new(std::io::stdout());
    for paths in paths.chunks(32) {
        let tables = paths.par_iter().map(|path| Texture::open(path).map(rows_of));
        for rows in tables.collect::<Result<Vec<_>, _>>()? {
            let shape = [rows.len(), rows.first().map_or(0, Vec::len)].map(|count| count as f32);
            for number in shape.iter().chain(rows.iter().flatten()) {
                out.write_all(&number.to_le_bytes())?;
            }
        }
    }
    Ok(out.flush()?)
}
