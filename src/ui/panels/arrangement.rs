//! Where each panel goes.

use super::{banners, history, inspector, list, problems, status, tab_bar, toolbar, uses, xml};
use crate::session::Session;
use crate::ui::commands::{Drawer, Outbox, Tab};
use egui::{Panel, Ui};

const INSPECTOR_WIDTH: f32 = 248.0;

/// `sessions` has `tab`'s among them.
pub fn around_canvas(ui: &mut Ui, tab: Tab<'_>, sessions: &[Session], out: &mut Outbox) {
    Panel::top("tools").show(ui, |ui| toolbar::show(ui, tab, out));
    if sessions.len() > 1 {
        tab_bar::show(ui, sessions, tab.session.id(), out);
    }
    Panel::bottom("status").show(ui, |ui| status::show(ui, tab, out));
    let widest = (ui.available_width() / 3.0).max(200.0);
    Panel::left("list")
        .default_size(200.0)
        .size_range(150.0..=widest)
        .show(ui, |ui| list::show(ui, tab, out));
    if let Some(drawer) = tab.shown.drawer {
        let tallest = (0.7 * ui.available_height()).max(100.0);
        Panel::bottom("drawer")
            .resizable(true)
            .default_size(170.0)
            .size_range(90.0..=tallest)
            .show(ui, |ui| match drawer {
                Drawer::Problems => problems::show(ui, tab.session, out),
                Drawer::Uses => uses::show(ui, tab.session, out),
                Drawer::History => history::show(ui, tab.session, out),
                Drawer::Xml => xml::show(ui, tab.session, out),
            });
    }
    Panel::right("inspector").resizable(false).exact_size(INSPECTOR_WIDTH).show(ui, |ui| {
        ui.push_id(tab.session.id(), |ui| inspector::show(ui, tab, out));
    });
    banners::show(ui, tab.session, out);
}
