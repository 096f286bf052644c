//! The settings of the edits that are previewed: dividing, growing, and frames.

use super::picture;
use crate::document::Axis;
use crate::document::edits::cut::Division;
use crate::document::edits::frame::Suffixes;
use crate::geometry::Rect;
use crate::session::{Action, Framing, Operation};
use crate::ui::commands::{Focus, Outbox, Tab};
use crate::ui::look::thumbnails::Thumbnails;
use crate::ui::look::widgets::{self, choice, number, row};
use egui::{Id, Painter, TextEdit, Ui, Vec2};

const MOST: i32 = 4096;

pub fn divide(ui: &mut Ui, mut division: Division, tab: Tab<'_>, out: &mut Outbox) {
    ui.strong("Divide");
    row(ui, "Columns", |ui| first_number(ui, "Columns", &mut division.counts[0], 1, tab));
    row(ui, "Rows", |ui| number(ui, "Rows", &mut division.counts[1], 1..=MOST));
    row(ui, "Spacing", |ui| number(ui, "Spacing", &mut division.spacing, 0..=MOST));
    ui.checkbox(&mut division.skips_empty, "Skip pieces with no art");
    send_if_changed(Operation::Divide(division), tab, out);
}

pub fn grow(ui: &mut Ui, mut margin: i32, tab: Tab<'_>, out: &mut Outbox) {
    ui.strong("Grow or Shrink");
    row(ui, "Each edge", |ui| first_number(ui, "Pixels to grow by", &mut margin, -MOST, tab));
    ui.weak("A negative number shrinks.");
    send_if_changed(Operation::Grow(margin), tab, out);
}

pub fn frame(ui: &mut Ui, framing: &Framing, tab: Tab<'_>, out: &mut Outbox) {
    let Some((_, image)) = tab.session.document().primary() else { return };
    let mut framing = framing.clone();
    framing_fields(ui, &mut framing, &image.name, tab.shown.focus == Some(Focus::Operation));
    let room = picture::stage(ui, 170.0, tab, out).shrink(6.0);
    if let Some(thumbnails) = tab.thumbnails() {
        paint_stretched(ui.painter(), thumbnails, &framing, image.rect, room);
    }
    send_if_changed(Operation::Frame(framing), tab, out);
}

pub fn send_if_changed(operation: Operation, tab: Tab<'_>, out: &mut Outbox) {
    if tab.session.operation() != Some(&operation) {
        out.act(Action::Preview(operation));
    }
}

fn first_number(ui: &mut Ui, label: &str, value: &mut i32, least: i32, tab: Tab<'_>) {
    let response = widgets::number_field(ui, label, value, least..=MOST);
    if tab.shown.focus == Some(Focus::Operation) {
        widgets::focus_and_select(ui.ctx(), response.id, &value.to_string());
    }
}

fn framing_fields(ui: &mut Ui, framing: &mut Framing, name: &str, is_new: bool) {
    ui.strong("Frame Parts");
    choice(
        ui,
        &mut framing.stretches,
        &[([true, true], "Nine"), ([true, false], "Three across"), ([false, true], "Three down")],
    );
    let id = Id::unique("frame name");
    if is_new {
        widgets::focus_and_select(ui.ctx(), id, &framing.stem);
    }
    row(ui, "Name", |ui| {
        let field = TextEdit::singleline(&mut framing.stem)
            .id(id)
            .hint_text(name)
            .desired_width(ui.available_width());
        ui.add(field).accessible_name("Frame name")
    });
    row(ui, "All borders", |ui| {
        let mut all = framing.borders.start[usize::from(!framing.stretches[0])];
        if number(ui, "All borders", &mut all, 0..=MOST) {
            (framing.borders.start, framing.borders.end) = ([all; 2], [all; 2]);
        }
    });
    let sides = [
        ("Left, right", ["Left border", "Right border"]),
        ("Top, bottom", ["Top border", "Bottom border"]),
    ];
    for (axis, (caption, [start, end])) in
        sides.into_iter().enumerate().filter(|(axis, _)| framing.stretches[*axis])
    {
        row(ui, caption, |ui| {
            number(ui, start, &mut framing.borders.start[axis], 0..=MOST);
            number(ui, end, &mut framing.borders.end[axis], 0..=MOST);
        });
    }
    row(ui, "Endings", |ui| {
        choice(
            ui,
            &mut framing.suffixes,
            &[(Suffixes::Words, "TopLeft"), (Suffixes::Letters, "TL")],
        )
    });
    ui.checkbox(&mut framing.keeps_whole, "Keep the whole image too");
}

/// The frame as CEGUI would draw it over `stage`.
fn paint_stretched(
    painter: &Painter,
    thumbnails: &Thumbnails,
    framing: &Framing,
    rect: Rect,
    stage: egui::Rect,
) {
    let borders = framing.borders_in_force();
    let lengths = Axis::BOTH.map(|axis| borders.spans(rect, axis).map(|span| span.len() as f32));
    let fixed = Vec2::from([0, 1].map(|axis| {
        if framing.stretches[axis] {
            1.5 * (lengths[axis][0] + lengths[axis][2])
        } else {
            lengths[axis][1]
        }
    }));
    let scale = (stage.size() / fixed.max(Vec2::splat(1.0))).min_elem().min(2.0);
    let scale = if scale >= 1.0 { scale.floor() } else { scale };
    let edges = [0, 1].map(|axis| {
        let half =
            if framing.stretches[axis] { stage.size()[axis] } else { fixed[axis] * scale } / 2.0;
        let (low, high) = (stage.center()[axis] - half, stage.center()[axis] + half);
        [low, low + lengths[axis][0] * scale, high - lengths[axis][2] * scale, high]
    });
    for (anchor, part) in borders.parts(rect) {
        let [column, line] = anchor.place().map(|index| index as usize);
        let target = egui::Rect::from_x_y_ranges(
            edges[0][column]..=edges[0][column + 1],
            edges[1][line]..=edges[1][line + 1],
        );
        thumbnails.paint(painter, part, target);
    }
}
