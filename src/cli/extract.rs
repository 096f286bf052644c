use super::Failure;
use super::output::{note, tell};
use super::source::Source;
use super::values::EncodingFlag;
use crate::base::words::count;
use crate::base::{FileError, Progress};
use crate::imageset::export::pictures::Extraction;
use std::path::PathBuf;

/// Write each image of an imageset as a PNG
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  atlasbox extract Skin.imageset -o pieces")]
pub struct Extract {
    /// The imageset to read
    imageset: PathBuf,
    /// The folder to write to; it is made if need be
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    encoding: EncodingFlag,
}

impl Extract {
    pub(super) fn run(self) -> Result<(), Failure> {
        let source = Source::open(&self.imageset, self.encoding)?;
        let (_, texture) = source.texture()?;
        let extraction = Extraction::plan(source.set.images.iter(), &texture, &self.output);
        if let Some(path) = extraction.existing().next().filter(|_| !self.force) {
            return Err(FileError::new(path, "the file exists; add --force to replace it").into());
        }
        extraction.run(&texture, &source.guard(), &Progress::default())?;
        extraction.notes.iter().for_each(|text| note(&self.imageset, text));
        let files = count(extraction.files.len(), "file");
        tell(format_args!("wrote {files} to {}", self.output.display()));
        Ok(())
    }
}
