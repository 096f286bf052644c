//! The list of images.

use super::list_row::{self, ROW_HEIGHT};
use super::menus;
use crate::base::language::t;
use crate::session::Action;
use crate::ui::commands::{Focus, Outbox, Tab};
use crate::ui::look::widgets;
use egui::{Align, Id, Key, Layout, ScrollArea, TextEdit, Ui, vec2};

pub fn show(ui: &mut Ui, tab: Tab<'_>, out: &mut Outbox) {
    let (session, listing) = (tab.session, tab.session.listing());
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.menu_button(t("Sort"), |ui| menus::sort(ui, tab, out));
            filter(ui, tab, out);
        });
    });
    let mut only_unused = listing.only_unused;
    if session.folder().usage().is_some()
        && ui.checkbox(&mut only_unused, t("Only with no use found")).changed()
    {
        out.act(Action::OnlyUnused(only_unused));
    }
    if session.content().is_empty() {
        ui.weak(t("No images yet. Drag on the texture to draw a box."));
    } else if listing.rows().is_empty() && !listing.is_busy() {
        ui.weak(if listing.filter.is_empty() {
            t("Every image is used.")
        } else {
            t("No name holds that text.")
        });
    }
    // Each tab has its own place in the list.
    let (id, selection) = (Id::unique(("images", session.id())), session.selection());
    let is_renaming = session.typing().is_some_and(|typing| typing.wants_keys);
    let follows = !listing.is_busy()
        && widgets::has_changed(ui, id.with("followed"), selection.revision()) | is_renaming;
    let reveal = follows.then(|| listing.line_of(selection)).flatten();
    let rows = (listing.lines().len(), ROW_HEIGHT);
    widgets::long_list(ui, (id, ScrollArea::vertical()), rows, reveal, |ui, index| {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
        list_row::show(ui, rect, listing.lines()[index], tab, out);
    });
}

/// Enter in it selects the first match.
fn filter(ui: &mut Ui, tab: Tab<'_>, out: &mut Outbox) {
    let (id, listing) = (Id::unique(("filter", tab.session.id())), tab.session.listing());
    let mut text = listing.filter.clone();
    if tab.shown.focus == Some(Focus::Filter) {
        widgets::focus_and_select(ui.ctx(), id, &text);
    }
    let field = TextEdit::singleline(&mut text).id(id).hint_text(t("Filter (Ctrl+F)"));
    let field = ui.add(field.desired_width(ui.available_width())).accessible_name(t("Filter"));
    let field = field.on_hover_text(t("A part of a name, or a whole one with * and ?"));
    if field.changed() {
        out.act(Action::Filter(text));
    } else if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        out.act(Action::ChooseFirstRow);
    }
}
