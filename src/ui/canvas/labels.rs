//! Names and badges on the canvas. A name goes where it hides no art, or is left out.

use super::scene::{LEAST_FRAME, Scene};
use super::view::Placement;
use crate::document::ImageId;
use crate::geometry::Rect;
use crate::texture::Mask;
use crate::ui::look::theme;
use crate::ui::look::widgets::excerpt;
use egui::{Align2, Color32, FontId, Painter, vec2};

/// Beyond this many, labels would be a blur and slow the frame.
const MOST: usize = 300;
const HEIGHT: f32 = 14.0;
/// A box that is narrower, in points, has no label of its own and no badge.
const LEAST_NAMED: f32 = 20.0;
const LEAST_BADGED: f32 = 4.0;
/// Beside its box, a label may be this many times as wide, and still be plainly that box's.
const WIDEST: i32 = 2;

#[derive(Clone, Copy)]
pub struct Label {
    pub id: ImageId,
    /// Of its box.
    pub pixels: Rect,
    pub is_hovered: bool,
    pub is_selected: bool,
}

pub struct Labels<'a> {
    scene: Scene<'a>,
    placement: Placement,
    least_named: i32,
    least_badged: i32,
    names: Vec<Label>,
    hovered: Option<Label>,
    badges: Vec<(Rect, &'static str)>,
}

impl<'a> Labels<'a> {
    pub fn new(scene: Scene<'a>, shows_names: bool) -> Self {
        let placement = scene.view.placement();
        Self {
            scene,
            placement,
            least_named: if shows_names { placement.pixels(LEAST_NAMED) } else { i32::MAX },
            least_badged: placement.pixels(LEAST_BADGED),
            names: Vec::new(),
            hovered: None,
            badges: Vec::new(),
        }
    }

    #[inline]
    pub fn add_name(&mut self, label: Label) {
        if label.pixels.width >= self.least_named && self.names.len() <= MOST {
            self.names.push(label);
        }
        if label.is_hovered {
            self.hovered = Some(label);
        }
    }

    #[inline]
    pub fn add_badge(&mut self, pixels: Rect, is_faulty: bool, is_unsure: bool) {
        let has_room = pixels.longer_side() >= self.least_badged && self.badges.len() < MOST;
        if (is_faulty || is_unsure) && has_room {
            self.badges.push((pixels, if is_faulty { "!" } else { "?" }));
        }
    }

    /// `taken` holds the boxes.
    pub fn paint(mut self, painter: &Painter, mut taken: Mask) {
        let mut written = Vec::new();
        for label in self.names.iter().filter(|_| self.names.len() <= MOST) {
            let is_free = |place: &Rect| !written.iter().any(|other| place.overlaps(*other));
            let place = |size| self.free_place(*label, size, &taken).filter(is_free);
            if let Some(place) = self.paint_name(painter, *label, place) {
                taken.set(place);
                written.push(place);
                self.hovered.take_if(|_| label.is_hovered);
            }
        }
        for &(pixels, sign) in &self.badges {
            paint_badge(painter, self.placement.screen_from_pixels(pixels), sign);
        }
        if let Some(label) = self.hovered {
            self.paint_name(painter, label, |size| Some(self.any_place(label, size)));
        }
    }

    fn paint_name(
        &self,
        painter: &Painter,
        label: Label,
        place: impl FnOnce(Rect) -> Option<Rect>,
    ) -> Option<Rect> {
        let name = excerpt(&self.scene.content().get(label.id)?.name);
        let text = painter.layout_no_wrap(name, FontId::proportional(11.0), Color32::WHITE);
        let [width, height] = [text.size().x + 6.0, HEIGHT].map(|it| self.placement.pixels(it));
        let place = place(Rect::new(0, 0, width, height))?;
        let shown = self.placement.screen_from_pixels(place);
        let alpha = if label.is_hovered { 235 } else { 130 };
        painter.rect_filled(shown, 2.0, Color32::from_black_alpha(alpha));
        painter.galley(shown.center() - text.size() / 2.0, text, Color32::WHITE);
        Some(place)
    }

    /// Under the box or over it, clear of all others, or else in a corner of it that has no art.
    fn free_place(&self, label: Label, size: Rect, taken: &Mask) -> Option<Rect> {
        let (canvas, owner) = (self.placement.canvas, label.pixels);
        let is_near = size.width <= WIDEST * owner.width;
        let is_free = |place: Rect| canvas.encloses(place) && taken.content(place).is_none();
        let [under, over] = self.beside(label, size);
        // Close under another box, it would be taken for that one's.
        let is_plain = taken.content(over.moved(0, -size.height)).is_none();
        let outside = [Some(under), is_plain.then_some(over)].into_iter().flatten();
        let outside = outside.filter(|&it| is_near && is_free(it));
        let room = owner.intersection(canvas)?.grown(-self.placement.pixels(1.0));
        let (right, bottom) = (room.right() - size.width, room.bottom() - size.height);
        let corners = [[room.x, bottom], [room.x, room.y], [right, bottom], [right, room.y]];
        let inside = corners.map(|[x, y]| size.moved(x, y)).into_iter();
        outside.chain(inside.filter(|&it| room.encloses(it))).find(|&it| !self.has_art(it))
    }

    /// Beside the box if the canvas has room, whatever is there.
    fn any_place(&self, label: Label, size: Rect) -> Rect {
        let (canvas, [under, over]) = (self.placement.canvas, self.beside(label, size));
        let place = if under.bottom() <= canvas.height { under } else { over };
        let x = place.x.min(canvas.width - size.width).max(0);
        Rect { x, y: place.y.max(0), ..place }
    }

    fn beside(&self, label: Label, size: Rect) -> [Rect; 2] {
        let (owner, pixels) = (label.pixels, |points| self.placement.pixels(points));
        // A selected box has handles, which stand further out if it is thin.
        let to_handles = pixels(4.0) + (pixels(LEAST_FRAME) - owner.height).max(0) / 2;
        let gap = if label.is_selected { to_handles } else { pixels(2.0) };
        let x = owner.x + (owner.width - size.width) / 2;
        [size.moved(x, owner.bottom() + gap), size.moved(x, owner.y - gap - size.height)]
    }

    /// Whether a label would hide a sprite. It samples, since a label may cover a million pixels.
    fn has_art(&self, place: Rect) -> bool {
        let Some(art) = self.scene.session.art() else { return false };
        let step = self.placement.pixels(2.0) as usize;
        let is_art = |[x, y]: [i32; 2]| {
            art.bounds().contains(x, y) && art.rule.includes(art.texture.pixel(x, y))
        };
        place.rows().step_by(step).any(|y| {
            place.columns().step_by(step).any(|x| is_art(self.placement.texture_from_pixel(x, y)))
        })
    }
}

/// A square with "!" for a fault, and a disc with "?" for a doubt.
fn paint_badge(painter: &Painter, shown: egui::Rect, sign: &str) {
    let badge = egui::Rect::from_center_size(shown.right_top(), vec2(12.0, 12.0));
    painter.rect(
        badge,
        if sign == "?" { 6.0 } else { 0.0 },
        theme::ATTENTION,
        (1.0, Color32::BLACK),
        egui::StrokeKind::Outside,
    );
    painter.text(
        badge.center(),
        Align2::CENTER_CENTER,
        sign,
        FontId::monospace(11.0),
        Color32::BLACK,
    );
}
