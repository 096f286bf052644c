//! From the pointer to gestures, and from their ends to edits and selections.

use super::gesture::{Cut, Drag, Gesture, Span};
use super::target::{Target, boxes_at};
use super::view::pixel_at;
use crate::document::edits::add;
use crate::document::edits::redetect::Scope;
use crate::texture::Background;
use crate::ui::command::Command;
use crate::ui::editor::{Request, Shared};
use crate::ui::recipe::Recipe;
use crate::ui::workspace::{Mode, Tool, Workspace};
use egui::{
    CursorIcon, Event, InputState, Key, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2,
    Response, Vec2,
};

/// A press that strays no further than this many points is a click.
const CLICK_SLACK: f32 = 3.0;
const POINTS_PER_LINE: f32 = 40.0;

pub fn read(response: &Response, work: &mut Workspace, shared: &mut Shared) {
    let (ctx, is_over) = (&response.ctx, response.hovered());
    let (pointer, modifiers, has_space) =
        ctx.input(|input| (input.pointer.clone(), input.modifiers, input.key_down(Key::Space)));
    let pans = has_space && !ctx.text_edit_focused();
    let Some(screen) = pointer.latest_pos() else {
        (work.pointer.1, work.target) = (false, Target::Nothing);
        if !pointer.any_down() {
            work.gesture = Gesture::Ready;
        }
        return;
    };
    if is_over {
        ctx.input(|input| scroll(input, work, screen));
    }
    if is_over && work.gesture.is_ready() && pointer.any_pressed() && !ctx.any_popup_open() {
        work.pressed_at = work.view.texture_from_screen(pointer.press_origin().unwrap_or(screen));
        match () {
            () if pans || pointer.button_pressed(PointerButton::Middle) => {
                work.gesture = Gesture::Panning
            }
            () if pointer.primary_pressed() => press(work, modifiers.shift),
            () => select_for_menu(work),
        }
    }
    if work.gesture == Gesture::Panning {
        let grabbed = work.view.screen_from_texture(work.pressed_at);
        work.view.pan((screen - grabbed).round());
    } else if !matches!(work.gesture, Gesture::Ready | Gesture::Cancelled)
        && !response.rect.contains(screen)
    {
        // Dragging past the edge scrolls, the faster the further.
        let beyond = response.rect.clamp(screen) - screen;
        work.view.pan(
            beyond.clamp(Vec2::splat(-80.0), Vec2::splat(80.0))
                * 10.0
                * ctx.input(|input| input.stable_dt).min(0.05),
        );
        ctx.request_repaint();
    }

    let to = work.view.texture_from_screen(screen);
    let snaps = shared.prefs.current.snaps && !modifiers.command && !modifiers.alt;
    let drag = Drag { from: work.pressed_at, to, snaps, has_shift: modifiers.shift };
    follow(work, drag);
    if !work.gesture.is_ready() && !pointer.any_down() {
        release(work, shared, drag, pointer.button_double_clicked(PointerButton::Primary));
        // The panels were drawn before this change.
        ctx.request_repaint();
    }
    work.pointer = (if is_over { to } else { work.pointer.0 }, is_over);
    if work.gesture.is_ready() {
        work.target = if is_over { Target::at(work, to) } else { Target::Nothing };
    }
    let aims_knife = is_over
        && work.gesture.is_ready()
        && work.tool == Tool::Knife
        && matches!(work.mode, Mode::Editing);
    work.knife = aims_knife.then(|| Cut::along(work, Drag { from: to, ..drag }));
    match work.gesture {
        Gesture::Panning => ctx.set_cursor_icon(CursorIcon::Grabbing),
        Gesture::Ready if !is_over => {}
        Gesture::Ready if pans => ctx.set_cursor_icon(CursorIcon::Grab),
        _ => ctx.set_cursor_icon(work.target.cursor(work)),
    }
}

/// A wheel zooms. A touchpad scrolls, and zooms by pinching.
fn scroll(input: &InputState, work: &mut Workspace, screen: Pos2) {
    let view = &mut work.view;
    for event in &input.events {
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

fn press(work: &mut Workspace, has_shift: bool) {
    (work.message, work.list.has_keys) = (None, false);
    let target = Target::at(work, work.pressed_at);
    let selects = !has_shift
        && !matches!(work.mode, Mode::Previewing(_))
        && !matches!(work.tool, Tool::Draw | Tool::Knife);
    if let Target::Box(id) = target
        && selects
        && !is_on_selection(work)
    {
        work.document.selection.set([id]);
    }
    (work.gesture, work.target) = (Gesture::Pressed(target), target);
}

/// Whether the press was on a selected box, also one that lies under another.
fn is_on_selection(work: &Workspace) -> bool {
    let ([x, y], stack) = (pixel_at(work.pressed_at), boxes_at(work, work.pressed_at));
    let mut stack = work.document.content().some(&stack).enumerate();
    stack.any(|(depth, (id, image))| {
        work.document.selection.contains(id) && (depth == 0 || image.rect.contains(x, y))
    })
}

fn select_for_menu(work: &mut Workspace) {
    if let Some(&id) = boxes_at(work, work.pressed_at).first()
        && !is_on_selection(work)
    {
        work.document.selection.set([id]);
    }
}

fn follow(work: &mut Workspace, drag: Drag) {
    if let Gesture::Pressed(target) = work.gesture {
        let has_strayed = drag.from.distance(drag.to) * work.view.scale() > CLICK_SLACK;
        if has_strayed || matches!(target, Target::HotSpot(_)) && work.tool == Tool::HotSpot {
            work.gesture = Gesture::start(work, target, drag);
        }
    }
    work.gesture = work.gesture.following(work, drag).unwrap_or(Gesture::Cancelled);
    if let (&Gesture::Guiding { held, axis, is_end, .. }, Mode::Previewing(Recipe::Frame(framing))) =
        (&work.gesture, &mut work.mode)
        && let Some(image) = work.document.content().get(held)
    {
        framing.move_guide(image.rect, axis, is_end, drag.to[axis as usize].round() as i32);
        if drag.has_shift {
            framing.mirror_guide(image.rect, axis, is_end);
        }
    }
}

fn release(work: &mut Workspace, shared: &mut Shared, drag: Drag, is_double: bool) {
    match std::mem::replace(&mut work.gesture, Gesture::Ready) {
        Gesture::Pressed(_) => click(work, shared, Drag { to: drag.from, ..drag }, is_double),
        Gesture::Spanning { rect, purpose: Span::Select } => {
            let taken: Vec<_> = work.boxes_in(rect).collect();
            if !drag.has_shift {
                work.document.selection.clear();
            }
            work.document.selection.add(taken);
        }
        Gesture::Spanning { rect, purpose: Span::DetectIn } if !rect.is_empty() => {
            work.detection().scope = Scope::Area(rect)
        }
        gesture => _ = gesture.edit(work).map(|edit| work.apply(edit)),
    }
}

fn click(work: &mut Workspace, shared: &mut Shared, drag: Drag, is_double: bool) {
    let [x, y] = pixel_at(drag.from);
    if let Mode::Previewing(recipe) = &mut work.mode {
        let art =
            work.sheet.as_ref().map(|sheet| &sheet.art).filter(|art| art.bounds().contains(x, y));
        if let (Recipe::Detect(detection), Some(art)) = (recipe, art)
            && std::mem::take(&mut detection.is_picking)
        {
            let [r, g, b, _] = art.texture.pixel(x, y);
            detection.settings.background = Background::Colour([r, g, b]);
        }
        return;
    }
    let was_alone = |work: &Workspace, id| work.selected_ids() == [id];
    match (Target::beneath_handles(work, drag.from), work.tool) {
        (_, Tool::Knife) => {
            _ = Gesture::Cutting(Cut::along(work, drag)).edit(work).map(|edit| work.apply(edit))
        }
        (Target::Box(id), _) if drag.has_shift => work.document.selection.toggle(id),
        // egui counts any two quick clicks as a double one, wherever they were.
        (Target::Box(id), Tool::Select)
            if is_double && work.last_clicked == Some(id) && was_alone(work, id) =>
        {
            shared.run(Command::Rename)
        }
        (Target::Box(id), _) => {
            work.document.selection.set([id]);
            work.last_clicked = Some(id);
        }
        (Target::Art, Tool::Select | Tool::Draw) => {
            let Some(art) = work.art().cloned() else { return };
            let (content, settings) = (work.document.content().clone(), work.settings.clone());
            shared.ask(Request::Compute(Box::new(move |progress| {
                add::box_art_at(&content, &art, &settings, [x, y], progress)
            })));
        }
        _ if drag.has_shift || matches!(work.target, Target::Handle(..) | Target::Grip(..)) => {}
        _ => work.document.selection.clear(),
    }
}
