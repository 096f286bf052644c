//! Character encodings: decoding a file's bytes to text, and encoding the text again.

use super::{LineIndex, declaration};
use crate::base::files::read_limited;
use crate::base::language::{mark, tr};
use std::fmt;
use std::path::Path;

/// A character encoding, such as UTF-8 or GBK.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    pub const UTF_8: Self = Self(encoding_rs::UTF_8);
    pub(crate) const UTF_16LE: Self = Self(encoding_rs::UTF_16LE);
    pub(crate) const UTF_16BE: Self = Self(encoding_rs::UTF_16BE);
    /// It has a character for every byte.
    pub(crate) const WINDOWS_1252: Self = Self(encoding_rs::WINDOWS_1252);

    /// For a menu, each with what it is used for.
    pub const COMMON: [(Self, &str); 10] = [
        (Self::UTF_8, "Unicode"),
        (Self(encoding_rs::GBK), mark("Simplified Chinese")),
        (Self(encoding_rs::BIG5), mark("Traditional Chinese")),
        (Self(encoding_rs::SHIFT_JIS), mark("Japanese")),
        (Self(encoding_rs::EUC_KR), mark("Korean")),
        (Self(encoding_rs::WINDOWS_1250), mark("Central European")),
        (Self(encoding_rs::WINDOWS_1251), mark("Cyrillic")),
        (Self::WINDOWS_1252, mark("Western European")),
        (Self::UTF_16LE, "Unicode"),
        (Self::UTF_16BE, "Unicode"),
    ];

    /// Any label of the WHATWG Encoding Standard, such as `gb2312`, in any letter case.
    pub fn from_label(label: &str) -> Option<Self> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self)
    }

    /// A label that [`Self::from_label`] knows.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// An encoding that was `named` for a whole folder, unless this file of it is plainly UTF-8.
    pub(crate) fn needed_for(path: &Path, named: Option<Self>) -> Option<Self> {
        named.filter(|it| {
            !path.is_file() || read_limited(path).is_ok_and(|bytes| it.is_needed_by(&bytes))
        })
    }

    pub(crate) fn is_utf16(self) -> bool {
        self == Self::UTF_16LE || self == Self::UTF_16BE
    }

    /// Whether a file needs this encoding, which was named for several files. Most that read as
    /// UTF-8 don't.
    pub(crate) fn is_needed_by(self, bytes: &[u8]) -> bool {
        match str::from_utf8(bytes) {
            Err(_) => true,
            Ok(text) if self.is_utf16() => text.contains('\0'),
            Ok(text) if text.is_ascii() => false,
            Ok(text) => match declaration::label(text).as_deref().and_then(Self::from_label) {
                Some(declared) => declared != Self::UTF_8,
                None => self.may_pass_for(text),
            },
        }
    }

    /// Whether bytes that read as `utf8` may well be in this encoding. GBK's `图` reads as `ͼ`.
    pub(crate) fn may_pass_for(self, utf8: &str) -> bool {
        !self.0.is_single_byte() && utf8.chars().all(|character| character.len_utf8() <= 2)
    }

    /// The encoding that the first bytes show: a byte order mark, or markup in UTF-16.
    pub(crate) fn shown_by(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [b'<', 0, b'?' | b'!' | b'I', 0, ..] => Some(Self::UTF_16LE),
            [0, b'<', 0, b'?' | b'!' | b'I', ..] => Some(Self::UTF_16BE),
            _ => encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| Self(encoding)),
        }
    }

    /// Decodes any bytes. Those that are no character become U+FFFD.
    pub(crate) fn decode_lossily(self, bytes: &[u8]) -> String {
        self.0.decode_without_bom_handling(bytes).0.into_owned()
    }

    /// Encodes `text`. `None` if the encoding lacks one of its characters.
    pub(crate) fn encode(self, text: &str) -> Option<Vec<u8>> {
        // encoding_rs only reads UTF-16.
        if self.is_utf16() {
            let bytes = if self == Self::UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            return Some(text.encode_utf16().flat_map(bytes).collect());
        }
        let (bytes, _, is_lossy) = self.0.encode(text);
        (!is_lossy).then(|| bytes.into_owned())
    }

    /// Whether a character comes back as itself. Shift_JIS takes `¥`, but gives back `\`.
    pub(crate) fn holds(self, character: char) -> bool {
        let text = character.to_string();
        self.encode(&text).is_some_and(|bytes| self.decode_lossily(&bytes) == text)
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A file's text, and the encoding that it was read in.
pub(crate) struct Decoded {
    /// With the byte order mark, if the file has one.
    pub text: String,
    pub encoding: Encoding,
    /// Only the declaration speaks for `encoding`, and the bytes are valid UTF-8 as well.
    pub is_in_doubt: bool,
    /// A warning that the encoding may be wrong, or that a save would change other bytes.
    pub notice: Option<String>,
}

/// Decodes a file by its byte order mark, else as `named`, else as it declares, else as UTF-8.
pub(crate) fn decode(bytes: &[u8], named: Option<Encoding>) -> Result<Decoded, String> {
    let shown = Encoding::shown_by(bytes);
    let first_tag = bytes.split_inclusive(|&byte| byte == b'>').next().unwrap_or_default();
    let label = declaration::label(&String::from_utf8_lossy(first_tag));
    // A declaration that can be read a byte at a time is not in UTF-16, whatever it says.
    let declared = label.as_deref().and_then(Encoding::from_label).filter(|it| !it.is_utf16());
    let encoding = shown.or(named).or(declared).unwrap_or(Encoding::UTF_8);

    let (text, is_malformed) = encoding.0.decode_without_bom_handling(bytes);
    if is_malformed {
        let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        let line = LineIndex::of(&text).number_at(at);
        return Err(not_text(line, encoding, label, shown.is_some()));
    }
    let is_legacy = encoding != Encoding::UTF_8 && !encoding.is_utf16();
    let is_in_doubt =
        is_legacy && named.is_none() && !bytes.is_ascii() && str::from_utf8(bytes).is_ok();
    let notice = match declaration::label(&text) {
        Some(label) if is_in_doubt || named.is_none() && !is_label_of(encoding, &label) => {
            Some(tr!(
                "the file declares \"{label}\" and is read as {encoding}, which may be wrong; \
             if its names look garbled, name its encoding",
                label,
                encoding
            ))
        }
        // A few encodings have two byte sequences for one character, and write only one.
        _ if is_legacy && encoding.encode(&text).as_deref() != Some(bytes) => Some(tr!(
            "read as {encoding}, some of the file's characters will be saved as other bytes; \
             if the file is not {encoding}, name its encoding",
            encoding
        )),
        _ => None,
    };
    Ok(Decoded { text: text.into_owned(), encoding, is_in_doubt, notice })
}

/// The error for bytes that don't fit the encoding. Naming another can't outrank a byte order mark.
fn not_text(line: usize, encoding: Encoding, label: Option<String>, has_mark: bool) -> String {
    match label {
        _ if has_mark => {
            tr!("line {line}: this is not {encoding} text; fix it in a text editor", line, encoding)
        }
        Some(label) => tr!(
            "line {line}: this is not {encoding} text, and the file declares \"{label}\"; \
             name its encoding",
            line,
            encoding,
            label
        ),
        None => tr!(
            "line {line}: this is not {encoding} text, and the file has no declaration; \
             name its encoding",
            line,
            encoding
        ),
    }
}

/// Whether `label` names `encoding`. "UTF-16" stands for either byte order.
pub(crate) fn is_label_of(encoding: Encoding, label: &str) -> bool {
    Encoding::from_label(label) == Some(encoding)
        || encoding.is_utf16() && label.eq_ignore_ascii_case("UTF-16")
}
