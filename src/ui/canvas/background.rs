//! Painting what lies under the boxes: the backdrop and the pixel grid.

use super::view::View;
use crate::geometry::Rect;
use crate::session::Backdrop;
use crate::ui::look::theme;
use egui::{Color32, Mesh, Painter, Visuals, vec2};

/// Points for each pixel from which the grid shows.
const GRID_FROM: f32 = 8.0;

pub fn paint_background(
    painter: &Painter,
    visuals: &Visuals,
    texture: egui::Rect,
    backdrop: Backdrop,
) {
    painter.rect_filled(painter.clip_rect(), 0.0, theme::desk(visuals));
    theme::paint_backdrop(painter, visuals, backdrop, texture);
}

pub fn paint_grid(painter: &Painter, view: &View, extent: Rect) {
    let shown = view.visible().intersection(extent).filter(|_| view.scale() >= GRID_FROM);
    let Some(shown) = shown else { return };
    let (mut mesh, line_width) = (Mesh::default(), 1.0 / painter.pixels_per_point());
    let mut add_line = |line: Rect, thickness| {
        let line = view.screen_rect(line);
        mesh.add_colored_rect(
            egui::Rect::from_min_max(line.min, line.max + thickness),
            Color32::from_rgba_unmultiplied(128, 128, 128, 70),
        );
    };
    shown.columns().for_each(|x| add_line(Rect { x, width: 0, ..shown }, vec2(line_width, 0.0)));
    shown.rows().for_each(|y| add_line(Rect { y, height: 0, ..shown }, vec2(0.0, line_width)));
    painter.add(mesh);
}
