//! Flattening the visible layers of each frame of an Aseprite file.

use super::chunks::malformed;
use crate::base::limits;
use crate::texture::Texture;
use crate::texture::animation::Frame;
use crate::texture::fault::{Fault, zeroed};
use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags, LayerType};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::file::File;
use aseprite_loader::binary::header::Header;
use aseprite_loader::binary::image::Image;
use aseprite_loader::binary::palette::{Palette, create_palette};
use aseprite_loader::binary::raw_file::RawFile;
use aseprite_loader::loader::{self, AsepriteFile, FrameCel, LayerSelection};
use std::collections::HashMap;

/// The header's flags that say that layers, and groups, have an opacity.
const LAYER_OPACITY: u32 = 1;
const GROUP_OPACITY: u32 = 2;
/// A layer that is only traced from. The crate's constant has other bits too.
const REFERENCE_LAYER: u16 = 64;
/// Of all cels together. It bounds the time, since a cel can be linked into every frame.
const BLENDED_PIXELS: u64 = 4 * limits::ANIMATION_PIXELS;

struct ShownLayer<'a> {
    chunk: &'a LayerChunk<'a>,
    /// With that of its groups.
    opacity: u8,
}

/// A cel, with the link to its image followed.
struct Cel<'a> {
    chunk: &'a CelChunk<'a>,
    image: &'a Image<'a>,
    layer: &'a ShownLayer<'a>,
}

pub(super) fn frames(file: &RawFile<'_>) -> Result<Vec<Frame>, Fault> {
    let (header, layers) = (file.header, shown_layers(file));
    let cels = cels_by_frame(file, &layers)?;
    let areas = || cels.iter().flatten().map(|cel| area(cel.image) as u64);
    if areas().any(|it| it > limits::ANIMATION_PIXELS) || areas().sum::<u64>() > BLENDED_PIXELS {
        return Err(Fault::TooManyPixels);
    }
    let palette = (header.color_depth == ColorDepth::Indexed)
        .then(|| create_palette(&header, &file.frames).map_err(|_| malformed()));
    let mut decoder = without_content(header, palette.transpose()?);
    let (width, height) = (u32::from(header.width), u32::from(header.height));
    let mut frames = Vec::new();
    for (cels, frame) in cels.iter().zip(&file.frames) {
        let mut rgba = zeroed(4 * width as usize * height as usize)?;
        for cel in cels {
            blend(cel, &decode(cel, &mut decoder)?, header, &mut rgba)?;
        }
        let duration = frame.duration.max(1).into();
        frames.push(Frame { pixels: Texture { width, height, rgba }, duration });
    }
    Ok(frames)
}

/// One for each layer and group. `None` is hidden.
fn shown_layers<'a>(file: &'a RawFile<'a>) -> Vec<Option<ShownLayer<'a>>> {
    let (mut layers, mut groups) = (Vec::new(), Vec::<Option<u8>>::new());
    for chunk in file.frames.iter().flat_map(|frame| &frame.chunks) {
        let Chunk::Layer(chunk) = chunk else { continue };
        groups.truncate(chunk.child_level.into());
        let is_group = chunk.layer_type == LayerType::Group;
        let flag = if is_group { GROUP_OPACITY } else { LAYER_OPACITY };
        let own = if file.header.flags & flag == 0 { 255 } else { chunk.opacity };
        let is_shown =
            chunk.flags.contains(LayerFlags::VISIBLE) && chunk.flags.bits() & REFERENCE_LAYER == 0;
        let outer = groups.last().copied().unwrap_or(Some(255));
        let opacity = outer.filter(|_| is_shown).map(|outer| product(outer, own));
        groups.extend(is_group.then_some(opacity));
        layers.push(opacity.map(|opacity| ShownLayer { chunk, opacity }));
    }
    layers
}

/// The cels that are shown, from the bottom up.
fn cels_by_frame<'a>(
    file: &'a RawFile<'a>,
    layers: &'a [Option<ShownLayer<'a>>],
) -> Result<Vec<Vec<Cel<'a>>>, Fault> {
    let mut images = HashMap::new();
    let mut frames = Vec::new();
    for (number, frame) in file.frames.iter().enumerate() {
        let mut cels = Vec::new();
        for chunk in frame.cels() {
            let layer = layers.get(usize::from(chunk.layer_index)).ok_or_else(malformed)?;
            let Some(layer) = layer else { continue };
            let image = match &chunk.content {
                CelContent::Image(image) => image,
                CelContent::LinkedCel { frame_position } => {
                    let source = (usize::from(*frame_position), chunk.layer_index);
                    *images.get(&source).ok_or_else(malformed)?
                }
                CelContent::CompressedTilemap { .. } => {
                    return Err(Fault::Tilemap(layer.chunk.name.into()));
                }
                CelContent::Unknown { .. } => return Err(malformed()),
            };
            images.insert((number, chunk.layer_index), image);
            cels.push(Cel { chunk, image, layer });
        }
        cels.sort_by_key(|Cel { chunk, .. }| {
            (i32::from(chunk.layer_index) + i32::from(chunk.z_index), chunk.z_index)
        });
        frames.push(cels);
    }
    Ok(frames)
}

/// To RGBA.
fn decode<'a>(cel: &Cel<'a>, decoder: &mut AsepriteFile<'a>) -> Result<Vec<u8>, Fault> {
    let (image, depth) = (cel.image, decoder.file.header.color_depth);
    if depth == ColorDepth::Rgba && !image.compressed && image.data.len() != 4 * area(image) {
        return Err(malformed());
    }
    let mut rgba = zeroed(4 * area(image))?;
    decoder.images = vec![image.clone()];
    decoder.load_image(0, &mut rgba).map_err(|_| malformed())?;
    // The palette's transparent entry is a colour like any other there.
    if cel.layer.chunk.flags.contains(LayerFlags::BACKGROUND) {
        rgba.iter_mut().skip(3).step_by(4).for_each(|alpha| *alpha = 255);
    }
    Ok(rgba)
}

/// The crate offers its blend modes only by drawing a file, so the cel is made into one.
fn blend(cel: &Cel<'_>, rgba: &[u8], header: Header, canvas: &mut [u8]) -> Result<(), Fault> {
    let (&Image { width, height, .. }, blend_mode) = (cel.image, cel.layer.chunk.blend_mode);
    if matches!(blend_mode, BlendMode::Unknown(_)) {
        return Err(malformed());
    }
    let mut file = without_content(Header { color_depth: ColorDepth::Rgba, ..header }, None);
    file.images.push(Image { width, height, data: rgba, compressed: false });
    file.layers.push(loader::Layer {
        name: String::new(),
        opacity: product(cel.layer.opacity, cel.chunk.opacity),
        blend_mode,
        visible: true,
        layer_type: LayerType::Normal,
    });
    let origin = (cel.chunk.x, cel.chunk.y);
    let cels = vec![FrameCel { origin, size: (width, height), layer_index: 0, image_index: 0 }];
    file.frames.push(loader::Frame { duration: 0, origin: (0, 0), cels });
    file.render_frame(0, canvas, &LayerSelection::All).map_err(|_| malformed())
}

fn without_content<'a>(header: Header, palette: Option<Palette>) -> AsepriteFile<'a> {
    let file =
        File { header, palette, layers: vec![], frames: vec![], tags: vec![], slices: vec![] };
    AsepriteFile { file, layers: vec![], frames: vec![], tags: vec![], images: vec![] }
}

fn area(image: &Image<'_>) -> usize {
    usize::from(image.width) * usize::from(image.height)
}

fn product(opacity: u8, other: u8) -> u8 {
    ((u32::from(opacity) * u32::from(other) + 127) / 255) as u8
}
