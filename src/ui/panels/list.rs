//! The list of images.

use super::list_row::{self, ROW_HEIGHT};
use super::menus;
use crate::base::language::t;
use crate::session::{ListAction, Session};
use crate::ui::commands::{Focus, Outbox, Tab};
use crate::ui::look::widgets;
use egui::{Align, Color32, Id, Key, Layout, ScrollArea, TextEdit, TextStyle, Ui, vec2};

pub fn show(ui: &mut Ui, tab: Tab<'_>, out: &mut Outbox) {
    let (session, list) = (tab.session, tab.session.list());
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.menu_button(t("Sort"), |ui| menus::sort(ui, tab, out));
            filter(ui, tab, out);
        });
    });
    let mut only_unused = list.only_unused();
    if session.folder().usage().is_some()
        && ui.checkbox(&mut only_unused, t("Only with no use found")).changed()
    {
        out.act(ListAction::OnlyUnused(only_unused));
    }
    if session.content().is_empty() {
        ui.weak(t("No images yet. Drag on the texture to draw a box."));
    } else if list.images().is_empty() && !list.is_busy() {
        ui.weak(if list.filter().is_empty() { t("Every image is used.") } else { t("No matches") });
    }
    // Each tab has its own place in the list.
    let (id, selection) = (Id::unique(("images", session.id())), session.selection());
    let is_renaming = session.naming().typing().is_some_and(|typing| typing.wants_focus);
    let follows = !list.is_busy()
        && widgets::has_changed(ui, id.with("followed"), selection.revision()) | is_renaming;
    let reveal = follows.then(|| list.row_of(selection)).flatten();
    let rows = (list.rows().len(), ROW_HEIGHT);
    widgets::long_list(ui, (id, ScrollArea::vertical()), rows, reveal, |ui, index| {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
        list_row::show(ui, rect, list.rows()[index], tab, out);
    });
}

/// The width of a list that shows the longest name whole. It is cached for each revision.
pub fn width_for_names(ui: &Ui, session: &Session) -> f32 {
    /// The margins, the thumbnail, a part's indent and a mark or two.
    const BESIDE_NAME: f32 = 90.0;
    /// A huge set is judged by its start, so that an edit stays quick.
    const MOST_COMPARED: usize = 5000;
    /// The name with the most bytes need not be the widest.
    const MOST_MEASURED: usize = 16;

    let (id, revision) = (Id::unique("name width"), (session.id(), session.document().revision()));
    if widgets::has_changed(ui, id.with("revision"), revision) {
        let images = session.content().images().take(MOST_COMPARED);
        let mut names = Vec::from_iter(images.map(|image| &*image.name));
        names.sort_by_key(|name| std::cmp::Reverse(name.len()));
        let font = TextStyle::Body.resolve(ui.style());
        let width = |name: &str| {
            ui.painter()
                .layout_no_wrap(widgets::excerpt(name), font.clone(), Color32::WHITE)
                .size()
                .x
        };
        let widest = names.into_iter().take(MOST_MEASURED).map(width).fold(0.0, f32::max);
        ui.data_mut(|data| data.insert_temp(id, widest));
    }
    ui.data(|data| data.get_temp::<f32>(id)).unwrap_or_default() + BESIDE_NAME
}

/// The filter field. Enter in it selects the first match.
fn filter(ui: &mut Ui, tab: Tab<'_>, out: &mut Outbox) {
    let (id, list) = (Id::unique(("filter", tab.session.id())), tab.session.list());
    let mut text = list.filter().to_owned();
    if tab.shown.focus == Some(Focus::Filter) {
        widgets::focus_and_select(ui.ctx(), id, &text);
    }
    let field = TextEdit::singleline(&mut text).id(id).hint_text(t("Filter (Ctrl+F)"));
    let field = ui.add(field.desired_width(ui.available_width())).accessible_name(t("Filter"));
    let field =
        field.on_hover_text(t("Type part of a name, or a pattern with the wildcards * and ?"));
    if field.changed() {
        out.act(ListAction::Filter(text));
    } else if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        out.act(ListAction::SelectFirst);
    }
}
