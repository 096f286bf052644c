use super::Failure;
use super::output::{clear_for_imageset, refuse_unforced, tell};
use super::source::with_advice;
use super::values::{Cegui, EncodingFlag};
use crate::base::files::{file_stem, folder_of, same_file};
use crate::base::transaction::FileChange;
use crate::base::words::count;
use crate::base::{FileError, Guard, Progress, limits};
use crate::document::painting::gather::Gathering;
use crate::imageset::locate::{as_imagefile, find_texture};
use crate::imageset::{self, Format, Header, Imageset, convert, names, store};
use crate::pack::{Packing, sheet_file};
use crate::project::{Dependent, DependentSearch};
use crate::texture::{FileKind, Texture};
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
        let skipped = Some(png.as_path()).filter(|png| sheet_file::is_marked(png));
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
        let old = self
            .output
            .is_file()
            .then(|| imageset::open_as(&self.output, self.encoding.encoding).ok());
        let old = old.flatten().map(|opened| opened.set.header);
        // The game knows the set by the name that it has.
        let name = old.as_ref().map(|old| old.name.clone()).filter(|name| !name.is_empty());
        let name = names::made_fit(&name.unwrap_or(file_stem(&self.output)), format);
        let mut set = Imageset::new(&name, &imagefile);
        (set.header.scaling, set.images) = (gathered.scaling.unwrap_or(set.header.scaling), images);
        let (set, notes) = convert(&set, format);

        clear_for_imageset(&set, &self.output, &inputs, self.force)?;
        refuse_unforced(&png, self.force)?;
        self.refuse_harm(&png, &texture, old.as_ref())?;
        let change = FileChange {
            old: std::fs::read(&png).ok(),
            new: Some(sheet_file::marked_png(&texture)),
            path: png,
        };
        store::save_with(&set, &self.output, None, self.force, vec![change])?;
        let notes = gathered
            .notes
            .into_iter()
            .chain(notes.iter().map(|it| FileError::new(&self.output, it)));
        notes.for_each(|note| tell(format_args!("note: {note}")));
        let (images, [width, height]) = (count(set.images.len(), "image"), texture.size());
        tell(format_args!("packed {images} into {imagefile}, {width}×{height}"));
        Ok(())
    }

    /// `--force` is about the two files, and not about others that depend on them.
    fn refuse_harm(
        &self,
        png: &Path,
        new: &Texture,
        old_set: Option<&Header>,
    ) -> Result<(), FileError> {
        let (own, encoding) = (Some(self.output.clone()), self.encoding.encoding);
        let search = DependentSearch { own, encoding, ..DependentSearch::default() };
        let old_texture =
            old_set.and_then(|old| find_texture(&old.imagefile, folder_of(&self.output)));
        let other_texture =
            old_texture.as_ref().map(|it| it.path.clone()).filter(|it| !same_file(it, png));
        let is_sets_own =
            old_texture.is_some() && other_texture.is_none() || sheet_file::is_marked(png);
        for file in other_texture.into_iter().chain(png.is_file().then(|| png.to_owned())) {
            let (old, mut dependents) = (Texture::open(&file).ok(), search.run(&file));
            dependents.retain(|it| {
                (file == png || it.follows_set)
                    && old.as_ref().is_none_or(|old| it.is_harmed(old, new))
            });
            if !dependents.is_empty() {
                let names = Dependent::names(&dependents);
                let cause = format!("it is also the texture of {names}; pack under another name");
                return Err(FileError::new(&file, cause));
            }
        }
        if !is_sets_own && FileKind::of(png).is_some() {
            let cause =
                "this picture is not the set's texture; remove it, or pack under another name";
            return Err(FileError::new(png, cause));
        }
        Ok(())
    }
}
