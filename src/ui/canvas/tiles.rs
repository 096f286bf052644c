//! The texture on the graphics card: an overview to suit the zoom, and detail for the part in view.
//!
//! Cards limit a texture's size, and the largest sheet is a gigabyte, so it is never uploaded whole.

use super::view::View;
use crate::geometry::Rect;
use crate::session::{Poll, PreparedTexture, Worker};
use crate::texture::{Reduced, Texture};
use crate::ui::look::repaint;
use crate::ui::look::thumbnails::upload;
use egui::{Color32, Context, Painter, TextureHandle};
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

const TILE_SIDE: i32 = 1024;
/// Enough for an 8K screen, at 4 MB each.
const MOST_TILES: usize = 144;

/// The part of the texture that a tile shows, and by how much it is reduced.
type TileKey = (Rect, i32);

pub struct Tiles {
    texture: Arc<Texture>,
    overviews: Arc<[Reduced]>,
    /// Those overviews that have been needed, by their factor.
    uploaded: HashMap<i32, TextureHandle>,
    /// The most recently used is last.
    ready: VecDeque<(TileKey, TextureHandle)>,
    making: Option<Worker<Reduced>>,
    /// Making a tile has panicked, and would again in every frame.
    has_failed: bool,
}

impl Tiles {
    pub fn new(PreparedTexture { art, overviews }: &PreparedTexture) -> Self {
        Self {
            texture: art.texture.clone(),
            overviews: overviews.clone(),
            uploaded: HashMap::new(),
            ready: VecDeque::new(),
            making: None,
            has_failed: false,
        }
    }

    pub fn paint(&mut self, painter: &Painter, view: &View) {
        self.collect(painter.ctx());
        let bounds = self.texture.bounds();
        let factor = 1 << (1.0 / view.zoom()).log2().floor().clamp(0.0, 8.0) as u32;
        let (overview, overview_factor) = self.overview(painter.ctx(), factor);
        if factor >= overview_factor {
            return paint_part(painter, view, &overview, (bounds, overview_factor), bounds);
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
            paint_part(painter, view, &overview, (bounds, overview_factor), area);
            if self.making.is_none() && !self.has_failed && span.area() as usize <= MOST_TILES {
                let texture = self.texture.clone();
                let make = move |_: &_| Reduced::of(&texture, area, factor);
                self.making = Some(Worker::start(&repaint::waker(painter.ctx()), make));
            }
        }
    }

    /// The overview whose reduction is nearest to `factor`, and that reduction.
    fn overview(&mut self, ctx: &Context, factor: i32) -> (TextureHandle, i32) {
        let fine_enough = self.overviews.iter().rfind(|overview| overview.factor <= factor);
        let overview = fine_enough.unwrap_or(&self.overviews[0]);
        let slot = self.uploaded.entry(overview.factor);
        (slot.or_insert_with(|| upload(ctx, "overview", overview)).clone(), overview.factor)
    }

    fn collect(&mut self, ctx: &Context) {
        let Some(task) = self.making.take() else { return };
        match task.poll() {
            Poll::Running => self.making = Some(task),
            Poll::Done(tile) => {
                self.ready.push_back(((tile.area, tile.factor), upload(ctx, "tile", &tile)))
            }
            Poll::Panicked => self.has_failed = true,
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
