//! From an Aseprite file's bytes to the chunks that matter for its pictures.

use crate::base::language::t;
use crate::base::limits;
use crate::texture::fault::{Fault, check_frames};
use aseprite_loader::binary::chunk::parse_chunk;
use aseprite_loader::binary::header::parse_header;
use aseprite_loader::binary::raw_file::RawFile;
use aseprite_loader::binary::raw_frame::RawFrame;

/// The two old palettes, a layer, a cel, tags, the palette and a slice. User data is not among
/// them, since it can nest deeply enough to overflow the parser's stack.
const WANTED: [u16; 7] = [0x0004, 0x0011, 0x2004, 0x2005, 0x2018, 0x2019, 0x2022];
const FRAME_MAGIC: u16 = 0xF1FA;
const FRAME_HEADER: usize = 16;
const CHUNK_HEADER: usize = 6;

pub(super) fn parse(bytes: &[u8]) -> Result<RawFile<'_>, Fault> {
    let (mut rest, header) = parse_header(bytes).map_err(|_| malformed())?;
    check_frames(header.frames.into(), header.width.into(), header.height.into())?;
    let (mut frames, mut parsed) = (Vec::new(), 0);
    for _ in 0..header.frames.max(1) {
        let frame = take_block(&mut rest, FRAME_HEADER)?;
        if word(frame, 4) != FRAME_MAGIC {
            return Err(malformed());
        }
        let (mut body, mut chunks) = (&frame[FRAME_HEADER..], Vec::new());
        while !body.is_empty() {
            let chunk = take_block(&mut body, CHUNK_HEADER)?;
            if WANTED.contains(&word(chunk, 4)) {
                chunks.push(parse_chunk(chunk).map_err(|_| malformed())?.1);
                parsed += 1;
            }
            if parsed > limits::IMAGES {
                return Err(Fault::Damaged(t("it has too many cels, layers or slices").into()));
            }
        }
        frames.push(RawFrame { duration: word(frame, 8), chunks });
    }
    Ok(RawFile { header, frames })
}

pub(super) fn malformed() -> Fault {
    Fault::Damaged(t("its Aseprite data is malformed").into())
}

/// A frame or a chunk, which starts with its length.
fn take_block<'a>(bytes: &mut &'a [u8], header: usize) -> Result<&'a [u8], Fault> {
    let length = u32::from_le_bytes(*bytes.first_chunk().ok_or(Fault::CutOff)?) as usize;
    if length < header {
        return Err(malformed());
    }
    bytes.split_off(..length).ok_or(Fault::CutOff)
}

fn word(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}
