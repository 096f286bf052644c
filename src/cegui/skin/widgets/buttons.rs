//! The looks of buttons, checkboxes and radio buttons.

use super::colours::{disabled_text_on, text_on};
use super::{About, Writer};
use crate::cegui::skin::area::{ALL, NOTHING, Span, WHOLE, pixels, size_of};
use crate::cegui::skin::look::Look;
use crate::cegui::skin::slots::*;

const GAP_BEFORE_TEXT: i32 = 6;

impl Writer<'_> {
    pub(super) fn buttons(&mut self) {
        self.button();
        let comment = "A checkbox. The checked picture is drawn over the unchecked one.";
        self.toggle(
            About { name: "Checkbox", base: ["ToggleButton"; 2], comment },
            [&CHECKBOX, &CHECK_MARK],
        );
        let comment = "A radio button. Those with one parent and one GroupID exclude each other.";
        self.toggle(
            About { name: "RadioButton", base: ["RadioButton", "ToggleButton"], comment },
            [&RADIO, &RADIO_MARK],
        );
    }

    fn button(&mut self) {
        let Some(normal) = self.pieces.normal(&BUTTON) else { return };
        let mut look = Look::new(self.set);
        let art = self.states(&mut look, &BUTTON, &WHOLE, "Stretched");
        look.text(&WHOLE, "CentreAligned");
        for (&state, art) in ALL_STATES.iter().zip(&art) {
            let ground = self.pieces.get(&BUTTON, state).unwrap_or(normal).colour_over(self.ground);
            let colour = if state == SlotState::Disabled {
                disabled_text_on(ground)
            } else {
                text_on(ground)
            };
            let text = look.text_colour(state.word(), colour);
            look.state(state.word(), [art, &text]);
        }
        let comment =
            "A button. Each StateImagery lists the sections that are drawn in that state.";
        self.add(About { name: "Button", base: ["PushButton", "Button"], comment }, look, false);
    }

    fn toggle(&mut self, about: About, [unchecked, checked]: [&Slot; 2]) {
        let has_mark = self.has_both([unchecked, checked]);
        let Some(piece) = self.pieces.normal(unchecked) else { return };
        let mut look = Look::new(self.set);
        let across =
            if piece.only_image().is_some() { ALL } else { Span::Centred(size_of(piece, 1)) };
        let area = [Span::Sized(NOTHING, size_of(piece, 0)), across];
        let boxes = self.states(&mut look, unchecked, &area, "CentreAligned");
        let marks = match has_mark {
            true => self.states(&mut look, checked, &area, "CentreAligned"),
            false => {
                look.text_colour("Mark", text_on(piece.colour_over(self.ground)));
                vec![look.character("Mark", 'x', &area, "Mark"); ALL_STATES.len()]
            }
        };
        look.text(
            &[Span::Inset(size_of(piece, 0).plus(pixels(GAP_BEFORE_TEXT)), NOTHING), ALL],
            "LeftAligned",
        );
        let enabled = look.text_colour("Normal", text_on(self.ground));
        let disabled = look.text_colour("Disabled", disabled_text_on(self.ground));
        for (at, &state) in ALL_STATES.iter().enumerate() {
            let text = if state == SlotState::Disabled { &disabled } else { &enabled };
            look.state(state.word(), [&boxes[at], text]);
            look.state(&format!("Selected{}", state.word()), [&boxes[at], &marks[at], text]);
        }
        self.add(about, look, !has_mark);
    }

    /// A button with no text, which is part of another widget.
    pub(super) fn plain_button(&self, look: &mut Look, slot: &Slot, formatting: &str) {
        for (state, art) in ALL_STATES.iter().zip(&self.states(look, slot, &WHOLE, formatting)) {
            look.state(state.word(), [art]);
        }
    }
}
