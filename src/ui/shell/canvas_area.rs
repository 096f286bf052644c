//! The canvas in a frame: the pointer is read, its actions are done, and then it is painted.

use super::window::Window;
use crate::base::language::t;
use crate::session::{Operation, ViewRequest};
use crate::ui::canvas::{Scene, background, boxes, extent, marks};
use crate::ui::commands::{Outbox, TabView};
use crate::ui::panels::{menus, preview_bar};
use egui::{Painter, Response, Role, Sense, Ui, WidgetInfo};

pub fn show(ui: &mut Ui, window: &mut Window, out: &mut Outbox) {
    let area = ui.available_rect_before_wrap();
    let canvas = ui.allocate_rect(area, Sense::CLICK | Sense::DRAG);
    canvas.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, t("Canvas")));
    place_view(window, area);
    read_pointer(window, &canvas);
    paint(&ui.painter_at(area), ui.visuals(), window);
    if let Some(tab) = window.tab() {
        canvas.context_menu(|ui| menus::context(ui, tab, out));
        preview_bar::show(ui, area, tab.session, out);
    }
}

fn place_view(window: &mut Window, area: egui::Rect) {
    let view = &mut window.shown.view;
    match window.workspace.take_view_request() {
        Some(ViewRequest::Whole) => view.fit(),
        Some(ViewRequest::Reveal(rect)) => view.reveal(rect),
        Some(ViewRequest::Examine(rect)) => view.examine(rect),
        None => {}
    }
    let Some(session) = window.workspace.session() else { return };
    if !matches!(session.operation(), Some(Operation::Slice(_))) {
        view.restore();
    }
    view.begin_frame(area, window.ctx.pixels_per_point(), extent(session));
}

fn read_pointer(window: &mut Window, canvas: &Response) {
    let (workspace, TabView { view, toolbox, .. }) = (&mut window.workspace, &mut window.shown);
    let Some(session) = workspace.session() else { return };
    for action in toolbox.read(canvas, session, view, workspace.prefs().snaps) {
        workspace.act(action);
        // The panels were drawn before this change.
        window.ctx.request_repaint();
    }
    if let Some(session) = workspace.session() {
        toolbox.update_feedback(&window.ctx, Scene { session, view });
    }
}

fn paint(painter: &Painter, visuals: &egui::Visuals, window: &mut Window) {
    let (Some(session), prefs) = (window.workspace.session(), window.workspace.prefs()) else {
        return;
    };
    let TabView { view, toolbox, hides_boxes, peek, .. } = &window.shown;
    let extent = extent(session);
    background::paint_background(painter, visuals, view.screen_rect(extent), prefs.backdrop);
    window.pictures.paint_texture(painter, view);
    window.pictures.paint_dragged_pixels(
        painter,
        Scene { session, view },
        &toolbox.feedback().marks,
    );
    if *hides_boxes && peek.is_some() {
        return;
    }
    if prefs.shows_pixel_grid {
        background::paint_grid(painter, view, extent);
    }
    if !hides_boxes || toolbox.is_in_gesture() {
        boxes::paint(painter, Scene { session, view }, &toolbox.feedback().marks, prefs);
        marks::paint(painter, view, &toolbox.feedback().marks);
    }
}
