//! Exporting the set as something other than an imageset: asking for a path, and reporting.

mod animation;
mod font;
mod kind;
mod written;

pub use animation::AnimationChanges;
pub use font::FontOrigin;
pub use kind::Export;

use super::edit::SAVE_PIXELS_FIRST;
use super::effect::Effect;
use super::notices::{Purpose, Question};
use crate::base::Progress;
use crate::base::language::{t, tr};
use crate::cegui::animation_file::Flipbook;
use crate::cegui::font::PixmapFont;
use crate::document::Document;
use crate::session::edit::Snapshot;
use font::FontSave;
use kind::{Exported, SourceFiles};
use std::path::{Path, PathBuf};

/// Each asks for a path first, unless it goes back to the file that was opened.
pub enum ExportAction {
    Set(Export),
    Font(PixmapFont, Option<FontOrigin>),
    Animation(Flipbook),
    AnimationChanges(AnimationChanges),
}

pub fn update(
    action: ExportAction,
    document: &Document,
    texture: Option<&Path>,
    data_folder: Option<&Path>,
) -> Effect {
    let header = document.header().clone();
    let source = SourceFiles {
        imageset: document.path().to_owned(),
        texture: texture.map(Path::to_owned),
        atlas: document.source().map(Path::to_owned),
    };
    match action {
        // It would name the texture's file, which doesn't match the boxes.
        ExportAction::Set(Export::Atlas(_)) if document.has_unsaved_pixels() => {
            Effect::tell(t(SAVE_PIXELS_FIRST))
        }
        ExportAction::Set(export) => {
            let suggestion = export.suggestion(document.path());
            Effect::ask_path(Purpose::Export(export), suggestion, move |path, may_replace| {
                write(export, source, path, may_replace && !export.is_folder())
            })
        }
        ExportAction::Font(font, origin) => {
            let data_folder = data_folder.map(Path::to_owned);
            FontSave { font, origin, header, source, data_folder }.start()
        }
        ExportAction::Animation(flipbook) => animation::ask_and_write(flipbook, header, source),
        ExportAction::AnimationChanges(changes) => animation::save_changes(changes, header),
    }
}

fn write(export: Export, source: SourceFiles, path: PathBuf, may_replace: bool) -> Effect {
    let work = move |now: &Snapshot, progress: &Progress| {
        let data = (now.content.to_imageset(), now.art.as_ref().map(|art| &*art.texture));
        match export.write(data, &source, &path, may_replace, progress) {
            Ok(Exported::Exists(files)) => {
                Effect::confirm(Question::ReplaceExport(files), write(export, source, path, true))
            }
            Ok(Exported::Written(notes)) if notes.is_empty() => {
                Effect::tell(tr!("Exported to {}", path.display()))
            }
            Ok(Exported::Written(notes)) => {
                Effect::alert(t("Exported, with notes"), notes.join("\n"))
            }
            Err(error) => Effect::alert(t("The export failed"), error),
        }
    };
    Effect::Job { title: t("Exporting"), can_cancel: true, work: Box::new(work) }
}
