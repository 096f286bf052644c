use super::Failure;
use super::output::{Output, note};
use super::source::Source;
use super::values::{Cegui, EncodingFlag, PageFlag};
use crate::base::files::folder_of;
use crate::base::words::count;
use crate::base::{FileError, Guard};
use crate::formats::{self, AtlasFormat, TextureFile};
use crate::imageset::export::json;
use crate::imageset::{Imageset, convert, locate, to_utf8};
use crate::texture::FileKind;
use crate::xml::Encoding;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use std::path::PathBuf;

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
        if source.stamps.is_none() {
            self.adopt(&source, &mut set)?;
        }
        if let Some(version) = self.cegui {
            let notes;
            (set, notes) = convert(&set, version.into());
            notes.iter().for_each(|text| note(&self.imageset, text));
        }
        let text = match self.format {
            Target::Imageset => {
                let (set, notice) = to_utf8(&set);
                notice.iter().for_each(|text| note(&self.imageset, text));
                return Ok(source.write(&set, &self.output, Guard::default())?);
            }
            Target::Json => json::write(&set.images),
            Target::Atlas(format) => self.export(format, &source, &set)?,
        };
        Ok(self.output.write(&text, &source.guard())?)
    }

    /// Makes another engine's atlas fit for where it goes.
    fn adopt(&self, source: &Source, set: &mut Imageset) -> Result<(), FileError> {
        if let Some((out, texture)) = self.output.path.as_ref().zip(source.texture_path()) {
            set.header.imagefile =
                locate::imagefile_from(folder_of(out), &texture, &set.header.imagefile)?;
        }
        let turned =
            Vec::from_iter(set.images.iter().filter(|it| it.turn.is_some()).map(|it| &*it.name));
        if !turned.is_empty() && !matches!(self.format, Target::Atlas(_)) {
            let text = format!(
                "kept {} as on the texture, which `atlasbox pack` turns upright: {}",
                count(turned.len(), "rotated frame"),
                turned.join(", ")
            );
            note(&self.imageset, text);
        }
        Ok(())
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
