//! Small controls that several panels use.

use super::command::{Command, shortcut_text};
use super::editor::Shared;
use super::theme;
use egui::emath::Numeric;
use egui::text::{CCursor, CCursorRange};
use egui::{
    Color32, Context, DragValue, Event, Id, Response, RichText, ScrollArea, TextEdit, TextStyle,
    Ui, vec2,
};
use std::ops::RangeInclusive;

const CAPTION_WIDTH: f32 = 78.0;
const NUMBER_WIDTH: f32 = 62.0;

/// A number that can be dragged or typed. `label` is what a screen reader says.
///
/// Says whether the user set it. Typing the number that it shows counts, since a field may stand
/// for several values that differ.
pub fn number<N: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut N,
    range: RangeInclusive<N>,
) -> bool {
    let response = number_field(ui, label, value, range);
    let is_digits =
        |event: &Event| matches!(event, Event::Text(text) if text.parse::<u32>().is_ok());
    response.changed()
        || response.has_focus() && ui.input(|input| input.events.iter().any(is_digits))
}

pub fn number_field<N: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut N,
    range: RangeInclusive<N>,
) -> Response {
    let field = DragValue::new(value)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(0.25)
        .max_decimals(if N::INTEGRAL { 0 } else { 2 });
    ui.add_sized(vec2(NUMBER_WIDTH, ui.spacing().interact_size.y), field).accessible_name(label)
}

/// What a setting is called, and its control. This is no `egui::Grid`, whose first frame is
/// invisible and so drops the focus that a new field has just been given.
pub fn row<R>(ui: &mut Ui, caption: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
    row_with_help(ui, caption, "", control)
}

pub fn row_with_help<R>(
    ui: &mut Ui,
    caption: &str,
    help: &str,
    control: impl FnOnce(&mut Ui) -> R,
) -> R {
    let content = |ui: &mut Ui| {
        let label = ui.weak(caption);
        ui.add_space((CAPTION_WIDTH - label.rect.width()).max(0.0));
        if !help.is_empty() {
            label.on_hover_text(help);
        }
        control(ui)
    };
    ui.horizontal(content).inner
}

/// A few choices side by side.
pub fn choice<T: PartialEq + Clone>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) -> bool {
    let before = value.clone();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 6.0;
        for (option, label) in options {
            if ui.add(egui::Button::new(*label).selected(value == option)).clicked() {
                *value = option.clone();
            }
        }
    });
    *value != before
}

pub fn drop_down<T: PartialEq + Clone>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    options: &[(T, &str)],
) -> bool {
    let before = value.clone();
    let shown = options.iter().find(|(option, _)| option == value).map_or("", |(_, text)| text);
    let list = egui::ComboBox::from_id_salt(label)
        .width(ui.available_width().min(130.0))
        .selected_text(shown)
        .show_ui(ui, |ui| {
            for (option, text) in options {
                ui.selectable_value(value, option.clone(), *text);
            }
        });
    list.response.accessible_name(label);
    *value != before
}

/// The button that Enter stands for.
pub fn main_button(text: &str) -> egui::Button<'static> {
    egui::Button::new(RichText::new(text).color(Color32::WHITE)).fill(theme::ACCENT)
}

pub fn tooltip(response: Response, command: Command) -> Response {
    let describe = |ui: &mut Ui| {
        let spec = command.spec();
        let keys = spec
            .shortcuts
            .first()
            .map(|keys| format!("   ({})", shortcut_text(keys, ui.ctx().os().is_mac())));
        ui.strong(spec.label + &keys.unwrap_or_default());
        if !spec.help.is_empty() {
            ui.label(spec.help);
        }
    };
    response.on_hover_ui(describe).on_disabled_hover_ui(describe)
}

pub fn focus_and_select(ctx: &Context, id: Id, text: &str) {
    let mut state = TextEdit::load_state(ctx, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(
        CCursor::new(0),
        CCursor::new(text.chars().count()),
    )));
    TextEdit::store_state(ctx, id, state);
    ctx.memory_mut(|memory| memory.request_focus(id));
}

/// Floats under the field, so that nothing moves while the user types.
pub fn fault_under(field: &Response, text: &str) {
    let area = egui::Area::new(field.id.with("fault"))
        .order(egui::Order::Tooltip)
        .interactable(false)
        .fade_in(false);
    area.fixed_pos(field.rect.left_bottom() + vec2(0.0, 3.0)).show(&field.ctx, |ui| {
        let colour = ui.visuals().error_fg_color;
        egui::Frame::popup(ui.style()).stroke((1.0, colour)).show(ui, |ui| {
            ui.add(egui::Label::new(RichText::new(text).color(colour)).extend());
        });
    });
}

/// The start of a text that may be very long, on one line.
pub fn excerpt(text: &str) -> String {
    const MOST_BYTES: usize = 400;
    text[..text.floor_char_boundary(MOST_BYTES)].replace(['\n', '\r', '\t'], " ")
}

/// Paints as much as fits, and says whether some was cut off.
pub fn paint_line_of_text(
    ui: &Ui,
    place: egui::Rect,
    text: &str,
    style: TextStyle,
    colour: Color32,
) -> bool {
    let line = egui::WidgetText::from(excerpt(text)).into_galley(
        ui,
        Some(egui::TextWrapMode::Truncate),
        place.width(),
        style,
    );
    let is_cut = line.elided;
    ui.painter().galley(place.left_center() - vec2(0.0, line.size().y / 2.0), line, colour);
    is_cut
}

/// Scrolls no further than it takes to show the row and its neighbours.
pub fn scrolled_to_row(
    ui: &Ui,
    scroll: ScrollArea,
    name: &str,
    row: usize,
    row_height: f32,
) -> ScrollArea {
    let now: f32 = ui.data(|data| data.get_temp(Id::unique(("scroll", name)))).unwrap_or_default();
    let (top, height) = (row as f32 * row_height, ui.available_height());
    // Under the pointer a row stays put, or the second click of a double-click would miss it.
    if ui.rect_contains_pointer(ui.max_rect()) && now <= top && top + row_height <= now + height {
        return scroll;
    }
    scroll.vertical_scroll_offset(
        now.max(top + 2.0 * row_height - height).min(top - row_height).max(0.0),
    )
}

pub fn remember_scroll(ui: &Ui, name: &str, offset: f32) {
    ui.data_mut(|data| data.insert_temp(Id::unique(("scroll", name)), offset));
}

/// The top row of the panel under the canvas, which `toggle` closes.
pub fn drawer_head(
    ui: &mut Ui,
    title: &str,
    toggle: Command,
    shared: &mut Shared,
    actions: impl FnOnce(&mut Ui),
) {
    ui.add_space(3.0);
    egui::Sides::new().shrink_left().truncate().show(
        ui,
        |ui| ui.strong(title),
        |ui| {
            if ui.button("Hide").clicked() {
                shared.run(toggle);
            }
            actions(ui);
        },
    );
}
