//! XML character references (`&#233;`), for what a file's encoding can't hold.

use super::model::Header;
use crate::xml::Encoding;
use crate::xml::Tag;
use crate::xml::declaration;
use std::collections::HashMap;

pub(super) struct References<'a> {
    encoding: Encoding,
    source: &'a str,
    last_declared: char,
    is_held: HashMap<char, bool>,
}

impl<'a> References<'a> {
    pub fn of(header: &'a Header) -> Self {
        let source = &header.layout.text;
        let label = declaration::label(source).unwrap_or_default();
        Self {
            encoding: header.encoding,
            source,
            last_declared: declaration::last_character(&label),
            is_held: HashMap::new(),
        }
    }

    /// The same tag, with `&#8364;` and the like wherever its values need them.
    pub fn in_tag(&mut self, tag: Tag) -> Tag {
        if self.encoding == Encoding::UTF_8 || self.encoding.is_utf16() || tag.text().is_ascii() {
            return tag;
        }
        tag.with_written_values(|value| {
            let spell = |character| match self.holds(character) {
                true => String::from(character),
                false => format!("&#{};", u32::from(character)),
            };
            value.chars().map(spell).collect()
        })
    }

    fn holds(&mut self, character: char) -> bool {
        *self.is_held.entry(character).or_insert_with(|| {
            // What the file has already keeps its bytes, whatever the declaration allows.
            self.encoding.holds(character)
                && (character <= self.last_declared || self.source.contains(character))
        })
    }
}
