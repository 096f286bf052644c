use super::Failure;
use super::output::Output;
use super::values::ArtFlags;
use crate::base::{FileError, Guard};
use crate::detect::{Method, Settings, VoxelSweep, art_rule};
use crate::geometry::Cuboid;
use crate::texture::Texture;
use std::path::PathBuf;

/// Box the solid cells of a volume, given as a stack of pictures
#[derive(clap::Args)]
#[command(after_help = "\
The first slice has z = 0. It also decides what --background auto means.

Example:
  atlasbox voxels scan/slice-*.png --background 000000")]
pub struct Voxels {
    /// Pictures of one size, in order
    #[arg(required = true, value_name = "SLICE")]
    slices: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    art: ArtFlags,
}

impl Voxels {
    pub(super) fn run(self) -> Result<(), Failure> {
        let settings = Settings { method: Method::Merge, ..self.art.settings() };
        let mut sweep = VoxelSweep::default();
        let mut first = None;
        let bar = indicatif::ProgressBar::new(self.slices.len() as u64);
        for (z, path) in (0..).zip(bar.wrap_iter(self.slices.iter())) {
            let slice = Texture::open(path)?;
            let (bounds, rule) =
                *first.get_or_insert_with(|| (slice.bounds(), art_rule(&slice, &settings)));
            if slice.bounds() != bounds {
                let cause = format!(
                    "it is {}×{}, but the first slice is {}×{}; give slices of one size",
                    slice.width(),
                    slice.height(),
                    bounds.width,
                    bounds.height
                );
                return Err(FileError::new(path, cause).into());
            }
            let mask = rule.mask(&slice, bounds);
            bounds.rows().for_each(|y| sweep.take_row(mask.runs(y), y, z));
            sweep.end_slice(z);
        }
        bar.finish_and_clear();
        Ok(self.output.write(&json(&sweep.finish()), &Guard::of(&self.slices, "a slice"))?)
    }
}

fn json(boxes: &[Cuboid]) -> String {
    let entries = boxes.iter().map(|Cuboid { x, y, z, width, height, depth }| {
        format!(r#"{{"x":{x},"y":{y},"z":{z},"width":{width},"height":{height},"depth":{depth}}}"#)
    });
    format!("{{\"boxes\":[{}]}}\n", entries.collect::<Vec<_>>().join(","))
}
