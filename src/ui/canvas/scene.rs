//! Hit testing: a session with its view, and the boxes or sprite at a point.

use super::view::{View, pixel_at, point_at};
use crate::document::{Content, ImageId};
use crate::geometry::Rect;
use crate::imageset::Offset;
use crate::session::Session;
use egui::{Pos2, Vec2};
use glam::DVec2;

/// A smaller box is held by a frame of this many points round it.
pub const LEAST_FRAME: f32 = 16.0;

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub session: &'a Session,
    pub view: &'a View,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Target {
    #[default]
    Nothing,
    /// Art that no box covers.
    Art,
    Box(ImageId),
}

impl<'a> Scene<'a> {
    pub fn content(self) -> &'a Content {
        self.session.content()
    }

    /// `point` is on the texture.
    pub fn target_at(self, point: Pos2) -> Target {
        let [x, y] = pixel_at(point);
        let is_art = self.session.art().is_some_and(|art| art.is_in(Rect::new(x, y, 1, 1)));
        let holds_point = |id| self.content().rect_of(id).is_some_and(|it| it.contains(x, y));
        match self.boxes_at(point).first().filter(|&&id| !is_art || holds_point(id)) {
            Some(&id) => Target::Box(id),
            // Art under a box that is locked or hidden has its box.
            None if is_art
                && (self.session.locks().is_empty() || !self.content().ids().any(holds_point)) =>
            {
                Target::Art
            }
            None => Target::Nothing,
        }
    }

    /// The boxes on a point of the texture, smallest first. Tiny boxes count when the point is near.
    pub fn boxes_at(self, point: Pos2) -> Vec<ImageId> {
        let (view, [x, y]) = (self.view, pixel_at(point));
        let screen = view.screen_from_texture(point);
        let reach = (LEAST_FRAME / view.scale()).min(4096.0) as i32 + 1;
        let is_near = |rect: Rect| {
            (rect.x - reach..=rect.right() + reach).contains(&x)
                && (rect.y - reach..=rect.bottom() + reach).contains(&y)
        };
        let is_hit = |rect: Rect| rect.contains(x, y) || handle_frame(view, rect).contains(screen);
        let mut ranked = Vec::new();
        self.content()
            .rects()
            .filter(|&(id, it)| is_near(it) && is_hit(it) && self.session.locks().can_pick(id))
            .for_each(|(id, rect)| {
                let miss = view.exact_screen_rect(rect).distance_to_pos(screen).ceil() as i32;
                ranked.push((!rect.contains(x, y), miss, rect.area(), id));
            });
        ranked.sort_unstable();
        ranked.into_iter().map(|(.., id)| id).collect()
    }

    /// `point` is measured from the corner of `rect`, as an oriented box is.
    pub fn screen_from_image(self, rect: Rect, point: DVec2) -> Pos2 {
        let [x, y] = [f64::from(rect.x) + point.x, f64::from(rect.y) + point.y];
        self.view.screen_from_texture(egui::pos2(x as f32, y as f32))
    }
}

/// All that there is to see: the texture, or without one the boxes.
pub fn extent(session: &Session) -> Rect {
    let boxes = session.content().rects().map(|(_, rect)| rect);
    let around_boxes = || Rect::around(boxes.chain([Rect::new(0, 0, 64, 64)]));
    session.shown().map(|shown| shown.art.bounds()).or_else(around_boxes).unwrap_or_default()
}

/// The rectangle on the screen that carries a box's handles.
pub fn handle_frame(view: &View, rect: Rect) -> egui::Rect {
    let shown = view.screen_rect(rect);
    shown.expand2(((Vec2::splat(LEAST_FRAME) - shown.size()) / 2.0).max(Vec2::ZERO).round())
}

pub fn hot_spot(rect: Rect, offset: Offset) -> Pos2 {
    point_at([rect.x - offset.x, rect.y - offset.y])
}

/// Whether a rubber band selects the box. One that the band lies inside is its surroundings.
pub fn is_in_band_selection(band: Rect, rect: Rect) -> bool {
    rect.overlaps(band) && !rect.encloses(band)
}
