//! Start tags whose attributes are edited in place, and escaping of attribute values.

use quick_xml::XmlVersion;
use quick_xml::events::attributes::Attributes;
use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

/// A well-formed start tag, as written. Each change touches only the attribute that it names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tag(Arc<str>);

pub(crate) struct Attribute<'a> {
    pub key: &'a str,
    pub value: Cow<'a, str>,
    pub key_start: usize,
    /// Between the quotes.
    pub value_span: Range<usize>,
}

impl Tag {
    pub fn new(text: &str) -> Self {
        Self(text.into())
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn is_self_closing(&self) -> bool {
        self.0.ends_with("/>")
    }

    /// Everything but the final `>` or `/>`.
    pub fn unclosed(&self) -> &str {
        &self.0[..self.0.len() - 1 - usize::from(self.is_self_closing())]
    }

    pub fn name(&self) -> &str {
        &self.0[1..self.name_end()]
    }

    fn name_end(&self) -> usize {
        let inside = self.unclosed();
        inside.find([' ', '\t', '\r', '\n']).unwrap_or(inside.len())
    }

    pub fn attributes(&self) -> impl Iterator<Item = Attribute<'_>> {
        let position = |part: &str| part.as_ptr() as usize - self.0.as_ptr() as usize;
        let mut attributes = Attributes::new(self.unclosed(), self.name_end());
        // Reading has checked them already.
        attributes.with_checks(false);
        attributes.map_while(Result::ok).map(move |raw| {
            let value_start = position(&raw.value);
            Attribute {
                key: raw.key.0,
                key_start: position(raw.key.0),
                value_span: value_start..value_start + raw.value.len(),
                value: raw.normalized_value(XmlVersion::Implicit1_0).unwrap_or(raw.value),
            }
        })
    }

    fn find(&self, key: &str) -> Option<Attribute<'_>> {
        self.attributes().find(|attribute| attribute.key == key)
    }

    pub fn get(&self, key: &str) -> Option<Cow<'_, str>> {
        self.find(key).map(|attribute| attribute.value)
    }

    pub fn set(&mut self, key: &str, value: &str) {
        match self.find(key) {
            Some(old) => self.splice(old.value_span, &escape(value)),
            None => self.append([(key, value)]),
        }
    }

    /// Adds attributes that it lacks, with the spacing and quotes of its last one.
    pub fn append<'a>(&mut self, new: impl IntoIterator<Item = (&'a str, impl AsRef<str>)>) {
        let (end, space, equals) = match self.attributes().last() {
            Some(last) => (
                last.value_span.end + 1,
                &self.0[self.space_before(&last)..last.key_start],
                &self.0[last.key_start + last.key.len()..last.value_span.start],
            ),
            None => (self.name_end(), " ", "=\""),
        };
        let space = if space.is_empty() { " " } else { space };
        let quote = &equals[equals.len() - 1..];
        let mut added = String::new();
        for (key, value) in new {
            added.extend([space, key, equals, &escape(value.as_ref()), quote]);
        }
        self.splice(end..end, &added);
    }

    pub fn remove(&mut self, key: &str) {
        self.retain(|other| other != key);
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&str) -> bool) {
        let (mut text, mut copied) = (String::new(), 0);
        for old in self.attributes().filter(|attribute| !keep(attribute.key)) {
            let end = old.value_span.end + 1;
            // The space stays if the next attribute has none of its own.
            let is_needed = !self.0[end..].starts_with([' ', '\t', '\r', '\n', '/', '>']);
            let start = if is_needed { old.key_start } else { self.space_before(&old) };
            text += &self.0[copied..start];
            copied = end;
        }
        self.0 = (text + &self.0[copied..]).into();
    }

    /// `to` must not be present already.
    pub fn rename(&mut self, from: &str, to: &str) {
        if let Some(old) = self.find(from) {
            self.splice(old.key_start..old.key_start + from.len(), to);
        }
    }

    /// Changes the text between each pair of quotes, with its references as they are written.
    pub fn with_written_values(&self, mut change: impl FnMut(&str) -> String) -> Self {
        let (mut text, mut copied) = (String::new(), 0);
        for Attribute { value_span, .. } in self.attributes() {
            text += &self.0[copied..value_span.start];
            copied = value_span.end;
            text += &change(&self.0[value_span]);
        }
        Self::new(&(text + &self.0[copied..]))
    }

    fn space_before(&self, attribute: &Attribute<'_>) -> usize {
        self.0[..attribute.key_start].trim_ascii_end().len()
    }

    fn splice(&mut self, span: Range<usize>, text: &str) {
        self.0 = [&self.0[..span.start], text, &self.0[span.end..]].concat().into();
    }
}

/// Escapes an attribute's value. Tabs and line ends are included, as parsers read them as spaces.
pub(crate) fn escape(value: &str) -> Cow<'_, str> {
    let escaped = quick_xml::escape::escape(value);
    if !escaped.contains(['\t', '\n', '\r']) {
        return escaped;
    }
    escaped.replace('\t', "&#9;").replace('\n', "&#10;").replace('\r', "&#13;").into()
}
