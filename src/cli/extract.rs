use super::Failure;
use super::output::{note, tell};
use super::source::Source;
use super::values::{EncodingFlag, PageFlag, background};
use crate::base::words::count;
use crate::base::{FileError, Progress};
use crate::detect::matte::Matting;
use crate::imageset::export::pictures::Extraction;
use crate::project::refuse_needed_textures;
use crate::texture::Background;
use std::path::PathBuf;

/// Write each image of an imageset, or of another engine's atlas, as an upright PNG
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  atlasbox extract Skin.imageset -o pieces
  atlasbox extract hero.plist --untrim -o frames
  atlasbox extract Old.imageset --key-colour ff00ff -o pieces")]
pub struct Extract {
    /// An imageset, or a file that `convert` reads
    #[arg(value_name = "ATLAS")]
    imageset: PathBuf,
    /// The folder to write to; it is made if need be
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    /// Restore offsets and trimmed margins, so that an animation's frames line up
    #[arg(long)]
    untrim: bool,
    /// Make exactly this colour transparent. auto finds the background, clears its noise too, and gives soft edges their alpha
    #[arg(long, alias = "key-color", default_value = "none", value_name = "auto|none|RRGGBB", value_parser = background)]
    key_colour: Background,
    /// How far a channel may be from the key colour's, 0 to 255 [default: 0, or with auto the measured noise]
    #[arg(long, value_name = "N", requires = "key_colour")]
    tolerance: Option<u8>,
    #[command(flatten)]
    page: PageFlag,
    #[command(flatten)]
    encoding: EncodingFlag,
}

impl Extract {
    pub(super) fn run(self) -> Result<(), Failure> {
        let source = Source::open_any(&self.imageset, self.encoding, &self.page)?;
        let (_, mut texture) = source.texture()?;
        if source.set.header.extras.is_premultiplied {
            texture.make_straight();
        }
        match self.key_colour {
            Background::None => {}
            Background::Colour(colour) => {
                texture = texture.keyed_out(colour, self.tolerance.unwrap_or(0));
            }
            Background::Auto => {
                let matting = Matting { tolerance: self.tolerance, ..Matting::default() };
                match matting.apply(&texture, &Progress::default()) {
                    Ok(Some(cleared)) => texture = cleared,
                    _ => note(&self.imageset, "no background was found, so none was cleared"),
                }
            }
        }
        let extraction = Extraction::plan(&source.set.images, &texture, &self.output, self.untrim);
        if let Some(path) = extraction.existing().next().filter(|_| !self.force) {
            return Err(FileError::new(path, "the file exists; add --force to replace it").into());
        }
        let guard = source.guard();
        extraction.existing().try_for_each(|path| guard.allows(path))?;
        refuse_needed_textures(extraction.existing())?;
        extraction.run(&texture, &guard, &Progress::default())?;
        extraction.notes.iter().for_each(|text| note(&self.imageset, text));
        let files = count(extraction.files.len(), "file");
        tell(format_args!("wrote {files} to {}", self.output.display()));
        Ok(())
    }
}
