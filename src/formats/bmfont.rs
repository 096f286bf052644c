//! BMFont's text, XML and binary files. A glyph is named by its character's number.

use super::atlas_frame::{AtlasFrame, StatedPage, whole};
use super::reader::{Pages, Reader, number, optional, required};
use crate::base::language::{mark, t, tr};
use crate::imageset::{GlyphMetrics, SheetExtras};
use crate::texture::{Channel, PackedChannel};
use crate::xml::Element;
use std::collections::BTreeMap;
use std::path::Path;

pub static READERS: &[Reader] = &[
    Reader::Binary(b"BMF\x03", read_binary),
    Reader::Xml("font", read_xml),
    Reader::Text(
        |start| start.starts_with("info ") || start.starts_with("common lineHeight"),
        read_text,
    ),
];

const GLYPH_KEYS: [&str; 8] = ["id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance"];

/// A channel's content: a glyph and its outline in one value.
const GLYPH_AND_OUTLINE: f64 = 2.0;

#[derive(Default)]
struct Font {
    textures: BTreeMap<i64, String>,
    /// With the number of its page.
    glyphs: Vec<(i64, AtlasFrame)>,
    has_kerning: bool,
    /// Of every page.
    texture_size: Option<[f64; 2]>,
    /// It says that each glyph has a channel to itself.
    is_packed: bool,
    /// The thickness of the glyphs' outlines.
    outline: f64,
    /// What the alpha channel holds. In a packed font that goes for all four.
    alpha_content: f64,
    /// From the top of a line, which the offsets are measured from too.
    baseline: f64,
    metrics: BTreeMap<char, GlyphMetrics>,
}

impl Font {
    /// From the `common` line or element.
    fn take_common(&mut self, get: impl Fn(&str) -> Option<f64>) {
        self.baseline = get("base").unwrap_or(0.0);
        self.texture_size = get("scaleW").zip(get("scaleH")).map(Into::into);
        self.is_packed = get("packed") == Some(1.0);
        self.alpha_content = get("alphaChnl").unwrap_or(0.0);
    }

    /// The values are in the order of [`GLYPH_KEYS`]. `channels` has a bit for each that holds it.
    fn add(&mut self, values: [f64; 8], page: f64, channels: f64) {
        let [id, x, y, width, height, left, top, advance] = values;
        let channel = match channels as u8 {
            1 => Some(Channel::Blue),
            2 => Some(Channel::Green),
            4 => Some(Channel::Red),
            8 => Some(Channel::Alpha),
            _ => None,
        };
        let has_outline = self.outline > 0.0 && self.alpha_content == GLYPH_AND_OUTLINE;
        let glyph = AtlasFrame {
            name: id.to_string(),
            corner: [x, y],
            size: [width, height],
            margin: [left, top],
            channel: channel.map(|channel| PackedChannel { channel, has_outline }),
            ..AtlasFrame::default()
        };
        self.glyphs.push((page as i64, glyph));
        let metrics = GlyphMetrics {
            offset: [left, top - self.baseline].map(whole),
            advance: whole(advance),
        };
        self.metrics
            .extend(char::from_u32(id as u32).filter(|_| id >= 0.0).map(|it| (it, metrics)));
    }

    fn pages(self) -> Pages {
        let mut pages: BTreeMap<_, _> =
            self.textures.into_iter().map(|(id, file)| (id, StatedPage::on(file))).collect();
        // Some writers name one channel for all the glyphs of a plain texture.
        let channels = Vec::from_iter(self.glyphs.iter().filter_map(|(_, glyph)| glyph.channel));
        let is_packed = self.is_packed || channels.windows(2).any(|pair| pair[0] != pair[1]);
        for (id, mut glyph) in self.glyphs {
            glyph.channel.take_if(|_| !is_packed);
            let page = pages.get_mut(&id).ok_or_else(|| {
                tr!("character {} is on page {id}, which it lacks", glyph.name, id)
            })?;
            let is_empty = glyph.size.contains(&0.0);
            page.loses(t("kerning"), self.has_kerning);
            page.loses(t("characters without pixels"), is_empty);
            page.frames.extend((!is_empty).then_some(glyph));
        }
        Ok(pages
            .into_values()
            .map(|page| StatedPage {
                extras: SheetExtras { glyphs: self.metrics.clone(), ..SheetExtras::default() },
                size: self.texture_size,
                ..page
            })
            .collect())
    }
}

fn read_text(text: &str) -> Pages {
    let mut font = Font::default();
    for (line_number, line) in (1..).zip(text.lines()) {
        let value = |key: &str| {
            line.split_whitespace().find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
        };
        let get = |key: &str| {
            let parsed = value(key).map_or(Err(tr!("{key} is missing", key)), number);
            parsed.map_err(|cause| tr!("line {line_number}: {cause}", line_number, cause))
        };
        match line.split_whitespace().next() {
            Some("page") => {
                // In quotes, it may have spaces.
                let quoted =
                    line.split_once("file=\"").and_then(|(_, rest)| rest.split('"').next());
                font.textures
                    .insert(get("id")? as i64, quoted.or(value("file")).unwrap_or_default().into());
            }
            Some("char") => {
                font.add(glyph_values(get)?, get("page").unwrap_or(0.0), get("chnl").unwrap_or(0.0))
            }
            Some("info") => font.outline = get("outline").unwrap_or(0.0),
            Some("common") => font.take_common(|key| get(key).ok()),
            Some("kerning") => font.has_kerning = true,
            _ => {}
        }
    }
    font.pages()
}

fn glyph_values(get: impl Fn(&str) -> Result<f64, String>) -> Result<[f64; 8], String> {
    let mut values = [0.0; 8];
    for (value, key) in values.iter_mut().zip(GLYPH_KEYS) {
        *value = get(key)?;
    }
    Ok(values)
}

fn read_xml(root: Element<'_>, _: &Path) -> Pages {
    let inside = |list, item| root.all(list).flat_map(move |it| it.all(item));
    let mut font =
        Font { has_kerning: inside("kernings", "kerning").next().is_some(), ..Font::default() };
    let get = |element: &str, key: &str| optional(root.first(element)?, key).ok()?;
    font.outline = get("info", "outline").unwrap_or(0.0);
    font.take_common(|key| get("common", key));
    for page in inside("pages", "page") {
        font.textures.insert(
            required(page, "id")? as i64,
            page.attribute("file").unwrap_or_default().into(),
        );
    }
    for glyph in inside("chars", "char") {
        font.add(
            glyph_values(|key| required(glyph, key))?,
            optional(glyph, "page")?.unwrap_or(0.0),
            optional(glyph, "chnl")?.unwrap_or(0.0),
        );
    }
    font.pages()
}

/// Blocks of a type and a length, in little-endian numbers.
fn read_binary(bytes: &[u8]) -> Pages {
    const CUT_OFF: &str = mark("the file is cut off; copy or export it again");
    let (mut font, mut rest) = (Font::default(), bytes.get(4..).unwrap_or_default());
    while !rest.is_empty() {
        let (&[kind, length @ ..], after) = rest.split_first_chunk::<5>().ok_or(t(CUT_OFF))?;
        let block;
        (block, rest) =
            after.split_at_checked(u32::from_le_bytes(length) as usize).ok_or(t(CUT_OFF))?;
        match kind {
            1 if let Some(&outline) = block.get(13) => font.outline = outline.into(),
            2 if let Some(common) = block.first_chunk::<12>() => {
                let short = |at: usize| u16::from_le_bytes([common[at], common[at + 1]]).into();
                (font.baseline, font.texture_size) = (short(2), Some([short(4), short(6)]));
                // The byte has only this flag, and writers disagree on its bit.
                (font.is_packed, font.alpha_content) = (common[10] != 0, common[11].into());
            }
            3 => {
                let names = block.split(|&byte| byte == 0).filter(|name| !name.is_empty());
                font.textures
                    .extend((0..).zip(names.map(|name| String::from_utf8_lossy(name).into())));
            }
            4 => {
                for glyph in block.as_chunks::<20>().0 {
                    let id = i32::from_le_bytes([glyph[0], glyph[1], glyph[2], glyph[3]]);
                    let short = |at: usize| i16::from_le_bytes([glyph[at], glyph[at + 1]]).into();
                    font.add(
                        [
                            id.into(),
                            short(4),
                            short(6),
                            short(8),
                            short(10),
                            short(12),
                            short(14),
                            short(16),
                        ],
                        glyph[18].into(),
                        glyph[19].into(),
                    );
                }
            }
            5 => font.has_kerning = true,
            _ => {}
        }
    }
    font.pages()
}
