//! The pointer while a detection is previewed: dragging its area, and picking the background.

use super::draw;
use super::tool::{Event, Feedback, Pointer, Tool};
use crate::base::language::t;
use crate::document::edits::redetect::Scope;
use crate::geometry::Rect;
use crate::session::{Action, Detection, Operation, PreviewAction};
use crate::texture::Background;
use crate::ui::canvas::{Mark, Marks, Scene, pixel_at};
use egui::CursorIcon;

#[derive(Default)]
pub struct DetectArea {
    dragged: Option<Rect>,
}

impl Tool for DetectArea {
    fn handle(&mut self, event: Event, pointer: Pointer, scene: Scene<'_>) -> Option<Action> {
        let area = || draw::spanned(pointer, scene);
        self.dragged = (event == Event::Drag).then(area);
        match (event, detection(scene)?) {
            (Event::Drop, _) if !area().is_empty() => {
                Some(PreviewAction::Detect(Scope::Area(area())).into())
            }
            (Event::Click { .. }, detection) if detection.is_picking => {
                let [x, y] = pixel_at(pointer.from);
                let art = scene.session.art().filter(|art| art.bounds().contains(x, y))?;
                let [r, g, b, _] = art.texture.pixel(x, y);
                let mut picked = Detection { is_picking: false, ..detection.clone() };
                picked.settings.background = Background::Colour([r, g, b]);
                Some(PreviewAction::Show(Operation::Detect(picked)).into())
            }
            _ => None,
        }
    }

    fn feedback(&self, _: Option<Pointer>, scene: Scene<'_>) -> Feedback {
        let Some(detection) = detection(scene) else { return Feedback::default() };
        let hint = match self.dragged {
            Some(area) => draw::drawing_feedback(area).hint,
            None if detection.is_picking => t("Click the background colour on the texture.").into(),
            None => t("Change the settings, or drag an area to detect in. Enter applies.").into(),
        };
        let set = if let Scope::Area(area) = detection.scope { Some(area) } else { None };
        let on_top = self.dragged.or(set).map(Mark::Area).into_iter().collect();
        Feedback::new(hint, CursorIcon::Crosshair).with(Marks { on_top, ..Marks::default() })
    }
}

fn detection(scene: Scene<'_>) -> Option<&Detection> {
    match scene.session.operation()? {
        Operation::Detect(detection) => Some(detection),
        _ => None,
    }
}
