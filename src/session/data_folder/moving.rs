//! Move to Set: moving the selected images on disk, after listing the lines that change.

use super::watch::LiveIndex;
use crate::base::FileError;
use crate::base::files::file_name;
use crate::base::language::{t, tr};
use crate::document::moving::Move;
use crate::imageset::OpenError;
use crate::session::effect::Effect;
use crate::session::event::Event;
use crate::session::notices::{Answer, Question};
use crate::xml::Encoding;
use std::path::PathBuf;

/// Both sets have been saved.
pub fn move_selection(
    live: Option<LiveIndex>,
    [from, to]: [PathBuf; 2],
    encoding: Option<Encoding>,
) -> Effect {
    Effect::document_job(t("Finding the references"), move |now, progress| {
        let names =
            Vec::from_iter(now.content.some(&now.selected).map(|(_, it)| it.name.to_string()));
        let index = live.as_ref().map(LiveIndex::scan).transpose().map_err(OpenError::from);
        let planned = index.and_then(|state| {
            Move::plan([&from, &to], &names, state.map(|it| it.index.clone()), encoding, progress)
        });
        let planned = match planned {
            Ok(planned) => planned,
            Err(error) => return Effect::alert(t("The images can't be moved"), error),
        };
        match planned
            .rewrite
            .clone()
            .filter(|it| !it.changes.is_empty() || !it.built_names.is_empty())
        {
            None => write(planned, Vec::new(), live, [from, to]),
            Some(rewrite) => {
                Effect::ask(Question::References { rewrite, is_for_save: false }, |answer| {
                    match answer {
                        Answer::Ticked(ticks) => write(planned, ticks, live, [from, to]),
                        _ => Effect::None,
                    }
                })
            }
        }
    })
}

fn write(planned: Move, ticks: Vec<bool>, live: Option<LiveIndex>, sets: [PathBuf; 2]) -> Effect {
    Effect::uncancellable_job(t("Moving"), move || {
        let message = tr!(
            "Moved {n} image to {}." | "Moved {n} images to {}." % planned.images,
            file_name(&sets[1])
        );
        let notes =
            Vec::from_iter([message].into_iter().chain(planned.notes.iter().map(FileError::brief)));
        if let Err(error) = planned.commit(|at| ticks[at]) {
            return Effect::alert(t("The images can't be moved"), error);
        }
        _ = live.map(|live| live.scan());
        let reload = Effect::Workspace(Event::SetsChanged(sets.into()));
        Effect::ask(Question::message(t("The images are moved"), notes.join("\n\n")), |_| reload)
    })
}
