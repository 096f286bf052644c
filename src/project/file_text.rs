//! A file's bytes as text that gives the same bytes back, even if the file mixes encodings.

use crate::xml::encoding::decode;
use crate::xml::{Encoding, declaration};
use std::borrow::Cow;

/// A byte that is not UTF-8 is kept as this private-use character plus its value.
const RAW_BYTES: u32 = 0x10_FF00;

/// What is known of the encoding of a folder's files that are not UTF-8.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Encodings {
    /// The user's word on it.
    pub named: Option<Encoding>,
    /// What its imagesets are in, or else what reads their images' names in other files.
    pub of_sets: Option<Encoding>,
}

pub struct FileText {
    pub text: String,
    storage: Storage,
}

#[derive(Clone, Copy)]
enum Storage {
    /// All of it is in one encoding.
    Encoded(Encoding),
    /// The text is UTF-8 with raw bytes in it, and each name is decoded by itself.
    Bytes {
        /// Of the names that are not UTF-8.
        legacy: Encoding,
        /// Nothing in the file speaks against `legacy`.
        is_all_legacy: bool,
    },
}

impl FileText {
    /// Only UTF-16 can fail. The error names the line.
    pub fn of(bytes: &[u8], encodings: Encodings) -> Result<Self, String> {
        // Where the sets are in the named encoding, a file that shows none of its own goes with them.
        let goes_with_sets = encodings.named.is_some()
            && encodings.named == encodings.of_sets
            && str::from_utf8(bytes)
                .is_ok_and(|it| it.is_ascii() && declaration::label(it).is_none());
        let named = encodings.named.filter(|named| goes_with_sets || named.is_needed_by(bytes));
        let shown = Encoding::shown_by(bytes).or(named.filter(|_| bytes.contains(&0)));
        if let Some(wide) = shown.filter(|encoding| encoding.is_utf16()) {
            let text = decode(bytes, Some(wide))?.text;
            return Ok(Self { text, storage: Storage::Encoded(wide) });
        }
        if named.is_none()
            && let Ok(decoded) = decode(bytes, None)
            && (decoded.encoding == Encoding::UTF_8
                || decoded.encoding.encode(&decoded.text).as_deref() == Some(bytes))
        {
            return Ok(Self { text: decoded.text, storage: Storage::Encoded(decoded.encoding) });
        }
        let text = with_raw_bytes(bytes);
        let declared = declaration::label(&text).as_deref().and_then(Encoding::from_label);
        let known = [named, declared.filter(|it| *it != Encoding::UTF_8), encodings.of_sets];
        let known = known.into_iter().flatten().find(|encoding| !encoding.is_utf16());
        let is_all_legacy = (goes_with_sets || str::from_utf8(bytes).is_err())
            && shown.is_none()
            && known.is_some_and(|legacy| decode(bytes, Some(legacy)).is_ok());
        let legacy = known.unwrap_or(Encoding::WINDOWS_1252);
        Ok(Self { text, storage: Storage::Bytes { legacy, is_all_legacy } })
    }

    /// Another text for the same file.
    pub fn with_text(&self, text: String) -> Self {
        Self { text, storage: self.storage }
    }

    /// `None` if the text has a character that the file's encoding lacks.
    pub fn to_bytes(&self) -> Option<Vec<u8>> {
        match self.storage {
            Storage::Encoded(encoding) => encoding.encode(&self.text),
            Storage::Bytes { .. } => Some(to_raw_bytes(&self.text)),
        }
    }

    /// What a part of the text says.
    pub fn read<'a>(&self, part: &'a str) -> Cow<'a, str> {
        match self.legacy_of(part) {
            Some(legacy) => legacy.decode_lossily(&to_raw_bytes(part)).into(),
            None => part.into(),
        }
    }

    /// The encoding of a name that takes the place of `part`.
    pub fn encoding_at(&self, part: &str) -> Encoding {
        match self.storage {
            Storage::Encoded(encoding) => encoding,
            Storage::Bytes { legacy, is_all_legacy: true } if part.is_ascii() => legacy,
            Storage::Bytes { .. } => self.legacy_of(part).unwrap_or(Encoding::UTF_8),
        }
    }

    /// `name` as a part of the text. `encoding` holds all of it.
    pub fn spelled(&self, name: String, encoding: Encoding) -> String {
        match (self.storage, encoding.encode(&name)) {
            (Storage::Bytes { .. }, Some(bytes)) => with_raw_bytes(&bytes),
            _ => name,
        }
    }

    fn legacy_of(&self, part: &str) -> Option<Encoding> {
        let Storage::Bytes { legacy, .. } = self.storage else { return None };
        let has_raw_bytes = || part.chars().any(|character| raw_byte(character).is_some());
        (!part.is_ascii() && (has_raw_bytes() || legacy.may_pass_for(part))).then_some(legacy)
    }
}

fn with_raw_bytes(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    let raw = |byte: u8| char::from_u32(RAW_BYTES + u32::from(byte)).expect("a private character");
    let mut position = 0;
    for chunk in bytes.utf8_chunks() {
        for (at, character) in chunk.valid().char_indices() {
            if raw_byte(character).is_some()
                || character == '\\' && is_second_byte(bytes, position + at)
            {
                text.extend(character.to_string().bytes().map(raw));
            } else {
                text.push(character);
            }
        }
        text.extend(chunk.invalid().iter().copied().map(raw));
        position += chunk.valid().len() + chunk.invalid().len();
    }
    text
}

/// Whether the backslash at `at` ends a GBK, Big5 or Shift_JIS character at the end of a string, and
/// so doesn't escape the quote after it.
fn is_second_byte(bytes: &[u8], at: usize) -> bool {
    let wide = bytes[..at].iter().rev().take_while(|byte| !byte.is_ascii()).count();
    let ends_string = match bytes[at + 1..] {
        [b'"' | b'\'', next, ..] => b",)}]; .\r\n".contains(&next),
        _ => false,
    };
    ends_string && wide % 2 == 1 && str::from_utf8(&bytes[at - wide..at]).is_err()
}

fn to_raw_bytes(text: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    for character in text.chars() {
        match raw_byte(character) {
            Some(byte) => bytes.push(byte),
            None => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    bytes
}

fn raw_byte(character: char) -> Option<u8> {
    u8::try_from(u32::from(character).checked_sub(RAW_BYTES)?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_come_back_as_they_were() {
        let mut random = fastrand::Rng::with_seed(1);
        let scraps: [&[u8]; 8] =
            [b"a", b"\\", b"\"", b"\x95", b"\xC6\xBB", b"\xE5\x89", b"\xF4\x8F\xBC\x81", b"\xA9"];
        for _ in 0..2000 {
            let bytes = Vec::from_iter((0..8).map(|_| scraps[random.usize(..8)])).concat();
            for named in [None, Encoding::from_label("gbk")] {
                let text = FileText::of(&bytes, Encodings { named, of_sets: None }).unwrap();
                assert_eq!(text.to_bytes().unwrap(), bytes);
            }
        }
    }
}
