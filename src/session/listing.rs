//! The images as the list has them: filtered, sorted, and with the parts of a frame folded.

use super::folder_link::FolderLink;
use super::preferences::Sort;
use super::snapshot::LARGE_SET;
use super::task::Latest;
use super::usage::Usage;
use crate::document::frames::Frames;
use crate::document::{Content, Document, ImageId, Selection};
use crate::geometry::sort_in_reading_order;
use crate::imageset::names;
use std::collections::{BTreeSet, HashSet};
use std::sync::{Arc, LazyLock};
use std::task::Waker;
use wildmatch::WildMatch;

/// What a click on a row does to the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowClick {
    Only,
    Toggle,
    Range,
}

/// One line of the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Image(ImageId),
    /// By its lead.
    Frame(ImageId),
    /// Under its frame's line.
    Part(ImageId),
}

#[derive(Default)]
struct Rows {
    images: Vec<ImageId>,
    lines: Vec<Line>,
    frames: Arc<Frames>,
}

#[derive(Clone, PartialEq)]
struct RowsKey {
    unfolded: BTreeSet<ImageId>,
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
    rows: Latest<RowsKey, Rows>,
    /// The leads of the frames whose parts are listed.
    unfolded: BTreeSet<ImageId>,
    /// Where a range starts.
    anchor: Option<Line>,
}

impl Listing {
    /// While a large set is being sorted these are the last rows, and some may have been deleted.
    pub fn rows(&self) -> &[ImageId] {
        self.rows.get().map_or(&[], |rows| &rows.images)
    }

    pub fn lines(&self) -> &[Line] {
        self.rows.get().map_or(&[], |rows| &rows.lines)
    }

    /// All the set's, and as up to date as the rows.
    pub fn frames(&self) -> &Arc<Frames> {
        static NONE: LazyLock<Arc<Frames>> = LazyLock::new(Arc::default);
        self.rows.get().map_or(&NONE, |rows| &rows.frames)
    }

    pub fn is_unfolded(&self, lead: ImageId) -> bool {
        self.unfolded.contains(&lead)
    }

    pub(super) fn unfold(&mut self, lead: ImageId, is_unfolded: bool) {
        _ = if is_unfolded { self.unfolded.insert(lead) } else { self.unfolded.remove(&lead) };
    }

    /// The place of the line that shows the image which was selected last.
    pub fn line_of(&self, selection: &Selection) -> Option<usize> {
        let id = selection.primary()?;
        let frame = Line::Frame(self.frames().lead_of(id));
        let is_whole = self.frames().selected_with(id, selection).is_some();
        let place_of = |wanted: Line| self.lines().iter().position(|&line| line == wanted);
        let own = || place_of(Line::Image(id)).or_else(|| place_of(Line::Part(id)));
        if is_whole { place_of(frame).or_else(own) } else { own().or_else(|| place_of(frame)) }
    }

    pub fn images_on(&self, line: Line) -> Vec<ImageId> {
        match line {
            Line::Frame(lead) => self.frames().whole(lead),
            Line::Image(id) | Line::Part(id) => vec![id],
        }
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

    pub(super) fn choose(&mut self, line: Line, choice: RowClick, document: &mut Document) {
        self.current_rows(document);
        let ids = self.images_on(line);
        if !ids.iter().all(|&id| document.content().has(id)) {
            return;
        }
        let selection = &mut document.selection;
        let is_selected = |line| self.images_on(line).iter().all(|&id| selection.contains(id));
        let place_of = |wanted: Line| self.lines().iter().position(|&line| line == wanted);
        let from = self
            .anchor
            .filter(|&it| is_selected(it))
            .and_then(place_of)
            .or_else(|| self.line_of(selection));
        match (choice, from, place_of(line)) {
            (RowClick::Range, Some(from), Some(to)) => {
                let mut range = self.lines()[from.min(to)..=from.max(to)].to_vec();
                if to < from {
                    range.reverse();
                }
                selection.set(range.into_iter().flat_map(|line| self.images_on(line)));
                self.anchor = Some(self.lines()[from]);
            }
            (RowClick::Toggle, ..) if is_selected(line) => {
                selection.retain(|id| !ids.contains(&id))
            }
            (RowClick::Toggle, ..) => selection.add(ids),
            _ => {
                selection.set(ids);
                self.anchor = Some(line);
            }
        }
        self.has_keys = true;
    }

    fn update(&mut self, waker: &Waker, document: &Document, at_once: bool) {
        let (revision, filter) = (document.revision(), self.filter.to_lowercase());
        let (usage_revision, usage) = self.usage.clone().filter(|_| self.only_unused).unzip();
        let key = RowsKey {
            unfolded: self.unfolded.clone(),
            revision,
            filter,
            sort: self.sort,
            usage_revision,
        };
        self.rows.update_or_do(waker, key.clone(), at_once, || {
            let content = document.content().clone();
            move |_: &_| rows_of(&content, &key, usage.as_deref())
        });
    }
}

fn rows_of(
    content: &Content,
    RowsKey { filter, sort, unfolded, .. }: &RowsKey,
    usage: Option<&Usage>,
) -> Rows {
    let (frames, pattern) =
        (Frames::of(content), filter.contains(['*', '?']).then(|| WildMatch::new(filter)));
    let matches = |name: &str| match &pattern {
        Some(pattern) => pattern.matches(&name.to_lowercase()),
        None => filter.is_empty() || name.to_lowercase().contains(filter),
    };
    let is_listed = |id, name: &str| {
        matches(name) || frames.with_part(id).is_some_and(|it| matches(&it.name()))
    };
    let mut listed: Vec<_> =
        content.iter().filter(|(id, image)| is_listed(*id, &image.name)).collect();
    listed.retain(|(id, _)| usage.is_none_or(|usage| usage.of_image(*id).is_empty()));
    match sort {
        Sort::File => {}
        Sort::Name => listed.sort_by_cached_key(|(_, image)| names::sort_key(&image.name)),
        Sort::Position => sort_in_reading_order(&mut listed, |(_, image)| image.rect),
        Sort::Size => listed.sort_by_key(|(_, image)| -image.rect.area()),
    }
    let images = Vec::from_iter(listed.into_iter().map(|(id, _)| id));
    Rows { lines: folded(&images, &frames, unfolded), images, frames: frames.into() }
}

/// A frame stands where its first part would, unless the filter hides some of them.
fn folded(images: &[ImageId], frames: &Frames, unfolded: &BTreeSet<ImageId>) -> Vec<Line> {
    let parts: HashSet<_> =
        images.iter().copied().filter(|&id| frames.with_part(id).is_some()).collect();
    let (mut lines, mut shown) = (Vec::new(), HashSet::new());
    for &id in images {
        match frames.with_part(id).filter(|frame| frame.ids().all(|id| parts.contains(&id))) {
            None => lines.push(Line::Image(id)),
            Some(frame) if shown.insert(frame.lead()) => {
                lines.push(Line::Frame(frame.lead()));
                lines.extend(
                    frame.ids().filter(|_| unfolded.contains(&frame.lead())).map(Line::Part),
                );
            }
            Some(_) => {}
        }
    }
    lines
}
