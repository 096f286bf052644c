//! The textures that CEGUI's default image codec, SILLY, gets wrong.

use super::FileKind;
use super::tga::{self, STARTS_AT_THE_RIGHT, STARTS_AT_THE_TOP};
use crate::base::language::{t, tr};
use image::ImageFormat;

/// The place of a PNG's colour type, and the bit that a grey one lacks.
const PNG_COLOUR_TYPE: usize = 25;
const HAS_COLOUR: u8 = 2;

#[doc(hidden)]
impl FileKind {
    /// It follows "the texture is".
    pub fn fault_in_silly(self) -> Option<String> {
        let other = tr!("a {} file", self.name());
        let (what, effect) = match self.format {
            ImageFormat::Png if self.head[PNG_COLOUR_TYPE] & HAS_COLOUR == 0 => {
                (t("a grey PNG"), t("refuses"))
            }
            ImageFormat::Jpeg if self.is_cmyk_jpeg => (t("a CMYK JPEG"), t("refuses")),
            ImageFormat::Png | ImageFormat::Jpeg => return None,
            ImageFormat::Tga => fault_of_tga(tga::Header::of(&self.head))?,
            _ => (other.as_str(), t("refuses")),
        };
        Some(tr!("{what}, which CEGUI's default image codec, SILLY, {effect}", what, effect))
    }
}

fn fault_of_tga(header: tga::Header) -> Option<(&'static str, &'static str)> {
    if header.has_palette() || header.colours() != tga::TRUE_COLOUR {
        return Some((t("a paletted or grey TGA"), t("refuses")));
    }
    // It takes the bit for the right for the one for the top, and ignores that.
    Some(match (header.depth(), header.corner()) {
        (15, _) => (t("a 15-bit TGA"), t("refuses")),
        (16, _) => (t("a 16-bit TGA"), t("garbles")),
        (_, 0) => return None,
        (_, STARTS_AT_THE_TOP) => (t("a TGA that starts at the top"), t("loads upside down")),
        (_, STARTS_AT_THE_RIGHT) => (t("a right-to-left TGA"), t("loads mirrored and upside down")),
        _ => (t("a right-to-left TGA"), t("loads mirrored")),
    })
}
