//! What kind of file a texture is, which decides the programs that can load it.

use crate::base::language::{t, tr};
use image::ImageFormat;
use std::io::Read;
use std::path::Path;

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileKind {
    pub(crate) format: ImageFormat,
    head: [u8; 32],
}

#[doc(hidden)]
impl FileKind {
    /// `None` if it is none that opens.
    pub fn of(path: &Path) -> Option<Self> {
        let mut head = Vec::new();
        std::fs::File::open(path).ok()?.take(32).read_to_end(&mut head).ok()?;
        Self::of_bytes(&head)
    }

    pub(crate) fn of_bytes(bytes: &[u8]) -> Option<Self> {
        let head = std::array::from_fn(|at| bytes.get(at).copied().unwrap_or_default());
        Some(Self { format: format_of(bytes)?, head })
    }

    pub(crate) fn has_16_bits(self) -> bool {
        self.format == ImageFormat::Png && self.head[24] == 16
    }

    pub fn name(self) -> String {
        format!("{:?}", self.format).to_uppercase()
    }

    /// What CEGUI's default image codec does wrong with it. It follows "the texture is".
    pub fn fault_in_silly(self) -> Option<String> {
        const GREY_WITH_ALPHA: u8 = 4;
        const STARTS_AT_THE_TOP: u8 = 0x20;
        let (png_colours, tga_type, tga_descriptor) = (self.head[25], self.head[2], self.head[17]);
        let (what, effect) = match self.format {
            ImageFormat::Png if png_colours == GREY_WITH_ALPHA => {
                (t("a grey PNG with alpha").into(), t("refuses"))
            }
            ImageFormat::Tga if !is_true_colour_tga(tga_type) => {
                (t("a paletted or grey TGA").into(), t("refuses"))
            }
            ImageFormat::Tga if tga_descriptor & STARTS_AT_THE_TOP != 0 => {
                (t("a TGA that starts at the top").into(), t("loads upside down"))
            }
            ImageFormat::Png | ImageFormat::Tga | ImageFormat::Jpeg => return None,
            _ => (tr!("a {} file", self.name()), t("refuses")),
        };
        Some(tr!("{what}, which CEGUI's default image codec, SILLY, {effect}", what, effect))
    }
}

pub(super) fn format_of(head: &[u8]) -> Option<ImageFormat> {
    match image::guess_format(head) {
        Ok(format) if format == ImageFormat::Dds || format.reading_enabled() => Some(format),
        // TGA has no signature, only a colour map flag and an image type.
        _ => matches!(head, [_, 0 | 1, 1..=3 | 9..=11, ..]).then_some(ImageFormat::Tga),
    }
}

pub(super) fn is_true_colour_tga(image_type: u8) -> bool {
    matches!(image_type, 2 | 10)
}
