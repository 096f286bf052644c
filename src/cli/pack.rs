use super::Failure;
use super::output::{clear_for_imageset, refuse_existing, tell};
use super::source::with_advice;
use super::values::{Cegui, EncodingFlag};
use crate::base::files::{file_name, file_stem, folder_of, same_file};
use crate::base::transaction::FileChange;
use crate::base::words::count;
use crate::base::{FileError, Guard, Progress, limits};
use crate::document::painting::gather::Gathering;
use crate::document::painting::neighbours::Search;
use crate::imageset::locate::{as_imagefile, find_texture};
use crate::imageset::{self, Format, Imageset, convert, names, store};
use crate::pack::Packing;
use crate::texture::Texture;
use std::path::{Path, PathBuf};

/// Pack pictures into a new texture, and write its imageset
#[derive(clap::Args)]
#[command(after_help = "\
An image is named after its file. The texture is a PNG with the imageset's stem, beside it.

Examples:
  atlasbox pack icons -o Icons.imageset
  atlasbox pack hero.plist extra.png --trim --power-of-two -o Hero.imageset")]
pub struct Pack {
    /// Pictures, folders of pictures, imagesets or other atlases
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// The imageset to write
    #[arg(short, long, value_name = "IMAGESET")]
    output: PathBuf,
    /// Pixels between images
    #[arg(long, default_value_t = Packing::default().padding, value_name = "N")]
    padding: u8,
    /// Repeat each image's edge this many times round it
    #[arg(long, default_value_t = 0, value_name = "N")]
    extrude: u8,
    /// Cut off clear edges, and set the offsets
    #[arg(long)]
    trim: bool,
    /// Make the texture's sides powers of two
    #[arg(long)]
    power_of_two: bool,
    /// The longest side that the texture may have
    #[arg(long, default_value_t = limits::TEXTURE_SIDE, value_name = "N",
        value_parser = clap::value_parser!(u32).range(1..=i64::from(limits::TEXTURE_SIDE)))]
    max_size: u32,
    /// The CEGUI version to write for
    #[arg(long, default_value = "0.8")]
    cegui: Cegui,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    encoding: EncodingFlag,
}

impl Pack {
    pub(super) fn run(self) -> Result<(), Failure> {
        let (format, png) = (Format::from(self.cegui), self.output.with_extension("png"));
        let (progress, trims) = (Progress::default(), self.trim);
        let skipped = Some(png.as_path()).filter(|png| self.was_packed_before(png));
        let gathering = Gathering { format, encoding: self.encoding.encoding, skipped, trims };
        let gathered = gathering.run(&self.sources, &progress).map_err(with_advice)?;

        let mut inputs = Guard::of(&gathered.files, "a source");
        inputs.allows(&png)?;
        inputs.protect(&png, "the texture");
        let packing = Packing {
            padding: self.padding,
            extrusion: self.extrude,
            trims,
            is_power_of_two: self.power_of_two,
            max_size: self.max_size,
        };
        let packed = gathered.art.pack(packing, [0; 4], &progress);
        let (texture, images) = packed.map_err(|cause| FileError::new(&self.output, cause))?;
        let imagefile = as_imagefile(Path::new(png.file_name().unwrap_or_default()));
        let imagefile = imagefile.map_err(|cause| FileError::new(&png, cause))?;
        let mut set = Imageset::new(&names::made_fit(&file_stem(&self.output), format), &imagefile);
        (set.header.scaling, set.images) = (gathered.scaling.unwrap_or(set.header.scaling), images);
        let (set, notes) = convert(&set, format);

        clear_for_imageset(&set, &self.output, &inputs, self.force)?;
        refuse_existing(&png, self.force)?;
        self.refuse_harm(&png, &texture)?;
        let change =
            FileChange { old: std::fs::read(&png).ok(), new: Some(texture.to_png()), path: png };
        store::save_with(&set, &self.output, None, vec![change])?;
        let notes = gathered
            .notes
            .into_iter()
            .chain(notes.iter().map(|it| FileError::new(&self.output, it)));
        notes.for_each(|note| tell(format_args!("note: {note}")));
        let (images, [width, height]) = (count(set.images.len(), "image"), texture.size());
        tell(format_args!("packed {images} into {imagefile}, {width}×{height}"));
        Ok(())
    }

    fn was_packed_before(&self, png: &Path) -> bool {
        let old = self.output.is_file().then(|| imageset::open(&self.output).ok()).flatten();
        let texture =
            old.and_then(|it| find_texture(&it.set.header.imagefile, folder_of(&self.output)));
        texture.is_some_and(|texture| same_file(&texture.path, png))
    }

    /// `--force` is about the two files, and not about another imageset on the same texture.
    fn refuse_harm(&self, png: &Path, new: &Texture) -> Result<(), FileError> {
        let Ok(old) = Texture::open(png) else { return Ok(()) };
        let search =
            Search { texture: png.to_owned(), own: self.output.clone(), others: Vec::new() };
        let mut imagesets =
            search.run().into_iter().filter(|it| imageset::has_imageset_ending(&it.path));
        imagesets.find(|it| it.is_harmed(&old, new)).map_or(Ok(()), |other| {
            let other = file_name(&other.path);
            Err(FileError::new(
                png,
                format_args!("it is also the texture of {other}; pack under another name"),
            ))
        })
    }
}
