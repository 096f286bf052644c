//! Painting where each sprite moved, while a changed texture is under review.

use super::scene::Scene;
use crate::follow::Kind;
use crate::ui::look::theme;
use egui::{Painter, StrokeKind};

const MOST_DRAWN: usize = 2000;

pub fn paint(painter: &Painter, scene: Scene<'_>) {
    let Some(review) = scene.session.review() else { return };
    let visible = scene.view.visible();
    let in_view = review
        .items
        .iter()
        .enumerate()
        .filter(|(_, item)| review.place_of(&item.change).overlaps(visible));
    for (index, item) in in_view.take(MOST_DRAWN) {
        let change = &item.change;
        let [before, after] =
            [change.before, review.place_of(change)].map(|rect| scene.view.screen_rect(rect));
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
                if is_current || review.items.len() <= 12 =>
            {
                painter.line_segment([before.center(), after.center()], stroke);
                painter.circle_filled(after.center(), 3.0, colour);
            }
            _ => {}
        }
    }
}
