//! The texture on the graphics card: a small overview, and detail for the part in view.
//!
//! Cards limit a texture's size, and the largest sheet is a gigabyte, so it is never uploaded whole.

use super::view::View;
use crate::geometry::Rect;
use crate::session::{Poll, PreparedTexture, Task};
use crate::texture::{Reduced, Texture};
use crate::ui::look::repaint;
use crate::ui::look::thumbnails::upload;
use egui::{Color32, Context, Painter, TextureHandle};
use std::collections::VecDeque;
use std::sync::Arc;

const TILE_SIDE: i32 = 1024;
/// Enough for an 8K screen, at 4 MB each.
const MOST_TILES: usize = 144;

/// The part of the texture that a tile shows, and by how much it is reduced.
type TileKey = (Rect, i32);

pub struct Tiles {
    texture: Arc<Texture>,
    overview: TextureHandle,
    overview_factor: i32,
    /// The most recently used is last.
    ready: VecDeque<(TileKey, TextureHandle)>,
    making: Option<Task<Reduced>>,
}

impl Tiles {
    pub fn new(ctx: &Context, PreparedTexture { art, overview }: &PreparedTexture) -> Self {
        Self {
            texture: art.texture.clone(),
            overview: upload(ctx, "overview", overview),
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
                let make = move |_: &_| Reduced::of(&texture, area, factor, factor);
                self.making = Some(Task::start(&repaint::waker(painter.ctx()), make));
            }
        }
    }

    fn collect(&mut self, ctx: &Context) {
        let Some(task) = self.making.take() else { return };
        match task.poll() {
            Poll::Running => self.making = Some(task),
            Poll::Done(tile) => {
                self.ready.push_back(((tile.area, tile.factor), upload(ctx, "tile", &tile)))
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
