//! Turning a set into UTF-8, the only encoding that all of CEGUI's parsers read.

use super::model::{Header, Imageset};
use crate::base::language::{t, tr};
use crate::xml::declaration;
use crate::xml::{BYTE_ORDER_MARK, Encoding};

/// The set in UTF-8 with a true declaration, and a notice if it was not so before.
pub fn to_utf8(set: &Imageset) -> (Imageset, Option<String>) {
    let header = in_utf8(&set.header);
    let notice = match set.header.encoding {
        _ if header == set.header => None,
        other if other == Encoding::UTF_8 => {
            Some(t("the file is UTF-8, and now declares that it is").to_owned())
        }
        other => Some(tr!(
            "the file is {other}, and is saved as UTF-8, which every CEGUI parser reads",
            other
        )),
    };
    (set.with(header, set.images.clone()), notice)
}

pub(super) fn in_utf8(header: &Header) -> Header {
    let mut text = header.layout.text.as_str();
    if header.encoding.is_utf16() {
        text = text.trim_start_matches(BYTE_ORDER_MARK);
    }
    let header = match declaration::label(text) {
        Some(label) if !label.eq_ignore_ascii_case("UTF-8") => {
            header.with_text(declaration::relabelled(text, "UTF-8"))
        }
        _ => header.with_text(text.to_owned()),
    };
    Header { encoding: Encoding::UTF_8, is_encoding_in_doubt: false, ..header }
}
