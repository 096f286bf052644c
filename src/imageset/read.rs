//! From text to an [`Imageset`]. Only what is too broken to find the tags in is refused.

use super::convert::convert;
use super::format::{Format, Key};
use super::layout::{Layout, Slot};
use super::model::{Header, Image, Imageset};
use crate::base::{limits, words};
use crate::xml::Lines;
use crate::xml::Tag;
use crate::xml::{BYTE_ORDER_MARK, Encoding};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use std::sync::Arc;

/// A set that will be saved as UTF-8. The error names the line and the cause.
pub fn parse(text: String) -> Result<Imageset, String> {
    parse_as(text, Encoding::UTF_8)
}

/// A set that will be saved in `encoding`, from the text that [`super::render`] gave for it.
pub fn parse_as(text: String, encoding: Encoding) -> Result<Imageset, String> {
    let layout = Arc::new(layout_of(text)?);
    let root = Tag::new(&layout.text[layout.root_tag.clone()]);
    let format = format_of(&root);
    let header = Header::read(root, format, layout.clone(), encoding);
    let images = (0..).zip(&layout.slots).map(|(index, slot)| {
        let image = Image::read(Tag::new(&layout.text[slot.tag.clone()]), format);
        Image { slot: Some(index), ..image.in_set(&header.name) }
    });
    Ok(Imageset { images: images.collect(), header, strays: Arc::default() })
}

pub(super) fn layout_of(text: String) -> Result<Layout, String> {
    if text.trim_start_matches(BYTE_ORDER_MARK).trim().is_empty() {
        return Err("the file is empty".into());
    }
    let mut layout =
        Layout { text: String::new(), root_tag: 0..0, slots: Vec::new(), end_of_content: 0 };
    find_tags(&text, &mut layout).map_err(|(offset, cause)| {
        format!("line {}: {cause}", Lines::of(&text).number_at(offset))
    })?;
    Ok(Layout { text, ..layout })
}

/// The images in pasted text, which is `<Image>` lines of either format or a whole file.
pub fn parse_fragment(text: &str, target: &Header) -> Result<Vec<Image>, String> {
    let wrapped = || parse(format!("<Imageset>{text}</Imageset>"));
    let set = parse(text.to_owned()).or_else(|_| wrapped())?;
    let images = convert(&set, target.format).0.images;
    Ok(images.iter().map(|image| image.duplicate(&image.name).in_set(&target.name)).collect())
}

fn format_of(root: &Tag) -> Format {
    let speaks = |format| {
        [Key::Name, Key::Imagefile].iter().any(|key| root.get(key.spelled(format)).is_some())
    };
    if speaks(Format::V07) && !speaks(Format::V08) { Format::V07 } else { Format::V08 }
}

/// Fills in all of `layout` but its text. An error comes with its offset.
fn find_tags(text: &str, layout: &mut Layout) -> Result<(), (usize, String)> {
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
                    return refuse(format!(
                        "elements nest deeper than the limit of {}",
                        limits::NESTING
                    ));
                } else if depth == 0 && !layout.root_tag.is_empty() {
                    return refuse(format!(
                        "<{name}> comes after the end of <Imageset>; move it inside"
                    ));
                } else if depth == 0 && name != "Imageset" {
                    return refuse(format!(
                        "this is not an imageset: it starts with <{name}>, not <Imageset>"
                    ));
                } else if depth == 0 {
                    (layout.root_tag, layout.end_of_content) = (start..end, end);
                } else if name == "Image" && depth_of_open_image.is_none() {
                    if layout.slots.len() == limits::IMAGES {
                        let limit = words::grouped(limits::IMAGES);
                        return refuse(format!(
                            "there are more images than the limit of {limit}; split the set"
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
                return refuse("the file is cut off before </Imageset>".into());
            }
            Event::Eof if layout.root_tag.is_empty() => {
                return Err((0, "this is not an imageset: it has no <Imageset> element".into()));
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
    format!("the XML is broken or cut off ({cause}); mend it in a text editor")
}
