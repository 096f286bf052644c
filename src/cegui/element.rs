//! Reading CEGUI's XML files, with errors that name the file and the line.

use crate::base::FileError;
use crate::base::language::tr;
use crate::xml::{self, Encoding};
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

/// A line of a file.
#[derive(Clone, Debug)]
pub struct Location {
    pub file: Arc<Path>,
    pub line: usize,
}

impl Location {
    pub fn error(&self, cause: impl Display) -> FileError {
        FileError::new(&self.file, tr!("line {line}: {cause}", line = self.line, cause))
    }
}

/// An XML element that knows its file.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    node: xml::Element<'a>,
    file: &'a Arc<Path>,
}

/// Parses the file, and gives its root element to `read`.
pub fn read_file<T>(
    path: &Path,
    encoding: Option<Encoding>,
    read: impl FnOnce(Element) -> Result<T, FileError>,
) -> Result<T, FileError> {
    read_text(&xml::read_text(path, Encoding::needed_for(path, encoding))?, path, read)
}

/// The same for the text of the file at `path`.
pub fn read_text<T>(
    text: &str,
    path: &Path,
    read: impl FnOnce(Element) -> Result<T, FileError>,
) -> Result<T, FileError> {
    read(Element { node: xml::Tree::parse_file(text, path)?.root(), file: &path.into() })
}

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        self.node.name()
    }

    pub fn location(self) -> Location {
        Location { file: self.file.clone(), line: self.node.line() }
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().map(move |node| Self { node, ..self })
    }

    pub fn all(self, name: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    pub fn first(self, name: &str) -> Option<Self> {
        self.all(name).next()
    }

    /// An attribute that is not empty, in any letter case, since 0.7 starts many with a capital.
    pub fn get(self, key: &str) -> Option<&'a str> {
        self.node.attribute_in_any_case(key).filter(|value| !value.is_empty())
    }

    pub fn owned(self, key: &str) -> Option<String> {
        self.get(key).map(str::to_owned)
    }

    pub fn required(self, key: &str) -> Result<String, FileError> {
        let element = self.name();
        self.owned(key).ok_or_else(|| {
            self.location().error(tr!("<{element}> needs the attribute {key}", element, key))
        })
    }

    /// A missing number is 0.
    pub fn number(self, key: &str) -> Result<f32, FileError> {
        let Some(text) = self.get(key) else { return Ok(0.0) };
        text.trim().trim_end_matches('f').parse().ok().filter(|it: &f32| it.is_finite()).ok_or_else(
            || self.location().error(tr!("{key} must be a number, not \"{text}\"", key, text)),
        )
    }
}
