//! Selecting, moving and resizing boxes. On empty ground it draws one.

use super::handles::Handle;
use super::hot_spot::{self, DraggedSpot};
use super::snap::Snap;
use super::tool::{Event, Feedback, Pointer, Tool, ToolSpec, numbers};
use super::{draw, picking};
use crate::base::language::{mark, t, tr};
use crate::document::ImageId;
use crate::document::edits::shape::{self, EdgeMoves};
use crate::geometry::{Axis, Rect};
use crate::imageset::{Image, Offset};
use crate::session::{Action, EditAction, NamingAction, SelectAction};
use crate::ui::canvas::{Displacement, Mark, Marks, Scene, Target, handle_frame};
use crate::ui::look::widgets::excerpt;
use egui::{Color32, CursorIcon, Key};

pub static TOOL: ToolSpec = ToolSpec {
    label: mark("Select Tool"),
    caption: mark("Select"),
    help: mark("Select, move and resize boxes. Click a sprite that has no box to add one"),
    key: Key::V,
    icon: &[&[[3, 1], [3, 12], [6, 9], [8, 13], [10, 12], [8, 8], [12, 8], [3, 1]]],
    new: || Box::new(Select::default()),
};

#[derive(Default)]
struct Select {
    gesture: Gesture,
    last_clicked: Option<ImageId>,
    /// The press has changed the selection, which its click then leaves as it is.
    has_picked: bool,
}

/// A part of a selected box.
#[derive(Clone, Copy)]
enum Grip {
    Handle(Handle),
    HotSpot,
}

#[derive(Clone, Copy, Default)]
enum Gesture {
    #[default]
    Ready,
    Pressed(Option<(ImageId, Grip)>),
    Moving {
        held: ImageId,
        /// Round the whole selection, before the move.
        bounds: Rect,
        by: [i32; 2],
    },
    Resizing {
        held: ImageId,
        handle: Handle,
        moves: EdgeMoves,
    },
    MovingHotSpot(DraggedSpot),
    RubberBand(Rect),
    Drawing(Rect),
}

impl Tool for Select {
    fn handle(&mut self, event: Event, pointer: Pointer, scene: Scene<'_>) -> Option<Action> {
        match (event, std::mem::take(&mut self.gesture)) {
            (Event::Press, _) => {
                let grip = grip_at(pointer, scene);
                self.gesture = Gesture::Pressed(grip);
                let action = grip.is_none().then(|| picking::on_press(pointer, scene)).flatten();
                self.has_picked = action.is_some();
                action
            }
            (Event::Drag, gesture) => {
                self.gesture = gesture.following(pointer, scene)?;
                None
            }
            (Event::Drop, gesture) => gesture.outcome(pointer, scene),
            (Event::Click { is_double }, gesture) => match pointer.target {
                Target::Box(id) if !pointer.has_shift => {
                    // egui counts any two quick clicks as a double one, wherever they were.
                    let is_again = self.last_clicked.replace(id) == Some(id);
                    let is_one = scene.session.selection().ids() == [id]
                        || scene.session.selected_frame().is_some();
                    let renames = is_double && is_again && is_one;
                    if renames {
                        Some(NamingAction::Rename.into())
                    } else {
                        (!self.has_picked).then(|| SelectAction::Set(vec![id]).into())
                    }
                }
                Target::Art => Some(draw::box_art_at(pointer)),
                Target::Nothing if matches!(gesture, Gesture::Pressed(Some(_))) => None,
                _ => picking::on_click(pointer, scene),
            },
            (Event::Cancel, _) => None,
        }
    }

    fn feedback(&self, pointer: Option<Pointer>, scene: Scene<'_>) -> Feedback {
        let dragged = |held, displacement: Displacement, keys: &str, cursor| {
            let rect = scene.content().rect_of(held).unwrap_or_default();
            let rect = displacement.of(rect, scene.session.room());
            let hint = format!("{}  {keys}", numbers(rect));
            let on_top = handles_on(rect, scene).collect();
            Feedback::new(hint, cursor).with(Marks { displacement, on_top, ..Marks::default() })
        };
        match self.gesture {
            Gesture::Moving { held, by, .. } => dragged(
                held,
                Displacement::Moved(by),
                t("Shift locks the axis, Ctrl turns snapping off, Esc cancels."),
                CursorIcon::Move,
            ),
            Gesture::Resizing { held, handle, moves } => {
                let keys = t("Ctrl turns snapping off, Esc cancels.");
                dragged(held, Displacement::Resized(moves), keys, handle.cursor())
            }
            Gesture::MovingHotSpot(spot) => spot.feedback(scene),
            Gesture::RubberBand(band) => picking::band_feedback(band),
            Gesture::Drawing(rect) => draw::drawing_feedback(rect),
            Gesture::Ready | Gesture::Pressed(_) => at_rest(pointer, scene),
        }
    }
}

fn at_rest(pointer: Option<Pointer>, scene: Scene<'_>) -> Feedback {
    let grip = pointer.and_then(|pointer| grip_at(pointer, scene));
    let target = pointer.map_or(Target::Nothing, |pointer| pointer.target);
    let mut feedback = match (grip, target) {
        (Some((_, Grip::Handle(handle))), _) => {
            Feedback::new(t("Drag to resize. Shift+arrows resize by a pixel."), handle.cursor())
        }
        (Some((_, Grip::HotSpot)), _) => {
            Feedback::new(t("Drag to move the hot spot."), CursorIcon::Crosshair)
        }
        (None, Target::Art) => {
            Feedback::new(t("Click to add a box around this sprite."), CursorIcon::Cell)
        }
        (None, Target::Box(id)) => Feedback::new(
            tr!(
                "{}: drag to move, double-click to rename, right-click for more.",
                excerpt(scene.content().get(id).map_or("", |image| &image.name))
            ),
            if scene.session.selection().contains(id) {
                CursorIcon::Move
            } else {
                CursorIcon::Default
            },
        ),
        (None, Target::Nothing) => Feedback::new(
            t("Drag to draw or select. The wheel zooms, Space+drag pans, F1 lists the keys."),
            CursorIcon::Default,
        ),
    };
    // There is one set of handles, on the selected box that the pointer is at or else the last.
    let is_pointed_at = |id| grip.map_or(target == Target::Box(id), |(held, _)| held == id);
    let holder = holders(scene).find(|&(id, _)| is_pointed_at(id));
    if let Some((_, image)) = holder.or_else(|| holders(scene).next()) {
        feedback.marks.on_top.extend(handles_on(image.rect, scene));
        feedback.marks.on_top.extend(has_hot_spot(image).then(|| hot_spot::cross(image, scene)));
    }
    feedback
}

/// The selected images that get resize handles: neither a whole frame nor a locked box does.
fn holders<'a>(scene: Scene<'a>) -> impl Iterator<Item = (ImageId, &'a Image)> {
    let is_frame = scene.session.selected_frame().is_some();
    picking::editable_images(scene)
        .filter(move |(id, _)| !is_frame && scene.session.locks().can_pick(*id))
}

fn handles_on(rect: Rect, scene: Scene<'_>) -> impl Iterator<Item = Mark> {
    Handle::places_on(handle_frame(scene.view, rect)).map(|at| Mark::Handle(at, Color32::WHITE))
}

fn has_hot_spot(image: &Image) -> bool {
    image.offset != Offset::default()
}

fn grip_at(pointer: Pointer, scene: Scene<'_>) -> Option<(ImageId, Grip)> {
    let screen = scene.view.screen_from_texture(pointer.from);
    holders(scene).find_map(|(id, image)| {
        let handle = Handle::at(handle_frame(scene.view, image.rect), screen).map(Grip::Handle);
        let is_on_spot = has_hot_spot(image) && hot_spot::is_at(image, screen, scene);
        Some((id, handle.or(is_on_spot.then_some(Grip::HotSpot))?))
    })
}

impl Gesture {
    /// With the pointer where it is now. `None` if its image has gone.
    fn following(self, pointer: Pointer, scene: Scene<'_>) -> Option<Self> {
        let rect_of = |id| scene.content().rect_of(id);
        Some(match self {
            Self::Ready => return None,
            Self::Pressed(Some((held, Grip::Handle(handle))))
            | Self::Resizing { held, handle, .. } => {
                let moves = edge_moves(rect_of(held)?, handle, pointer, scene);
                Self::Resizing { held, handle, moves }
            }
            Self::Pressed(Some((held, Grip::HotSpot)))
            | Self::MovingHotSpot(DraggedSpot { held, .. }) => {
                Self::MovingHotSpot(DraggedSpot::at(held, pointer, scene)?)
            }
            Self::Pressed(None)
                if matches!(pointer.target, Target::Box(_)) && !pointer.has_shift =>
            {
                let (selection, stack) = (scene.session.selection(), scene.boxes_at(pointer.from));
                let held = stack.into_iter().find(|&id| selection.contains(id))?;
                let bounds = scene.content().bounds_of(selection.ids())?;
                Self::Moving { held, bounds, by: [0; 2] }.following(pointer, scene)?
            }
            Self::Moving { held, bounds, .. } => {
                let by = move_of(rect_of(held)?, pointer, scene);
                Self::Moving {
                    held,
                    bounds,
                    by: shape::move_within(bounds, by, scene.session.room()),
                }
            }
            // A band that would select nothing draws a box.
            Self::Pressed(None) | Self::RubberBand(_) | Self::Drawing(_) => {
                let band = pointer.touched();
                match pointer.has_shift || picking::boxes_in(band, scene).next().is_some() {
                    true => Self::RubberBand(band),
                    false => Self::Drawing(draw::spanned(pointer, scene)),
                }
            }
        })
    }

    fn outcome(self, pointer: Pointer, scene: Scene<'_>) -> Option<Action> {
        Some(match self {
            Self::Ready | Self::Pressed(_) => return None,
            Self::Moving { by, .. } => {
                EditAction::make(move |now| shape::shift(&now.content, &now.selected, by, now.room))
                    .into()
            }
            Self::Resizing { moves, .. } => EditAction::make(move |now| {
                shape::resize(&now.content, &now.selected, moves, now.room)
            })
            .into(),
            Self::MovingHotSpot(spot) => spot.outcome(),
            Self::RubberBand(_) => picking::on_band(pointer, scene),
            Self::Drawing(rect) => draw::new_box(rect)?,
        })
    }
}

fn snap_for_selection(rect: Rect, pointer: Pointer, scene: Scene<'_>) -> Snap<'_> {
    Snap::around(scene, rect, pointer.snaps, |id| scene.session.selection().contains(id))
}

pub(super) fn move_of(rect: Rect, pointer: Pointer, scene: Scene<'_>) -> [i32; 2] {
    let mut way = pointer.to - pointer.from;
    // Shift keeps the move straight.
    let still = pointer.has_shift.then(|| usize::from(way.x.abs() > way.y.abs()));
    still.into_iter().for_each(|axis| way[axis] = 0.0);
    let moved = rect.moved(way.x.round() as i32, way.y.round() as i32);
    let snap = snap_for_selection(moved, pointer, scene);
    Axis::BOTH.map(|axis| {
        let (span, way) = (axis.span(rect), way[axis as usize]);
        let pulls =
            [(span.start, false), (span.end, true)].into_iter().filter_map(|(edge, is_end)| {
                Some(snap.line(moved, axis, edge as f32 + way, is_end)? - edge)
            });
        let nearest =
            pulls.min_by(|&a, &b| (a as f32 - way).abs().total_cmp(&(b as f32 - way).abs()));
        nearest.filter(|_| way != 0.0).unwrap_or(way.round() as i32)
    })
}

fn edge_moves(rect: Rect, Handle(sides): Handle, pointer: Pointer, scene: Scene<'_>) -> EdgeMoves {
    let way = pointer.to - pointer.from;
    let moves_by = |distance: &dyn Fn(Axis, bool) -> i32| {
        let of_side = |side| {
            Axis::BOTH.map(
                |axis| if sides[axis as usize] == side { distance(axis, side == 1) } else { 0 },
            )
        };
        EdgeMoves { start: of_side(-1), end: of_side(1) }
    };
    let loose =
        moves_by(&|axis, _| way[axis as usize].round() as i32).on(rect, scene.session.room());
    let snap = snap_for_selection(loose, pointer, scene);
    moves_by(&|axis, is_end| {
        let edge = if is_end { axis.span(rect).end } else { axis.span(rect).start };
        snap.edge(loose, axis, edge as f32 + way[axis as usize], is_end) - edge
    })
}
