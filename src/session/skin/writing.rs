//! The jobs that write a skin's files, for a set that has been saved.

use crate::base::files::{file_name, file_stem, folder_of};
use crate::base::language::{t, tr};
use crate::base::transaction;
use crate::cegui::skin::{Draft, Pieces};
use crate::document::variant::Original;
use crate::project::find_data_folder;
use crate::session::data_folder::{FolderAction, LiveIndex};
use crate::session::effect::Effect;
use crate::session::event::Event;
use crate::session::notices::{Purpose, Question, not_saved};
use crate::xml::Encoding;
use std::path::PathBuf;

pub fn write_skin(imageset: PathBuf, encoding: Option<Encoding>) -> Effect {
    Effect::document_job(t("Writing the skin"), move |now, progress| {
        let Some(art) = &now.art else { return Effect::tell(t("That needs the texture.")) };
        let set = now.content.header();
        let update = match Draft::of(set, &Pieces::of(&now.content, &art.texture))
            .to_update(set, &imageset, encoding)
        {
            Ok(update) => update,
            Err(error) => return Effect::alert(t("The skin can't be written"), error),
        };
        let notes = Effect::alert(t("Some images are not used"), update.notes.join("\n\n"))
            .only_if(!update.notes.is_empty());
        if update.changes.is_empty() {
            return Effect::tell(t("The skin has all these widgets already.")).and(notes);
        } else if progress.is_cancelled() {
            return Effect::None;
        } else if let Err(error) = transaction::commit(&imageset, &update.changes) {
            return not_saved(&error);
        }
        let files = Vec::from_iter(update.changes.iter().map(|it| file_name(&it.path))).join(", ");
        let message = tr!(
            "Added {n} widget to {files}." | "Added {n} widgets to {files}." % update.added.len(),
            files
        );
        Effect::from(FolderAction::SetMoved(find_data_folder(&imageset)))
            .and(Effect::Tell(message))
            .and(notes)
    })
}

/// Asks for the variant's texture, and then for its imageset's file.
pub fn ask_for_variant(imageset: PathBuf, live: Option<LiveIndex>) -> Effect {
    Effect::ask_path(Purpose::VariantTexture, folder_of(&imageset).join(""), |texture, _| {
        let suggestion = imageset.with_file_name(format!("{}.imageset", file_stem(&texture)));
        Effect::ask_path(Purpose::Save, suggestion, |path, _| {
            write_variant(imageset, live, texture, path)
        })
    })
}

fn write_variant(
    imageset: PathBuf,
    live: Option<LiveIndex>,
    texture: PathBuf,
    path: PathBuf,
) -> Effect {
    Effect::document_job(t("Saving"), move |now, progress| {
        let saved = live.map(|live| live.scan()).transpose().and_then(|state| {
            let index = state.as_ref().map(|it| &*it.index);
            Original { content: &now.content, path: &imageset, bounds: now.room, index }
                .save_variant(&texture, &path, progress)
        });
        let set = file_name(&path);
        let text = match saved {
            Ok(files) if files.is_empty() => {
                tr!("Saved {set}. No scheme loads the original, so there was no skin to copy.", set)
            }
            Ok(files) => tr!(
                "Saved {set} with {}.",
                Vec::from_iter(files.iter().map(|it| file_name(it))).join(", "),
                set
            ),
            Err(error) => return not_saved(&error),
        };
        let open = Effect::Workspace(Event::Open(vec![path]));
        Effect::ask(Question::message(t("The variant is saved"), text), |_| open)
    })
}
