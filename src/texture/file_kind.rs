//! What kind of file a texture is, which decides the programs that can load it.

use super::jpeg;
use image::ImageFormat;
use std::io::{BufRead, BufReader, Cursor, Seek};
use std::path::Path;

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileKind {
    pub(crate) format: ImageFormat,
    pub(super) head: [u8; 32],
    pub(super) is_cmyk_jpeg: bool,
}

#[doc(hidden)]
impl FileKind {
    /// `None` if it is none that opens.
    pub fn of(path: &Path) -> Option<Self> {
        Self::read(BufReader::with_capacity(1 << 10, std::fs::File::open(path).ok()?))
    }

    pub(crate) fn of_bytes(bytes: &[u8]) -> Option<Self> {
        Self::read(Cursor::new(bytes))
    }

    fn read(mut source: impl BufRead + Seek) -> Option<Self> {
        let start = source.fill_buf().ok()?;
        let head = std::array::from_fn(|at| start.get(at).copied().unwrap_or_default());
        let format = format_of(start)?;
        let is_cmyk_jpeg = format == ImageFormat::Jpeg && jpeg::is_cmyk(source);
        Some(Self { format, head, is_cmyk_jpeg })
    }

    pub(crate) fn has_16_bits(self) -> bool {
        self.format == ImageFormat::Png && self.head[24] == 16
    }

    pub fn name(self) -> String {
        format!("{:?}", self.format).to_uppercase()
    }
}

pub(super) fn format_of(head: &[u8]) -> Option<ImageFormat> {
    match image::guess_format(head) {
        Ok(format) if format == ImageFormat::Dds || format.reading_enabled() => Some(format),
        // TGA has no signature, only a colour map flag and an image type.
        _ => matches!(head, [_, 0 | 1, 1..=3 | 9..=11, ..]).then_some(ImageFormat::Tga),
    }
}
