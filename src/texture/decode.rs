//! From a file to RGBA, within the limits.

use super::fault::{Fault, pixel_count, zeroed};
use super::{Texture, dds, file_kind};
use crate::base::language::t;
use crate::base::{FileError, Progress, lfs, limits};
use crate::geometry::Rect;
use image::{ColorType, ImageDecoder, ImageFormat, ImageReader};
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
        ImageFormat::Tga => decode_tga(source),
        format => {
            if format == ImageFormat::Jpeg {
                check_jpeg_ends(&mut source)?;
            }
            decode_by_image(source, format)
        }
    }
}

/// Writers often declare the wrong number of alpha bits. Other readers go by the depth alone.
fn decode_tga(mut source: impl Read) -> Result<Texture, Fault> {
    let mut header = [0; 18];
    source.read_exact(&mut header)?;
    let [_, _, image_type, _, _, _, _, palette_depth, .., depth, descriptor] = header;
    let is_paletted = matches!(image_type, 1 | 9);
    if is_paletted || file_kind::is_true_colour_tga(image_type) {
        let colour_depth = if is_paletted { palette_depth } else { depth };
        header[17] = descriptor & 0xF0 | if colour_depth == 32 { 8 } else { 0 };
    }
    read_pixels(image::codecs::tga::TgaDecoder::new(header.chain(source))?)
}

fn decode_by_image(source: impl BufRead + Seek, format: ImageFormat) -> Result<Texture, Fault> {
    let mut reader = ImageReader::with_format(source, format);
    // The default allows less than one texture of the largest size. Ours is checked next.
    let mut allowance = image::Limits::default();
    allowance.max_alloc = Some(8 * u64::from(limits::TEXTURE_SIDE).pow(2));
    reader.limits(allowance);
    read_pixels(reader.into_decoder()?)
}

fn read_pixels(decoder: impl ImageDecoder) -> Result<Texture, Fault> {
    let (width, height) = decoder.dimensions();
    let pixels = pixel_count(width, height)?;
    let (colour, decoded_bytes) = (decoder.color_type(), decoder.total_bytes() as usize);
    let mut bytes = zeroed(decoded_bytes.max(4 * pixels))?;
    decoder.read_image(&mut bytes[..decoded_bytes])?;
    convert_to_rgba(&mut bytes, pixels, colour)?;
    Ok(Texture { width, height, rgba: bytes })
}

/// The decoder fills a cut-off JPEG with grey and says nothing, so look for the picture's end.
/// Segments are stepped over, since a thumbnail in one has an end of its own.
fn check_jpeg_ends(source: &mut (impl BufRead + Seek)) -> Result<(), Fault> {
    const END_OF_IMAGE: u8 = 0xD9;
    while source.skip_until(0xFF)? > 0 {
        match source.fill_buf()?.first() {
            Some(&END_OF_IMAGE) => return Ok(source.rewind()?),
            Some(0xC0..=0xCF | 0xDA..=0xFE) => {
                let mut head = [0; 3];
                source.read_exact(&mut head)?;
                source.seek_relative(
                    u16::from_be_bytes([head[1], head[2]]).saturating_sub(2).into(),
                )?;
            }
            _ => {}
        }
    }
    Err(Fault::CutOff)
}

/// Works in place: a second buffer would nearly double the peak memory.
fn convert_to_rgba(bytes: &mut Vec<u8>, pixels: usize, colour: ColorType) -> Result<(), Fault> {
    let channels = usize::from(colour.channel_count());
    match usize::from(colour.bytes_per_pixel()) / channels {
        1 => {}
        2 => {
            for index in 0..pixels * channels {
                let sample = u16::from_ne_bytes([bytes[2 * index], bytes[2 * index + 1]]);
                bytes[index] = ((u32::from(sample) + 128) / 257) as u8;
            }
        }
        _ => return Err(Fault::Damaged(t("its samples are floating-point").into())),
    }
    match channels {
        1 => widen(bytes, pixels, |[grey]| [grey, grey, grey, 255]),
        2 => widen(bytes, pixels, |[grey, alpha]| [grey, grey, grey, alpha]),
        3 => widen(bytes, pixels, |[r, g, b]| [r, g, b, 255]),
        _ => {}
    }
    bytes.truncate(4 * pixels);
    bytes.shrink_to_fit();
    Ok(())
}

fn widen<const N: usize>(bytes: &mut [u8], pixels: usize, to_rgba: impl Fn([u8; N]) -> [u8; 4]) {
    for index in (0..pixels).rev() {
        let pixel = to_rgba(bytes.as_chunks().0[index]);
        bytes.as_chunks_mut().0[index] = pixel;
    }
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
