use super::Failure;
use super::output::{clear_for_imageset, refuse_unforced, tell};
use super::source::with_advice;
use super::values::{Cegui, EncodingFlag};
use crate::base::files::{file_stem, folder_of, same_file};
use crate::base::transaction::{self, FileChange};
use crate::base::words::count;
use crate::base::{FileError, Guard, Progress, limits};
use crate::document::painting::gather::Gathering;
use crate::document::painting::link::{Link, Page, Plan, Scan, new_page};
use crate::document::painting::pages;
use crate::document::{Art, Content};
use crate::imageset::locate::{as_imagefile, find_texture};
use crate::imageset::{self, Format, Header, Image, Imageset, Scaling, convert, names, store};
use crate::pack::{Packing, sheet_file};
use crate::project::{Dependent, DependentSearch};
use crate::texture::{ArtRule, FileKind, Texture};
use crate::xml::Encoding;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Pack pictures into a new texture, and write its imageset
#[derive(clap::Args)]
#[command(after_help = "\
An image is named after its file. The texture is a PNG with the imageset's stem, beside it.

Examples:
  atlasbox pack icons -o Icons.imageset
  atlasbox pack art -o Items.imageset --link --max-size 1024 --pages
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
    /// Cut off clear edges, and set the offsets. An alpha up to ALPHA counts as clear
    #[arg(long, value_name = "ALPHA", num_args = 0..=1, require_equals = true, default_missing_value = "0")]
    trim: Option<u8>,
    /// Make the texture's sides powers of two
    #[arg(long)]
    power_of_two: bool,
    /// The longest side that the texture may have
    #[arg(long, default_value_t = limits::TEXTURE_SIDE, value_name = "N",
        value_parser = clap::value_parser!(u32).range(1..=i64::from(limits::TEXTURE_SIDE)))]
    max_size: u32,
    /// Put what --max-size can't hold into further sets, NAME_2.imageset and so on
    #[arg(long)]
    pages: bool,
    /// Remember the sources and these settings, for `atlasbox sync`
    #[arg(long)]
    link: bool,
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
        let (progress, encoding) = (Progress::default(), self.encoding.encoding);
        let skipped = Some(png.as_path()).filter(|png| sheet_file::is_marked(png));
        let gathering = Gathering { format, encoding, skipped, trim: self.trim };
        let gathered = gathering.run(&self.sources, &progress).map_err(with_advice)?;
        let packing = Packing {
            padding: self.padding,
            extrusion: self.extrude,
            trim: self.trim,
            is_power_of_two: self.power_of_two,
            max_size: self.max_size,
            has_pages: self.pages,
        };
        let (sheets, parted) = pages::pack(gathered.art, packing, &progress)
            .map_err(|cause| FileError::new(&self.output, cause))?;
        let (first, lost) = self.first_header(gathered.scaling, &sheets[0].1);
        let mut notes = gathered.notes;
        notes.extend(
            lost.into_iter()
                .chain(parted.iter().map(|name| format!("no one page has room for all of {name}")))
                .map(|it| FileError::new(&self.output, it)),
        );

        let mut inputs = Guard::of(&gathered.files, "a source");
        let (mut files, mut written, mut linked) = (Vec::new(), Vec::new(), Vec::new());
        let page_count = sheets.len();
        for (index, sheet) in sheets.into_iter().enumerate() {
            let (path, texture) = (pages::path_of(&self.output, index), Arc::new(sheet.0.clone()));
            let (set, png) = new_page(&first, index, &path, sheet);
            as_imagefile(Path::new(png.path.file_name().unwrap_or_default()))
                .map_err(|cause| FileError::new(&png.path, cause))?;
            inputs.allows(&png.path)?;
            inputs.protect(&png.path, "the texture");
            clear_for_imageset(&set, &path, &inputs, self.force)?;
            refuse_unforced(&png.path, self.force)?;
            self.refuse_harm(&path, &png.path, &texture)?;
            files.push(png);
            files.extend(store::changes(&set, &path, None)?.0);
            let (images, [width, height]) = (count(set.images.len(), "image"), texture.size());
            written
                .push(format!("packed {images} into {}, {width}×{height}", set.header.imagefile));
            let art = Art { texture, rule: ArtRule::default() };
            linked.extend(
                self.link
                    .then(|| Page::new(Content::new(set).into(), None, &art, (&path, None), None)),
            );
        }
        files.extend(self.link_file(packing, page_count, &linked, &mut notes)?);
        transaction::commit(&self.output, &files)?;
        notes.iter().for_each(|note| tell(format_args!("note: {note}")));
        written.iter().for_each(tell);
        Ok(())
    }

    fn old_header(&self, imageset: &Path) -> Option<Header> {
        imageset
            .is_file()
            .then(|| {
                imageset::open_as(imageset, Encoding::needed_for(imageset, self.encoding.encoding))
                    .ok()
            })?
            .map(|it| it.set.header)
    }

    /// What the first page is called and how it is scaled, and notes on what its format can't hold.
    fn first_header(&self, scaling: Option<Scaling>, images: &[Image]) -> (Header, Vec<String>) {
        // The game knows the set by the name that it has.
        let name =
            self.old_header(&self.output).map(|old| old.name).filter(|name| !name.is_empty());
        let mut set = Imageset::new(
            &names::made_fit(&name.unwrap_or(file_stem(&self.output)), self.cegui.into()),
            "",
        );
        (set.header.scaling, set.images) = (scaling.unwrap_or(set.header.scaling), images.to_vec());
        let (set, notes) = convert(&set, self.cegui.into());
        (set.header, notes)
    }

    /// The link file has the sources if they are to be linked, and otherwise only counts the pages.
    fn link_file(
        &self,
        packing: Packing,
        pages: usize,
        linked: &[Page],
        notes: &mut Vec<FileError>,
    ) -> Result<Option<FileChange>, FileError> {
        let old = Link::of(&self.output)
            .ok()
            .flatten()
            .filter(|(_, page)| *page == 0)
            .map(|(link, _)| link);
        let stale = old.iter().flat_map(|it| it.page_paths().skip(pages)).filter(|it| it.exists());
        notes.extend(stale.map(|path| {
            FileError::new(&path, "this page is needed no more, and was left as it is")
        }));
        let link =
            Link::new(&self.output, if self.link { &self.sources } else { &[] }, packing, pages)?;
        let change = if self.link {
            let (progress, scan) = (Progress::default(), Scan::of(&link, &Progress::default())?);
            Plan::of(&link, &scan, linked, &progress)
                .map_err(with_advice)?
                .apply(|_| false, &progress)?
                .link
                .to_change()
        } else if pages > 1 {
            link.to_change()
        } else {
            old.as_ref().map(Link::to_removal)
        };
        if !self.link && old.is_some_and(|it| !it.sources.is_empty()) {
            notes.push(FileError::new(
                &self.output,
                "it is linked to its pictures no more; pack it with --link for that",
            ));
        }
        change.iter().try_for_each(|it| refuse_unforced(&it.path, self.force))?;
        Ok(change)
    }

    /// `--force` is about the two files, and not about others that depend on them.
    fn refuse_harm(&self, imageset: &Path, png: &Path, new: &Texture) -> Result<(), FileError> {
        let (own, encoding) = (Some(imageset.to_owned()), self.encoding.encoding);
        let search = DependentSearch { own, encoding, ..DependentSearch::default() };
        let old_texture = self
            .old_header(imageset)
            .and_then(|old| find_texture(&old.imagefile, folder_of(imageset)));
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
