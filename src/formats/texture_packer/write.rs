//! Writing TexturePacker's JSON.

use crate::base::language::tr;
use crate::formats::format::Atlas;
use crate::formats::pivot::MarginAndPivot;
use crate::formats::sequences;
use crate::imageset::{Image, NinePatch};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashSet};

#[derive(Serialize)]
struct JsonHash<'a> {
    #[serde(serialize_with = "frames")]
    frames: &'a [&'a Image],
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    animations: BTreeMap<&'a str, Vec<&'a str>>,
    meta: Value,
}

pub fn write(atlas: &mut Atlas<'_>) -> String {
    let texture = atlas.texture;
    // PixiJS refuses a whole sheet for one frame past the edge.
    atlas.leave_out(
        |image| !texture.holds(image),
        |number, first| {
            tr!(
                "left out {n} image past the texture's edge, first \"{}\""
                    | "left out {n} images past the texture's edge, first \"{}\"" % number,
                first
            )
        },
    );
    let format = atlas.extras.pixel_format.as_deref().unwrap_or("RGBA8888");
    let scale = atlas.extras.scale.unwrap_or(1.0).to_string();
    let mut meta =
        json!({"app": "atlasbox", "image": texture.path, "format": format, "scale": scale});
    if let Some([width, height]) = texture.size {
        meta["size"] = json!({"w": width, "h": height});
    }
    if !atlas.other_pages.is_empty() {
        meta["related_multi_packs"] = json!(atlas.other_pages);
    }
    let file = JsonHash { frames: &atlas.images, animations: animations(atlas), meta };
    let text = serde_json::to_string_pretty(&file);
    text.expect("strings and numbers always serialise") + "\n"
}

/// Those that an atlas brought along, without the frames that have been renamed or removed since,
/// which PixiJS would fail on. Other images are grouped by their names.
fn animations<'a>(atlas: &Atlas<'a>) -> BTreeMap<&'a str, Vec<&'a str>> {
    let names = HashSet::<&str>::from_iter(atlas.images.iter().map(|image| &*image.name));
    let animations = atlas.extras.animations.iter().map(|(name, frames)| {
        let frames = frames.iter().map(String::as_str).filter(|it| names.contains(it));
        (name.as_str(), Vec::from_iter(frames))
    });
    let mut all = BTreeMap::from_iter(animations.filter(|(_, frames)| !frames.is_empty()));
    let listed = HashSet::<&str>::from_iter(all.values().flatten().copied());
    for (name, frames) in sequences::find(&atlas.images) {
        let frames = Vec::from_iter(frames.iter().map(|frame| &*frame.image.name));
        if !frames.iter().any(|frame| listed.contains(frame)) {
            all.entry(name).or_insert(frames);
        }
    }
    all
}

/// One at a time, which keeps their order and takes no memory.
fn frames<S: Serializer>(images: &[&Image], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(images.iter().map(|image| (&*image.name, frame(image))))
}

fn frame(image: &Image) -> Value {
    let placing @ MarginAndPivot { margin, pivot, size } = MarginAndPivot::of(image);
    let (rect, [width, height]) = (image.rect, image.upright_size());
    let [x, y] = [0, 1].map(|axis| f64::from(pivot[axis]) / f64::from(size[axis].max(1)));
    let mut frame = json!({
        "frame": {"x": rect.x, "y": rect.y, "w": width, "h": height},
        "rotated": image.turn.is_some(),
        "trimmed": placing.is_trim_of(image),
        "spriteSourceSize": {"x": margin[0], "y": margin[1], "w": width, "h": height},
        "sourceSize": {"w": size[0], "h": size[1]},
        // Phaser centres a frame that has no pivot, and PixiJS reads only `anchor`.
        "pivot": {"x": x, "y": y},
        "anchor": {"x": x, "y": y},
    });
    if let Some(duration) = image.extras().duration {
        frame["duration"] = duration.into();
    }
    if let Some(NinePatch { borders: [left, right, top, bottom], .. }) = image.nine_patch() {
        let [x, y] = [margin[0].saturating_add(left), margin[1].saturating_add(top)];
        let w = width.saturating_sub(left).saturating_sub(right);
        let h = height.saturating_sub(top).saturating_sub(bottom);
        let right = size[0].saturating_sub(x).saturating_sub(w);
        let bottom = size[1].saturating_sub(y).saturating_sub(h);
        frame["borders"] = json!({"left": x, "top": y, "right": right, "bottom": bottom});
        frame["scale9Borders"] = json!({"x": x, "y": y, "w": w, "h": h});
    }
    frame
}
