//! What the window shows while nothing is open.

use crate::base::files::{file_name, folder_of};
use crate::base::language::t;
use crate::ui::commands::{Command, Outbox, Request};
use crate::ui::look::theme;
use crate::ui::look::widgets::main_button;
use egui::{Align, Align2, Button, Layout, RichText, Shape, Stroke, Ui, UiBuilder, vec2};
use std::path::Path;

const WIDTH: f32 = 420.0;

pub fn show(ui: &mut Ui, recent: &[String], out: &mut Outbox) {
    let zone = ui.max_rect().shrink(18.0);
    let is_file_hovering = ui.input(|input| !input.raw.hovered_files.is_empty());
    let colour = if is_file_hovering {
        theme::ACCENT
    } else {
        ui.visuals().widgets.noninteractive.bg_stroke.color
    };
    let border = [
        zone.left_top(),
        zone.right_top(),
        zone.right_bottom(),
        zone.left_bottom(),
        zone.left_top(),
    ];
    ui.painter().extend(Shape::dashed_line(&border, Stroke::new(2.0, colour), 9.0, 7.0));

    let height = 190.0 + 27.0 * recent.len() as f32;
    let column = Align2::CENTER_CENTER.align_size_within_rect(vec2(WIDTH, height), zone);
    ui.scope_builder(
        UiBuilder::new().max_rect(column).layout(Layout::top_down(Align::Center)),
        |ui| {
            ui.label(RichText::new(t("Drop a texture or an imageset here")).size(22.0));
            ui.weak(t("Every sprite gets a box. Fix the boxes, name them and save."));
            ui.add_space(14.0);
            for (command, button) in [
                (Command::Open, main_button(t("Open…"))),
                (Command::OpenSample, Button::new(t("Open the Sample"))),
            ] {
                out.bind(ui.add_sized([180.0, 30.0], button), command);
            }
            ui.add_space(18.0);
            if !recent.is_empty() {
                ui.weak(t("Recent"));
            }
            for path in recent.iter().map(Path::new) {
                let button = Button::new(file_name(path)).frame_when_inactive(false).truncate();
                if ui.add(button).on_hover_text(folder_of(path).display().to_string()).clicked() {
                    out.ask(Request::Open(path.to_owned()));
                }
            }
        },
    );
}
