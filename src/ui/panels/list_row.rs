//! One row of the list: an image, a frame, or one of a frame's parts.

use super::{menus, text_field};
use crate::base::language::{t, tr};
use crate::document::ImageId;
use crate::imageset::names;
use crate::session::{Field, ListAction, Lock, Row, RowClick, Session};
use crate::ui::commands::{Outbox, Request, Tab};
use crate::ui::look::icons::{self, Icon};
use crate::ui::look::widgets;
use egui::{Align, Align2, Id, Layout, Role, Sense, TextStyle, Ui, UiBuilder, WidgetInfo, vec2};

pub const ROW_HEIGHT: f32 = 30.0;
const INDENT: f32 = 14.0;

pub fn show(ui: &mut Ui, mut rect: egui::Rect, row: Row, tab: Tab<'_>, out: &mut Outbox) {
    let (Row::Image(id) | Row::Frame(id) | Row::Part(id)) = row;
    let session = tab.session;
    let (ids, Some(image)) = (session.list().images_on(row), session.content().get(id)) else {
        return;
    };
    let frame = session.frames().with_part(id).filter(|_| matches!(row, Row::Frame(_)));
    let name = match frame.map(|frame| frame.name()) {
        // Its parts are called only `TopLeft` and so on.
        Some(name) if name.is_empty() => t("Unnamed frame").into(),
        Some(name) => name,
        None => image.name.to_string(),
    };
    let bounds = session.content().bounds_of(&ids).unwrap_or_default();
    let is_selected = ids.iter().all(|&id| session.selection().contains(id));
    rect.min.x += if matches!(row, Row::Part(_)) { INDENT } else { 0.0 };

    let response = ui.interact(rect, Id::unique(("row", id, frame.is_some())), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(Role::ListBoxOption, true, is_selected, &name));
    let visuals = ui.visuals().clone();
    if is_selected {
        ui.painter().rect_filled(rect, 4.0, visuals.selection.bg_fill);
    } else if response.hovered() || ids.iter().any(|&id| session.selection().contains(id)) {
        ui.painter().rect_filled(rect, 4.0, visuals.widgets.inactive.weak_bg_fill);
    }
    let (picture, mut words) =
        rect.shrink(2.0).split_left_right_at_x(rect.left() + ROW_HEIGHT - 2.0);
    words.min.x += 6.0;
    if let Some(thumbnails) = tab.thumbnails().filter(|_| !image.is_on_other_texture()) {
        thumbnails.paint_tile(ui.painter(), bounds, picture);
    }
    if frame.is_some() {
        fold_button(ui, &mut words, (id, &name), session, out);
    }
    paint_marks(ui, &mut words, &ids, session);

    let field = Field::NameInList(id);
    if session.naming().typing().is_some_and(|it| it.field == field)
        && session.frames_for(field).is_some() == frame.is_some()
    {
        let place = UiBuilder::new().max_rect(words).layout(Layout::left_to_right(Align::Center));
        return text_field::show(&mut ui.new_child(place), session, field, t("New name"), out);
    }
    // Names that nobody has chosen are dim, so that what is left to do shows.
    let colour = match names::is_default(&name) {
        _ if is_selected => visuals.selection.stroke.color,
        true => visuals.weak_text_color(),
        false => visuals.text_color(),
    };
    let is_cut = widgets::paint_name(ui, words, &name, colour);
    let response = if is_cut { response.on_hover_text(widgets::excerpt(&name)) } else { response };
    if response.double_clicked() && session.selection().ids() == ids {
        out.ask(Request::ZoomTo(bounds));
    } else if response.clicked() || response.secondary_clicked() && !is_selected {
        let choice = match ui.input(|input| input.modifiers) {
            held if held.shift => RowClick::Range,
            held if held.command => RowClick::Toggle,
            _ => RowClick::Only,
        };
        out.act(ListAction::Click(row, choice));
    }
    response.context_menu(|ui| menus::context(ui, tab, out));
}

fn fold_button(
    ui: &Ui,
    words: &mut egui::Rect,
    (lead, name): (ImageId, &str),
    session: &Session,
    out: &mut Outbox,
) {
    let is_unfolded = session.list().is_unfolded(lead);
    let place = paint_icon(ui, words, if is_unfolded { icons::UNFOLDED } else { icons::FOLDED });
    let response = ui.interact(place, Id::unique(("fold", lead)), Sense::CLICK);
    response.widget_info(|| {
        WidgetInfo::selected(Role::Button, true, is_unfolded, tr!("Parts of {name}", name))
    });
    if response.on_hover_text(t("A nine-slice frame. Click to list its parts.")).clicked() {
        out.act(ListAction::Unfold(lead, !is_unfolded));
    }
}

/// Paints the use count and status icons at the right end of `words`, and shortens it by them.
fn paint_marks(ui: &Ui, words: &mut egui::Rect, ids: &[ImageId], session: &Session) {
    let (painter, visuals) = (ui.painter(), ui.visuals());
    let mut paint_text = |text: String, style: TextStyle, colour| {
        let place = words.right_center() - vec2(7.0, 0.0);
        words.max.x = painter
            .text(place, Align2::RIGHT_CENTER, text, style.resolve(ui.style()), colour)
            .left()
            - 3.0;
    };
    let uses = session
        .folder()
        .usage()
        .map(|usage| ids.iter().map(|&id| usage.of_image(id).len()).sum::<usize>());
    if let Some(uses) = uses.filter(|&uses| uses > 0) {
        paint_text(uses.to_string(), TextStyle::Small, visuals.weak_text_color());
    }
    if session
        .analyses()
        .problems()
        .is_some_and(|analysis| ids.iter().any(|id| analysis.faulty.contains(id)))
    {
        paint_text("!".into(), TextStyle::Heading, visuals.error_fg_color);
    } else if session.content().some(ids).any(|(_, image)| image.origin.is_unsure()) {
        paint_text("?".into(), TextStyle::Heading, visuals.warn_fg_color);
    }
    for (how, icon) in [(Lock::Locked, icons::LOCKED), (Lock::Hidden, icons::HIDDEN)] {
        if ids.iter().any(|&id| session.locks().has(id, how)) {
            paint_icon(ui, words, icon);
        }
    }
}

/// Paints an icon at the right end of `words`, and returns the rectangle cut off for it.
fn paint_icon(ui: &Ui, words: &mut egui::Rect, icon: Icon) -> egui::Rect {
    let place;
    (*words, place) = words.split_left_right_at_x(words.right() - icons::SIDE - 10.0);
    icons::paint(
        ui.painter(),
        icon,
        place.center() - vec2(icons::SIDE + 4.0, icons::SIDE) / 2.0,
        ui.visuals().text_color(),
    );
    place
}
