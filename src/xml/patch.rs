//! Changing some elements of a file, and keeping its other text, its encoding and its line ends.

use super::OpenError;
use super::encoding::decode;
use super::{Encoding, LineIndex, Tag, Tree, declaration, events};
use crate::base::FileError;
use crate::base::language::{t, tr};
use quick_xml::events::Event;
use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// A well-formed file, with the place of each element in its text.
pub struct Source {
    path: PathBuf,
    text: String,
    encoding: Encoding,
    /// Whether encoding the text gives the file's bytes again.
    is_exact: bool,
    pub(crate) root: Node,
}

pub(crate) struct Node {
    tag: Tag,
    /// From its start tag to its end tag.
    span: Range<usize>,
    children: Vec<Node>,
}

/// The changes to a [`Source`]. They must not overlap.
pub(crate) struct Patch<'a> {
    source: &'a Source,
    changes: Vec<(Range<usize>, String)>,
}

impl Source {
    /// `likely` is the encoding of the game's other files. It holds unless this one shows another.
    pub fn read(path: &Path, likely: Option<Encoding>) -> Result<Self, OpenError> {
        let bytes = crate::base::files::read_limited(path).map_err(OpenError::Other)?;
        let is_declared = declaration::label(&String::from_utf8_lossy(&bytes)).is_some();
        let fits = |it: &Encoding| it.is_needed_by(&bytes) || bytes.is_ascii() && !is_declared;
        let as_declared = || decode(&bytes, None);
        let decoded = match likely.filter(|it| !it.is_utf16()).filter(fits) {
            Some(likely) if is_declared => as_declared().or_else(|_| decode(&bytes, Some(likely))),
            Some(likely) => decode(&bytes, Some(likely)),
            None => as_declared(),
        };
        let decoded = decoded.map_err(|it| OpenError::Encoding(FileError::new(path, it)))?;
        let (text, encoding) = (decoded.text, decoded.encoding);
        // This limits the nesting too.
        Tree::parse_file(&text, path).map_err(OpenError::Other)?;
        let cut_off = || FileError::new(path, t("the file is cut off; copy or export it again"));
        let root = root_of(&text).ok_or_else(cut_off).map_err(OpenError::Other)?;
        let is_exact = encoding.encode(&text).is_some_and(|it| it == bytes);
        Ok(Self { path: path.into(), text, encoding, is_exact, root })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    pub(crate) fn error_at(&self, node: &Node, cause: impl Display) -> FileError {
        let line = LineIndex::of(&self.text).number_at(node.span.start);
        FileError::new(&self.path, tr!("line {line}: {cause}", line, cause))
    }

    /// `None` if the attribute is missing.
    pub(crate) fn number(&self, node: &Node, key: &str) -> Result<Option<f64>, FileError> {
        let Some(text) = node.get(key) else { return Ok(None) };
        let number = text.trim().parse().ok().filter(|it: &f64| it.is_finite());
        let fault =
            || self.error_at(node, tr!("{key} must be a number, not \"{text}\"", key, text));
        number.map(Some).ok_or_else(fault)
    }

    pub(crate) fn patch(&self) -> Patch<'_> {
        Patch { source: self, changes: Vec::new() }
    }

    /// The line end and the indentation before `at`, or nothing in the middle of a line.
    fn line_start(&self, at: usize) -> &str {
        let before = self.text[..at].trim_end_matches([' ', '\t']);
        let line = before.strip_suffix("\r\n").or_else(|| before.strip_suffix(['\n', '\r']));
        line.map_or("", |line| &self.text[line.len()..at])
    }

    fn line_end(&self) -> &str {
        if self.text.contains("\r\n") { "\r\n" } else { "\n" }
    }

    /// One level of indentation.
    fn step(&self) -> &str {
        let first = self.root.children.first().map_or("", |it| self.line_start(it.span.start));
        Some(first.trim_start_matches(['\r', '\n'])).filter(|it| !it.is_empty()).unwrap_or("    ")
    }

    /// `markup`, which is indented by fours, with `start` before each line and this file's steps.
    fn indented(&self, markup: &str, start: &str) -> String {
        let line = |line: &str| {
            let depth = (line.len() - line.trim_start().len()) / 4;
            let steps = if start.is_empty() { String::new() } else { self.step().repeat(depth) };
            [start, &steps, line.trim_start()].concat()
        };
        markup.lines().map(line).collect()
    }
}

fn root_of(text: &str) -> Option<Node> {
    let mut open = Vec::<Node>::new();
    for (event, span) in events(text) {
        if matches!(event, Event::Start(_) | Event::Empty(_)) {
            let tag = Tag::new(&text[span.clone()]);
            open.push(Node { tag, span: span.clone(), children: Vec::new() });
        }
        if matches!(event, Event::End(_) | Event::Empty(_)) {
            let mut node = open.pop()?;
            node.span.end = span.end;
            let Some(parent) = open.last_mut() else { return Some(node) };
            parent.children.push(node);
        }
    }
    None
}

impl Node {
    pub fn name(&self) -> &str {
        self.tag.name()
    }

    /// An attribute in any letter case, since CEGUI 0.7 starts many with a capital.
    pub fn get(&self, key: &str) -> Option<String> {
        Some(self.tag.attributes().find(|it| it.key.eq_ignore_ascii_case(key))?.value.into_owned())
    }

    pub fn has_exactly(&self, key: &str) -> bool {
        self.tag.get(key).is_some()
    }

    /// The children with this name.
    pub fn all(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name() == name)
    }

    /// Itself if it has this name, and otherwise its children that have.
    pub fn itself_or_all(&self, name: &'static str) -> Vec<&Self> {
        if self.name() == name { vec![self] } else { self.all(name).collect() }
    }
}

impl Patch<'_> {
    /// Sets attributes. One that has its value already keeps its text.
    pub fn set(&mut self, node: &Node, values: &[(&str, String)]) {
        let mut tag = node.tag.clone();
        for (key, value) in values.iter().filter(|(key, it)| node.get(key).as_ref() != Some(it)) {
            let written = node.tag.attributes().find(|it| it.key.eq_ignore_ascii_case(key));
            tag.set(written.map_or(key, |it| it.key), value);
        }
        if tag != node.tag {
            let start = node.span.start;
            self.changes.push((start..start + node.tag.text().len(), tag.text().into()));
        }
    }

    /// Removes an element, with its line if it has that to itself.
    pub fn remove(&mut self, node: &Node) {
        let ends_line = self.source.text[node.span.end..].starts_with(['\r', '\n']);
        let before = if ends_line { self.source.line_start(node.span.start).len() } else { 0 };
        self.changes.push((node.span.start - before..node.span.end, String::new()));
    }

    pub fn insert_after(&mut self, node: &Node, markup: &str) {
        let text = self.source.indented(markup, self.source.line_start(node.span.start));
        self.changes.push((node.span.end..node.span.end, text));
    }

    /// Adds elements after the last child of `parent` that has this name, or else as its first.
    pub fn append(&mut self, parent: &Node, name: &'static str, markup: &str) {
        if markup.is_empty() {
            return;
        } else if let Some(last) = parent.all(name).last() {
            return self.insert_after(last, markup);
        }
        let source = self.source;
        let own = Some(source.line_start(parent.span.start)).filter(|it| !it.is_empty());
        let own = own.unwrap_or(source.line_end());
        let text = source.indented(markup, &[own, source.step()].concat());
        let end = parent.span.start + parent.tag.text().len();
        self.changes.push(match parent.tag.is_self_closing() {
            true => (end - 2..end, format!(">{text}{own}</{}>", parent.name())),
            false => (end..end, text),
        });
    }

    /// The new file, or `None` if nothing changes.
    pub fn into_bytes(mut self) -> Result<Option<Vec<u8>>, FileError> {
        if self.changes.is_empty() {
            return Ok(None);
        }
        let Source { path, text: old, encoding, is_exact, .. } = self.source;
        let last = declaration::last_character(&declaration::label(old).unwrap_or_default());
        let spell = |it: char| match encoding.holds(it) && (it <= last || old.contains(it)) {
            true => String::from(it),
            false => format!("&#{};", u32::from(it)),
        };
        self.changes.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut text, mut done) = (String::new(), 0);
        for (span, new) in &self.changes {
            text += &old[done..span.start];
            text.extend(new.chars().map(spell));
            done = span.end;
        }
        let bytes = encoding.encode(&(text + &old[done..])).filter(|_| *is_exact);
        bytes.map(Some).ok_or_else(|| {
            let cause = tr!(
                "saving it as {encoding} would change other text in it; convert it to UTF-8 first",
                encoding
            );
            FileError::new(path, cause)
        })
    }
}
