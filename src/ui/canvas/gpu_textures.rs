//! The cache of textures on the graphics card: canvas tiles, thumbnails and widgets.

use super::marks::Marks;
use super::quads::QuadPainter;
use super::scene::Scene;
use super::tiles::Tiles;
use super::view::View;
use crate::session::Session;
use crate::texture::Texture;
use crate::ui::look::thumbnails::Thumbnails;
use egui::{Context, Painter};
use std::sync::Arc;

/// All that is on the graphics card. The window has one of these, for the tab in front.
#[derive(Default)]
pub struct GpuTextures {
    tiles: Option<(Arc<Texture>, Tiles)>,
    pub thumbnails: Option<Thumbnails>,
    /// Of the texture before a repaint, while that is reviewed.
    pub older: Option<Thumbnails>,
    /// Of the texture that changed linked pictures would give.
    pub proposed: Option<Thumbnails>,
    pub widgets: QuadPainter,
}

impl GpuTextures {
    /// Frees whatever is not of this session's textures.
    pub fn follow(&mut self, ctx: &Context, session: Option<&Session>) {
        self.widgets.free_unused(ctx);
        let decoded = session.and_then(|it| it.texture().prepared());
        switch(&mut self.thumbnails, decoded.map(|decoded| &decoded.art.texture));
        let shown = session.and_then(Session::shown);
        if self.tiles.as_ref().map(|(it, _)| Arc::as_ptr(it))
            != shown.map(|it| Arc::as_ptr(&it.art.texture))
        {
            self.tiles = shown.map(|shown| (shown.art.texture.clone(), Tiles::new(shown)));
        }
        let review = session.and_then(Session::review);
        switch(&mut self.older, review.map(|review| &review.old.texture));
        switch(&mut self.proposed, review.and_then(|review| review.proposed.as_ref()));
    }

    pub fn paint_texture(&mut self, painter: &Painter, view: &View) {
        if let Some((_, tiles)) = &mut self.tiles {
            tiles.paint(painter, view);
        }
    }

    /// The art of the selected boxes, where a drag has them.
    pub fn paint_dragged_pixels(
        &self,
        painter: &Painter,
        Scene { session, view }: Scene<'_>,
        marks: &Marks,
    ) {
        const MOST: usize = 64;
        let Some(thumbnails) = self.thumbnails.as_ref().filter(|_| marks.carries_pixels) else {
            return;
        };
        for (_, image) in session.document().selected().take(MOST) {
            thumbnails.paint(
                painter,
                image.rect,
                view.screen_rect(marks.displacement.of(image.rect, session.room())),
            );
        }
    }
}

fn switch(thumbnails: &mut Option<Thumbnails>, texture: Option<&Arc<Texture>>) {
    let shown = thumbnails.as_ref().map(|thumbnails| Arc::as_ptr(&thumbnails.texture));
    if shown != texture.map(Arc::as_ptr) {
        *thumbnails = texture.cloned().map(Thumbnails::new);
    }
}
