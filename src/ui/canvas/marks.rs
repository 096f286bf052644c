//! A tool's overlays (handles, guides, the rubber band), and painting them over the boxes.

use super::scene::{Scene, hot_spot};
use super::view::View;
use crate::document::ImageId;
use crate::document::edits::shape::EdgeMoves;
use crate::geometry::{Axis, OrientedRect, Rect};
use crate::imageset::Offset;
use crate::ui::look::theme;
use egui::{Color32, Painter, Pos2, Shape, StrokeKind, Vec2, vec2};

/// The document is untouched until a gesture ends, so these say how to show it meanwhile.
#[derive(Default)]
pub struct Marks {
    pub hovered: Option<ImageId>,
    /// Of the selected boxes.
    pub displacement: Displacement,
    pub carries_pixels: bool,
    /// In place of the selected images' offsets.
    pub offset: Option<Offset>,
    /// In place of one image's oriented box.
    pub oriented: Option<(ImageId, OrientedRect)>,
    /// A rubber band.
    pub band: Option<Rect>,
    pub new_box: Option<Rect>,
    pub on_top: Vec<Mark>,
}

#[derive(Clone, Copy, Default)]
pub enum Displacement {
    #[default]
    None,
    Moved([i32; 2]),
    Resized(EdgeMoves),
}

impl Displacement {
    #[inline]
    pub fn of(self, rect: Rect, room: Rect) -> Rect {
        match self {
            Self::None => rect,
            Self::Moved([dx, dy]) => rect.moved(dx, dy),
            Self::Resized(moves) => moves.on(rect, room),
        }
    }
}

/// Points are on the screen, and rectangles on the texture.
pub enum Mark {
    Handle(Pos2, Color32),
    /// A round handle at the end of a stalk.
    Knob([Pos2; 2]),
    HotSpot(Pos2),
    /// Along the left or top edge of `line`, and `overhang` points past its ends.
    Line {
        axis: Axis,
        line: Rect,
        overhang: f32,
    },
    Area(Rect),
}

pub fn paint(painter: &Painter, view: &View, marks: &Marks) {
    if let Some(band) = marks.band {
        let (fill, edge) = (theme::ACCENT.gamma_multiply(0.2), (1.0, theme::ACCENT));
        painter.rect(view.screen_rect(band), 0.0, fill, edge, StrokeKind::Inside);
    }
    for mark in &marks.on_top {
        match *mark {
            Mark::Handle(at, colour) => paint_handle(painter, at, 4.0, 0.0, colour),
            Mark::Knob(stalk) => {
                painter.line_segment(stalk, (1.0, theme::ORIENTED));
                paint_handle(painter, stalk[1], 8.0, 3.0, theme::ORIENTED);
            }
            Mark::HotSpot(at) => paint_hot_spot(painter, at, true),
            Mark::Line { axis, line, overhang } => {
                let (shown, mut beyond) = (view.screen_rect(line), Vec2::ZERO);
                beyond[axis.other() as usize] = overhang;
                let end = if axis == Axis::X { shown.left_bottom() } else { shown.right_top() };
                let ends = [shown.left_top() - beyond, end + beyond];
                painter.line_segment(ends, (4.0, Color32::from_black_alpha(140)));
                painter.line_segment(ends, (2.0, theme::GUIDE));
            }
            Mark::Area(rect) => {
                let edge = (2.0, theme::GUIDE);
                painter.rect_stroke(view.screen_rect(rect), 0.0, edge, StrokeKind::Outside);
            }
        }
    }
}

/// The hot spot and the oriented box of an image whose box is shown at `rect`.
pub(super) fn paint_stored(
    painter: &Painter,
    scene: Scene<'_>,
    marks: &Marks,
    id: ImageId,
    rect: Rect,
) {
    let Some(image) = scene.content().get(id) else { return };
    let is_selected = scene.session.selection().contains(id);
    let offset = marks.offset.filter(|_| is_selected).unwrap_or(image.offset);
    if offset != Offset::default() {
        paint_hot_spot(painter, scene.view.screen_from_texture(hot_spot(rect, offset)), false);
    }
    let turned = marks.oriented.filter(|(held, _)| *held == id).map(|(_, oriented)| oriented);
    if let Some(oriented) = turned.or(image.oriented) {
        // It stays on the art while an edge is dragged.
        let is_resized = matches!(marks.displacement, Displacement::Resized(_));
        let rect = if is_resized { image.rect } else { rect };
        let outline = oriented.corners().map(|it| scene.screen_from_image(rect, it.into()));
        let width = if is_selected { 2.0 } else { 1.0 };
        painter.add(Shape::closed_line(outline.into(), (width, theme::ORIENTED)));
    }
}

fn paint_handle(painter: &Painter, at: Pos2, side: f32, rounding: f32, colour: Color32) {
    let square = egui::Rect::from_center_size(at.round(), Vec2::splat(side));
    painter.rect(square, rounding, colour, (1.0, Color32::BLACK), StrokeKind::Outside);
}

/// A small cross, or a crosshair for one that can be dragged.
fn paint_hot_spot(painter: &Painter, at: Pos2, is_held: bool) {
    let arm = if is_held { 10.0 } else { 3.0 };
    for stroke in [(3.0, Color32::BLACK), (1.0, theme::ATTENTION)] {
        if is_held {
            painter.circle_stroke(at, 4.5, stroke);
        }
        for arm in [vec2(arm, 0.0), vec2(0.0, arm)] {
            painter.line_segment([at - arm, at + arm], stroke);
        }
    }
}
