//! The fields of the selected images.

use super::set::scaling_fields;
use crate::base::limits::COORDINATE;
use crate::base::words::count;
use crate::document::edits::shape::{self, Anchor};
use crate::document::{Axis, Edit};
use crate::geometry::OrientedRect;
use crate::imageset::{Format, Image, Offset, Scaling};
use crate::ui::command::Command;
use crate::ui::editor::Shared;
use crate::ui::typing::Field;
use crate::ui::widgets::{number, row, tooltip};
use crate::ui::workspace::{Tool, Workspace};
use egui::{Role, Sense, Ui, WidgetInfo, vec2};

/// The same with and without a selection, so that the sections below don't jump.
const LEAST_HEIGHT: f32 = 196.0;

pub fn show(ui: &mut Ui, work: &mut Workspace, shared: &mut Shared) {
    ui.vertical(|ui| {
        ui.set_min_height(LEAST_HEIGHT);
        let Some((id, image)) = work.document.primary().map(|(id, image)| (id, image.clone()))
        else {
            ui.strong("Image");
            ui.weak(
                "Click a box to select it. \
                 Shift+click or drag round several to change them together.",
            );
            return;
        };
        let selected = work.selected_ids().len();
        ui.strong(if selected == 1 { "Image".into() } else { count(selected, "image") });
        row(ui, "Name", |ui| match selected {
            1 => work.text_field(ui, Field::NameInPanel(id), "Image name"),
            _ if ui.button("Batch Rename…").clicked() => shared.run(Command::BatchRename),
            _ => {}
        });
        geometry_fields(ui, work, &image);
        row(ui, "Hot spot", |ui| anchors(ui, &image, shared));
        if image.oriented.is_some() || work.tool == Tool::Oriented {
            oriented_fields(ui, work, shared, image.oriented);
        }
        if work.document.header().format() == Format::V08 {
            let title = if image.scaling == Scaling::default() {
                "Own scaling"
            } else {
                "Own scaling (set)"
            };
            egui::CollapsingHeader::new(title)
                .id_salt("own scaling")
                .show_unindented(ui, |ui| own_scaling(ui, work, &image));
        }
    });
}

fn change_each(work: &mut Workspace, label: &'static str, change: impl FnMut(&Image) -> Image) {
    work.apply(
        Edit::of_each(label, work.document.content(), work.selected_ids(), change).continuing(),
    );
}

/// A new position moves the selection as a whole; a new size or offset goes to each image.
fn geometry_fields(ui: &mut Ui, work: &mut Workspace, image: &Image) {
    let rect = work.gesture.place_of(image.rect, work.room());
    row(ui, "Position", |ui| {
        for (axis, label) in Axis::BOTH.into_iter().zip(["X", "Y"]) {
            let (mut at, mut by) = (axis.span(rect).start, [0; 2]);
            if number(ui, label, &mut at, 0..=COORDINATE) {
                by[axis as usize] = at - axis.span(rect).start;
                change_each(work, "Position", |image| image.moved(by[0], by[1]));
            }
        }
    });
    row(ui, "Size", |ui| {
        for (axis, label) in Axis::BOTH.into_iter().zip(["Width", "Height"]) {
            let mut length = axis.length(rect);
            if number(ui, label, &mut length, 1..=COORDINATE) {
                change_each(work, "Size", |image| {
                    let start = axis.span(image.rect).start;
                    image.reshaped(axis.with_span(image.rect, start..start + length))
                });
            }
        }
    });
    row(ui, "Offset", |ui| {
        let Offset { mut x, mut y } = image.offset;
        let has_x = number(ui, "X offset", &mut x, -COORDINATE..=COORDINATE);
        if number(ui, "Y offset", &mut y, -COORDINATE..=COORDINATE) || has_x {
            let offset = |image: &Image| {
                if has_x { Offset { x, ..image.offset } } else { Offset { y, ..image.offset } }
            };
            work.apply(
                shape::set_offset(work.document.content(), work.selected_ids(), offset)
                    .continuing(),
            );
        }
    });
}

fn anchors(ui: &mut Ui, image: &Image, shared: &mut Shared) {
    const CELL: f32 = 13.0;
    let (_, pad) = ui.allocate_space(vec2(3.0, 3.0) * CELL);
    let current = Anchor::all().find(|anchor| anchor.offset_in(image.rect) == image.offset);
    for anchor in Anchor::all() {
        let ([column, line], command) = (anchor.place(), Command::HotSpot(anchor));
        let cell = egui::Rect::from_min_size(
            pad.min + vec2(column as f32, line as f32) * CELL,
            vec2(CELL, CELL),
        );
        let response = ui.interact(cell, ui.scope_id().with(anchor.name()), Sense::click());
        let is_on = current == Some(anchor);
        response.widget_info(|| {
            WidgetInfo::selected(Role::RadioButton, true, is_on, command.spec().label)
        });
        let fill =
            if is_on { crate::ui::theme::ACCENT } else { ui.style().interact(&response).bg_fill };
        ui.painter().rect_filled(cell.shrink(1.0), 2.0, fill);
        if tooltip(response, command).clicked() {
            shared.run(command);
        }
    }
}

fn oriented_fields(
    ui: &mut Ui,
    work: &mut Workspace,
    shared: &mut Shared,
    oriented: Option<OrientedRect>,
) {
    row(ui, "Oriented", |ui| {
        for (command, label) in
            [(Command::FitOriented, "Fit to Art"), (Command::RemoveOriented, "Remove")]
        {
            if tooltip(
                ui.add_enabled(command.is_possible(Some(work)), egui::Button::new(label)),
                command,
            )
            .clicked()
            {
                shared.run(command);
            }
        }
    });
    let Some(OrientedRect { center: [mut x, mut y], half_extents, mut degrees }) = oriented else {
        return;
    };
    let ([mut width, mut height], most) =
        (half_extents.map(|half| 2.0 * half), f64::from(COORDINATE));
    let has_changed = row(ui, "Centre", |ui| {
        number(ui, "Centre X", &mut x, -most..=most) | number(ui, "Centre Y", &mut y, -most..=most)
    }) | row(ui, "Extent", |ui| {
        number(ui, "Oriented width", &mut width, 0.0..=most)
            | number(ui, "Oriented height", &mut height, 0.0..=most)
    }) | row(ui, "Degrees", |ui| {
        number(ui, "Angle", &mut degrees, -180.0..=180.0)
    });
    if let Some(id) = work.document.selection.primary().filter(|_| has_changed) {
        let changed =
            OrientedRect { center: [x, y], half_extents: [width / 2.0, height / 2.0], degrees };
        work.apply(
            shape::set_oriented(work.document.content(), &[id], |_| Some(changed)).continuing(),
        );
    }
}

fn own_scaling(ui: &mut Ui, work: &mut Workspace, image: &Image) {
    let (mut scaling, inherited) = (image.scaling, work.document.header().scaling);
    scaling_fields(ui, "Image", &mut scaling, inherited, Format::V08);
    if ui.add_enabled(scaling != Scaling::default(), egui::Button::new("Use the Set's")).clicked() {
        scaling = Scaling::default();
    }
    if scaling != image.scaling {
        change_each(work, "Scaling", |image| {
            let mut changed = image.clone();
            changed.scaling = scaling;
            changed
        });
    }
}
