//! From an [`Imageset`] to text.

use super::fields::plain_image_tag;
use super::format::{Format, Key};
use super::layout::Lines;
use super::model::{Image, Imageset};
use super::tag::Tag;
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
        let Lines(ends) = Lines::of(&self.text);
        let starts = [0].into_iter().chain(ends.iter().map(|end| end + 1));
        starts.zip(ends.iter().chain([&self.text.len()])).map(|(start, &end)| start..end).collect()
    }

    /// The lines, counted from 1, of each of [`Imageset::images`].
    pub fn image_lines(&self) -> Vec<RangeInclusive<usize>> {
        let lines = Lines::of(&self.text);
        self.image_tags
            .iter()
            .map(|tag| lines.number_at(tag.start)..=lines.number_at(tag.end))
            .collect()
    }
}

pub fn render(set: &Imageset) -> Rendered {
    let (layout, format) = (&*set.layout, set.header.format);
    let source = layout.text.as_str();
    let mut in_slot = vec![None; layout.slots.len()];
    let mut added = Vec::new();
    for (index, image) in set.images.iter().enumerate() {
        match image.slot.and_then(|slot| in_slot.get_mut(slot as usize)) {
            Some(place @ None) => *place = Some(index),
            _ => added.push(index),
        }
    }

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
    for (slot, occupant) in layout.slots.iter().zip(in_slot) {
        let replaced = occupant.map_or_else(|| layout.deleted_span(slot), |_| slot.tag.clone());
        text += &source[copied..replaced.start];
        copied = replaced.end;
        if let Some(index) = occupant {
            let tag = set.images[index].current_tag(format);
            image_tags[index] = append(&mut text, &tag);
            neighbour = Some(tag);
        }
    }
    text += &source[copied..layout.end_of_content];

    let (style, separator) = (style_of(neighbour, format), layout.separator());
    for index in added {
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

fn append(text: &mut String, tag: &Tag) -> Range<usize> {
    text.push_str(tag.text());
    text.len() - tag.text().len()..text.len()
}

/// A blank tag with the neighbour's order of attributes, spacing and quotes.
fn style_of(neighbour: Option<Tag>, format: Format) -> Tag {
    let plain = plain_image_tag(format);
    let Some(neighbour) = neighbour else { return plain };
    let mut style = Tag::new(&format!("{}/>", neighbour.unclosed()));
    for attribute in plain.attributes() {
        style.set(attribute.key, &attribute.value);
    }
    for attribute in neighbour.attributes().filter(|attribute| plain.get(attribute.key).is_none()) {
        style.remove(attribute.key);
    }
    style
}

fn in_style(image: &Image, style: &Tag, format: Format) -> Tag {
    let mut tag = style.clone();
    // A copy brings along the attributes that the model has no field for.
    for attribute in image.tag.iter().flat_map(Tag::attributes) {
        let has_field = Key::meant_by(attribute.key, &Key::OF_IMAGE).is_some_and(|key| {
            key.spelled(format) == attribute.key && (key.is_number() || key == Key::Name)
        });
        if !has_field {
            tag.set(attribute.key, &attribute.value);
        }
    }
    image.patched(tag, format)
}
