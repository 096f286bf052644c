//! From a decoder's samples to 8-bit RGBA.

use super::Texture;
use super::fault::{Fault, pixel_count, zeroed};
use crate::base::language::t;
use image::{ColorType, ImageDecoder};

pub(super) fn read_pixels(decoder: impl ImageDecoder) -> Result<Texture, Fault> {
    let (width, height) = decoder.dimensions();
    let pixels = pixel_count(width, height)?;
    let (colour, decoded_bytes) = (decoder.color_type(), decoder.total_bytes() as usize);
    let mut bytes = zeroed(decoded_bytes.max(4 * pixels))?;
    decoder.read_image(&mut bytes[..decoded_bytes])?;
    convert_to_rgba(&mut bytes, pixels, colour)?;
    Ok(Texture { width, height, rgba: bytes })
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
