//! From pixels to a file, without loss.

mod palette;
mod png;
mod tga;

use super::{FileKind, Texture};
use crate::base::language::{t, tr};
use image::ImageFormat;

/// What a file is that can't be written again without loss, such as "a JPEG file".
pub(crate) struct Unwritable(pub String);

#[doc(hidden)]
impl Texture {
    /// As 8-bit RGBA, which every loader takes.
    pub fn to_png(&self) -> Vec<u8> {
        png::plain(self, ::png::Compression::Balanced)
    }

    /// The same, larger and many times sooner.
    pub(crate) fn to_png_quickly(&self) -> Vec<u8> {
        png::plain(self, ::png::Compression::Fast)
    }

    /// Stored as `original` is, as far as that can hold these pixels.
    pub(crate) fn encoded_like(&self, original: &[u8]) -> Result<Vec<u8>, Unwritable> {
        let kind =
            FileKind::of_bytes(original).ok_or(Unwritable(t("no texture any more").into()))?;
        match kind.format {
            ImageFormat::Png => png::like(self, original),
            ImageFormat::Tga => Ok(tga::like(self, original)),
            _ => Err(Unwritable(tr!("a {} file", kind.name()))),
        }
    }

    fn is_opaque(&self) -> bool {
        self.pixels().iter().all(|pixel| pixel[3] == 255)
    }

    fn is_grey(&self) -> bool {
        self.pixels().iter().all(|[red, green, blue, _]| red == green && green == blue)
    }

    /// These channels of every pixel.
    fn samples(&self, channels: &[usize]) -> Vec<u8> {
        self.pixels().iter().flat_map(|pixel| channels.iter().map(|&at| pixel[at])).collect()
    }
}
