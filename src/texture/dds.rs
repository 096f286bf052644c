//! DDS files: the largest mipmap of the first layer.

use super::Texture;
use super::fault::{Fault, pixel_count, zeroed};
use crate::base::language::t;
use image_dds::Surface;
use image_dds::ddsfile::{Dds, PixelFormatFlags};
use image_dds::error::SurfaceError;
use std::io::{Read, Seek, SeekFrom};

/// The signature, the header and the header's DirectX 10 extension.
const LONGEST_HEADER: u64 = 4 + 124 + 20;
/// The masks of red, green, blue and alpha follow it.
const BIT_COUNT_AT: u64 = 88;
const MOST_BYTES_PER_PIXEL: u64 = 16;

pub(super) fn decode(mut source: impl Read + Seek) -> Result<Texture, Fault> {
    let header = read(source.by_ref().take(LONGEST_HEADER))?.header;
    let (width, height) = (header.width, header.height);
    let pixels = pixel_count(width, height)?;
    // `ddsfile` drops the bit count and the masks of any layout that is not flagged RGB.
    let mut layout = [[0; 4]; 5];
    source.seek(SeekFrom::Start(BIT_COUNT_AT))?;
    source.read_exact(layout.as_flattened_mut())?;
    let layout = layout.map(u32::from_le_bytes);
    source.rewind()?;
    let dds = read(source.take(LONGEST_HEADER + MOST_BYTES_PER_PIXEL * pixels as u64))?;
    let rgba = if header.spf.flags.contains(PixelFormatFlags::FOURCC) {
        decode_blocks(&dds)?
    } else {
        unpack(&dds.data, pixels, header.spf.flags, layout)?
    };
    Texture::from_rgba(width, height, rgba).ok_or(Fault::CutOff)
}

fn read(source: impl Read) -> Result<Dds, Fault> {
    Dds::read(source).map_err(|error| match error {
        image_dds::ddsfile::Error::Io(error) => error.into(),
        other => Fault::Damaged(other.to_string()),
    })
}

fn decode_blocks(dds: &Dds) -> Result<Vec<u8>, Fault> {
    let surface = Surface {
        width: dds.get_width(),
        height: dds.get_height(),
        depth: 1,
        layers: 1,
        mipmaps: 1,
        image_format: image_dds::dds_image_format(dds)
            .map_err(|_| Fault::Damaged(t("an unknown DDS compression").into()))?,
        data: &dds.data,
    };
    match surface.decode_rgba8() {
        Ok(decoded) => Ok(decoded.data),
        Err(SurfaceError::NotEnoughData { .. }) => Err(Fault::CutOff),
        Err(other) => Err(Fault::Damaged(other.to_string())),
    }
}

/// Uncompressed pixels, by the header's bit masks. `image_dds` lacks common layouts such as
/// X8R8G8B8, R5G6B5 and luminance.
fn unpack(
    data: &[u8],
    pixels: usize,
    flags: PixelFormatFlags,
    [bits, red, green, blue, alpha]: [u32; 5],
) -> Result<Vec<u8>, Fault> {
    if ![8, 16, 24, 32].contains(&bits) {
        return Err(Fault::Damaged(t("an unknown DDS pixel size").into()));
    }
    let size = bits as usize / 8;
    let data = data.get(..size * pixels).ok_or(Fault::CutOff)?;
    let has_alpha = flags.intersects(PixelFormatFlags::ALPHA_PIXELS | PixelFormatFlags::ALPHA);
    let alpha = if has_alpha { alpha } else { 0 };
    // A missing channel is full where there is only alpha, and dark beside other colours.
    let (masks, missing) = match [red, green, blue] {
        [0, 0, 0] => ([0, 0, 0, alpha], 255),
        [grey, 0, 0] => ([grey, grey, grey, alpha], 0),
        _ => ([red, green, blue, alpha], 0),
    };
    let mut rgba = zeroed(4 * pixels)?;
    for (packed, pixel) in data.chunks_exact(size).zip(rgba.as_chunks_mut().0) {
        let value = packed.iter().rfold(0, |value, &byte| value << 8 | u64::from(byte));
        let channel = |mask: u32, missing| match u64::from(mask) {
            0 => missing,
            mask => (((value & mask) * 255 + mask / 2) / mask) as u8,
        };
        *pixel = [0, 1, 2, 3].map(|n| channel(masks[n], if n == 3 { 255 } else { missing }));
    }
    Ok(rgba)
}
