//! An Aseprite file's frames, tags and slices. aseprite-loader parses the chunks, decodes the cels
//! and blends them. Its own way through a file trusts the file, and overlooks the opacity of cels,
//! their z-index and hidden groups, so that is done here.

mod chunks;
mod flatten;

use super::Texture;
use super::animation::Frame;
use super::fault::{Fault, check_frames, without_panic};
use crate::base::files::read_limited;
use crate::base::{FileError, limits};
use crate::geometry::Rect;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::slice::SliceChunk;
use aseprite_loader::binary::chunks::tags::{self, AnimationDirection};
use std::io::Read;
use std::path::Path;

pub const EXTENSIONS: [&str; 2] = ["aseprite", "ase"];
/// In characters. Each of a tag's frames has a copy of its name.
const LONGEST_TAG: usize = 255;

pub struct Sprite {
    /// With the visible layers flattened.
    pub frames: Vec<Frame>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
}

pub struct Tag {
    pub name: String,
    /// Positions among the frames, in the order of one loop.
    pub frames: Vec<usize>,
}

/// As it is on the first frame that has it. Places are measured from the corner of `pixels`.
pub struct Slice {
    pub name: String,
    pub pixels: Texture,
    /// The part of a nine-slice that stretches.
    pub centre: Option<Rect>,
    pub pivot: [i32; 2],
}

/// By its content, since Adobe's swatches end in `.ase` too.
pub fn is_aseprite(path: &Path) -> bool {
    let mut head = [0; 6];
    path.is_file()
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok()
        && head[4..] == [0xE0, 0xA5]
}

pub fn open(path: &Path) -> Result<Sprite, FileError> {
    let bytes = read_limited(path)?;
    without_panic(|| decode(&bytes)).map_err(|fault| fault.in_file(path))
}

/// One loop through `frames`. Ping-pong shows the two ends once.
pub fn playing_order(mut frames: Vec<usize>, is_reversed: bool, is_ping_pong: bool) -> Vec<usize> {
    if is_reversed {
        frames.reverse();
    }
    if is_ping_pong && let [_, between @ .., _] = &frames.clone()[..] {
        frames.extend(between.iter().rev());
    }
    frames
}

fn decode(bytes: &[u8]) -> Result<Sprite, Fault> {
    let file = chunks::parse(bytes)?;
    let (width, height) = (file.header.width.into(), file.header.height.into());
    let canvas = Rect::new(0, 0, width as i32, height as i32);
    let (mut tags, mut slices) = (Vec::new(), Vec::new());
    // Each frame of a tag, and each slice, becomes a picture of its own.
    let (mut tagged, mut sliced_pixels) = (0, 0);
    for chunk in file.frames.iter().flat_map(|frame| &frame.chunks) {
        match chunk {
            Chunk::Tags(chunk) => {
                for tag in &chunk.tags {
                    let tag = tag_of(tag, file.frames.len());
                    tagged += tag.frames.len();
                    check_frames(tagged, width, height)?;
                    tags.push(tag);
                }
            }
            Chunk::Slice(chunk) => {
                let Some(slice) = PlacedSlice::of(chunk, canvas) else { continue };
                sliced_pixels += slice.rect.area() as u64;
                if sliced_pixels > limits::ANIMATION_PIXELS {
                    return Err(Fault::TooManyPixels);
                }
                slices.push(slice);
            }
            _ => {}
        }
    }
    let frames = flatten::frames(&file)?;
    let slices = slices.into_iter().filter_map(|slice| slice.cut_from(&frames)).collect();
    Ok(Sprite { frames, tags, slices })
}

fn tag_of(tag: &tags::Tag<'_>, frames: usize) -> Tag {
    use AnimationDirection::{PingPong, PingPongReverse, Reverse};
    let range = usize::from(*tag.frames.start())..frames.min(usize::from(*tag.frames.end()) + 1);
    let is_reversed = matches!(tag.animation_direction, Reverse | PingPongReverse);
    let is_ping_pong = matches!(tag.animation_direction, PingPong | PingPongReverse);
    Tag {
        name: tag.name.chars().take(LONGEST_TAG).collect(),
        frames: playing_order(range.collect(), is_reversed, is_ping_pong),
    }
}

/// A slice before its pixels are decoded. All its places are on the canvas.
struct PlacedSlice<'a> {
    name: &'a str,
    frame: usize,
    rect: Rect,
    centre: Option<Rect>,
    pivot: Option<[i32; 2]>,
}

impl<'a> PlacedSlice<'a> {
    /// `None` if it never lies on the canvas.
    fn of(chunk: &SliceChunk<'a>, canvas: Rect) -> Option<Self> {
        let place = |at: i32| at.clamp(-limits::COORDINATE, limits::COORDINATE);
        let length = |side: u32| side.min(limits::COORDINATE as u32) as i32;
        let rect =
            |x, y, width, height| Rect::new(place(x), place(y), length(width), length(height));
        chunk.slice_keys.iter().find_map(|key| {
            let whole = rect(key.x, key.y, key.width, key.height);
            let centre = key.nine_patch.map(|it| rect(it.x, it.y, it.width, it.height));
            Some(Self {
                name: chunk.name,
                frame: key.frame_number as usize,
                rect: whole.intersection(canvas).filter(|it| !it.is_empty())?,
                centre: centre.map(|it| it.moved(whole.x, whole.y)),
                pivot: key.pivot.map(|it| [whole.x + place(it.x), whole.y + place(it.y)]),
            })
        })
    }

    fn cut_from(self, frames: &[Frame]) -> Option<Slice> {
        let Rect { x, y, .. } = self.rect;
        Some(Slice {
            name: self.name.into(),
            pixels: frames.get(self.frame)?.pixels.cropped(self.rect)?,
            centre: self
                .centre
                .and_then(|it| it.intersection(self.rect))
                .map(|it| it.moved(-x, -y)),
            pivot: self.pivot.map_or([0; 2], |pivot| [pivot[0] - x, pivot[1] - y]),
        })
    }
}
