//! Writing small Aseprite files, by the format's specification.

pub type Chunk = (u16, Vec<u8>);

pub const SHOWN: u16 = 1;

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|it| it.to_le_bytes()).collect()
}

fn longs(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|it| it.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

fn with_length(bytes: Vec<u8>) -> Vec<u8> {
    [longs(&[bytes.len() as i32 + 4]), bytes].concat()
}

/// In RGBA. Each frame lasts 50 ms.
pub fn file([width, height]: [u16; 2], frames: &[Vec<Chunk>]) -> Vec<u8> {
    let mut bytes = words(&[0xA5E0, frames.len() as u16, width, height, 32, 1]);
    bytes.resize(124, 0);
    for chunks in frames {
        let mut frame = words(&[0xF1FA, chunks.len() as u16, 50, 0, 0, 0]);
        for (kind, data) in chunks {
            frame.extend(with_length([&words(&[*kind])[..], data].concat()));
        }
        bytes.extend(with_length(frame));
    }
    with_length(bytes)
}

pub fn layer(flags: u16, is_group: bool, depth: u16) -> Chunk {
    (0x2004, [words(&[flags, is_group.into(), depth, 0, 0, 0, 255, 0]), string("Ink")].concat())
}

fn cel_of_kind(layer: u16, opacity: u8, kind: u16, content: Vec<u8>) -> Chunk {
    (0x2005, [words(&[layer, 0, 0]), vec![opacity], words(&[kind]), vec![0; 7], content].concat())
}

pub fn cel(layer: u16, opacity: u8, size: [u16; 2], colour: [u8; 4]) -> Chunk {
    let pixels = colour.repeat(usize::from(size[0] * size[1]));
    cel_of_kind(layer, opacity, 0, [words(&size), pixels].concat())
}

/// It claims to be compressed, and has no data.
pub fn hollow_cel(size: [u16; 2]) -> Chunk {
    cel_of_kind(0, 255, 2, words(&size))
}

pub fn linked_cel(layer: u16, frame: u16) -> Chunk {
    cel_of_kind(layer, 255, 1, words(&[frame]))
}

pub fn tilemap_cel() -> Chunk {
    cel_of_kind(0, 255, 3, vec![0; 32])
}

/// The directions are forward, reverse and ping-pong.
pub fn tag(name: &str, [from, to]: [u16; 2], direction: u8) -> Chunk {
    let tag = [words(&[from, to]), vec![direction], vec![0; 12], string(name)];
    (0x2018, [words(&[1, 0, 0, 0, 0]), tag.concat()].concat())
}

pub fn slice(name: &str, bounds: [i32; 4], centre: Option<[i32; 4]>, pivot: [i32; 2]) -> Chunk {
    let flags = 2 + i32::from(centre.is_some());
    let key = [longs(&[0]), longs(&bounds), centre.map_or(vec![], |it| longs(&it)), longs(&pivot)];
    (0x2022, [longs(&[1, flags, 0]), string(name), key.concat()].concat())
}
