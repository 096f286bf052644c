//! The gallery's rows of images, and which of them is chosen.

use super::tile::{self, Tile, Uploaded};
use crate::base::language::t;
use crate::session::gallery::{Filter, Gallery, ImagePlace};
use crate::ui::look::widgets;
use egui::{Id, Key, Modifiers, Rect, ScrollArea, Sense, Ui, vec2};
use std::collections::HashMap;
use std::ops::Range;

#[derive(Default)]
pub struct Grid {
    /// A place among the matches.
    cursor: usize,
    /// The filter and the example's revision that the cursor is for.
    search: Option<(Filter, u64)>,
    is_to_reveal: bool,
    /// The user has gone on from typing, so Left, Right, Home and End are no longer the text's.
    has_all_keys: bool,
    columns: usize,
    rows_in_sight: usize,
    /// Those in sight, by their catalogue's number.
    pictures: HashMap<(u64, ImagePlace), Uploaded>,
}

impl Grid {
    pub fn chosen(&self, gallery: &Gallery) -> Option<ImagePlace> {
        gallery.matches()?.images.get(self.cursor).copied()
    }

    pub fn read_keys(&mut self, ui: &Ui, gallery: &Gallery) {
        let (row, page) = (self.columns as isize, (self.columns * self.rows_in_sight) as isize);
        let down = [
            (Key::ArrowUp, -row),
            (Key::ArrowDown, row),
            (Key::PageUp, -page),
            (Key::PageDown, page),
        ];
        let along = [
            (Key::ArrowLeft, -1),
            (Key::ArrowRight, 1),
            (Key::Home, isize::MIN),
            (Key::End, isize::MAX),
        ];
        let has_all_keys = self.has_all_keys || gallery.filter.text.is_empty();
        let last = gallery.matches().map_or(0, |it| it.images.len().saturating_sub(1));
        for (key, step) in down.into_iter().chain(along.into_iter().filter(|_| has_all_keys)) {
            for _ in 0..ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) {
                // Down in the last row stays in its column.
                if key != Key::ArrowDown
                    || self.cursor / self.columns.max(1) < last / self.columns.max(1)
                {
                    self.cursor = self.cursor.saturating_add_signed(step).min(last);
                }
                (self.is_to_reveal, self.has_all_keys) = (true, true);
            }
        }
    }

    /// Gives the matches that are in sight, and whether one was double-clicked.
    pub fn show(&mut self, ui: &mut Ui, gallery: &Gallery) -> (Range<usize>, bool) {
        let Some(matches) = gallery.matches() else { return (0..0, false) };
        let search = Some((gallery.filter.clone(), gallery.example_revision()));
        if self.search != search {
            (self.search, self.cursor, self.is_to_reveal, self.has_all_keys) =
                (search, 0, true, false);
        }
        let (catalogue, count) = (&matches.catalogue, matches.images.len());
        if count == 0 {
            ui.centered_and_justified(|ui| ui.weak(t("No image matches.")));
            return (0..0, false);
        }
        // The scroll bar lies over the last few points.
        let room = ui.available_size() - vec2(12.0, 0.0);
        self.cursor = self.cursor.min(count - 1);
        self.columns = ((room.x / tile::SIZE.x) as usize).max(1);
        self.rows_in_sight = ((room.y / tile::SIZE.y) as usize).max(1);
        let (columns, size) =
            (self.columns, vec2((room.x / self.columns as f32).floor(), tile::SIZE.y));
        let reveal = std::mem::take(&mut self.is_to_reveal).then_some(self.cursor / columns);
        let (sets, mut earlier) = (catalogue.sets(), std::mem::take(&mut self.pictures));
        let (mut shown, mut is_opened) = (None::<Range<usize>>, false);
        let list = (Id::unique("gallery"), ScrollArea::vertical());
        widgets::long_list(ui, list, (count.div_ceil(columns), size.y), reveal, |ui, row| {
            let corner = ui.allocate_space(vec2(room.x, size.y)).1.min;
            for at in row * columns..count.min((row + 1) * columns) {
                shown.get_or_insert(at..at).end = at + 1;
                let rect =
                    Rect::from_min_size(corner + vec2((at % columns) as f32 * size.x, 0.0), size);
                let response = ui.interact(rect, Id::unique(("gallery tile", at)), Sense::CLICK);
                if response.clicked() {
                    (self.cursor, self.has_all_keys) = (at, true);
                    is_opened = response.double_clicked();
                }
                let place = matches.images[at];
                let (set, key) = (sets[place.set], (catalogue.number, place));
                let picture = match gallery.preview(place) {
                    Some(Ok(preview)) => {
                        let upload = || {
                            earlier.remove(&key).unwrap_or_else(|| Uploaded::of(ui.ctx(), preview))
                        };
                        Some(Ok(&*self.pictures.entry(key).or_insert_with(upload)))
                    }
                    Some(Err(blank)) => Some(Err(blank)),
                    None => None,
                };
                let (name, uses) = (&set.images[place.image], catalogue.uses(place));
                Tile { name, set: &set.name, uses, picture, is_chosen: at == self.cursor }
                    .paint(ui, &response);
            }
        });
        (shown.unwrap_or_default(), is_opened)
    }
}
