use super::Failure;
use super::output::{Output, note, open_imageset};
use super::values::Cegui;
use crate::imageset::{convert, json, render};
use std::path::PathBuf;

/// Write an imageset for another CEGUI version or another engine
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  atlasbox convert Old.imageset --cegui 0.8 -o New.imageset
  atlasbox convert Skin.imageset --format json")]
pub struct Convert {
    /// The imageset to read
    imageset: PathBuf,
    #[command(flatten)]
    output: Output,
    /// The CEGUI version to write for [default: the file's own]
    #[arg(long)]
    cegui: Option<Cegui>,
    /// What to write
    #[arg(long, default_value = "imageset")]
    format: Target,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    Imageset,
    Json,
}

impl Convert {
    pub(super) fn run(self) -> Result<(), Failure> {
        let mut set = open_imageset(&self.imageset)?;
        if let Some(version) = self.cegui {
            let notes;
            (set, notes) = convert(&set, version.into());
            notes.iter().for_each(|text| note(&self.imageset, text));
        }
        let text = match self.format {
            Target::Imageset => render(&set).text,
            Target::Json => json::write(&set.images),
        };
        Ok(self.output.write(&text)?)
    }
}
