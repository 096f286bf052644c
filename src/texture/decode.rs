//! From a file to RGBA, within the limits.

use super::{Texture, dds};
use crate::base::{FileError, Progress, limits};
use image::{ColorType, ImageDecoder, ImageError, ImageFormat, ImageReader};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

#[derive(Debug)]
pub(super) enum Fault {
    Io(io::Error),
    Empty,
    UnknownFormat,
    CutOff,
    TooLarge { width: u32, height: u32 },
    NoMemory,
    Damaged(String),
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::CutOff,
            _ => Self::Io(error),
        }
    }
}

impl From<ImageError> for Fault {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::IoError(error) => error.into(),
            other => Self::Damaged(other.to_string()),
        }
    }
}

impl Fault {
    fn in_file(self, path: &Path) -> FileError {
        let side = limits::TEXTURE_SIDE;
        let cause = match self {
            Self::Io(error) => return FileError::reading(path, &error),
            Self::Empty => "the file is empty; export it again".into(),
            Self::UnknownFormat => {
                "this is not a PNG, TGA, BMP, JPEG, GIF, WebP or DDS texture".into()
            }
            Self::CutOff => "the file is cut off; copy or export it again".into(),
            Self::TooLarge { width, height } => format!(
                "the texture is {width}×{height}, and the limit is {side}×{side}; split it or scale it down"
            ),
            Self::NoMemory => "there is not enough memory for its pixels".into(),
            Self::Damaged(cause) => format!(
                "the texture is damaged, cut off or of an unsupported kind ({}); export it again",
                cause.trim()
            ),
        };
        FileError::new(path, cause)
    }
}

pub(super) fn open(path: &Path, progress: &Progress) -> Result<Texture, FileError> {
    let decoded = File::open(path).map_err(Fault::from).and_then(|file| {
        let length = file.metadata()?.len();
        let watched = Watched { file, length, read: 0, progress };
        decode(BufReader::with_capacity(1 << 16, watched))
    });
    decoded.map_err(|fault| fault.in_file(path))
}

pub(super) fn decode(mut source: impl BufRead + Seek) -> Result<Texture, Fault> {
    let head = source.fill_buf()?;
    let format = match image::guess_format(head) {
        _ if head.is_empty() => return Err(Fault::Empty),
        Ok(ImageFormat::Dds) => return dds::decode(source),
        Ok(format) if format.reading_enabled() => format,
        _ if could_be_tga(head) => ImageFormat::Tga,
        _ => return Err(Fault::UnknownFormat),
    };
    if format == ImageFormat::Jpeg {
        check_jpeg_ends(&mut source)?;
    }
    let mut reader = ImageReader::with_format(source, format);
    // The default allows less than one texture of the largest size. Ours is checked below.
    let mut allowance = image::Limits::default();
    allowance.max_alloc = Some(8 * u64::from(limits::TEXTURE_SIDE).pow(2));
    reader.limits(allowance);
    let decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    let pixels = pixel_count(width, height)?;
    let (colour, decoded_bytes) = (decoder.color_type(), decoder.total_bytes() as usize);
    let mut bytes = zeroed(decoded_bytes.max(4 * pixels))?;
    decoder.read_image(&mut bytes[..decoded_bytes])?;
    convert_to_rgba(&mut bytes, pixels, colour)?;
    Ok(Texture { width, height, rgba: bytes })
}

pub(super) fn pixel_count(width: u32, height: u32) -> Result<usize, Fault> {
    if width.max(height) > limits::TEXTURE_SIDE {
        return Err(Fault::TooLarge { width, height });
    }
    match width as usize * height as usize {
        0 => Err(Fault::Damaged("it has no pixels".into())),
        pixels => Ok(pixels),
    }
}

pub(super) fn zeroed(length: usize) -> Result<Vec<u8>, Fault> {
    bytemuck::try_zeroed_vec(length).map_err(|()| Fault::NoMemory)
}

/// TGA has no signature, only a colour map flag and an image type.
fn could_be_tga(head: &[u8]) -> bool {
    matches!(head, [_, 0 | 1, 1..=3 | 9..=11, ..])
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
        _ => return Err(Fault::Damaged("its samples are floating-point".into())),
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
            .map_err(|_| io::Error::other("cancelled"))?;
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
