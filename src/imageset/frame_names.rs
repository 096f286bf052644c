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
    /// Its words more often mean something else, as in `ArrowUp` and `ProgressFill`.
    pub is_ambiguous: bool,
}

/// They may follow the words for the place, and say nothing more.
const FILLERS: [&str; 6] = ["edge", "corner", "border", "side", "end", "cap"];

/// A word for a place, its column and row, and whether it is ambiguous.
const PLACES: [(&str, [u8; 2], bool); 30] = [
    ("left", [0, 1], false),
    ("right", [2, 1], false),
    ("top", [1, 0], false),
    ("upper", [1, 0], false),
    ("bottom", [1, 2], false),
    ("bot", [1, 2], false),
    ("btm", [1, 2], false),
    ("lower", [1, 2], false),
    ("centre", [1, 1], false),
    ("center", [1, 1], false),
    ("middle", [1, 1], false),
    ("mid", [1, 1], false),
    ("backdrop", [1, 1], false),
    ("background", [1, 1], false),
    ("fill", [1, 1], true),
    ("body", [1, 1], true),
    ("up", [1, 0], true),
    ("down", [1, 2], true),
    ("north", [1, 0], true),
    ("south", [1, 2], true),
    ("west", [0, 1], true),
    ("east", [2, 1], true),
    ("n", [1, 0], true),
    ("s", [1, 2], true),
    ("w", [0, 1], true),
    ("e", [2, 1], true),
    ("nw", [0, 0], true),
    ("ne", [2, 0], true),
    ("sw", [0, 2], true),
    ("se", [2, 2], true),
];

#[derive(Clone, Copy)]
struct Place {
    at: [u8; 2],
    is_ambiguous: bool,
}

impl Place {
    /// `TopLeft` and `MiddleLeft` are one place each, and `LeftRight` is none.
    fn and(self, other: Self) -> Option<Self> {
        let along = |axis: usize| {
            let (own, other) = (self.at[axis], other.at[axis]);
            (own == 1 || other == 1).then(|| own + other - 1)
        };
        let is_ambiguous = self.is_ambiguous || other.is_ambiguous;
        Some(Self { at: [along(0)?, along(1)?], is_ambiguous })
    }
}

impl<'a> PartName<'a> {
    /// Each way to read `name`. Only the other names tell whether `PanelTopLeft` is a corner of
    /// `Panel` or the left of `PanelTop`.
    pub fn readings(name: &'a str) -> Vec<Self> {
        let cut = |span: Range<usize>, place: Place| Self {
            before: &name[..span.start],
            words: &name[span.clone()],
            after: &name[span.end..],
            place: place.at,
            is_ambiguous: place.is_ambiguous,
        };
        let words = words_of(name);
        let word = |at: usize| Some(&name[words.get(at)?.clone()]);
        let is_filler = |word: &str| FILLERS.iter().any(|it| it.eq_ignore_ascii_case(word));
        let mut readings = Vec::new();
        let place_at = |at: usize| spelled_out(word(at)?);
        for (at, place) in (0..words.len()).filter_map(|at| Some((at, place_at(at)?))) {
            let end = words[at + usize::from(word(at + 1).is_some_and(is_filler))].end;
            readings.push(cut(words[at].start..end, place));
            if let Some(both) = at.checked_sub(1).and_then(|at| place_at(at)?.and(place)) {
                readings.push(cut(words[at - 1].start..end, both));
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
                        .map(|at| cut(start..last.end, Place { at, is_ambiguous: false })),
                );
            }
        }
        readings
    }

    /// The same for all parts of one frame.
    pub fn stem(self) -> (&'a str, &'a str) {
        (self.before, self.after)
    }

    /// Whether the two names alone say that they are parts of one frame. `ButtonUp` and
    /// `ButtonDown` don't, but `ButtonUp` and `ButtonUpLeft` do.
    pub fn goes_with(self, other: Self) -> bool {
        let has_corner = [self, other].iter().any(|it| !it.place.contains(&1));
        let is_plain = !self.is_ambiguous && !other.is_ambiguous;
        self.stem() == other.stem() && self.place != other.place && (is_plain || has_corner)
    }
}

/// One of [`PLACES`], or a corner as two of them run together, such as `topleft`.
fn spelled_out(word: &str) -> Option<Place> {
    let listed = |word: &str| {
        let found = PLACES.iter().find(|(known, ..)| known.eq_ignore_ascii_case(word));
        found.map(|&(_, at, is_ambiguous)| Place { at, is_ambiguous })
    };
    let run_together = |&(first, ..): &(&str, [u8; 2], bool)| {
        let (start, rest) = word.split_at_checked(first.len())?;
        // Single letters would make a corner of `tops`.
        let is_so = first.len() > 1 && rest.len() > 1 && start.eq_ignore_ascii_case(first);
        let corner = if is_so { listed(start)?.and(listed(rest)?) } else { None };
        corner.filter(|it| !it.at.contains(&1))
    };
    listed(word).or_else(|| PLACES.iter().find_map(run_together))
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
