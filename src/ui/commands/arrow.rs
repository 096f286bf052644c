use crate::base::language::tr;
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

    pub(super) fn label(self, words: [&str; 4]) -> String {
        let label = words[self.direction as usize];
        if self.is_large { tr!("{label} by 10", label) } else { label.into() }
    }

    pub(super) fn key(self, modifiers: Modifiers) -> (Modifiers, Key) {
        let key = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown]
            [self.direction as usize];
        (if self.is_large { modifiers | Modifiers::COMMAND } else { modifiers }, key)
    }
}
