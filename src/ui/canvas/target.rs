//! What is under the pointer.

use super::grips::Grip;
use super::view::{View, pixel_at, point_at};
use crate::document::{Axis, ImageId};
use crate::geometry::Rect;
use crate::imageset::{Image, Offset};
use crate::ui::recipe::Recipe;
use crate::ui::workspace::{Mode, Tool, Workspace};
use egui::{CursorIcon, Pos2, Vec2};

/// How near the pointer must be to a line or a mark, in points.
pub const REACH: f32 = 6.0;
/// A smaller box is held by a frame of this size round it.
const LEAST_FRAME: f32 = 16.0;

/// For each axis: -1 holds the left or top edge, 1 the opposite one, and 0 neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle(pub [i8; 2]);

impl Handle {
    pub fn all() -> impl Iterator<Item = Self> {
        [[-1, -1], [1, -1], [1, 1], [-1, 1], [0, -1], [1, 0], [0, 1], [-1, 0]].into_iter().map(Self)
    }

    pub fn place_on(self, frame: egui::Rect) -> Pos2 {
        frame.center() + frame.size() * Vec2::from(self.0.map(f32::from)) / 2.0
    }

    /// Each edge can be held along its whole length.
    fn at(frame: egui::Rect, point: Pos2) -> Option<Self> {
        let sides = [0, 1].map(|axis| {
            let inside = (frame.size()[axis] / 8.0).min(REACH / 2.0);
            i8::from(point[axis] > frame.max[axis] - inside)
                - i8::from(point[axis] < frame.min[axis] + inside)
        });
        Some(Self(sides)).filter(|_| sides != [0, 0] && frame.expand(REACH).contains(point))
    }
}

/// The rectangle on the screen that carries a box's handles.
pub fn handle_frame(view: &View, rect: Rect) -> egui::Rect {
    let shown = view.screen_rect(rect);
    shown.expand2(((Vec2::splat(LEAST_FRAME) - shown.size()) / 2.0).max(Vec2::ZERO).round())
}

pub fn hot_spot(rect: Rect, offset: Offset) -> Pos2 {
    point_at([rect.x - offset.x, rect.y - offset.y])
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Target {
    #[default]
    Nothing,
    /// Art that no box covers.
    Art,
    Box(ImageId),
    Handle(ImageId, Handle),
    HotSpot(ImageId),
    Grip(ImageId, Grip),
    /// A border of the frame that is being previewed.
    Guide {
        id: ImageId,
        axis: Axis,
        is_end: bool,
    },
}

impl Target {
    /// `point` is on the texture.
    pub fn at(work: &Workspace, point: Pos2) -> Self {
        let screen = work.view.screen_from_texture(point);
        let on_selected = |(id, image): (ImageId, &Image)| match (&work.mode, work.tool) {
            (Mode::Previewing(Recipe::Frame(framing)), _) => {
                let guides = framing.guides(image.rect).filter(|_| {
                    work.view.screen_rect(image.rect).expand(2.0 * REACH).contains(screen)
                });
                let distances = guides.map(|(axis, is_end, at)| {
                    (
                        (point[axis as usize] - at as f32).abs() * work.view.scale(),
                        Self::Guide { id, axis, is_end },
                    )
                });
                distances
                    .filter(|(distance, _)| *distance <= REACH)
                    .min_by(|a, b| a.0.total_cmp(&b.0))
                    .map(|(_, guide)| guide)
            }
            (Mode::Previewing(_), _) | (_, Tool::Knife) => None,
            (_, Tool::Oriented) => {
                Grip::at(&work.view, image, screen).map(|grip| Self::Grip(id, grip))
            }
            (_, Tool::HotSpot) => {
                let is_near = work.view.screen_rect(image.rect).expand(REACH).contains(screen);
                (is_near || is_on_hot_spot(work, image, screen)).then_some(Self::HotSpot(id))
            }
            (_, Tool::Draw) => None,
            (_, Tool::Select) => {
                let frame = handle_frame(&work.view, image.rect);
                let handle = Handle::at(frame, screen).map(|handle| Self::Handle(id, handle));
                let has_hot_spot =
                    image.offset != Offset::default() && is_on_hot_spot(work, image, screen);
                handle.or(has_hot_spot.then_some(Self::HotSpot(id)))
            }
        };
        work.held_images()
            .find_map(on_selected)
            .unwrap_or_else(|| Self::beneath_handles(work, point))
    }

    pub fn beneath_handles(work: &Workspace, point: Pos2) -> Self {
        let [x, y] = pixel_at(point);
        let is_art = work.art().is_some_and(|art| art.is_in(Rect::new(x, y, 1, 1)));
        let holds_point = |id: &ImageId| {
            work.document.content().get(*id).is_some_and(|image| image.rect.contains(x, y))
        };
        match boxes_at(work, point).first().filter(|id| !is_art || holds_point(id)) {
            Some(&id) => Self::Box(id),
            None if is_art => Self::Art,
            None => Self::Nothing,
        }
    }

    pub fn cursor(self, work: &Workspace) -> CursorIcon {
        match (self, work.tool) {
            (Self::Handle(_, Handle([_, 0])) | Self::Guide { axis: Axis::X, .. }, _) => {
                CursorIcon::ResizeHorizontal
            }
            (Self::Handle(_, Handle([0, _])) | Self::Guide { axis: Axis::Y, .. }, _) => {
                CursorIcon::ResizeVertical
            }
            (Self::Handle(_, Handle([x, y])), _) if x == y => CursorIcon::ResizeNwSe,
            (Self::Handle(..), _) => CursorIcon::ResizeNeSw,
            _ if matches!(work.mode, Mode::Previewing(Recipe::Detect(_))) => CursorIcon::Crosshair,
            (Self::Grip(..), _) => CursorIcon::Grab,
            (Self::HotSpot(_), _) | (_, Tool::Draw | Tool::Knife) => CursorIcon::Crosshair,
            (Self::Box(id), Tool::Select) if work.document.selection.contains(id) => {
                CursorIcon::Move
            }
            (Self::Art, Tool::Select) => CursorIcon::Cell,
            _ => CursorIcon::Default,
        }
    }
}

fn is_on_hot_spot(work: &Workspace, image: &Image, screen: Pos2) -> bool {
    work.view.screen_from_texture(hot_spot(image.rect, image.offset)).distance(screen) <= REACH
}

impl Workspace {
    /// The selected images that show handles, latest first. On a crowd they would only be clutter.
    pub(super) fn held_images(&self) -> impl Iterator<Item = (ImageId, &Image)> {
        const MOST: usize = 32;
        let ids = self.selected_ids();
        let latest = ids.iter().rev().take(if ids.len() > MOST { 1 } else { MOST });
        latest.filter_map(|&id| Some((id, self.document.content().get(id)?)))
    }
}

/// The boxes on a point of the texture, smallest first. Tiny boxes count when the point is near.
pub fn boxes_at(work: &Workspace, point: Pos2) -> Vec<ImageId> {
    let (view, [x, y]) = (&work.view, pixel_at(point));
    let screen = view.screen_from_texture(point);
    let nearby = Rect::new(x, y, 1, 1).grown((LEAST_FRAME / view.scale()).min(4096.0) as i32 + 1);
    let near = work.document.content().iter().filter(|(_, image)| {
        let rect = image.rect;
        rect.x <= nearby.right()
            && nearby.x <= rect.right()
            && rect.y <= nearby.bottom()
            && nearby.y <= rect.bottom()
    });
    let ranked = near
        .filter(|(_, image)| {
            handle_frame(view, image.rect).contains(screen) || image.rect.contains(x, y)
        })
        .map(|(id, image)| {
            let miss = view.exact_screen_rect(image.rect).distance_to_pos(screen).ceil() as i32;
            (!image.rect.contains(x, y), miss, image.rect.area(), id)
        });
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(.., id)| id).collect()
}
