//! The list of images.

use super::{menus, text_field};
use crate::document::ImageId;
use crate::imageset::{Image, names};
use crate::session::{Action, Field, RowClick};
use crate::ui::commands::{Focus, Outbox, Request, Tab};
use crate::ui::look::widgets;
use egui::{
    Align, Align2, Id, Key, Layout, Role, ScrollArea, Sense, TextEdit, TextStyle, Ui, UiBuilder,
    WidgetInfo, vec2,
};

const ROW_HEIGHT: f32 = 30.0;

pub fn show(ui: &mut Ui, tab: Tab<'_>, out: &mut Outbox) {
    let (session, listing) = (tab.session, tab.session.listing());
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.menu_button("Sort", |ui| menus::sort(ui, tab, out));
            filter(ui, tab, out);
        });
    });
    let mut only_unused = listing.only_unused;
    if session.folder().usage().is_some()
        && ui.checkbox(&mut only_unused, "Only with no use found").changed()
    {
        out.act(Action::OnlyUnused(only_unused));
    }
    if session.content().is_empty() {
        ui.weak("No images yet. Drag on the texture to draw a box.");
    } else if listing.rows().is_empty() && !listing.is_busy() {
        ui.weak(if listing.filter.is_empty() {
            "Every image is used."
        } else {
            "No name holds that text."
        });
    }
    // Each tab has its own place in the list.
    let (id, selection) = (Id::unique(("images", session.id())), session.selection());
    let is_renaming = session.typing().is_some_and(|typing| typing.wants_keys);
    let follows = !listing.is_busy()
        && widgets::has_changed(ui, id.with("followed"), selection.revision()) | is_renaming;
    let reveal = selection.primary().filter(|_| follows).and_then(|id| listing.row_of(id));
    let rows = (listing.rows().len(), ROW_HEIGHT);
    widgets::long_list(ui, (id, ScrollArea::vertical()), rows, reveal, |ui, index| {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
        for (id, image) in session.content().some(&listing.rows()[index..=index]) {
            row(ui, rect, (id, image), tab, out);
        }
    });
}

/// Enter in it selects the first match.
fn filter(ui: &mut Ui, tab: Tab<'_>, out: &mut Outbox) {
    let (id, listing) = (Id::unique(("filter", tab.session.id())), tab.session.listing());
    let mut text = listing.filter.clone();
    if tab.shown.focus == Some(Focus::Filter) {
        widgets::focus_and_select(ui.ctx(), id, &text);
    }
    let field = TextEdit::singleline(&mut text).id(id).hint_text("Filter (Ctrl+F)");
    let field = ui.add(field.desired_width(ui.available_width())).accessible_name("Filter");
    if field.changed() {
        out.act(Action::Filter(text));
    } else if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        out.act(Action::ChooseFirstRow);
    }
}

fn row(
    ui: &mut Ui,
    rect: egui::Rect,
    (id, image): (ImageId, &Image),
    tab: Tab<'_>,
    out: &mut Outbox,
) {
    let session = tab.session;
    let response = ui.interact(rect, Id::unique(("row", id)), Sense::CLICK);
    let is_selected = session.selection().contains(id);
    response
        .widget_info(|| WidgetInfo::selected(Role::ListBoxOption, true, is_selected, &image.name));
    let (painter, visuals) = (ui.painter(), ui.visuals());
    if is_selected || response.hovered() {
        painter.rect_filled(
            rect,
            4.0,
            if is_selected {
                visuals.selection.bg_fill
            } else {
                visuals.widgets.inactive.weak_bg_fill
            },
        );
    }
    let (picture, mut words) =
        rect.shrink(2.0).split_left_right_at_x(rect.left() + ROW_HEIGHT - 2.0);
    words.min.x += 6.0;
    if let Some(thumbnails) = tab.thumbnails().filter(|_| !image.is_on_other_texture()) {
        thumbnails.paint_tile(painter, image.rect, picture);
    }
    if let Some(uses) =
        session.folder().usage().map(|it| it.of_image(id).len()).filter(|&it| it > 0)
    {
        let (place, font) =
            (words.right_center() - vec2(8.0, 0.0), TextStyle::Small.resolve(ui.style()));
        words.max.x =
            painter.text(place, Align2::RIGHT_CENTER, uses, font, visuals.weak_text_color()).left()
                - 3.0;
    }
    let is_faulty = session.analysis().is_some_and(|analysis| analysis.faulty.contains(&id));
    if is_faulty || image.origin.is_unsure() {
        let (sign, colour) =
            if is_faulty { ("!", visuals.error_fg_color) } else { ("?", visuals.warn_fg_color) };
        words.max.x = painter
            .text(
                words.right_center() - vec2(6.0, 0.0),
                Align2::RIGHT_CENTER,
                sign,
                TextStyle::Heading.resolve(ui.style()),
                colour,
            )
            .left()
            - 4.0;
    }
    if session.typing().is_some_and(|typing| typing.field == Field::NameInList(id)) {
        let place = UiBuilder::new().max_rect(words).layout(Layout::left_to_right(Align::Center));
        let field = Field::NameInList(id);
        return text_field::show(&mut ui.new_child(place), session, field, "New name", out);
    }
    // Names that nobody has chosen are dim, so that what is left to do shows.
    let colour = match names::is_default(&image.name) {
        _ if is_selected => visuals.selection.stroke.color,
        true => visuals.weak_text_color(),
        false => visuals.text_color(),
    };
    let is_cut = widgets::paint_name(ui, words, &image.name, colour);
    let response =
        if is_cut { response.on_hover_text(widgets::excerpt(&image.name)) } else { response };
    if response.double_clicked() && session.selection().ids() == [id] {
        out.ask(Request::ZoomTo(image.rect));
    } else if response.clicked() || response.secondary_clicked() && !is_selected {
        let choice = match ui.input(|input| input.modifiers) {
            held if held.shift => RowClick::Range,
            held if held.command => RowClick::Toggle,
            _ => RowClick::Only,
        };
        out.act(Action::ChooseRow(id, choice));
    }
    response.context_menu(|ui| menus::context(ui, tab, out));
}
