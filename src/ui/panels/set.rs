//! The fields of the imageset as a whole.

use super::text_field;
use crate::base::files::file_name;
use crate::base::language::{t, tr};
use crate::base::limits::COORDINATE;
use crate::document::{Edit, EditKind};
use crate::imageset::{AutoScale, Format, Scaling};
use crate::session::{Action, Field, Session};
use crate::ui::commands::{Command, Outbox};
use crate::ui::look::widgets::{drop_down, number, row};
use egui::Ui;

pub fn show(ui: &mut Ui, session: &Session, out: &mut Outbox) {
    row(ui, t("Name"), |ui| text_field::show(ui, session, Field::SetName, t("Set name"), out));
    row(ui, t("Texture"), |ui| {
        text_field::show(ui, session, Field::Imagefile, t("Texture file"), out)
    });
    let header = session.document().header();
    let (mut scaling, mut format) = (header.scaling, header.format());
    scaling_fields(ui, t("Set"), &mut scaling, Scaling::default(), format);
    if scaling != header.scaling {
        let edit = Edit::of_header(EditKind::Scaling, session.content(), |it| it.scaling = scaling);
        out.apply(edit.continuing());
    }
    let formats = [(Format::V08, "CEGUI 0.8"), (Format::V07, "CEGUI 0.4–0.7")];
    if row(ui, t("Format"), |ui| drop_down(ui, t("Format"), &mut format, &formats)) {
        out.act(Action::Convert(format));
    }
    if let Some(root) = session.folder().root() {
        let button = egui::Button::new(file_name(root)).truncate();
        row(ui, t("Data folder"), |ui| out.bind(ui.add(button), Command::BrowseFolder));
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
    row(ui, t("Native size"), |ui| {
        let fields = [
            (&mut scaling.native_width, inherited.native_width, t("width")),
            (&mut scaling.native_height, inherited.native_height, t("height")),
        ];
        for ((own, inherited, side), default) in fields.into_iter().zip(Scaling::DEFAULT_NATIVE) {
            let mut value = own.or(inherited).unwrap_or(default);
            if number(ui, &tr!("{owner} native {side}", owner, side), &mut value, 1..=COORDINATE) {
                *own = Some(value);
            }
        }
    });
    let modes: Vec<_> =
        AutoScale::all_in(format).iter().map(|&mode| (mode, label_of(mode))).collect();
    let mut mode = scaling.mode.or(inherited.mode).unwrap_or_default();
    if row(ui, t("Auto-scale"), |ui| {
        drop_down(ui, &tr!("{owner} auto-scaling", owner), &mut mode, &modes)
    }) {
        scaling.mode = Some(mode);
    }
}

fn label_of(mode: AutoScale) -> &'static str {
    match mode {
        AutoScale::Off => t("Off"),
        AutoScale::Both => t("Both ways"),
        AutoScale::Vertical => t("By height"),
        AutoScale::Horizontal => t("By width"),
        AutoScale::Min => t("By the lesser"),
        AutoScale::Max => t("By the greater"),
    }
}
