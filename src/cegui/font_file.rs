//! The `.font` file of a pixmap font: reading it, writing a new one, and patching one.

use super::font::{Glyph, PixmapFont};
use super::saved_font::Mapping;
use super::{Definition, SetReference};
use crate::base::FileError;
use crate::base::language::{t, tr};
use crate::imageset::{Format, Header, Scaling};
use crate::xml::{Node, Source, escape, indented};
use std::collections::{HashMap, HashSet};
use std::fmt::Display;

/// No glyph is wider than the largest texture, and sums of these fit a number.
const MOST_ADVANCE: f64 = 65_536.0;

/// The three forms of the file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FontFormat {
    V07,
    V08,
    /// As 0.8, but the root is `Fonts`, and has the version.
    Master,
}

/// A pixmap `Font` element.
pub struct FontDefinition {
    pub definition: Definition,
    pub set: SetReference,
    pub mappings: Vec<Mapping>,
}

fn pixmap_fonts(source: &Source) -> Vec<&Node> {
    // Before 0.5 they were called static.
    let is_pixmap = |it: &&Node| matches!(it.get("type").as_deref(), Some("Pixmap" | "Static"));
    source.root.itself_or_all("Font").into_iter().filter(is_pixmap).collect()
}

fn name_of(font: &Node) -> String {
    font.get("name").unwrap_or_default()
}

/// The file's pixmap fonts, of which there is at least one.
pub fn read(source: &Source) -> Result<Vec<FontDefinition>, FileError> {
    let fonts = pixmap_fonts(source);
    if fonts.is_empty() {
        let all = source.root.itself_or_all("Font");
        let cause = match all.first().and_then(|it| it.get("filename")) {
            Some(file) => tr!(
                "this is a FreeType font, which CEGUI draws from \"{file}\"; \
                 only a pixmap font has an imageset to open",
                file
            ),
            None => t("it defines no pixmap font").into(),
        };
        return Err(FileError::new(source.path(), cause));
    }
    let choices = Vec::from_iter(fonts.iter().map(|it| name_of(it)));
    let read = |font: &&Node| {
        let (file, name) = (font.get("filename").unwrap_or_default(), name_of(font));
        let is_loaded = font.get("resourceGroup").as_deref() == Some("*");
        Ok(FontDefinition {
            definition: Definition { file: source.path().into(), name, choices: choices.clone() },
            set: if is_loaded { SetReference::Name(file) } else { SetReference::File(file) },
            mappings: mappings(source, font)?.into_iter().map(|(_, it)| it).collect(),
        })
    };
    fonts.iter().map(read).collect()
}

/// Of two for one character, CEGUI uses the last.
fn mappings<'a>(source: &Source, font: &'a Node) -> Result<Vec<(&'a Node, Mapping)>, FileError> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    for node in Vec::from_iter(font.all("Mapping")).into_iter().rev() {
        let codepoint = source.number(node, "codepoint")?.filter(|it| *it >= 0.0);
        let character = codepoint.and_then(|it| char::from_u32(it as u32));
        let advance = source.number(node, "horzAdvance")?.filter(|it| *it != -1.0);
        let advance = advance.map(|it| it.clamp(-MOST_ADVANCE, MOST_ADVANCE) as i32);
        if let Some(character) = character.filter(|it| seen.insert(*it)) {
            let image = node.get("image").unwrap_or_default();
            found.push((node, Mapping { character, image, advance }));
        }
    }
    found.reverse();
    Ok(found)
}

impl FontFormat {
    pub fn of(header: &Header, is_for_master: bool) -> Self {
        match header.format() {
            Format::V07 => Self::V07,
            Format::V08 if is_for_master => Self::Master,
            Format::V08 => Self::V08,
        }
    }

    fn key(self, key: &str) -> String {
        if self == Self::V07 { key[..1].to_uppercase() + &key[1..] } else { key.into() }
    }

    fn attribute(self, key: &str, value: impl Display) -> String {
        format!(" {}=\"{}\"", self.key(key), escape(&value.to_string()))
    }

    fn mapping(self, Glyph { character, image, advance }: &Glyph) -> String {
        let attributes = [
            self.attribute("codepoint", u32::from(*character)),
            self.attribute("image", &image.name),
            self.attribute("horzAdvance", advance),
        ];
        format!("<Mapping{} />\n", attributes.concat())
    }
}

/// The text of a new file. 0.8 finds the images by the font's name, so that is the set's.
pub fn write(font: &PixmapFont, header: &Header, imageset: &str, format: FontFormat) -> String {
    let (Scaling { mode, native_width, native_height }, [width, height]) =
        (header.scaling, Scaling::DEFAULT_NATIVE);
    let attributes = [
        if format == FontFormat::V08 { format.attribute("version", 3) } else { String::new() },
        format.attribute("name", &header.name),
        format.attribute("filename", imageset),
        format.attribute("type", "Pixmap"),
        format.attribute("nativeHorzRes", native_width.unwrap_or(width)),
        format.attribute("nativeVertRes", native_height.unwrap_or(height)),
        format.attribute("autoScaled", mode.unwrap_or_default().word()),
    ];
    let mappings = String::from_iter(font.glyphs.iter().map(|it| format.mapping(it)));
    let mut root = format!("<Font{}>\n{}</Font>\n", attributes.concat(), indented(&mappings));
    if format == FontFormat::Master {
        root = format!("<Fonts version=\"4\">\n{}</Fonts>\n", indented(&root));
    }
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{root}")
}

/// The file with the differences between `before` and `font` made in the font called `name`, or
/// `None` if there are none. So what another program has changed meanwhile stays.
pub fn patch(
    source: &Source,
    name: &str,
    before: &[Mapping],
    font: &PixmapFont,
) -> Result<Option<Vec<u8>>, FileError> {
    let gone = || FileError::new(source.path(), tr!("it no longer defines \"{name}\"", name));
    let fonts = pixmap_fonts(source);
    // Renaming the set renames its font.
    let only = fonts.first().filter(|_| fonts.len() == 1);
    let element = *fonts.iter().find(|it| name_of(it) == name).or(only).ok_or_else(gone)?;
    let format = if element.has_exactly("Name") { FontFormat::V07 } else { FontFormat::V08 };
    let before: HashMap<_, _> = before.iter().map(|it| (it.character, it)).collect();
    let mut wanted: HashMap<_, _> = font.glyphs.iter().map(|it| (it.character, it)).collect();
    let mut patch = source.patch();
    let advance_key = format.key("horzAdvance");
    for (node, Mapping { character, .. }) in mappings(source, element)? {
        let old = before.get(&character);
        let Some(Glyph { image, advance, .. }) = wanted.remove(&character) else {
            old.into_iter().for_each(|_| patch.remove(node));
            continue;
        };
        let mut values = Vec::new();
        if old.is_none_or(|old| old.image != *image.name) {
            values.push(("image", image.name.to_string()));
        }
        if old.is_none_or(|old| old.advance_with(image) != *advance) {
            values.push((&advance_key, advance.to_string()));
        }
        patch.set(node, &values);
    }
    let is_new =
        |it: &&Glyph| wanted.contains_key(&it.character) && !before.contains_key(&it.character);
    let added = String::from_iter(font.glyphs.iter().filter(is_new).map(|it| format.mapping(it)));
    patch.append(element, "Mapping", &added);
    patch.into_bytes()
}
