//! TexturePacker's "JSON (Hash)", which PixiJS and Phaser read.

use super::Placement;
use crate::imageset::Image;
use serde_json::{Map, Value, json};

pub(super) fn write(images: &[&Image], imagefile: &str, size: Option<[u32; 2]>) -> String {
    let frames: Map<_, _> =
        images.iter().map(|image| (image.name.to_string(), frame(image))).collect();
    let mut meta =
        json!({"app": "atlasbox", "image": imagefile, "format": "RGBA8888", "scale": "1"});
    if let Some([width, height]) = size {
        meta["size"] = json!({"w": width, "h": height});
    }
    format!("{:#}\n", json!({"frames": frames, "meta": meta}))
}

fn frame(image: &Image) -> Value {
    let Placement { margin, pivot, size } = Placement::of(image);
    let rect = image.rect;
    let mut frame = json!({
        "frame": {"x": rect.x, "y": rect.y, "w": rect.width, "h": rect.height},
        "rotated": false,
        "trimmed": margin != [0, 0],
        "spriteSourceSize": {"x": margin[0], "y": margin[1], "w": rect.width, "h": rect.height},
        "sourceSize": {"w": size[0], "h": size[1]},
    });
    if pivot != [0, 0] {
        let [x, y] = [0, 1].map(|axis| f64::from(pivot[axis]) / f64::from(size[axis].max(1)));
        // The format calls it `pivot`, and PixiJS reads only `anchor`.
        for key in ["pivot", "anchor"] {
            frame[key] = json!({"x": x, "y": y});
        }
    }
    frame
}
