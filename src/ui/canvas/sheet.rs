//! Painting what lies under the boxes: the backdrop, the texture and the pixel grid.

use super::view::View;
use crate::geometry::Rect;
use crate::ui::preferences::Preferences;
use crate::ui::theme;
use crate::ui::workspace::Workspace;
use egui::{Color32, Mesh, Painter, Visuals, vec2};

/// Points for each pixel from which the grid shows.
const GRID_FROM: f32 = 8.0;

pub fn paint(painter: &Painter, visuals: &Visuals, work: &mut Workspace, prefs: &Preferences) {
    painter.rect_filled(painter.clip_rect(), 0.0, theme::desk(visuals));
    let extent = work.extent();
    theme::paint_backdrop(painter, visuals, prefs.backdrop, work.view.screen_rect(extent));
    if let Some(sheet) = &mut work.sheet {
        sheet.tiles.paint(painter, &work.view);
    }
    if prefs.shows_pixel_grid && work.view.scale() >= GRID_FROM {
        paint_grid(painter, &work.view, extent);
    }
}

fn paint_grid(painter: &Painter, view: &View, extent: Rect) {
    let Some(shown) = view.visible().intersection(extent) else { return };
    let (mut mesh, hair) = (Mesh::default(), 1.0 / painter.pixels_per_point());
    let mut add_line = |line: Rect, thickness| {
        let line = view.screen_rect(line);
        mesh.add_colored_rect(
            egui::Rect::from_min_max(line.min, line.max + thickness),
            Color32::from_rgba_unmultiplied(128, 128, 128, 70),
        );
    };
    shown.columns().for_each(|x| add_line(Rect { x, width: 0, ..shown }, vec2(hair, 0.0)));
    shown.rows().for_each(|y| add_line(Rect { y, height: 0, ..shown }, vec2(0.0, hair)));
    painter.add(mesh);
}
