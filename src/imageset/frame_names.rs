//! Names that say which part of a stretchable frame an image is.

use std::ops::Range;

/// A name, cut round the words for the part: `Button`, `Left` and `Normal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PartName<'a> {
    pub before: &'a str,
    pub words: &'a str,
    pub after: &'a str,
    /// The column and the row, each from 0 to 2.
    pub place: [u8; 2],
}

/// They may follow the words for the place, and say nothing more.
const FILLERS: [&str; 4] = ["edge", "corner", "border", "side"];

impl<'a> PartName<'a> {
    /// By the last such words in `name`.
    pub fn of(name: &'a str) -> Option<Self> {
        let words = words_of(name);
        let word = |at: usize| Some(&name[words.get(at)?.clone()]);
        let is_last = |at: usize| at + 1 == words.len();
        let (last, [mut column, mut row]) = (0..words.len()).rev().find_map(|at| {
            let place = spelled_out(word(at)?)
                .or_else(|| initials(word(at)?).filter(|_| is_last(at) && at > 0));
            Some((at, place?))
        })?;
        let mut first = last;
        // `TopLeft` and `MiddleLeft` are one place each, and `LeftRight` is none.
        if let Some([other_column, other_row]) =
            last.checked_sub(1).and_then(|at| spelled_out(word(at)?))
            && (column == 1 || other_column == 1)
            && (row == 1 || other_row == 1)
        {
            (first, column, row) = (last - 1, column + other_column - 1, row + other_row - 1);
        }
        let is_filler = |word: &str| FILLERS.iter().any(|it| it.eq_ignore_ascii_case(word));
        let (start, end) = (
            words[first].start,
            words[last + usize::from(word(last + 1).is_some_and(is_filler))].end,
        );
        Some(Self {
            before: &name[..start],
            words: &name[start..end],
            after: &name[end..],
            place: [column, row],
        })
    }

    /// The same for all parts of one frame.
    pub fn stem(self) -> (&'a str, &'a str) {
        (self.before, self.after)
    }
}

fn spelled_out(word: &str) -> Option<[u8; 2]> {
    let places = [
        ("left", [0, 1]),
        ("right", [2, 1]),
        ("top", [1, 0]),
        ("bottom", [1, 2]),
        ("centre", [1, 1]),
        ("center", [1, 1]),
        ("middle", [1, 1]),
        ("mid", [1, 1]),
    ];
    places.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(word)).map(|(_, place)| place)
}

fn initials(word: &str) -> Option<[u8; 2]> {
    let row = |letter: u8| b"TMB".iter().position(|it| it.eq_ignore_ascii_case(&letter));
    let column = |letter: u8| b"LCR".iter().position(|it| it.eq_ignore_ascii_case(&letter));
    let place = match *word.as_bytes() {
        [letter] => row(letter).map(|row| [1, row]).or(column(letter).map(|column| [column, 1]))?,
        [first, b'M' | b'm'] => [1, row(first)?],
        [first, second] => row(first)
            .zip(column(second))
            .or(row(second).zip(column(first)))
            .map(|(row, column)| [column, row])?,
        _ => return None,
    };
    Some(place.map(|it| it as u8))
}

/// The runs of letters, cut where a capital starts a word: `HTMLTopLeft_2` has three, and `2`.
fn words_of(name: &str) -> Vec<Range<usize>> {
    let bytes = name.as_bytes();
    let mut words = Vec::<Range<usize>>::new();
    for (at, &byte) in bytes.iter().enumerate().filter(|(_, byte)| byte.is_ascii_alphanumeric()) {
        let previous = bytes[at.saturating_sub(1)];
        let starts_word = byte.is_ascii_digit() != previous.is_ascii_digit()
            || byte.is_ascii_uppercase()
                && (previous.is_ascii_lowercase()
                    || bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase));
        match words.last_mut() {
            Some(word) if word.end == at && !starts_word => word.end += 1,
            _ => words.push(at..at + 1),
        }
    }
    words
}
