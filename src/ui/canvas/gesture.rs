//! What the pointer is in the middle of. A gesture is worked out from where it began, and
//! becomes one edit when it ends; until then the document is untouched.

use super::grips::Grip;
use super::snap::Snap;
use super::target::{Handle, Target, boxes_at};
use super::view::pixel_at;
use crate::document::edits::frame::Borders;
use crate::document::edits::shape::{self, EdgeMoves};
use crate::document::edits::{add, cut};
use crate::document::{Axis, Edit, ImageId};
use crate::geometry::{OrientedRect, Rect};
use crate::imageset::Offset;
use crate::ui::recipe::Recipe;
use crate::ui::workspace::{Mode, Tool, Workspace};
use egui::{Pos2, Vec2};

#[derive(Clone, Debug, PartialEq)]
pub enum Gesture {
    Ready,
    Panning,
    /// The button is down, but this may still be a click.
    Pressed(Target),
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
    Spanning {
        rect: Rect,
        purpose: Span,
    },
    Cutting(Cut),
    Aiming {
        held: ImageId,
        offset: Offset,
    },
    Turning {
        held: ImageId,
        grip: Grip,
        oriented: OrientedRect,
    },
    Guiding {
        held: ImageId,
        axis: Axis,
        is_end: bool,
        before: Borders,
    },
    /// Escape was pressed, and the button is still down.
    Cancelled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    Select,
    Draw,
    DetectIn,
}

/// A line before column or row `at`, as far as `stroke` spans the other axis.
#[derive(Clone, Debug, PartialEq)]
pub struct Cut {
    pub axis: Axis,
    pub at: i32,
    pub stroke: Rect,
    pub ids: Vec<ImageId>,
}

/// The pointer's way over the texture so far.
#[derive(Clone, Copy)]
pub struct Drag {
    pub from: Pos2,
    pub to: Pos2,
    pub snaps: bool,
    pub has_shift: bool,
}

impl Gesture {
    pub fn is_ready(&self) -> bool {
        *self == Self::Ready
    }

    /// Says whether there was anything to cancel.
    pub fn cancel(&mut self, mode: &mut Mode) -> bool {
        if let (Self::Guiding { before, .. }, Mode::Previewing(Recipe::Frame(framing))) =
            (&self, mode)
        {
            framing.borders = *before;
        }
        let was_going = !matches!(self, Self::Ready | Self::Cancelled);
        if was_going {
            *self = Self::Cancelled;
        }
        was_going
    }

    /// What a press on `target` turns into once the pointer moves.
    pub(super) fn start(work: &Workspace, target: Target, drag: Drag) -> Self {
        let span = |purpose| Self::Spanning { rect: Rect::default(), purpose };
        let image = |id| work.document.content().get(id);
        match (target, &work.mode, work.tool) {
            (Target::Guide { id, axis, is_end }, Mode::Previewing(Recipe::Frame(framing)), _) => {
                Self::Guiding { held: id, axis, is_end, before: framing.borders }
            }
            (_, Mode::Previewing(Recipe::Detect(_)), _) => span(Span::DetectIn),
            (_, Mode::Previewing(_), _) => Self::Cancelled,
            (Target::Handle(held, handle), ..) => {
                Self::Resizing { held, handle, moves: EdgeMoves::default() }
            }
            (Target::HotSpot(held), ..) => Self::Aiming { held, offset: Offset::default() },
            (Target::Grip(held, grip), ..) => image(held)
                .and_then(|image| image.oriented)
                .map_or(Self::Cancelled, |oriented| Self::Turning { held, grip, oriented }),
            (_, _, Tool::Draw) => span(Span::Draw),
            (_, _, Tool::Knife) => Self::Cutting(Cut::along(work, drag)),
            (Target::Box(_), _, Tool::Select) if !drag.has_shift => {
                let held = boxes_at(work, drag.from)
                    .into_iter()
                    .find(|&id| work.document.selection.contains(id));
                let bounds = work.document.content().bounds_of(work.selected_ids());
                held.zip(bounds).map_or(Self::Cancelled, |(held, bounds)| Self::Moving {
                    held,
                    bounds,
                    by: [0; 2],
                })
            }
            _ => span(Span::Select),
        }
    }

    /// The gesture with the pointer at `drag.to`. `None` if its image has gone.
    pub(super) fn following(&self, work: &Workspace, drag: Drag) -> Option<Self> {
        let image = |id| work.document.content().get(id);
        Some(match *self {
            Self::Moving { held, bounds, .. } => {
                let by = move_of(work, image(held)?.rect, drag);
                Self::Moving { held, bounds, by: shape::move_within(bounds, by, work.room()) }
            }
            Self::Resizing { held, handle, .. } => Self::Resizing {
                held,
                handle,
                moves: edge_moves(work, image(held)?.rect, handle, drag),
            },
            Self::Spanning { purpose, .. } => spanning(work, purpose, drag),
            Self::Cutting(_) => Self::Cutting(Cut::along(work, drag)),
            Self::Aiming { held, .. } => {
                let rect = image(held)?.rect;
                Self::Aiming {
                    held,
                    offset: Offset {
                        x: rect.x - drag.to.x.round() as i32,
                        y: rect.y - drag.to.y.round() as i32,
                    },
                }
            }
            Self::Turning { held, grip, .. } => {
                let image = image(held)?;
                Self::Turning {
                    held,
                    grip,
                    oriented: grip.dragged(
                        image.rect,
                        image.oriented?,
                        [drag.from, drag.to],
                        drag.has_shift,
                    ),
                }
            }
            _ => self.clone(),
        })
    }

    /// Where a selected box is shown meanwhile.
    pub fn place_of(&self, rect: Rect, room: Rect) -> Rect {
        match *self {
            Self::Moving { by: [dx, dy], .. } => rect.moved(dx, dy),
            Self::Resizing { moves, .. } => moves.on(rect, room),
            _ => rect,
        }
    }

    /// What letting go does to the document.
    pub(super) fn edit(&self, work: &Workspace) -> Option<Edit> {
        let (content, ids, room) = (work.document.content(), work.selected_ids(), work.room());
        Some(match *self {
            Self::Moving { by, .. } => shape::shift(content, ids, by, room),
            Self::Resizing { moves, .. } => shape::resize(content, ids, moves, room),
            Self::Spanning { rect, purpose: Span::Draw } if !rect.is_empty() => {
                add::new_box(content, rect)
            }
            Self::Cutting(ref line) => cut::at_line(content, &line.ids, line.axis, line.at),
            Self::Aiming { offset, .. } => shape::set_offset(content, ids, |_| offset),
            Self::Turning { held, oriented, .. } => {
                shape::set_oriented(content, &[held], |_| Some(oriented))
            }
            _ => return None,
        })
    }
}

fn snap_for_selection(work: &Workspace, rect: Rect, drag: Drag) -> Snap<'_> {
    Snap::around(work, rect, drag.snaps, |id| work.document.selection.contains(id))
}

fn move_of(work: &Workspace, rect: Rect, drag: Drag) -> [i32; 2] {
    let mut way = drag.to - drag.from;
    // Shift keeps the move straight.
    let still = drag.has_shift.then(|| usize::from(way.x.abs() > way.y.abs()));
    still.into_iter().for_each(|axis| way[axis] = 0.0);
    let moved = rect.moved(way.x.round() as i32, way.y.round() as i32);
    let snap = snap_for_selection(work, moved, drag);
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

fn edge_moves(work: &Workspace, rect: Rect, Handle(sides): Handle, drag: Drag) -> EdgeMoves {
    let way = drag.to - drag.from;
    let moves_by = |distance: &dyn Fn(Axis, bool) -> i32| {
        let of_side = |side| {
            Axis::BOTH.map(
                |axis| if sides[axis as usize] == side { distance(axis, side == 1) } else { 0 },
            )
        };
        EdgeMoves { start: of_side(-1), end: of_side(1) }
    };
    let loose = moves_by(&|axis, _| way[axis as usize].round() as i32).on(rect, work.room());
    let snap = snap_for_selection(work, loose, drag);
    moves_by(&|axis, is_end| {
        let edge = if is_end { axis.span(rect).end } else { axis.span(rect).start };
        snap.edge(loose, axis, edge as f32 + way[axis as usize], is_end) - edge
    })
}

/// The pixels that the drag touches.
fn touched(drag: Drag) -> Rect {
    let ([left, top], [right, bottom]) =
        (pixel_at(drag.from.min(drag.to)), pixel_at(drag.from.max(drag.to)));
    Rect::from_edges(left, top, right + 1, bottom + 1)
}

/// With the select tool, a band that would select nothing draws a box.
fn spanning(work: &Workspace, purpose: Span, drag: Drag) -> Gesture {
    let band = touched(drag);
    let purpose = match (purpose, work.tool) {
        (Span::Select | Span::Draw, Tool::Select)
            if drag.has_shift || work.boxes_in(band).next().is_some() =>
        {
            Span::Select
        }
        (Span::Select | Span::Draw, Tool::Select) => Span::Draw,
        _ => purpose,
    };
    if purpose == Span::Select {
        return Gesture::Spanning { rect: band, purpose };
    }
    let snap = Snap::around(work, band, drag.snaps, |_| false);
    let (low, high) = (drag.from.min(drag.to), drag.from.max(drag.to));
    let rect = Axis::BOTH.into_iter().fold(band, |rect, axis| {
        match snap.edge(band, axis, low[axis as usize], false)
            ..snap.edge(band, axis, high[axis as usize], true)
        {
            span if span.is_empty() => rect,
            span => axis.with_span(rect, span),
        }
    });
    Gesture::Spanning { rect: rect.intersection(work.room()).unwrap_or_default(), purpose }
}

impl Workspace {
    /// The boxes that a rubber band takes. One that the band lies inside is its surroundings.
    pub(super) fn boxes_in(&self, band: Rect) -> impl Iterator<Item = ImageId> {
        let is_taken = move |rect: Rect| rect.overlaps(band) && !rect.encloses(band);
        self.document
            .content()
            .iter()
            .filter(move |(_, image)| is_taken(image.rect))
            .map(|(id, _)| id)
    }
}

impl Cut {
    /// A drag cuts every box that it crosses. A click cuts one across its length, or with Shift along it.
    pub(super) fn along(work: &Workspace, drag: Drag) -> Self {
        let (content, way) = (work.document.content(), (drag.to - drag.from).abs());
        let clicked = boxes_at(work, drag.from)
            .first()
            .and_then(|&id| Some((id, content.get(id)?.rect)))
            .filter(|_| way == Vec2::ZERO);
        let is_upright = clicked
            .map_or(way.y >= way.x, |(_, rect)| (rect.width >= rect.height) != drag.has_shift);
        let axis = if is_upright { Axis::X } else { Axis::Y };
        let stroke = clicked.map_or(touched(drag), |(_, rect)| rect);
        let at = Snap::around(work, stroke, drag.snaps, |_| false).edge(
            stroke,
            axis,
            drag.from[axis as usize],
            false,
        );
        let stroke = axis.line(stroke, at);
        let crossed = content.iter().filter(|(id, image)| {
            image.rect.overlaps(stroke)
                && axis.span(image.rect).start < at
                && clicked.is_none_or(|(only, _)| only == *id)
        });
        Self { axis, at, stroke, ids: crossed.map(|(id, _)| id).collect() }
    }
}
