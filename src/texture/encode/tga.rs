//! Writing a TGA like the one that was read.

use crate::texture::tga::{
    GREY, Header, IS_COMPRESSED, STARTS_AT_THE_RIGHT, STARTS_AT_THE_TOP, TRUE_COLOUR,
};
use crate::texture::{Pixel, Texture};

const FOOTER: &[u8] = b"\0\0\0\0\0\0\0\0TRUEVISION-XFILE.\0";
const MOST_IN_A_PACKET: usize = 128;
const IS_A_RUN: u8 = 0x80;

/// With the original's compression, first corner, depth and comment. Some loaders take only one kind.
/// The `image` crate's encoder lets a packet run on into the next row, which TGA 2.0 forbids.
pub fn like(texture: &Texture, original: &[u8]) -> Vec<u8> {
    let old = Header::of(original);
    let was_grey = old.colours() == GREY && old.depth() == 8;
    let (colours, channels, alpha_bits): (_, &[usize], _) =
        match old.depth() != 32 && texture.is_opaque() {
            true if was_grey && texture.is_grey() => (GREY, &[0], 0),
            true => (TRUE_COLOUR, &[2, 1, 0], 0),
            false => (TRUE_COLOUR, &[2, 1, 0, 3], 8),
        };
    let comment = original.get(Header::LENGTH..Header::LENGTH + old.comment_length());
    let comment = comment.unwrap_or_default();
    let image_type = if old.is_compressed() { colours | IS_COMPRESSED } else { colours };
    let mut bytes = vec![comment.len() as u8, 0, image_type];
    // No palette, and no place on the screen.
    bytes.extend([0; 9]);
    bytes.extend([texture.width, texture.height].map(|side| (side as u16).to_le_bytes()).concat());
    bytes.extend([8 * channels.len() as u8, old.corner() | alpha_bits]);
    bytes.extend(comment);

    let mut rows = Vec::from_iter(texture.pixels().chunks(texture.width as usize));
    if old.corner() & STARTS_AT_THE_TOP == 0 {
        rows.reverse();
    }
    for mut row in rows.into_iter().map(<[Pixel]>::to_vec) {
        if old.corner() & STARTS_AT_THE_RIGHT != 0 {
            row.reverse();
        }
        match old.is_compressed() {
            true => write_packets(&mut bytes, &row, channels),
            false => write_pixels(&mut bytes, &row, channels),
        }
    }
    // Its first eight bytes are the places of extras, which are not kept.
    if original.ends_with(&FOOTER[8..]) {
        bytes.extend(FOOTER);
    }
    bytes
}

fn write_pixels(bytes: &mut Vec<u8>, pixels: &[Pixel], channels: &[usize]) {
    bytes.extend(pixels.iter().flat_map(|pixel| channels.iter().map(|&at| pixel[at])));
}

fn write_packets(bytes: &mut Vec<u8>, mut row: &[Pixel], channels: &[usize]) {
    while let Some(first) = row.first() {
        let most = &row[..row.len().min(MOST_IN_A_PACKET)];
        let run = most.iter().take_while(|pixel| *pixel == first).count();
        let (flag, covered, written) = if run > 1 {
            (IS_A_RUN, run, 1)
        } else {
            let before_a_run = most.windows(2).position(|pair| pair[0] == pair[1]);
            let singles = before_a_run.unwrap_or(most.len());
            (0, singles, singles)
        };
        bytes.push(flag | (covered - 1) as u8);
        write_pixels(bytes, &row[..written], channels);
        row = &row[covered..];
    }
}
