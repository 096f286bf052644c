//! Pixmap fonts: images that are glyphs, with the offsets that put them on a line.

use super::ImageTable;
use crate::base::language::{t, tr};
use crate::geometry::{Rect, sort_in_reading_order};
use crate::imageset::names::{self, FreeNames};
use crate::imageset::{Format, Image, Offset, Scaling};
use crate::texture::Art;
use crate::xml::escape;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// The glyph metrics that a font file has, and an imageset can't hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FontMetrics {
    pub glyphs: HashMap<char, GlyphMetrics>,
}

/// Where a glyph is drawn, and how far it moves the pen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GlyphMetrics {
    /// From the pen, on the baseline.
    pub offset: [i32; 2],
    pub advance: i32,
}

/// One row of glyphs on the texture.
#[derive(Debug, PartialEq, Eq)]
pub struct GlyphRow<Id> {
    pub ids: Vec<Id>,
    pub bounds: Rect,
}

/// What the user chooses when making a font.
#[derive(Clone, Debug, PartialEq)]
pub struct FontSettings<Id> {
    pub rows: Arc<[GlyphRow<Id>]>,
    /// For each row, the row of the texture just below its letters.
    pub baselines: Vec<i32>,
    /// In reading order. Line ends are left out, and a space passes over a box.
    pub characters: String,
    /// Pixels between two letters.
    pub spacing: i32,
    /// The advance of a space.
    pub space: i32,
    pub is_monospaced: bool,
    /// They take the place of the baselines and the spacing.
    pub metrics: Option<Arc<FontMetrics>>,
}

/// A font, and what it needs changed in the set.
pub struct BuiltFont<Id> {
    pub font: PixmapFont,
    /// The glyphs' images, with their new offsets and names.
    pub changed: Vec<(Id, Image)>,
    /// An image for the space, if the set has none.
    pub added: Option<Image>,
}

/// A CEGUI font whose glyphs are images of a set.
#[derive(Clone, Debug, Default)]
pub struct PixmapFont {
    pub glyphs: Vec<Glyph>,
}

/// One character of a font: its image, and how far it moves the pen.
#[derive(Clone, Debug)]
pub struct Glyph {
    pub character: char,
    pub image: Image,
    pub advance: i32,
}

impl<Id: Copy> FontSettings<Id> {
    /// Guesses the settings from the images' names, offsets and pixels.
    pub fn guess(
        table: &impl ImageTable<Id = Id>,
        ids: &[Id],
        art: &Art,
        metrics: Option<Arc<FontMetrics>>,
    ) -> Self {
        let mut images = Vec::from_iter(
            table.some(ids).filter(|(_, it)| !it.rect.is_empty() && &*it.name != SPACE),
        );
        sort_in_reading_order(&mut images, |(_, image)| image.rect);
        let rows = || {
            images.chunk_by(|(_, a), (_, b)| {
                a.rect.x < b.rect.x && b.rect.y < a.rect.bottom() + a.rect.height.max(b.rect.height)
            })
        };
        let baseline = |row: &[(Id, &Image)]| {
            let is_set = row.iter().all(|(_, image)| image.offset.y < 0);
            commonest(row.iter().map(|(_, it)| {
                if is_set {
                    it.rect.y - it.offset.y
                } else {
                    art.content(it.rect).unwrap_or(it.rect).bottom()
                }
            }))
        };
        let row = |row: &[(Id, &Image)]| {
            let ids = Vec::from_iter(row.iter().map(|(id, _)| *id));
            GlyphRow {
                bounds: Rect::around(row.iter().map(|(_, it)| it.rect)).unwrap_or_default(),
                ids,
            }
        };
        let named = images
            .iter()
            .map(|(_, image)| character_named(&image.name, metrics.is_some()).unwrap_or(' '));
        let mut widths = Vec::from_iter(
            images.iter().map(|(_, it)| art.content(it.rect).unwrap_or(it.rect).width),
        );
        widths.sort_unstable();
        let width = widths.get(widths.len() / 2).copied().unwrap_or(0);
        Self {
            rows: rows().map(row).collect(),
            baselines: rows().map(baseline).collect(),
            characters: String::from_iter(named).trim_end().into(),
            spacing: 1,
            space: metrics
                .as_ref()
                .and_then(|it| it.glyphs.get(&' '))
                .map_or((width + 1) / 2 + 1, |it| it.advance),
            is_monospaced: false,
            metrics,
        }
    }

    pub fn boxes(&self) -> usize {
        self.rows.iter().map(|row| row.ids.len()).sum()
    }

    /// Gives the glyphs their offsets, names those that have no name, and finds an image for the
    /// space. The error says what is wrong with the characters.
    pub fn build(
        &self,
        table: &impl ImageTable<Id = Id>,
        art: &Art,
    ) -> Result<BuiltFont<Id>, String> {
        let typed =
            Vec::from_iter(self.characters.trim_end().chars().filter(|it| !it.is_control()));
        let mut seen = HashSet::new();
        if typed.is_empty() {
            return Err(t("Type the characters, in reading order.").into());
        } else if typed.len() > self.boxes() {
            return Err(tr!(
                "There are {} characters for {n} box."
                    | "There are {} characters for {n} boxes." % self.boxes(),
                typed.len()
            ));
        } else if let Some(twice) = typed.iter().find(|&&it| it != ' ' && !seen.insert(it)) {
            return Err(tr!("\"{twice}\" is there twice.", twice));
        }
        let boxes = self
            .rows
            .iter()
            .zip(&self.baselines)
            .flat_map(|(row, &line)| table.some(&row.ids).map(move |it| (it, line)));
        let chosen = Vec::from_iter(boxes.zip(typed).filter(|(_, character)| *character != ' '));
        let visible = |image: &Image| art.content(image.rect).unwrap_or(image.rect);
        let widest =
            chosen.iter().map(|(((_, image), _), _)| visible(image).width).max().unwrap_or(0);

        let (mut changed, mut added, mut font) = (Vec::new(), None, PixmapFont::default());
        let all = || table.iter().map(|(_, image)| image);
        let mut free = FreeNames::among(all());
        for (((id, old), baseline), character) in chosen {
            let (mut image, ink) = (old.clone(), visible(old));
            let width = if self.is_monospaced { widest } else { ink.width };
            let measured = (
                [old.rect.x - ink.x + (width - ink.width) / 2, old.rect.y - baseline],
                width + self.spacing,
            );
            let stated = self
                .metrics
                .as_ref()
                .and_then(|it| it.glyphs.get(&character))
                .map(|it| (it.offset, it.advance));
            let ([x, y], advance) = stated.unwrap_or(measured);
            image.offset = Offset { x, y };
            if names::is_default(&old.name) {
                image.name = free.take(&name_for(character)).into();
            }
            changed.push((id, image.clone()));
            font.glyphs.push(Glyph { character, image, advance });
        }
        let space =
            all().find(|it| matches!(&*it.name, SPACE | " ") && !art.is_in(it.rect)).cloned();
        let image = space.unwrap_or_else(|| {
            added.insert(Image::new(&free.take(SPACE), blank_pixel(art))).clone()
        });
        let advance = if self.is_monospaced && self.metrics.is_none() {
            widest + self.spacing
        } else {
            self.space
        };
        font.glyphs.insert(0, Glyph { character: ' ', image, advance });
        Ok(BuiltFont { font, changed, added })
    }
}

/// CEGUI maps every character to an image, the space too.
const SPACE: &str = "space";

/// A transparent pixel for the space, since a box with no size would raise a warning.
fn blank_pixel(art: &Art) -> Rect {
    let is_clear = |rect: Rect| {
        rect.intersection(art.bounds())
            .is_some_and(|it| it.points().all(|(x, y)| art.texture.pixel(x, y)[3] == 0))
    };
    let mut pixels = art.bounds().points().map(|(x, y)| Rect::new(x, y, 1, 1));
    pixels.find(|pixel| is_clear(pixel.grown(1))).unwrap_or_default()
}

fn name_for(character: char) -> String {
    if character.is_alphanumeric() {
        character.into()
    } else {
        format!("U{:04X}", u32::from(character))
    }
}

fn character_named(name: &str, is_from_bmfont: bool) -> Option<char> {
    match name.strip_prefix('U').filter(|digits| digits.len() >= 4) {
        _ if is_from_bmfont => char::from_u32(name.parse().ok()?),
        Some(digits) => char::from_u32(u32::from_str_radix(digits, 16).ok()?),
        None => name.parse().ok(),
    }
    .filter(|character| !character.is_control())
}

/// The most frequent value, and the least of those that are as frequent.
fn commonest(values: impl Iterator<Item = i32>) -> i32 {
    let mut counts = HashMap::<_, usize>::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    counts.into_iter().max_by_key(|&(value, count)| (count, -value)).map_or(0, |(value, _)| value)
}

impl PixmapFont {
    /// The text of a `.font` file. 0.8 finds the images by the font's name, so that is the set's.
    pub fn to_file(&self, table: &impl ImageTable, imageset_file: &str) -> String {
        let header = table.header();
        let attribute = |key: &str, value: &dyn std::fmt::Display| {
            let first = if header.format() == Format::V07 {
                key[..1].to_uppercase()
            } else {
                key[..1].into()
            };
            format!(" {first}{}=\"{}\"", &key[1..], escape(&value.to_string()))
        };
        let (Scaling { mode, native_width, native_height }, [width, height]) =
            (header.scaling, Scaling::DEFAULT_NATIVE);
        let root = [
            if header.format() == Format::V08 { attribute("version", &3) } else { String::new() },
            attribute("name", &header.name),
            attribute("filename", &imageset_file),
            attribute("type", &"Pixmap"),
            attribute("nativeHorzRes", &native_width.unwrap_or(width)),
            attribute("nativeVertRes", &native_height.unwrap_or(height)),
            attribute("autoScaled", &mode.unwrap_or_default().word()),
        ];
        let mut text =
            format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<Font{}>\n", root.concat());
        for Glyph { character, image, advance } in &self.glyphs {
            let mapping = [
                attribute("codepoint", &u32::from(*character)),
                attribute("image", &image.name),
                attribute("horzAdvance", advance),
            ];
            text += &format!("    <Mapping{} />\n", mapping.concat());
        }
        text + "</Font>\n"
    }

    /// Each glyph's box on the texture, and where it is drawn from the start of the baseline.
    pub fn lay_out(&self, text: &str) -> Vec<(Rect, Rect)> {
        let mut pen = 0;
        let glyphs =
            text.chars().filter_map(|it| self.glyphs.iter().find(|glyph| glyph.character == it));
        let place = |Glyph { image, advance, .. }: &Glyph| {
            pen += advance;
            (
                image.rect,
                Rect { x: pen - advance + image.offset.x, y: image.offset.y, ..image.rect },
            )
        };
        glyphs.map(place).collect()
    }
}
