//! The fonts that widgets write in: font files, and their glyphs as sprites.

use crate::base::FileError;
use crate::base::files::{file_name, folder_of};
use crate::base::language::t;
use crate::cegui::element::{Element, read_file};
use crate::cegui::falagard::values::number;
use crate::cegui::sprite::{Sprite, scale_factors};
use crate::geometry::Rect;
use crate::imageset::locate::find_texture;
use crate::imageset::{AutoScale, Format, Scaling};
use crate::texture::Texture;
use crate::xml::Encoding;
use ab_glyph::{Font, FontRef, PxScale, ScaleFont};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// CEGUI assumes 96 pixels to the inch.
const PIXELS_PER_POINT: f32 = 96.0 / 72.0;
/// Larger text is drawn no sharper, which keeps the glyphs' texture small.
const LARGEST_EM: f32 = 64.0;
/// The default font is DejaVu Sans at 12 points. These are its line spacing and its ascent.
const DEFAULT_EM: f32 = 16.0;
const DEFAULT_METRICS: [f32; 2] = [18.625, 14.851_563];

pub struct TextFont {
    pub line_spacing: f32,
    pub baseline: f32,
    glyphs: FxHashMap<char, Glyph>,
}

pub struct Glyph {
    /// Its offset is from the pen, on the baseline.
    pub sprite: Option<Sprite>,
    pub advance: f32,
}

/// What a `.font` file says.
pub struct FontFile {
    pub name: String,
    path: PathBuf,
    source: String,
    is_pixmap: bool,
    points: f32,
    line_spacing: f32,
    scale: [f32; 2],
    /// Each character with its image and its advance.
    mappings: Vec<(char, String, Option<f32>)>,
}

impl FontFile {
    pub fn read(path: &Path, encoding: Option<Encoding>) -> Result<Self, FileError> {
        read_file(path, encoding, |root| {
            let font = root.first("Font").unwrap_or(root);
            let or = |key, default: f32| font.get(key).and_then(number).unwrap_or(default);
            let [width, height] = Scaling::DEFAULT_NATIVE.map(|it| it as f32);
            let mode = AutoScale::meant_by(font.get("autoScaled").unwrap_or("false"), Format::V08);
            let mapping = |it: Element| {
                let character = char::from_u32(it.get("codepoint")?.parse().ok()?)?;
                let advance = it.get("horzAdvance").and_then(number).filter(|it| *it >= 0.0);
                Some((character, it.owned("image")?, advance))
            };
            Ok(Self {
                name: font.required("name")?,
                path: path.to_owned(),
                source: font.required("filename")?,
                is_pixmap: font.get("type") == Some("Pixmap"),
                points: or("size", 12.0),
                line_spacing: or("lineSpacing", 0.0),
                scale: scale_factors(
                    mode,
                    [or("nativeHorzRes", width), or("nativeVertRes", height)],
                ),
                mappings: font.all("Mapping").filter_map(mapping).collect(),
            })
        })
    }

    /// The imageset of a pixmap font, which names it by its file or by its name.
    pub fn imageset_among(&self, sets: &[(String, PathBuf)]) -> Option<PathBuf> {
        let file = self.source.rsplit(['/', '\\']).next()?;
        let is_it = |(name, path): &&(String, PathBuf)| {
            *name == self.source || file_name(path).eq_ignore_ascii_case(file)
        };
        sets.iter().find(is_it).filter(|_| self.is_pixmap).map(|(_, path)| path.clone())
    }
}

impl TextFont {
    /// It has DejaVu Sans's glyphs if that lies beside one of the font files, and else others.
    pub fn default_for(
        font_files: &[PathBuf],
        characters: &BTreeSet<char>,
        textures: &mut Vec<Arc<Texture>>,
    ) -> Self {
        let own = font_files
            .iter()
            .find_map(|path| std::fs::read(folder_of(path).join("DejaVuSans.ttf")).ok());
        let candidates = own.as_deref().into_iter().chain([epaint_default_fonts::UBUNTU_LIGHT]);
        let font = candidates.into_iter().find_map(|bytes| FontRef::try_from_slice(bytes).ok());
        let glyphs = font.map(|font| rasterise(&font, [DEFAULT_EM; 2], characters, textures));
        let [line_spacing, baseline] = DEFAULT_METRICS;
        Self { line_spacing, baseline, glyphs: glyphs.unwrap_or_default() }
    }

    pub fn of_outlines(
        file: &FontFile,
        characters: &BTreeSet<char>,
        textures: &mut Vec<Arc<Texture>>,
    ) -> Result<Self, FileError> {
        let folder = folder_of(&file.path);
        let path =
            find_texture(&file.source, folder).map_or(folder.join(&file.source), |it| it.path);
        let bytes = std::fs::read(&path).map_err(|error| FileError::reading(&path, &error))?;
        let font = FontRef::try_from_slice(&bytes)
            .map_err(|_| FileError::new(&path, t("it is no TrueType or OpenType font")))?;
        let em = file.scale.map(|factor| factor * file.points * PIXELS_PER_POINT);
        let unit = em[1] / font.units_per_em().unwrap_or(1.0);
        let own_spacing = (font.height_unscaled() + font.line_gap_unscaled()) * unit;
        Ok(Self {
            line_spacing: if file.line_spacing > 0.0 { file.line_spacing } else { own_spacing },
            baseline: font.ascent_unscaled() * unit,
            glyphs: rasterise(&font, em, characters, textures),
        })
    }

    /// The font's scaling takes the place of the set's.
    pub fn of_pixmaps(file: &FontFile, sprites: &[Sprite]) -> Self {
        let by_name: FxHashMap<_, _> =
            sprites.iter().filter_map(|it| Some((it.name.split_once('/')?.1, it))).collect();
        let glyph = |(character, image, advance): &(char, String, Option<f32>)| {
            let sprite = *by_name.get(image.as_str())?;
            let factors = [0, 1].map(|axis| {
                file.scale[axis] * sprite.texels.size()[axis] / sprite.size[axis].max(f32::EPSILON)
            });
            let sprite = sprite.clone().scaled(factors);
            let advance =
                advance.map_or(sprite.size[0] + sprite.offset[0], |it| it * file.scale[0]);
            Some((*character, Glyph { sprite: Some(sprite), advance }))
        };
        let glyphs: FxHashMap<_, _> = file.mappings.iter().filter_map(glyph).collect();
        let sprites = || glyphs.values().flat_map(|glyph| &glyph.sprite);
        let baseline = sprites().map(|it| -it.offset[1]).fold(0.0, f32::max);
        let descent = sprites().map(|it| it.offset[1] + it.size[1]).fold(0.0, f32::max);
        Self { line_spacing: baseline + descent, baseline, glyphs }
    }

    pub fn glyph(&self, character: char) -> Option<&Glyph> {
        self.glyphs.get(&character)
    }

    pub fn width_of(&self, text: &str) -> f32 {
        text.chars().filter_map(|it| self.glyph(it)).map(|glyph| glyph.advance).sum()
    }
}

/// Draws the characters, white, into the cells of a new texture. `em` is in pixels.
fn rasterise(
    font: &FontRef,
    em: [f32; 2],
    characters: &BTreeSet<char>,
    textures: &mut Vec<Arc<Texture>>,
) -> FxHashMap<char, Glyph> {
    let drawn_em = em.map(|em| em.clamp(1.0, LARGEST_EM));
    let [x, y] =
        drawn_em.map(|em| em * font.height_unscaled() / font.units_per_em().unwrap_or(1.0));
    let font = font.as_scaled(PxScale { x, y });
    let (cell, columns) =
        (2 * drawn_em[0].max(drawn_em[1]) as usize + 2, characters.len().isqrt() + 1);
    let side = cell * columns;
    let mut pixels = vec![[255, 255, 255, 0]; side * side];
    let enlargement = [em[0] / drawn_em[0], em[1] / drawn_em[1]];
    let mut glyphs = FxHashMap::default();
    for (index, &character) in characters.iter().enumerate() {
        let (left, top) = (index % columns * cell + 1, index / columns * cell + 1);
        let sprite = font
            .outline_glyph(font.scaled_glyph(character))
            .filter(|it| it.px_bounds().width().max(it.px_bounds().height()) < cell as f32 - 1.0)
            .map(|outline| {
                outline.draw(|x, y, coverage| {
                    pixels[(top + y as usize) * side + left + x as usize][3] =
                        (coverage * 255.0) as u8
                });
                let bounds = outline.px_bounds();
                let rect = Rect::new(
                    left as i32,
                    top as i32,
                    bounds.width() as i32,
                    bounds.height() as i32,
                );
                let sprite = Sprite::unscaled("", rect, textures.len());
                Sprite { offset: [bounds.min.x, bounds.min.y], ..sprite }.scaled(enlargement)
            });
        let advance = (font.h_advance(font.glyph_id(character)) * enlargement[0]).round();
        glyphs.insert(character, Glyph { sprite, advance });
    }
    textures.extend(
        Texture::from_rgba(side as u32, side as u32, pixels.into_flattened()).map(Arc::new),
    );
    glyphs
}
