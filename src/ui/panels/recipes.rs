//! The settings of the edits that are previewed: rows and columns, growing, and frames.

use crate::document::Axis;
use crate::document::edits::cut::Division;
use crate::document::edits::frame::Suffixes;
use crate::geometry::Rect;
use crate::ui::preferences::Preferences;
use crate::ui::recipe::{Framing, Recipe};
use crate::ui::theme;
use crate::ui::thumbnails::Thumbnails;
use crate::ui::widgets::{self, choice, number, row};
use crate::ui::workspace::{Mode, Workspace};
use egui::{Id, Painter, Sense, TextEdit, Ui, Vec2, vec2};

const MOST: i32 = 4096;

pub fn show(ui: &mut Ui, work: &mut Workspace, prefs: &Preferences) {
    let (Mode::Previewing(recipe), Some((_, image))) = (&mut work.mode, work.document.primary())
    else {
        return;
    };
    // The first field takes the keys, so that typing and Enter are all that it needs.
    let is_new = std::mem::take(&mut work.is_recipe_new);
    match recipe {
        Recipe::Divide(division) => dividing(ui, division, is_new),
        Recipe::Grow(margin) => {
            ui.strong("Grow or Shrink");
            row(ui, "Each edge", |ui| first_number(ui, "Pixels to grow by", margin, -MOST, is_new));
            ui.weak("A negative number shrinks.");
        }
        Recipe::Frame(framing) => {
            framing_fields(ui, framing, &image.name, is_new);
            let (stage, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), 170.0), Sense::hover());
            theme::paint_backdrop(ui.painter(), ui.visuals(), prefs.backdrop, stage);
            if let Some(sheet) = &mut work.sheet {
                paint_stretched(
                    ui.painter(),
                    &mut sheet.thumbnails,
                    framing,
                    image.rect,
                    stage.shrink(10.0),
                );
            }
        }
        Recipe::Detect(_) | Recipe::Readings(_) | Recipe::Alike => {}
    }
}

fn first_number(ui: &mut Ui, label: &str, value: &mut i32, least: i32, is_new: bool) {
    let response = widgets::number_field(ui, label, value, least..=MOST);
    if is_new {
        widgets::focus_and_select(ui.ctx(), response.id, &value.to_string());
    }
}

fn dividing(ui: &mut Ui, division: &mut Division, is_new: bool) {
    ui.strong("Rows and Columns");
    row(ui, "Columns", |ui| first_number(ui, "Columns", &mut division.counts[0], 1, is_new));
    row(ui, "Rows", |ui| number(ui, "Rows", &mut division.counts[1], 1..=MOST));
    row(ui, "Spacing", |ui| number(ui, "Spacing", &mut division.spacing, 0..=MOST));
    ui.checkbox(&mut division.skips_empty, "Skip pieces with no art");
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
    thumbnails: &mut Thumbnails,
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
