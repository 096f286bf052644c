//! The widgets that the set dresses: those of its data folder, and those that its names would give.

mod live;
mod writing;

pub use live::{LiveSkin, ShownType};

use super::data_folder::DataFolder;
use super::edit::{EditRequest, Snapshot};
use super::effect::Effect;
use super::jobs::Cached;
use super::save::SaveAction;
use crate::base::language::{t, tr};
use crate::cegui::nine_slice::NineSlices;
use crate::cegui::skin::{Draft, Pieces, Slot, SlotState};
use crate::document::edits::slots;
use crate::document::{Document, ImageId};
use crate::xml::Encoding;
use live::LoadedSkin;
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::task::Waker;

pub enum SkinAction {
    /// Starts or stops keeping the slots up to date.
    ShowSlots(bool),
    /// Names the selection for this slot. Several images take the following states too.
    Fill(&'static Slot, SlotState),
    /// Saves the set if need be, and adds its widgets to its looknfeel and scheme.
    Write,
    SaveAsVariant,
}

/// What is in the slots, and the widgets that would be written from that.
pub struct Slots {
    pub pieces: Pieces,
    pub skin: Option<LiveSkin>,
}

#[derive(Default)]
pub struct Skins {
    /// For the folder, and the number of its index.
    loaded: Cached<(PathBuf, u64), Arc<LoadedSkin>>,
    /// How often `loaded` has changed.
    loads: u64,
    /// For that count, and the revision of the document.
    of_folder: Cached<(u64, u64), LiveSkin>,
    shows_slots: bool,
    /// For the revisions of the document and of the texture.
    slots: Cached<(u64, u64), Slots>,
}

impl Skins {
    /// `None` unless the data folder has a widget that uses the set, or a file that can't be read.
    pub fn of_folder(&self) -> Option<&LiveSkin> {
        self.of_folder
            .get()
            .filter(|skin| !skin.types().is_empty() || skin.failures().next().is_some())
    }

    pub fn slots(&self) -> Option<&Slots> {
        self.slots.get()
    }

    pub fn is_busy(&self) -> bool {
        self.loaded.progress().or(self.of_folder.progress()).or(self.slots.progress()).is_some()
    }

    pub fn invalidate(&mut self) {
        self.loaded.invalidate();
    }

    pub fn update(
        &mut self,
        action: SkinAction,
        document: &Document,
        folder: &DataFolder,
        encoding: Option<Encoding>,
    ) -> Effect {
        let is_saved = document.has_file() && !document.is_modified();
        match action {
            SkinAction::ShowSlots(is_shown) => self.shows_slots = is_shown,
            SkinAction::Fill(slot, first) => {
                return Effect::compute(move |now| fill(now, slot, first));
            }
            SkinAction::Write | SkinAction::SaveAsVariant if !is_saved => {
                return SaveAction::SaveThen(action.into()).into();
            }
            SkinAction::Write => return writing::write_skin(document.path().to_owned(), encoding),
            SkinAction::SaveAsVariant => {
                return writing::ask_for_variant(
                    document.path().to_owned(),
                    folder.live().cloned(),
                );
            }
        }
        Effect::None
    }

    /// Starts computing whatever is out of date.
    pub fn refresh(
        &mut self,
        waker: &Waker,
        now: &Snapshot,
        document: &Document,
        folder: &DataFolder,
    ) {
        self.refresh_folder(waker, document, folder);
        let Some(art) = now.art.as_ref().filter(|_| self.shows_slots) else {
            return self.slots = Cached::default();
        };
        self.slots.update(waker, now.revisions(), || {
            let (content, texture, path) =
                (now.content.clone(), art.texture.clone(), document.path().to_owned());
            move |progress: &_| {
                let (pieces, set) = (Pieces::of(&content, &texture), content.header());
                let library = Draft::of(set, &pieces).to_library(set, &path).ok();
                let loaded =
                    library.map(|library| LoadedSkin::of(library, &set.name, |_| true, progress));
                Slots { pieces, skin: loaded.map(|it| LiveSkin::of(it.into(), &content, None)) }
            }
        });
    }

    fn refresh_folder(&mut self, waker: &Waker, document: &Document, folder: &DataFolder) {
        let Some((number, Ok(state))) = folder.live().and_then(|live| live.last()) else {
            return (self.loaded, self.of_folder) = Default::default();
        };
        let is_new = self.loaded.update(waker, (state.index.root().to_owned(), number), || {
            let name = document.saved_names().map_or(&document.header().name, |it| &it.set).clone();
            let path = document.path().to_owned();
            move |progress: &_| LoadedSkin::of_folder(&state.index, &name, &path, progress).into()
        });
        self.loads += u64::from(is_new);
        let Some(loaded) = self.loaded.get() else { return };
        self.of_folder.update(waker, (self.loads, document.revision()), || {
            let (loaded, content, saved) =
                (loaded.clone(), document.content().clone(), document.saved_names().cloned());
            move |_: &_| LiveSkin::of(loaded, &content, saved.as_deref())
        });
    }
}

fn fill(now: &Snapshot, slot: &Slot, first: SlotState) -> Effect {
    let (slices, mut seen) = (NineSlices::of(&now.content), HashSet::new());
    let ids: Vec<ImageId> =
        now.selected.iter().map(|&id| slices.lead_of(id)).filter(|&id| seen.insert(id)).collect();
    let room = slot.states.iter().skip_while(|&&state| state != first).count();
    if ids.is_empty() {
        return Effect::tell(t("Select a box first, and then click its slot."));
    } else if ids.len() > room {
        let selected = ids.len();
        return Effect::Tell(tr!(
            "{selected} are selected, and there is room for {n} state."
                | "{selected} are selected, and there is room for {n} states." % room,
            selected
        ));
    }
    match slots::fill(&now.content, &slices, &ids, slot, first) {
        Ok(edit) => EditRequest::new(now, edit).into(),
        Err((name, fault)) => Effect::Tell(format!("{name}: {fault}")),
    }
}
