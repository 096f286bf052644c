//! The texture atlas XML of Starling and Sparrow.

use super::format::{Atlas, AtlasFormat};
use super::frame::{Frame, StatedPage};
use super::pivot::MarginAndPivot;
use super::reader::{Pages, Reader, optional, required};
use crate::base::language::{mark, t, tr};
use crate::geometry::{Rect, Turn};
use crate::imageset::Image;
use crate::xml::{Element, escape};
use image::ImageFormat::{Gif, Jpeg, Png};
use std::path::Path;

pub static FORMAT: AtlasFormat = AtlasFormat {
    id: "starling",
    title: "Starling XML",
    used_by: mark("Starling and Sparrow"),
    extension: "xml",
    loader: ("Starling", &[Png, Jpeg, Gif]),
    turn: Turn::Clockwise,
    write,
};

pub static READERS: &[Reader] = &[Reader::Xml("TextureAtlas", read)];

fn read(root: &Element, _: &Path) -> Pages {
    let mut page = StatedPage::on(root.get("imagePath").unwrap_or_default());
    for element in &root.children {
        match element.tag.name() {
            "SubTexture" => page.frames.push(frame(element)?),
            "sprite" => {
                return Err(t(
                    "this is TexturePacker's generic XML; export it as JSON or for Starling",
                )
                .into());
            }
            _ => {}
        }
    }
    Ok(vec![page])
}

fn frame(element: &Element) -> Result<Frame, String> {
    let pair = |[x, y]: [&str; 2]| {
        Ok::<_, String>([
            optional(element, x)?.unwrap_or(0.0),
            optional(element, y)?.unwrap_or(0.0),
        ])
    };
    let [width, height] = [required(element, "width")?, required(element, "height")?];
    let is_turned =
        element.get("rotated").is_some_and(|it| it.eq_ignore_ascii_case("true") || it == "1");
    Ok(Frame {
        name: element.get("name").unwrap_or_default(),
        corner: pair(["x", "y"])?,
        // It states the size as it lies on the texture.
        size: if is_turned { [height, width] } else { [width, height] },
        turn: is_turned.then_some(Turn::Clockwise),
        margin: pair(["frameX", "frameY"])?.map(|corner| -corner),
        untrimmed_size: Some(pair(["frameWidth", "frameHeight"])?)
            .filter(|size| !size.contains(&0.0)),
        pivot: pair(["pivotX", "pivotY"])?,
        oriented: None,
    })
}

fn write(Atlas { images, texture, notes }: &mut Atlas<'_>) -> String {
    if let Some(first) = images.iter().find(|image| !texture.holds(image)) {
        notes.push(tr!("\"{}\" is the first to reach past the texture's edge", first.name));
    }
    notes.extend(note_on_pivots(images));
    let mut text = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    text += &format!("<TextureAtlas imagePath=\"{}\">\n", escape(texture.path));
    for image in images {
        let (name, Rect { x, y, width, height }) = (escape(&image.name), image.rect);
        text += &format!(
            r#"    <SubTexture name="{name}" x="{x}" y="{y}" width="{width}" height="{height}""#
        );
        if image.turn.is_some() {
            text += r#" rotated="true""#;
        }
        let placing @ MarginAndPivot { margin, pivot, size: [width, height] } =
            MarginAndPivot::of(image);
        if placing.is_trim_of(image) {
            // The frame's corner is given as seen from the image's.
            let [x, y] = margin.map(|margin| -margin);
            text += &format!(
                r#" frameX="{x}" frameY="{y}" frameWidth="{width}" frameHeight="{height}""#
            );
        }
        if pivot != [0, 0] {
            text += &format!(r#" pivotX="{}" pivotY="{}""#, pivot[0], pivot[1]);
        }
        text += "/>\n";
    }
    text + "</TextureAtlas>\n"
}

/// Starling takes a numbered name for the first frame of an animation, and copies its pivot.
fn note_on_pivots(images: &[&Image]) -> Option<String> {
    let is_numbered = |image: &Image| image.name.ends_with(|last: char| last.is_ascii_digit());
    let first = images
        .iter()
        .find(|image| MarginAndPivot::of(image).pivot != [0, 0] && is_numbered(image))?;
    Some(tr!(
        "Starling copies the hot spot of a numbered name, such as \"{}\", to the images with \
         the same start and no hot spot",
        first.name
    ))
}
