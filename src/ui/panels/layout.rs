//! The window's layout: where each panel goes, and how wide it is.

use super::{
    banners, history, inspector, list, problems, status, tab_bar, toolbar, uses, waste,
    widget_sheet, xml,
};
use crate::session::Session;
use crate::ui::commands::{Drawer, Outbox, SkinPanel, Tab};
use crate::ui::look::widgets;
use egui::{Id, Panel, Ui};

const LIST_WIDTH: f32 = 200.0;
/// The list widens by this much at a time, so that few new names move the canvas.
const LIST_STEP: f32 = 20.0;
const NARROWEST_LIST: f32 = 150.0;

/// `sessions` has `tab`'s among them.
pub fn around_canvas(ui: &mut Ui, tab: Tab<'_>, sessions: &[Session], out: &mut Outbox) {
    Panel::top("tools").show(ui, |ui| toolbar::show(ui, tab, out));
    if sessions.len() > 1 {
        tab_bar::show(ui, sessions, tab.session.id(), out);
    }
    Panel::bottom("status").show(ui, |ui| status::show(ui, tab, out));
    let window_width = ui.available_width();
    list_panel(ui, tab).show(ui, |ui| list::show(ui, tab, out));
    if let Some(drawer) = tab.shown.drawer {
        bottom_panel(ui, "drawer", 170.0).show(ui, |ui| match drawer {
            Drawer::Problems => problems::show(ui, tab.session, out),
            Drawer::Uses => uses::show(ui, tab.session, out),
            Drawer::History => history::show(ui, tab.session, out),
            Drawer::Waste => waste::show(ui, tab.session, out),
            Drawer::Xml => xml::show(ui, tab.session, out),
        });
    }
    right_panel(ui, tab, window_width).show(ui, |ui| {
        ui.push_id(tab.session.id(), |ui| inspector::show(ui, tab, out));
    });
    let has_room = tab.shown.drawer.is_none() && tab.shown.skin_panel.is_none();
    // It stays when nothing is selected, since the canvas must not move under a click.
    if let Some(skin) =
        tab.session.skins().of_folder().filter(|_| has_room && !tab.shown.hides_widgets)
    {
        let height = (0.27 * ui.available_height()).clamp(130.0, 220.0);
        bottom_panel(ui, "widgets", height)
            .show(ui, |ui| widget_sheet::of_selection(ui, skin, tab, out));
    }
    banners::show(ui, tab.session, out);
}

fn right_panel(ui: &Ui, tab: Tab<'_>, window_width: f32) -> Panel {
    let room = ui.available_width();
    match tab.shown.skin_panel {
        None => Panel::right("inspector")
            .resizable(false)
            .exact_size((window_width / 6.0).clamp(248.0, 320.0).round()),
        Some(SkinPanel::Slots) => Panel::right("slots")
            .resizable(false)
            .exact_size((window_width / 3.0).clamp(440.0, 600.0).round()),
        Some(SkinPanel::AllWidgets) => Panel::right("all widgets")
            .default_size((0.62 * room).round())
            .size_range(300.0..=(0.85 * room).max(300.0)),
    }
}

fn bottom_panel(ui: &Ui, id: &'static str, height: f32) -> Panel {
    let tallest = (0.8 * ui.available_height()).max(100.0);
    Panel::bottom(id).resizable(true).default_size(height.round()).size_range(90.0..=tallest)
}

/// The list widens to fit longer names, up to a quarter of the window. It does so only when their
/// width changes, so that the user can drag it narrower, and not while slots are being filled.
fn list_panel(ui: &Ui, tab: Tab<'_>) -> Panel {
    let window_width = ui.available_width();
    let needed = (list::width_for_names(ui, tab.session) / LIST_STEP).ceil() * LIST_STEP;
    let widest_fit = if tab.shown.skin_panel.is_some() { LIST_WIDTH } else { window_width / 4.0 };
    let fitting = needed.min(widest_fit).round();
    let widens =
        widgets::has_changed(ui, Id::unique("list width"), fitting) && fitting > LIST_WIDTH;
    let narrowest = if widens { fitting } else { NARROWEST_LIST };
    let widest = (window_width / 3.0).max(LIST_WIDTH);
    Panel::left("list").default_size(LIST_WIDTH).size_range(narrowest..=widest)
}
