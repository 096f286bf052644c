//! Small pictures of single boxes, for the list and the panels.

use super::tiles::{SHARP, reduced};
use crate::geometry::Rect;
use crate::texture::Texture;
use egui::{Color32, Painter, TextureHandle};
use std::collections::HashMap;
use std::sync::Arc;

/// When there are more, those that are out of sight go.
const MOST_KEPT: usize = 300;
/// This many samples a side keep a thumbnail's cost the same for any size of box.
const SAMPLES: i32 = 2;
const LARGEST_SIDE: i32 = 512;

pub struct Thumbnails {
    texture: Arc<Texture>,
    /// By area and reduction, with the pass in which each was last used.
    made: HashMap<(Rect, i32), (TextureHandle, u64)>,
}

impl Thumbnails {
    pub fn new(texture: Arc<Texture>) -> Self {
        Self { texture, made: HashMap::new() }
    }

    /// Paints `area` in the middle of `frame`, as large as fits with even pixels.
    pub fn paint_fitted(&mut self, painter: &Painter, area: Rect, frame: egui::Rect) {
        let Some(area) = area.intersection(self.texture.bounds()) else { return };
        let size = egui::vec2(area.width as f32, area.height as f32) / painter.pixels_per_point();
        let scale = (frame.size() / size).min_elem();
        let size =
            (size * if scale >= 2.0 { scale.floor() } else { scale }).max(egui::Vec2::splat(1.0));
        self.paint(painter, area, egui::Rect::from_center_size(frame.center(), size));
    }

    /// Stretches `area` over `target`.
    pub fn paint(&mut self, painter: &Painter, area: Rect, target: egui::Rect) {
        use egui::emath::GuiRounding;
        let Some(area) = area.intersection(self.texture.bounds()) else { return };
        let (ctx, pass) = (painter.ctx(), painter.ctx().cumulative_pass_nr());
        if self.made.len() > MOST_KEPT {
            self.made.retain(|_, (_, used)| *used + 1 >= pass);
        }
        let side = ((target.size().max_elem() * painter.pixels_per_point()) as i32)
            .clamp(1, LARGEST_SIDE / 2);
        let factor = (area.longer_side() / side).max(1);
        let (handle, used) = self.made.entry((area, factor)).or_insert_with(|| {
            (
                ctx.load_texture("thumbnail", reduced(&self.texture, area, factor, SAMPLES), SHARP),
                pass,
            )
        });
        *used = pass;
        let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
        painter.image(
            handle.id(),
            target.round_to_pixels(painter.pixels_per_point()),
            whole,
            Color32::WHITE,
        );
    }
}
