//! From a file to an [`Imageset`]. Only what is not well-formed XML is refused.

use super::convert::convert;
use super::format::{Format, Key};
use super::layout::{Layout, Lines, Slot};
use super::model::{Header, Image, Imageset};
use super::tag::Tag;
use crate::base::{FileError, limits, words};
use quick_xml::encoding::DecodingReader;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Opened {
    pub set: Imageset,
    pub stamp: Stamp,
    /// Says so if the file was not UTF-8.
    pub notice: Option<String>,
}

/// Tells whether a file still holds what it held. Times would not: checkouts and syncs change them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp(u64);

impl Stamp {
    /// FNV-1a. Recovery files store it, and the standard hasher may change with Rust's version.
    pub fn of(bytes: &[u8]) -> Self {
        let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self(bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix))
    }

    /// `None` if there is no such file.
    pub fn of_file(path: &Path) -> Option<Self> {
        path.is_file().then(|| Self::of(&read_limited(path).unwrap_or_default()))
    }
}

/// Whether a file is meant as an imageset and not as a texture, by its name or its first bytes.
pub fn is_imageset(path: &Path) -> bool {
    let mut head = String::new();
    if let Ok(file) = File::open(path) {
        // A texture's bytes fail to decode, and leave `head` without a tag.
        _ = DecodingReader::new(io::BufReader::new(file)).take(16).read_to_string(&mut head);
    }
    has_imageset_ending(path) || head.trim_start().starts_with('<')
}

pub(super) fn has_imageset_ending(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    [".imageset", ".imageset.xml", ".is.xml"].iter().any(|ending| name.ends_with(ending))
}

pub fn open(path: &Path) -> Result<Opened, FileError> {
    let bytes = read_limited(path)?;
    let (text, notice) = decode(&bytes).map_err(|cause| FileError::new(path, cause))?;
    let set = parse(text).map_err(|cause| FileError::new(path, cause))?;
    Ok(Opened { set, stamp: Stamp::of(&bytes), notice })
}

pub(super) fn read_limited(path: &Path) -> Result<Vec<u8>, FileError> {
    let failed = |error| FileError::reading(path, &error);
    let file = File::open(path).map_err(failed)?;
    let stated_length = file.metadata().map_err(failed)?.len();
    let mut bytes = Vec::new();
    if stated_length <= limits::IMAGESET_BYTES {
        file.take(limits::IMAGESET_BYTES + 1).read_to_end(&mut bytes).map_err(failed)?;
    }
    if stated_length.max(bytes.len() as u64) > limits::IMAGESET_BYTES {
        let limit = limits::IMAGESET_BYTES >> 20;
        return Err(FileError::new(
            path,
            format_args!("the file is larger than the limit of {limit} MiB; split the set"),
        ));
    }
    Ok(bytes)
}

/// The text as it will be saved, and a notice if that is another encoding than the file's.
fn decode(bytes: &[u8]) -> Result<(String, Option<String>), String> {
    let mut probe = Reader::from_reader(DecodingReader::new(bytes));
    let declared = match probe.read_event_into(&mut Vec::new()) {
        Ok(Event::Decl(declaration)) => declaration.encoder(),
        _ => None,
    };
    let has_mark = bytes.starts_with(BYTE_ORDER_MARK.as_bytes());
    let mut decoder = DecodingReader::new(bytes);
    // A byte order mark outranks the declaration, which editors leave as it was.
    if let Some(declared) = declared.filter(|_| !has_mark) {
        decoder.set_encoding(declared.output_encoding());
    }
    let mut text = String::from(if has_mark { BYTE_ORDER_MARK } else { "" });
    let outcome = decoder.read_to_string(&mut text);
    let encoding = decoder.encoding().name();
    if outcome.is_err() {
        return Err(format!(
            "this is not {encoding} text; save it as UTF-8, or name its encoding in the XML declaration"
        ));
    }
    if encoding == "UTF-8" {
        return Ok((text, None));
    }
    if let Some(end) = text.find("?>").filter(|_| declared.is_some()) {
        let mut declaration = Tag::new(&format!("{}>", &text[..end]));
        declaration.set("encoding", "UTF-8");
        text.replace_range(..end, declaration.unclosed());
    }
    let notice =
        format!("the file is {encoding}, and is saved as UTF-8, which every CEGUI parser reads");
    Ok((text, Some(notice)))
}

/// The error names the line and the cause.
pub fn parse(text: String) -> Result<Imageset, String> {
    if text.trim_start_matches(BYTE_ORDER_MARK).trim().is_empty() {
        return Err("the file is empty".into());
    }
    let mut layout =
        Layout { text: String::new(), root_tag: 0..0, slots: Vec::new(), end_of_content: 0 };
    find_tags(&text, &mut layout).map_err(|(offset, cause)| {
        format!("line {}: {cause}", Lines::of(&text).number_at(offset))
    })?;
    let root = Tag::new(&text[layout.root_tag.clone()]);
    let format = format_of(&root);
    let images = (0..).zip(&layout.slots).map(|(index, slot)| Image {
        slot: Some(index),
        ..Image::read(Tag::new(&text[slot.tag.clone()]), format)
    });
    Ok(Imageset {
        header: Header::read(root, format),
        images: images.collect(),
        layout: Arc::new(Layout { text, ..layout }),
        strays: Arc::default(),
    })
}

/// The images in pasted text, which is `<Image>` lines of either format or a whole file.
pub fn parse_fragment(text: &str, format: Format) -> Result<Vec<Image>, String> {
    let wrapped = || parse(format!("<Imageset>{text}</Imageset>"));
    let set = parse(text.to_owned()).or_else(|_| wrapped())?;
    let images = convert(&set, format).0.images;
    Ok(images.iter().map(|image| image.duplicate(&image.name)).collect())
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
