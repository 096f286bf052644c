//! The review of a changed texture: which sprites moved, appeared or went, before and after.

use crate::base::language::{t, tr};
use crate::document::edits::follow::{Change, Kind};
use crate::session::{Review, ReviewAction};
use crate::ui::commands::{Outbox, Tab};
use crate::ui::look::widgets::{self, main_button};
use egui::{
    Checkbox, Id, ProgressBar, Role, ScrollArea, Sense, TextStyle, Ui, Vec2, WidgetInfo, vec2,
};

const ROW_HEIGHT: f32 = 40.0;

pub fn show(ui: &mut Ui, review: &Review, tab: Tab<'_>, out: &mut Outbox) {
    let is_of_pictures = review.proposed.is_some();
    ui.strong(if is_of_pictures {
        t("The linked pictures have changed")
    } else {
        t("The texture has changed")
    });
    if let Some(fraction) = review.progress() {
        ui.weak(t("Looking for each sprite…"));
        ui.add(ProgressBar::new(fraction).desired_height(8.0));
        ui.ctx().request_repaint_after_secs(0.1);
    } else if is_of_pictures {
        ui.weak(t(
            "Ticked pictures are added, replaced or removed. The other images stay where they are.",
        ));
    } else {
        ui.weak(t("Ticked boxes move to their sprites. Check the yellow ones. Tick a missing image to delete it."));
    }
    let (all, wanted) = (review.items.len(), review.wanted().count());
    ui.horizontal(|ui| {
        let accept = main_button(&tr!("Accept {n} Change" | "Accept {n} Changes" % wanted));
        if ui.add_enabled(review.progress().is_none(), accept).clicked() {
            out.act(ReviewAction::Accept);
        }
        if ui.button(t("Dismiss")).clicked() {
            out.act(ReviewAction::Dismiss);
        }
    });
    let mut has_all = wanted == all;
    if ui
        .add(Checkbox::new(&mut has_all, t("All")).indeterminate(0 < wanted && wanted < all))
        .clicked()
    {
        out.act(ReviewAction::Tick(None, has_all));
    }
    ui.separator();
    let list = (Id::unique(("review", tab.session.id())), ScrollArea::vertical());
    widgets::long_list(ui, list, (all, ROW_HEIGHT), None, |ui, index| {
        ui.horizontal(|ui| row(ui, review, index, tab, out));
    });
}

fn row(ui: &mut Ui, review: &Review, index: usize, tab: Tab<'_>, out: &mut Outbox) {
    let (change, mut is_wanted) = (&review.items[index].change, review.items[index].is_wanted);
    let (what, which) = match (&review.items[index].name, change.kind) {
        (None, _) => describe(change, review),
        (Some(name), Kind::New) => (t("New").into(), widgets::excerpt(name)),
        (Some(name), Kind::Gone) => (t("Removed").into(), widgets::excerpt(name)),
        (Some(name), _) => (t("Changed").into(), widgets::excerpt(name)),
    };
    let text = if which.is_empty() { what.clone() } else { format!("{what}: {which}") };
    ui.set_height(ROW_HEIGHT);
    if ui
        .add(Checkbox::without_text(&mut is_wanted))
        .accessible_name(tr!("Accept: {text}", text))
        .clicked()
    {
        out.act(ReviewAction::Tick(Some(index), is_wanted));
    }
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let (visuals, is_current) = (ui.visuals(), review.current == Some(index));
    response.widget_info(|| WidgetInfo::selected(Role::ListBoxOption, true, is_current, &text));
    if is_current {
        ui.painter().rect_filled(rect, 4.0, visuals.selection.bg_fill);
    } else if response.hovered() {
        ui.painter().rect_filled(rect, 4.0, visuals.widgets.inactive.weak_bg_fill);
    }
    let pictures = [
        (tab.pictures.older.as_ref().filter(|_| change.kind != Kind::New), change.before),
        (
            tab.pictures
                .proposed
                .as_ref()
                .or(tab.thumbnails())
                .filter(|_| change.kind != Kind::Gone),
            change.after,
        ),
    ];
    let mut tile = egui::Rect::from_min_size(rect.min, Vec2::splat(ROW_HEIGHT)).shrink(3.0);
    for (thumbnails, area) in pictures {
        let edge = visuals.widgets.noninteractive.bg_stroke;
        match thumbnails {
            Some(thumbnails) => thumbnails.paint_tile(ui.painter(), area, tile),
            None => _ = ui.painter().rect_stroke(tile, 3.0, edge, egui::StrokeKind::Inside),
        }
        tile = tile.translate(vec2(tile.width() + 2.0, 0.0));
    }
    let words = rect.with_min_x(tile.left() + 4.0).shrink2(vec2(0.0, 3.0));
    let (upper, lower) = words.split_top_bottom_at_fraction(0.5);
    let colour = if change.needs_a_look() { visuals.warn_fg_color } else { visuals.text_color() };
    widgets::paint_line_of_text(ui, upper, &what, TextStyle::Body, colour);
    widgets::paint_line_of_text(ui, lower, &which, TextStyle::Small, visuals.weak_text_color());
    if response.on_hover_text(&text).clicked() {
        out.act(ReviewAction::Show(index));
    }
}

/// What happened, and to which image.
fn describe(change: &Change, review: &Review) -> (String, String) {
    let first = change.images.first().and_then(|&(id, _)| review.content.get(id));
    let mut name = first.map_or(String::new(), |image| widgets::excerpt(&image.name));
    if change.images.len() > 1 {
        name =
            tr!("{name} and {n} other" | "{name} and {n} others" % change.images.len() - 1, name);
    }
    match change.kind {
        Kind::Moved if change.is_doubtful => (t("Possibly moved").into(), name),
        Kind::Moved => (t("Moved").into(), name),
        Kind::Resized if change.is_doubtful => (t("Possibly resized").into(), name),
        Kind::Resized => (t("Resized").into(), name),
        Kind::Turned(_) => (t("Rotated (CEGUI draws it so)").into(), name),
        Kind::Repainted => (t("Replaced by another sprite").into(), name),
        Kind::New => (t("New").into(), format!("{} × {}", change.after.width, change.after.height)),
        Kind::Gone => (t("Missing").into(), name),
        Kind::Scaled(factor) => {
            (tr!("Scale every box by {}", (factor * 1000.0).round() / 1000.0), String::new())
        }
    }
}
