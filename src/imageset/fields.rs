//! Between a tag's attributes and the model's typed fields, as each CEGUI reads them.

use super::format::{Element, Format, Key};
use super::layout::FileLayout;
use super::model::{AutoScale, Header, Image, Scaling};
use super::numbers;
use crate::geometry::Rect;
use crate::xml::Encoding;
use crate::xml::Tag;
use std::borrow::Cow;
use std::sync::Arc;

pub(super) const TEXTURE: &str = "texture";

/// The attributes that this CEGUI reads: those that it has, in exactly its spelling.
fn readable(
    tag: &Tag,
    element: Element,
    format: Format,
) -> impl Iterator<Item = (Key, Cow<'_, str>)> {
    tag.attributes().filter_map(move |attribute| {
        let key = Key::meant_by(attribute.key, element.keys())?;
        (key.spelled(format) == attribute.key && element.holds(key, format))
            .then_some((key, attribute.value))
    })
}

/// Writes the values that differ from what the tag says already, and leaves the rest as written.
struct Patch {
    tag: Tag,
    format: Format,
}

impl Patch {
    fn value<T: PartialEq + ToString + ?Sized>(&mut self, key: Key, old: &T, new: &T) {
        if old != new {
            self.tag.set(key.spelled(self.format), &new.to_string());
        }
    }

    fn optional<T: PartialEq + ToString>(&mut self, key: Key, old: Option<T>, new: Option<T>) {
        match new {
            _ if old == new => {}
            Some(new) => self.tag.set(key.spelled(self.format), &new.to_string()),
            None => self.tag.remove(key.spelled(self.format)),
        }
    }

    fn scaling(&mut self, old: Scaling, new: Scaling) {
        self.optional(Key::NativeHorzRes, old.native_width, new.native_width);
        self.optional(Key::NativeVertRes, old.native_height, new.native_height);
        self.optional(
            Key::AutoScaled,
            old.mode.map(AutoScale::word),
            new.mode.map(AutoScale::word),
        );
    }
}

impl Scaling {
    fn take(&mut self, key: Key, value: &str, format: Format) {
        match key {
            Key::AutoScaled => self.mode = Some(AutoScale::read(value, format).unwrap_or_default()),
            Key::NativeHorzRes => self.native_width = Some(numbers::value(value, format)),
            Key::NativeVertRes => self.native_height = Some(numbers::value(value, format)),
            _ => {}
        }
    }
}

impl Header {
    pub(super) fn read(
        tag: Tag,
        format: Format,
        layout: Arc<FileLayout>,
        encoding: Encoding,
    ) -> Self {
        let (mut name, mut imagefile, mut scaling) =
            (String::new(), String::new(), Scaling::default());
        for (key, value) in readable(&tag, Element::Set, format) {
            match key {
                Key::Name => name = value.into(),
                Key::Imagefile => imagefile = value.into(),
                _ => scaling.take(key, &value, format),
            }
        }
        Self {
            name,
            imagefile,
            scaling,
            extras: Arc::default(),
            format,
            tag,
            layout,
            encoding,
            is_encoding_in_doubt: false,
        }
    }

    /// The same file, with everything that its root can say taken from `tag`.
    pub(super) fn reread(&self, tag: Tag, format: Format) -> Self {
        let header = Self::read(tag, format, self.layout.clone(), self.encoding);
        let extras = self.extras.clone();
        Self { extras, is_encoding_in_doubt: self.is_encoding_in_doubt, ..header }
    }

    pub(super) fn current_tag(&self) -> Tag {
        let old = self.reread(self.tag.clone(), self.format);
        let mut patch = Patch { tag: old.tag, format: self.format };
        patch.value(Key::Name, &old.name, &self.name);
        patch.value(Key::Imagefile, &old.imagefile, &self.imagefile);
        patch.scaling(old.scaling, self.scaling);
        patch.tag
    }
}

impl Image {
    pub(super) fn read(tag: Tag, format: Format) -> Self {
        let mut image = Self::new("", Rect::default());
        for (key, value) in readable(&tag, Element::Image, format) {
            match key {
                Key::Name => image.name = value.as_ref().into(),
                Key::XPos => image.rect.x = numbers::value(&value, format),
                Key::YPos => image.rect.y = numbers::value(&value, format),
                Key::Width => image.rect.width = numbers::value(&value, format),
                Key::Height => image.rect.height = numbers::value(&value, format),
                Key::XOffset => image.offset.x = numbers::value(&value, format),
                Key::YOffset => image.offset.y = numbers::value(&value, format),
                Key::Texture => image.is_on_other_texture = true,
                _ => image.scaling.take(key, &value, format),
            }
        }
        Self { tag: Some(tag), ..image }
    }

    /// The same image, with everything that a tag can say taken from `tag`.
    pub(super) fn reread(&self, tag: Tag, format: Format) -> Self {
        let read = Self::read(tag, format);
        let is_on_other_texture = self.is_on_other_texture && read.is_on_other_texture;
        let mut image = Self { is_on_other_texture, origin: self.origin, slot: self.slot, ..read };
        image.copy_side_entry(self);
        image
    }

    /// In the set called `set_name`, whose own texture has that name too.
    pub(super) fn in_set(mut self, set_name: &str) -> Self {
        let names_it = |tag: &Tag| tag.get(TEXTURE).is_some_and(|texture| texture == set_name);
        self.is_on_other_texture =
            self.is_on_other_texture && !self.tag.as_ref().is_some_and(names_it);
        self
    }

    /// Keeps `tag` on the set's own texture when the set has been renamed.
    pub(super) fn following_set_name(&self, mut tag: Tag, header: &Header) -> Tag {
        let is_named = header.format == Format::V08 && tag.text().contains(TEXTURE);
        if is_named
            && !self.is_on_other_texture
            && tag.get(TEXTURE).is_some_and(|texture| texture != header.name)
        {
            tag.set(TEXTURE, &header.name);
        }
        tag
    }

    /// Its own tag brought up to date, or a plain one if it has none.
    pub(super) fn current_tag(&self, format: Format) -> Tag {
        self.patched(self.tag.clone().unwrap_or_else(|| plain_image_tag(format)), format)
    }

    pub(super) fn patched(&self, tag: Tag, format: Format) -> Tag {
        let old = Self::read(tag.clone(), format);
        let mut patch = Patch { tag, format };
        patch.value(Key::Name, &*old.name, &*self.name);
        patch.value(Key::XPos, &old.rect.x, &self.rect.x);
        patch.value(Key::YPos, &old.rect.y, &self.rect.y);
        patch.value(Key::Width, &old.rect.width, &self.rect.width);
        patch.value(Key::Height, &old.rect.height, &self.rect.height);
        patch.value(Key::XOffset, &old.offset.x, &self.offset.x);
        patch.value(Key::YOffset, &old.offset.y, &self.offset.y);
        if format == Format::V08 {
            patch.scaling(old.scaling, self.scaling);
        }
        patch.tag
    }
}

pub(super) fn plain_image_tag(format: Format) -> Tag {
    Tag::new(match format {
        Format::V07 => r#"<Image Name="" XPos="0" YPos="0" Width="0" Height="0" />"#,
        Format::V08 => r#"<Image name="" xPos="0" yPos="0" width="0" height="0" />"#,
    })
}
