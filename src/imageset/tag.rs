use quick_xml::XmlVersion;
use quick_xml::events::attributes::Attributes;
use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

/// A well-formed start tag, as written. Each change touches only the attribute that it names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Tag(Arc<str>);

pub(super) struct Attribute<'a> {
    pub key: &'a str,
    pub value: Cow<'a, str>,
    pub key_start: usize,
    /// Between the quotes.
    value_span: Range<usize>,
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

    /// A new attribute goes last, with the spacing and quotes of the one before it.
    pub fn set(&mut self, key: &str, value: &str) {
        let value = escape(value);
        if let Some(old) = self.find(key) {
            return self.splice(old.value_span, &value);
        }
        let (end, added) = match self.attributes().last() {
            Some(last) => {
                let space = &self.0[self.space_before(&last)..last.key_start];
                let space = if space.is_empty() { " " } else { space };
                let equals = &self.0[last.key_start + last.key.len()..last.value_span.start];
                let quote = &equals[equals.len() - 1..];
                (last.value_span.end + 1, format!("{space}{key}{equals}{value}{quote}"))
            }
            None => (self.name_end(), format!(" {key}=\"{value}\"")),
        };
        self.splice(end..end, &added);
    }

    pub fn remove(&mut self, key: &str) {
        if let Some(old) = self.find(key) {
            let end = old.value_span.end + 1;
            // The space stays if the next attribute has none of its own.
            let is_needed = self.attributes().any(|next| next.key_start == end);
            let start = if is_needed { old.key_start } else { self.space_before(&old) };
            self.splice(start..end, "");
        }
    }

    /// `to` must not be present already.
    pub fn rename(&mut self, from: &str, to: &str) {
        if let Some(old) = self.find(from) {
            self.splice(old.key_start..old.key_start + from.len(), to);
        }
    }

    fn space_before(&self, attribute: &Attribute<'_>) -> usize {
        self.0[..attribute.key_start].trim_ascii_end().len()
    }

    fn splice(&mut self, span: Range<usize>, text: &str) {
        self.0 = [&self.0[..span.start], text, &self.0[span.end..]].concat().into();
    }
}

/// Parsers read a bare tab or line end in an attribute as a space, so those are escaped too.
pub(super) fn escape(value: &str) -> Cow<'_, str> {
    let escaped = quick_xml::escape::escape(value);
    if !escaped.contains(['\t', '\n', '\r']) {
        return escaped;
    }
    escaped.replace('\t', "&#9;").replace('\n', "&#10;").replace('\r', "&#13;").into()
}
