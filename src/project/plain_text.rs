//! The references in a text file of no known syntax, such as a table or a settings file.

use super::contents::Contents;
use super::file_text::FileText;
use super::mention::Sureness;
use super::quoting::{FIELD_ENDS, Quoting};
use super::spaced::{self, Joined};
use super::value::{Holds, Value};
use crate::xml::BYTE_ORDER_MARK;

/// In these, a line that starts with `#` or `;` is a comment.
const SETTINGS_ENDINGS: [&str; 7] = ["ini", "cfg", "conf", "properties", "toml", "yaml", "yml"];

/// `extension` is in lower case.
pub fn read(file: &FileText, extension: &str) -> Contents {
    let (text, mut found) = (file.text.trim_start_matches(BYTE_ORDER_MARK), Contents::default());
    let is_comment = |line: &str| {
        SETTINGS_ENDINGS.contains(&extension) && line.trim_ascii_start().starts_with(['#', ';'])
    };
    let lines = outside_xml_comments(text).flat_map(|part| part.split(['\n', '\r']));
    for line in lines.filter(|line| line.contains(['/', ':']) && !is_comment(line)) {
        let line = Value { file, written: line, quoting: Quoting::Bare };
        let mut mentions = spaced::inside(line, Sureness::Likely, Joined::Nothing);
        // A table's comments can't be told for sure, so they follow a rename and are never blamed.
        if line.written.trim_ascii_start().starts_with(['#', '/', ';']) {
            mentions.iter_mut().for_each(|mention| mention.sureness = Sureness::Possible);
        }
        let fields = line.written.split(FIELD_ENDS).flat_map(values_in);
        let fields =
            fields.filter_map(|it| line.part(it).whole(Holds::Unknown, Sureness::Possible));
        mentions.extend(fields);
        mentions.sort_by_key(|mention| mention.word().span.start);
        // What a formatting tag holds is a field too.
        mentions.dedup_by(|a, b| a.word().span == b.word().span);
        found.mentions.extend(mentions);
    }
    found
}

/// The field itself, and its words unless it is a sentence. Dates and fractions are left out.
fn values_in(field: &str) -> impl Iterator<Item = &str> {
    let field = field.split(" //").next().unwrap_or(field).trim_ascii();
    let words = || field.split_ascii_whitespace();
    let is_row = words().count() == 2 || words().any(|word| word.parse::<f64>().is_ok());
    let values = [field].into_iter().chain(words().filter(move |_| is_row));
    values.filter(|value| value.contains('/') && value.contains(char::is_alphabetic))
}

/// XML that is too broken to parse still has its comments.
fn outside_xml_comments(text: &str) -> impl Iterator<Item = &str> {
    let mut parts = text.split("<!--");
    parts.next().into_iter().chain(parts.map(|it| it.split_once("-->").map_or(it, |it| it.1)))
}
