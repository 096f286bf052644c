//! The texture atlas XML of Starling and Sparrow.

use super::atlas_frame::{AtlasFrame, StatedPage};
use super::format::{Atlas, AtlasFormat};
use super::pivot::MarginAndPivot;
use super::reader::{Pages, Reader, optional, required};
use crate::base::language::{mark, t, tr};
use crate::geometry::{Rect, Turn};
use crate::imageset::Image;
use crate::xml::{Element, escape};
use image::ImageFormat::{Gif, Jpeg, Png};
use std::collections::{HashMap, HashSet};
use std::path::Path;

pub static FORMAT: AtlasFormat = AtlasFormat {
    id: "starling",
    title: "Starling XML",
    used_by: mark("Starling and Sparrow"),
    extension: "xml",
    has_pages_in_one_file: false,
    loader: ("Starling", &[Png, Jpeg, Gif]),
    turns: &[Turn::Clockwise],
    avoided_turn: None,
    extras: &[],
    write,
};

pub static READERS: &[Reader] = &[Reader::Xml("TextureAtlas", read)];

fn read(root: Element<'_>, _: &Path) -> Pages {
    let mut page = StatedPage::on(root.attribute("imagePath").unwrap_or_default());
    page.size = optional(root, "width")?.zip(optional(root, "height")?).map(Into::into);
    let mut state_pivots = Vec::new();
    for element in root.children() {
        match element.name() {
            "SubTexture" => {
                page.frames.push(frame(element)?);
                state_pivots
                    .push(element.attribute("pivotX").or(element.attribute("pivotY")).is_some());
            }
            "sprite" => {
                return Err(t(
                    "this is TexturePacker's generic XML; export it as JSON or for Starling",
                )
                .into());
            }
            _ => {}
        }
    }
    pass_on_pivots(&mut page.frames, &state_pivots);
    Ok(vec![page])
}

/// What a numbered name has before its number.
fn animation_of(name: &str) -> Option<&str> {
    let start = name.trim_end_matches(|last: char| last.is_ascii_digit());
    (!start.is_empty() && start != name).then_some(start)
}

/// Adobe Animate states a pivot only on an animation's first frame, and Starling gives it to the rest.
fn pass_on_pivots(frames: &mut [AtlasFrame], state_pivots: &[bool]) {
    let mut pivots = HashMap::new();
    // Frames before the first that has a pivot take that one, and the others the last before them.
    for (frame, _) in frames.iter().zip(state_pivots).filter(|(_, states_it)| **states_it).rev() {
        pivots.extend(animation_of(&frame.name).map(|name| (name.to_owned(), frame.pivot)));
    }
    for (frame, &states_it) in frames.iter_mut().zip(state_pivots) {
        match animation_of(&frame.name).and_then(|name| pivots.get_mut(name)) {
            Some(pivot) if states_it => *pivot = frame.pivot,
            Some(pivot) => frame.pivot = *pivot,
            None => {}
        }
    }
}

fn frame(element: Element<'_>) -> Result<AtlasFrame, String> {
    let pair = |[x, y]: [&str; 2]| {
        Ok::<_, String>([
            optional(element, x)?.unwrap_or(0.0),
            optional(element, y)?.unwrap_or(0.0),
        ])
    };
    let [width, height] = [required(element, "width")?, required(element, "height")?];
    let is_turned =
        element.attribute("rotated").is_some_and(|it| it.eq_ignore_ascii_case("true") || it == "1");
    // It states the size as it lies on the texture.
    let size = if is_turned { [height, width] } else { [width, height] };
    let whole = pair(["frameWidth", "frameHeight"])?;
    Ok(AtlasFrame {
        name: element.attribute("name").unwrap_or_default().into(),
        corner: pair(["x", "y"])?,
        size,
        turn: is_turned.then_some(Turn::Clockwise),
        margin: pair(["frameX", "frameY"])?.map(|corner| -corner),
        untrimmed_size: Some(if whole.contains(&0.0) { size } else { whole }),
        pivot: pair(["pivotX", "pivotY"])?,
        ..AtlasFrame::default()
    })
}

fn write(Atlas { images, texture, notes, .. }: &mut Atlas<'_>) -> String {
    if let Some(first) = images.iter().find(|image| !texture.holds(image)) {
        notes.push(tr!("\"{}\" is the first to reach past the texture's edge", first.name));
    }
    let with_pivots = images.iter().filter(|image| has_pivot(image));
    let pivoted = HashSet::<&str>::from_iter(with_pivots.filter_map(|it| animation_of(&it.name)));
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
        // Without one it would take that of its animation.
        if pivot != [0, 0] || animation_of(&image.name).is_some_and(|it| pivoted.contains(it)) {
            text += &format!(r#" pivotX="{}" pivotY="{}""#, pivot[0], pivot[1]);
        }
        text += "/>\n";
    }
    text + "</TextureAtlas>\n"
}

fn has_pivot(image: &Image) -> bool {
    MarginAndPivot::of(image).pivot != [0, 0]
}

/// Starling takes a numbered name for the first frame of an animation, and copies its pivot.
fn note_on_pivots(images: &[&Image]) -> Option<String> {
    let first = images.iter().find(|it| has_pivot(it) && animation_of(&it.name).is_some())?;
    Some(tr!(
        "Starling copies the hot spot of a numbered name, such as \"{}\", to the images with \
         the same start and no hot spot",
        first.name
    ))
}
