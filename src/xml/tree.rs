//! Read-only XML: a file as a tree of elements that know their line numbers. `roxmltree` parses it.

use super::encoding::decode;
use super::{BYTE_ORDER_MARK, Encoding, LineIndex, Tag, events};
use crate::base::files::read_limited;
use crate::base::language::{t, tr};
use crate::base::{FileError, limits};
use quick_xml::Reader;
use quick_xml::events::Event;
use roxmltree::{Document, Node};
use std::ops::Range;
use std::path::Path;

/// Reads a file and decodes it. `named` is the encoding that the user chose, if any.
pub fn read_text(path: &Path, named: Option<Encoding>) -> Result<String, FileError> {
    let decoded = decode(&read_limited(path)?, named);
    Ok(decoded.map_err(|cause| FileError::new(path, cause))?.text)
}

/// The name of the root element. `text` may be only the start of a file.
pub(crate) fn root_name(text: &str) -> Option<String> {
    let (_, span) =
        events(text).find(|(event, _)| matches!(event, Event::Start(_) | Event::Empty(_)))?;
    Some(Tag::new(&text[span]).name().to_owned())
}

/// A parsed root element. What lies outside it is skipped, so a DOCTYPE's entities never expand.
pub struct Tree<'a> {
    document: Document<'a>,
    lines: LineIndex,
    /// The root's offset in the text, from which the document's own offsets count.
    start: usize,
}

/// An element of a [`Tree`].
#[derive(Clone, Copy)]
pub struct Element<'a> {
    node: Node<'a, 'a>,
    tree: &'a Tree<'a>,
}

impl<'a> Tree<'a> {
    /// Parses the text of the file at `path`. The error names the file, the line and the cause.
    pub fn parse_file(text: &'a str, path: &Path) -> Result<Self, FileError> {
        Self::parse(text).map_err(|cause| FileError::new(path, cause))
    }

    /// Parses a text. The error names the line and the cause.
    pub fn parse(text: &'a str) -> Result<Self, String> {
        let text = text.trim_start_matches(BYTE_ORDER_MARK);
        let lines = LineIndex::of(text);
        let at_line = |line: usize, cause: &str| tr!("line {line}: {cause}", line, cause);
        let Range { start, end } =
            root_span(text).map_err(|(offset, cause)| at_line(lines.number_at(offset), &cause))?;
        let document = Document::parse(&text[start..end]).map_err(|error| {
            // Its position counts from the root, and would mislead.
            let cause = error.to_string().replace(&format!(" at {}", error.pos()), "");
            at_line(lines.number_at(start) + error.pos().row as usize - 1, &cause)
        })?;
        Ok(Self { document, lines, start })
    }

    pub fn root(&self) -> Element<'_> {
        Element { node: self.document.root_element(), tree: self }
    }
}

/// Finds the root element and checks the limits, before `roxmltree` recurses once for each level.
/// The error is an offset and a cause.
fn root_span(text: &str) -> Result<Range<usize>, (usize, String)> {
    let (mut reader, mut depth, mut root) = (Reader::from_str(text), 0, None);
    reader.config_mut().allow_dangling_amp = true;
    loop {
        let at = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| (at, error.to_string()))?;
        if let Event::Start(tag) | Event::Empty(tag) = &event {
            root.get_or_insert(at);
            depth += 1;
            if depth > limits::NESTING {
                return Err((at, tr!("the limit is {} levels of nesting", limits::NESTING)));
            } else if tag.attributes().with_checks(false).nth(limits::ATTRIBUTES).is_some() {
                return Err((at, tr!("the limit is {} attributes", limits::ATTRIBUTES)));
            }
        }
        match event {
            Event::End(_) | Event::Empty(_) => depth -= 1,
            Event::Eof => {
                return Err((at, t("the file is cut off; copy or export it again").into()));
            }
            _ => {}
        }
        if let Some(start) = root.filter(|_| depth == 0) {
            return Ok(start..reader.buffer_position() as usize);
        }
    }
}

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    /// The line of its start tag, counted from 1. It costs one binary search.
    pub fn line(self) -> usize {
        self.tree.lines.number_at(self.tree.start + self.node.range().start)
    }

    pub fn attribute(self, key: &str) -> Option<&'a str> {
        self.node.attribute(key)
    }

    pub fn attribute_in_any_case(self, key: &str) -> Option<&'a str> {
        Some(self.node.attributes().find(|it| it.name().eq_ignore_ascii_case(key))?.value())
    }

    /// The text directly inside it.
    pub fn text(self) -> String {
        self.node.children().filter(Node::is_text).filter_map(|node| node.text()).collect()
    }

    /// The elements directly inside it.
    pub fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    /// The children with this name.
    pub fn all(self, name: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    /// The first child with this name.
    pub fn first(self, name: &str) -> Option<Self> {
        self.all(name).next()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(text: &str) -> String {
        Tree::parse_file(text, Path::new("a.xml")).err().unwrap().to_string()
    }

    #[test]
    fn elements_and_errors_have_the_lines_of_the_file() {
        let start = "\u{feff}\n<?xml version='1.0'?>\n<!DOCTYPE a>\n<a>\n";
        let text = format!("{start}<b c='&lt;'>x<!-- -->y</b></a>\0");
        let tree = Tree::parse(&text).unwrap();
        let b = tree.root().first("b").unwrap();
        assert_eq!((b.line(), b.attribute("c"), &*b.text()), (5, Some("<"), "xy"));
        for rest in ["<b c=d/></a>", "</b>", ""] {
            assert!(error(&format!("{start}{rest}")).starts_with("a.xml: line 5: "), "{rest}");
        }
    }

    #[test]
    fn nesting_and_attributes_are_limited() {
        let nested = |levels| "<a>".repeat(levels) + &"</a>".repeat(levels);
        assert!(Tree::parse(&nested(64)).is_ok());
        assert!([65, 500_000].iter().all(|&levels| error(&nested(levels)).contains("64 levels")));
        let wide = |n| format!("<a{}/>", String::from_iter((0..n).map(|n| format!(" a{n}=''"))));
        assert!(Tree::parse(&wide(256)).is_ok() && error(&wide(257)).contains("256 attributes"));
    }

    #[test]
    fn entities_are_not_expanded() {
        assert!(error("<!DOCTYPE a [<!ENTITY e 'text'>]><a>&e;</a>").contains("unknown entity"));
    }
}
