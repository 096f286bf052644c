//! The data folder's duplicate images, and each texture's video memory now and after a repack.

use super::drawer;
use crate::base::files::file_name;
use crate::base::language::{t, tr};
use crate::document::waste::{Duplicates, Waste};
use crate::session::{FolderAction, Session, WasteView};
use crate::texture::Reduced;
use crate::ui::commands::{Command, Outbox};
use crate::ui::look::{thumbnails, widgets};
use egui::{Color32, Id, Label, ProgressBar, ScrollArea, Sides, TextureHandle, Ui, Vec2};
use indicatif::HumanBytes;

const ROW_HEIGHT: f32 = 34.0;
const TEXTURE_ROW_HEIGHT: f32 = 20.0;
/// Of the copies in one menu.
const MOST_OFFERED: usize = 20;

fn size(bytes: i64) -> HumanBytes {
    HumanBytes(bytes as u64)
}

pub fn show(ui: &mut Ui, session: &Session, out: &mut Outbox) {
    let view = session.folder().waste();
    let found = view.and_then(WasteView::found);
    drawer::head(
        ui,
        &found.map_or(t("Waste").into(), |it| summary(&it.waste)),
        Command::Waste,
        out,
        |_| {},
    );
    let Some((view, found)) = view.zip(found) else {
        ui.add(
            ProgressBar::new(view.and_then(WasteView::progress).unwrap_or(0.0)).desired_height(8.0),
        );
        ui.take_available_space();
        return ui.ctx().request_repaint_after_secs(0.1);
    };
    let Waste { duplicates, textures, failures } = &found.waste;
    if let Some(first) = failures.first() {
        let text = tr!(
            "{n} file was left out: {}."
                | "{n} files were left out. The first is {}." % failures.len(),
            first.brief()
        );
        ui.add(Label::new(egui::RichText::new(text).color(ui.visuals().warn_fg_color)).truncate());
    }
    ui.columns_const(|[left, right]| {
        if duplicates.is_empty() {
            left.weak(t("No two images have the same pixels."));
        }
        let list = (Id::unique("duplicates"), ScrollArea::vertical());
        widgets::long_list(left, list, (duplicates.len(), ROW_HEIGHT), None, |ui, at| {
            ui.push_id(at, |ui| {
                row(ui, (at, &duplicates[at]), found.pictures[at].as_ref(), view, out)
            });
        });
        let list = (Id::unique("texture memory"), ScrollArea::vertical());
        widgets::long_list(right, list, (textures.len(), TEXTURE_ROW_HEIGHT), None, |ui, at| {
            let (texture, sides) =
                (&textures[at], Sides::new().height(TEXTURE_ROW_HEIGHT).shrink_left().truncate());
            let memory =
                tr!("{}, or {} if repacked", size(texture.bytes), size(texture.bytes_if_repacked));
            sides.show(ui, |ui| ui.label(file_name(&texture.path)), |ui| ui.weak(memory));
        });
    });
}

fn summary(waste: &Waste) -> String {
    let now = waste.textures.iter().map(|it| it.bytes).sum();
    let repacked = waste.textures.iter().map(|it| it.bytes_if_repacked).sum();
    let copies = waste.duplicates.iter().map(Duplicates::spare_bytes).sum();
    tr!(
        "The textures take {}, or {} if repacked. Copies take {}.",
        size(now),
        size(repacked),
        size(copies)
    )
}

fn row(
    ui: &mut Ui,
    (at, group): (usize, &Duplicates),
    picture: Option<&Reduced>,
    view: &WasteView,
    out: &mut Outbox,
) {
    let names =
        Vec::from_iter(group.copies.iter().take(MOST_OFFERED).map(|it| it.names[0].joined()));
    let describe = |ui: &mut Ui| {
        let (_, tile) = ui.allocate_space(Vec2::splat(ROW_HEIGHT - 2.0));
        ui.painter().rect_filled(tile, 3.0, Color32::from_gray(100));
        if let Some(picture) = picture {
            let id = Id::unique(("duplicate", &names, picture.area));
            let handle = ui
                .data(|data| data.get_temp::<TextureHandle>(id))
                .unwrap_or_else(|| thumbnails::upload(ui.ctx(), "duplicate", picture));
            let place = egui::Rect::from_center_size(tile.center(), handle.resolution_vec2());
            egui::Image::new(&handle).paint_at(ui, place);
            ui.data_mut(|data| data.insert_temp(id, handle));
        }
        ui.label(widgets::excerpt(&names.join(", ")));
    };
    let keep = |ui: &mut Ui| {
        ui.menu_button(t("Keep One"), |ui| {
            for (copy, name) in names.iter().enumerate() {
                let uses = view.uses(at, copy).unwrap_or(0);
                if ui.button(tr!("{name}: {n} use" | "{name}: {n} uses" % uses, name)).clicked() {
                    out.act(FolderAction::KeepOne(at, copy));
                }
            }
        })
    };
    Sides::new().height(ROW_HEIGHT).shrink_left().truncate().show(ui, describe, keep);
}
