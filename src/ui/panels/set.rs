//! The fields of the imageset as a whole.

use super::text_field;
use crate::base::files::file_name;
use crate::base::limits::COORDINATE;
use crate::document::{Edit, EditKind};
use crate::imageset::{AutoScale, Format, Scaling};
use crate::session::{Action, Field, Session};
use crate::ui::commands::{Command, Outbox};
use crate::ui::look::widgets::{drop_down, number, row};
use egui::Ui;

pub fn show(ui: &mut Ui, session: &Session, out: &mut Outbox) {
    row(ui, "Name", |ui| text_field::show(ui, session, Field::SetName, "Set name", out));
    row(ui, "Texture", |ui| text_field::show(ui, session, Field::Imagefile, "Texture file", out));
    let header = session.document().header();
    let (mut scaling, mut format) = (header.scaling, header.format());
    scaling_fields(ui, "Set", &mut scaling, Scaling::default(), format);
    if scaling != header.scaling {
        let edit = Edit::of_header(EditKind::Scaling, session.content(), |it| it.scaling = scaling);
        out.apply(edit.continuing());
    }
    let formats = [(Format::V08, "CEGUI 0.8"), (Format::V07, "CEGUI 0.4–0.7")];
    if row(ui, "Format", |ui| drop_down(ui, "Format", &mut format, &formats)) {
        out.act(Action::Convert(format));
    }
    if let Some(root) = session.folder().root() {
        let button = egui::Button::new(file_name(root)).truncate();
        row(ui, "Data folder", |ui| out.bind(ui.add(button), Command::BrowseFolder));
    }
}

/// What `scaling` leaves out is shown from `inherited`, and stays left out until it is changed.
pub fn scaling_fields(
    ui: &mut Ui,
    owner: &str,
    scaling: &mut Scaling,
    inherited: Scaling,
    format: Format,
) {
    row(ui, "Native size", |ui| {
        let fields = [
            (&mut scaling.native_width, inherited.native_width, "width"),
            (&mut scaling.native_height, inherited.native_height, "height"),
        ];
        for ((own, inherited, side), default) in fields.into_iter().zip(Scaling::DEFAULT_NATIVE) {
            let mut value = own.or(inherited).unwrap_or(default);
            if number(ui, &format!("{owner} native {side}"), &mut value, 1..=COORDINATE) {
                *own = Some(value);
            }
        }
    });
    let modes: Vec<_> =
        AutoScale::all_in(format).iter().map(|&mode| (mode, label_of(mode))).collect();
    let mut mode = scaling.mode.or(inherited.mode).unwrap_or_default();
    if row(ui, "Auto-scale", |ui| {
        drop_down(ui, &format!("{owner} auto-scaling"), &mut mode, &modes)
    }) {
        scaling.mode = Some(mode);
    }
}

fn label_of(mode: AutoScale) -> &'static str {
    match mode {
        AutoScale::Off => "Off",
        AutoScale::Both => "Both ways",
        AutoScale::Vertical => "By height",
        AutoScale::Horizontal => "By width",
        AutoScale::Min => "By the lesser",
        AutoScale::Max => "By the greater",
    }
}
