//! The images as JSON, for scripts.

use crate::geometry::OrientedRect;
use crate::imageset::Image;
use serde::{Serialize, Serializer};

#[derive(Serialize)]
struct Entry<'a> {
    name: &'a str,
    x: i32,
    y: i32,
    width: i32,
    height: i32,
    x_offset: i32,
    y_offset: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    oriented: Option<Oriented>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unsure: bool,
}

/// On the texture, like `x` and `y`.
#[derive(Serialize)]
struct Oriented {
    center: [f64; 2],
    half_extents: [f64; 2],
    degrees: f64,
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
            oriented: image.oriented.map(|oriented| {
                let OrientedRect { center, half_extents, degrees } =
                    oriented.moved(image.rect.x.into(), image.rect.y.into());
                Oriented { center, half_extents, degrees }
            }),
            unsure: image.origin.is_unsure(),
        }
    }
}

/// One line of JSON.
pub fn write(images: &[Image]) -> String {
    #[derive(Serialize)]
    struct Listing<'a> {
        #[serde(serialize_with = "entries")]
        images: &'a [Image],
    }
    let listing = Listing { images };
    serde_json::to_string(&listing).expect("strings and numbers always serialise") + "\n"
}

fn entries<S: Serializer>(images: &[Image], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(images.iter().map(Entry::from))
}
