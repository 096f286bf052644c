//! From pictures to one texture.

use super::arrange::{Sides, arrange};
use super::rim::Rim;
use crate::base::language::{t, tr};
use crate::base::words::grouped;
use crate::base::{Cancelled, Progress, limits};
use crate::texture::{Pixel, Texture};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::fmt;

/// A link file stores it, so the fields' names are part of that format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Packing {
    /// Between pictures, and not round the texture's edge.
    pub padding: u8,
    pub extrusion: u8,
    /// If clear edges are cut off, the highest alpha that counts as clear.
    pub trim: Option<u8>,
    #[serde(rename = "power_of_two")]
    pub is_power_of_two: bool,
    pub max_size: u32,
    /// Whether what `max_size` can't hold goes into further sets.
    #[serde(rename = "pages")]
    pub has_pages: bool,
}

impl Packing {
    pub fn sides(self) -> Sides {
        let longest = self.max_size.clamp(1, limits::TEXTURE_SIDE) as i32;
        Sides { longest, are_powers_of_two: self.is_power_of_two }
    }

    /// Each picture has its half of the padding. On a sheet with a key colour, that colour has it all.
    pub fn rim(self, fill: Pixel) -> Rim {
        let tinted = if fill[3] == 0 { (i32::from(self.padding) + 1) / 2 } else { 0 };
        Rim { extruded: self.extrusion.into(), tinted }
    }
}

impl Default for Packing {
    fn default() -> Self {
        Self {
            padding: 2,
            extrusion: 0,
            trim: None,
            is_power_of_two: false,
            max_size: limits::TEXTURE_SIDE,
            has_pages: false,
        }
    }
}

pub struct Packed {
    pub texture: Texture,
    /// One for each picture. Identical pictures have the same.
    pub corners: Vec<[i32; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PackError {
    Cancelled,
    /// The smallest texture that was found has a side of more than `longest`.
    TooLarge {
        size: [i32; 2],
        longest: i32,
    },
    /// The pictures have more pixels than a texture with sides of `longest`.
    TooManyPixels {
        pixels: i64,
        longest: i32,
    },
}

/// What lies between the pictures is `fill`.
pub fn pack(
    pictures: &[&Texture],
    packing: Packing,
    fill: Pixel,
    progress: &Progress,
) -> Result<Packed, PackError> {
    let (padding, extruded) = (i32::from(packing.padding), i32::from(packing.extrusion));
    let sides = packing.sides();
    let longest = sides.longest_allowed();

    let (distinct, numbers) = without_repeats(pictures);
    let cells = Vec::from_iter(distinct.iter().map(|picture| picture.bounds().grown(extruded)));
    let pixels = cells.iter().map(|cell| cell.area()).sum();
    if pixels > i64::from(longest).pow(2) {
        return Err(PackError::TooManyPixels { pixels, longest });
    }
    let sizes = Vec::from_iter(cells.iter().map(|cell| [cell.width, cell.height]));
    let arranged = arrange(&sizes, padding, sides, progress)?;
    let size = arranged.size;
    let fitting = Some(size).filter(|size| size.iter().all(|&side| side <= longest));
    let mut texture = fitting
        .and_then(|size| Texture::filled(size, fill))
        .ok_or(PackError::TooLarge { size, longest })?;

    let corners = Vec::from_iter(arranged.corners.iter().map(|at| at.map(|at| at + extruded)));
    let rim = packing.rim(fill);
    for (picture, &[x, y]) in distinct.iter().zip(&corners) {
        progress.check()?;
        texture.put(picture, [x, y]);
        rim.paint(&mut texture, picture.bounds().moved(x, y));
    }
    Ok(Packed { texture, corners: numbers.into_iter().map(|number| corners[number]).collect() })
}

/// The distinct pictures, and which of those each one is.
fn without_repeats<'a>(pictures: &[&'a Texture]) -> (Vec<&'a Texture>, Vec<usize>) {
    let (mut distinct, mut known) = (Vec::new(), HashMap::new());
    let numbers = Vec::from_iter(pictures.iter().map(|&picture| {
        *known.entry((picture.width(), picture.rgba())).or_insert_with(|| {
            distinct.push(picture);
            distinct.len() - 1
        })
    }));
    (distinct, numbers)
}

impl From<Cancelled> for PackError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl fmt::Display for PackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Cancelled => f.write_str(t("cancelled")),
            Self::TooLarge { size: [width, height], longest } => f.write_str(&tr!(
                "the pictures need {width}×{height}, which is {} px over the limit of {longest}",
                width.max(height) - longest,
                width,
                height,
                longest
            )),
            Self::TooManyPixels { pixels, longest } => {
                let room = i64::from(longest).pow(2);
                f.write_str(&tr!("the pictures have {} pixels, which is {} ({}%) over what {longest}×{longest} holds",
                    grouped(pixels as usize),
                    grouped((pixels - room) as usize),
                    (100 * (pixels - room) + room - 1) / room, longest))
            }
        }
    }
}
