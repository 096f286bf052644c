//! Making a pixmap font, and writing its file.

use super::banner::Banner;
use super::mode::Mode;
use super::operation::{FontDraft, Operation};
use super::question::{Purpose, Question};
use super::saving;
use super::snapshot::Snapshot;
use super::state::Session;
use crate::base::files::{file_name, write_atomically};
use crate::base::language::{t, tr};
use crate::base::{FileError, Progress};
use crate::document::font::{Lettering, PixmapFont};
use crate::imageset::oriented;
use crate::project::refuse_needed_textures;
use std::path::{Path, PathBuf};

/// Of the selected images, or with fewer than two, of all.
pub fn start(session: &mut Session) {
    let (Some(art), metrics) = (session.art().cloned(), session.metrics.clone()) else { return };
    let guess = move |now: &Snapshot, _: &Progress| {
        let ids = if now.selected.len() > 1 {
            now.selected.to_vec()
        } else {
            now.content.ids().collect()
        };
        Lettering::guess(&now.content, &ids, &art, metrics)
    };
    session.start_for_revision(t("Working"), guess, |session, lettering| {
        session.banners.retain(|banner| !matches!(banner, Banner::Font));
        session.mode =
            Mode::Previewing(Operation::Font(FontDraft { lettering, sample: String::new() }));
    });
}

/// The font names the set's file, and needs the offsets in it.
pub fn write_after_saving(session: &mut Session, font: PixmapFont) {
    session.font_to_write = Some(font);
    if session.is_unsaved() {
        saving::save(session)
    } else {
        saving::ask_for_path(session, Purpose::Font)
    }
}

pub fn write(session: &mut Session, path: PathBuf, may_replace: bool) {
    let Some(font) = session.font_to_write.clone() else { return };
    let (content, own) = (session.document.content().clone(), session.document.path().to_owned());
    let (target, texture) = (path.clone(), session.texture.path().map(Path::to_owned));
    let source = session.document.source().map(Path::to_owned);
    let write = move |_: &Progress| {
        let mut guard = oriented::guard_for(&own, texture.as_deref());
        source.into_iter().for_each(|atlas| guard.protect(&atlas, t("the atlas that was opened")));
        guard.allows(&target)?;
        refuse_needed_textures([&*target])?;
        let is_free = may_replace || !target.exists();
        is_free
            .then(|| write_atomically(&target, font.to_file(&content, &file_name(&own)).as_bytes()))
            .transpose()
    };
    session.start(t("Writing the font"), write, |session, written: Result<_, FileError>| {
        match written {
            Ok(Some(())) => {
                session.font_to_write = None;
                session.tell(tr!("Wrote {}", path.display()));
            }
            Ok(None) => session.ask(Question::ReplaceFont(path)),
            Err(error) => session.ask(saving::not_saved(error)),
        }
    });
}
