//! Writing a pixmap font's file, or changing the one that it was read from.

use super::kind::SourceFiles;
use super::written::write_and_report;
use crate::base::Progress;
use crate::base::files::{file_name, same_file};
use crate::base::language::t;
use crate::cegui::Definition;
use crate::cegui::font::PixmapFont;
use crate::cegui::font_file::{self, FontFormat};
use crate::cegui::saved_font::Mapping;
use crate::imageset::Header;
use crate::project::Neighbours;
use crate::session::effect::Effect;
use crate::session::notices::{Purpose, Question, not_saved};
use crate::xml::Source;
use std::path::PathBuf;

/// The file that a font was read from, and what it had then.
pub struct FontOrigin {
    pub definition: Definition,
    pub mappings: Vec<Mapping>,
    /// Whether the user opened that file, and so needn't be asked where to save.
    pub is_opened: bool,
}

pub struct FontSave {
    pub font: PixmapFont,
    pub origin: Option<FontOrigin>,
    pub header: Header,
    pub source: SourceFiles,
    pub data_folder: Option<PathBuf>,
}

impl FontSave {
    pub fn start(self) -> Effect {
        let suggestion = match &self.origin {
            Some(FontOrigin { definition, is_opened: true, .. }) => {
                let path = definition.file.clone();
                return self.write(path, true);
            }
            Some(origin) => origin.definition.file.clone(),
            None => self.source.imageset.with_extension("font"),
        };
        Effect::ask_path(Purpose::Font, suggestion, |path, may_replace| {
            self.write(path, may_replace)
        })
    }

    fn write(self, path: PathBuf, may_replace: bool) -> Effect {
        Effect::job(t("Writing the font"), move |progress| {
            if let Err(error) = self.source.guard(&path) {
                return not_saved(&error);
            }
            let own = self.origin.as_ref().filter(|it| same_file(&it.definition.file, &path));
            let bytes = match own {
                Some(FontOrigin { definition, mappings, .. }) => {
                    Source::read(&path, Some(self.header.encoding())).map_err(Into::into).and_then(
                        |file| font_file::patch(&file, &definition.name, mappings, &self.font),
                    )
                }
                None if !may_replace && path.exists() => {
                    let question = Question::ReplaceFont(path.clone());
                    return Effect::confirm(question, self.write(path, true));
                }
                None => Ok(Some(self.new_file(progress).into())),
            };
            write_and_report(&path, bytes, progress)
        })
    }

    fn new_file(&self, progress: &Progress) -> String {
        let imageset = &self.source.imageset;
        let game = Neighbours::of(imageset, self.data_folder.as_deref(), progress);
        let format = FontFormat::of(&self.header, game.is_on_master());
        font_file::write(&self.font, &self.header, &file_name(imageset), format)
    }
}
