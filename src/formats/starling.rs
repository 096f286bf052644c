//! The texture atlas XML of Starling and Sparrow.

use super::format::{Atlas, AtlasFormat};
use super::pivot::MarginAndPivot;
use crate::geometry::Rect;
use crate::imageset::Image;
use crate::xml::escape;
use image::ImageFormat::{Gif, Jpeg, Png};

pub static FORMAT: AtlasFormat = AtlasFormat {
    id: "starling",
    title: "Starling XML",
    used_by: "Starling and Sparrow",
    extension: "xml",
    loader: ("Starling", &[Png, Jpeg, Gif]),
    write,
};

fn write(Atlas { images, texture, notes }: &mut Atlas<'_>) -> String {
    if let Some(first) = images.iter().find(|image| !texture.holds(image)) {
        notes.push(format!("\"{}\" is the first to reach past the texture's edge", first.name));
    }
    notes.extend(note_on_pivots(images));
    let mut text = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    text += &format!("<TextureAtlas imagePath=\"{}\">\n", escape(texture.path));
    for image in images {
        let (name, Rect { x, y, width, height }) = (escape(&image.name), image.rect);
        text += &format!(
            r#"    <SubTexture name="{name}" x="{x}" y="{y}" width="{width}" height="{height}""#
        );
        let MarginAndPivot { margin, pivot, size: [width, height] } = MarginAndPivot::of(image);
        if margin != [0, 0] {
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
    Some(format!(
        "Starling copies the hot spot of a numbered name, such as \"{}\", to the images with \
         the same start and no hot spot",
        first.name
    ))
}
