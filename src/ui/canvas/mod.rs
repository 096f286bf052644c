//! The texture with its boxes, and what the pointer does there.

mod gesture;
mod grips;
mod marks;
mod overlay;
mod pointer;
mod sheet;
mod snap;
mod target;
mod view;

pub use gesture::{Cut, Gesture, Span};
pub use target::{Target, boxes_at};
pub use view::View;

use super::editor::Shared;
use super::workspace::Workspace;
use super::{menus, panels};
use egui::{Role, Sense, Ui, WidgetInfo};

pub fn show(ui: &mut Ui, work: &mut Workspace, shared: &mut Shared) {
    let area = ui.available_rect_before_wrap();
    let response = ui.allocate_rect(area, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Canvas"));
    work.view.begin_frame(area, ui.pixels_per_point(), work.extent());
    pointer::read(&response, work, shared);

    let painter = ui.painter_at(area);
    let prefs = &shared.prefs.current;
    sheet::paint(&painter, ui.visuals(), work, prefs);
    if work.shows_boxes || !work.gesture.is_ready() {
        overlay::paint(&painter, work, prefs);
    }
    marks::paint(&painter, work);
    response.context_menu(|ui| menus::context(ui, work, shared));
    panels::preview_bar::show(ui, area, work, shared);
}
