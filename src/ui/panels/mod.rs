//! Everything round the canvas.

pub mod banners;
mod detection;
mod image;
pub mod list;
mod mending;
pub mod naming;
pub mod preview_bar;
mod problems;
mod recipes;
pub mod review;
mod set;
mod status;
mod toolbar;
pub mod welcome;
mod xml;

use super::editor::Shared;
use super::recipe::Recipe;
use super::workspace::{Drawer, Mode, Workspace};
use egui::{CollapsingHeader, Panel, RichText, ScrollArea, Ui};

const INSPECTOR_WIDTH: f32 = 248.0;

pub fn around_canvas(ui: &mut Ui, work: &mut Workspace, shared: &mut Shared) {
    Panel::top("tools").show(ui, |ui| toolbar::show(ui, work, shared));
    Panel::bottom("status").show(ui, |ui| status::show(ui, work, shared));
    let widest = (ui.available_width() / 3.0).max(200.0);
    Panel::left("list")
        .default_size(200.0)
        .size_range(150.0..=widest)
        .show(ui, |ui| list::show(ui, work, shared));
    if let Some(drawer) = work.drawer {
        let tallest = (0.7 * ui.available_height()).max(100.0);
        Panel::bottom("drawer")
            .resizable(true)
            .default_size(170.0)
            .size_range(90.0..=tallest)
            .show(ui, |ui| match drawer {
                Drawer::Problems => problems::show(ui, work, shared),
                Drawer::Xml => xml::show(ui, work, shared),
            });
    }
    Panel::right("inspector")
        .resizable(false)
        .exact_size(INSPECTOR_WIDTH)
        .show(ui, |ui| inspector(ui, work, shared));
    banners::show(ui, work, shared);
}

/// A task that is under way has the whole panel to itself.
fn inspector(ui: &mut Ui, work: &mut Workspace, shared: &mut Shared) {
    ui.add_space(4.0);
    if work.review.is_some() && matches!(work.mode, Mode::Editing) {
        return review::show(ui, work);
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match work.mode {
        Mode::Naming(_) => naming::show(ui, work, &shared.prefs.current),
        Mode::Previewing(Recipe::Divide(_) | Recipe::Grow(_) | Recipe::Frame(_)) => {
            recipes::show(ui, work, &shared.prefs.current)
        }
        Mode::Previewing(Recipe::Readings(_)) => mending::readings(ui, work, shared),
        Mode::Previewing(Recipe::Alike) => mending::alike(ui),
        Mode::Editing | Mode::Previewing(Recipe::Detect(_)) => {
            let is_detecting = matches!(work.mode, Mode::Previewing(_));
            let is_bare = !work.document.has_file();
            image::show(ui, work, shared);
            ui.separator();
            if work.sheet.is_some() {
                section("Detection")
                    .default_open(is_bare)
                    .open(is_detecting.then_some(true))
                    .show_unindented(ui, |ui| detection::show(ui, work));
                ui.separator();
            }
            section("Imageset")
                .default_open(true)
                .show_unindented(ui, |ui| set::show(ui, work, shared));
        }
    });
}

fn section(title: &str) -> CollapsingHeader<'_> {
    CollapsingHeader::new(RichText::new(title).strong())
}
