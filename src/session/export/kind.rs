//! The kinds of export, and writing each.

use crate::base::files::{file_stem, folder_of, write_atomically};
use crate::base::language::t;
use crate::base::{FileError, Guard, Progress, transaction};
use crate::document::painting::{PageExport, Redrawn};
use crate::formats::{self, AtlasFormat, TextureFile};
use crate::imageset::export::pictures::{Extraction, save_preview};
use crate::imageset::locate::imagefile_from;
use crate::imageset::{Imageset, oriented};
use crate::project::refuse_needed_textures;
use crate::texture::{FileKind, Texture};
use std::borrow::Cow;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    Pngs,
    /// With their offsets and trimmed margins.
    UntrimmedPngs,
    Atlas(&'static AtlasFormat),
    Picture,
}

pub enum Exported {
    /// With notes on what the format could not hold.
    Written(Vec<String>),
    /// Nothing was written, because these exist.
    Exists(Vec<PathBuf>),
}

/// The files that the set comes from, which no export may replace.
#[derive(Clone)]
pub struct SourceFiles {
    pub imageset: PathBuf,
    pub texture: Option<PathBuf>,
    /// The other engine's atlas that it was opened from.
    pub atlas: Option<PathBuf>,
}

impl SourceFiles {
    /// Refuses `target` if it is one of these files, or a texture that something needs.
    pub fn guard(&self, target: &Path) -> Result<Guard, FileError> {
        let mut guard = oriented::guard_for(&self.imageset, self.texture.as_deref());
        self.atlas.iter().for_each(|atlas| guard.protect(atlas, t("the atlas that was opened")));
        guard.allows(target)?;
        refuse_needed_textures([target])?;
        Ok(guard)
    }
}

impl Export {
    pub fn all() -> impl Iterator<Item = Self> {
        let atlases = formats::ALL.iter().map(|format| Self::Atlas(format));
        [Self::Pngs, Self::UntrimmedPngs].into_iter().chain(atlases).chain([Self::Picture])
    }

    /// Empty for a folder.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Pngs | Self::UntrimmedPngs => "",
            Self::Atlas(format) => format.extension,
            Self::Picture => "png",
        }
    }

    pub fn is_folder(self) -> bool {
        self.extension().is_empty()
    }

    pub(super) fn suggestion(self, imageset: &Path) -> PathBuf {
        let stem = file_stem(imageset);
        imageset.with_file_name(match self {
            Self::Pngs | Self::UntrimmedPngs => format!("{stem}-images"),
            Self::Atlas(format) => format!("{stem}.{}", format.extension),
            Self::Picture => format!("{stem}-boxes.png"),
        })
    }

    pub(super) fn write(
        self,
        (set, texture): (Imageset, Option<&Texture>),
        source: &SourceFiles,
        path: &Path,
        may_replace: bool,
        progress: &Progress,
    ) -> Result<Exported, FileError> {
        let (guard, texture_path) = (source.guard(path)?, source.texture.as_deref());
        let pixels =
            texture.ok_or(FileError::new(path, t("the texture is missing; locate it first")));
        let notes = match self {
            Self::Pngs | Self::UntrimmedPngs => {
                let pixels = &straight(pixels?, &set);
                let plan = Extraction::plan(&set.images, pixels, path, self == Self::UntrimmedPngs);
                let existing: Vec<_> = plan.existing().map(Path::to_owned).collect();
                refuse_needed_textures(plan.existing())?;
                if !may_replace && !existing.is_empty() {
                    return Ok(Exported::Exists(existing));
                }
                plan.run(pixels, &guard, progress)?;
                plan.notes
            }
            Self::Atlas(format)
                if let Some(export) = PageExport::plan(format, &set, &source.imageset, path)? =>
            {
                let existing = Vec::from_iter(
                    export.files.iter().filter(|it| it.old.is_some()).map(|it| it.path.clone()),
                );
                refuse_needed_textures(existing.iter().map(PathBuf::as_path))?;
                if !may_replace && !existing.is_empty() {
                    return Ok(Exported::Exists(existing));
                }
                transaction::commit(path, &export.files)?;
                export.notes
            }
            _ if !may_replace && path.exists() => return Ok(Exported::Exists(vec![path.into()])),
            Self::Picture => {
                save_preview(
                    path,
                    &straight(pixels?, &set),
                    set.images.iter().map(|image| image.rect),
                )?;
                Vec::new()
            }
            Self::Atlas(format)
                if let Some(redraw) = format.redraw_for(&set)
                    && (pixels.is_ok() || format.note_on_unsayable(&set).is_some()) =>
            {
                let redrawn = Redrawn::of(&set, pixels?, redraw, path, progress)?;
                redrawn.export(format, path)?
            }
            Self::Atlas(format) => {
                let written = &set.header.imagefile;
                let imagefile = match texture_path {
                    Some(texture) => imagefile_from(folder_of(path), texture, written)?,
                    None => written.clone(),
                };
                let file = TextureFile {
                    path: &imagefile,
                    size: texture.map(|texture| [texture.width(), texture.height()]),
                    kind: texture_path.and_then(FileKind::of),
                };
                let (text, notes) = format.export(&set, file);
                write_atomically(path, text.as_bytes())?;
                notes
            }
        };
        Ok(Exported::Written(notes))
    }
}

fn straight<'a>(texture: &'a Texture, set: &Imageset) -> Cow<'a, Texture> {
    let mut texture = Cow::Borrowed(texture);
    if set.header.extras.is_premultiplied {
        texture.to_mut().make_straight();
    }
    texture
}
