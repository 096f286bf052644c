//! Tiled's tilesets, as XML or JSON, on their own or in a map. A tile is named by its number.

use super::frame::{Frame, StatedPage};
use super::reader::{Pages, Reader, optional, parse_json, required};
use crate::base::files::folder_of;
use crate::base::language::{t, tr};
use crate::base::limits;
use crate::base::words::grouped;
use crate::imageset::locate::find_texture;
use crate::imageset::read_limited;
use crate::texture::bounds_of_file;
use crate::xml::Element;
use crate::xml::encoding::decode;
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::path::Path;

pub static READERS: &[Reader] = &[
    Reader::Xml("tileset", |root, path| pages(vec![Tileset::of(root)?], path)),
    Reader::Xml("map", |root, path| {
        pages(root.all("tileset").map(Tileset::of).collect::<Result<_, _>>()?, path)
    }),
    Reader::Json("tilesets", |text, path| pages(parse_json::<Map>(text)?.tilesets, path)),
    Reader::Json("tilewidth", |text, path| pages(vec![parse_json(text)?], path)),
];

#[derive(Deserialize)]
struct Map {
    tilesets: Vec<Tileset>,
}

/// With the keys of the JSON form.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Tileset {
    /// The file that has the rest.
    source: Option<String>,
    image: Option<String>,
    imagewidth: f64,
    imageheight: f64,
    tilewidth: f64,
    tileheight: f64,
    margin: f64,
    spacing: f64,
    tileoffset: Shift,
    transparentcolor: Option<IgnoredAny>,
    tiles: Option<IgnoredAny>,
    wangsets: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Shift {
    x: f64,
    y: f64,
}

fn pages(tilesets: Vec<Tileset>, path: &Path) -> Pages {
    let mut pages = Vec::new();
    let (mut has_loose_pictures, mut room) = (false, limits::IMAGES as f64);
    for tileset in tilesets {
        let tileset = match &tileset.source {
            Some(source) => {
                Tileset::in_file(source, path).map_err(|cause| tr!("its tileset {cause}", cause))?
            }
            None => tileset,
        };
        match &tileset.image {
            Some(image) => {
                room -= pages.push_mut(tileset.page(image, path, room)?).frames.len() as f64
            }
            None => has_loose_pictures = true,
        }
    }
    match pages.first_mut() {
        Some(page) => page.loses(t("tilesets of loose pictures"), has_loose_pictures),
        None if has_loose_pictures => {
            return Err(t("its tiles are loose pictures; pack those").into());
        }
        None => {}
    }
    Ok(pages)
}

impl Tileset {
    fn of(element: &Element) -> Result<Self, String> {
        if let Some(source) = element.get("source") {
            return Ok(Self { source: Some(source), ..Self::default() });
        }
        let or_zero = |element: Option<&Element>, key| {
            element.map_or(Ok(None), |it| optional(it, key)).map(|it| it.unwrap_or(0.0))
        };
        let (image, shift) = (element.first("image"), element.first("tileoffset"));
        Ok(Self {
            source: None,
            image: image.and_then(|image| image.get("source")),
            imagewidth: or_zero(image, "width")?,
            imageheight: or_zero(image, "height")?,
            tilewidth: required(element, "tilewidth")?,
            tileheight: required(element, "tileheight")?,
            margin: or_zero(Some(element), "margin")?,
            spacing: or_zero(Some(element), "spacing")?,
            tileoffset: Shift { x: or_zero(shift, "x")?, y: or_zero(shift, "y")? },
            transparentcolor: image.and_then(|image| image.get("trans")).map(|_| IgnoredAny),
            tiles: element.first("tile").map(|_| IgnoredAny),
            wangsets: element.first("wangsets").map(|_| IgnoredAny),
        })
    }

    /// With its picture's path as seen from the map.
    fn in_file(source: &str, map: &Path) -> Result<Self, String> {
        let bytes =
            read_limited(&folder_of(map).join(source)).map_err(|error| error.to_string())?;
        let tileset = decode(&bytes, None).and_then(|decoded| {
            match decoded.text.trim_start_matches('\u{feff}').trim_start() {
                text if text.starts_with('{') => parse_json(text),
                text => Self::of(&Element::root_of(text)?),
            }
        });
        let mut tileset = tileset.map_err(|cause| format!("{source}: {cause}"))?;
        let beside = |image: String| Path::new(source).with_file_name(image).display().to_string();
        tileset.image = tileset.image.map(beside);
        Ok(tileset)
    }

    /// It has at most `room` tiles.
    fn page(&self, image: &str, path: &Path, room: f64) -> Result<StatedPage, String> {
        let Self { margin, spacing, tilewidth, tileheight, .. } = *self;
        if tilewidth < 1.0 || tileheight < 1.0 || spacing < 0.0 {
            return Err(tr!(
                "its tiles are {tilewidth}×{tileheight}, with a spacing of {spacing}",
                tilewidth,
                tileheight,
                spacing
            ));
        }
        // Tiled itself goes by the picture, and not by the size that the file states.
        let real = find_texture(image, folder_of(path)).and_then(|it| bounds_of_file(&it.path));
        let size = real
            .map_or([self.imagewidth, self.imageheight], |it| [it.width.into(), it.height.into()]);
        if size.contains(&0.0) {
            return Err(tr!(
                "its texture \"{image}\" can't be found, and it states no size",
                image
            ));
        }
        let steps = [tilewidth + spacing, tileheight + spacing];
        let [columns, rows] =
            [0, 1].map(|axis| ((size[axis] - margin + spacing) / steps[axis]).floor().max(0.0));
        if columns * rows > room {
            return Err(tr!("it has more than the limit of {} images", grouped(limits::IMAGES)));
        }
        let tile = |number: u32| Frame {
            name: number.to_string(),
            corner: [
                f64::from(number) % columns * steps[0] + margin,
                (f64::from(number) / columns).floor() * steps[1] + margin,
            ],
            size: [tilewidth, tileheight],
            margin: [self.tileoffset.x, self.tileoffset.y],
            ..Frame::default()
        };
        let mut page = StatedPage {
            frames: (0..(columns * rows) as u32).map(tile).collect(),
            ..StatedPage::on(image)
        };
        page.loses(t("key colour"), self.transparentcolor.is_some());
        page.loses(t("tiles' properties"), self.tiles.is_some());
        page.loses(t("terrains"), self.wangsets.is_some());
        Ok(page)
    }
}
