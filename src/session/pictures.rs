//! Adding, replacing and moving pictures on the texture. Each is a job, and may ask on the way.

use super::data_folder::DataFolder;
use super::edit::{EditRequest, Snapshot};
use super::effect::{Effect, ViewRequest};
use super::event::Event;
use super::notices::{Answer, Banner, Purpose, Question};
use super::texture::SetTexture;
use crate::base::files::same_file;
use crate::base::language::{t, tr};
use crate::base::words::first_few;
use crate::base::{FileError, Progress};
use crate::document::painting::gather::Gathering;
use crate::document::painting::picture_file::has_own_images;
use crate::document::painting::place::{Placed, Targets, namesakes, place};
use crate::document::painting::relocate::{Blocked, relocate};
use crate::document::painting::{LooseArt, Surface};
use crate::document::{Content, Document, Edit, ImageId};
use crate::geometry::Rect;
use crate::imageset::locate::find_imageset;
use crate::project::DependentSearch;
use crate::texture::{FileKind, Texture, bounds_of_file};
use std::path::{Path, PathBuf};

pub enum PictureAction {
    /// Asks which pictures to add.
    Choose,
    /// Asks for a picture in the place of the image that was selected last.
    ChooseReplacement,
    /// Pictures are added. Anything else gets a tab, and so does a picture that looks like an atlas.
    Drop(Vec<PathBuf>),
    Read(Vec<PathBuf>, Intent),
    /// Asks first if the set has images with their names.
    Add(Box<NewPictures>),
    /// The targets are the images that they replace.
    Place(Box<NewPictures>, Targets),
    /// Moves the selection with its pixels.
    Move([i32; 2]),
}

/// Why files are read.
pub enum Intent {
    Add,
    AddDropped,
    Replace(ImageId),
}

/// Pictures on their way into the set.
pub struct NewPictures {
    pictures: LooseArt,
    /// What to say once they are in.
    notes: Vec<String>,
    /// Their files, if they were dropped.
    dropped: Vec<PathBuf>,
    on_success: Effect,
}

impl PictureAction {
    pub(super) fn add(files: Vec<PathBuf>) -> Self {
        Self::Read(files, Intent::Add)
    }

    pub(super) fn place(pictures: LooseArt, on_success: Effect) -> Self {
        let new = NewPictures { pictures, notes: Vec::new(), dropped: Vec::new(), on_success };
        Self::Place(new.into(), Targets::new())
    }
}

pub fn update(
    action: PictureAction,
    document: &Document,
    texture: &SetTexture,
    folder: &DataFolder,
) -> Effect {
    let suggestion = document.folder().join("");
    match action {
        PictureAction::Choose => {
            Effect::ask(Question::Path { purpose: Purpose::AddPictures, suggestion }, |answer| {
                match answer {
                    Answer::Paths { paths, .. } => PictureAction::add(paths).into(),
                    _ => Effect::None,
                }
            })
        }
        PictureAction::ChooseReplacement => {
            let Some((id, _)) = document.primary() else { return Effect::None };
            Effect::ask_path(Purpose::ReplacePicture, suggestion, move |file, _| {
                PictureAction::Read(vec![file], Intent::Replace(id)).into()
            })
        }
        PictureAction::Drop(files) => sort_dropped(files, document, texture),
        PictureAction::Read(files, intent) => read(files, intent, document, texture.path()),
        PictureAction::Add(new) => add_or_ask(new, document.content()),
        PictureAction::Place(new, targets) => {
            let work = move |now: &_, surface: &Surface, progress: &_| {
                place_new(*new, &targets, now, surface, progress)
            };
            paint_job(t("Placing the pictures"), document, texture.path(), folder, work)
        }
        PictureAction::Move(by) => {
            let work = move |now: &_, surface: &Surface, _: &_| move_selected(now, surface, by);
            paint_job(t("Moving"), document, texture.path(), folder, work)
        }
    }
}

fn sort_dropped(files: Vec<PathBuf>, document: &Document, texture: &SetTexture) -> Effect {
    let (own, room) = (texture.path().map(PathBuf::from), texture.art().map(|art| art.bounds()));
    // Someone who has only looked at one texture is more likely going on to the next.
    let is_bare = document.is_bare_texture();
    let is_sprite = move |path: &PathBuf, room: Rect| {
        let is_small = |it: Rect| 4 * it.area() <= room.area();
        let is_plain_sprite = FileKind::of(path).is_some()
            && (!is_bare || bounds_of_file(path).is_some_and(is_small));
        own.as_ref().is_none_or(|own| !same_file(own, path))
            && (is_plain_sprite || has_own_images(path))
    };
    Effect::job(t("Opening"), move |_| {
        let are_sprites = room.is_some_and(|room| files.iter().all(|path| is_sprite(path, room)));
        match are_sprites && files.first().and_then(|first| find_imageset(first)).is_none() {
            true => PictureAction::Read(files, Intent::AddDropped).into(),
            false => Effect::Workspace(Event::Open(files)),
        }
    })
}

fn read(
    files: Vec<PathBuf>,
    intent: Intent,
    document: &Document,
    texture: Option<&Path>,
) -> Effect {
    let (format, own) = (document.header().format(), texture.map(PathBuf::from));
    Effect::job(t("Reading the pictures"), move |progress| {
        let gathering = Gathering { format, encoding: None, skipped: own.as_deref(), trim: None };
        let gathered = match gathering.run(&files, progress) {
            Ok(gathered) => gathered,
            Err(error) => return Effect::alert(t("The pictures can't be added"), error),
        };
        let notes = gathered.notes.iter().map(FileError::brief).collect();
        let dropped = if matches!(intent, Intent::AddDropped) { files } else { Vec::new() };
        let new = Box::new(NewPictures {
            pictures: gathered.art,
            notes,
            dropped,
            on_success: Effect::None,
        });
        match intent {
            Intent::Add | Intent::AddDropped => PictureAction::Add(new).into(),
            Intent::Replace(id) if new.pictures.images.len() == 1 => {
                PictureAction::Place(new, [(0, id)].into()).into()
            }
            Intent::Replace(_) => {
                Effect::tell(t("That file has several images. Choose one picture."))
            }
        }
    })
}

fn add_or_ask(new: Box<NewPictures>, content: &Content) -> Effect {
    let targets = namesakes(content, &new.pictures);
    if targets.is_empty() {
        return PictureAction::Place(new, targets).into();
    }
    let names = names_of(content, targets.values().copied());
    Effect::ask(Question::SameNames(names), |answer| match answer {
        Answer::Yes => PictureAction::Place(new, targets).into(),
        Answer::Other => PictureAction::Place(new, Targets::new()).into(),
        _ => Effect::None,
    })
}

fn names_of(content: &Content, ids: impl IntoIterator<Item = ImageId>) -> Vec<String> {
    let names = ids.into_iter().filter_map(|id| Some(content.get(id)?.name.to_string()));
    let mut names = Vec::from_iter(names);
    names.sort();
    names
}

fn place_new(
    new: NewPictures,
    targets: &Targets,
    now: &Snapshot,
    surface: &Surface,
    progress: &Progress,
) -> Effect {
    let Placed { edit, shared } =
        match place(&now.content, surface, new.pictures, targets, progress) {
            Ok(placed) => placed,
            Err(cause) => {
                return Effect::alert(
                    t("The pictures can't be added"),
                    tr!("They don't fit: {cause}.", cause),
                );
            }
        };
    let mut report = report_placed(&edit, now.room).and(new.on_success);
    if !new.dropped.is_empty() && edit.added.len() == new.dropped.len() {
        report = report.and(Effect::ShowBanner(Banner::Dropped(new.dropped)));
    }
    if !new.notes.is_empty() {
        report = report.and(Effect::ShowBanner(Banner::Notice(first_few(&new.notes, "; "))));
    }
    let apply = Effect::from(EditRequest::new(now, edit).expecting_change().on_success(report));
    if shared.is_empty() {
        return apply;
    }
    Effect::confirm(
        Question::SharedPixels(names_of(&now.content, shared)),
        apply.at_revision(now.revision),
    )
}

fn report_placed(edit: &Edit, room: Rect) -> Effect {
    let new_room = edit.repaint.as_ref().map_or(room, |repaint| repaint.to.bounds());
    let Rect { width, height, .. } = new_room;
    let message = Effect::Tell(match (edit.added.len(), new_room == room) {
        (0, true) => t("Replaced.").into(),
        (0, false) => tr!("Replaced. The texture has grown to {width} × {height}.", width, height),
        (added, true) => tr!("Added {n} image." | "Added {n} images." % added),
        (added, false) => tr!(
            "Added {n} image. The texture has grown to {width} × {height}."
                | "Added {n} images. The texture has grown to {width} × {height}." % added,
            width,
            height
        ),
    });
    let placed = Rect::around(edit.results().map(|image| image.rect)).filter(|_| new_room == room);
    message.and(Effect::View(placed.map_or(ViewRequest::Whole, ViewRequest::Reveal)))
}

fn move_selected(now: &Snapshot, surface: &Surface, by: [i32; 2]) -> Effect {
    Effect::Tell(match relocate(&now.content, surface, &now.selected, by) {
        Ok(edit) => return EditRequest::new(now, edit).into(),
        Err(Blocked::Image(id)) => {
            tr!("Not moved, since that would paint over {}.", names_of(&now.content, [id]).concat())
        }
        Err(Blocked::Neighbour) => {
            t("Not moved, since that would paint over an image of another set on this texture.")
                .into()
        }
        Err(Blocked::UnboxedArt) => {
            t("Not moved, since that would paint over a sprite that has no box.").into()
        }
    })
}

/// A job that knows which parts of the texture are free, and which other files depend on.
fn paint_job(
    title: &'static str,
    document: &Document,
    texture_file: Option<&Path>,
    folder: &DataFolder,
    work: impl FnOnce(&Snapshot, &Surface, &Progress) -> Effect + Send + 'static,
) -> Effect {
    let search = DependentSearch {
        own: Some(document.path().to_owned()),
        index: folder.index(),
        atlas: document.source().map(PathBuf::from),
        encoding: None,
    };
    let (is_unsaved, file) = (document.has_unsaved_pixels(), texture_file.map(PathBuf::from));
    Effect::document_job(title, move |now, progress| {
        let Some(art) = &now.art else { return Effect::tell(t("That needs the texture.")) };
        let mut dependents = file.as_ref().map_or(Vec::new(), |file| search.run(file));
        // After a repack their boxes mean nothing here, and saving will ask about them.
        if let Some(Ok(saved)) =
            file.filter(|_| is_unsaved && !dependents.is_empty()).map(Texture::open)
        {
            dependents.retain(|dependent| !dependent.is_harmed(&saved, &art.texture));
        }
        work(now, &Surface::new(art, now.content.images(), &dependents), progress)
    })
}
