//! From a file to RGBA, within the limits.

use super::fault::Fault;
use super::samples::read_pixels;
use super::{Texture, dds, file_kind, jpeg, tga};
use crate::base::language::t;
use crate::base::{FileError, Progress, lfs, limits};
use crate::geometry::Rect;
use image::{ImageFormat, ImageReader};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

pub(super) fn open(path: &Path, progress: &Progress) -> Result<Texture, FileError> {
    let unreadable = |error| FileError::reading(path, &error);
    let file = File::open(path).map_err(unreadable)?;
    let length = file.metadata().map_err(unreadable)?.len();
    let mut source = BufReader::with_capacity(1 << 16, Watched { file, length, read: 0, progress });
    lfs::refuse_pointer(path, source.fill_buf().map_err(unreadable)?)?;
    decode(source).map_err(|fault| fault.in_file(path))
}

/// From its header alone. `None` if that doesn't say.
pub(crate) fn bounds_of_file(path: &Path) -> Option<Rect> {
    let mut source = BufReader::new(File::open(path).ok()?);
    let format = file_kind::format_of(source.fill_buf().ok()?)?;
    let (width, height) = ImageReader::with_format(source, format).into_dimensions().ok()?;
    Some(Rect::new(0, 0, width.try_into().ok()?, height.try_into().ok()?))
}

fn decode(mut source: impl BufRead + Seek) -> Result<Texture, Fault> {
    let head = source.fill_buf()?;
    if head.is_empty() {
        return Err(Fault::Empty);
    }
    match file_kind::format_of(head).ok_or(Fault::UnknownFormat)? {
        ImageFormat::Dds => dds::decode(source),
        ImageFormat::Tga => tga::decode(source),
        format => {
            if format == ImageFormat::Jpeg {
                jpeg::check_ends(&mut source)?;
            }
            decode_by_image(source, format)
        }
    }
}

fn decode_by_image(source: impl BufRead + Seek, format: ImageFormat) -> Result<Texture, Fault> {
    let mut reader = ImageReader::with_format(source, format);
    // The default allows less than one texture of the largest size. Ours is checked next.
    let mut allowance = image::Limits::default();
    allowance.max_alloc = Some(8 * u64::from(limits::TEXTURE_SIDE).pow(2));
    reader.limits(allowance);
    read_pixels(reader.into_decoder()?)
}

/// A file that reports how much of it was read, and fails once the work is cancelled.
struct Watched<'a> {
    file: File,
    length: u64,
    read: u64,
    progress: &'a Progress,
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.progress
            .reach(self.read as f32 / self.length.max(1) as f32)
            .map_err(|_| io::Error::other(t("cancelled")))?;
        let count = self.file.read(buffer)?;
        self.read += count as u64;
        Ok(count)
    }
}

impl Seek for Watched<'_> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.read = self.file.seek(to)?;
        Ok(self.read)
    }
}
