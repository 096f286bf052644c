//! Parsing an imageset's XML into the positions of its tags, so that a save can patch them in place.

use crate::base::language::{t, tr};
use crate::base::{limits, words};
use crate::xml::{BYTE_ORDER_MARK, LineIndex};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use std::ops::Range;

/// A file's text, and where its tags were. Whatever lies between them is written back as it is.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct FileLayout {
    pub text: String,
    pub root_tag: Range<usize>,
    pub slots: Vec<Slot>,
    /// Where new images go: after everything in the root but its last white space.
    pub end_of_content: usize,
}

/// Where one `Image` element was.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Slot {
    pub tag: Range<usize>,
    /// Past its children and its end tag, if it has them.
    pub end: usize,
}

impl FileLayout {
    /// The error names the line and the cause.
    pub fn of(text: String) -> Result<Self, String> {
        if text.trim_start_matches(BYTE_ORDER_MARK).trim().is_empty() {
            return Err(t("the file is empty").into());
        }
        let mut layout =
            Self { text: String::new(), root_tag: 0..0, slots: Vec::new(), end_of_content: 0 };
        find_tags(&text, &mut layout).map_err(|(offset, cause)| {
            tr!("line {}: {cause}", LineIndex::of(&text).number_at(offset), cause)
        })?;
        Ok(Self { text, ..layout })
    }

    pub fn blank() -> Self {
        let declaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
        Self {
            text: format!("{declaration}\n</Imageset>\n"),
            root_tag: declaration.len()..declaration.len(),
            slots: Vec::new(),
            end_of_content: declaration.len(),
        }
    }

    pub fn line_end(&self) -> &'static str {
        match self.text.find(['\r', '\n']).map(|at| &self.text[at..]) {
            Some(rest) if rest.starts_with("\r\n") => "\r\n",
            Some(rest) if rest.starts_with('\r') => "\r",
            _ => "\n",
        }
    }

    /// The line end and indent that go before a new image: those of the last one.
    pub fn separator(&self) -> String {
        match self.slots.last() {
            Some(last) => self.text[self.indent_start(last)..last.tag.start].to_owned(),
            None => format!("{}    ", self.line_end()),
        }
    }

    /// Where the line end and indent before a slot begin.
    pub fn indent_start(&self, slot: &Slot) -> usize {
        let before = self.text[..slot.tag.start].trim_end_matches([' ', '\t']);
        let before = before.strip_suffix('\n').unwrap_or(before);
        before.strip_suffix('\r').unwrap_or(before).len()
    }

    /// Past a slot's element, and past a comment that follows it on its line.
    pub fn end_with_comment(&self, slot: &Slot) -> usize {
        let rest = self.text[slot.end..].trim_start_matches([' ', '\t']);
        match rest.strip_prefix("<!--").and_then(|comment| comment.split_once("-->")) {
            Some((_, after)) => self.text.len() - after.len(),
            None => slot.end,
        }
    }

    /// What goes when a slot's image is deleted: its whole line, if it is alone there.
    pub fn deleted_span(&self, slot: &Slot) -> Range<usize> {
        let after = self.text[slot.end..].trim_start_matches([' ', '\t']);
        let start =
            if after.starts_with(['\r', '\n']) { self.indent_start(slot) } else { slot.tag.start };
        start..slot.end
    }
}

/// Fills in all of `layout` but its text. An error comes with its offset.
fn find_tags(text: &str, layout: &mut FileLayout) -> Result<(), (usize, String)> {
    let body = text.trim_start_matches(BYTE_ORDER_MARK);
    let base = text.len() - body.len();
    let mut reader = Reader::from_str(body);
    let mut depth = 0;
    let mut depth_of_open_image = None;
    loop {
        let start = base + reader.buffer_position() as usize;
        let event = reader
            .read_event()
            .map_err(|error| (base + reader.error_position() as usize, malformed(error)))?;
        let end = base + reader.buffer_position() as usize;
        let refuse = |cause: String| Err((start, cause));
        let (opens, closes) = (matches!(event, Event::Start(_)), matches!(event, Event::End(_)));
        match event {
            Event::Start(tag) | Event::Empty(tag) => {
                check_attributes(&tag).map_err(|cause| (start, malformed(cause)))?;
                let name = tag.name().0;
                if depth >= limits::NESTING {
                    return refuse(tr!(
                        "elements nest deeper than the limit of {}",
                        limits::NESTING
                    ));
                } else if depth == 0 && !layout.root_tag.is_empty() {
                    return refuse(tr!(
                        "<{name}> comes after the end of <Imageset>; move it inside",
                        name
                    ));
                } else if depth == 0 && name != "Imageset" {
                    return refuse(tr!(
                        "this is not an imageset: it starts with <{name}>, not <Imageset>",
                        name
                    ));
                } else if depth == 0 {
                    (layout.root_tag, layout.end_of_content) = (start..end, end);
                } else if name == "Image" && depth_of_open_image.is_none() {
                    if layout.slots.len() == limits::IMAGES {
                        let limit = words::grouped(limits::IMAGES);
                        return refuse(tr!(
                            "there are more images than the limit of {limit}; split the set",
                            limit
                        ));
                    }
                    layout.slots.push(Slot { tag: start..end, end });
                    depth_of_open_image = opens.then_some(depth);
                }
            }
            Event::End(_) if depth == 1 => {
                layout.end_of_content = text[..start].trim_ascii_end().len()
            }
            Event::End(_) if depth_of_open_image.is_some_and(|open| open + 1 == depth) => {
                depth_of_open_image = None;
                if let Some(slot) = layout.slots.last_mut() {
                    slot.end = end;
                }
            }
            Event::Eof if depth > 0 => {
                return refuse(t("the file is cut off before </Imageset>").into());
            }
            Event::Eof if layout.root_tag.is_empty() => {
                return Err((0, t("this is not an imageset: it has no <Imageset> element").into()));
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
        depth = (depth + usize::from(opens)).saturating_sub(usize::from(closes));
    }
}

fn check_attributes(tag: &BytesStart<'_>) -> quick_xml::Result<()> {
    for attribute in tag.attributes() {
        attribute?.normalized_value(XmlVersion::Implicit1_0)?;
    }
    Ok(())
}

fn malformed(cause: quick_xml::Error) -> String {
    tr!("the XML is broken or cut off ({cause}); fix it in a text editor", cause)
}
