//! An image by itself, on a backdrop of the user's choice.

use crate::imageset::Image;
use crate::session::Backdrop;
use crate::ui::commands::{Command, Outbox, Tab};
use crate::ui::look::theme;
use egui::{Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

const SWATCH: f32 = 17.0;

/// Shows the backdrop and its choices, and gives the room that is left for the picture.
pub fn stage(ui: &mut Ui, height: f32, tab: Tab<'_>, out: &mut Outbox) -> egui::Rect {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Preview"));
    let (stage, choices) = rect.split_left_right_at_x(rect.right() - SWATCH - 3.0);
    theme::paint_backdrop(ui.painter(), ui.visuals(), tab.prefs.backdrop, stage);
    for (row, backdrop) in Backdrop::ALL.into_iter().enumerate() {
        let corner = choices.right_top() + vec2(-SWATCH, row as f32 * (SWATCH + 1.0));
        let swatch = egui::Rect::from_min_size(corner, Vec2::splat(SWATCH));
        let (command, is_on) = (Command::Backdrop(backdrop), backdrop == tab.prefs.backdrop);
        let response = ui.interact(swatch, ui.scope_id().with(("backdrop", row)), Sense::CLICK);
        response.widget_info(|| {
            WidgetInfo::selected(Role::RadioButton, true, is_on, command.spec().label)
        });
        theme::paint_backdrop(ui.painter(), ui.visuals(), backdrop, swatch.shrink(2.0));
        let (frame, stroke) = match is_on {
            true => (swatch, (2.0, theme::ACCENT).into()),
            false => (swatch.shrink(1.0), ui.visuals().widgets.noninteractive.bg_stroke),
        };
        ui.painter().rect_stroke(frame, 2.0, stroke, StrokeKind::Inside);
        out.bind(response, command);
    }
    stage.shrink(4.0)
}

pub fn show(ui: &mut Ui, image: &Image, height: f32, tab: Tab<'_>, out: &mut Outbox) {
    let room = stage(ui, height, tab, out);
    if let Some(thumbnails) = tab.thumbnails().filter(|_| !image.is_on_other_texture()) {
        thumbnails.paint_fitted(ui.painter(), image.rect, room);
    }
}
