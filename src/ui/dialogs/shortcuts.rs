//! The list of shortcuts.

use super::modal::{buttons, modal};
use crate::base::language::{mark, t};
use crate::session::Answer;
use crate::ui::panels::menus::shortcut_table;
use egui::{Context, RichText, ScrollArea, Sides, Ui};

const POINTER: [[&str; 2]; 8] = [
    [mark("Zoom"), mark("Wheel")],
    [mark("Pan"), mark("Space+drag, middle drag")],
    [mark("Add to the selection"), mark("Shift+click")],
    [mark("Add a box to a sprite"), mark("Click the sprite")],
    [mark("Rename"), mark("Double-click")],
    [mark("Drag without snapping"), mark("Ctrl or Alt")],
    [mark("Hide boxes briefly"), mark("Hold H")],
    [mark("Cancel"), mark("Esc")],
];

pub fn show(ctx: &Context) -> Option<Answer> {
    let mut groups = shortcut_table(ctx.os().is_mac());
    groups.insert(
        0,
        (t("Mouse"), POINTER.iter().map(|row| row.map(|text| t(text).into())).collect()),
    );
    modal(ctx, t("Shortcuts"), 900.0, |ui| {
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        let height = ui.ctx().content_rect().height() - 190.0;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(28.0, 0.0);
            ui.columns(3, |columns| {
                for (title, rows) in &groups {
                    let shortest = columns
                        .iter_mut()
                        .min_by(|a, b| a.cursor().top().total_cmp(&b.cursor().top()));
                    shortest.into_iter().for_each(|ui| group(ui, title, rows));
                }
            });
        });
        buttons(ui, &[t("Close")], true, false)
    })
}

fn group(ui: &mut Ui, title: &str, rows: &[[String; 2]]) {
    ui.label(RichText::new(title).strong().size(15.0));
    for [label, keys] in rows {
        Sides::new().height(19.0).spacing(6.0).shrink_left().truncate().show(
            ui,
            |ui| ui.label(label),
            |ui| ui.weak(keys),
        );
    }
    ui.add_space(12.0);
}
