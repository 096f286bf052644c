//! Tiled's tilesets, as XML or JSON, on their own or in a map. A tile is named by its number.

use super::atlas_frame::{AtlasFrame, StatedPage, whole};
use super::reader::{Pages, Reader, optional, parse_json, parse_xml, required};
use super::resize::plain_factor;
use crate::base::files::{folder_of, read_limited};
use crate::base::language::{t, tr};
use crate::base::limits;
use crate::base::words::grouped;
use crate::geometry::Rect;
use crate::imageset::locate::find_texture;
use crate::texture::bounds_of_file;
use crate::xml::Element;
use crate::xml::encoding::decode;
use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer};
use std::collections::HashMap;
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
    name: String,
    image: Option<String>,
    imagewidth: f64,
    imageheight: f64,
    tilewidth: f64,
    tileheight: f64,
    margin: f64,
    spacing: f64,
    tileoffset: Shift,
    transparentcolor: Option<IgnoredAny>,
    #[serde(deserialize_with = "list_of_tiles")]
    tiles: Vec<Tile>,
    wangsets: Option<IgnoredAny>,
}

/// In a collection each tile names a picture, and may be a part of that.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Tile {
    id: f64,
    image: Option<String>,
    imagewidth: f64,
    imageheight: f64,
    x: f64,
    y: f64,
    width: Option<f64>,
    height: Option<f64>,
}

/// Before Tiled 1.2 they were an object with the numbers as its keys, and none was a part.
fn list_of_tiles<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<Tile>, D::Error> {
    match serde_json::Value::deserialize(source)? {
        list @ serde_json::Value::Array(_) => Vec::deserialize(list).map_err(D::Error::custom),
        _ => Ok(vec![Tile::default()]),
    }
}

impl Tile {
    fn of(element: Element<'_>) -> Result<Self, String> {
        let image = element.first("image");
        Ok(Self {
            id: or_zero(Some(element), "id")?,
            image: image.and_then(|image| image.attribute("source")).map(Into::into),
            imagewidth: or_zero(image, "width")?,
            imageheight: or_zero(image, "height")?,
            x: or_zero(Some(element), "x")?,
            y: or_zero(Some(element), "y")?,
            width: optional(element, "width")?,
            height: optional(element, "height")?,
        })
    }

    fn is_part(&self) -> bool {
        let differs = |side: Option<f64>, of_image| side.is_some_and(|side| side != of_image);
        [self.x, self.y] != [0.0; 2]
            || differs(self.width, self.imagewidth)
            || differs(self.height, self.imageheight)
    }
}

fn or_zero(element: Option<Element<'_>>, key: &str) -> Result<f64, String> {
    Ok(element.map_or(Ok(None), |it| optional(it, key))?.unwrap_or(0.0))
}

fn real_size(image: &str, atlas: &Path) -> Option<[f64; 2]> {
    let bounds = bounds_of_file(&find_texture(image, folder_of(atlas))?.path)?;
    Some([bounds.width.into(), bounds.height.into()])
}

fn has_no_size(image: &str) -> String {
    tr!("its texture \"{image}\" can't be found, and it states no size", image)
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
            None if tileset.tiles.iter().any(Tile::is_part) => {
                pages.extend(tileset.pages_of_collection(path)?)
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
    fn of(element: Element<'_>) -> Result<Self, String> {
        if let Some(source) = element.attribute("source") {
            return Ok(Self { source: Some(source.into()), ..Self::default() });
        }
        let (image, shift) = (element.first("image"), element.first("tileoffset"));
        Ok(Self {
            source: None,
            name: element.attribute("name").unwrap_or_default().into(),
            image: image.and_then(|image| image.attribute("source")).map(Into::into),
            imagewidth: or_zero(image, "width")?,
            imageheight: or_zero(image, "height")?,
            tilewidth: required(element, "tilewidth")?,
            tileheight: required(element, "tileheight")?,
            margin: or_zero(Some(element), "margin")?,
            spacing: or_zero(Some(element), "spacing")?,
            tileoffset: Shift { x: or_zero(shift, "x")?, y: or_zero(shift, "y")? },
            transparentcolor: image.and_then(|image| image.attribute("trans")).map(|_| IgnoredAny),
            tiles: element.all("tile").map(Tile::of).collect::<Result<_, _>>()?,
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
                text => parse_xml(text, Self::of),
            }
        });
        let mut tileset = tileset.map_err(|cause| format!("{source}: {cause}"))?;
        let of_tiles = tileset.tiles.iter_mut().map(|tile| &mut tile.image);
        for image in of_tiles.chain([&mut tileset.image]).flatten() {
            *image = Path::new(source).with_file_name(&image).display().to_string();
        }
        Ok(tileset)
    }

    fn page_on(&self, image: &str, size: [f64; 2]) -> StatedPage {
        let size = Some(size).filter(|size| !size.contains(&0.0));
        StatedPage { size, title: self.name.clone(), ..StatedPage::on(image) }
    }

    fn frame(&self, number: f64, corner: [f64; 2], size: [f64; 2]) -> AtlasFrame {
        let margin = [self.tileoffset.x, self.tileoffset.y];
        AtlasFrame { name: number.to_string(), corner, size, margin, ..AtlasFrame::default() }
    }

    /// One for each picture.
    fn pages_of_collection(&self, path: &Path) -> Pages {
        let (mut pages, mut places) = (Vec::new(), HashMap::new());
        for tile in &self.tiles {
            let Some(image) = &tile.image else { continue };
            let place = *places.entry(image).or_insert_with(|| {
                pages.push(self.page_on(image, [tile.imagewidth, tile.imageheight]));
                pages.len() - 1
            });
            let page = &mut pages[place];
            let size = match tile.width.zip(tile.height) {
                Some(size) => size.into(),
                None => {
                    let whole = page.size.or_else(|| real_size(image, path));
                    let [width, height] = whole.ok_or_else(|| has_no_size(image))?;
                    [tile.width.unwrap_or(width), tile.height.unwrap_or(height)]
                }
            };
            page.frames.push(self.frame(tile.id, [tile.x, tile.y], size));
        }
        Ok(pages)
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
        let steps = [tilewidth + spacing, tileheight + spacing];
        let grid_on = |size: [f64; 2]| {
            [0, 1].map(|axis| ((size[axis] - margin + spacing) / steps[axis]).floor().max(0.0))
        };
        let bounds = |[width, height]: [f64; 2]| Rect::new(0, 0, whole(width), whole(height));
        let mut page = self.page_on(image, [self.imagewidth, self.imageheight]);
        let real = real_size(image, path);
        // Tiled goes by the picture, and while it has as many columns each tile keeps its number.
        page.size.take_if(|&mut stated| {
            real.filter(|&real| real != stated).is_some_and(|real| {
                let is_scaled = plain_factor(bounds(stated), bounds(real)).is_some();
                let columns = grid_on(stated)[0];
                !is_scaled && (columns == 0.0 || columns == grid_on(real)[0])
            })
        });
        let [columns, rows] = grid_on(page.size.or(real).ok_or_else(|| has_no_size(image))?);
        if columns * rows > room {
            return Err(tr!("it has more than the limit of {} images", grouped(limits::IMAGES)));
        }
        let tile = |number: f64| {
            let (column, row) = (number % columns, (number / columns).floor());
            let corner = [column * steps[0] + margin, row * steps[1] + margin];
            self.frame(number, corner, [tilewidth, tileheight])
        };
        page.frames = (0..(columns * rows) as u32).map(f64::from).map(tile).collect();
        page.loses(t("key colour"), self.transparentcolor.is_some());
        page.loses(t("tiles' properties"), !self.tiles.is_empty());
        page.loses(t("terrains"), self.wangsets.is_some());
        Ok(page)
    }
}
