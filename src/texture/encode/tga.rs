use crate::texture::Texture;
use image::ExtendedColorType;
use image::codecs::tga::TgaEncoder;

const HEADER: usize = 18;
const IS_COMPRESSED: u8 = 0x08;
const STARTS_AT_THE_TOP: u8 = 0x20;
const FOOTER: &[u8] = b"\0\0\0\0\0\0\0\0TRUEVISION-XFILE.\0";

/// With the original's compression, first row, depth and comment. Some loaders take only one kind.
pub fn like(texture: &Texture, original: &[u8]) -> Vec<u8> {
    let header: [u8; HEADER] = original.first_chunk().copied().unwrap_or_default();
    let [comment_length, _, image_type, .., depth, descriptor] = header;
    let was_grey = image_type & !IS_COMPRESSED == 3 && depth == 8;
    let (colours, mut samples) = match depth != 32 && texture.is_opaque() {
        true if was_grey && texture.is_grey() => (ExtendedColorType::L8, texture.samples(&[0])),
        true => (ExtendedColorType::Rgb8, texture.samples(&[0, 1, 2])),
        false => (ExtendedColorType::Rgba8, texture.rgba.clone()),
    };
    if descriptor & STARTS_AT_THE_TOP == 0 {
        let rows = samples.chunks(samples.len() / texture.height as usize);
        samples = Vec::from_iter(rows.rev()).concat();
    }
    let mut bytes = Vec::new();
    let encoder = TgaEncoder::new(&mut bytes);
    let encoder = if image_type & IS_COMPRESSED == 0 { encoder.disable_rle() } else { encoder };
    let written = encoder.encode(&samples, texture.width, texture.height, colours);
    written.expect("the samples match the size, and memory takes any bytes");
    bytes[HEADER - 1] = bytes[HEADER - 1] & !STARTS_AT_THE_TOP | descriptor & STARTS_AT_THE_TOP;
    let comment = original.get(HEADER..HEADER + usize::from(comment_length)).unwrap_or_default();
    bytes[0] = comment.len() as u8;
    bytes.splice(HEADER..HEADER, comment.iter().copied());
    // Its first eight bytes are the places of extras, which are not kept.
    if original.ends_with(&FOOTER[8..]) {
        bytes.extend(FOOTER);
    }
    bytes
}
