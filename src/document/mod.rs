//! An open imageset: edits, history, naming. Nothing here knows of a window.

mod content;
pub mod doubts;
mod edit;
mod edit_kind;
pub mod edits;
mod history;
pub mod moving;
mod opening;
pub mod painting;
mod pixels;
pub mod recovery;
mod saved_names;
pub mod saved_set;
mod saving;
mod selection;
mod texture_file;
pub mod variant;
pub mod waste;
pub mod watch;

#[doc(hidden)]
pub use crate::{geometry::Axis, texture::Art};
pub use content::{Content, ImageId};
pub use edit::{CheckedEdit, Edit};
pub use edit_kind::EditKind;
pub use history::Direction;
pub use opening::{Opening, open, pack_pictures};
pub use pixels::{PixelStep, Pixels, Repaint};
pub use saved_names::SavedNames;
pub use saving::{SaveFailure, SaveRequest, Saved};
pub use selection::Selection;
pub use texture_file::{Obstacle, TextureChoice};

use crate::base::language::tr;
use crate::base::{files, limits, words};
use crate::imageset::store::Stamps;
use crate::imageset::{Header, Image, Imageset};
use crate::texture::Texture;
use history::{History, UndoStep};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// An open imageset: its content, selection, undo history, file and edited pixels.
pub struct Document {
    /// Shared with background work, and copied only if an edit comes while that runs.
    content: Arc<Content>,
    history: History,
    pub selection: Selection,
    revision: u64,
    /// The imageset's file, or where it would go if it has none yet.
    path: PathBuf,
    /// `None` until it has a file.
    stamps: Option<Stamps>,
    saved_names: Option<Arc<SavedNames>>,
    pixels: Option<Pixels>,
    /// The other engine's atlas that it was opened from.
    source: Option<PathBuf>,
}

/// An edit was refused, because its result could not be opened again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooManyImages;

impl std::fmt::Display for TooManyImages {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&tr!("That would pass the limit of {} images.", words::grouped(limits::IMAGES)))
    }
}

impl Document {
    pub fn new(set: Imageset, path: PathBuf, stamps: Option<Stamps>) -> Self {
        let content = Arc::new(Content::new(set));
        Self {
            saved_names: stamps.map(|_| SavedNames::of(&content).into()),
            content,
            history: History::default(),
            selection: Selection::default(),
            revision: 0,
            path,
            stamps,
            pixels: None,
            source: None,
        }
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    pub fn header(&self) -> &Header {
        self.content.header()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The folder that `imagefile` is relative to.
    pub fn folder(&self) -> &Path {
        files::folder_of(&self.path)
    }

    pub fn has_file(&self) -> bool {
        self.stamps.is_some()
    }

    /// The names as last saved. `None` until it has a file.
    pub fn saved_names(&self) -> Option<&Arc<SavedNames>> {
        self.saved_names.as_ref()
    }

    pub fn source(&self) -> Option<&Path> {
        self.source.as_deref()
    }

    /// Whether it is only a texture that was opened and boxed, with no work done on it.
    pub fn is_bare_texture(&self) -> bool {
        !self.has_file() && !self.is_modified() && self.source.is_none()
    }

    /// The edited pixels. `None` while the texture is as its file was read.
    pub fn pixels(&self) -> Option<&Pixels> {
        self.pixels.as_ref()
    }

    pub fn has_unsaved_pixels(&self) -> bool {
        self.pixels.as_ref().is_some_and(|pixels| !pixels.is_saved())
    }

    /// For when the texture has been replaced from outside: the steps that painted the old one
    /// can't be undone on the new.
    pub fn forget_pixels(&mut self) {
        if self.pixels.take().is_some() {
            self.history.forget_pixel_steps();
            self.revision += 1;
        }
    }

    /// A counter that changes whenever the content does, or the file that it belongs to.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_modified(&self) -> bool {
        self.history.is_modified() || self.has_unsaved_pixels()
    }

    pub fn selected(&self) -> impl Iterator<Item = (ImageId, &Image)> {
        self.content.some(self.selection.ids())
    }

    /// The image that was selected last.
    pub fn primary(&self) -> Option<(ImageId, &Image)> {
        let id = self.selection.primary()?;
        Some((id, self.content.get(id)?))
    }

    /// Makes the edit as one undo step, and says whether it changed anything.
    pub fn apply(&mut self, edit: Edit) -> Result<bool, TooManyImages> {
        self.apply_checked(edit.checked_against(&self.content))
    }

    pub fn apply_checked(&mut self, checked: CheckedEdit) -> Result<bool, TooManyImages> {
        if checked.is_empty() {
            return Ok(false);
        }
        let CheckedEdit { edit, removals } = checked;
        let Edit {
            kind,
            header,
            mut changes,
            added,
            added_after,
            repaint,
            selects_added,
            continues,
        } = edit;
        if self.content.len() + added.len() - removals > limits::IMAGES {
            return Err(TooManyImages);
        }
        let (content, selected_before) =
            (Arc::make_mut(&mut self.content), self.selection.shared());
        let new_ids = content.reserve_ids(added.len(), &added_after);
        if selects_added && !added.is_empty() {
            let kept = changes.iter().filter(|(_, new)| new.is_some()).map(|(id, _)| *id);
            self.selection.set(kept.chain(new_ids.iter().copied()));
        }
        changes.extend(new_ids.into_iter().zip(added.into_iter().map(Some)));
        changes.shrink_to_fit();
        changes.iter_mut().for_each(|(id, image)| content.swap(*id, image));
        let header = header.map(|new| Box::new(std::mem::replace(content.header_mut(), new)));
        if removals > 0 {
            self.selection.retain(|id| content.has(id));
        }
        let selected_after = self.selection.shared();
        let pixels = repaint.map(|Repaint { to, step, .. }| {
            let on_disk = self.pixels.as_ref().map_or(Some(step.prints[0]), |old| old.on_disk);
            self.pixels = Some(Pixels { texture: to, print: step.prints[1], on_disk });
            step
        });
        let step =
            UndoStep { kind, header, images: changes, pixels, selected_before, selected_after };
        self.history.record(step, continues);
        self.revision += 1;
        Ok(true)
    }

    /// Ends a run of edits that continue one another, such as a held key or a dragged number.
    pub fn end_run(&mut self) {
        self.history.end_run();
    }

    /// Undoes such a run, if one is going on.
    pub fn cancel_run(&mut self) {
        if self.history.is_in_run() {
            self.undo();
        }
    }

    pub fn to_undo(&self) -> Option<EditKind> {
        Some(self.history.next(Direction::Back)?.kind)
    }

    pub fn to_redo(&self) -> Option<EditKind> {
        Some(self.history.next(Direction::Forward)?.kind)
    }

    /// Every step, the oldest first, and how many of them are in force.
    pub fn steps(&self) -> (impl ExactSizeIterator<Item = EditKind>, usize) {
        self.history.kinds()
    }

    pub fn undo(&mut self) {
        self.travel(Direction::Back, None);
    }

    pub fn redo(&mut self) {
        self.travel(Direction::Forward, None);
    }

    /// What the next undo or redo does to the pixels, if anything.
    pub fn pixel_step(&self, direction: Direction) -> Option<Arc<PixelStep>> {
        self.history.next(direction)?.pixels.clone()
    }

    /// Undoes or redoes. `texture` is what its [`Self::pixel_step`] gives, if that has been worked out.
    ///
    /// It brings back the selection of that moment. If there was none, it selects what the step
    /// changed, so that the user sees what happened.
    pub fn travel(&mut self, direction: Direction, texture: Option<Arc<Texture>>) {
        let Some(step) = self.history.step(direction) else { return };
        if let (Some(step), Some(pixels)) = (&step.pixels, &mut self.pixels) {
            pixels.texture =
                texture.unwrap_or_else(|| step.delta.applied_to(&pixels.texture).into());
            pixels.print = step.prints[usize::from(direction == Direction::Forward)];
        }
        let (content, selection) = (Arc::make_mut(&mut self.content), &mut self.selection);
        let is_in_hand = step.images.iter().any(|(id, _)| selection.contains(*id));
        step.swap_with(content);
        self.revision += 1;
        if step.images.is_empty() {
            return;
        }
        // A selection that has the changed images in it is still what the user is working on.
        selection.retain(|id| is_in_hand && content.has(id));
        let then =
            if direction == Direction::Back { &step.selected_before } else { &step.selected_after };
        selection.add(then.iter().copied());
        let changed = step.images.iter().map(|(id, _)| *id).filter(|&id| content.has(id));
        let is_everything = || content.len() > 1 && changed.clone().count() == content.len();
        if selection.is_empty() && !is_everything() {
            selection.set(changed);
        }
    }

    /// The bytes that the undo history takes, apart from text that it shares with the content.
    pub fn history_bytes(&self) -> usize {
        self.history.bytes()
    }
}
