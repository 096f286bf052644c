//! From an [`Imageset`] to text and bytes.

use super::fields::{TEXTURE, plain_image_tag};
use super::format::{Format, Key};
use super::model::{Image, Imageset};
use super::references::References;
use crate::base::language::tr;
use crate::base::{limits, words};
use crate::xml::LineIndex;
use crate::xml::Tag;
use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};

pub struct Rendered {
    pub text: String,
    pub(super) root_tag: Range<usize>,
    /// In the order of [`Imageset::images`].
    pub(super) image_tags: Vec<Range<usize>>,
}

impl Rendered {
    /// Where each line is in the text, without its last line-end character.
    pub fn line_spans(&self) -> Vec<Range<usize>> {
        let LineIndex(ends) = LineIndex::of(&self.text);
        let starts = [0].into_iter().chain(ends.iter().map(|end| end + 1));
        starts.zip(ends.iter().chain([&self.text.len()])).map(|(start, &end)| start..end).collect()
    }

    /// The lines, counted from 1, of each of [`Imageset::images`].
    pub fn image_lines(&self) -> Vec<RangeInclusive<usize>> {
        let lines = LineIndex::of(&self.text);
        self.image_tags
            .iter()
            .map(|tag| lines.number_at(tag.start)..=lines.number_at(tag.end))
            .collect()
    }
}

/// The set's file, in its own encoding. The error is why that file could not be opened again.
pub fn to_bytes(set: &Imageset) -> Result<Vec<u8>, String> {
    if set.images.len() > limits::IMAGES {
        let limit = words::grouped(limits::IMAGES);
        return Err(tr!(
            "it would have more images than the limit of {limit}; split the set",
            limit
        ));
    }
    let encoding = set.header.encoding;
    let bytes = encoding.encode(&render(set).text).ok_or_else(|| {
        tr!(
            "{encoding} can't hold a character in its comments or markup; convert the set to UTF-8",
            encoding
        )
    })?;
    if bytes.len() as u64 > limits::IMAGESET_BYTES {
        let limit = limits::IMAGESET_BYTES >> 20;
        return Err(tr!("it would be larger than the limit of {limit} MiB; split the set", limit));
    }
    Ok(bytes)
}

pub fn render(set: &Imageset) -> Rendered {
    let (layout, format) = (&*set.header.layout, set.header.format);
    let source = layout.text.as_str();
    let mut in_slot = vec![None; layout.slots.len()];
    // New images that come before an old one go with the slot after the last old one.
    let (mut added, mut inserted, mut next_slot) = (Vec::new(), HashMap::new(), 0);
    for (index, image) in set.images.iter().enumerate() {
        match image.slot.and_then(|slot| in_slot.get_mut(slot as usize)) {
            Some(place @ None) => {
                *place = Some(index);
                if !added.is_empty() {
                    inserted.insert(next_slot, std::mem::take(&mut added));
                }
                next_slot = image.slot.map_or(0, |slot| slot as usize + 1);
            }
            _ => added.push(index),
        }
    }

    let mut references = References::of(&set.header);
    let mut append = |text: &mut String, tag: &Tag| {
        let start = text.len();
        text.push_str(references.in_tag(tag.clone()).text());
        start..text.len()
    };
    let mut text = String::with_capacity(source.len() + 80 * added.len());
    let mut image_tags = vec![0..0; set.images.len()];
    text += &source[..layout.root_tag.start];
    let mut root = set.header.current_tag();
    let needs_end_tag = root.is_self_closing() && !added.is_empty();
    if needs_end_tag {
        root = Tag::new(&format!("{}>", root.unclosed()));
    }
    let root_tag = append(&mut text, &root);

    let mut copied = layout.root_tag.end;
    let mut neighbour = None;
    for (number, (slot, occupant)) in layout.slots.iter().zip(in_slot).enumerate() {
        if let Some(new) = inserted.remove(&number) {
            // They take a deleted image's line, and otherwise follow the last one.
            let indent = layout.indent_start(slot);
            let previous = number.checked_sub(1).filter(|_| occupant.is_some());
            let place = previous.map_or(indent, |it| layout.end_with_comment(&layout.slots[it]));
            text += &source[copied..place];
            copied = place;
            let style = style_of(Some(Tag::new(&source[slot.tag.clone()])), format);
            for index in new {
                text += &source[indent..slot.tag.start];
                let tag = in_style(&set.images[index], &style, format);
                image_tags[index] = append(&mut text, &tag);
            }
        }
        let replaced = occupant.map_or_else(|| layout.deleted_span(slot), |_| slot.tag.clone());
        text += &source[copied..replaced.start];
        copied = replaced.end;
        if let Some(index) = occupant {
            let image = &set.images[index];
            let tag = image.following_set_name(image.current_tag(format), &set.header);
            image_tags[index] = append(&mut text, &tag);
            neighbour = Some(tag);
        }
    }
    text += &source[copied..layout.end_of_content];

    let (style, separator) = (style_of(neighbour, format), layout.separator());
    for index in inserted.into_values().flatten().chain(added) {
        text += &separator;
        image_tags[index] = append(&mut text, &in_style(&set.images[index], &style, format));
    }
    if needs_end_tag {
        text += layout.line_end();
        text += "</Imageset>";
    }
    text += &source[layout.end_of_content..];
    Rendered { text, root_tag, image_tags }
}

/// `<Image>` lines for the clipboard.
pub fn fragment<'a>(images: impl Iterator<Item = &'a Image>, format: Format) -> String {
    let style = plain_image_tag(format);
    images.map(|image| format!("{}\n", in_style(image, &style, format).text())).collect()
}

/// A blank tag with the neighbour's order of attributes, spacing and quotes.
fn style_of(neighbour: Option<Tag>, format: Format) -> Tag {
    let plain = plain_image_tag(format);
    let Some(neighbour) = neighbour else { return plain };
    let mut style = Tag::new(&format!("{}/>", neighbour.unclosed()));
    style.retain(|key| plain.get(key).is_some());
    for attribute in plain.attributes() {
        style.set(attribute.key, &attribute.value);
    }
    style
}

fn in_style(image: &Image, style: &Tag, format: Format) -> Tag {
    let mut tag = style.clone();
    // A copy brings along the attributes that the model has no field for.
    let unmodelled = image.tag.iter().flat_map(Tag::attributes).filter(|attribute| {
        let has_field = Key::meant_by(attribute.key, &Key::OF_IMAGE).is_some_and(|key| {
            key.spelled(format) == attribute.key && (key.is_number() || key == Key::Name)
        });
        !has_field && (attribute.key != TEXTURE || image.is_on_other_texture)
    });
    tag.append(unmodelled.map(|attribute| (attribute.key, attribute.value)));
    image.patched(tag, format)
}
