//! The Rotated Box tool: rotating, moving and scaling oriented boxes.

use super::handles::Handle;
use super::picking;
use super::tool::{Event, Feedback, Pointer, REACH, Tool, ToolSpec};
use crate::base::language::{mark, t, tr};
use crate::document::ImageId;
use crate::document::edits::shape;
use crate::geometry::{OrientedRect, Rect};
use crate::imageset::Image;
use crate::session::{Action, EditAction, Snapshot};
use crate::ui::canvas::{Mark, Marks, Scene, Target};
use crate::ui::look::theme;
use egui::{CursorIcon, Key, Pos2};
use glam::DVec2;

pub static TOOL: ToolSpec = ToolSpec {
    label: mark("Rotated Box Tool"),
    caption: mark("Rotated Box"),
    help: mark("Edit an image's rotated box, such as a hit box. The image itself is not rotated"),
    key: Key::R,
    icon: &[&[[9, 1], [13, 5], [5, 13], [1, 9], [9, 1]]],
    new: || Box::new(Oriented::Ready),
};

/// From the top edge to the knob that turns the box, in points.
const KNOB_DISTANCE: f64 = 22.0;
const ANGLE_STEP: f64 = 15.0;

#[derive(Clone, Copy)]
enum Oriented {
    Ready,
    /// With the box as it has been dragged, once it has.
    Holding(ImageId, Grip, Option<OrientedRect>),
    RubberBand(Rect),
}

#[derive(Clone, Copy)]
enum Grip {
    Body,
    Side(Handle),
    Knob,
}

impl Tool for Oriented {
    fn handle(&mut self, event: Event, pointer: Pointer, scene: Scene<'_>) -> Option<Action> {
        match (event, std::mem::replace(self, Self::Ready)) {
            (Event::Press, _) => match grip_at(pointer, scene) {
                Some((held, grip)) => *self = Self::Holding(held, grip, None),
                None => return picking::on_press(pointer, scene),
            },
            (Event::Drag, Self::Holding(held, grip, _)) => {
                let (image, way) = (scene.content().get(held)?, [pointer.from, pointer.to]);
                let dragged = grip.dragged(image.rect, image.oriented?, way, pointer.has_shift);
                *self = Self::Holding(held, grip, Some(dragged));
            }
            (Event::Drag, _) => *self = Self::RubberBand(pointer.touched()),
            (Event::Drop, Self::Holding(held, _, dragged @ Some(_))) => {
                let edit =
                    move |now: &Snapshot| shape::set_oriented(&now.content, &[held], |_| dragged);
                return Some(EditAction::make(edit).into());
            }
            (Event::Drop, _) => return Some(picking::on_band(pointer, scene)),
            (Event::Click { .. }, Self::Holding(..))
                if !matches!(pointer.target, Target::Box(_)) => {}
            (Event::Click { .. }, _) => return picking::on_click(pointer, scene),
            (Event::Cancel, _) => {}
        }
        None
    }

    fn feedback(&self, pointer: Option<Pointer>, scene: Scene<'_>) -> Feedback {
        let oriented = match *self {
            Self::RubberBand(band) => return picking::band_feedback(band),
            Self::Holding(held, _, dragged) => dragged.map(|dragged| (held, dragged)),
            Self::Ready => None,
        };
        let mut on_top = Vec::new();
        for (id, image) in picking::editable_images(scene) {
            let dragged = oriented.filter(|(held, _)| *held == id).map(|(_, dragged)| dragged);
            let Some(shown) = dragged.or(image.oriented) else { continue };
            let place = |grip: Grip| grip.place(scene, image.rect, shown);
            on_top.push(Mark::Knob([Grip::Side(Handle([0, -1])), Grip::Knob].map(place)));
            on_top.extend(
                Handle::all().map(|it| Mark::Handle(place(Grip::Side(it)), theme::ORIENTED)),
            );
        }
        let hint = match oriented {
            Some((_, it)) => {
                tr!("{}°.  Shift rotates in steps, Esc cancels.", format!("{:.1}", it.degrees))
            }
            None if on_top.is_empty() => {
                t("Select images and press Shift+R to fit a rotated box to each.").into()
            }
            None => t(
                "Drag the rotated box to move it, a handle to resize it, or the knob to rotate it.",
            )
            .into(),
        };
        let is_on_grip = pointer.is_some_and(|pointer| grip_at(pointer, scene).is_some());
        Feedback::new(hint, if is_on_grip { CursorIcon::Grab } else { CursorIcon::Default })
            .with(Marks { oriented, on_top, ..Marks::default() })
    }
}

fn grip_at(pointer: Pointer, scene: Scene<'_>) -> Option<(ImageId, Grip)> {
    let screen = scene.view.screen_from_texture(pointer.from);
    picking::editable_images(scene)
        .find_map(|(id, image)| Some((id, Grip::at(scene, image, screen)?)))
}

fn image_from_texture(rect: Rect, point: Pos2) -> DVec2 {
    DVec2::new(f64::from(point.x) - f64::from(rect.x), f64::from(point.y) - f64::from(rect.y))
}

fn local_from_image(oriented: OrientedRect, point: DVec2) -> DVec2 {
    let (axis, from_center) = (oriented.axis(), point - DVec2::from(oriented.center));
    DVec2::new(from_center.dot(axis), from_center.dot(axis.perp()))
}

impl Grip {
    fn place(self, scene: Scene<'_>, rect: Rect, oriented: OrientedRect) -> Pos2 {
        let half = DVec2::from(oriented.half_extents);
        let local = match self {
            Self::Body => DVec2::ZERO,
            Self::Side(Handle(sides)) => half * DVec2::from(sides.map(f64::from)),
            Self::Knob => DVec2::new(0.0, -half.y - KNOB_DISTANCE / f64::from(scene.view.scale())),
        };
        scene.screen_from_image(rect, oriented.world_from_local(local))
    }

    fn at(scene: Scene<'_>, image: &Image, screen: Pos2) -> Option<Self> {
        let oriented = image.oriented?;
        let local = local_from_image(
            oriented,
            image_from_texture(image.rect, scene.view.texture_from_screen(screen)),
        );
        let body = local.abs().cmple(oriented.half_extents.into()).all().then_some(Self::Body);
        let distance = |grip: &Self| grip.place(scene, image.rect, oriented).distance(screen);
        let grips = Handle::all().map(Self::Side).chain([Self::Knob]).chain(body);
        let nearest = grips.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.filter(|grip| distance(grip) <= REACH).or(body)
    }

    /// The box after a drag between two points of the texture. `is_even` turns it in steps.
    fn dragged(
        self,
        rect: Rect,
        start: OrientedRect,
        [from, to]: [Pos2; 2],
        is_even: bool,
    ) -> OrientedRect {
        let [from, to] = [from, to].map(|point| image_from_texture(rect, point));
        let center = DVec2::from(start.center);
        match self {
            Self::Body => start.moved((to.x - from.x).round(), (to.y - from.y).round()),
            Self::Knob => {
                let turn = ((to - center).to_angle() - (from - center).to_angle()).to_degrees();
                let step = if is_even { ANGLE_STEP } else { 0.5 };
                let degrees = ((start.degrees + turn) / step).round() * step;
                OrientedRect { degrees: 180.0 - (180.0 - degrees).rem_euclid(360.0), ..start }
            }
            Self::Side(Handle(sides)) => {
                let (sides, half) =
                    (DVec2::from(sides.map(f64::from)), DVec2::from(start.half_extents));
                let pull = (local_from_image(start, to) - local_from_image(start, from)).round();
                let growth = (pull * sides / 2.0).max((0.5 - half).min(DVec2::ZERO));
                // The opposite side stays where it is.
                let center = start.world_from_local(growth * sides).into();
                OrientedRect { center, half_extents: (half + growth).into(), ..start }
            }
        }
    }
}
