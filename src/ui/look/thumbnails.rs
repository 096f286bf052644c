//! Small pictures of single boxes, for the list and the panels.

use crate::geometry::Rect;
use crate::texture::{Reduced, Texture};
use egui::emath::GuiRounding;
use egui::{Color32, ColorImage, Context, Painter, TextureFilter, TextureHandle, TextureOptions};
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

/// When there are more, those that are out of sight go.
const MOST_KEPT: usize = 300;
/// This many samples a side keep a thumbnail's cost the same for any size of box.
const SAMPLES: i32 = 2;
const LARGEST_SIDE: i32 = 256;

/// Puts a picture on the graphics card, with sharp pixels when it is enlarged. It must be
/// shown at over half its size: there are no mipmaps, which software OpenGL takes 0.3 s to set up.
pub fn upload(ctx: &Context, name: &str, picture: &Reduced) -> TextureHandle {
    let options =
        TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };
    let image = ColorImage::from_rgba_premultiplied(picture.size, picture.pixels.as_flattened());
    ctx.load_texture(name, image, options)
}

#[derive(Clone)]
struct Thumbnail {
    handle: TextureHandle,
    /// From 0 for black to 1 for white.
    lightness: f32,
    /// The pass in which it was last used.
    used: u64,
}

pub struct Thumbnails {
    pub texture: Arc<Texture>,
    /// By area and reduction.
    made: RefCell<HashMap<(Rect, i32), Thumbnail>>,
}

impl Thumbnails {
    pub fn new(texture: Arc<Texture>) -> Self {
        Self { texture, made: RefCell::default() }
    }

    /// Fills `frame` with a ground that the art stands out from, and fits `area` into it.
    pub fn paint_tile(&self, painter: &Painter, area: Rect, frame: egui::Rect) {
        let Some((area, target)) = self.fitted(painter, area, frame.shrink(1.0)) else { return };
        let lightness = self.thumbnail(painter, area, target).lightness;
        painter.rect_filled(frame, 3.0, ground(painter.ctx(), lightness));
        self.paint(painter, area, target);
    }

    /// Paints `area` in the middle of `frame`, as large as fits with even pixels.
    pub fn paint_fitted(&self, painter: &Painter, area: Rect, frame: egui::Rect) {
        if let Some((area, target)) = self.fitted(painter, area, frame) {
            self.paint(painter, area, target);
        }
    }

    /// Stretches `area` over `target`.
    pub fn paint(&self, painter: &Painter, area: Rect, target: egui::Rect) {
        self.paint_with_opacity(painter, area, target, 1.0);
    }

    pub fn paint_with_opacity(
        &self,
        painter: &Painter,
        area: Rect,
        target: egui::Rect,
        opacity: f32,
    ) {
        let Some(area) = area.intersection(self.texture.bounds()) else { return };
        let id = self.thumbnail(painter, area, target).handle.id();
        let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
        painter.image(
            id,
            target.round_to_pixels(painter.pixels_per_point()),
            whole,
            Color32::WHITE.gamma_multiply(opacity),
        );
    }

    fn fitted(
        &self,
        painter: &Painter,
        area: Rect,
        frame: egui::Rect,
    ) -> Option<(Rect, egui::Rect)> {
        let area = area.intersection(self.texture.bounds())?;
        let size = egui::vec2(area.width as f32, area.height as f32) / painter.pixels_per_point();
        let scale = (frame.size() / size).min_elem();
        let size = size * if scale >= 2.0 { scale.floor() } else { scale };
        Some((area, egui::Rect::from_center_size(frame.center(), size.max(egui::Vec2::splat(1.0)))))
    }

    fn thumbnail(&self, painter: &Painter, area: Rect, target: egui::Rect) -> Thumbnail {
        let (mut made, pass) = (self.made.borrow_mut(), painter.ctx().cumulative_pass_nr());
        if made.len() > MOST_KEPT {
            made.retain(|_, thumbnail| thumbnail.used + 1 >= pass);
        }
        let side = (target.size().max_elem() * painter.pixels_per_point()) as i32;
        let factor = (area.longer_side() / side.clamp(1, LARGEST_SIDE)).max(1);
        let thumbnail = made.entry((area, factor)).or_insert_with(|| {
            let picture = Reduced::sampled(&self.texture, area, factor, SAMPLES);
            let handle = upload(painter.ctx(), "thumbnail", &picture);
            Thumbnail { handle, lightness: lightness(&picture), used: pass }
        });
        thumbnail.used = pass;
        thumbnail.clone()
    }
}

/// What art of this lightness stands out from.
pub fn ground(ctx: &Context, lightness: f32) -> Color32 {
    // It keeps to the theme's own ground where it can, so that a list looks even.
    Color32::from_gray(match ctx.theme() {
        egui::Theme::Dark if lightness < 0.33 => 140,
        egui::Theme::Dark => 58,
        egui::Theme::Light if lightness > 0.66 => 100,
        egui::Theme::Light => 220,
    })
}

/// The mean lightness of the visible pixels, weighted by alpha.
pub fn lightness(picture: &Reduced) -> f32 {
    let (mut light, mut cover) = (0, 0);
    for [r, g, b, alpha] in picture.pixels.iter().map(|pixel| pixel.map(u64::from)) {
        (light, cover) = (light + 3 * r + 6 * g + b, cover + 10 * alpha);
    }
    if cover == 0 { 0.5 } else { light as f32 / cover as f32 }
}
