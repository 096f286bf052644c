//! Holding an oriented box.

use super::target::{Handle, REACH};
use super::view::View;
use crate::geometry::{OrientedRect, Rect};
use crate::imageset::Image;
use egui::{Pos2, pos2};
use glam::DVec2;

/// From the top edge to the knob that turns the box, in points.
const STALK: f64 = 22.0;
const EVEN_DEGREES: f64 = 15.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    Body,
    Side(Handle),
    Knob,
}

/// `point` is measured from the corner of the image's box.
pub fn screen_from_image(view: &View, rect: Rect, point: DVec2) -> Pos2 {
    view.screen_from_texture(pos2(
        (f64::from(rect.x) + point.x) as f32,
        (f64::from(rect.y) + point.y) as f32,
    ))
}

fn image_from_texture(rect: Rect, point: Pos2) -> DVec2 {
    DVec2::new(f64::from(point.x) - f64::from(rect.x), f64::from(point.y) - f64::from(rect.y))
}

fn local_from_image(oriented: OrientedRect, point: DVec2) -> DVec2 {
    let (axis, from_center) = (oriented.axis(), point - DVec2::from(oriented.center));
    DVec2::new(from_center.dot(axis), from_center.dot(axis.perp()))
}

impl Grip {
    pub fn marked() -> impl Iterator<Item = Self> {
        Handle::all().map(Self::Side).chain([Self::Knob])
    }

    pub fn place(self, view: &View, rect: Rect, oriented: OrientedRect) -> Pos2 {
        let half = DVec2::from(oriented.half_extents);
        let local = match self {
            Self::Body => DVec2::ZERO,
            Self::Side(Handle(sides)) => half * DVec2::from(sides.map(f64::from)),
            Self::Knob => DVec2::new(0.0, -half.y - STALK / f64::from(view.scale())),
        };
        screen_from_image(view, rect, oriented.world_from_local(local))
    }

    pub fn at(view: &View, image: &Image, screen: Pos2) -> Option<Self> {
        let oriented = image.oriented?;
        let local = local_from_image(
            oriented,
            image_from_texture(image.rect, view.texture_from_screen(screen)),
        );
        let body = local.abs().cmple(oriented.half_extents.into()).all().then_some(Self::Body);
        let distance = |grip: &Self| grip.place(view, image.rect, oriented).distance(screen);
        let nearest = Self::marked().chain(body).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.filter(|grip| distance(grip) <= REACH).or(body)
    }

    /// The box after a drag between two points of the texture. `is_even` turns it in steps.
    pub fn dragged(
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
                let step = if is_even { EVEN_DEGREES } else { 0.5 };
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
