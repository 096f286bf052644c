//! The gallery's search field and filters, and the picture that is looked for.

use super::tile::Uploaded;
use crate::base::language::{t, tr};
use crate::session::gallery::Gallery;
use crate::ui::look::widgets;
use egui::{Align, Id, Layout, Sense, TextEdit, Ui, Vec2, vec2};

#[derive(Default)]
pub struct FilterBar {
    /// With its revision.
    example: Option<(u64, Uploaded)>,
}

impl FilterBar {
    pub fn show(&mut self, ui: &mut Ui, search: Id, gallery: &mut Gallery) {
        let count = gallery.matches().map(|it| tr!("{n} image" | "{n} images" % it.images.len()));
        let filter = &mut gallery.filter;
        ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut filter.text).id(search).return_key(None);
            let field = field.hint_text(t("Search all imagesets for an image"));
            let width = (ui.available_width() - 350.0).max(100.0);
            ui.add(field.desired_width(width)).accessible_name(t("Search the folder"));
            let between = [(1, 16), (17, 32), (33, 64), (65, 128), (129, 256)]
                .map(|(least, most)| (Some(least..=most), tr!("{} to {} pixels", least, most)));
            let over = tr!("Over {} pixels", 256);
            let mut sizes = vec![(None, t("Any size"))];
            sizes.extend(between.iter().map(|(sides, label)| (sides.clone(), label.as_str())));
            sizes.push((Some(257..=i32::MAX), &over));
            widgets::drop_down(ui, t("Longer side"), &mut filter.size, &sizes);
            ui.checkbox(&mut filter.is_unused, t("Unused only"));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.weak(count.unwrap_or_default())
            });
        });
        let (revision, is_current) = (gallery.example_revision(), gallery.is_current());
        let Some(example) = gallery.example() else { return };
        let row = vec2(ui.available_width(), 40.0);
        let is_ended =
            ui.allocate_ui_with_layout(row, Layout::left_to_right(Align::Center), |ui| {
                match example {
                    Ok(example) => {
                        self.example.take_if(|(made_for, _)| *made_for != revision);
                        let upload = || (revision, Uploaded::of(ui.ctx(), &example.preview));
                        let (_, picture) = self.example.get_or_insert_with(upload);
                        let frame = ui.allocate_exact_size(Vec2::splat(row.y), Sense::hover()).0;
                        picture.paint(ui.painter(), frame);
                        ui.label(t("The images most like this one come first."));
                    }
                    Err(cause) => _ = ui.colored_label(ui.visuals().error_fg_color, cause),
                }
                let is_ended = ui.button(t("Stop Comparing")).clicked();
                if !is_current {
                    ui.spinner();
                }
                is_ended
            });
        if is_ended.inner {
            gallery.look_for(None);
        }
    }
}
