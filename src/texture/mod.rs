//! Decoding, painting and encoding, and which pixels are art.

mod alpha;
pub(crate) mod animation;
mod art;
mod art_rule;
pub(crate) mod aseprite;
mod bleed;
mod channel;
mod dds;
mod decode;
mod delta;
mod encode;
mod fault;
mod file_kind;
mod jpeg;
pub(crate) mod mask;
pub(crate) mod nine_patch;
mod paint;
mod reduced;
mod samples;
mod silly;
mod tga;

pub use art::Art;
pub use art_rule::{ArtRule, Background};
pub use channel::{Channel, PackedChannel};
pub(crate) use decode::bounds_of_file;
pub use delta::{Delta, Fingerprint};
pub(crate) use encode::Unwritable;
pub use file_kind::FileKind;
pub(crate) use mask::Mask;
pub use reduced::Reduced;

use crate::base::{FileError, Progress, limits};
use crate::geometry::Rect;
use std::path::Path;

/// Red, green, blue, and alpha that is not premultiplied.
pub(crate) type Pixel = [u8; 4];

/// How different two pixels look: the most by which a channel differs, once alpha is applied.
pub(crate) fn difference(a: Pixel, b: Pixel) -> u8 {
    let (a, b) = (premultiplied(a), premultiplied(b));
    (0..4).map(|channel| a[channel].abs_diff(b[channel])).fold(0, u8::max)
}

/// Hides the colour of transparent pixels, which paint programs change at will.
#[inline]
pub(crate) fn premultiplied(pixel: Pixel) -> Pixel {
    // Red and blue are far enough apart to share one multiplication.
    let word = u32::from_le_bytes(pixel);
    let scaled = |channels: u32| (((word & channels) * ((word >> 24) + 1)) >> 8) & channels;
    (scaled(0xFF_00FF) | scaled(0xFF00) | word & 0xFF00_0000).to_le_bytes()
}

/// The extensions of the formats that open. The content decides, so these only filter dialogs
/// and searches.
pub(crate) const EXTENSIONS: [&str; 8] = ["png", "tga", "bmp", "jpg", "jpeg", "gif", "webp", "dds"];

/// A picture in memory, as 8-bit RGBA, up to 16384 pixels a side.
///
/// ```
/// let texture = atlasbox::Texture::open("assets/sample.png")?;
/// assert!(texture.width() > 0);
/// # Ok::<(), atlasbox::FileError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Texture {
    width: u32,
    height: u32,
    rgba: Vec<u8>,
}

impl Texture {
    /// Reads a PNG, TGA, BMP, JPEG, GIF, WebP or DDS file, whatever its extension says.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        decode::open(path.as_ref(), &Progress::default())
    }

    pub(crate) fn open_watched(path: &Path, progress: &Progress) -> Result<Self, FileError> {
        decode::open(path, progress)
    }

    /// As a picture viewer shows it, which turns a JPEG by its EXIF orientation. CEGUI doesn't, so
    /// this is not for a set's texture.
    pub(crate) fn open_upright(path: &Path) -> Result<Self, FileError> {
        Ok(jpeg::upright(Self::open(path)?, path))
    }

    /// Wraps rows of RGBA bytes. `None` if their number is not `4 * width * height`, or a
    /// side is 0 or above 16384.
    pub fn from_rgba(width: u32, height: u32, rgba: Vec<u8>) -> Option<Self> {
        let sides = 1..=limits::TEXTURE_SIDE;
        let fits = sides.contains(&width)
            && sides.contains(&height)
            && rgba.len() == 4 * width as usize * height as usize;
        fits.then_some(Self { width, height, rgba })
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The pixels, row by row, four bytes each.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width as i32, self.height as i32)
    }

    pub(crate) fn pixels(&self) -> &[Pixel] {
        self.rgba.as_chunks().0
    }

    /// The pixel at a place inside the texture.
    pub(crate) fn pixel(&self, x: i32, y: i32) -> Pixel {
        self.pixels()[y as usize * self.width as usize + x as usize]
    }

    /// Row `y`, as far as `area` spans it. Both lie inside the texture.
    pub(crate) fn row(&self, area: Rect, y: i32) -> &[Pixel] {
        let start = y as usize * self.width as usize + area.x as usize;
        &self.pixels()[start..start + area.width as usize]
    }
}

impl std::fmt::Debug for Texture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Texture({}×{})", self.width, self.height)
    }
}
