//! A paletted PNG's new indices. Games swap palettes, so two entries of one colour are not the same.

use crate::texture::{Pixel, Texture};
use png::{Decoder, Info};
use std::collections::HashMap;
use std::io::Cursor;

/// The pixels' indices, and the original's palette with the new colours after it. A pixel that has
/// its old colour keeps its old index. `None` if there are too many colours.
pub fn indexed(texture: &Texture, original: &[u8]) -> Option<(Vec<u8>, Vec<Pixel>)> {
    let (old_rows, mut palette) = read(original)?;
    let mut uses = [0_usize; 256];
    old_rows.iter().flatten().for_each(|&index| uses[usize::from(index)] += 1);
    // Of equal entries a new pixel takes the most used, and then the first.
    let mut by_uses = Vec::from_iter((0..palette.len().min(uses.len())).rev());
    by_uses.sort_by_key(|&at| uses[at]);
    let mut places: HashMap<_, _> = by_uses.into_iter().map(|at| (palette[at], at)).collect();

    let mut indices = Vec::with_capacity(texture.pixels().len());
    for (y, row) in texture.pixels().chunks(texture.width as usize).enumerate() {
        for (x, pixel) in row.iter().enumerate() {
            let old = old_rows.get(y).and_then(|row| row.get(x)).map(|&index| usize::from(index));
            let place = match old {
                Some(old) if palette.get(old) == Some(pixel) => old,
                _ => *places.entry(*pixel).or_insert_with(|| {
                    palette.push(*pixel);
                    palette.len() - 1
                }),
            };
            indices.push(u8::try_from(place).ok()?);
        }
    }
    Some((indices, palette))
}

/// Each row's indices, and the palette.
fn read(file: &[u8]) -> Option<(Vec<Vec<u8>>, Vec<Pixel>)> {
    let mut reader = Decoder::new(Cursor::new(file)).read_info().ok()?;
    let mut packed = bytemuck::try_zeroed_vec(reader.output_buffer_size()?).ok()?;
    let frame = reader.next_frame(&mut packed).ok()?;
    let depth = frame.bit_depth as usize;
    let unpacked = |row: &[u8]| {
        let index = |bit: usize| row[bit / 8] << (bit % 8) >> (8 - depth);
        (0..frame.width as usize).map(|x| index(x * depth)).collect()
    };
    Some((packed.chunks(frame.line_size).map(unpacked).collect(), palette_of(reader.info())?))
}

fn palette_of(info: &Info<'_>) -> Option<Vec<Pixel>> {
    let alphas = info.trns.as_deref().unwrap_or_default().iter().chain([&255].into_iter().cycle());
    let colours = info.palette.as_deref()?.as_chunks().0.iter().zip(alphas);
    Some(colours.map(|(&[red, green, blue], &alpha)| [red, green, blue, alpha]).collect())
}
