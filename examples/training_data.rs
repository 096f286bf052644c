//! Runs the detector for `training/train.py`: `training_data STAGE MODEL < paths of textures`.
//!
//! For each texture it writes the stage's tables as little-endian `f32`: the numbers of rows and of
//! columns, and then the rows. With no arguments it prints the names of the features.

use atlasbox::Texture;
use atlasbox::training::{Trainee, feature_names};
use rayon::prelude::*;
use std::error::Error;
use std::io::Write;

fn main() -> Result<(), Box<dyn Error>> {
    let mut out = std::io::stdout().lock();
    let [_, stage, model] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Ok(out.write_all(feature_names().as_bytes())?);
    };
    let trainee = Trainee::new(&std::fs::read(model)?);
    let bytes_of = |texture: Texture| {
        let mut numbers = Vec::new();
        for rows in trainee.tables(stage, &texture).expect("nothing cancels it") {
            numbers.extend([rows.len() as f32, rows.first().map_or(0, Vec::len) as f32]);
            numbers.extend(rows.concat());
        }
        Vec::from_iter(numbers.into_iter().flat_map(f32::to_le_bytes))
    };
    let paths = std::io::stdin().lines().collect::<Result<Vec<_>, _>>()?;
    for paths in paths.chunks(64) {
        let all = paths.par_iter().map(|path| Texture::open(path).map(bytes_of));
        all.collect::<Result<Vec<_>, _>>()?.iter().try_for_each(|bytes| out.write_all(bytes))?;
    }
    Ok(out.flush()?)
}
