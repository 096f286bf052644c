//! XML files: their encodings, tags that are patched in place, and a [`Tree`] for read-only use.

pub(crate) mod declaration;
pub(crate) mod encoding;
mod line_index;
mod open_error;
mod patch;
pub(crate) mod syntax;
mod tag;
mod tree;

pub use encoding::Encoding;
pub(crate) use line_index::LineIndex;
pub use open_error::OpenError;
pub use patch::Source;
pub(crate) use patch::{Node, Patch};
pub(crate) use tag::{Tag, escape};
pub(crate) use tree::root_name;
pub use tree::{Element, Tree, read_text};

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

/// `markup` one level deeper.
pub(crate) fn indented(markup: &str) -> String {
    markup.lines().flat_map(|line| ["    ", line, "\n"]).collect()
}

/// Whether XML allows this character.
pub(crate) fn holds(character: char) -> bool {
    matches!(character, '\t' | '\n' | '\r' | ' '..='\u{FFFD}' | '\u{10000}'..)
}

/// Replaces each character that XML forbids with `_`, in text that nobody typed, such as a file name.
pub fn storable(text: &str) -> String {
    text.replace(|character| !holds(character), "_")
}

/// `text` with some of its attributes' values replaced, and nothing else changed. `new_value` is
/// given an element's name, an attribute's key and its value.
pub(crate) fn with_values(
    text: &str,
    mut new_value: impl FnMut(&str, &str, &str) -> Option<String>,
) -> String {
    let (mut changed, mut done) = (String::new(), 0);
    for (_, span) in events(text).filter(|(it, _)| matches!(it, Event::Start(_) | Event::Empty(_)))
    {
        let old = Tag::new(&text[span.clone()]);
        let mut new = old.clone();
        for attribute in old.attributes() {
            if let Some(value) = new_value(old.name(), attribute.key, &attribute.value) {
                new.set(attribute.key, &value);
            }
        }
        changed.extend([&text[done..span.start], new.text()]);
        done = span.end;
    }
    changed + &text[done..]
}
