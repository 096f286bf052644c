//! What Aseprite adds to the JSON: tags and slices.

use super::shapes::{Area, Point};
use crate::base::limits;
use crate::formats::atlas_frame::{AtlasFrame, StatedPage, whole};
use crate::texture::aseprite::playing_order;
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: String,
}

#[derive(Deserialize)]
struct Slice {
    name: String,
    keys: Vec<Key>,
}

/// `bounds` is on the untrimmed frame, and the rest is measured from its corner.
#[derive(Deserialize)]
struct Key {
    #[serde(default)]
    frame: usize,
    bounds: Area,
    center: Option<Area>,
    pivot: Option<Point>,
}

/// Makes an animation of each, and says whether all could be read.
pub(super) fn add_tags(page: &mut StatedPage, tags: &[Value]) -> bool {
    // In bytes. Each tag has a copy of its frames' names.
    let mut room = limits::IMAGESET_BYTES as usize;
    let mut add = |tag: &Value| {
        let Tag { name, from, to, direction } = Tag::deserialize(tag).ok()?;
        for frame in page.frames.get(from..=to)? {
            room = room.checked_sub(size_of::<String>() + frame.name.len())?;
        }
        let (is_reversed, is_ping_pong) =
            (direction.ends_with("reverse"), direction.starts_with("pingpong"));
        let order = playing_order((from..=to).collect(), is_reversed, is_ping_pong);
        let frames = order.into_iter().map(|at| page.frames[at].name.clone());
        page.extras.animations.insert(name, frames.collect());
        Some(())
    };
    tags.iter().filter_map(&mut add).count() == tags.len()
}

/// Makes an image of each, where it first shows, and says whether all could be read.
pub(super) fn add_slices(page: &mut StatedPage, slices: &[Value]) -> bool {
    let found = Vec::from_iter(slices.iter().filter_map(|slice| {
        let Slice { name, keys } = Slice::deserialize(slice).ok()?;
        let frame = keys.iter().find_map(|key| key.cut_from(page.frames.get(key.frame)?))?;
        Some(AtlasFrame { name, ..frame })
    }));
    let are_all = found.len() == slices.len();
    page.frames.extend(found);
    are_all
}

impl Key {
    /// What was trimmed off the frame is trimmed off the slice, since other art may lie there.
    fn cut_from(&self, frame: &AtlasFrame) -> Option<AtlasFrame> {
        let (on_texture, [left, top]) = (frame.rect(), frame.margin.map(whole));
        let bounds = self.bounds.rect().moved(on_texture.x - left, on_texture.y - top);
        let rect =
            bounds.intersection(on_texture).filter(|it| frame.turn.is_none() && !it.is_empty())?;
        let centre = self.center.as_ref().map(|it| it.rect().moved(bounds.x, bounds.y));
        let borders = centre.map(|it| {
            [it.x - rect.x, rect.right() - it.right(), it.y - rect.y, rect.bottom() - it.bottom()]
        });
        Some(AtlasFrame {
            corner: [rect.x, rect.y].map(f64::from),
            size: [rect.width, rect.height].map(f64::from),
            margin: [rect.x - bounds.x, rect.y - bounds.y].map(f64::from),
            untrimmed_size: Some([bounds.width, bounds.height].map(f64::from)),
            pivot: self.pivot.as_ref().map_or([0.0; 2], |it| [it.x, it.y]),
            borders: borders.map(|sides| sides.map(|side| side.max(0).into())),
            ..AtlasFrame::default()
        })
    }
}
