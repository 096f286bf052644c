//! A whole file as nested elements, for formats that are only read.

use super::{BYTE_ORDER_MARK, Lines, Tag, events};
use crate::base::language::{t, tr};
use crate::base::limits;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;

pub(crate) struct Element {
    pub tag: Tag,
    pub line: usize,
    pub text: String,
    pub children: Vec<Element>,
}

/// `text` may be only the start of a file.
pub(crate) fn root_name(text: &str) -> Option<String> {
    let (_, span) =
        events(text).find(|(event, _)| matches!(event, Event::Start(_) | Event::Empty(_)))?;
    Some(Tag::new(&text[span]).name().to_owned())
}

impl Element {
    /// The error names the line and the cause.
    pub fn root_of(text: &str) -> Result<Self, String> {
        let text = text.trim_start_matches(BYTE_ORDER_MARK);
        let (lines, mut reader) = (Lines::of(text), Reader::from_str(text));
        let mut open = Vec::<Self>::new();
        loop {
            let start = reader.buffer_position() as usize;
            let line = lines.number_at(start);
            let broken = |cause: &dyn std::fmt::Display| tr!("line {line}: {cause}", line, cause);
            let event = reader.read_event().map_err(|error| broken(&error))?;
            let source = &text[start..reader.buffer_position() as usize];
            match (&event, open.last_mut()) {
                (Event::Start(tag) | Event::Empty(tag), _) => {
                    if let Some(error) = tag.attributes().with_checks(false).find_map(Result::err) {
                        return Err(broken(&error));
                    }
                    open.push(Self {
                        tag: Tag::new(source),
                        line,
                        text: String::new(),
                        children: Vec::new(),
                    });
                }
                (Event::Text(_) | Event::GeneralRef(_), Some(parent))
                    if parent.children.is_empty() =>
                {
                    parent.text += &unescape(source).map_err(|error| broken(&error))?;
                }
                (Event::CData(data), Some(parent)) => parent.text += data,
                (Event::Eof, _) => {
                    return Err(broken(&t("the file is cut off; copy or export it again")));
                }
                _ => {}
            }
            if open.len() > limits::NESTING {
                return Err(broken(&tr!("the limit is {} levels of nesting", limits::NESTING)));
            }
            if let Some(ended) = open.pop_if(|_| matches!(event, Event::End(_) | Event::Empty(_))) {
                match open.last_mut() {
                    Some(parent) => parent.children.push(ended),
                    None => return Ok(ended),
                }
            }
        }
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag.name() == name)
    }

    pub fn first(&self, name: &str) -> Option<&Self> {
        self.all(name).next()
    }

    pub fn get(&self, key: &str) -> Option<String> {
        self.tag.get(key).map(Into::into)
    }
}
