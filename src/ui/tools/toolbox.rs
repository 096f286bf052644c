//! The active tool, and turning pointer input into its events.

use super::baselines::Baselines;
use super::detect_area::DetectArea;
use super::frame_guides::FrameGuides;
use super::key_picker::KeyPicker;
use super::passive::Passive;
use super::tool::{Event, Feedback, Pointer, Tool, ToolSpec};
use super::{picking, select};
use crate::session::{Action, ListAction, Operation, Session};
use crate::ui::canvas::{Scene, Target, View, handle_wheel};
use egui::{CursorIcon, Key, PointerButton, Pos2, Response, Vec2};
use std::mem::{Discriminant, discriminant};

/// A press that strays no further than this many points is a click.
const DRAG_THRESHOLD: f32 = 3.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Button {
    Up,
    /// This may still be a click.
    Pressed,
    Dragging,
    Panning,
    /// The gesture was given up, and the button is still down.
    Cancelled,
}

pub struct Toolbox {
    chosen: &'static ToolSpec,
    /// The chosen one, or that of the operation that is being previewed.
    tool: Box<dyn Tool>,
    made_for: (&'static ToolSpec, Option<Discriminant<Operation>>),
    button: Button,
    /// It keeps its last place when it leaves the canvas.
    pointer: Pointer,
    is_over: bool,
    feedback: Feedback,
}

impl Default for Toolbox {
    fn default() -> Self {
        let chosen = &select::TOOL;
        Self {
            chosen,
            tool: (chosen.new)(),
            made_for: (chosen, None),
            button: Button::Up,
            pointer: Pointer::default(),
            is_over: false,
            feedback: Feedback::default(),
        }
    }
}

impl Toolbox {
    pub fn chosen(&self) -> &'static ToolSpec {
        self.chosen
    }

    pub fn choose(&mut self, tool: &'static ToolSpec) {
        self.chosen = tool;
    }

    pub fn feedback(&self) -> &Feedback {
        &self.feedback
    }

    pub fn is_idle(&self) -> bool {
        self.button == Button::Up
    }

    /// Whether there is anything to cancel.
    pub fn is_in_gesture(&self) -> bool {
        !matches!(self.button, Button::Up | Button::Cancelled)
    }

    /// The last place of the pointer on the texture, and whether it is still there.
    pub fn pointer(&self) -> (Pos2, bool) {
        (self.pointer.to, self.is_over)
    }

    pub fn cancel(&mut self, scene: Scene<'_>) -> Option<Action> {
        self.is_in_gesture().then(|| self.button = Button::Cancelled)?;
        self.tool.handle(Event::Cancel, self.pointer, scene)
    }

    /// Forgets any gesture, for a tab that goes out of sight.
    pub fn reset(&mut self) {
        *self = Self { chosen: self.chosen, ..Self::default() };
    }

    /// Moves the view, or gives the tool this frame's events.
    pub fn read(
        &mut self,
        canvas: &Response,
        session: &Session,
        view: &mut View,
        snaps: bool,
    ) -> Vec<Action> {
        self.switch_tool(session);
        let ctx = &canvas.ctx;
        let (mouse, held) = ctx.input(|input| (input.pointer.clone(), input.modifiers));
        self.is_over = canvas.hovered();
        let Some(screen) = mouse.latest_pos() else {
            let is_released = !mouse.any_down();
            let action = is_released.then(|| self.cancel(Scene { session, view })).flatten();
            self.button = if is_released { Button::Up } else { self.button };
            return action.into_iter().collect();
        };
        if self.is_over {
            ctx.input(|input| handle_wheel(&input.events, view, screen));
        }
        self.pan_with_pointer(canvas, view, screen);
        let scene = Scene { session, view };
        self.pointer.snaps = snaps && !held.command && !held.alt;
        self.pointer.has_shift = held.shift;
        if self.is_idle() && !self.is_over {
            return Vec::new();
        }
        self.pointer.to = view.texture_from_screen(screen);
        let mut actions = Vec::new();
        if self.is_idle() {
            let is_pressed = mouse.any_pressed() && !ctx.any_popup_open();
            let origin = mouse.press_origin().filter(|_| is_pressed).unwrap_or(screen);
            self.pointer.from = view.texture_from_screen(origin);
            self.pointer.target = scene.target_at(self.pointer.from);
            match () {
                () if !is_pressed => {}
                () if wants_to_pan(ctx) || mouse.button_pressed(PointerButton::Middle) => {
                    self.button = Button::Panning
                }
                () if mouse.primary_pressed() => {
                    self.button = Button::Pressed;
                    actions.push(ListAction::Leave.into());
                    actions.extend(self.tool.handle(Event::Press, self.pointer, scene));
                    // What follows must see the selection that the press has made.
                    ctx.request_repaint();
                    return actions;
                }
                () => actions.extend(picking::for_menu(self.pointer, scene)),
            }
        }
        let has_moved = self.pointer.from.distance(self.pointer.to) * view.scale() > DRAG_THRESHOLD;
        if self.button == Button::Dragging || self.button == Button::Pressed && has_moved {
            self.button = Button::Dragging;
            actions.extend(self.tool.handle(Event::Drag, self.pointer, scene));
        }
        if !self.is_idle() && !mouse.any_down() {
            actions
                .extend(self.release(scene, mouse.button_double_clicked(PointerButton::Primary)));
        }
        actions
    }

    /// Call once the actions from `read` have been done.
    pub fn update_feedback(&mut self, ctx: &egui::Context, scene: Scene<'_>) {
        self.switch_tool(scene.session);
        let pointer = Some(self.pointer).filter(|_| self.is_over || self.is_in_gesture());
        // Dropped boxes stay where they are shown until their edit has been worked out.
        if !(self.is_idle() && scene.session.job().is_some()) {
            self.feedback = self.tool.feedback(pointer, scene);
        }
        self.feedback.marks.hovered = match (pointer, self.button) {
            (Some(Pointer { target: Target::Box(id), .. }), Button::Up | Button::Pressed) => {
                Some(id)
            }
            _ => None,
        };
        match self.button {
            Button::Panning => ctx.set_cursor_icon(CursorIcon::Grabbing),
            Button::Up if !self.is_over => {}
            Button::Up if wants_to_pan(ctx) => ctx.set_cursor_icon(CursorIcon::Grab),
            _ => ctx.set_cursor_icon(self.feedback.cursor),
        }
    }

    fn release(&mut self, scene: Scene<'_>, is_double: bool) -> Option<Action> {
        let pointer = self.pointer;
        self.pointer = Pointer { from: pointer.to, target: Target::Nothing, ..pointer };
        match std::mem::replace(&mut self.button, Button::Up) {
            Button::Pressed => {
                let pointer = Pointer { to: pointer.from, ..pointer };
                self.tool.handle(Event::Click { is_double }, pointer, scene)
            }
            Button::Dragging => self.tool.handle(Event::Drop, pointer, scene),
            Button::Up | Button::Panning | Button::Cancelled => None,
        }
    }

    fn pan_with_pointer(&self, canvas: &Response, view: &mut View, screen: Pos2) {
        if self.button == Button::Panning {
            view.pan((screen - view.screen_from_texture(self.pointer.from)).round());
        } else if self.is_in_gesture() && !canvas.rect.contains(screen) {
            // Dragging past the edge scrolls, the faster the further.
            let beyond = canvas.rect.clamp(screen) - screen;
            let seconds = canvas.ctx.input(|input| input.stable_dt).min(0.05);
            view.pan(beyond.clamp(Vec2::splat(-80.0), Vec2::splat(80.0)) * 10.0 * seconds);
            canvas.ctx.request_repaint();
        }
    }

    fn switch_tool(&mut self, session: &Session) {
        let wanted = (self.chosen, session.operation().map(discriminant));
        if std::mem::replace(&mut self.made_for, wanted) == wanted {
            return;
        }
        self.tool = match session.operation() {
            None => (self.chosen.new)(),
            Some(Operation::Detect(_)) => Box::new(DetectArea::default()),
            Some(Operation::Slice(_)) => Box::new(FrameGuides::default()),
            Some(Operation::Font(_)) => Box::new(Baselines::default()),
            Some(Operation::KeyOut(_)) => Box::new(KeyPicker),
            Some(_) => Box::new(Passive),
        };
        if matches!(self.button, Button::Pressed | Button::Dragging) {
            self.button = Button::Cancelled;
        }
    }
}

fn wants_to_pan(ctx: &egui::Context) -> bool {
    ctx.input(|input| input.key_down(Key::Space)) && !ctx.text_edit_focused()
}
