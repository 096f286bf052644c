//! Pixmap fonts: images that are glyphs, with the offsets that put them on a line.

use super::ImageTable;
use super::saved_font::{SavedFont, commonest};
use crate::base::language::{t, tr};
use crate::geometry::{Rect, sort_in_reading_order};
use crate::imageset::names::{self, FreeNames};
use crate::imageset::{Image, Offset};
use crate::texture::Art;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// One row of glyphs on the texture.
#[derive(Debug, PartialEq, Eq)]
pub struct GlyphRow<Id> {
    pub ids: Vec<Id>,
    pub bounds: Rect,
    /// Its baseline before the user moved it.
    first_baseline: i32,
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
    /// Whether the set has a BMFont's metrics, which take the place of the baselines and the spacing.
    pub has_metrics: bool,
    pub saved: Option<Arc<SavedFont<Id>>>,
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

impl<Id: Copy + Eq + std::hash::Hash> FontSettings<Id> {
    /// Takes the settings from `saved`, or guesses them from the images' names, offsets and pixels.
    pub fn guess(
        table: &impl ImageTable<Id = Id>,
        ids: &[Id],
        art: &Art,
        saved: Option<Arc<SavedFont<Id>>>,
    ) -> Self {
        let metrics = &table.header().extras.glyphs;
        let typed = saved.as_deref().map_or_else(HashMap::new, SavedFont::typed);
        let is_glyph = |(id, image): &(Id, &Image)| {
            typed.contains_key(id) || !image.rect.is_empty() && &*image.name != SPACE
        };
        let mut images = Vec::from_iter(table.some(ids).filter(is_glyph));
        sort_in_reading_order(&mut images, |(_, image)| image.rect);
        let rows = || {
            images.chunk_by(|(_, a), (_, b)| {
                a.rect.x < b.rect.x && b.rect.y < a.rect.bottom() + a.rect.height.max(b.rect.height)
            })
        };
        let baseline = |row: &[(Id, &Image)]| {
            let mut known = row.iter().filter(|(id, _)| typed.contains_key(id)).peekable();
            if known.peek().is_some() {
                return commonest(known.map(|(_, it)| it.rect.y - it.offset.y));
            }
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
                first_baseline: baseline(row),
            }
        };
        let named = images.iter().map(|(id, image)| match saved {
            Some(_) => typed.get(id).map_or(' ', |it| it.mapping.character),
            None => character_named(&image.name, !metrics.is_empty()).unwrap_or(' '),
        });
        let mut widths = Vec::from_iter(
            images.iter().map(|(_, it)| art.content(it.rect).unwrap_or(it.rect).width),
        );
        widths.sort_unstable();
        let width = widths.get(widths.len() / 2).copied().unwrap_or(0);
        let space = metrics.get(&' ').map_or((width + 1) / 2 + 1, |it| it.advance);
        Self {
            rows: rows().map(row).collect(),
            baselines: rows().map(baseline).collect(),
            characters: String::from_iter(named).trim_end().into(),
            spacing: saved.as_ref().map_or(1, |it| it.spacing),
            space: saved.as_ref().map_or(space, |it| it.space),
            is_monospaced: saved.as_ref().is_some_and(|it| it.is_monospaced),
            has_metrics: !metrics.is_empty(),
            saved: saved.clone(),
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
            .flat_map(|(row, &line)| table.some(&row.ids).map(move |it| (it, (row, line))));
        let chosen = Vec::from_iter(boxes.zip(typed).filter(|(_, character)| *character != ' '));
        let visible = |image: &Image| art.content(image.rect).unwrap_or(image.rect);
        let widest =
            chosen.iter().map(|(((_, image), _), _)| visible(image).width).max().unwrap_or(0);

        let (mut changed, mut added, mut font) = (Vec::new(), None, PixmapFont::default());
        let all = || table.iter().map(|(_, image)| image);
        let mut free = FreeNames::among(all());
        let saved = self.saved.as_deref();
        let typed = saved.map_or_else(HashMap::new, SavedFont::typed);
        // Turning Monospace on or off measures every glyph again.
        let wider = saved
            .filter(|it| it.is_monospaced == self.is_monospaced)
            .map(|it| self.spacing.saturating_sub(it.spacing));
        for (((id, old), (row, baseline)), character) in chosen {
            let (mut image, ink) = (old.clone(), visible(old));
            let width = if self.is_monospaced { widest } else { ink.width };
            let measured = (
                [old.rect.x - ink.x + (width - ink.width) / 2, old.rect.y - baseline],
                width + self.spacing,
            );
            let stated = table.header().extras.glyphs.get(&character);
            let kept = typed.get(&id).map(|it| {
                let y = old.offset.y + row.first_baseline - baseline;
                wider.map_or(([measured.0[0], y], measured.1), |wider| {
                    ([old.offset.x, y], it.mapping.advance_with(old).saturating_add(wider))
                })
            });
            let ([x, y], advance) =
                kept.or(stated.map(|it| (it.offset, it.advance))).unwrap_or(measured);
            image.offset = Offset { x, y };
            if names::is_default(&old.name) && kept.is_none() {
                image.name = free.take(&name_for(character)).into();
            }
            changed.push((id, image.clone()));
            font.glyphs.push(Glyph { character, image, advance });
        }
        let mut space = None;
        let moved: HashMap<_, _> = changed.iter().map(|(id, image)| (*id, image)).collect();
        for glyph in saved.iter().flat_map(|it| &it.glyphs).filter(|it| !it.is_typed) {
            let (character, Some(old)) = (glyph.mapping.character, table.get(glyph.id)) else {
                continue;
            };
            let image = moved.get(&glyph.id).copied().unwrap_or(old).clone();
            let advance = glyph.mapping.advance_with(old);
            let advance = match (typed.contains_key(&glyph.id), wider) {
                (false, _) => advance,
                (true, Some(wider)) => advance.saturating_add(wider),
                (true, None) if self.is_monospaced => widest + self.spacing,
                (true, None) => visible(old).width + self.spacing,
            };
            if character == ' ' {
                space = Some(image);
            } else if !seen.contains(&character) {
                font.glyphs.push(Glyph { character, image, advance });
            }
        }
        // A saved font that has no space gets one only when it is given a width.
        if saved.is_none() || space.is_some() || self.space != 0 {
            let is_blank = |it: &&Image| matches!(&*it.name, SPACE | " ") && !art.is_in(it.rect);
            let image = space.or_else(|| all().find(is_blank).cloned()).unwrap_or_else(|| {
                added.insert(Image::new(&free.take(SPACE), blank_pixel(art))).clone()
            });
            let advance = match wider {
                _ if !self.is_monospaced || self.has_metrics => self.space,
                Some(wider) => self.space.saturating_add(wider),
                None => widest + self.spacing,
            };
            font.glyphs.insert(0, Glyph { character: ' ', image, advance });
        }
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

impl PixmapFont {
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
