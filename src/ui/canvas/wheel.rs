//! Zooming and panning with the mouse wheel or a touchpad.

use super::view::View;
use egui::{Event, MouseWheelSource, MouseWheelUnit, Pos2};

const POINTS_PER_LINE: f32 = 40.0;

/// A wheel zooms. A touchpad scrolls, and zooms by pinching.
pub fn handle_wheel(events: &[Event], view: &mut View, screen: Pos2) {
    for event in events {
        match *event {
            Event::Zoom(factor) => view.set_zoom(view.zoom() * factor, Some(screen)),
            Event::MouseWheel { unit, delta, source, modifiers, .. } => {
                let is_fine = unit == MouseWheelUnit::Point;
                let is_touchpad =
                    matches!(source, MouseWheelSource::Trackpad | MouseWheelSource::Momentum)
                        || is_fine && source != MouseWheelSource::Wheel;
                let lines = if is_fine { delta / POINTS_PER_LINE } else { delta };
                if modifiers.shift && !is_touchpad {
                    view.pan(egui::vec2(lines.x + lines.y, 0.0) * POINTS_PER_LINE);
                } else if !modifiers.command && (is_touchpad || lines.x != 0.0) {
                    view.pan(lines * POINTS_PER_LINE);
                } else if lines.y.fract() == 0.0 {
                    view.step_zoom((lines.y as i32).clamp(-8, 8), Some(screen));
                } else {
                    view.set_zoom(view.zoom() * 1.4_f32.powf(lines.y), Some(screen));
                }
            }
            _ => {}
        }
    }
}
