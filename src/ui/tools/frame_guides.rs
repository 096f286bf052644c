//! The tool for dragging a nine-slice's borders while it is previewed.

use super::tool::{Event, Feedback, Pointer, REACH, Tool};
use crate::base::language::t;
use crate::cegui::nine_slice::Borders;
use crate::geometry::{Axis, Rect};
use crate::session::{Action, Operation, PreviewAction, Slicing};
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
        let mut slicing = slicing(scene)?.clone();
        if event == Event::Press {
            self.held = guide_at(pointer, scene).map(|guide| (guide, slicing.borders));
            return None;
        }
        let (Guide { rect, axis, is_end }, before) = self.held?;
        self.held.take_if(|_| event != Event::Drag);
        match event {
            Event::Drag => {
                slicing.move_guide(rect, axis, is_end, pointer.to[axis as usize].round() as i32);
                if pointer.has_shift {
                    slicing.mirror_guide(rect, axis, is_end);
                }
            }
            Event::Cancel => slicing.borders = before,
            Event::Press | Event::Click { .. } | Event::Drop => {}
        }
        let changed = Operation::Slice(slicing);
        (scene.session.operation() != Some(&changed)).then_some(PreviewAction::Show(changed).into())
    }

    fn feedback(&self, pointer: Option<Pointer>, scene: Scene<'_>) -> Feedback {
        let Some(slicing) = slicing(scene) else { return Feedback::default() };
        let lines = guided(slicing, scene).flat_map(|rect| {
            slicing.guides(rect).map(move |(axis, _, at)| (axis, axis.line(rect, at)))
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

fn slicing(scene: Scene<'_>) -> Option<&Slicing> {
    match scene.session.operation()? {
        Operation::Slice(slicing) => Some(slicing),
        _ => None,
    }
}

/// The panels that show their guides. Of very many, only the one that the others copy does.
fn guided<'a>(slicing: &'a Slicing, scene: Scene<'a>) -> impl Iterator<Item = Rect> + 'a {
    const MOST: usize = 32;
    let (first, count) = if slicing.panels.len() > MOST { (slicing.model, 1) } else { (0, MOST) };
    let panels = slicing.in_force().skip(first).take(count);
    panels
        .filter(move |panel| panel.has_guides(scene.content()))
        .map(move |panel| panel.bounds(scene.content()))
}

fn guide_at(pointer: Pointer, scene: Scene<'_>) -> Option<Guide> {
    let (slicing, view) = (slicing(scene)?, scene.view);
    let screen = view.screen_from_texture(pointer.from);
    let rects = guided(slicing, scene);
    let near = rects.filter(|&rect| view.screen_rect(rect).expand(2.0 * REACH).contains(screen));
    let guides = near.flat_map(|rect| {
        slicing.guides(rect).map(move |(axis, is_end, at)| {
            let distance = (pointer.from[axis as usize] - at as f32).abs() * view.scale();
            (distance, Guide { rect, axis, is_end })
        })
    });
    let nearest = guides.min_by(|a, b| a.0.total_cmp(&b.0));
    nearest.filter(|(distance, _)| *distance <= REACH).map(|(_, guide)| guide)
}
