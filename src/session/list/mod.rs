//! The list of images: its filter, its rows, and what a click or an arrow key selects in it.

mod rows;

pub use rows::Row;

use super::data_folder::Usage;
use super::edit::{LARGE_SET, Locks};
use super::effect::Effect;
use super::jobs::Cached;
use super::preferences::Sort;
use super::select::SelectAction;
use crate::cegui::nine_slice::NineSlices;
use crate::document::{Document, ImageId, Selection};
use rows::{Listed, Query};
use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};
use std::task::Waker;

pub enum ListAction {
    /// Selects every listed image that is neither locked nor hidden.
    SelectAll,
    Click(Row, RowClick),
    SelectFirst,
    /// Clicks the row this far from the one that was selected last.
    Step(isize, RowClick),
    /// Unfolds or folds a frame, by its first part.
    Unfold(ImageId, bool),
    /// Makes the row of a selected image visible, even if that clears the filter.
    Reveal(ImageId),
    Filter(String),
    OnlyUnused(bool),
    /// Sorts a large set now, without waiting for the background.
    CatchUp,
    /// The arrow keys go back to the canvas.
    Leave,
}

/// What a click on a row does to the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowClick {
    Only,
    Toggle,
    Range,
}

#[derive(Default)]
pub struct ImageList {
    filter: String,
    only_unused: bool,
    has_focus: bool,
    sort: Sort,
    /// With its revision, while it decides what is listed.
    usage: Option<(u64, Arc<Usage>)>,
    listed: Cached<Query, Listed>,
    /// The frames whose parts are listed.
    unfolded: BTreeSet<ImageId>,
    /// Where a range starts.
    anchor: Option<Row>,
}

impl ImageList {
    pub fn filter(&self) -> &str {
        &self.filter
    }

    pub fn only_unused(&self) -> bool {
        self.only_unused
    }

    /// Whether the list was clicked last, so that Up and Down step through it.
    pub fn has_focus(&self) -> bool {
        self.has_focus
    }

    /// The listed images. While a large set is being sorted, some may have been deleted.
    pub fn images(&self) -> &[ImageId] {
        self.listed.get().map_or(&[], |listed| &listed.images)
    }

    pub fn rows(&self) -> &[Row] {
        self.listed.get().map_or(&[], |listed| &listed.rows)
    }

    /// All the set's frames, as up to date as the rows.
    pub fn frames(&self) -> &Arc<NineSlices<ImageId>> {
        static NONE: LazyLock<Arc<NineSlices<ImageId>>> = LazyLock::new(Arc::default);
        self.listed.get().map_or(&NONE, |listed| &listed.frames)
    }

    pub fn is_unfolded(&self, lead: ImageId) -> bool {
        self.unfolded.contains(&lead)
    }

    pub fn is_busy(&self) -> bool {
        self.listed.progress().is_some()
    }

    /// The index of the row that shows the image which was selected last.
    pub fn row_of(&self, selection: &Selection) -> Option<usize> {
        let id = selection.primary()?;
        let frame = || self.index_of(Row::Frame(self.frames().lead_of(id)));
        let own = || self.index_of(Row::Image(id)).or_else(|| self.index_of(Row::Part(id)));
        let is_whole = self.frames().selected_with(id, selection).is_some();
        if is_whole { frame().or_else(own) } else { own().or_else(frame) }
    }

    pub fn images_on(&self, row: Row) -> Vec<ImageId> {
        match row {
            Row::Frame(lead) => self.frames().whole(lead),
            Row::Image(id) | Row::Part(id) => vec![id],
        }
    }

    /// The selected images if there are several, or else all that are listed, in the list's order.
    pub fn selected_or_all(&self, selection: &Selection) -> Vec<ImageId> {
        let is_wanted = |&id: &ImageId| selection.len() < 2 || selection.contains(id);
        self.images().iter().copied().filter(is_wanted).collect()
    }

    pub fn update(&mut self, action: ListAction, document: &Document, locks: &Locks) -> Effect {
        match action {
            ListAction::SelectAll => {
                self.catch_up(document);
                let ids = self.images().iter().copied().filter(|&id| locks.can_pick(id));
                return SelectAction::Set(ids.collect()).into();
            }
            ListAction::Click(row, click) => return self.click(row, click, document),
            ListAction::SelectFirst => {
                self.catch_up(document);
                return self.click_at(0, RowClick::Only, document);
            }
            ListAction::Step(step, click) => {
                let current = self.row_of(&document.selection);
                let next = current.map_or(0, |index| index.saturating_add_signed(step));
                return self.click_at(next, click, document);
            }
            ListAction::Unfold(lead, true) => _ = self.unfolded.insert(lead),
            ListAction::Unfold(lead, false) => _ = self.unfolded.remove(&lead),
            ListAction::Reveal(id) => self.reveal(id, &document.selection),
            ListAction::Filter(text) => (self.filter, self.has_focus) = (text, true),
            ListAction::OnlyUnused(only) => self.only_unused = only,
            ListAction::CatchUp => self.catch_up(document),
            ListAction::Leave => {
                self.has_focus = false;
                return Effect::ClearMessage;
            }
        }
        Effect::None
    }

    /// Brings the rows up to date, or for a large set starts to. `usage` comes with its revision.
    pub fn refresh(
        &mut self,
        waker: &Waker,
        document: &Document,
        sort: Sort,
        usage: Option<(u64, Arc<Usage>)>,
    ) {
        (self.sort, self.usage) = (sort, usage.filter(|_| self.only_unused));
        self.compute_rows(waker, document, document.content().len() < LARGE_SET);
    }

    pub fn catch_up(&mut self, document: &Document) {
        self.compute_rows(Waker::noop(), document, true);
    }

    fn compute_rows(&mut self, waker: &Waker, document: &Document, at_once: bool) {
        let (usage_revision, usage) = self.usage.clone().filter(|_| self.only_unused).unzip();
        let query = Query {
            unfolded: self.unfolded.clone(),
            revision: document.revision(),
            filter: self.filter.to_lowercase(),
            sort: self.sort,
            usage_revision,
        };
        self.listed.update_now_if(waker, query.clone(), at_once, || {
            let content = document.content().clone();
            move |_: &_| rows::listed(&content, &query, usage.as_deref())
        });
    }

    fn index_of(&self, wanted: Row) -> Option<usize> {
        self.rows().iter().position(|&row| row == wanted)
    }

    fn reveal(&mut self, id: ImageId, selection: &Selection) {
        if !self.images().contains(&id) {
            (self.filter, self.only_unused) = (String::new(), false);
        }
        let is_whole = self.frames().selected_with(id, selection).is_some();
        if !is_whole && self.index_of(Row::Image(id)).is_none() {
            self.unfolded.insert(self.frames().lead_of(id));
        }
    }

    fn click_at(&mut self, index: usize, click: RowClick, document: &Document) -> Effect {
        let Some(&row) = self.rows().get(index) else { return Effect::None };
        self.click(row, click, document)
    }

    fn click(&mut self, row: Row, click: RowClick, document: &Document) -> Effect {
        self.catch_up(document);
        let (ids, selection) = (self.images_on(row), &document.selection);
        if !ids.iter().all(|&id| document.content().has(id)) {
            return Effect::None;
        }
        let is_selected = |row| self.images_on(row).iter().all(|&id| selection.contains(id));
        let anchor = self.anchor.filter(|&it| is_selected(it)).and_then(|it| self.index_of(it));
        let from = anchor.or_else(|| self.row_of(selection));
        let chosen: Vec<_> = match (click, from, self.index_of(row)) {
            (RowClick::Range, Some(from), Some(to)) => {
                let mut range = self.rows()[from.min(to)..=from.max(to)].to_vec();
                if to < from {
                    range.reverse();
                }
                self.anchor = Some(self.rows()[from]);
                range.into_iter().flat_map(|row| self.images_on(row)).collect()
            }
            (RowClick::Toggle, ..) => {
                let others = selection.ids().iter().filter(|id| !ids.contains(id));
                let added = if is_selected(row) { &[] } else { &ids[..] };
                others.chain(added).copied().collect()
            }
            _ => {
                self.anchor = Some(row);
                ids.clone()
            }
        };
        self.has_focus = true;
        let select = if chosen == ids { SelectAction::GoTo } else { SelectAction::Set };
        Effect::ClearMessage.and(select(chosen))
    }
}
