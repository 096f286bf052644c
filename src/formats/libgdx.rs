//! The text atlas of libGDX and Spine. Both syntaxes are read, and the older is written, which
//! every version of either takes.

use super::format::{Atlas, AtlasFormat};
use super::frame::{Frame, StatedPage};
use super::pivot::MarginAndPivot;
use super::reader::{Pages, Reader, number, numbers};
use crate::base::language::{mark, t, tr};
use crate::geometry::Turn;
use crate::imageset::names::FreeNames;
use image::ImageFormat::{Bmp, Jpeg, Png};

pub static FORMAT: AtlasFormat = AtlasFormat {
    id: "libgdx",
    title: "libGDX Atlas",
    used_by: mark("libGDX and Spine"),
    extension: "atlas",
    loader: ("libGDX", &[Png, Jpeg, Bmp]),
    turn: Turn::Anticlockwise,
    write,
};

pub static READERS: &[Reader] = &[Reader::Text(is_atlas, read)];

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
    let mut pages = Vec::new();
    for block in blocks(text) {
        match pages.last_mut().filter(|_| !block.is_page) {
            None => {
                let page = pages.push_mut(StatedPage::on(block.name));
                page.loses(t("mark of premultiplied alpha"), block.get("pma") == Some("true"));
            }
            Some(page) => {
                page.loses(
                    t("nine-patch borders"),
                    block.get("split").or(block.get("pad")).is_some(),
                );
                page.loses(t("half turns"), block.get("rotate") == Some("180"));
                let frame = block.to_frame();
                page.frames.push(frame.map_err(|cause| {
                    tr!("line {}: \"{}\": {cause}", block.line, block.name, cause)
                })?);
            }
        }
    }
    Ok(pages)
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

    fn to_frame(&self) -> Result<Frame, String> {
        let [Some(corner), Some(size)] = self.area("bounds", ["xy", "size"])? else {
            return Err(t("it has no place or no size").into());
        };
        let [offset, whole] = self.area("offsets", ["offset", "orig"])?;
        let ([left, bottom], whole) =
            (offset.unwrap_or_default(), whole.filter(|it| *it != [0.0; 2]).unwrap_or(size));
        let index = self.get("index").map(number).transpose()?.filter(|&index| index >= 0.0);
        Ok(Frame {
            name: index.map_or(self.name.into(), |index| format!("{}_{index}", self.name)),
            corner,
            size,
            turn: match self.get("rotate") {
                Some("true" | "90") => Some(Turn::Anticlockwise),
                Some("270") => Some(Turn::Clockwise),
                _ => None,
            },
            margin: [left, whole[1] - size[1] - bottom],
            untrimmed_size: Some(whole),
            ..Frame::default()
        })
    }
}

fn write(Atlas { images, texture, notes }: &mut Atlas<'_>) -> String {
    let mut text = format!("\n{}\n", texture.path);
    if let Some([width, height]) = texture.size {
        text += &format!("size: {width}, {height}\n");
    }
    text += "format: RGBA8888\nfilter: Linear, Linear\nrepeat: none\n";
    let (mut free, mut renamed) = (FreeNames::among(images.iter().copied()), None);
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
        let MarginAndPivot { margin, pivot, size: [whole_width, whole_height] } =
            MarginAndPivot::of(image);
        // It has no pivots, but its offsets may be negative.
        let (left, top) = (margin[0] - pivot[0], margin[1] - pivot[1]);
        let (rect, [width, height]) = (image.rect, image.upright_size());
        text +=
            &format!("{name}\n  rotate: {}\n  xy: {}, {}\n", image.turn.is_some(), rect.x, rect.y);
        text += &format!("  size: {width}, {height}\n  orig: {whole_width}, {whole_height}\n");
        text += &format!("  offset: {left}, {}\n  index: -1\n", whole_height - height - top);
    }
    notes.extend(renamed);
    text
}
