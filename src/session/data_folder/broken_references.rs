//! Fixing the references in a data folder that name no image.

use super::rewriting;
use super::watch::LiveIndex;
use crate::base::FileError;
use crate::base::language::t;
use crate::document::{Content, Document, SavedNames};
use crate::project::{Renames, Rewrite};
use crate::session::effect::Effect;
use std::path::Path;

/// What a broken reference is to name instead.
pub enum Referent {
    /// Another image of this set.
    Image(String),
    /// The image of the same name in this other set.
    InSet(String),
}

/// Lists the lines in which `wrong` would become `right`, and changes those that the user ticks.
pub fn fix(live: LiveIndex, document: &Document, wrong: String, right: Referent) -> Effect {
    let (path, saved) = (document.path().to_owned(), document.saved_names().cloned());
    Effect::document_job(t("Finding the references"), move |now, _| {
        let planned = plan(&live, &path, &now.content, saved.as_deref(), wrong, right);
        rewriting::confirm(live, path, planned)
    })
}

fn plan(
    live: &LiveIndex,
    path: &Path,
    content: &Content,
    saved: Option<&SavedNames>,
    wrong: String,
    right: Referent,
) -> Result<Rewrite, FileError> {
    let index = &live.scan()?.index;
    let set = saved.map_or(&content.header().name, |saved| &saved.set).clone();
    match right {
        Referent::InSet(other) => Rewrite::plan_move(index, (&set, path), &wrong, &other),
        Referent::Image(right) => {
            // The folder knows an image by its saved name, and follows it from there.
            let id = content.iter().find(|(_, image)| *image.name == right).map(|(id, _)| id);
            let right = id.and_then(|id| saved?.of_image(id)).map_or(right, str::to_owned);
            Rewrite::plan(
                index,
                path,
                &Renames { set, new_set: None, images: [(wrong, right)].into() },
            )
        }
    }
}
