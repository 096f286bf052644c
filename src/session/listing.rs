//! The images as the list has them: filtered and sorted.

use super::folder_link::FolderLink;
use super::preferences::Sort;
use super::snapshot::LARGE_SET;
use super::task::Latest;
use super::usage::Usage;
use crate::document::{Content, Document, ImageId, Selection};
use crate::geometry::sort_in_reading_order;
use crate::imageset::names;
use std::sync::Arc;
use std::task::Waker;

/// What a click on a row does to the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowClick {
    Only,
    Toggle,
    Range,
}

#[derive(Clone, PartialEq)]
struct RowsKey {
    revision: u64,
    /// In lower case.
    filter: String,
    sort: Sort,
    /// Of the usage, if only images with no use are listed.
    usage_revision: Option<u64>,
}

#[derive(Default)]
pub struct Listing {
    pub filter: String,
    pub only_unused: bool,
    /// The list was clicked last, so Up and Down step through it.
    pub has_keys: bool,
    sort: Sort,
    /// With its revision, while it decides what is listed.
    usage: Option<(u64, Arc<Usage>)>,
    rows: Latest<RowsKey, Vec<ImageId>>,
    /// Where a range starts.
    anchor: Option<ImageId>,
}

impl Listing {
    /// While a large set is being sorted these are the last rows, and some may have been deleted.
    pub fn rows(&self) -> &[ImageId] {
        self.rows.get().map_or(&[], Vec::as_slice)
    }

    pub fn row_of(&self, id: ImageId) -> Option<usize> {
        self.rows().iter().position(|&other| other == id)
    }

    pub fn is_busy(&self) -> bool {
        self.rows.progress().is_some()
    }

    pub(super) fn refresh(
        &mut self,
        waker: &Waker,
        document: &Document,
        sort: Sort,
        folder: &FolderLink,
    ) {
        self.sort = sort;
        self.usage =
            folder.usage().filter(|_| self.only_unused).map(|it| (folder.revision, it.clone()));
        self.update(waker, document, document.content().len() < LARGE_SET);
    }

    /// For work that can't make do with the last rows.
    pub(super) fn current_rows(&mut self, document: &Document) -> &[ImageId] {
        self.update(Waker::noop(), document, true);
        self.rows()
    }

    /// The selected images if there are several, or else all that are listed, in the list's order.
    pub fn to_name(&self, selection: &Selection) -> Vec<ImageId> {
        let is_wanted = |&id: &ImageId| selection.len() < 2 || selection.contains(id);
        self.rows().iter().copied().filter(is_wanted).collect()
    }

    pub(super) fn choose(&mut self, id: ImageId, choice: RowClick, document: &mut Document) {
        self.current_rows(document);
        if !document.content().has(id) {
            return;
        }
        let selection = &mut document.selection;
        let anchor = self.anchor.filter(|&it| selection.contains(it)).or(selection.primary());
        match (choice, anchor.and_then(|anchor| self.row_of(anchor)), self.row_of(id)) {
            (RowClick::Range, Some(from), Some(to)) => {
                let mut range = self.rows()[from.min(to)..=from.max(to)].to_vec();
                if to < from {
                    range.reverse();
                }
                selection.set(range);
                self.anchor = anchor;
            }
            (RowClick::Toggle, ..) => selection.toggle(id),
            _ => {
                selection.set([id]);
                self.anchor = Some(id);
            }
        }
        self.has_keys = true;
    }

    fn update(&mut self, waker: &Waker, document: &Document, at_once: bool) {
        let (revision, filter) = (document.revision(), self.filter.to_lowercase());
        let (usage_revision, usage) = self.usage.clone().filter(|_| self.only_unused).unzip();
        let key = RowsKey { revision, filter, sort: self.sort, usage_revision };
        self.rows.update_or_do(waker, key.clone(), at_once, || {
            let content = document.content().clone();
            move |_: &_| rows_of(&content, &key, usage.as_deref())
        });
    }
}

fn rows_of(
    content: &Content,
    RowsKey { filter, sort, .. }: &RowsKey,
    usage: Option<&Usage>,
) -> Vec<ImageId> {
    let is_listed = |name: &str| filter.is_empty() || name.to_lowercase().contains(filter);
    let mut listed: Vec<_> = content.iter().filter(|(_, image)| is_listed(&image.name)).collect();
    listed.retain(|(id, _)| usage.is_none_or(|usage| usage.of_image(*id).is_empty()));
    match sort {
        Sort::File => {}
        Sort::Name => listed.sort_by_cached_key(|(_, image)| names::sort_key(&image.name)),
        Sort::Position => sort_in_reading_order(&mut listed, |(_, image)| image.rect),
        Sort::Size => listed.sort_by_key(|(_, image)| -image.rect.area()),
    }
    listed.into_iter().map(|(id, _)| id).collect()
}
