//! The `Tool` trait: pointer events in; actions, overlays and a hint out.

use crate::base::language::tr;
use crate::geometry::Rect;
use crate::session::Action;
use crate::ui::canvas::{Marks, Scene, Target, pixel_at};
use crate::ui::look::icons::Icon;
use egui::{CursorIcon, Key, Pos2};

/// How near the pointer must be to a line or a mark, in points.
pub const REACH: f32 = 6.0;

/// A state machine that never changes the document itself. A gesture is worked out from where it
/// began, and becomes one action when it ends.
pub trait Tool {
    fn handle(&mut self, event: Event, pointer: Pointer, scene: Scene<'_>) -> Option<Action>;

    /// Asked in every frame. `pointer` is `None` while that is off the canvas and at rest.
    fn feedback(&self, pointer: Option<Pointer>, scene: Scene<'_>) -> Feedback;
}

/// A press ends in a click, or goes on as drags that end in a drop. A cancel can end either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Press,
    Click {
        is_double: bool,
    },
    Drag,
    Drop,
    /// Escape, or a command.
    Cancel,
}

/// The pointer's way over the texture since the press. With no button down, both ends are where it is.
#[derive(Clone, Copy, Default)]
pub struct Pointer {
    pub from: Pos2,
    pub to: Pos2,
    /// What is at `from`.
    pub target: Target,
    /// Snapping is on, and neither Ctrl nor Alt is held.
    pub snaps: bool,
    pub has_shift: bool,
}

impl Pointer {
    /// The pixels that its way spans.
    pub fn touched(self) -> Rect {
        let ([left, top], [right, bottom]) =
            (pixel_at(self.from.min(self.to)), pixel_at(self.from.max(self.to)));
        Rect::from_edges(left, top, right + 1, bottom + 1)
    }
}

#[derive(Default)]
pub struct Feedback {
    pub marks: Marks,
    /// For the status line.
    pub hint: String,
    pub cursor: CursorIcon,
}

impl Feedback {
    pub fn new(hint: impl Into<String>, cursor: CursorIcon) -> Self {
        Self { marks: Marks::default(), hint: hint.into(), cursor }
    }

    pub fn with(self, marks: Marks) -> Self {
        Self { marks, ..self }
    }
}

/// A tool that the user can choose.
#[derive(Debug)]
pub struct ToolSpec {
    pub label: &'static str,
    /// On the toolbar.
    pub caption: &'static str,
    pub help: &'static str,
    pub key: Key,
    pub icon: Icon,
    pub(super) new: fn() -> Box<dyn Tool>,
}

impl PartialEq for ToolSpec {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for ToolSpec {}

/// A box's size and position, for a hint.
pub fn numbers(Rect { x, y, width, height }: Rect) -> String {
    tr!("{width} × {height} at {x}, {y}.", width, height, x, y)
}
