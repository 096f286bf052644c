//! The fields of the selected images.

use super::set::scaling_fields;
use super::{frame, picture, text_field};
use crate::base::language::{t, tr};
use crate::base::limits::COORDINATE;
use crate::document::edits::shape::{self, Anchor};
use crate::document::{Axis, Edit, EditKind, ImageId};
use crate::geometry::{OrientedRect, Rect};
use crate::imageset::{Format, Image, Offset, Scaling};
use crate::session::{Action, EditAction, Field, Session};
use crate::ui::commands::{Command, Outbox, Tab};
use crate::ui::look::theme;
use crate::ui::look::widgets::{NumberChange, number, row, shared_number};
use crate::ui::tools::oriented;
use egui::{Role, Sense, Ui, WidgetInfo, vec2};

const PICTURE_HEIGHT: f32 = 71.0;
/// Of the title and the fields round the picture.
const FIELDS_HEIGHT: f32 = 201.0;

pub fn show(ui: &mut Ui, tab: Tab<'_>, out: &mut Outbox) {
    let session = tab.session;
    ui.vertical(|ui| {
        let Some((id, image)) = session.document().primary() else {
            return without_selection(ui, tab, out);
        };
        // The same for every selection, so that the sections below don't jump.
        ui.set_min_height(FIELDS_HEIGHT + PICTURE_HEIGHT + picture::spare_height(ui));
        if let Some(whole) = session.selected_frame() {
            return frame::selected(ui, whole, tab, out);
        }
        let selected = session.selection().len();
        let title = if selected == 1 {
            t("Image").into()
        } else {
            tr!("{n} image" | "{n} images" % selected)
        };
        let uses = session.folder().usage().map(|usage| match usage.of_image(id).len() {
            _ if selected > 1 => t("Uses").into(),
            0 if usage.built_names(&image.name).next().is_some() => t("May be in use").into(),
            0 => t("No use found").into(),
            uses => tr!("{n} use" | "{n} uses" % uses),
        });
        let link =
            |ui: &mut Ui| uses.into_iter().for_each(|it| out.bind(ui.link(it), Command::Uses));
        egui::Sides::new().height(16.0).show(ui, |ui| ui.strong(title), link);
        picture::show(ui, image, PICTURE_HEIGHT, tab, out);
        row(ui, t("Name"), |ui| match selected {
            1 => text_field::show(ui, session, Field::NameInPanel(id), t("Image name"), out),
            _ => out.bind(ui.button(t("Batch Rename…")), Command::BatchRename),
        });
        geometry_fields(ui, image, tab, out);
        let is_offset_mixed = session.analyses().differences().offset.contains(&true);
        row(ui, t("Hot spot"), |ui| anchors(ui, Some(image).filter(|_| !is_offset_mixed), out));
        if selected > 1 {
            ui.horizontal(|ui| {
                out.bind(ui.button(t("Animation…")), Command::Animate);
                out.bind(ui.button(t("Pixmap Font…")), Command::Font);
            });
        }
        if image.oriented.is_some() || tab.shown.toolbox.chosen() == &oriented::TOOL {
            oriented_fields(ui, session, (id, image.oriented), out);
        }
        if session.document().header().format() == Format::V08 {
            let is_set = image.scaling != Scaling::default();
            egui::CollapsingHeader::new(if is_set {
                t("Scaling override (on)")
            } else {
                t("Scaling override")
            })
            .id_salt("own scaling")
            .show_unindented(ui, |ui| own_scaling(ui, session, image, out));
        }
    });
}

/// A hint, and in a tall window the texture without its boxes.
fn without_selection(ui: &mut Ui, tab: Tab<'_>, out: &mut Outbox) {
    const HINT_HEIGHT: f32 = 66.0;
    let spare = picture::spare_height(ui);
    let art = tab.session.art().filter(|_| spare > 0.0);
    if art.is_some() {
        ui.set_min_height(FIELDS_HEIGHT + PICTURE_HEIGHT + spare);
    }
    ui.strong(t("Image"));
    if let Some(art) = art {
        let height = FIELDS_HEIGHT + PICTURE_HEIGHT - HINT_HEIGHT;
        picture::show_area(ui, art.bounds(), height, tab, out);
    }
    ui.weak(t("Click a box to select it. Shift+click or drag to select several."));
}

fn change_each(kind: EditKind, change: impl Fn(&Image) -> Image + Send + 'static) -> Action {
    EditAction::make(move |now| {
        Edit::of_each(kind, &now.content, &now.selected, change).continuing()
    })
    .into()
}

/// Every field goes to each selected image.
fn geometry_fields(ui: &mut Ui, image: &Image, tab: Tab<'_>, out: &mut Outbox) {
    let (mixed, offset) = (tab.session.analyses().differences(), image.offset);
    let displacement = tab.shown.toolbox.feedback().marks.displacement;
    let Rect { x, y, width, height } = displacement.of(image.rect, tab.session.room());
    type Change = fn(Axis, NumberChange) -> Action;
    let rows: [(_, _, _, _, _, Change); 3] = [
        (t("Position"), ["X", "Y"], [x, y], mixed.position, 0, change_position),
        (t("Size"), [t("Width"), t("Height")], [width, height], mixed.size, 1, change_size),
        (
            t("Offset"),
            [t("X offset"), t("Y offset")],
            [offset.x, offset.y],
            mixed.offset,
            -COORDINATE,
            change_offset,
        ),
    ];
    for (caption, labels, values, mixed, least, action) in rows {
        row(ui, caption, |ui| {
            for (at, axis) in Axis::BOTH.into_iter().enumerate() {
                let change =
                    shared_number(ui, labels[at], (values[at], mixed[at]), least..=COORDINATE);
                out.actions.extend(change.map(|change| action(axis, change)));
            }
        });
    }
}

fn change_position(axis: Axis, change: NumberChange) -> Action {
    change_each(EditKind::Move, move |image| {
        let (start, mut by) = (axis.span(image.rect).start, [0; 2]);
        by[axis as usize] = change.on(start).max(start.min(0)) - start;
        image.moved(by[0], by[1])
    })
}

fn change_size(axis: Axis, change: NumberChange) -> Action {
    change_each(EditKind::Resize, move |image| {
        let (start, length) = (axis.span(image.rect).start, change.on(axis.length(image.rect)));
        image.reshaped(axis.with_span(image.rect, start..start + length.max(1)))
    })
}

fn change_offset(axis: Axis, change: NumberChange) -> Action {
    let offset = move |&Image { offset, .. }: &Image| match axis {
        Axis::X => Offset { x: change.on(offset.x), ..offset },
        Axis::Y => Offset { y: change.on(offset.y), ..offset },
    };
    EditAction::make(move |now| shape::set_offset(&now.content, &now.selected, offset).continuing())
        .into()
}

fn anchors(ui: &mut Ui, image: Option<&Image>, out: &mut Outbox) {
    const CELL: f32 = 13.0;
    let (_, pad) = ui.allocate_space(vec2(3.0, 3.0) * CELL);
    let current =
        image.and_then(|it| Anchor::all().find(|anchor| anchor.offset_in(it.rect) == it.offset));
    for anchor in Anchor::all() {
        let ([column, line], command) = (anchor.place(), Command::HotSpot(anchor));
        let cell = egui::Rect::from_min_size(
            pad.min + vec2(column as f32, line as f32) * CELL,
            vec2(CELL, CELL),
        );
        let response = ui.interact(cell, ui.scope_id().with(anchor.place()), Sense::click());
        let is_on = current == Some(anchor);
        response.widget_info(|| {
            WidgetInfo::selected(Role::RadioButton, true, is_on, command.spec().label)
        });
        let fill = if is_on { theme::ACCENT } else { ui.style().interact(&response).bg_fill };
        ui.painter().rect_filled(cell.shrink(1.0), 2.0, fill);
        out.bind(response, command);
    }
}

fn oriented_fields(
    ui: &mut Ui,
    session: &Session,
    (id, oriented): (ImageId, Option<OrientedRect>),
    out: &mut Outbox,
) {
    row(ui, t("Rotated box"), |ui| {
        for (command, label) in
            [(Command::FitOriented, t("Fit to Sprite")), (Command::RemoveOriented, t("Remove"))]
        {
            let is_possible = command.is_possible(Some(session));
            out.bind(ui.add_enabled(is_possible, egui::Button::new(label)), command);
        }
    });
    let Some(OrientedRect { center: [mut x, mut y], half_extents, mut degrees }) = oriented else {
        return;
    };
    let ([mut width, mut height], most) =
        (half_extents.map(|half| 2.0 * half), f64::from(COORDINATE));
    let has_changed =
        row(ui, t("Centre"), |ui| {
            number(ui, t("Centre X"), &mut x, -most..=most)
                | number(ui, t("Centre Y"), &mut y, -most..=most)
        }) | row(ui, t("Box size"), |ui| {
            number(ui, t("Rotated box width"), &mut width, 0.0..=most)
                | number(ui, t("Rotated box height"), &mut height, 0.0..=most)
        }) | row(ui, t("Angle"), |ui| number(ui, t("Angle"), &mut degrees, -180.0..=180.0));
    if has_changed {
        let changed =
            OrientedRect { center: [x, y], half_extents: [width / 2.0, height / 2.0], degrees };
        out.apply(shape::set_oriented(session.content(), &[id], |_| Some(changed)).continuing());
    }
}

fn own_scaling(ui: &mut Ui, session: &Session, image: &Image, out: &mut Outbox) {
    let (mut scaling, inherited) = (image.scaling, session.document().header().scaling);
    let labels = [t("Image native width"), t("Image native height"), t("Image auto-scaling")];
    scaling_fields(ui, labels, &mut scaling, inherited, Format::V08);
    if ui
        .add_enabled(scaling != Scaling::default(), egui::Button::new(t("Reset to Imageset's")))
        .clicked()
    {
        scaling = Scaling::default();
    }
    if scaling != image.scaling {
        out.act(change_each(EditKind::Scaling, move |image| {
            let mut changed = image.clone();
            changed.scaling = scaling;
            changed
        }));
    }
}
