use super::tiles::Tiles;
use super::view::View;
use crate::session::Session;
use crate::texture::Texture;
use crate::ui::look::thumbnails::Thumbnails;
use egui::{Context, Painter};
use std::sync::Arc;

/// All that is on the graphics card. The window has one of these, for the tab in front.
#[derive(Default)]
pub struct Pictures {
    tiles: Option<Tiles>,
    pub thumbnails: Option<Thumbnails>,
    /// Of the texture before a repaint, while that is reviewed.
    pub older: Option<Thumbnails>,
}

impl Pictures {
    /// Frees whatever is not of this session's textures.
    pub fn follow(&mut self, ctx: &Context, session: Option<&Session>) {
        let decoded = session.and_then(Session::decoded);
        if switch(&mut self.thumbnails, decoded.map(|decoded| &decoded.art.texture)) {
            self.tiles = decoded.map(|decoded| Tiles::new(ctx, decoded));
        }
        let review = session.and_then(Session::review);
        switch(&mut self.older, review.map(|review| &review.old.texture));
    }

    pub fn paint_texture(&mut self, painter: &Painter, view: &View) {
        if let Some(tiles) = &mut self.tiles {
            tiles.paint(painter, view);
        }
    }
}

/// Says whether it was another texture.
fn switch(thumbnails: &mut Option<Thumbnails>, texture: Option<&Arc<Texture>>) -> bool {
    let shown = thumbnails.as_ref().map(|thumbnails| Arc::as_ptr(&thumbnails.texture));
    let is_other = shown != texture.map(Arc::as_ptr);
    if is_other {
        *thumbnails = texture.cloned().map(Thumbnails::new);
    }
    is_other
}
