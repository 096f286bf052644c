//! The data folder's widgets in all their states: those that use the selection, or all of them.

use super::drawer;
use super::live_widget::LiveWidget;
use crate::base::language::{t, tr};
use crate::session::{LiveSkin, ShownType};
use crate::ui::commands::{Command, Outbox, Tab};
use crate::ui::look::{theme, widgets};
use egui::{Label, Rect, RichText, ScrollArea, Ui, Vec2, vec2};

const CAPTION_HEIGHT: f32 = 18.0;
const NARROWEST_CELL: f32 = 92.0;
const PADDING: f32 = 5.0;

pub fn of_selection(ui: &mut Ui, skin: &LiveSkin, tab: Tab<'_>, out: &mut Outbox) {
    let (selected, types) =
        (tab.session.selection().ids(), skin.types_using(tab.session.selection().ids()));
    head(ui, t("Widgets"), Command::SelectionWidgets, tab, out);
    failures(ui, skin);
    if selected.is_empty() {
        ui.weak(t("Select an image to see the widgets that use it."));
    } else if types.is_empty() {
        ui.weak(t("No widget uses the selection."));
    }
    cells(ui, skin, &types, tab, out);
}

pub fn all(ui: &mut Ui, tab: Tab<'_>, out: &mut Outbox) {
    let skin = tab.session.skins().of_folder();
    let types = Vec::from_iter(skin.iter().flat_map(|it| it.types()));
    head(ui, &tr!("{n} widget" | "{n} widgets" % types.len()), Command::AllWidgets, tab, out);
    match skin {
        Some(skin) => {
            failures(ui, skin);
            cells(ui, skin, &types, tab, out);
        }
        None => {
            ui.weak(t("No looknfeel in a data folder uses this set yet."));
            out.bind(ui.button(Command::SkinSlots.spec().label), Command::SkinSlots);
            ui.take_available_space();
        }
    }
}

fn head(ui: &mut Ui, title: &str, toggle: Command, tab: Tab<'_>, out: &mut Outbox) {
    let mut buttons = Vec::new();
    drawer::head(ui, title, toggle, out, |ui| {
        if toggle != Command::AllWidgets {
            buttons.push((ui.button(t("Show All")), Command::AllWidgets));
        }
        buttons.push((
            ui.checkbox(&mut { tab.shown.marks_parts }, t("Mark the selection")),
            Command::MarkParts,
        ));
    });
    buttons.into_iter().for_each(|(button, command)| out.bind(button, command));
}

fn failures(ui: &mut Ui, skin: &LiveSkin) {
    for failure in skin.failures().take(3) {
        ui.add(
            Label::new(RichText::new(failure.brief()).color(ui.visuals().warn_fg_color)).truncate(),
        );
    }
}

/// Lays the states out like words on a page. A type that doesn't fit its line starts the next.
fn cells(ui: &mut Ui, skin: &LiveSkin, types: &[&ShownType], tab: Tab<'_>, out: &mut Outbox) {
    let room = (ui.available_size() - vec2(0.0, CAPTION_HEIGHT) - Vec2::splat(2.0 * PADDING))
        .max(Vec2::splat(64.0));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let (corner, width) = (ui.cursor().min, ui.available_width());
        let (mut next, mut bottom) = (vec2(0.0, 0.0), 0.0_f32);
        for &shown in types {
            for (at, sample) in shown.samples.iter().enumerate() {
                let widget = LiveWidget { skin, shown, sample };
                let size = widget.size(ui, room);
                let cell = vec2(
                    size.x.max(NARROWEST_CELL) + 2.0 * PADDING,
                    size.y + 2.0 * PADDING + CAPTION_HEIGHT,
                );
                let wanted = if at == 0 { cell.x * shown.samples.len() as f32 } else { cell.x };
                if next.x > 0.0 && next.x + wanted > width {
                    next = vec2(0.0, bottom + PADDING);
                }
                let place = Rect::from_min_size(corner + next, cell);
                (next.x, bottom) = (next.x + cell.x, bottom.max(next.y + cell.y));
                if ui.is_rect_visible(place) {
                    let (caption, stage) =
                        place.split_top_bottom_at_y(place.top() + CAPTION_HEIGHT);
                    let (text, colour) = match at {
                        0 => (widget.short_name(), ui.visuals().strong_text_color()),
                        _ => (t(sample.label), ui.visuals().weak_text_color()),
                    };
                    widgets::paint_name(ui, caption.shrink2(vec2(PADDING, 0.0)), text, colour);
                    theme::paint_backdrop(ui.painter(), ui.visuals(), tab.prefs.backdrop, stage);
                    widget.show(
                        ui,
                        Rect::from_min_size(stage.min + vec2(PADDING, PADDING), size),
                        tab,
                        out,
                    );
                }
            }
            next.x += 3.0 * PADDING;
        }
        ui.allocate_space(vec2(width, bottom));
    });
}
