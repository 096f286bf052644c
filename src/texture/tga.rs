//! A TGA's header, and reading the kinds that the `image` crate would refuse or make opaque.

use super::Texture;
use super::fault::Fault;
use super::samples::read_pixels;
use image::codecs::tga::TgaDecoder;
use std::io::Read;

pub(super) const PALETTED: u8 = 1;
pub(super) const TRUE_COLOUR: u8 = 2;
pub(super) const GREY: u8 = 3;
/// A bit of the image type.
pub(super) const IS_COMPRESSED: u8 = 0x08;

/// Bits of the descriptor.
pub(super) const STARTS_AT_THE_RIGHT: u8 = 0x10;
pub(super) const STARTS_AT_THE_TOP: u8 = 0x20;
const ALPHA_BITS: u8 = 0x0F;

/// The first bytes of a file.
#[derive(Clone, Copy)]
pub(super) struct Header(pub [u8; Self::LENGTH]);

impl Header {
    pub const LENGTH: usize = 18;

    pub fn of(file: &[u8]) -> Self {
        Self(file.first_chunk().copied().unwrap_or_default())
    }

    pub fn comment_length(self) -> usize {
        self.0[0].into()
    }

    pub fn has_palette(self) -> bool {
        self.0[1] != 0
    }

    /// [`PALETTED`], [`TRUE_COLOUR`] or [`GREY`].
    pub fn colours(self) -> u8 {
        self.0[2] & !IS_COMPRESSED
    }

    pub fn is_compressed(self) -> bool {
        self.0[2] & IS_COMPRESSED != 0
    }

    pub fn depth(self) -> u8 {
        self.0[16]
    }

    /// The descriptor's bits for the corner that the pixels start at.
    pub fn corner(self) -> u8 {
        self.0[17] & (STARTS_AT_THE_RIGHT | STARTS_AT_THE_TOP)
    }

    fn palette_length(self) -> usize {
        u16::from_le_bytes([self.0[5], self.0[6]]).into()
    }

    fn colour_depth(self) -> u8 {
        if self.colours() == PALETTED { self.0[7] } else { self.depth() }
    }

    fn with_alpha_bits(mut self, bits: u8) -> Self {
        self.0[17] = self.0[17] & !ALPHA_BITS | bits;
        self
    }
}

pub(super) fn decode(mut source: impl Read) -> Result<Texture, Fault> {
    let mut header = Header([0; Header::LENGTH]);
    source.read_exact(&mut header.0)?;
    let mut start = vec![0; header.comment_length()];
    source.read_exact(&mut start)?;
    let (colours, depth) = (header.colours(), header.colour_depth());
    let has_alpha_bit = colours != GREY && depth == 16 && header.0[17] & ALPHA_BITS != 0;
    if has_alpha_bit && colours == PALETTED {
        let mut palette = vec![0; 2 * header.palette_length()];
        source.read_exact(&mut palette)?;
        let entries = palette.as_chunks().0.iter().map(|&word| rgba_of(word));
        start.extend(entries.flat_map(|[red, green, blue, alpha]| [blue, green, red, alpha]));
        header.0[7] = 32;
    } else if has_alpha_bit {
        // As grey and alpha, each pixel's two bytes come through unchanged.
        header.0[2] = header.0[2] & IS_COMPRESSED | GREY;
    }
    // Writers often declare the wrong number of alpha bits. Other readers go by the depth alone.
    let header = match (header.colours(), header.colour_depth()) {
        (GREY, 16) | (_, 32) => header.with_alpha_bits(8),
        (GREY, _) => header,
        _ => header.with_alpha_bits(0),
    };
    let mut texture = read_pixels(TgaDecoder::new(header.0.chain(&start[..]).chain(source))?)?;
    let pixels = texture.rgba.as_chunks_mut::<4>().0;
    if has_alpha_bit && colours == TRUE_COLOUR {
        pixels.iter_mut().for_each(|pixel| *pixel = rgba_of([pixel[0], pixel[3]]));
    }
    // Some writers declare the bit and never set it.
    if has_alpha_bit
        && pixels.iter().all(|pixel| pixel[3] == 0)
        && pixels.iter().any(|pixel| *pixel != [0; 4])
    {
        pixels.iter_mut().for_each(|pixel| pixel[3] = 255);
    }
    Ok(texture)
}

/// From one bit of alpha and five each of red, green and blue.
fn rgba_of(bytes: [u8; 2]) -> [u8; 4] {
    let word = u16::from_le_bytes(bytes);
    let colour = |shift: u16| (((word >> shift & 31) * 255 + 15) / 31) as u8;
    [colour(10), colour(5), colour(0), if word >> 15 == 1 { 255 } else { 0 }]
}
