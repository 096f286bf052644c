//! Changing references in other files on their own, without a save, and taking that back.

use super::FolderAction;
use super::watch::LiveIndex;
use crate::base::FileError;
use crate::base::language::{t, tr};
use crate::base::transaction::{self, FileChange};
use crate::document::Direction;
use crate::project::{Renames, Rewrite};
use crate::session::effect::Effect;
use crate::session::notices::{Answer, Question};
use std::path::PathBuf;
use std::sync::Arc;

/// The changes that can be undone or redone. Each has the number of the document's undo steps that
/// were in force when it was made, and is next in turn when that many are again.
#[derive(Default)]
pub struct RewriteHistory {
    done: Vec<(usize, Arc<[FileChange]>)>,
    undone: Vec<(usize, Arc<[FileChange]>)>,
}

impl RewriteHistory {
    pub fn next(&self, direction: Direction, position: usize) -> Option<&Arc<[FileChange]>> {
        let last = if direction == Direction::Back { self.done.last() } else { self.undone.last() };
        last.filter(|(at, _)| *at == position).map(|(_, files)| files)
    }

    pub fn record(&mut self, position: usize, files: Arc<[FileChange]>) {
        self.done.push((position, files));
        self.undone.clear();
    }

    /// One that has failed is dropped, so that it doesn't block the steps behind it.
    pub fn travel(&mut self, direction: Direction, has_worked: bool) {
        let (from, to) = match direction {
            Direction::Back => (&mut self.done, &mut self.undone),
            Direction::Forward => (&mut self.undone, &mut self.done),
        };
        to.extend(from.pop().filter(|_| has_worked));
    }
}

/// Lists the lines, and changes those that the user ticks. The journal goes beside `imageset`.
pub fn confirm(live: LiveIndex, imageset: PathBuf, planned: Result<Rewrite, FileError>) -> Effect {
    let rewrite = match planned {
        Ok(rewrite) if rewrite.changes.is_empty() && rewrite.built_names.is_empty() => {
            return Effect::tell(t("No reference has to change."));
        }
        Ok(rewrite) => Arc::new(rewrite),
        Err(error) => return Effect::alert(t("The references can't be changed"), error),
    };
    Effect::ask(
        Question::References { rewrite: rewrite.clone(), is_for_save: false },
        move |answer| {
            let Answer::Ticked(ticks) = answer else { return Effect::None };
            Effect::uncancellable_job(t("Changing the references"), move || {
                let files = rewrite.files(|at| ticks[at]);
                if let Err(error) = transaction::commit(&imageset, &files) {
                    return Effect::alert(t("The references were not changed"), error);
                }
                _ = live.scan();
                let message = tr!("Changed {n} file. Ctrl+Z takes it back."
                    | "Changed {n} files. Ctrl+Z takes it back." % files.len());
                Effect::from(FolderAction::Rewritten(files.into())).and(Effect::Tell(message))
            })
        },
    )
}

/// Points the references to images of these imagesets at other images.
pub fn redirect(live: LiveIndex, imageset: PathBuf, sets: Vec<(PathBuf, Renames)>) -> Effect {
    Effect::job(t("Finding the references"), move |_| {
        let planned = live.scan().and_then(|state| {
            let rewrites = sets
                .iter()
                .map(|(path, renames)| Rewrite::plan_redirect(&state.index, path, renames));
            Ok(rewrites.collect::<Result<Vec<_>, _>>()?.into_iter().reduce(Rewrite::joined_with))
        });
        planned.transpose().map_or(Effect::None, |planned| confirm(live, imageset, planned))
    })
}

/// It fails, and changes nothing, if one of the files has been edited since.
pub fn travel(
    live: LiveIndex,
    imageset: PathBuf,
    files: Arc<[FileChange]>,
    direction: Direction,
) -> Effect {
    Effect::uncancellable_job(t("Changing the references"), move || {
        let files = Vec::from_iter(files.iter().map(|FileChange { path, old, new }| {
            let (old, new) = if direction == Direction::Back { (new, old) } else { (old, new) };
            FileChange { path: path.clone(), old: old.clone(), new: new.clone() }
        }));
        let outcome = transaction::commit(&imageset, &files);
        _ = live.scan();
        Effect::from(FolderAction::Travelled(direction, outcome.is_ok())).and(match outcome {
            Ok(()) => Effect::tell(tr!("Changed {n} file." | "Changed {n} files." % files.len())),
            Err(error) => Effect::alert(t("The references were not changed"), error),
        })
    })
}
