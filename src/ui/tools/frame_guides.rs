//! The pointer while a frame is previewed: dragging its borders.

use super::tool::{Event, Feedback, Pointer, REACH, Tool};
use crate::base::language::t;
use crate::cegui::nine_slice::Borders;
use crate::geometry::{Axis, Rect};
use crate::session::{Action, Framing, Operation};
use crate::ui::canvas::{Mark, Marks, Scene};
use egui::CursorIcon;

#[derive(Default)]
pub struct FrameGuides {
    /// With the borders to go back to.
    held: Option<(Guide, Borders)>,
}

#[derive(Clone, Copy)]
struct Guide {
    rect: Rect,
    axis: Axis,
    is_end: bool,
}

impl Tool for FrameGuides {
    fn handle(&mut self, event: Event, pointer: Pointer, scene: Scene<'_>) -> Option<Action> {
        let mut framing = framing(scene)?.clone();
        if event == Event::Press {
            self.held = guide_at(pointer, scene).map(|guide| (guide, framing.borders));
            return None;
        }
        let (Guide { rect, axis, is_end }, before) = self.held?;
        self.held.take_if(|_| event != Event::Drag);
        match event {
            Event::Drag => {
                framing.move_guide(rect, axis, is_end, pointer.to[axis as usize].round() as i32);
                if pointer.has_shift {
                    framing.mirror_guide(rect, axis, is_end);
                }
            }
            Event::Cancel => framing.borders = before,
            Event::Press | Event::Click { .. } | Event::Drop => {}
        }
        let changed = Operation::Frame(framing);
        (scene.session.operation() != Some(&changed)).then_some(Action::Preview(changed))
    }

    fn feedback(&self, pointer: Option<Pointer>, scene: Scene<'_>) -> Feedback {
        let Some(framing) = framing(scene) else { return Feedback::default() };
        let lines = guided(framing, scene).flat_map(|rect| {
            framing.guides(rect).map(move |(axis, _, at)| (axis, axis.line(rect, at)))
        });
        let on_top = lines.map(|(axis, line)| Mark::Line { axis, line, overhang: 10.0 }).collect();
        let guide = self.held.map(|(guide, _)| guide).or_else(|| guide_at(pointer?, scene));
        let cursor = match guide.map(|guide| guide.axis) {
            Some(Axis::X) => CursorIcon::ResizeHorizontal,
            Some(Axis::Y) => CursorIcon::ResizeVertical,
            None => CursorIcon::Default,
        };
        let hint = t("Drag the green guides. Shift moves both sides. Enter applies, Esc cancels.");
        Feedback::new(hint, cursor).with(Marks { on_top, ..Marks::default() })
    }
}

fn framing(scene: Scene<'_>) -> Option<&Framing> {
    match scene.session.operation()? {
        Operation::Frame(framing) => Some(framing),
        _ => None,
    }
}

/// The panels that show their guides. In a crowd only the model does.
fn guided<'a>(framing: &'a Framing, scene: Scene<'a>) -> impl Iterator<Item = Rect> + 'a {
    const MOST: usize = 32;
    let (first, count) = if framing.panels.len() > MOST { (framing.model, 1) } else { (0, MOST) };
    let panels = framing.in_force().skip(first).take(count);
    panels
        .filter(move |panel| panel.has_guides(scene.content()))
        .map(move |panel| panel.bounds(scene.content()))
}

fn guide_at(pointer: Pointer, scene: Scene<'_>) -> Option<Guide> {
    let (framing, view) = (framing(scene)?, scene.view);
    let screen = view.screen_from_texture(pointer.from);
    let rects = guided(framing, scene);
    let near = rects.filter(|&rect| view.screen_rect(rect).expand(2.0 * REACH).contains(screen));
    let guides = near.flat_map(|rect| {
        framing.guides(rect).map(move |(axis, is_end, at)| {
            let distance = (pointer.from[axis as usize] - at as f32).abs() * view.scale();
            (distance, Guide { rect, axis, is_end })
        })
    });
    let nearest = guides.min_by(|a, b| a.0.total_cmp(&b.0));
    nearest.filter(|(distance, _)| *distance <= REACH).map(|(_, guide)| guide)
}
