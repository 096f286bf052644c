//! The tabs, once a second file is open.

use crate::base::files::{file_name, folder_of};
use crate::base::language::tr;
use crate::session::{Session, SessionId};
use crate::ui::commands::{Outbox, Request};
use crate::ui::look::{icons, theme, widgets};
use egui::{
    Align, Frame, Id, Layout, Panel, Role, ScrollArea, Sense, TextStyle, TextWrapMode, Ui, Vec2,
    WidgetInfo, WidgetText, vec2,
};

const HEIGHT: f32 = 27.0;
const WIDEST_TITLE: f32 = 220.0;
const PADDING: f32 = 10.0;
const BUTTON: f32 = 18.0;

pub fn show(ui: &mut Ui, sessions: &[Session], front: SessionId, out: &mut Outbox) {
    let id = Id::unique("tabs overflow");
    let overflowed = ui.data(|data| data.get_temp(id)) == Some(true);
    let has_moved = widgets::has_changed(ui, Id::unique("front tab"), (front, overflowed));
    let bar = Panel::top("tabs").frame(Frame::new().fill(theme::desk(ui.visuals())));
    bar.show(ui, |ui| {
        let layout = Layout::right_to_left(Align::Center);
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.style_mut().always_scroll_the_only_direction = true;
        ui.allocate_ui_with_layout(vec2(ui.available_width(), HEIGHT), layout, |ui| {
            if overflowed {
                ui.menu_button(tr!("All {}", sessions.len()), |ui| all(ui, sessions, out));
            }
            let row = ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ScrollArea::horizontal().auto_shrink([false, true]).show(ui, |ui| {
                    for session in sessions {
                        let is_front = session.id() == front;
                        let rect = tab(ui, session, &title(session, sessions), is_front, out);
                        if is_front && has_moved {
                            ui.scroll_to_rect(rect, None);
                        }
                    }
                })
            });
            let overflows = row.inner.content_size.x > row.inner.inner_rect.width();
            ui.data_mut(|data| data.insert_temp(id, overflows));
        });
    });
}

/// The menu of all tabs, for when they overflow.
fn all(ui: &mut Ui, sessions: &[Session], out: &mut Outbox) {
    ScrollArea::vertical().show(ui, |ui| {
        for session in sessions {
            let mark = if session.is_unsaved() { "*" } else { "" };
            if ui.button(title(session, sessions) + mark).clicked() {
                out.ask(Request::ShowTab(session.id()));
            }
        }
    });
}

/// A tab's file name, with its folder if another tab has the same name.
fn title(session: &Session, all: &[Session]) -> String {
    let (path, name) = (session.document().path(), file_name(session.document().path()));
    let has_same_name = |other: &Session| {
        other.document().path() != path && other.document().path().file_name() == path.file_name()
    };
    match all.iter().any(has_same_name) {
        true => format!("{name} ({})", file_name(folder_of(path))),
        false => name,
    }
}

fn tab(
    ui: &mut Ui,
    session: &Session,
    title: &str,
    is_front: bool,
    out: &mut Outbox,
) -> egui::Rect {
    let text = WidgetText::from(title);
    let text = text.into_galley(ui, Some(TextWrapMode::Truncate), WIDEST_TITLE, TextStyle::Body);
    let (_, rect) = ui.allocate_space(vec2(text.size().x + 2.0 * PADDING + BUTTON, HEIGHT));
    let id = Id::unique(("tab", session.id()));
    let response = ui.interact(rect, id, Sense::CLICK);
    let (label, dot) = match session.review() {
        Some(_) => (tr!("{title}, texture changed", title), Some(theme::ATTENTION)),
        None if session.is_unsaved() => {
            (tr!("{title}, unsaved", title), Some(ui.visuals().text_color()))
        }
        None => (title.to_owned(), None),
    };
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_front, &label));
    let middle = rect.right_center() - vec2((PADDING + BUTTON) / 2.0, 0.0);
    let button = egui::Rect::from_center_size(middle, Vec2::splat(BUTTON));
    let closer = ui.interact(button, id.with("close"), Sense::CLICK);
    closer.widget_info(|| WidgetInfo::labeled(Role::Button, true, tr!("Close {title}", title)));

    let (painter, visuals) = (ui.painter(), ui.visuals());
    let is_pointed_at = ui.rect_contains_pointer(rect);
    if is_front {
        painter.rect_filled(rect, 0.0, visuals.panel_fill);
        painter.hline(rect.x_range(), rect.bottom() - 1.0, (2.0, theme::ACCENT));
    } else if is_pointed_at {
        painter.rect_filled(rect, 0.0, visuals.panel_fill.gamma_multiply(0.6));
    }
    painter.vline(rect.right() - 0.5, rect.y_range(), visuals.widgets.noninteractive.bg_stroke);
    let colour = if is_front { visuals.strong_text_color() } else { visuals.weak_text_color() };
    painter.galley(rect.left_center() + vec2(PADDING, -text.size().y / 2.0), text, colour);
    if closer.hovered() {
        painter.rect_filled(button, 4.0, visuals.widgets.hovered.weak_bg_fill);
    }
    if let Some(dot) = dot.filter(|_| !closer.hovered()) {
        painter.circle_filled(middle, 3.5, dot);
    } else if is_front || is_pointed_at {
        icons::paint(painter, icons::CLOSE, middle - Vec2::splat(icons::SIDE / 2.0), colour);
    }

    let response = response.on_hover_text(session.document().path().display().to_string());
    if closer.clicked() || response.middle_clicked() {
        out.ask(Request::CloseTab(session.id()));
    } else if response.clicked() {
        out.ask(Request::ShowTab(session.id()));
    }
    rect
}
