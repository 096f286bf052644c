//! The fields of the imageset as a whole.

use super::text_field;
use crate::base::files::file_name;
use crate::base::language::t;
use crate::base::limits::COORDINATE;
use crate::document::{Edit, EditKind};
use crate::imageset::{AutoScale, Format, Scaling};
use crate::session::{EditAction, Field, Session};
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
    let labels = [t("Set native width"), t("Set native height"), t("Set auto-scaling")];
    scaling_fields(ui, labels, &mut scaling, Scaling::default(), format);
    if scaling != header.scaling {
        let edit = Edit::of_header(EditKind::Scaling, session.content(), |it| it.scaling = scaling);
        out.apply(edit.continuing());
    }
    let formats = [(Format::V08, "CEGUI 0.8"), (Format::V07, "CEGUI 0.4–0.7")];
    if row(ui, t("Format"), |ui| drop_down(ui, t("Format"), &mut format, &formats)) {
        out.act(EditAction::Convert(format));
    }
    if let Some(root) = session.folder().root() {
        let button = egui::Button::new(file_name(root)).truncate();
        row(ui, t("Data folder"), |ui| out.bind(ui.add(button), Command::BrowseFolder));
    }
    if let Some(link) = session.link().link() {
        let button = egui::Button::new(link.sources.join(", ")).truncate();
        row(ui, t("Linked to"), |ui| out.bind(ui.add(button), Command::Sync));
    }
}

/// The native size and auto-scale fields, with the labels that a screen reader says.
/// What `scaling` leaves out is shown from `inherited`, and stays left out until it is changed.
pub fn scaling_fields(
    ui: &mut Ui,
    [width_label, height_label, mode_label]: [&str; 3],
    scaling: &mut Scaling,
    inherited: Scaling,
    format: Format,
) {
    row(ui, t("Native size"), |ui| {
        let fields = [
            (&mut scaling.native_width, inherited.native_width, width_label),
            (&mut scaling.native_height, inherited.native_height, height_label),
        ];
        for ((own, inherited, label), default) in fields.into_iter().zip(Scaling::DEFAULT_NATIVE) {
            let mut value = own.or(inherited).unwrap_or(default);
            if number(ui, label, &mut value, 1..=COORDINATE) {
                *own = Some(value);
            }
        }
    });
    let modes: Vec<_> =
        AutoScale::all_in(format).iter().map(|&mode| (mode, label_of(mode))).collect();
    let mut mode = scaling.mode.or(inherited.mode).unwrap_or_default();
    if row(ui, t("Auto-scale"), |ui| drop_down(ui, mode_label, &mut mode, &modes)) {
        scaling.mode = Some(mode);
    }
}

fn label_of(mode: AutoScale) -> &'static str {
    match mode {
        AutoScale::Off => t("Off"),
        AutoScale::Both => t("Both axes"),
        AutoScale::Vertical => t("By height"),
        AutoScale::Horizontal => t("By width"),
        AutoScale::Min => t("By smaller factor"),
        AutoScale::Max => t("By larger factor"),
    }
}
