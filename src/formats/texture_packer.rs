//! TexturePacker's "JSON (Hash)", which PixiJS and Phaser read.

use super::format::{Atlas, AtlasFormat};
use super::pivot::MarginAndPivot;
use crate::imageset::Image;
use image::ImageFormat::{Jpeg, Png, WebP};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

pub static FORMAT: AtlasFormat = AtlasFormat {
    id: "texturepacker",
    title: "TexturePacker JSON",
    used_by: "PixiJS and Phaser",
    extension: "json",
    loader: ("PixiJS", &[Png, Jpeg, WebP]),
    write,
};

#[derive(Serialize)]
struct JsonHash<'a> {
    #[serde(serialize_with = "frames")]
    frames: &'a [&'a Image],
    meta: Value,
}

fn write(atlas: &mut Atlas<'_>) -> String {
    let texture = atlas.texture;
    // PixiJS refuses a whole sheet for one frame past the edge.
    atlas.leave_out("past the texture's edge", |image| !texture.holds(image));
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
    let MarginAndPivot { margin, pivot, size } = MarginAndPivot::of(image);
    let rect = image.rect;
    let [x, y] = [0, 1].map(|axis| f64::from(pivot[axis]) / f64::from(size[axis].max(1)));
    json!({
        "frame": {"x": rect.x, "y": rect.y, "w": rect.width, "h": rect.height},
        "rotated": false,
        "trimmed": margin != [0, 0],
        "spriteSourceSize": {"x": margin[0], "y": margin[1], "w": rect.width, "h": rect.height},
        "sourceSize": {"w": size[0], "h": size[1]},
        // Phaser centres a frame that has no pivot, and PixiJS reads only `anchor`.
        "pivot": {"x": x, "y": y},
        "anchor": {"x": x, "y": y},
    })
}
