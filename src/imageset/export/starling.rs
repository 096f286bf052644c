//! The texture atlas XML of Starling and Sparrow.

use super::Placement;
use crate::geometry::Rect;
use crate::imageset::Image;
use crate::xml::escape;

pub(super) fn write(images: &[&Image], imagefile: &str) -> String {
    let mut text = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    text += &format!("<TextureAtlas imagePath=\"{}\">\n", escape(imagefile));
    for image in images {
        let (name, Rect { x, y, width, height }) = (escape(&image.name), image.rect);
        text += &format!(
            r#"    <SubTexture name="{name}" x="{x}" y="{y}" width="{width}" height="{height}""#
        );
        let Placement { margin, pivot, size: [width, height] } = Placement::of(image);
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
pub(super) fn note_on_pivots(images: &[&Image]) -> Option<String> {
    let is_numbered = |image: &Image| image.name.ends_with(|last: char| last.is_ascii_digit());
    let first =
        images.iter().find(|image| Placement::of(image).pivot != [0, 0] && is_numbered(image))?;
    Some(format!(
        "Starling copies the hot spot of a numbered name, such as \"{}\", to the images with \
         the same start and no hot spot",
        first.name
    ))
}
