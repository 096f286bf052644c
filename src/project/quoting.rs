//! How a name is written where it stands: reading its escapes, and writing another in its place.

use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quoting {
    /// An XML attribute between these quotes.
    Attribute(char),
    /// An XML element's text.
    Text,
    /// A script's string between these quotes, with backslash escapes.
    Literal(char),
    /// With no escapes, so it can't hold the character that starts its end.
    Verbatim(char),
}

impl Quoting {
    pub fn read(self, written: &str) -> Cow<'_, str> {
        match self {
            Self::Attribute(_) | Self::Text => {
                quick_xml::escape::unescape(written).unwrap_or(written.into())
            }
            Self::Literal(_) if written.contains('\\') => {
                let unquoted = |part: &str| part.replace("\\\"", "\"").replace("\\'", "'");
                Vec::from_iter(written.split("\\\\").map(unquoted)).join("\\").into()
            }
            Self::Literal(_) | Self::Verbatim(_) => written.into(),
        }
    }

    /// With no more escapes than it needs. The error is a character that can't be written here.
    /// `holds` says which characters the file's encoding has.
    pub fn write(self, name: &str, holds: impl Fn(char) -> bool) -> Result<String, char> {
        let mut written = String::new();
        for character in name.chars() {
            let is_plain = !character.is_control() && holds(character);
            match (self, character) {
                (Self::Attribute(_) | Self::Text, '&') => written += "&amp;",
                (Self::Attribute(_) | Self::Text, '<') => written += "&lt;",
                (Self::Text, '>') => written += "&gt;",
                (Self::Attribute('"'), '"') => written += "&quot;",
                (Self::Attribute('\''), '\'') => written += "&apos;",
                (Self::Attribute(_) | Self::Text, _) if !is_plain => {
                    written += &format!("&#{};", u32::from(character))
                }
                _ if !is_plain => return Err(character),
                (Self::Verbatim(end), _) if character == end => return Err(character),
                (Self::Literal(quote), _) if character == quote || character == '\\' => {
                    written.extend(['\\', character])
                }
                _ => written.push(character),
            }
        }
        Ok(written)
    }
}
