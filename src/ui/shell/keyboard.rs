//! From keys to commands.

use super::window::Window;
use crate::session::{
    EditAction, ListAction, NamingAction, PreviewAction, ReviewAction, RowClick, SelectAction,
};
use crate::ui::commands::{Command, Outbox, Request};
use crate::ui::panels::{menus, text_field};
use crate::ui::tools::select;
use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};
use std::sync::LazyLock;

/// The key that hides the boxes is being held, and not tapped, after this many seconds.
const HOLD: f64 = 0.3;
/// A field that hasn't been drawn after this many frames is not going to be.
const FRAMES_TO_APPEAR: u8 = 4;

static BINDINGS: LazyLock<Vec<(KeyboardShortcut, Command)>> = LazyLock::new(|| {
    let of_command =
        |command: Command| command.spec().shortcuts.into_iter().map(move |keys| (keys, command));
    menus::all_commands().flat_map(of_command).collect()
});

fn command_for(key: Key, modifiers: Modifiers) -> Option<Command> {
    let bound = |modifiers: Modifiers| {
        let found = BINDINGS
            .iter()
            .find(|(keys, _)| keys.logical_key == key && modifiers.matches_exact(keys.modifiers));
        found.map(|&(_, command)| command)
    };
    // Which signs need Shift depends on the keyboard's layout.
    let is_sign = matches!(key, Key::Plus | Key::Equals | Key::Minus);
    bound(modifiers).or_else(|| bound(Modifiers { shift: false, ..modifiers }).filter(|_| is_sign))
}

fn is_naming(window: &Window) -> bool {
    window.workspace.session().is_some_and(|it| it.naming().run().is_some())
}

fn can_complete(window: &Window) -> bool {
    is_naming(window) && window.workspace.session().is_some_and(|it| it.folder().usage().is_some())
}

#[derive(Default)]
pub struct Keyboard {
    /// All from the last frame, since egui has forgotten them by the time that we see Escape.
    was_focused: bool,
    was_in_menu: bool,
    was_dragging: bool,
    frames_unseen: u8,
}

impl Keyboard {
    /// Takes this frame's shortcuts out of the input, before any widget sees them.
    pub fn read(&mut self, window: &mut Window, out: &mut Outbox) {
        let ctx = window.ctx.clone();
        let is_typing = ctx.text_edit_focused();
        let mut events = ctx.input_mut(|input| std::mem::take(&mut input.events));
        let mut took_key = false;
        events.retain(|event| {
            let request = match event {
                Event::Text(_) => return !std::mem::take(&mut took_key),
                Event::Copy if !is_typing => Request::Run(Command::Copy),
                Event::Cut if !is_typing => Request::Run(Command::Cut),
                Event::Paste(text) if !is_typing => Request::Paste(text.clone()),
                Event::Paste(text) if is_naming(window) && text.trim().contains(['\n', '\t']) => {
                    window.act(NamingAction::PasteNames(text.clone()));
                    return false;
                }
                Event::PasteImage(picture) if !is_typing => Request::PastePicture(picture.clone()),
                &Event::Key { key, pressed: true, repeat, modifiers, .. } => {
                    if key == Key::Tab && modifiers.is_none() && can_complete(window) {
                        window.act(NamingAction::Complete);
                        return false;
                    }
                    if let Some(is_for_widgets) = self.navigate(window, key, modifiers, out) {
                        return is_for_widgets;
                    }
                    let command = command_for(key, modifiers)
                        .filter(|command| !is_typing || command.works_while_typing());
                    match command {
                        // The system sends these as events of their own.
                        None | Some(Command::Cut | Command::Copy | Command::Paste) => return true,
                        Some(command) if repeat && !command.repeats() => return false,
                        Some(Command::ShowBoxes) => {
                            window.shown.peek = Some((key, ctx.time()));
                            Request::Run(Command::ShowBoxes)
                        }
                        Some(command) => Request::Run(command),
                    }
                }
                _ => return true,
            };
            took_key = true;
            out.ask(request);
            false
        });
        ctx.input_mut(|input| input.events = events);
    }

    /// Ends what lasts for as long as a key is down, or a field has the keys.
    pub fn end_held_input(&mut self, window: &mut Window) {
        let ctx = window.ctx.clone();
        let released =
            window.shown.peek.take_if(|(key, _)| !ctx.input(|input| input.key_down(*key)));
        window.shown.hides_boxes ^= released.is_some_and(|(_, since)| ctx.time() - since > HOLD);
        let is_held = ctx.input(|input| input.pointer.any_down() || !input.keys_down.is_empty());
        if !is_held && !ctx.text_edit_focused() {
            window.act(EditAction::EndUndoStep);
        }
        if self.has_left_field(window) {
            window.act(NamingAction::Finish);
        }
    }

    pub fn end_frame(&mut self, ctx: &Context) {
        self.was_focused = ctx.memory(|memory| memory.focused().is_some());
        self.was_dragging = ctx.dragged_id().is_some();
        self.was_in_menu = ctx.any_popup_open();
    }

    fn has_left_field(&mut self, window: &Window) -> bool {
        let frames_unseen = std::mem::take(&mut self.frames_unseen);
        let Some(session) = window.workspace.session() else { return false };
        let Some(typing) = session.naming().typing() else { return false };
        if typing.wants_focus {
            self.frames_unseen = frames_unseen.saturating_add((!session.list().is_busy()).into());
            window.ctx.request_repaint();
            return self.frames_unseen > FRAMES_TO_APPEAR;
        }
        // A job's dialog only borrows the keys, and so does anything during a naming run.
        let keeps_them = session.job().is_some() || session.naming().run().is_some();
        !keeps_them
            && !window.ctx.memory(|it| it.has_focus(text_field::id_of(session, typing.field)))
    }

    /// Enter, Escape and the arrows, where they mean something in the current state. Says whether
    /// the widgets are to see the key as well, or `None` if it may still be a shortcut.
    fn navigate(
        &self,
        window: &mut Window,
        key: Key,
        held: Modifiers,
        out: &mut Outbox,
    ) -> Option<bool> {
        use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Escape};
        let is_typing = window.ctx.text_edit_focused();
        // Someone who tabs through the controls needs these keys for those.
        let is_tabbing = !is_typing && window.ctx.memory(|memory| memory.focused().is_some());
        if !matches!(key, ArrowLeft | ArrowRight | ArrowUp | ArrowDown | Enter | Escape) {
            return None;
        } else if is_tabbing || self.was_in_menu {
            return Some(true);
        }
        let session = window.workspace.session()?;
        let step = if key == ArrowUp || key == Enter && held.shift { -1 } else { 1 };
        match key {
            Escape => self.escape(window),
            Enter | ArrowUp | ArrowDown if is_naming(window) => {
                if key == ArrowDown {
                    window.act(NamingAction::DropSuggestion);
                } else if held.command {
                    window.act(NamingAction::DropStates);
                }
                window.act(NamingAction::Step(step));
            }
            Enter if session.naming().typing().is_some() => {
                window.act(NamingAction::Confirm);
                if window.workspace.session()?.naming().typing().is_none() {
                    window.ctx.memory_mut(|memory| memory.stop_text_input());
                }
            }
            Enter if session.operation().is_some() => window.act(PreviewAction::Apply),
            Enter if !is_typing && session.review().is_some() => window.act(ReviewAction::Accept),
            Enter if !is_typing => out.run(Command::Rename),
            ArrowUp | ArrowDown if session.list().has_focus() && !is_typing && !held.command => {
                let choice = if held.shift { RowClick::Range } else { RowClick::Only };
                window.act(ListAction::Step(step, choice));
            }
            _ => return None,
        }
        // Enter also leaves the number that was being typed.
        Some(key == Enter && is_typing && window.workspace.session()?.naming().typing().is_none())
    }

    /// Handles Escape: cancels the innermost thing that is going on.
    fn escape(&self, window: &mut Window) {
        let Some(session) = window.workspace.session() else { return };
        let was_typing = session.naming().typing().is_some() || self.was_focused;
        let is_editing = !session.has_task();
        if window.shown.toolbox.is_in_gesture() {
            window.cancel_gesture();
        } else if is_editing && self.was_dragging {
            window.act(EditAction::CancelUndoStep);
        } else if !is_editing || was_typing {
            window.act(PreviewAction::Close);
            window.act(NamingAction::EndRun);
            window.act(NamingAction::Cancel);
        } else if window.shown.toolbox.chosen() != &select::TOOL {
            window.shown.toolbox.choose(&select::TOOL);
        } else {
            window.act(SelectAction::Set(Vec::new()));
        }
    }
}
