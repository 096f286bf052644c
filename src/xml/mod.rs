//! Any XML file, kept as its text and encoding, and patched in place.

pub(crate) mod declaration;
pub(crate) mod encoding;
mod lines;
pub(crate) mod syntax;
mod tag;
mod tree;

pub use encoding::Encoding;
pub(crate) use lines::Lines;
pub(crate) use tag::{Tag, escape};
pub(crate) use tree::{Element, root_name};

use quick_xml::Reader;
use quick_xml::events::Event;
use std::ops::Range;

pub(crate) const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Each event with its place in `text`, up to the end or to the first that can't be read.
pub(crate) fn events(text: &str) -> impl Iterator<Item = (Event<'_>, Range<usize>)> {
    let body = text.trim_start_matches(BYTE_ORDER_MARK);
    let base = text.len() - body.len();
    let mut reader = Reader::from_str(body);
    std::iter::from_fn(move || {
        let start = base + reader.buffer_position() as usize;
        let event = reader.read_event().ok().filter(|event| *event != Event::Eof)?;
        Some((event, start..base + reader.buffer_position() as usize))
    })
}

pub(crate) fn holds(character: char) -> bool {
    matches!(character, '\t' | '\n' | '\r' | ' '..='\u{FFFD}' | '\u{10000}'..)
}

/// For text that nobody typed, such as a file's name.
pub fn storable(text: &str) -> String {
    text.replace(|character| !holds(character), "_")
}
