//! Spreading input events over frames, so that none is lost when a frame is slow.
//!
//! egui gives a frame all the events since the last one. A quick "sword", Enter, "shield" would
//! then land in one field, because the next field exists only in the next frame.

use egui::{Event, ImeEvent, Key};
use std::collections::VecDeque;

#[derive(Default)]
pub struct Pacer {
    backlog: VecDeque<Event>,
    /// An input method is putting a word together. Some pass on the Enter or Escape that ends that.
    is_composing: bool,
}

impl Pacer {
    /// Leaves in `events` what this frame should see, and keeps the rest.
    pub fn pace(&mut self, events: &mut Vec<Event>, is_ready: bool, is_typing: bool) {
        self.is_composing &= is_typing;
        for event in events.drain(..) {
            if let Event::Ime(event) = &event {
                self.is_composing =
                    matches!(event, ImeEvent::Preedit { text, .. } if !text.is_empty());
            }
            if !(self.is_composing && matches!(event, Event::Key { pressed: true, .. })) {
                self.backlog.push_back(event);
            }
        }
        while let Some(event) = self.backlog.front().filter(|_| is_ready) {
            if may_move_focus(event, is_typing) {
                if events.is_empty() {
                    events.extend(self.backlog.pop_front());
                    // A key's own character stays with it, so that a shortcut can swallow it.
                    events.extend(self.backlog.pop_front_if(|next| matches!(next, Event::Text(_))));
                }
                return;
            }
            events.extend(self.backlog.pop_front());
        }
    }

    pub fn has_backlog(&self) -> bool {
        !self.backlog.is_empty()
    }
}

/// Whether what follows the event may go to another widget because of it.
fn may_move_focus(event: &Event, is_typing: bool) -> bool {
    match event {
        Event::Key { pressed: true, repeat: false, key, modifiers, .. } => {
            let leaves_field = matches!(
                key,
                Key::Enter | Key::Tab | Key::Escape | Key::ArrowUp | Key::ArrowDown | Key::F2
            );
            !is_typing || leaves_field || modifiers.command
        }
        Event::PointerButton { .. } | Event::Copy | Event::Cut | Event::Paste(_) => true,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_on_either_side_of_enter_goes_to_different_frames() {
        let text = |text: &str| Event::Text(text.into());
        let enter = Event::Key {
            key: Key::Enter,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Default::default(),
        };
        let (mut pacer, mut events) = (
            Pacer::default(),
            vec![text("a"), text("b"), enter.clone(), Event::PointerGone, text("c")],
        );
        pacer.pace(&mut events, false, true);
        assert_eq!(events, []);
        for expected in
            [vec![text("a"), text("b")], vec![enter], vec![Event::PointerGone, text("c")]]
        {
            pacer.pace(&mut events, true, true);
            assert_eq!(std::mem::take(&mut events), expected);
        }
        assert!(!pacer.has_backlog());
    }
}
