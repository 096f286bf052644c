//! The canvas in a frame: the pointer is read, its actions are done, and then it is painted.

use super::desk::Desk;
use crate::session::{Operation, Sight};
use crate::ui::canvas::{Scene, boxes, extent, ground, marks};
use crate::ui::commands::{Outbox, TabView};
use crate::ui::panels::{menus, preview_bar};
use egui::{Painter, Response, Role, Sense, Ui, WidgetInfo};

/// With `is_bare`, nothing lies over the texture.
pub fn show(ui: &mut Ui, desk: &mut Desk, is_bare: bool, out: &mut Outbox) {
    let area = ui.available_rect_before_wrap();
    let canvas = ui.allocate_rect(area, Sense::CLICK | Sense::DRAG);
    canvas.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Canvas"));
    place_view(desk, area);
    read_pointer(desk, &canvas);
    paint(&ui.painter_at(area), ui.visuals(), desk, is_bare);
    if let Some(tab) = desk.tab() {
        canvas.context_menu(|ui| menus::context(ui, tab, out));
        preview_bar::show(ui, area, tab.session, out);
    }
}

fn place_view(desk: &mut Desk, area: egui::Rect) {
    let view = &mut desk.shown.view;
    match desk.workspace.take_sight() {
        Some(Sight::Whole) => view.fit(),
        Some(Sight::Reveal(rect)) => view.reveal(rect),
        Some(Sight::Examine(rect)) => view.examine(rect),
        None => {}
    }
    let Some(session) = desk.workspace.session() else { return };
    if !matches!(session.operation(), Some(Operation::Frame(_))) {
        view.come_back();
    }
    view.begin_frame(area, desk.ctx.pixels_per_point(), extent(session));
}

fn read_pointer(desk: &mut Desk, canvas: &Response) {
    let (workspace, TabView { view, toolbox, .. }) = (&mut desk.workspace, &mut desk.shown);
    let Some(session) = workspace.session() else { return };
    for action in toolbox.read(canvas, session, view, workspace.prefs().snaps) {
        workspace.act(action);
        // The panels were drawn before this change.
        desk.ctx.request_repaint();
    }
    if let Some(session) = workspace.session() {
        toolbox.update_feedback(&desk.ctx, Scene { session, view });
    }
}

fn paint(painter: &Painter, visuals: &egui::Visuals, desk: &mut Desk, is_bare: bool) {
    let (Some(session), prefs) = (desk.workspace.session(), desk.workspace.prefs()) else { return };
    let TabView { view, toolbox, hides_boxes, .. } = &desk.shown;
    let extent = extent(session);
    ground::paint_desk(painter, visuals, view.screen_rect(extent), prefs.backdrop);
    desk.pictures.paint_texture(painter, view);
    if is_bare {
        return;
    }
    if prefs.shows_pixel_grid {
        ground::paint_grid(painter, view, extent);
    }
    if !hides_boxes || toolbox.is_in_gesture() {
        boxes::paint(painter, Scene { session, view }, &toolbox.feedback().marks, prefs);
        marks::paint(painter, view, &toolbox.feedback().marks);
    }
}
