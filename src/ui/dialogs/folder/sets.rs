//! The gallery's list of imagesets, each with its problems. A click shows only that one's images.

use super::tile::wording;
use crate::base::language::{t, tr};
use crate::session::gallery::Gallery;
use crate::session::{Answer, Card, Overview};
use crate::ui::look::{thumbnails, widgets};
use egui::{
    Button, Color32, Id, Response, Role, ScrollArea, Sense, TextStyle, TextureHandle, Ui, Vec2,
    WidgetInfo, vec2,
};
use std::collections::HashMap;
use std::path::PathBuf;

const ROW_HEIGHT: f32 = 58.0;

#[derive(Default)]
pub struct SetList {
    /// Those in sight.
    thumbnails: HashMap<PathBuf, TextureHandle>,
}

impl SetList {
    /// A double click opens a set.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        overview: &Overview,
        gallery: &mut Gallery,
    ) -> Option<Answer> {
        let (matches, mut chosen) = (gallery.matches()?, gallery.filter.set.clone());
        let all = Button::new(t("All imagesets")).right_text(matches.sets.len().to_string());
        if ui
            .add(all.selected(chosen.is_none()).min_size(vec2(ui.available_width(), 0.0)))
            .clicked()
        {
            chosen = None;
        }
        let (sets, mut earlier) = (matches.catalogue.sets(), std::mem::take(&mut self.thumbnails));
        let (list, mut opened) = ((Id::unique("folder"), ScrollArea::vertical()), None);
        widgets::long_list(ui, list, (matches.sets.len(), ROW_HEIGHT), None, |ui, at| {
            let set = sets[matches.sets[at]];
            let card = overview.card(&set.path);
            let picture = card.and_then(|card| card.thumbnail.as_ref()).map(|picture| {
                let upload = || {
                    earlier
                        .remove(&set.path)
                        .unwrap_or_else(|| thumbnails::upload(ui.ctx(), "card", picture))
                };
                &*self.thumbnails.entry(set.path.clone()).or_insert_with(upload)
            });
            let file = matches.catalogue.index.relative(&set.path);
            let is_chosen = chosen.as_ref() == Some(&set.path);
            let response = row(ui, (&set.name, &file, set.images.len()), picture, card, is_chosen);
            if response.double_clicked() {
                opened = Some(Answer::Set(set.path.clone(), None));
            } else if response.clicked() {
                chosen = Some(set.path.clone());
            }
        });
        gallery.filter.set = chosen;
        opened
    }
}

fn row(
    ui: &mut Ui,
    (name, file, images): (&str, &str, usize),
    picture: Option<&TextureHandle>,
    card: Option<&Card>,
    is_chosen: bool,
) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let (painter, visuals) = (ui.painter(), ui.visuals());
    let (mut problems, colour) = match card.map_or((0, 0), |card| (card.errors, card.warnings)) {
        (0, 0) => (String::new(), visuals.text_color()),
        (0, warnings) => (tr!("{n} warning" | "{n} warnings" % warnings), visuals.warn_fg_color),
        (errors, _) => (tr!("{n} error" | "{n} errors" % errors), visuals.error_fg_color),
    };
    if is_chosen {
        painter.rect_filled(rect, 4.0, visuals.selection.bg_fill);
    } else if response.hovered() || response.has_focus() {
        painter.rect_filled(rect, 4.0, visuals.widgets.inactive.weak_bg_fill);
    }
    let tile = egui::Rect::from_min_size(rect.min, Vec2::splat(ROW_HEIGHT)).shrink(2.0);
    painter.rect_filled(tile, 3.0, Color32::from_gray(100));
    if let Some(picture) = picture {
        let size = picture.resolution_vec2() * (tile.size() / picture.resolution_vec2()).min_elem();
        let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
        painter.image(
            picture.id(),
            egui::Rect::from_center_size(tile.center(), size),
            whole,
            Color32::WHITE,
        );
    }
    let words = rect.with_min_x(tile.right() + 8.0).shrink2(vec2(0.0, 6.0));
    let (upper, rest) = words.split_top_bottom_at_fraction(0.4);
    let (middle, lower) = rest.split_top_bottom_at_fraction(0.5);
    let (lower, corner) = lower.split_left_right_at_fraction(0.5);
    let count = tr!("{n} image" | "{n} images" % images);
    widgets::paint_name(ui, upper, name, visuals.strong_text_color());
    widgets::paint_line_of_text(ui, middle, file, TextStyle::Small, visuals.weak_text_color());
    widgets::paint_line_of_text(ui, lower, &count, TextStyle::Small, visuals.weak_text_color());
    widgets::paint_line_of_text(ui, corner, &problems, TextStyle::Small, colour);
    if let Some(blank) = card.and_then(|card| card.blank) {
        let font = TextStyle::Heading.resolve(ui.style());
        painter.text(tile.center(), egui::Align2::CENTER_CENTER, "?", font, Color32::WHITE);
        problems = format!("{problems}. {}", wording(blank));
    }
    let detail = tr!("{file}, {n} image" | "{file}, {n} images" % images, file);
    let label = format!("{name}: {detail}. {problems}");
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
    response.on_hover_text(label)
}
