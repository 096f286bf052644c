//! Reading TexturePacker's JSON, and Aseprite's variant of it.

use super::aseprite;
use super::shapes::{Area, Point};
use crate::base::language::t;
use crate::formats::atlas_frame::{AtlasFrame, StatedPage};
use crate::formats::reader::{Pages, number, parse_json};
use crate::geometry::Turn;
use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use std::path::Path;

/// The whole file, or one of Phaser's several textures.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Sheet {
    #[serde(deserialize_with = "hash_or_array")]
    frames: Vec<Entry>,
    textures: Vec<Sheet>,
    image: Option<String>,
    size: Value,
    scale: Value,
    format: Value,
    animations: Value,
    meta: Meta,
}

/// A `Value` is something that writers disagree on, and that is ignored if it is not understood.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Meta {
    app: Value,
    image: Option<String>,
    size: Value,
    scale: Value,
    format: Value,
    #[serde(rename = "frameTags")]
    frame_tags: Vec<Value>,
    slices: Vec<Value>,
    related_multi_packs: Vec<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    /// A number, in some arrays.
    #[serde(default)]
    filename: Value,
    /// With the upright size, also if it is rotated.
    frame: Area,
    #[serde(default)]
    rotated: bool,
    trimmed: Option<bool>,
    sprite_source_size: Option<Part>,
    source_size: Option<Size>,
    pivot: Option<Point>,
    anchor: Option<Point>,
    #[serde(default)]
    duration: Value,
    vertices: Option<IgnoredAny>,
    /// For PixiJS: what doesn't stretch on each side of the untrimmed picture.
    #[serde(default)]
    borders: Value,
    /// For Phaser: the rectangle that stretches.
    #[serde(default)]
    scale9_borders: Value,
}

#[derive(Deserialize)]
struct Part {
    x: f64,
    y: f64,
    w: Option<f64>,
    h: Option<f64>,
}

#[derive(Deserialize)]
struct Size {
    w: f64,
    h: f64,
}

/// In the file's order, which a map would lose.
fn hash_or_array<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<Entry>, D::Error> {
    struct Entries;
    impl<'de> Visitor<'de> for Entries {
        type Value = Vec<Entry>;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str(t("an object or a list of frames"))
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Entry>, A::Error> {
            std::iter::from_fn(|| list.next_element().transpose()).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Vec<Entry>, A::Error> {
            let pairs = std::iter::from_fn(|| map.next_entry().transpose());
            pairs.map(|pair| pair.map(|(filename, entry)| Entry { filename, ..entry })).collect()
        }
    }
    source.deserialize_any(Entries)
}

pub fn read(text: &str, _: &Path) -> Pages {
    let file: Sheet = parse_json(text)?;
    let sheets =
        if file.textures.is_empty() { std::slice::from_ref(&file) } else { &file.textures };
    let page = |sheet: &Sheet| {
        let mut page = StatedPage::on(
            sheet.image.as_deref().or(file.meta.image.as_deref()).unwrap_or_default(),
        );
        let meta = &file.meta;
        page.size = fields(&sheet.size, ["w", "h"]).or(fields(&meta.size, ["w", "h"]));
        page.set_scale(lenient_number(&sheet.scale).or(lenient_number(&meta.scale)));
        page.set_pixel_format(sheet.format.as_str().or(meta.format.as_str()));
        let animations = Deserialize::deserialize(&file.animations).ok();
        page.loses(t("animations"), animations.is_none() && !file.animations.is_null());
        page.extras.animations = animations.unwrap_or_default();
        page.loses(t("links to other atlas files"), !meta.related_multi_packs.is_empty());
        let app = meta.app.as_str().unwrap_or_default().to_lowercase();
        let names_aseprite = app.contains("aseprite") || app.contains("libresprite");
        for entry in &sheet.frames {
            page.loses(t("polygon outlines"), entry.vertices.is_some());
            page.frames.push(entry.to_frame(names_aseprite || !entry.duration.is_null()));
        }
        // They count the frames of one sheet.
        let is_alone = sheets.len() == 1;
        let has_tags = is_alone && aseprite::add_tags(&mut page, &meta.frame_tags);
        let has_slices = is_alone && aseprite::add_slices(&mut page, &meta.slices);
        page.loses(t("frame tags"), !has_tags && !meta.frame_tags.is_empty());
        page.loses(t("slices"), !has_slices && !meta.slices.is_empty());
        page
    };
    Ok(sheets.iter().map(page).collect())
}

/// Also one that is written as a string.
fn lenient_number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| number(value.as_str()?).ok())
}

/// `None` unless the object has all these numbers.
fn fields<const N: usize>(object: &Value, keys: [&str; N]) -> Option<[f64; N]> {
    let numbers: Option<Vec<_>> = keys.iter().map(|key| lenient_number(&object[key])).collect();
    numbers?.try_into().ok()
}

impl Entry {
    fn to_frame(&self, is_from_aseprite: bool) -> AtlasFrame {
        let Area { x, y, w, h } = self.frame;
        let padding = self.inner_padding().filter(|_| is_from_aseprite).unwrap_or(0.0);
        let size = [w - 2.0 * padding, h - 2.0 * padding];
        // PixiJS and Phaser ignore the other sizes of a frame that says that it is not trimmed.
        let is_trimmed = self.trimmed != Some(false);
        let part = self.sprite_source_size.as_ref().filter(|_| is_trimmed);
        let whole = self.source_size.as_ref().filter(|_| is_trimmed);
        let mut frame = AtlasFrame {
            name: match &self.filename {
                Value::String(name) => name.clone(),
                Value::Number(number) => number.to_string(),
                _ => String::new(),
            },
            corner: [x + padding, y + padding],
            size,
            turn: self.rotated.then_some(Turn::Clockwise),
            margin: part.map_or([0.0; 2], |it| [it.x, it.y]),
            untrimmed_size: Some(whole.map_or(size, |it| [it.w, it.h])),
            duration: self.duration.as_f64().map(|it| it.round() as u32),
            ..AtlasFrame::default()
        };
        if let Some(pivot) = self.anchor.as_ref().or(self.pivot.as_ref()) {
            frame.pivot_at([pivot.x, pivot.y]);
        }
        frame.borders = self.borders_of(&frame);
        frame
    }

    /// Aseprite counts it in `frame` on every side, and not in `spriteSourceSize`.
    fn inner_padding(&self) -> Option<f64> {
        let part = self.sprite_source_size.as_ref()?;
        let (across, down) = (self.frame.w - part.w?, self.frame.h - part.h?);
        (across == down && across > 0.0 && across % 2.0 == 0.0).then_some(across / 2.0)
    }

    /// Measured from the trimmed picture's edges.
    fn borders_of(&self, frame: &AtlasFrame) -> Option<[f64; 4]> {
        let ([x, y], [width, height]) = (frame.margin, frame.size);
        let [whole_width, whole_height] = frame.untrimmed_size?;
        let [left, right, top, bottom] = match fields(&self.scale9_borders, ["x", "y", "w", "h"]) {
            Some([x, y, w, h]) => [x, whole_width - x - w, y, whole_height - y - h],
            None => fields(&self.borders, ["left", "right", "top", "bottom"])?,
        };
        let (cut_right, cut_below) = (whole_width - x - width, whole_height - y - height);
        Some([left - x, right - cut_right, top - y, bottom - cut_below].map(|it| it.max(0.0)))
    }
}
