//! Edits of the pixels. Each is a job, and may stop for a question on the way.

use super::banner::Banner;
use super::incoming::{Incoming, Placement};
use super::question::Question;
use super::snapshot::Snapshot;
use super::state::{Session, ViewRequest};
use crate::base::files::same_file;
use crate::base::language::{t, tr};
use crate::base::words::{count, first_few};
use crate::base::{FileError, Progress};
use crate::document::ImageId;
use crate::document::painting::gather::Gathering;
use crate::document::painting::place::{Placed, Targets, namesakes, place};
use crate::document::painting::relocate::{Blocked, relocate};
use crate::document::painting::{LooseArt, Surface};
use crate::geometry::Rect;
use crate::imageset::locate::find_imageset;
use crate::imageset::names::DefaultNames;
use crate::pack::PackError;
use crate::project::DependentSearch;
use crate::texture::{FileKind, Texture, bounds_of_file};
use std::path::PathBuf;

pub fn add_files(session: &mut Session, files: Vec<PathBuf>) {
    read(session, files, add_or_ask);
}

/// Pictures are added. Anything else gets a tab, and so does a picture that looks like an atlas.
pub fn drop_files(session: &mut Session, files: Vec<PathBuf>) {
    let (own, room) =
        (session.texture.path().map(PathBuf::from), session.art().map(|art| art.bounds()));
    // Someone who has only looked at one texture is more likely going on to the next.
    let is_bare = session.document.is_bare_texture();
    let is_sprite = move |path: &PathBuf, room: Rect| {
        let is_small = |it: Rect| 4 * it.area() <= room.area();
        FileKind::of(path).is_some()
            && own.as_ref().is_none_or(|own| !same_file(own, path))
            && (!is_bare || bounds_of_file(path).is_some_and(is_small))
    };
    let sort = move |_: &Progress| {
        let are_sprites = room.is_some_and(|room| files.iter().all(|path| is_sprite(path, room)));
        (are_sprites && find_imageset(&files[0]).is_none(), files)
    };
    session.start(t("Opening"), sort, |session, (are_sprites, files)| match are_sprites {
        true => read(session, files.clone(), |session, it| {
            add_or_ask(session, Incoming { dropped: files, ..it })
        }),
        false => session.to_open = files,
    });
}

pub fn add_picture(session: &mut Session, picture: Texture) {
    let name = DefaultNames::after(session.content().images(), 1).take();
    put(session, LooseArt::of_picture(&name, picture).into(), Targets::new());
}

pub fn replace_primary(session: &mut Session, file: PathBuf) {
    let Some((id, _)) = session.document.primary() else { return };
    read(session, vec![file], move |session, incoming| match incoming.pictures.images.len() {
        1 => put(session, incoming, [(0, id)].into()),
        _ => session.tell(t("That file has several images. Choose one picture.")),
    });
}

fn read(
    session: &mut Session,
    files: Vec<PathBuf>,
    then: impl FnOnce(&mut Session, Incoming) + Send + 'static,
) {
    let (format, own) =
        (session.document.header().format(), session.texture.path().map(PathBuf::from));
    let gather = move |progress: &Progress| {
        Gathering { format, encoding: None, skipped: own.as_deref(), trims: false }
            .run(&files, progress)
    };
    session.start(t("Reading the pictures"), gather, |session, gathered| match gathered {
        Ok(it) => then(
            session,
            Incoming { notes: it.notes.iter().map(FileError::brief).collect(), ..it.art.into() },
        ),
        Err(error) => session.ask(Question::message(t("The pictures can't be added"), error)),
    });
}

fn add_or_ask(session: &mut Session, incoming: Incoming) {
    let targets = namesakes(session.content(), &incoming.pictures);
    if targets.is_empty() {
        return put(session, incoming, targets);
    }
    let names = names_of(session, targets.values().copied());
    session.ask(Question::Namesakes { names, incoming: incoming.into(), targets });
}

fn names_of(session: &Session, ids: impl Iterator<Item = ImageId>) -> Vec<String> {
    let mut names =
        Vec::from_iter(ids.filter_map(|id| Some(session.content().get(id)?.name.to_string())));
    names.sort();
    names
}

pub fn put(
    session: &mut Session,
    Incoming { pictures: art, notes, dropped }: Incoming,
    targets: Targets,
) {
    let work = move |now: &Snapshot, surface: &Surface, progress: &Progress| {
        let Placed { edit, shared } = place(&now.content, surface, art, &targets, progress)?;
        Ok((Placement { pictures: now.prepare(edit), notes, dropped }, shared))
    };
    on_surface(
        session,
        t("Placing the pictures"),
        work,
        |session, placed: Result<_, PackError>| match placed {
            Ok((placement, shared)) if shared.is_empty() => finish(session, placement),
            Ok((placement, shared)) => {
                let (names, revision) =
                    (names_of(session, shared.into_iter()), session.document.revision());
                session.ask(Question::SharedPixels { names, placement: placement.into(), revision })
            }
            Err(cause) => session.ask(Question::message(
                t("The pictures can't be added"),
                tr!("They don't fit: {cause}.", cause),
            )),
        },
    );
}

pub fn finish(session: &mut Session, Placement { pictures: edit, notes, dropped }: Placement) {
    let (before, made) = (session.room(), edit.edit.edit());
    let (added, bounds) = (made.added.len(), Rect::around(made.results().map(|image| image.rect)));
    if !session.apply_prepared(edit) {
        session.message.get_or_insert_with(|| t("That changed nothing.").into());
        return;
    }
    let Rect { width, height, .. } = session.room();
    let done =
        if added > 0 { tr!("Added {}.", count(added, "image")) } else { t("Replaced.").into() };
    if session.room() == before {
        session.tell(done);
        session.view_request = bounds.map(ViewRequest::Reveal);
    } else {
        session.tell(tr!(
            "{done} The texture has grown to {width} × {height}.",
            done,
            width,
            height
        ));
        session.view_request = Some(ViewRequest::Whole);
    }
    if !dropped.is_empty() && added == dropped.len() {
        session.banners.insert(0, Banner::Dropped(dropped, session.document.revision()));
    }
    if !notes.is_empty() {
        session.banners.insert(0, Banner::Notice(first_few(&notes, "; ")));
    }
}

pub fn move_selected(session: &mut Session, by: [i32; 2]) {
    let work = move |now: &Snapshot, surface: &Surface, _: &Progress| {
        relocate(&now.content, surface, &now.selected, by).map(|edit| now.prepare(edit))
    };
    on_surface(session, t("Moving"), work, |session, moved| {
        let obstacle = match moved {
            Ok(edit) => {
                session.apply_prepared(edit);
                return;
            }
            Err(Blocked::Image(id)) => names_of(session, [id].into_iter()).concat(),
            Err(Blocked::Neighbour) => t("an image of another set on this texture").into(),
            Err(Blocked::UnboxedArt) => t("art that has no box").into(),
        };
        session.tell(tr!("Not moved, since that would paint over {obstacle}.", obstacle));
    });
}

fn on_surface<T: Send + 'static>(
    session: &mut Session,
    title: &str,
    work: impl FnOnce(&Snapshot, &Surface, &Progress) -> T + Send + 'static,
    finish: impl FnOnce(&mut Session, T) + Send + 'static,
) {
    let Some(art) = session.art().cloned() else {
        return session.tell(t("That needs the texture."));
    };
    let search = DependentSearch {
        own: Some(session.document.path().to_owned()),
        index: session.folder.index(),
        atlas: session.document.source().map(PathBuf::from),
        encoding: None,
    };
    let (is_unsaved, file) =
        (session.document.has_unsaved_pixels(), session.texture.path().map(PathBuf::from));
    let work = move |now: &Snapshot, progress: &Progress| {
        let mut dependents = file.as_ref().map_or(Vec::new(), |file| search.run(file));
        // After a repack their boxes mean nothing here, and saving will ask about them.
        if let Some(Ok(saved)) =
            file.filter(|_| is_unsaved && !dependents.is_empty()).map(Texture::open)
        {
            dependents.retain(|dependent| !dependent.is_harmed(&saved, &art.texture));
        }
        work(now, &Surface::new(&art, now.content.images(), &dependents), progress)
    };
    session.start_for_revision(title, work, finish);
}
