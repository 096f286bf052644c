//! Small controls that several panels use.

use super::theme;
use crate::base::language::t;
use egui::emath::Numeric;
use egui::text::{CCursor, CCursorRange};
use egui::{
    Color32, Context, DragValue, Event, Id, Response, RichText, ScrollArea, TextEdit, TextStyle,
    Ui, vec2,
};
use std::ops::{Range, RangeInclusive};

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
    was_set(ui, &response)
}

/// What the user did to a number that stands for several.
#[derive(Clone, Copy)]
pub enum NumberChange {
    /// Typed, for all to have.
    To(i32),
    /// Dragged, for each to change by.
    By(i32),
}

impl NumberChange {
    pub fn on(self, value: i32) -> i32 {
        match self {
            Self::To(new) => new,
            Self::By(step) => value + step,
        }
    }
}

/// `value` is one of the numbers, and `is_mixed` says that the others differ.
pub fn shared_number(
    ui: &mut Ui,
    label: &str,
    (value, is_mixed): (i32, bool),
    range: RangeInclusive<i32>,
) -> Option<NumberChange> {
    let mut new = value;
    let mut field = drag_value(&mut new, range);
    if is_mixed {
        field = field.custom_formatter(|_, _| t("mixed").into());
    }
    let response = add_number(ui, label, field);
    let change =
        if response.dragged() { NumberChange::By(new - value) } else { NumberChange::To(new) };
    was_set(ui, &response).then_some(change)
}

fn was_set(ui: &Ui, response: &Response) -> bool {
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
    add_number(ui, label, drag_value(value, range))
}

fn drag_value<N: Numeric>(value: &mut N, range: RangeInclusive<N>) -> DragValue<'_> {
    DragValue::new(value)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(0.25)
        .max_decimals(if N::INTEGRAL { 0 } else { 2 })
}

fn add_number(ui: &mut Ui, label: &str, field: DragValue<'_>) -> Response {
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

/// A one-line text under its caption, which wraps so that all of it stays in sight.
pub fn wrapping_field(ui: &mut Ui, caption: &str, text: &mut String) -> Response {
    ui.weak(caption);
    let field = TextEdit::multiline(text).return_key(None).desired_rows(1);
    ui.add(field.desired_width(f32::INFINITY)).accessible_name(caption)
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

pub fn focus_and_select(ctx: &Context, id: Id, text: &str) {
    focus(ctx, id, [0, text.chars().count()]);
}

pub fn focus_at_end(ctx: &Context, id: Id, text: &str) {
    focus(ctx, id, [text.chars().count(); 2]);
}

fn focus(ctx: &Context, id: Id, [start, end]: [usize; 2]) {
    let mut state = TextEdit::load_state(ctx, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(start), CCursor::new(end))));
    TextEdit::store_state(ctx, id, state);
    ctx.memory_mut(|memory| memory.request_focus(id));
}

/// Floats under the field, so that nothing moves while the user types.
pub fn error_under(field: &Response, text: &str) {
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

/// The same for a name, which is cut in the middle, since names often differ only in their ends.
pub fn paint_name(ui: &Ui, place: egui::Rect, name: &str, colour: Color32) -> bool {
    const END: usize = 8;
    let whole = |text: &str| {
        ui.painter().layout_no_wrap(excerpt(text), TextStyle::Body.resolve(ui.style()), colour)
    };
    let is_too_long = whole(name).size().x > place.width();
    let split = name.char_indices().nth_back(END - 1).filter(|_| is_too_long);
    let (start, end) = name.split_at(split.map_or(name.len(), |(at, _)| at));
    let end = whole(end);
    let start = egui::WidgetText::from(excerpt(start));
    let room = place.width() - end.size().x;
    let mut corner = place.left_center();
    for part in
        [start.into_galley(ui, Some(egui::TextWrapMode::Truncate), room, TextStyle::Body), end]
    {
        let size = part.size();
        ui.painter().galley(corner - vec2(0.0, size.y / 2.0), part, colour);
        corner.x += size.x;
    }
    is_too_long
}

/// Rows of one height, of which only those in sight are laid out. It scrolls no further than it
/// takes to show the row to `reveal` and its neighbours. Its place is remembered under `id`.
pub fn long_list(
    ui: &mut Ui,
    (id, mut scroll): (Id, ScrollArea),
    (rows, row_height): (usize, f32),
    reveal: Option<usize>,
    mut show_row: impl FnMut(&mut Ui, usize),
) {
    if let Some(row) = reveal {
        let now: f32 = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let (top, height) = (row as f32 * row_height, ui.available_height());
        let is_in_sight = now <= top && top + row_height <= now + height;
        // Under the pointer a row stays put, or the second click of a double-click would miss it.
        if !is_in_sight || !ui.rect_contains_pointer(ui.max_rect()) {
            let offset = now.max(top + 2.0 * row_height - height).min(top - row_height);
            scroll = scroll.vertical_scroll_offset(offset.max(0.0));
        }
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let show_rows = |ui: &mut Ui, rows: Range<usize>| rows.for_each(|row| show_row(ui, row));
    let shown = scroll.id_salt(id).auto_shrink(false).show_rows(ui, row_height, rows, show_rows);
    ui.data_mut(|data| data.insert_temp(id, shown.state.clamped_offset().y));
}

/// Whether `state` differs from what it was at the last call with this `id`.
pub fn has_changed<T: Copy + PartialEq + Send + Sync + 'static>(ui: &Ui, id: Id, state: T) -> bool {
    ui.data_mut(|data| data.get_temp_mut_or(id, None).replace(state)) != Some(state)
}
