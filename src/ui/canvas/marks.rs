//! Painting what lies on top of the boxes: handles, hot spots, guides, oriented boxes and changes.

use super::gesture::{Cut, Gesture, Span};
use super::grips::{Grip, screen_from_image};
use super::target::{Handle, handle_frame, hot_spot};
use super::view::View;
use crate::document::edits::redetect::Scope;
use crate::document::follow::Kind;
use crate::document::{Axis, ImageId};
use crate::geometry::{OrientedRect, Rect};
use crate::imageset::{Image, Offset};
use crate::ui::recipe::{Detection, Recipe};
use crate::ui::theme;
use crate::ui::workspace::{Mode, Tool, Workspace};
use egui::{Color32, Painter, Pos2, Shape, StrokeKind, Vec2, vec2};

/// Of the marks that are smooth lines, which cost far more than a box does.
const MOST_DRAWN: usize = 2000;

pub fn paint(painter: &Painter, work: &Workspace) {
    let view = &work.view;
    if work.shows_boxes {
        paint_oriented_boxes(painter, work);
        work.held_images().for_each(|(id, image)| paint_handles(painter, work, id, image));
        paint_changes(painter, work);
    }
    match (&work.gesture, &work.mode) {
        (&Gesture::Spanning { rect, purpose: Span::Select }, _) => {
            painter.rect(
                view.screen_rect(rect),
                0.0,
                theme::ACCENT.gamma_multiply(0.2),
                (1.0, theme::ACCENT),
                StrokeKind::Inside,
            );
        }
        (&Gesture::Spanning { rect, purpose: Span::DetectIn }, _)
        | (_, &Mode::Previewing(Recipe::Detect(Detection { scope: Scope::Area(rect), .. }))) => {
            painter.rect_stroke(
                view.screen_rect(rect),
                0.0,
                (2.0, theme::GUIDE),
                StrokeKind::Outside,
            );
        }
        (Gesture::Cutting(cut), _) => paint_cut(painter, work, cut),
        _ => work
            .knife
            .iter()
            .filter(|cut| !cut.ids.is_empty())
            .for_each(|cut| paint_cut(painter, work, cut)),
    }
}

fn paint_handles(painter: &Painter, work: &Workspace, id: ImageId, image: &Image) {
    let (view, rect) = (&work.view, work.gesture.place_of(image.rect, work.room()));
    let offset = match work.gesture {
        Gesture::Aiming { offset, .. } => offset,
        _ => image.offset,
    };
    match (&work.mode, work.tool) {
        (Mode::Previewing(Recipe::Frame(framing)), _) => {
            for (axis, _, at) in framing.guides(rect) {
                paint_line(painter, view, axis, axis.line(rect, at), 10.0);
            }
            return;
        }
        (Mode::Previewing(_), _) => return,
        (_, Tool::Select) => {
            let frame = handle_frame(view, rect);
            let has_room = |Handle(sides): &Handle| {
                (0..2).all(|axis| sides[axis] != 0 || frame.size()[axis] >= 24.0)
            };
            Handle::all().filter(has_room).for_each(|handle| {
                paint_handle(painter, handle.place_on(frame), Color32::WHITE, 0.0)
            });
        }
        (_, Tool::Oriented) => {
            if let Some(oriented) = oriented_now(work, id, image) {
                let stalk = [Grip::Side(Handle([0, -1])), Grip::Knob]
                    .map(|grip| grip.place(view, rect, oriented));
                painter.line_segment(stalk, (1.0, theme::ORIENTED));
                for grip in Grip::marked() {
                    paint_handle(
                        painter,
                        grip.place(view, rect, oriented),
                        theme::ORIENTED,
                        if grip == Grip::Knob { 3.0 } else { 0.0 },
                    );
                }
            }
        }
        _ => {}
    }
    if offset != Offset::default() || work.tool == Tool::HotSpot {
        let spot = view.screen_from_texture(hot_spot(rect, offset));
        for stroke in [(3.0, Color32::BLACK), (1.0, theme::ATTENTION)] {
            painter.circle_stroke(spot, 4.5, stroke);
            for arm in [vec2(10.0, 0.0), vec2(0.0, 10.0)] {
                painter.line_segment([spot - arm, spot + arm], stroke);
            }
        }
    }
}

fn paint_handle(painter: &Painter, at: Pos2, colour: Color32, rounding: f32) {
    let square = egui::Rect::from_center_size(
        at.round(),
        Vec2::splat(if rounding > 0.0 { 8.0 } else { 4.0 }),
    );
    painter.rect(square, rounding, colour, (1.0, Color32::BLACK), StrokeKind::Outside);
}

/// Along the left or top edge of `line`, and `overhang` points past its ends.
fn paint_line(painter: &Painter, view: &View, axis: Axis, line: Rect, overhang: f32) {
    let shown = view.screen_rect(line);
    let ends = match axis {
        Axis::X => {
            [shown.left_top() - vec2(0.0, overhang), shown.left_bottom() + vec2(0.0, overhang)]
        }
        Axis::Y => {
            [shown.left_top() - vec2(overhang, 0.0), shown.right_top() + vec2(overhang, 0.0)]
        }
    };
    painter.line_segment(ends, (4.0, Color32::from_black_alpha(140)));
    painter.line_segment(ends, (2.0, theme::GUIDE));
}

fn paint_cut(painter: &Painter, work: &Workspace, cut: &Cut) {
    let crossed = work.document.content().bounds_of(&cut.ids).unwrap_or(cut.stroke);
    paint_line(
        painter,
        &work.view,
        cut.axis,
        cut.axis.line(crossed.union(cut.stroke), cut.at),
        4.0,
    );
}

fn oriented_now(work: &Workspace, id: ImageId, image: &Image) -> Option<OrientedRect> {
    match work.gesture {
        Gesture::Turning { held, oriented, .. } if held == id => Some(oriented),
        _ => image.oriented,
    }
}

fn paint_oriented_boxes(painter: &Painter, work: &Workspace) {
    let visible = work.view.visible();
    let in_view = work
        .document
        .content()
        .iter()
        .filter(|(_, image)| image.oriented.is_some() && image.rect.overlaps(visible));
    for (id, image) in in_view.take(MOST_DRAWN) {
        let is_selected = work.document.selection.contains(id);
        let rect = match work.gesture {
            Gesture::Moving { by: [dx, dy], .. } if is_selected => image.rect.moved(dx, dy),
            _ => image.rect,
        };
        let corners =
            oriented_now(work, id, image).into_iter().flat_map(|oriented| oriented.corners());
        let outline =
            corners.map(|corner| screen_from_image(&work.view, rect, corner.into())).collect();
        painter.add(Shape::closed_line(
            outline,
            (if is_selected { 2.0 } else { 1.0 }, theme::ORIENTED),
        ));
    }
}

/// Where the art went, while a repainted texture is under review.
fn paint_changes(painter: &Painter, work: &Workspace) {
    let Some(review) = &work.review else { return };
    let visible = work.view.visible();
    let in_view =
        review.items().iter().enumerate().filter(|(_, item)| item.change.after.overlaps(visible));
    for (index, item) in in_view.take(MOST_DRAWN) {
        let change = &item.change;
        let [before, after] = [change.before, change.after].map(|rect| work.view.screen_rect(rect));
        let colour = if change.needs_a_look() { theme::ATTENTION } else { theme::GUIDE };
        let is_current = review.current == Some(index);
        let stroke = (
            if is_current { 3.0 } else { 1.5 },
            if item.is_wanted || is_current { colour } else { colour.gamma_multiply(0.6) },
        );
        painter.rect_stroke(after, 0.0, stroke, StrokeKind::Outside);
        match change.kind {
            Kind::Gone => {
                _ = painter.line_segment([after.left_bottom(), after.right_top()], stroke)
            }
            // Lines for a whole repack would be a tangle.
            Kind::Moved | Kind::Resized | Kind::Turned(_)
                if is_current || review.items().len() <= 12 =>
            {
                painter.line_segment([before.center(), after.center()], stroke);
                painter.circle_filled(after.center(), 3.0, colour);
            }
            _ => {}
        }
    }
}
