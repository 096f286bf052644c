//! The texture on the graphics card: a small overview, and detail for the part in view.
//!
//! Cards limit a texture's size, and the largest sheet is a gigabyte, so it is never uploaded whole.

use super::canvas::View;
use super::task::{Poll, Task};
use crate::geometry::Rect;
use crate::texture::{Texture, premultiplied};
use egui::{Color32, ColorImage, Context, Painter, TextureFilter, TextureHandle, TextureOptions};
use rayon::prelude::*;
use std::collections::VecDeque;
use std::sync::Arc;

const OVERVIEW_SIDE: i32 = 2048;
const TILE_SIDE: i32 = 1024;
/// Enough for an 8K screen, at 4 MB each.
const MOST_TILES: usize = 144;

pub const SHARP: TextureOptions = TextureOptions {
    magnification: TextureFilter::Nearest,
    minification: TextureFilter::Linear,
    wrap_mode: egui::TextureWrapMode::ClampToEdge,
    mipmap_mode: Some(TextureFilter::Linear),
};

/// `area` at 1/`factor` of its size. Each pixel is the mean of up to `samples`² of those it covers.
pub fn reduced(texture: &Texture, area: Rect, factor: i32, samples: i32) -> ColorImage {
    let size = [area.width, area.height].map(|length| ((length + factor - 1) / factor) as usize);
    let step = (factor / samples).max(1) as usize;
    let mut image = ColorImage::filled(size, Color32::TRANSPARENT);
    let fill_row = |(row, pixels): (usize, &mut [Color32])| {
        for (column, pixel) in (0..).zip(pixels) {
            let block =
                Rect::new(area.x + column * factor, area.y + row as i32 * factor, factor, factor);
            let block = block.intersection(area).unwrap_or_default();
            let (mut sums, mut count) = ([0_u32; 4], 0);
            for y in block.rows().step_by(step) {
                for &sample in texture.row(block, y).iter().step_by(step) {
                    sums.iter_mut()
                        .zip(premultiplied(sample))
                        .for_each(|(sum, channel)| *sum += u32::from(channel));
                    count += 1;
                }
            }
            let [r, g, b, a] = sums.map(|sum| (sum / count.max(1)) as u8);
            *pixel = Color32::from_rgba_premultiplied(r, g, b, a);
        }
    };
    // Small pictures are made on the UI thread, which must not queue behind the pool's work.
    if size[0].max(size[1]) <= 512 {
        image.pixels_mut().chunks_mut(size[0]).enumerate().for_each(fill_row);
    } else {
        image.pixels_mut().par_chunks_mut(size[0]).enumerate().for_each(fill_row);
    }
    image
}

pub struct Overview {
    image: ColorImage,
    factor: i32,
}

impl Overview {
    pub fn of(texture: &Texture) -> Self {
        let factor = (texture.bounds().longer_side() as u32)
            .div_ceil(OVERVIEW_SIDE as u32)
            .next_power_of_two() as i32;
        Self { image: reduced(texture, texture.bounds(), factor, factor), factor }
    }
}

/// The part of the texture that a tile shows, and by how much it is reduced.
type TileKey = (Rect, i32);

pub struct Tiles {
    texture: Arc<Texture>,
    overview: TextureHandle,
    overview_factor: i32,
    /// The most recently used is last.
    ready: VecDeque<(TileKey, TextureHandle)>,
    making: Option<(TileKey, Task<ColorImage>)>,
}

impl Tiles {
    pub fn new(ctx: &Context, texture: Arc<Texture>, overview: Overview) -> Self {
        let handle = ctx.load_texture("overview", overview.image, SHARP);
        Self {
            texture,
            overview: handle,
            overview_factor: overview.factor,
            ready: VecDeque::new(),
            making: None,
        }
    }

    pub fn paint(&mut self, painter: &Painter, view: &View) {
        self.collect(painter.ctx());
        let bounds = self.texture.bounds();
        let factor = 1 << (1.0 / view.zoom()).log2().floor().clamp(0.0, 8.0) as u32;
        let overview = (self.overview.clone(), (bounds, self.overview_factor));
        if factor >= self.overview_factor {
            return paint_part(painter, view, &overview.0, overview.1, bounds);
        }
        let Some(visible) = view.visible().intersection(bounds) else { return };
        let side = TILE_SIDE * factor;
        let span = Rect::from_edges(
            visible.x / side,
            visible.y / side,
            (visible.right() - 1) / side + 1,
            (visible.bottom() - 1) / side + 1,
        );
        for (column, row) in span.points() {
            let area = Rect::new(column * side, row * side, side, side)
                .intersection(bounds)
                .unwrap_or(bounds);
            let found = self.ready.iter().position(|(key, _)| *key == (area, factor));
            if let Some((key, handle)) = found.and_then(|index| self.ready.remove(index)) {
                paint_part(painter, view, &handle, key, area);
                self.ready.push_back((key, handle));
                continue;
            }
            paint_part(painter, view, &overview.0, overview.1, area);
            if self.making.is_none() && span.area() as usize <= MOST_TILES {
                let texture = self.texture.clone();
                self.making = Some((
                    (area, factor),
                    Task::start(painter.ctx(), move |_| reduced(&texture, area, factor, factor)),
                ));
            }
        }
    }

    fn collect(&mut self, ctx: &Context) {
        let Some((key, task)) = self.making.take() else { return };
        match task.poll() {
            Poll::Running => self.making = Some((key, task)),
            Poll::Done(image) => {
                self.ready.push_back((key, ctx.load_texture("tile", image, SHARP)))
            }
            Poll::Broken => {}
        }
        if self.ready.len() > MOST_TILES {
            self.ready.pop_front();
        }
    }
}

/// Paints `part` of the texture from a picture that holds it.
fn paint_part(
    painter: &Painter,
    view: &View,
    picture: &TextureHandle,
    (area, factor): TileKey,
    part: Rect,
) {
    let Some(part) = part.intersection(view.visible()) else { return };
    let covered = picture.resolution_vec2() * factor as f32;
    let uv = |x: i32, y: i32| {
        egui::pos2((x - area.x) as f32 / covered.x, (y - area.y) as f32 / covered.y)
    };
    let uv = egui::Rect::from_min_max(uv(part.x, part.y), uv(part.right(), part.bottom()));
    painter.image(picture.id(), view.exact_screen_rect(part), uv, Color32::WHITE);
}
