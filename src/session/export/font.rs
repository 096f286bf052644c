//! Writing a pixmap font's file.

use super::kind::SourceFiles;
use crate::base::files::{file_name, write_atomically};
use crate::base::language::{t, tr};
use crate::cegui::font::PixmapFont;
use crate::document::Content;
use crate::session::effect::Effect;
use crate::session::notices::{Purpose, Question, not_saved};
use std::path::PathBuf;

pub fn ask_and_write(font: &PixmapFont, content: &Content, source: SourceFiles) -> Effect {
    let text = font.to_file(content, &file_name(&source.imageset));
    Effect::ask_path(Purpose::Font, source.imageset.with_extension("font"), |path, may_replace| {
        write(text, source, path, may_replace)
    })
}

fn write(text: String, source: SourceFiles, path: PathBuf, may_replace: bool) -> Effect {
    Effect::job(t("Writing the font"), move |_| {
        let allowed = source.guard(&path);
        if allowed.is_ok() && !may_replace && path.exists() {
            return Effect::confirm(
                Question::ReplaceFont(path.clone()),
                write(text, source, path, true),
            );
        }
        match allowed.and_then(|_| write_atomically(&path, text.as_bytes())) {
            Ok(()) => Effect::tell(tr!("Wrote {}", path.display())),
            Err(error) => not_saved(&error),
        }
    })
}
