//! The arrow keys that move and resize boxes: their steps, labels and shortcuts.

use crate::base::language::t;
use egui::{Key, Modifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Direction {
    Left,
    Right,
    Up,
    Down,
}

/// One press of an arrow key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrow {
    direction: Direction,
    is_large: bool,
}

impl Arrow {
    pub fn all() -> impl Iterator<Item = Self> {
        let directions = [Direction::Left, Direction::Right, Direction::Up, Direction::Down];
        [false, true]
            .into_iter()
            .flat_map(move |is_large| directions.map(|direction| Self { direction, is_large }))
    }

    pub fn pixels(self) -> [i32; 2] {
        let length = if self.is_large { 10 } else { 1 };
        [[-length, 0], [length, 0], [0, -length], [0, length]][self.direction as usize]
    }

    /// The label of the command that moves the selection by this arrow.
    pub(super) fn move_label(self) -> &'static str {
        let labels = match self.is_large {
            false => [t("Move Left"), t("Move Right"), t("Move Up"), t("Move Down")],
            true => [
                t("Move Left by 10"),
                t("Move Right by 10"),
                t("Move Up by 10"),
                t("Move Down by 10"),
            ],
        };
        labels[self.direction as usize]
    }

    /// The label of the command that resizes the selection by this arrow.
    pub(super) fn resize_label(self) -> &'static str {
        let labels = match self.is_large {
            false => [t("Narrower"), t("Wider"), t("Shorter"), t("Taller")],
            true => [t("Narrower by 10"), t("Wider by 10"), t("Shorter by 10"), t("Taller by 10")],
        };
        labels[self.direction as usize]
    }

    pub(super) fn key(self, modifiers: Modifiers) -> (Modifiers, Key) {
        let key = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown]
            [self.direction as usize];
        (if self.is_large { modifiers | Modifiers::COMMAND } else { modifiers }, key)
    }
}
