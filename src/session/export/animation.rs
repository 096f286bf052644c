//! Putting an animation into an `.anims` file, or changing the one that it was read from.

use super::kind::SourceFiles;
use super::written::write_and_report;
use crate::base::language::t;
use crate::cegui::animation_file::{self, AnimationDefinition, Flipbook};
use crate::imageset::Header;
use crate::session::effect::Effect;
use crate::session::notices::{Purpose, Question, not_saved};
use crate::xml::Source;
use std::path::PathBuf;

/// What the user has changed in an animation from a file.
pub struct AnimationChanges {
    pub old: AnimationDefinition,
    /// In seconds.
    pub duration: Option<f64>,
    /// The places of key frames, each with its image's new name.
    pub renamed: Vec<(usize, String)>,
}

pub fn save_changes(changes: AnimationChanges, header: Header) -> Effect {
    Effect::job(t("Writing the animation"), move |progress| {
        let AnimationChanges { old, duration, renamed } = changes;
        let path = &old.definition.file;
        let file = Source::read(path, Some(header.encoding())).map_err(Into::into);
        let bytes =
            file.and_then(|it| animation_file::patch(&it, &old, duration, &renamed, &header));
        write_and_report(path, bytes, progress)
    })
}

pub fn ask_and_write(flipbook: Flipbook, header: Header, source: SourceFiles) -> Effect {
    // A file that exists is added to, so leave to replace it says nothing about its animations.
    Effect::ask_path(Purpose::Animation, source.imageset.with_extension("anims"), |path, _| {
        write(flipbook, header, source, path, false)
    })
}

fn write(
    flipbook: Flipbook,
    header: Header,
    source: SourceFiles,
    path: PathBuf,
    may_update: bool,
) -> Effect {
    Effect::job(t("Writing the animation"), move |progress| {
        if let Err(error) = source.guard(&path) {
            return not_saved(&error);
        } else if !path.metadata().is_ok_and(|it| it.len() > 0) {
            return write_and_report(&path, Ok(Some(flipbook.to_file(&header).into())), progress);
        }
        match Source::read(&path, Some(header.encoding())) {
            Ok(file) if !may_update && flipbook.has_namesake_in(&file) => {
                let question = Question::ReplaceAnimation(path.clone(), flipbook.name().into());
                Effect::confirm(question, write(flipbook, header, source, path, true))
            }
            Ok(file) => write_and_report(&path, flipbook.put_into(&file, &header), progress),
            Err(error) => not_saved(&error.into()),
        }
    })
}
