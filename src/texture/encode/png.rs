//! Writing a PNG like the one that was read.

use super::{Unwritable, palette};
use crate::base::language::t;
use crate::texture::{Pixel, Texture};
use png::{BitDepth, ColorType, Compression, Decoder, Encoder};
use std::io::Cursor;

const SIGNATURE: usize = 8;
/// The signature and the IHDR chunk.
const HEAD: usize = SIGNATURE + 25;

pub fn plain(texture: &Texture, compression: Compression) -> Vec<u8> {
    write(texture, ColorType::Rgba, texture.rgba(), &[], compression)
}

/// With the original's kind of colours, its colour space, its resolution and its texts.
pub fn like(texture: &Texture, original: &[u8]) -> Result<Vec<u8>, Unwritable> {
    let reader = Decoder::new(Cursor::new(original)).read_info();
    let reader = reader.map_err(|_| Unwritable(t("a damaged PNG").into()))?;
    let info = reader.info();
    if info.bit_depth == BitDepth::Sixteen {
        return Err(Unwritable(t("a 16-bit PNG").into()));
    } else if info.is_animated() {
        return Err(Unwritable(t("an animated PNG").into()));
    }
    let write = |colours, samples: &[u8], palette: &[Pixel]| {
        write(texture, colours, samples, palette, Compression::Balanced)
    };
    let is_grey = matches!(info.color_type, ColorType::Grayscale | ColorType::GrayscaleAlpha);
    let (mut bytes, stays_grey) = match info.color_type {
        ColorType::Indexed
            if let Some((indices, palette)) = palette::indexed(texture, original) =>
        {
            (write(ColorType::Indexed, &indices, &palette), false)
        }
        ColorType::Grayscale if texture.is_grey() && texture.is_opaque() => {
            (write(ColorType::Grayscale, &texture.samples(&[0]), &[]), true)
        }
        ColorType::GrayscaleAlpha if texture.is_grey() => {
            (write(ColorType::GrayscaleAlpha, &texture.samples(&[0, 3]), &[]), true)
        }
        ColorType::Rgb if texture.is_opaque() => {
            (write(ColorType::Rgb, &texture.samples(&[0, 1, 2]), &[]), false)
        }
        _ => (write(ColorType::Rgba, texture.rgba(), &[]), false),
    };
    let kept = chunks(original).filter(|chunk| match &chunk[4..8] {
        b"iCCP" => is_grey == stays_grey,
        b"gAMA" | b"cHRM" | b"sRGB" | b"cICP" => true,
        // The name's case says that it is optional, and still true once the pixels have changed.
        name => name[0].is_ascii_lowercase() && name[3].is_ascii_lowercase(),
    });
    bytes.splice(HEAD..HEAD, kept.flatten().copied());
    Ok(bytes)
}

/// Each with its length, name and checksum.
fn chunks(file: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = &file[SIGNATURE..];
    std::iter::from_fn(move || {
        let length = u32::from_be_bytes(*rest.first_chunk()?) as usize;
        rest.split_off(..length.checked_add(12)?).filter(|chunk| &chunk[4..8] != b"IEND")
    })
}

fn write(
    texture: &Texture,
    colours: ColorType,
    samples: &[u8],
    palette: &[Pixel],
    compression: Compression,
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, texture.width, texture.height);
    encoder.set_color(colours);
    encoder.set_compression(compression);
    if !palette.is_empty() {
        encoder.set_palette(Vec::from_iter(palette.iter().flat_map(|it| [it[0], it[1], it[2]])));
    }
    if palette.iter().any(|colour| colour[3] < 255) {
        encoder.set_trns(Vec::from_iter(palette.iter().map(|colour| colour[3])));
    }
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(samples));
    written.expect("the samples match the size, and memory takes any bytes");
    bytes
}
