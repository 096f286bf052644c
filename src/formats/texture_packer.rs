//! TexturePacker's JSON, which Aseprite writes too. It is written as "JSON (Hash)".

use super::format::{Atlas, AtlasFormat};
use super::frame::{Frame, StatedPage};
use super::pivot::MarginAndPivot;
use super::reader::{Pages, Reader, parse_json};
use crate::base::language::{mark, t};
use crate::geometry::Turn;
use crate::imageset::Image;
use image::ImageFormat::{Jpeg, Png, WebP};
use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value, json};
use std::path::Path;

pub static FORMAT: AtlasFormat = AtlasFormat {
    id: "texturepacker",
    title: "TexturePacker JSON",
    used_by: mark("PixiJS and Phaser"),
    extension: "json",
    loader: ("PixiJS", &[Png, Jpeg, WebP]),
    turn: Turn::Clockwise,
    write,
};

pub static READERS: &[Reader] = &[Reader::Json("frames", read), Reader::Json("textures", read)];

/// The whole file, or one of Phaser's several textures.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Sheet {
    #[serde(deserialize_with = "hash_or_array")]
    frames: Vec<Entry>,
    textures: Vec<Sheet>,
    image: Option<String>,
    animations: Option<IgnoredAny>,
    meta: Meta,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Meta {
    image: Option<String>,
    #[serde(rename = "frameTags")]
    frame_tags: Vec<IgnoredAny>,
    slices: Vec<IgnoredAny>,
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
    sprite_source_size: Option<Point>,
    source_size: Option<Size>,
    pivot: Option<Point>,
    anchor: Option<Point>,
    duration: Option<IgnoredAny>,
    vertices: Option<IgnoredAny>,
    borders: Option<IgnoredAny>,
    scale9_borders: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Area {
    x: f64,
    y: f64,
    w: f64,
    h: f64,
}

#[derive(Deserialize)]
struct Point {
    x: f64,
    y: f64,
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

fn read(text: &str, _: &Path) -> Pages {
    let file: Sheet = parse_json(text)?;
    let sheets =
        if file.textures.is_empty() { std::slice::from_ref(&file) } else { &file.textures };
    let page = |sheet: &Sheet| {
        let mut page = StatedPage::on(
            sheet.image.as_deref().or(file.meta.image.as_deref()).unwrap_or_default(),
        );
        page.loses(t("animations"), file.animations.is_some() || !file.meta.frame_tags.is_empty());
        page.loses(t("slices"), !file.meta.slices.is_empty());
        page.loses(t("links to other atlas files"), !file.meta.related_multi_packs.is_empty());
        for entry in &sheet.frames {
            page.loses(t("frame durations"), entry.duration.is_some());
            page.loses(t("polygon outlines"), entry.vertices.is_some());
            page.loses(t("nine-slice borders"), entry.borders.or(entry.scale9_borders).is_some());
            page.frames.push(entry.to_frame());
        }
        page
    };
    Ok(sheets.iter().map(page).collect())
}

impl Entry {
    fn to_frame(&self) -> Frame {
        let mut frame = Frame {
            name: match &self.filename {
                Value::String(name) => name.clone(),
                Value::Number(number) => number.to_string(),
                _ => String::new(),
            },
            corner: [self.frame.x, self.frame.y],
            size: [self.frame.w, self.frame.h],
            turn: self.rotated.then_some(Turn::Clockwise),
            margin: self.sprite_source_size.as_ref().map_or([0.0; 2], |it| [it.x, it.y]),
            untrimmed_size: self.source_size.as_ref().map(|it| [it.w, it.h]),
            ..Frame::default()
        };
        if let Some(pivot) = self.anchor.as_ref().or(self.pivot.as_ref()) {
            frame.pivot_at([pivot.x, pivot.y]);
        }
        frame
    }
}

#[derive(Serialize)]
struct JsonHash<'a> {
    #[serde(serialize_with = "frames")]
    frames: &'a [&'a Image],
    meta: Value,
}

fn write(atlas: &mut Atlas<'_>) -> String {
    let texture = atlas.texture;
    // PixiJS refuses a whole sheet for one frame past the edge.
    atlas.leave_out(t("past the texture's edge"), |image| !texture.holds(image));
    let mut meta =
        json!({"app": "atlasbox", "image": texture.path, "format": "RGBA8888", "scale": "1"});
    if let Some([width, height]) = texture.size {
        meta["size"] = json!({"w": width, "h": height});
    }
    let text = serde_json::to_string_pretty(&JsonHash { frames: &atlas.images, meta });
    text.expect("strings and numbers always serialise") + "\n"
}

/// One at a time, which keeps their order and takes no memory.
fn frames<S: Serializer>(images: &[&Image], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(images.iter().map(|image| (&*image.name, frame(image))))
}

fn frame(image: &Image) -> Value {
    let placing @ MarginAndPivot { margin, pivot, size } = MarginAndPivot::of(image);
    let (rect, [width, height]) = (image.rect, image.upright_size());
    let [x, y] = [0, 1].map(|axis| f64::from(pivot[axis]) / f64::from(size[axis].max(1)));
    json!({
        "frame": {"x": rect.x, "y": rect.y, "w": width, "h": height},
        "rotated": image.turn.is_some(),
        "trimmed": placing.is_trim_of(image),
        "spriteSourceSize": {"x": margin[0], "y": margin[1], "w": width, "h": height},
        "sourceSize": {"w": size[0], "h": size[1]},
        // Phaser centres a frame that has no pivot, and PixiJS reads only `anchor`.
        "pivot": {"x": x, "y": y},
        "anchor": {"x": x, "y": y},
    })
}
