//! The text atlas of libGDX and Spine. Both syntaxes are read, and the older is written, which
//! every version of either takes.

use super::atlas_frame::{AtlasFrame, StatedPage};
use super::extra::Extra;
use super::format::{Atlas, AtlasFormat};
use super::pivot::MarginAndPivot;
use super::reader::{Pages, Reader, number, numbers};
use super::sequences;
use crate::base::language::{mark, t, tr};
use crate::geometry::Turn;
use crate::imageset::Image;
use crate::imageset::names::FreeNames;
use image::ImageFormat::{Bmp, Jpeg, Png};
use std::collections::HashMap;

pub static FORMAT: AtlasFormat = AtlasFormat {
    id: "libgdx",
    title: "libGDX Atlas",
    used_by: mark("libGDX and Spine"),
    extension: "atlas",
    has_pages_in_one_file: true,
    loader: ("libGDX", &[Png, Jpeg, Bmp]),
    turns: &[Turn::Anticlockwise, Turn::Half, Turn::Clockwise],
    // Spine reads 270 degrees, but libGDX would cut out another rectangle.
    avoided_turn: Some(Turn::Clockwise),
    extras: &[
        Extra::PremultipliedAlpha,
        Extra::Filters,
        Extra::Repeat,
        Extra::PixelFormat,
        Extra::Scale,
        Extra::Borders,
        Extra::Padding,
    ],
    write,
};

pub static READERS: &[Reader] = &[Reader::Text(is_atlas, read)];

const LINEAR: &str = "Linear";

/// A name, and the fields below it. A page's comes first, or after an empty line.
struct Block<'a> {
    name: &'a str,
    line: usize,
    is_page: bool,
    fields: Vec<(&'a str, &'a str)>,
}

fn is_atlas(start: &str) -> bool {
    match &blocks(start)[..] {
        [page] => page.get("size").is_some() && page.get("filter").is_some(),
        [_, region, ..] => {
            region.get("xy").or(region.get("bounds")).or(region.get("filter")).is_some()
        }
        [] => false,
    }
}

fn blocks(text: &str) -> Vec<Block<'_>> {
    let (mut blocks, mut follows_gap) = (Vec::<Block<'_>>::new(), true);
    let is_indented = |line: &str| line.starts_with([' ', '\t']) && line.contains(':');
    let next_lines = text.lines().skip(1).chain([""]);
    for (number, (line, next)) in (1..).zip(text.lines().zip(next_lines)) {
        // The older syntax indents a region's fields, and so lets its name have a colon.
        let is_name = follows_gap || !is_indented(line) && is_indented(next);
        match (line.split_once(':'), blocks.last_mut()) {
            _ if line.trim().is_empty() => {}
            (Some((key, value)), Some(block)) if !is_name => {
                block.fields.push((key.trim(), value.trim()))
            }
            _ => blocks.push(Block {
                name: line.trim(),
                line: number,
                is_page: follows_gap,
                fields: Vec::new(),
            }),
        }
        follows_gap = line.trim().is_empty();
    }
    blocks
}

fn read(text: &str) -> Pages {
    let mut pages = Vec::<StatedPage>::new();
    for block in blocks(text) {
        let at_its_line = |cause| tr!("line {}: \"{}\": {cause}", block.line, block.name, cause);
        match pages.last_mut().filter(|_| !block.is_page) {
            None => pages.push(block.to_page().map_err(at_its_line)?),
            Some(page) => page.frames.push(block.to_frame().map_err(at_its_line)?),
        }
    }
    pages.iter_mut().for_each(mark_whole_names);
    Ok(pages)
}

/// A skin finds a `button_01` that has no index by that name, so an export must not give it one.
fn mark_whole_names(page: &mut StatedPage) {
    let unindexed = page.frames.iter().filter(|frame| frame.index.is_none());
    let images = Vec::from_iter(unindexed.map(|frame| Image::new(&frame.name, frame.rect())));
    for (name, _) in indices(&Vec::from_iter(&images)).into_values() {
        page.extras.animations.insert(name.into(), Vec::new());
    }
}

impl Block<'_> {
    fn get(&self, key: &str) -> Option<&str> {
        self.fields.iter().find(|(it, _)| *it == key).map(|(_, value)| *value)
    }

    /// A corner and a size, from the one field of the newer syntax or the two of the older.
    fn area(&self, both: &str, [corner, size]: [&str; 2]) -> Result<[Option<[f64; 2]>; 2], String> {
        if let Some(text) = self.get(both) {
            let [x, y, width, height] = numbers(text)?;
            return Ok([Some([x, y]), Some([width, height])]);
        }
        Ok([self.get(corner).map(numbers).transpose()?, self.get(size).map(numbers).transpose()?])
    }

    fn to_page(&self) -> Result<StatedPage, String> {
        let mut page = StatedPage::on(self.name);
        page.size = self.get("size").map(numbers).transpose()?;
        page.set_scale(self.get("scale").map(number).transpose()?);
        page.set_pixel_format(self.get("format"));
        let filters = self.get("filter").unwrap_or("Nearest");
        let (shrinking, enlarging) = filters.split_once(',').unwrap_or((filters, filters));
        let filters = [shrinking, enlarging].map(|it| it.trim().to_owned());
        page.extras.filters = Some(filters).filter(|it| *it != [LINEAR; 2]);
        page.extras.repeat = self.get("repeat").filter(|it| *it != "none").map(Into::into);
        page.extras.is_premultiplied = self.get("pma") == Some("true");
        Ok(page)
    }

    fn to_frame(&self) -> Result<AtlasFrame, String> {
        let [Some(corner), Some(size)] = self.area("bounds", ["xy", "size"])? else {
            return Err(t("it has no place or no size").into());
        };
        let [offset, whole] = self.area("offsets", ["offset", "orig"])?;
        let ([left, bottom], whole) =
            (offset.unwrap_or_default(), whole.filter(|it| *it != [0.0; 2]).unwrap_or(size));
        let index = self.get("index").map(number).transpose()?.filter(|&index| index >= 0.0);
        let index = index.map(|index| index as u32);
        Ok(AtlasFrame {
            name: index.map_or(self.name.into(), |index| format!("{}_{index}", self.name)),
            corner,
            size,
            turn: turn_of(self.get("rotate").unwrap_or("false"))?,
            index,
            borders: self.get("split").map(numbers).transpose()?,
            padding: self.get("pad").map(numbers).transpose()?,
            margin: [left, whole[1] - size[1] - bottom],
            untrimmed_size: Some(whole),
            ..AtlasFrame::default()
        })
    }
}

fn turn_of(rotate: &str) -> Result<Option<Turn>, String> {
    let degrees = match rotate.to_ascii_lowercase().as_str() {
        "true" => 90.0,
        "false" => 0.0,
        other => number(other)?,
    };
    match degrees.rem_euclid(360.0) {
        0.0 => Ok(None),
        90.0 => Ok(Some(Turn::Anticlockwise)),
        180.0 => Ok(Some(Turn::Half)),
        270.0 => Ok(Some(Turn::Clockwise)),
        _ => Err(tr!("it is rotated by {degrees} degrees, which is no multiple of 90", degrees)),
    }
}

fn write(atlas: &mut Atlas<'_>) -> String {
    let mut text = page_text(atlas);
    let Atlas { images, notes, extras, .. } = atlas;
    let (mut free, mut renamed) = (FreeNames::among(images.iter().copied()), None);
    let mut indices = indices(images);
    indices.retain(|_, (name, _)| !extras.animations.get(*name).is_some_and(Vec::is_empty));
    for image in &*images {
        // A line with a colon is a field, and an empty one ends the page.
        let name = match image.name.trim().replace([':', '\n', '\r'], "_") {
            name if name == *image.name && !name.is_empty() => name,
            name => free.take(if name.is_empty() { "_" } else { &name }),
        };
        if name != *image.name {
            renamed.get_or_insert(tr!(
                "it can't hold names such as \"{}\", which is now \"{name}\"",
                image.name,
                name
            ));
        }
        text += &region_text(&name, image, indices.get(name.as_str()).copied());
    }
    notes.extend(renamed);
    if let Some(first) = images.iter().find(|image| image.turn == FORMAT.avoided_turn) {
        notes.push(tr!(
            "only Spine reads the clockwise rotation of images such as \"{}\"; for libGDX, write to a file, which gets a new texture",
            first.name
        ));
    }
    text
}

fn page_text(Atlas { texture, extras, .. }: &Atlas<'_>) -> String {
    let mut text = format!("\n{}\n", texture.path);
    if let Some([width, height]) = texture.size {
        text += &format!("size: {width}, {height}\n");
    }
    let filters = extras.filters.clone().unwrap_or([LINEAR; 2].map(Into::into));
    text += &format!("format: {}\n", extras.pixel_format.as_deref().unwrap_or("RGBA8888"));
    text += &format!("filter: {}\n", filters.join(", "));
    text += &format!("repeat: {}\n", extras.repeat.as_deref().unwrap_or("none"));
    // Readers of only the older syntax fail on these two, and could not honour them.
    if extras.is_premultiplied {
        text += "pma: true\n";
    }
    if let Some(scale) = extras.scale {
        text += &format!("scale: {scale}\n");
    }
    text
}

/// For the name of each frame of an animation, its region's name and its index. Spine finds a
/// region by its whole name, so `arm1` and `arm2` are no frames, unlike `arm_1` and `Arm01`.
fn indices<'a>(images: &[&'a Image]) -> HashMap<&'a str, (&'a str, u32)> {
    let mut indices = HashMap::new();
    for (name, frames) in sequences::find(images) {
        let ending = &frames[0].image.name[name.len()..];
        let is_padded = ending.starts_with('0') && ending.len() > 1;
        if ending.ends_with(|it: char| it.is_ascii_digit())
            && (ending.starts_with('_') || is_padded)
        {
            indices.extend(frames.iter().map(|it| (&*it.image.name, (name, it.number))));
        }
    }
    indices
}

fn region_text(name: &str, image: &Image, by_name: Option<(&str, u32)>) -> String {
    // An image that has been renamed since is no longer one of that sequence.
    let numbered = image.extras().index.and_then(|index| {
        let stem = name.strip_suffix(&format!("_{index}")).filter(|it| !it.trim().is_empty())?;
        Some((stem, index))
    });
    let (name, index) = numbered.or(by_name).map_or((name, -1), |(stem, it)| (stem, i64::from(it)));
    let rotate = match image.turn {
        None => "false",
        Some(Turn::Anticlockwise) => "true",
        Some(Turn::Half) => "180",
        Some(Turn::Clockwise) => "270",
    };
    let (rect, [width, height]) = (image.rect, image.upright_size());
    let mut text = format!("{name}\n  rotate: {rotate}\n  xy: {}, {}\n", rect.x, rect.y);
    text += &format!("  size: {width}, {height}\n");
    if let Some(patch) = image.nine_patch() {
        let listed = |sides: [i32; 4]| sides.map(|side| side.to_string()).join(", ");
        text += &format!("  split: {}\n", listed(patch.borders));
        text.extend(patch.padding.map(|sides| format!("  pad: {}\n", listed(sides))));
    }
    let [whole_width, whole_height] = MarginAndPivot::of(image).size;
    // It has no pivots, but its offsets may be negative.
    let (left, bottom) = (image.offset.x, whole_height - height - image.offset.y);
    text += &format!("  orig: {whole_width}, {whole_height}\n  offset: {left}, {bottom}\n");
    text + &format!("  index: {index}\n")
}
