//! The XML declaration, and the encoding that it names.

use super::{Tag, events};
use quick_xml::events::Event;
use std::ops::Range;

/// Where the first declaration before the root is, even if something wrongly stands before it.
fn find(text: &str) -> Option<Range<usize>> {
    let mut prolog =
        events(text).take_while(|(event, _)| !matches!(event, Event::Start(_) | Event::Empty(_)));
    prolog.find(|(event, _)| matches!(event, Event::Decl(_))).map(|(_, span)| span)
}

/// Whether a processing instruction is meant as the declaration, in any letter case.
pub(crate) fn is_meant(written: &str) -> bool {
    as_tag(written).name().eq_ignore_ascii_case("?xml")
}

pub(crate) fn is_well_formed(written: &str) -> bool {
    let tag = as_tag(written);
    let (mut keys, mut end) = (Vec::new(), "<?xml".len());
    for attribute in tag.attributes() {
        let is_allowed = match attribute.key {
            "standalone" => matches!(&*attribute.value, "yes" | "no"),
            _ => !attribute.value.is_empty(),
        };
        if !is_allowed || attribute.key_start == end {
            return false;
        }
        keys.push(attribute.key);
        end = attribute.value_span.end + 1;
    }
    let is_in_order = matches!(
        keys[..],
        ["version"]
            | ["version", "encoding" | "standalone"]
            | ["version", "encoding", "standalone"]
    );
    is_in_order && written.starts_with("<?xml") && tag.text()[end..].trim_ascii() == ">"
}

/// A plain declaration of the same encoding.
pub(crate) fn rebuilt(written: &str) -> String {
    let mut tag = Tag::new("<?xml version=\"1.0\">");
    if let Some(label) = as_tag(written).get("encoding").filter(|label| !label.is_empty()) {
        tag.set("encoding", &label);
    }
    format!("{}?>", tag.unclosed())
}

pub(crate) fn is_known_to_expat(label: &str) -> bool {
    let known = ["UTF-8", "UTF-16", "UTF-16LE", "UTF-16BE", "ISO-8859-1", "US-ASCII"];
    known.iter().any(|known| known.eq_ignore_ascii_case(label))
}

/// The same text as a tag, for its attributes.
fn as_tag(declaration: &str) -> Tag {
    Tag::new(&format!("{}>", declaration.trim_end_matches("?>")))
}

/// The encoding that a file's text declares, as it is written.
pub(crate) fn label(text: &str) -> Option<String> {
    Some(as_tag(&text[find(text)?]).get("encoding")?.into_owned())
}

/// A file's text with `label` in place of the encoding that it declares, if it declares one.
pub(crate) fn relabelled(text: &str, label: &str) -> String {
    let Some(span) = find(text) else { return text.to_owned() };
    let mut tag = as_tag(&text[span.clone()]);
    if tag.get("encoding").is_some() {
        tag.set("encoding", label);
    }
    let inside = &tag.text()[..tag.text().len() - 1];
    [&text[..span.start], inside, "?>", &text[span.end..]].concat()
}

/// The last character of the encodings which encoding_rs widens to windows-1252, and Expat doesn't.
pub(crate) fn last_character(label: &str) -> char {
    match label.to_uppercase().as_str() {
        "US-ASCII" => '\u{7f}',
        "ISO-8859-1" => '\u{ff}',
        _ => char::MAX,
    }
}
