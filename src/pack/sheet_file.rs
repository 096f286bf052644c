//! A packed texture's PNG, marked so that a later pack can tell it from an artist's picture.

use crate::texture::Texture;
use png::text_metadata::{EncodableTextChunk, TEXtChunk};
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

/// The signature and the IHDR chunk.
const HEAD: usize = 33;

fn mark() -> TEXtChunk {
    TEXtChunk::new("Software", "atlasbox pack")
}

pub fn marked_png(texture: &Texture) -> Vec<u8> {
    let (mut bytes, mut chunk) = (texture.to_png(), Vec::new());
    mark().encode(&mut chunk).expect("the text is Latin-1, and memory takes any bytes");
    bytes.splice(HEAD..HEAD, chunk);
    bytes
}

pub fn is_marked(path: &Path) -> bool {
    let decoder = File::open(path).map(|file| png::Decoder::new(BufReader::new(file)));
    let reader = decoder.ok().and_then(|decoder| decoder.read_info().ok());
    reader.is_some_and(|reader| reader.info().uncompressed_latin1_text.contains(&mark()))
}
