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
    /// In a file of no known syntax, so it can't hold anything that may end a field.
    Bare,
}

/// What may end a field in a table or a settings file.
pub const FIELD_ENDS: [char; 15] =
    ['\t', ',', ';', '|', '=', ':', '"', '\'', '<', '>', '[', ']', '{', '}', '#'];

impl Quoting {
    pub fn read(self, written: &str) -> Cow<'_, str> {
        match self {
            Self::Attribute(_) | Self::Text => {
                quick_xml::escape::unescape(written).unwrap_or(written.into())
            }
            Self::Literal(_) if written.contains('\\') => unescaped(written).into(),
            Self::Literal(_) | Self::Verbatim(_) | Self::Bare => written.into(),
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
                (Self::Bare, _) if character == '&' || FIELD_ENDS.contains(&character) => {
                    return Err(character);
                }
                (Self::Literal(quote), _) if character == quote || character == '\\' => {
                    written.extend(['\\', character])
                }
                _ => written.push(character),
            }
        }
        Ok(written)
    }
}

/// Reads the escapes that a name can have. Others, such as `\n`, stay as they are.
fn unescaped(written: &str) -> String {
    let (mut units, mut rest) = (Vec::new(), written);
    while let Some((before, after)) = rest.split_once('\\') {
        units.extend(before.encode_utf16());
        let code =
            after.strip_prefix('u').and_then(|it| u16::from_str_radix(it.get(..4)?, 16).ok());
        let (unit, length) = match (code, after.bytes().next()) {
            (Some(code), _) => (code, "u0000".len()),
            (None, Some(byte @ (b'\\' | b'"' | b'\'' | b'/'))) => (byte.into(), 1),
            (None, _) => (b'\\'.into(), 0),
        };
        units.push(unit);
        rest = &after[length..];
    }
    String::from_utf16_lossy(&units) + rest
}
