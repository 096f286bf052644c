//! The preview of one image in the right panel, on a backdrop of the user's choice.

use crate::base::language::t;
use crate::geometry::Rect;
use crate::imageset::Image;
use crate::session::Backdrop;
use crate::ui::commands::{Command, Outbox, Tab};
use crate::ui::look::theme;
use egui::{Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

const SWATCH: f32 = 17.0;

/// The height that a tall window has left over once all the fields are in sight.
pub fn spare_height(ui: &Ui) -> f32 {
    const WINDOW_FOR_FIELDS: f32 = 840.0;
    (ui.ctx().content_rect().height() - WINDOW_FOR_FIELDS).clamp(0.0, 320.0)
}

/// Shows the backdrop and its swatches, and returns the rectangle for the picture. It is `height`
/// high, plus the window's spare height.
pub fn stage(ui: &mut Ui, height: f32, tab: Tab<'_>, out: &mut Outbox) -> egui::Rect {
    let (rect, response) = ui
        .allocate_exact_size(vec2(ui.available_width(), height + spare_height(ui)), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, t("Preview")));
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

/// The same for an area that may hold several images.
pub fn show_area(ui: &mut Ui, area: Rect, height: f32, tab: Tab<'_>, out: &mut Outbox) {
    let room = stage(ui, height, tab, out);
    tab.thumbnails()
        .into_iter()
        .for_each(|thumbnails| thumbnails.paint_fitted(ui.painter(), area, room));
}

/// From the space of `drawn` to the middle of `room`, as large as fits with even pixels.
pub fn placing(drawn: Rect, room: egui::Rect) -> impl Fn(Rect) -> egui::Rect {
    let size = |rect: Rect| vec2(rect.width as f32, rect.height as f32);
    let scale = (room.size() / size(drawn).max(Vec2::splat(1.0))).min_elem();
    let scale = if scale >= 1.0 { scale.floor() } else { scale };
    let corner = (room.center() - size(drawn) * scale / 2.0).round();
    move |rect| {
        egui::Rect::from_min_size(
            corner + vec2((rect.x - drawn.x) as f32, (rect.y - drawn.y) as f32) * scale,
            size(rect) * scale,
        )
    }
}
