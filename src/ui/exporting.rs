//! File > Export.

use super::dialogs::Dialog;
use super::editor::Editor;
use crate::base::files::{file_stem, folder_of, write_atomically};
use crate::base::words::count;
use crate::base::{FileError, Guard, Progress};
use crate::imageset::export::pictures::{Extraction, save_preview};
use crate::imageset::export::{Engine, for_engine};
use crate::imageset::locate::imagefile_from;
use crate::imageset::{Imageset, oriented};
use crate::texture::{FileKind, Texture};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    Pngs,
    TexturePacker,
    Starling,
    Picture,
}

impl Export {
    /// Empty for a folder.
    pub fn extension(self) -> &'static str {
        ["", "json", "xml", "png"][self as usize]
    }

    pub fn suggestion(self, imageset: &Path) -> PathBuf {
        let ending = ["-images", ".json", ".xml", "-boxes.png"][self as usize];
        imageset.with_file_name(file_stem(imageset) + ending)
    }
}

enum Outcome {
    Written {
        what: String,
        notes: Vec<String>,
    },
    /// Nothing was written, because these exist.
    Exists(Vec<PathBuf>),
}

struct Source<'a> {
    set: Imageset,
    texture: Option<&'a Texture>,
    texture_path: Option<&'a Path>,
    guard: Guard,
}

impl Editor {
    pub(super) fn export(&mut self, export: Export, path: PathBuf, may_replace: bool) {
        let Some(work) = &self.work else { return };
        let (content, own_path) =
            (work.document.content().clone(), work.document.path().to_owned());
        let (art, texture_path) = (work.art().cloned(), work.texture_path().map(Path::to_owned));
        let target = path.clone();
        let run = move |progress: &Progress| {
            let guard = oriented::guard_for(&own_path, texture_path.as_deref());
            guard.allows(&target)?;
            let texture = art.as_ref().map(|art| &*art.texture);
            Source {
                set: content.to_imageset(),
                texture,
                texture_path: texture_path.as_deref(),
                guard,
            }
            .write(export, &target, may_replace, progress)
        };
        self.start("Exporting", run, move |editor, outcome| match (outcome, &mut editor.work) {
            (Ok(Outcome::Exists(files)), _) => {
                editor.dialog = Some(Dialog::ReplaceExport { export, path, files })
            }
            (Ok(Outcome::Written { what, notes }), Some(work)) if notes.is_empty() => {
                work.tell(format_args!("Exported {what} to {}", path.display()))
            }
            (Ok(Outcome::Written { what, notes }), _) => {
                editor.report(&format!("Exported {what}, with notes"), notes.join("\n"))
            }
            (Err(error), _) => editor.report("The export failed", error),
        });
    }
}

impl Source<'_> {
    fn write(
        &self,
        export: Export,
        path: &Path,
        may_replace: bool,
        progress: &Progress,
    ) -> Result<Outcome, FileError> {
        let texture = || {
            self.texture
                .ok_or_else(|| FileError::new(path, "the texture is missing; locate it first"))
        };
        let written =
            |images: usize, notes| Ok(Outcome::Written { what: count(images, "image"), notes });
        let engine = match export {
            Export::Pngs => {
                let texture = texture()?;
                let plan = Extraction::plan(self.set.images.iter(), texture, path);
                let existing: Vec<_> = plan.existing().map(Path::to_owned).collect();
                if !may_replace && !existing.is_empty() {
                    return Ok(Outcome::Exists(existing));
                }
                plan.run(texture, &self.guard, progress)?;
                return written(plan.files.len(), plan.notes);
            }
            _ if !may_replace && path.exists() => {
                return Ok(Outcome::Exists(vec![path.to_owned()]));
            }
            Export::Picture => {
                save_preview(path, texture()?, self.set.images.iter().map(|image| image.rect))?;
                return Ok(Outcome::Written { what: "the picture".into(), notes: Vec::new() });
            }
            Export::TexturePacker => Engine::TexturePacker,
            Export::Starling => Engine::Starling,
        };
        let written_path = &self.set.header.imagefile;
        let imagefile = match self.texture_path {
            Some(texture) => imagefile_from(folder_of(path), texture, written_path)?,
            None => written_path.clone(),
        };
        let size = self.texture.map(|texture| [texture.width(), texture.height()]);
        let (text, notes) = for_engine(
            engine,
            &self.set,
            &imagefile,
            size,
            self.texture_path.and_then(FileKind::of),
        );
        write_atomically(path, text.as_bytes())?;
        Ok(Outcome::Written { what: "the set".into(), notes })
    }
}
