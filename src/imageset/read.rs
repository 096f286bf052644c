//! From text to an [`Imageset`]. Only what is too broken to find the tags in is refused.

use super::convert::convert;
use super::format::{Format, Key};
use super::layout::FileLayout;
use super::model::{Header, Image, Imageset};
use crate::xml::{Encoding, Tag};
use std::sync::Arc;

/// A set that will be saved as UTF-8. The error names the line and the cause.
pub fn parse(text: String) -> Result<Imageset, String> {
    parse_as(text, Encoding::UTF_8)
}

/// A set that will be saved in `encoding`, from the text that [`super::render`] gave for it.
pub fn parse_as(text: String, encoding: Encoding) -> Result<Imageset, String> {
    let layout = Arc::new(FileLayout::of(text)?);
    let root = Tag::new(&layout.text[layout.root_tag.clone()]);
    let format = format_of(&root);
    let header = Header::read(root, format, layout.clone(), encoding);
    let images = (0..).zip(&layout.slots).map(|(index, slot)| {
        let image = Image::read(Tag::new(&layout.text[slot.tag.clone()]), format);
        Image { slot: Some(index), ..image.in_set(&header.name) }
    });
    Ok(Imageset { images: images.collect(), header, strays: Arc::default() })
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
