//! The settings of Repack and Make a Colour Transparent.

use super::operations::send_if_changed;
use crate::base::language::{t, tr};
use crate::base::limits::TEXTURE_SIDE;
use crate::pack::Packing;
use crate::session::{KeyColour, Operation};
use crate::ui::commands::{Outbox, Tab};
use crate::ui::look::widgets::{choice, number, row, row_with_help};
use egui::Ui;

pub fn repack(ui: &mut Ui, mut packing: Packing, tab: Tab<'_>, out: &mut Outbox) {
    ui.strong(t("Repack"));
    row_with_help(
        ui,
        t("Padding"),
        t("Pixels between images, so that they don't bleed into each other"),
        |ui| number(ui, t("Padding"), &mut packing.padding, 0..=64),
    );
    row_with_help(
        ui,
        t("Extrude"),
        t("Repeats each image's edge pixels around it, to prevent seams between tiles"),
        |ui| number(ui, t("Extrude"), &mut packing.extrusion, 0..=64),
    );
    row(ui, t("Max size"), |ui| number(ui, t("Max size"), &mut packing.max_size, 1..=TEXTURE_SIDE));
    if tab.session.link().is_linked() {
        ui.checkbox(&mut packing.has_pages, t("More pages when full"))
            .on_hover_text(t("Linked pictures that the max size can't hold go into further sets"));
    }
    let (mut trims, mut alpha) = (packing.trim.is_some(), packing.trim.unwrap_or(0));
    ui.checkbox(&mut trims, t("Trim transparent edges"))
        .on_hover_text(t("Offsets are adjusted so that each image draws where it did"));
    if trims {
        row_with_help(
            ui,
            t("Alpha cutoff"),
            t("Edges whose alpha is at most this are trimmed too"),
            |ui| number(ui, t("Alpha cutoff for trimming"), &mut alpha, 0..=254),
        );
    }
    packing.trim = trims.then_some(alpha);
    ui.checkbox(&mut packing.is_power_of_two, t("Power-of-two size"));
    if let Some(Ok(preview)) = tab.session.previews().result()
        && preview.lost_sprites > 0
    {
        ui.add_space(6.0);
        let text =
            tr!("This leaves out {n} sprite with no box. To see it, cancel and press Shift+U."
                | "This leaves out {n} sprites with no box. To see them, cancel and press Shift+U."
                    % preview.lost_sprites);
        ui.colored_label(ui.visuals().warn_fg_color, text);
    }
    send_if_changed(Operation::Repack(packing), tab, out);
}

pub fn key_out(ui: &mut Ui, mut key: KeyColour, tab: Tab<'_>, out: &mut Outbox) {
    ui.strong(t("Make a Colour Transparent"));
    choice(ui, &mut key.is_exact, &[(false, t("Found background")), (true, t("Exact colour"))]);
    if key.is_exact {
        exact_colour(ui, &mut key);
    } else {
        ui.weak(t("Click a region of the background's colour to keep it, or to clear it."));
    }
    send_if_changed(Operation::KeyOut(key), tab, out);
}

fn exact_colour(ui: &mut Ui, key: &mut KeyColour) {
    row(ui, t("Colour"), |ui| {
        ui.color_edit_button_srgb(&mut key.colour).accessible_name(t("Key colour"))
    });
    row_with_help(
        ui,
        t("Tolerance"),
        t("How much each channel may differ from the colour"),
        |ui| number(ui, t("Tolerance"), &mut key.tolerance, 0..=255),
    );
    ui.weak(t("Click the texture to pick another colour."));
}
