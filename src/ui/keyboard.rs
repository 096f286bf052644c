//! From keys to commands.

use super::command::Command;
use super::editor::{Request, Shared};
use super::workspace::{Mode, Tool, Workspace};
use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};
use std::sync::LazyLock;

static BINDINGS: LazyLock<Vec<(KeyboardShortcut, Command)>> = LazyLock::new(|| {
    let of_command =
        |command: Command| command.spec().shortcuts.into_iter().map(move |keys| (keys, command));
    Command::all().flat_map(of_command).collect()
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

/// Takes this frame's shortcuts out of the input, before any widget sees them.
pub fn read(ctx: &Context, mut work: Option<&mut Workspace>, shared: &mut Shared) {
    let is_typing = ctx.text_edit_focused();
    // Someone who tabs through the controls needs the arrows, Space and Enter for those.
    let is_tabbing = !is_typing && ctx.memory(|memory| memory.focused().is_some());
    let is_in_menu = ctx.any_popup_open();
    let mut events = ctx.input_mut(|input| std::mem::take(&mut input.events));
    let mut took_key = false;
    events.retain(|event| {
        let request = match event {
            Event::Text(_) => return !std::mem::take(&mut took_key),
            Event::Copy if !is_typing => Request::Run(Command::Copy),
            Event::Cut if !is_typing => Request::Run(Command::Cut),
            Event::Paste(text) if !is_typing => Request::Paste(text.clone()),
            &Event::Key { key, pressed: true, repeat, modifiers, .. } => {
                let is_navigation = matches!(
                    key,
                    Key::ArrowLeft
                        | Key::ArrowRight
                        | Key::ArrowUp
                        | Key::ArrowDown
                        | Key::Enter
                        | Key::Escape
                );
                if is_navigation && (is_tabbing || is_in_menu) {
                    return true;
                }
                if let Some(work) = work.as_deref_mut()
                    && is_navigation
                    && navigate(ctx, key, modifiers, work, shared)
                {
                    return key == Key::Enter && work.typing.is_none() && is_typing;
                }
                let command = command_for(key, modifiers)
                    .filter(|command| !is_typing || command.works_while_typing());
                match command {
                    // The system sends these as events of their own.
                    None | Some(Command::Cut | Command::Copy | Command::Paste) => return true,
                    Some(command) if repeat && !command.repeats() => return false,
                    Some(command) => Request::Run(command),
                }
            }
            _ => return true,
        };
        took_key = true;
        shared.ask(request);
        false
    });
    ctx.input_mut(|input| input.events = events);
}

/// Enter, Escape and the arrows, where they mean something in the current state.
fn navigate(
    ctx: &Context,
    key: Key,
    modifiers: Modifiers,
    work: &mut Workspace,
    shared: &mut Shared,
) -> bool {
    let is_naming = matches!(work.mode, Mode::Naming(_));
    let is_typing = ctx.text_edit_focused();
    match key {
        Key::Escape => escape(work, shared),
        Key::Enter if is_naming => work.step_naming(if modifiers.shift { -1 } else { 1 }),
        Key::ArrowUp if is_naming => work.step_naming(-1),
        Key::ArrowDown if is_naming => work.step_naming(1),
        Key::Enter if work.typing.is_some() => work.confirm_typing(ctx),
        Key::Enter if matches!(work.mode, Mode::Previewing(_)) => shared.ask(Request::ApplyPreview),
        Key::Enter if !is_typing && work.review.is_some() => work.accept_review(),
        Key::Enter if !is_typing => shared.run(Command::Rename),
        Key::ArrowUp | Key::ArrowDown if work.list.has_keys && !is_typing && !modifiers.command => {
            work.step_through_list(if key == Key::ArrowUp { -1 } else { 1 }, modifiers.shift);
        }
        _ => return false,
    }
    true
}

/// Backs out of one thing: the innermost that is going on.
fn escape(work: &mut Workspace, shared: &Shared) {
    let was_typing = work.typing.take().is_some() || shared.was_focused;
    if work.gesture.cancel(&mut work.mode) {
    } else if !matches!(work.mode, Mode::Editing) {
        work.mode = Mode::Editing;
    } else if was_typing {
    } else if work.tool != Tool::Select {
        work.tool = Tool::Select;
    } else {
        work.document.selection.clear();
    }
}
