use super::Failure;
use super::output::Output;
use crate::base::{FileError, Guard};
use crate::geometry::{OrientedBox, mesh};
use std::path::PathBuf;

/// Fit a box at any angle round a mesh or a cloud of points
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  atlasbox obb sword.obj
  atlasbox obb rock.stl --format obj -o rock-box.obj")]
pub struct Obb {
    /// An OBJ or STL file, or lines of x y z
    file: PathBuf,
    #[command(flatten)]
    output: Output,
    /// How the box is fitted
    #[arg(long, default_value = "tight")]
    method: Method,
    /// What to write
    #[arg(long, default_value = "json")]
    format: Target,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    /// Nearly the least volume
    Tight,
    /// Along the principal axes: quicker, and can be loose
    Pca,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    /// Its center, axes, half_extents and volume
    Json,
    /// A mesh of the box, to view beside the model
    Obj,
}

impl Obb {
    pub(super) fn run(self) -> Result<(), Failure> {
        let points = mesh::read_points(&self.file)?;
        let fitted = match self.method {
            Method::Tight => OrientedBox::tight(&points),
            Method::Pca => OrientedBox::pca(&points),
        };
        let fitted = fitted.map_err(|cause| FileError::new(&self.file, cause))?;
        let text = match self.format {
            Target::Json => json(&fitted),
            Target::Obj => obj(&fitted),
        };
        Ok(self.output.write(&text, &Guard::of([&self.file], "the mesh"))?)
    }
}

fn json(fitted: &OrientedBox) -> String {
    let OrientedBox { center, axes, half_extents } = fitted;
    let fields = serde_json::json!({
        "center": center, "axes": axes, "half_extents": half_extents, "volume": fitted.volume(),
    });
    format!("{fields}\n")
}

fn obj(fitted: &OrientedBox) -> String {
    // Anticlockwise from outside, by the numbering of `corners`.
    const FACES: &str = "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n";
    let corners = fitted.corners().map(|[x, y, z]| format!("v {x} {y} {z}\n")).concat();
    format!("o box\n{corners}{FACES}")
}
