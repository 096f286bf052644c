//! What a JPEG's segments say, apart from its pixels.

use super::Texture;
use super::fault::Fault;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};
use std::io::{self, BufRead, Seek};
use std::path::Path;

const END_OF_IMAGE: u8 = 0xD9;

/// Reads up to and including the first marker that `is_wanted`, and says whether there was one.
/// Other segments are stepped over, since a thumbnail in one has markers of its own.
fn find_marker(source: &mut (impl BufRead + Seek), is_wanted: fn(u8) -> bool) -> io::Result<bool> {
    while source.skip_until(0xFF)? > 0 {
        match source.fill_buf()?.first() {
            Some(&marker) if is_wanted(marker) => {
                source.consume(1);
                return Ok(true);
            }
            Some(0xC0..=0xCF | 0xDA..=0xFE) => {
                let mut head = [0; 3];
                source.read_exact(&mut head)?;
                let length = u16::from_be_bytes([head[1], head[2]]);
                source.seek_relative(length.saturating_sub(2).into())?;
            }
            _ => {}
        }
    }
    Ok(false)
}

/// The decoder fills a cut-off JPEG with grey and says nothing, so look for the picture's end.
pub(super) fn check_ends(source: &mut (impl BufRead + Seek)) -> Result<(), Fault> {
    match find_marker(source, |marker| marker == END_OF_IMAGE)? {
        true => Ok(source.rewind()?),
        false => Err(Fault::CutOff),
    }
}

pub(super) fn is_cmyk(mut source: impl BufRead + Seek) -> bool {
    let starts_frame = |marker| matches!(marker, 0xC0..=0xC3 | 0xC9..=0xCB);
    // Its length, depth, height and width, and then the number of components.
    let mut frame = [0; 8];
    let found = find_marker(&mut source, starts_frame).and_then(|_| source.read_exact(&mut frame));
    found.is_ok() && frame[7] == 4
}

/// `texture` is what the file at `path` decodes to.
pub(super) fn upright(texture: Texture, path: &Path) -> Texture {
    let Some(orientation) = orientation_of(path) else { return texture };
    let picture = RgbaImage::from_raw(texture.width, texture.height, texture.rgba);
    let mut picture = DynamicImage::from(picture.expect("a texture has four bytes a pixel"));
    picture.apply_orientation(orientation);
    Texture { width: picture.width(), height: picture.height(), rgba: picture.into_bytes() }
}

fn orientation_of(path: &Path) -> Option<Orientation> {
    let reader = ImageReader::new(io::BufReader::new(std::fs::File::open(path).ok()?));
    let jpeg =
        reader.with_guessed_format().ok().filter(|it| it.format() == Some(ImageFormat::Jpeg));
    jpeg?.into_decoder().ok()?.orientation().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_components_are_cmyk_whatever_the_thumbnail_has() {
        let frame = |components: u8| [0xFF, 0xC0, 0, 8, 8, 0, 4, 0, 4, components];
        for (thumbnail, own) in [(3, 4), (4, 3)] {
            let file = [&b"\xFF\xD8\xFF\xE1\0\x0C"[..], &frame(thumbnail), &frame(own)].concat();
            assert_eq!(is_cmyk(io::Cursor::new(file)), own == 4);
        }
    }
}
