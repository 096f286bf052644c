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
    /// Each way to read `name`. Only the other names tell whether `PanelTopLeft` is a corner of
    /// `Panel` or the left of `PanelTop`.
    pub fn readings(name: &'a str) -> Vec<Self> {
        let cut = |span: Range<usize>, place| Self {
            before: &name[..span.start],
            words: &name[span.clone()],
            after: &name[span.end..],
            place,
        };
        let words = words_of(name);
        let word = |at: usize| Some(&name[words.get(at)?.clone()]);
        let is_filler = |word: &str| FILLERS.iter().any(|it| it.eq_ignore_ascii_case(word));
        let mut readings = Vec::new();
        for (at, [column, row]) in
            (0..words.len()).filter_map(|at| Some((at, spelled_out(word(at)?)?)))
        {
            let end = words[at + usize::from(word(at + 1).is_some_and(is_filler))].end;
            readings.push(cut(words[at].start..end, [column, row]));
            // `TopLeft` and `MiddleLeft` are one place each, and `LeftRight` is none.
            if let Some([other_column, other_row]) =
                at.checked_sub(1).and_then(|at| spelled_out(word(at)?))
                && (column == 1 || other_column == 1)
                && (row == 1 || other_row == 1)
            {
                readings.push(cut(
                    words[at - 1].start..end,
                    [column + other_column - 1, row + other_row - 1],
                ));
            }
        }
        if let Some(last) = words.last().filter(|last| last.end == name.len()) {
            for start in (last.start.max(last.end.saturating_sub(2))..last.end).filter(|&at| at > 0)
            {
                let stands_out =
                    start == last.start || name[start..].bytes().all(|it| it.is_ascii_uppercase());
                readings.extend(
                    initials(&name[start..])
                        .filter(|_| stands_out)
                        .map(|it| cut(start..last.end, it)),
                );
            }
        }
        readings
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
        ("backdrop", [1, 1]),
        ("background", [1, 1]),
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
