//! DDS files: the largest mipmap of the first layer.

use super::Texture;
use super::decode::{Fault, pixel_count, zeroed};
use image_dds::Surface;
use image_dds::ddsfile::{Dds, PixelFormat, PixelFormatFlags};
use image_dds::error::SurfaceError;
use std::io::{Read, Seek};

/// The signature, the header and the header's DirectX 10 extension.
const LONGEST_HEADER: u64 = 4 + 124 + 20;
const MOST_BYTES_PER_PIXEL: u64 = 16;

pub(super) fn decode(mut source: impl Read + Seek) -> Result<Texture, Fault> {
    let header = read(source.by_ref().take(LONGEST_HEADER))?.header;
    let (width, height) = (header.width, header.height);
    let pixels = pixel_count(width, height)?;
    source.rewind()?;
    let dds = read(source.take(LONGEST_HEADER + MOST_BYTES_PER_PIXEL * pixels as u64))?;
    let rgba = match &header.spf {
        layout if layout.flags.contains(PixelFormatFlags::FOURCC) => decode_blocks(&dds)?,
        layout => unpack(&dds.data, pixels, layout)?,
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
            .map_err(|_| Fault::Damaged("an unknown DDS compression".into()))?,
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
fn unpack(data: &[u8], pixels: usize, layout: &PixelFormat) -> Result<Vec<u8>, Fault> {
    let Some(bits @ (8 | 16 | 24 | 32)) = layout.rgb_bit_count else {
        return Err(Fault::Damaged("an unknown DDS pixel size".into()));
    };
    let size = bits as usize / 8;
    let data = data.get(..size * pixels).ok_or(Fault::CutOff)?;
    let masks = if layout.flags.contains(PixelFormatFlags::LUMINANCE) {
        let grey = Some(0xFF);
        [grey, grey, grey, layout.a_bit_mask]
    } else {
        [layout.r_bit_mask, layout.g_bit_mask, layout.b_bit_mask, layout.a_bit_mask]
    };
    let mut rgba = zeroed(4 * pixels)?;
    for (packed, pixel) in data.chunks_exact(size).zip(rgba.as_chunks_mut().0) {
        let value = packed.iter().rfold(0, |value, &byte| value << 8 | u64::from(byte));
        *pixel = masks.map(|mask| match u64::from(mask.unwrap_or(0)) {
            0 => 255,
            mask => (((value & mask) * 255 + mask / 2) / mask) as u8,
        });
    }
    Ok(rgba)
}
