use super::Failure;
use super::output::{Output, note, print, refuse_existing};
use super::source::Source;
use super::values::{Cegui, EncodingFlag, PageFlag};
use crate::base::files::folder_of;
use crate::base::transaction::{self, FileChange};
use crate::base::words::count;
use crate::base::{FileError, Guard, Progress};
use crate::document::painting::{PageExport, Redrawn};
use crate::formats::{self, AtlasFormat, Redraw, TextureFile};
use crate::imageset::export::json;
use crate::imageset::{Imageset, convert, locate, to_utf8};
use crate::texture::FileKind;
use crate::xml::Encoding;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use std::path::{Path, PathBuf};

/// Write an imageset, or another engine's atlas, for a CEGUI version or another engine
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  atlasbox convert Old.imageset --cegui 0.8 -o New.imageset
  atlasbox convert Skin.imageset --format texturepacker -o skin.json
  atlasbox convert game.atlas --page game2.png -o Game2.imageset")]
pub struct Convert {
    /// An imageset, or a TexturePacker, Aseprite, Starling, libGDX, Spine, cocos2d, Tiled or BMFont file
    #[arg(value_name = "ATLAS")]
    imageset: PathBuf,
    #[command(flatten)]
    output: Output,
    /// The CEGUI version to write for [default: the file's own]
    #[arg(long)]
    cegui: Option<Cegui>,
    /// What to write
    #[arg(long, default_value = "imageset", value_parser = targets())]
    format: Target,
    #[command(flatten)]
    page: PageFlag,
    #[command(flatten)]
    encoding: EncodingFlag,
}

#[derive(Clone, Copy)]
enum Target {
    Imageset,
    Json,
    Atlas(&'static AtlasFormat),
}

fn targets() -> impl TypedValueParser<Value = Target> {
    let own = [
        PossibleValue::new("imageset").help("A CEGUI imageset"),
        PossibleValue::new("json").help("A plain list of the images, for scripts"),
    ];
    let others = formats::ALL.iter().map(|format| {
        PossibleValue::new(format.id).help(format!("{}, for {}", format.title, format.used_by))
    });
    PossibleValuesParser::new(own.into_iter().chain(others)).map(|id| match formats::by_id(&id) {
        Some(format) => Target::Atlas(format),
        None if id == "json" => Target::Json,
        None => Target::Imageset,
    })
}

impl Convert {
    pub(super) fn run(self) -> Result<(), Failure> {
        let source = self.open()?;
        let mut set = source.set.clone();
        if let Some(version) = self.cegui {
            let notes;
            (set, notes) = convert(&set, version.into());
            notes.iter().for_each(|text| note(&self.imageset, text));
        }
        if let Target::Atlas(format) = self.format
            && self.write_pages(format, &set)?
        {
            return Ok(());
        }
        if let Some((path, redrawn)) = self.redrawn(&source, &set)? {
            return Ok(self.write_redrawn(&source, path, redrawn)?);
        }
        if source.stamps.is_none() {
            self.adopt(&source, &mut set)?;
        }
        let text = match self.format {
            Target::Imageset => return Ok(self.write_imageset(&source, &set, Vec::new())?),
            Target::Json => json::write(&set.images),
            Target::Atlas(format) => self.export(format, &source, &set)?,
        };
        Ok(self.output.write(&text, &source.guard())?)
    }

    /// Says whether the set is the first of several pages, which have then been written.
    fn write_pages(&self, format: &AtlasFormat, set: &Imageset) -> Result<bool, FileError> {
        let beside = self.imageset.with_extension(format.extension);
        let output = self.output.path.as_ref();
        let Some(export) =
            PageExport::plan(format, set, &self.imageset, output.unwrap_or(&beside))?
        else {
            return Ok(false);
        };
        match (output, &export.files[..]) {
            (None, [only]) => print(only.new.as_deref().unwrap_or_default())?,
            (None, _) => {
                return Err(FileError::new(
                    &self.imageset,
                    "each of its pages needs a file; name the first with -o",
                ));
            }
            (Some(path), files) => {
                files.iter().try_for_each(|file| refuse_existing(&file.path, self.output.force))?;
                transaction::commit(path, files)?;
            }
        }
        export.notes.iter().for_each(|text| note(&self.imageset, text));
        Ok(true)
    }

    /// The output's path and the set on a new texture, if the target needs one and can have one.
    fn redrawn(
        &self,
        source: &Source,
        set: &Imageset,
    ) -> Result<Option<(&Path, Redrawn)>, FileError> {
        let redraw = match self.format {
            Target::Atlas(format) => format.redraw_for(set),
            Target::Imageset if source.stamps.is_none() => Redraw::for_cegui(set),
            Target::Imageset | Target::Json => None,
        };
        // A device or a pipe has no folder for a texture.
        let file = self.output.path.as_deref().filter(|it| it.is_file() || !it.exists());
        let Some((redraw, path)) = redraw.zip(file) else { return Ok(None) };
        let Ok((_, texture)) = source.texture() else { return Ok(None) };
        Ok(Some((path, Redrawn::of(set, &texture, redraw, path, &Progress::default())?)))
    }

    fn write_redrawn(
        &self,
        source: &Source,
        path: &Path,
        redrawn: Redrawn,
    ) -> Result<(), FileError> {
        if let Target::Atlas(format) = self.format {
            source.guard().allows(path)?;
            refuse_existing(path, self.output.force)?;
            redrawn.export(format, path)?.iter().for_each(|text| note(&self.imageset, text));
        } else {
            self.write_imageset(source, &redrawn.set, Vec::from_iter(redrawn.file))?;
            self.note_what_cegui_ignores(&redrawn.set);
            note(&self.imageset, redrawn.note);
        }
        Ok(())
    }

    fn write_imageset(
        &self,
        source: &Source,
        set: &Imageset,
        others: Vec<FileChange>,
    ) -> Result<(), FileError> {
        let (set, notice) = to_utf8(set);
        notice.iter().for_each(|text| note(&self.imageset, text));
        source.write_with(&set, &self.output, Guard::default(), others)
    }

    /// Makes another engine's atlas fit for where it goes.
    fn adopt(&self, source: &Source, set: &mut Imageset) -> Result<(), FileError> {
        if let Some((out, texture)) = self.output.path.as_ref().zip(source.texture_path()) {
            set.header.imagefile =
                locate::imagefile_from(folder_of(out), &texture, &set.header.imagefile)?;
        }
        if !matches!(self.format, Target::Atlas(_)) {
            self.note_what_cegui_ignores(set);
        }
        Ok(())
    }

    fn note_what_cegui_ignores(&self, set: &Imageset) {
        formats::notes_for_cegui(set).iter().for_each(|text| note(&self.imageset, text));
        let turned =
            Vec::from_iter(set.images.iter().filter(|it| it.turn.is_some()).map(|it| &*it.name));
        if !turned.is_empty() {
            let text = format!(
                "kept {} as on the texture, which `atlasbox pack` turns upright: {}",
                count(turned.len(), "rotated frame"),
                turned.join(", ")
            );
            note(&self.imageset, text);
        }
    }

    fn open(&self) -> Result<Source<'_>, FileError> {
        let source = Source::open_any(&self.imageset, self.encoding, &self.page)?;
        if !source.set.header.is_encoding_in_doubt() {
            return Ok(source);
        }
        // Encoding what may be UTF-8 a second time would garble it for good.
        note(&self.imageset, "until then its names keep their bytes, as UTF-8");
        Source::open(&self.imageset, EncodingFlag { encoding: Some(Encoding::UTF_8) })
    }

    /// These engines look for the texture from the exported file's folder.
    fn export(
        &self,
        format: &AtlasFormat,
        source: &Source,
        set: &Imageset,
    ) -> Result<String, FileError> {
        if let Some(cause) = format.note_on_unsayable(set) {
            source.texture()?;
            let cause = format!("{cause}; write to a file with -o, which gets a new texture");
            return Err(FileError::new(&self.imageset, cause));
        }
        let folder = folder_of(self.output.path.as_ref().unwrap_or(&self.imageset));
        let written = &set.header.imagefile;
        let (imagefile, size, kind) = match source.texture() {
            Ok((path, texture)) => (
                locate::imagefile_from(folder, &path, written)?,
                Some([texture.width(), texture.height()]),
                FileKind::of(&path),
            ),
            Err(_) => {
                note(
                    &self.imageset,
                    "its texture can't be read, so the texture's size is left out",
                );
                (written.clone(), None, None)
            }
        };
        let (text, notes) = format.export(set, TextureFile { path: &imagefile, size, kind });
        notes.iter().for_each(|text| note(&self.imageset, text));
        Ok(text)
    }
}
