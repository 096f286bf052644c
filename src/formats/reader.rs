//! How an atlas format is recognised, and the parsing helpers that its readers share.

use super::atlas_frame::StatedPage;
use crate::base::language::tr;
use crate::xml::{Element, Tree, syntax};
use std::path::Path;

/// The error names the line, where there is one, and the cause.
pub(super) type Pages = Result<Vec<StatedPage>, String>;

/// A reader gets the file's path for the files that it refers to.
pub(super) enum Reader {
    /// Known by its root element.
    Xml(&'static str, fn(Element<'_>, &Path) -> Pages),
    /// Known by a key of its outermost object.
    Json(&'static str, fn(&str, &Path) -> Pages),
    /// Known by a test of its start.
    Text(fn(&str) -> bool, fn(&str) -> Pages),
    /// Known by its first bytes.
    Binary(&'static [u8], fn(&[u8]) -> Pages),
}

pub(super) fn parse_json<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_json::from_str(text).map_err(|error| tr!("the JSON is not as expected: {error}", error))
}

/// Parses XML and gives its root to `read`. Syntax errors with a plain fix pass, because some font
/// tools write `letter="<"`.
pub(super) fn parse_xml<T>(
    text: &str,
    read: impl FnOnce(Element<'_>) -> Result<T, String>,
) -> Result<T, String> {
    match Tree::parse(text) {
        Ok(tree) => read(tree.root()),
        Err(_) => read(Tree::parse(&syntax::fixed(text))?.root()),
    }
}

pub(super) fn number(text: &str) -> Result<f64, String> {
    let parsed = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    parsed.ok_or_else(|| tr!("\"{}\" is no number", text.trim()))
}

/// From text such as `3, 4` or `{{1,2},{3,4}}`.
pub(super) fn numbers<const N: usize>(text: &str) -> Result<[f64; N], String> {
    let parts = text
        .split(',')
        .map(|part| part.trim_matches(|it: char| it.is_whitespace() || "{}".contains(it)));
    let all = parts.map(number).collect::<Result<Vec<_>, _>>()?;
    all.try_into().map_err(|_| tr!("\"{}\" is not {N} numbers", text.trim(), N))
}

/// An attribute that may be left out.
pub(super) fn optional(element: Element<'_>, key: &str) -> Result<Option<f64>, String> {
    let value = element.attribute(key).map(number).transpose();
    value.map_err(|cause| tr!("line {}: {key}={cause}", element.line(), key, cause))
}

pub(super) fn required(element: Element<'_>, key: &str) -> Result<f64, String> {
    optional(element, key)?
        .ok_or_else(|| tr!("line {}: <{}> has no {key}", element.line(), element.name(), key))
}
