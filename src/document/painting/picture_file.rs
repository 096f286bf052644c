//! One picture file as loose art: a still, an animation, a nine-patch or an Aseprite sprite.

use super::loose_art::LooseArt;
use crate::base::FileError;
use crate::base::files::{file_name, file_stem};
use crate::base::language::t;
use crate::formats::nine_patch;
use crate::imageset::{ImageExtras, NinePatch, Offset};
use crate::texture::animation::{self, Frame};
use crate::texture::aseprite::{self, Slice, Sprite, is_aseprite};
use crate::texture::{self, Texture};
use std::path::Path;

const NINE_PATCH_ENDING: &str = ".9";

/// Whether a file in a folder of art is taken. An Aseprite file with its export beside it is not,
/// since the two would give the same art.
pub fn is_picture(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    let is_among = |endings: &[&str]| endings.iter().any(|it| ending.eq_ignore_ascii_case(it));
    let is_exported = || texture::EXTENSIONS.iter().any(|it| path.with_extension(it).is_file());
    is_among(&texture::EXTENSIONS)
        || is_among(&aseprite::EXTENSIONS)
            && (ending.eq_ignore_ascii_case("aseprite") || is_aseprite(path))
            && !is_exported()
}

/// Whether the file says what its images are, so that it is of no use as a texture to be boxed.
pub fn has_own_images(path: &Path) -> bool {
    is_aseprite(path)
        || animation::is_animated(path)
        || is_named_as_nine_patch(path)
            && Texture::open(path).is_ok_and(|it| texture::nine_patch::read(&it).is_some())
}

/// The images' names start with the file's stem, less the `.9` of a nine-patch.
pub fn read(path: &Path, notes: &mut Vec<String>) -> Result<LooseArt, FileError> {
    let stem = file_stem(path);
    if is_aseprite(path) {
        return Ok(of_sprite(&stem, aseprite::open(path)?));
    } else if let Some(frames) = animation::open(path)? {
        return Ok(of_frames(&stem, frames));
    }
    let pixels = Texture::open_upright(path)?;
    if !is_named_as_nine_patch(path) {
        return Ok(of_still(&stem, pixels));
    }
    let Some(marked) = texture::nine_patch::read(&pixels) else {
        notes.push(t("it has no nine-patch marks round it, and is taken as it is").into());
        return Ok(of_still(&stem, pixels));
    };
    if marked.has_several_marks {
        notes.push(t("a frame has one middle, so all between its outer marks stretches").into());
    }
    let art = of_still(stem.strip_suffix(NINE_PATCH_ENDING).unwrap_or(&stem), marked.pixels);
    Ok(with_borders(art, marked.borders, marked.padding))
}

fn is_named_as_nine_patch(path: &Path) -> bool {
    let name = file_name(path).to_ascii_lowercase();
    let rest = name.strip_suffix(".png").and_then(|it| it.strip_suffix(NINE_PATCH_ENDING));
    rest.is_some_and(|it| !it.is_empty())
}

fn of_still(name: &str, mut pixels: Texture) -> LooseArt {
    pixels.bleed();
    LooseArt::of_picture(name, pixels)
}

fn of_frames(name: &str, frames: Vec<Frame>) -> LooseArt {
    // Three digits at least, so that frames seldom get new names when an animation grows.
    let digits = frames.len().to_string().len().max(3);
    let mut all = LooseArt::default();
    for (Frame { pixels, duration }, number) in frames.into_iter().zip(1..) {
        let mut art = of_still(&format!("{name}_{number:0digits$}"), pixels);
        art.images[0].set_extras(ImageExtras { duration: Some(duration), ..Default::default() });
        all.append(art);
    }
    all
}

fn of_sprite(stem: &str, Sprite { mut frames, tags, slices }: Sprite) -> LooseArt {
    let mut tagged = LooseArt::default();
    let mut is_tagged = vec![false; frames.len()];
    for tag in &tags {
        tag.frames.iter().for_each(|&at| is_tagged[at] = true);
        let own = tag.frames.iter().map(|&at| frames[at].clone()).collect();
        tagged.append(of_frames(&format!("{stem}_{}", tag.name), own));
    }
    let mut all = if frames.len() == 1 && !is_tagged[0] {
        of_still(stem, frames.remove(0).pixels)
    } else {
        let untagged = frames.into_iter().zip(is_tagged).filter(|(_, is_tagged)| !is_tagged);
        of_frames(stem, untagged.map(|(frame, _)| frame).collect())
    };
    all.append(tagged);
    slices.into_iter().for_each(|slice| all.append(of_slice(stem, slice)));
    all
}

fn of_slice(stem: &str, Slice { name, pixels, centre, pivot: [x, y] }: Slice) -> LooseArt {
    let [width, height] = pixels.size();
    let mut art = of_still(&format!("{stem}_{name}"), pixels);
    art.images[0].offset = Offset { x: -x, y: -y };
    match centre {
        Some(it) => with_borders(art, [it.x, width - it.right(), it.y, height - it.bottom()], None),
        None => art,
    }
}

/// One picture becomes the parts of a frame, if the borders give one.
fn with_borders(mut art: LooseArt, borders: [i32; 4], padding: Option<[i32; 4]>) -> LooseArt {
    let whole = &mut art.images[0];
    let nine_patch = Some(NinePatch { size: whole.upright_size(), borders, padding });
    whole.set_extras(ImageExtras { nine_patch, ..Default::default() });
    if let Some(parts) = nine_patch::parts_of(whole) {
        art.cutouts[0].members = (0..parts.len()).collect();
        art.images = parts;
    }
    art
}
