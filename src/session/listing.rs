//! The images as the list has them: filtered and sorted.

use super::preferences::Sort;
use super::snapshot::LARGE_SET;
use super::task::Latest;
use crate::document::{Content, Document, ImageId, Selection};
use crate::geometry::sort_in_reading_order;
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
}

#[derive(Default)]
pub struct Listing {
    pub filter: String,
    /// The list was clicked last, so Up and Down step through it.
    pub has_keys: bool,
    sort: Sort,
    rows: Vec<ImageId>,
    made_for: Option<RowsKey>,
    sorting: Latest<RowsKey, Vec<ImageId>>,
    /// Where a range starts.
    anchor: Option<ImageId>,
}

impl Listing {
    /// While a large set is being sorted these are the last rows, and some may have been deleted.
    pub fn rows(&self) -> &[ImageId] {
        &self.rows
    }

    pub fn row_of(&self, id: ImageId) -> Option<usize> {
        self.rows.iter().position(|&other| other == id)
    }

    pub fn is_busy(&self) -> bool {
        self.sorting.progress().is_some()
    }

    pub(super) fn refresh(&mut self, waker: &Waker, document: &Document, sort: Sort) {
        self.sort = sort;
        let key = self.key(document);
        if document.content().len() < LARGE_SET || self.made_for.as_ref() == Some(&key) {
            self.current_rows(document);
            return;
        }
        self.sorting.update(waker, key.clone(), || {
            let (content, key) = (document.content().clone(), key.clone());
            move |_: &_| rows_of(&content, &key)
        });
        if let Some(rows) = self.sorting.get_for(&key) {
            (self.rows, self.made_for) = (rows.clone(), Some(key));
        }
    }

    /// For work that can't make do with the last rows.
    pub(super) fn current_rows(&mut self, document: &Document) -> &[ImageId] {
        let key = self.key(document);
        if self.made_for.as_ref() != Some(&key) {
            (self.rows, self.made_for) = (rows_of(document.content(), &key), Some(key));
        }
        self.sorting = Latest::default();
        &self.rows
    }

    /// The selected images if there are several, or else all that are listed, in the list's order.
    pub fn to_name(&self, selection: &Selection) -> Vec<ImageId> {
        let is_wanted = |&id: &ImageId| selection.len() < 2 || selection.contains(id);
        self.rows.iter().copied().filter(is_wanted).collect()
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
                let mut range = self.rows[from.min(to)..=from.max(to)].to_vec();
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

    fn key(&self, document: &Document) -> RowsKey {
        RowsKey {
            revision: document.revision(),
            filter: self.filter.to_lowercase(),
            sort: self.sort,
        }
    }
}

fn rows_of(content: &Content, RowsKey { filter, sort, .. }: &RowsKey) -> Vec<ImageId> {
    let is_listed = |name: &str| filter.is_empty() || name.to_lowercase().contains(filter);
    let mut listed: Vec<_> = content.iter().filter(|(_, image)| is_listed(&image.name)).collect();
    match sort {
        Sort::File => {}
        Sort::Name => listed.sort_by_cached_key(|(_, image)| name_key(&image.name)),
        Sort::Position => sort_in_reading_order(&mut listed, |(_, image)| image.rect),
        Sort::Size => listed.sort_by_key(|(_, image)| -image.rect.area()),
    }
    listed.into_iter().map(|(id, _)| id).collect()
}

/// Puts `icon_9` before `icon_10`.
fn name_key(name: &str) -> (String, u64) {
    let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
    (stem.to_lowercase(), name[stem.len()..].parse().unwrap_or(0))
}
