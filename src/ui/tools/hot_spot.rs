//! Placing the selected images' offset.

use super::picking;
use super::tool::{Event, Feedback, Pointer, REACH, Tool, ToolSpec};
use crate::base::language::{mark, t, tr};
use crate::document::ImageId;
use crate::document::edits::shape;
use crate::geometry::Rect;
use crate::imageset::{Image, Offset};
use crate::session::{Action, EditAction};
use crate::ui::canvas::{Mark, Marks, Scene, hot_spot};
use egui::{CursorIcon, Key, Pos2};

pub static TOOL: ToolSpec = ToolSpec {
    label: mark("Hot Spot Tool"),
    caption: mark("Hot Spot"),
    help: mark("Place the selected image's offset, such as a cursor's tip"),
    key: Key::O,
    icon: &[&[[7, 0], [7, 5]], &[[7, 9], [7, 14]], &[[0, 7], [5, 7]], &[[9, 7], [14, 7]]],
    new: || Box::new(HotSpot::Ready),
};

enum HotSpot {
    Ready,
    Placing(DraggedSpot),
    RubberBand(Rect),
}

impl Tool for HotSpot {
    fn handle(&mut self, event: Event, pointer: Pointer, scene: Scene<'_>) -> Option<Action> {
        match (event, std::mem::replace(self, Self::Ready)) {
            (Event::Press, _) => match image_in_reach(pointer, scene) {
                Some(held) => *self = Self::Placing(DraggedSpot::at(held, pointer, scene)?),
                None => return picking::on_press(pointer, scene),
            },
            (Event::Drag, Self::Placing(spot)) => {
                *self = Self::Placing(DraggedSpot::at(spot.held, pointer, scene)?)
            }
            (Event::Drag, _) => *self = Self::RubberBand(pointer.touched()),
            (Event::Click { .. } | Event::Drop, Self::Placing(spot)) => {
                return Some(spot.outcome());
            }
            (Event::Click { .. }, _) => return picking::on_click(pointer, scene),
            (Event::Drop, _) => return Some(picking::on_band(pointer, scene)),
            (Event::Cancel, _) => {}
        }
        None
    }

    fn feedback(&self, pointer: Option<Pointer>, scene: Scene<'_>) -> Feedback {
        match *self {
            Self::Placing(spot) => spot.feedback(scene),
            Self::RubberBand(band) => picking::band_feedback(band),
            Self::Ready => {
                let is_in_reach = pointer.is_some_and(|it| image_in_reach(it, scene).is_some());
                let cursor = if is_in_reach { CursorIcon::Crosshair } else { CursorIcon::Default };
                let on_top =
                    picking::editable_images(scene).map(|(_, it)| cross(it, scene)).collect();
                Feedback::new(t("Select a box, then click where its hot spot is."), cursor)
                    .with(Marks { on_top, ..Marks::default() })
            }
        }
    }
}

fn image_in_reach(pointer: Pointer, scene: Scene<'_>) -> Option<ImageId> {
    let screen = scene.view.screen_from_texture(pointer.from);
    let is_near = |image: &Image| {
        scene.view.screen_rect(image.rect).expand(REACH).contains(screen)
            || is_at(image, screen, scene)
    };
    picking::editable_images(scene).find(|(_, image)| is_near(image)).map(|(id, _)| id)
}

pub fn is_at(image: &Image, screen: Pos2, scene: Scene<'_>) -> bool {
    scene.view.screen_from_texture(hot_spot(image.rect, image.offset)).distance(screen) <= REACH
}

pub fn cross(image: &Image, scene: Scene<'_>) -> Mark {
    Mark::HotSpot(scene.view.screen_from_texture(hot_spot(image.rect, image.offset)))
}

/// A hot spot that is being dragged. All the selected images get its offset.
#[derive(Clone, Copy)]
pub struct DraggedSpot {
    pub held: ImageId,
    pub offset: Offset,
}

impl DraggedSpot {
    pub fn at(held: ImageId, pointer: Pointer, scene: Scene<'_>) -> Option<Self> {
        let (rect, to) = (scene.content().rect_of(held)?, pointer.to.round());
        Some(Self { held, offset: Offset { x: rect.x - to.x as i32, y: rect.y - to.y as i32 } })
    }

    pub fn outcome(self) -> Action {
        EditAction::make(move |now| shape::set_offset(&now.content, &now.selected, |_| self.offset))
            .into()
    }

    pub fn feedback(self, scene: Scene<'_>) -> Feedback {
        let Self { offset, .. } = self;
        let spots = picking::editable_images(scene).map(|(_, image)| hot_spot(image.rect, offset));
        let on_top =
            spots.map(|spot| Mark::HotSpot(scene.view.screen_from_texture(spot))).collect();
        let hint = tr!("Offset {}, {}.  Esc cancels.", offset.x, offset.y);
        Feedback::new(hint, CursorIcon::Crosshair).with(Marks {
            offset: Some(offset),
            on_top,
            ..Marks::default()
        })
    }
}
