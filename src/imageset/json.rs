//! The images as JSON, for scripts.

use super::Image;
use serde::Serialize;

#[derive(Serialize)]
struct Entry<'a> {
    name: &'a str,
    x: i32,
    y: i32,
    width: i32,
    height: i32,
    x_offset: i32,
    y_offset: i32,
}

impl<'a> From<&'a Image> for Entry<'a> {
    fn from(image: &'a Image) -> Self {
        Self {
            name: &image.name,
            x: image.rect.x,
            y: image.rect.y,
            width: image.rect.width,
            height: image.rect.height,
            x_offset: image.offset.x,
            y_offset: image.offset.y,
        }
    }
}

/// One line of JSON.
pub fn write(images: &[Image]) -> String {
    #[derive(Serialize)]
    struct Listing<'a> {
        images: Vec<Entry<'a>>,
    }
    let listing = Listing { images: images.iter().map(Entry::from).collect() };
    serde_json::to_string(&listing).expect("strings and numbers always serialise") + "\n"
}
