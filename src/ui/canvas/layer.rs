//! Flat shapes on whole screen pixels, gathered into one mesh.

use super::view::Placement;
use crate::geometry::Rect;
use crate::texture::Mask;
use egui::epaint::{Vertex, WHITE_UV};
use egui::{Color32, Mesh};

pub struct Layer {
    placement: Placement,
    pub mesh: Mesh,
}

impl Layer {
    pub fn new(placement: Placement) -> Self {
        Self { placement, mesh: Mesh::default() }
    }

    pub fn add_quad(&mut self, pixels: Rect, colour: Color32) {
        let first = self.add_corners(pixels, colour);
        self.mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }

    /// A line along the inside of `outer`.
    pub fn add_ring(&mut self, outer: Rect, width: i32, colour: Color32) {
        const TRIANGLES: [u32; 24] =
            [0, 1, 4, 1, 5, 4, 1, 2, 5, 2, 6, 5, 2, 3, 6, 3, 7, 6, 3, 0, 7, 0, 4, 7];
        if outer.width.min(outer.height) <= 2 * width {
            return self.add_quad(outer, colour);
        }
        let first = self.add_corners(outer, colour);
        self.add_corners(outer.grown(-width), colour);
        self.mesh.indices.extend(TRIANGLES.map(|corner| first + corner));
    }

    /// Covers each set pixel once. A run that the next row repeats is one quad with it.
    pub fn add_mask(&mut self, mask: &Mask, colour: Color32) {
        let (mut open, mut next) = (Vec::<Rect>::new(), Vec::new());
        let height = mask.bounds().height;
        for y in (0..height).filter(|&y| y == 0 || mask.row(y) != mask.row(y - 1)) {
            let mut above = open.drain(..).peekable();
            for run in mask.runs(y) {
                let mut top = y;
                while let Some(quad) = above.next_if(|quad| quad.x <= run.start) {
                    match quad.columns() == run {
                        true => top = quad.y,
                        false => self.add_quad(Rect { height: y - quad.y, ..quad }, colour),
                    }
                }
                next.push(Rect::from_edges(run.start, top, run.end, height));
            }
            above.for_each(|quad| self.add_quad(Rect { height: y - quad.y, ..quad }, colour));
            std::mem::swap(&mut open, &mut next);
        }
        open.into_iter().for_each(|quad| self.add_quad(quad, colour));
    }

    /// Adds four vertices, and returns the index of the first.
    fn add_corners(&mut self, pixels: Rect, color: Color32) -> u32 {
        let rect = self.placement.screen_from_pixels(pixels);
        let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
        self.mesh.vertices.extend(corners.map(|pos| Vertex { pos, uv: WHITE_UV, color }));
        self.mesh.vertices.len() as u32 - 4
    }
}
