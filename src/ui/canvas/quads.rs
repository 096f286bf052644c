//! Painting a widget's quads, with the parts of their textures that are on the graphics card.

use crate::cegui::Bounds;
use crate::cegui::draw::Quad;
use crate::geometry::Rect;
use crate::texture::{Reduced, Texture};
use egui::epaint::Vertex;
use egui::{
    Color32, ColorImage, Context, Mesh, Painter, Pos2, TextureHandle, TextureOptions, Vec2, pos2,
};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::sync::Arc;

/// Parts start and end on this grid, so that a box that is dragged seldom needs a new one.
const GRID: i32 = 256;
/// A larger part is reduced.
const LARGEST_SIDE: i32 = 1024;

struct Part {
    /// Held so that its address, which is the key, is not used again.
    _texture: Arc<Texture>,
    handle: TextureHandle,
    factor: i32,
    /// The pass in which it was last used.
    used: u64,
}

#[derive(Default)]
pub struct QuadPainter {
    parts: RefCell<FxHashMap<(usize, Rect), Part>>,
}

impl QuadPainter {
    /// Frees the parts that have not been painted for a while.
    pub fn free_unused(&mut self, ctx: &Context) {
        const KEPT_PASSES: u64 = 10;
        let pass = ctx.cumulative_pass_nr();
        self.parts.get_mut().retain(|_, part| part.used + KEPT_PASSES >= pass);
    }

    /// `corner` is where the widget's top left corner is on the screen.
    pub fn paint<'a>(
        &self,
        painter: &Painter,
        corner: Pos2,
        quads: impl Iterator<Item = (&'a Quad, &'a Arc<Texture>)>,
    ) {
        let (mut parts, mut mesh, pass) =
            (self.parts.borrow_mut(), Mesh::default(), painter.ctx().cumulative_pass_nr());
        for (quad, texture) in quads {
            let Some(area) = part_around(quad.texels).intersection(texture.bounds()) else {
                continue;
            };
            let part = parts
                .entry((Arc::as_ptr(texture).addr(), area))
                .or_insert_with(|| upload(painter.ctx(), texture, area));
            part.used = pass;
            if mesh.texture_id != part.handle.id() {
                painter.add(std::mem::replace(&mut mesh, Mesh::with_texture(part.handle.id())));
            }
            let (first, covered) =
                (mesh.vertices.len() as u32, part.handle.resolution_vec2() * part.factor as f32);
            for (place, (texel, colour)) in corners(quad.place)
                .into_iter()
                .zip(corners(quad.texels).into_iter().zip(quad.colours.0))
            {
                let [red, green, blue, alpha] = colour.map(|it| (it * 255.0).round() as u8);
                mesh.vertices.push(Vertex {
                    pos: corner + place.to_vec2(),
                    uv: ((texel - pos2(area.x as f32, area.y as f32)) / covered).to_pos2(),
                    color: Color32::from_rgba_unmultiplied(red, green, blue, alpha),
                });
            }
            mesh.indices.extend([0, 1, 3, 0, 2, 3].map(|index| first + index));
        }
        painter.add(mesh);
    }
}

/// Where `bounds` of a widget are on the screen.
pub fn on_screen(bounds: Bounds, corner: Pos2) -> egui::Rect {
    egui::Rect::from_min_max(corner + Vec2::from(bounds.min), corner + Vec2::from(bounds.max))
}

/// In the order of a quad's colours.
fn corners(Bounds { min, max }: Bounds) -> [Pos2; 4] {
    [pos2(min[0], min[1]), pos2(max[0], min[1]), pos2(min[0], max[1]), pos2(max[0], max[1])]
}

/// It includes the texels next to these, since filtering shows them in the game too.
fn part_around(texels: Bounds) -> Rect {
    let [left, top] = texels.min.map(|it| (it as i32 - 1).div_euclid(GRID) * GRID);
    let [right, bottom] = texels.max.map(|it| ((it as i32 + 1).div_euclid(GRID) + 1) * GRID);
    Rect::from_edges(left, top, right, bottom)
}

fn upload(ctx: &Context, texture: &Arc<Texture>, area: Rect) -> Part {
    let factor = (area.longer_side() + LARGEST_SIDE - 1) / LARGEST_SIDE;
    let picture = Reduced::sampled(texture, area, factor, 1);
    let image = ColorImage::from_rgba_premultiplied(picture.size, picture.pixels.as_flattened());
    let handle = ctx.load_texture("widget", image, TextureOptions::LINEAR);
    Part { _texture: texture.clone(), handle, factor, used: 0 }
}
