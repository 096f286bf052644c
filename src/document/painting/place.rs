//! Putting pictures on a texture whose other images stay where they are.

use super::loose_art::LooseArt;
use super::surface::Surface;
use crate::base::Progress;
use crate::document::{Content, Edit, EditKind, ImageId, Repaint};
use crate::geometry::Rect;
use crate::imageset::names::FreeNames;
use crate::imageset::{Image, Offset, Origin, Untrimmed};
use crate::pack::{PackError, Packing, Rim, Space};
use crate::texture::Texture;
use std::cmp::Reverse;
use std::collections::HashMap;

/// For positions among the new images, the image whose picture each replaces.
pub type Targets = HashMap<usize, ImageId>;

pub struct Placed {
    pub edit: Edit,
    /// The replaced images whose old pixels another box shows too, so that they stay.
    pub shared: Vec<ImageId>,
}

/// The images that have the new ones' names.
pub fn namesakes(content: &Content, art: &LooseArt) -> Targets {
    let mut named = HashMap::new();
    content.iter().for_each(|(id, image)| _ = named.entry(&image.name).or_insert(id));
    let target = |(at, image): (usize, &Image)| Some((at, named.remove(&image.name)?));
    art.images.iter().enumerate().filter_map(target).collect()
}

/// The others are added under free names. `surface` is of `content`.
pub fn place(
    content: &Content,
    surface: &Surface,
    mut art: LooseArt,
    targets: &Targets,
    progress: &Progress,
) -> Result<Placed, PackError> {
    if content.header().extras.is_premultiplied {
        art.premultiply();
    }
    let numbers: HashMap<_, _> = content.ids().zip(0..).collect();
    let mut texture = (*surface.texture).clone();
    let (mut taken, mut shared) = (surface.extents(), Vec::new());
    // By cutout: the box that it replaces, with that box's rim.
    let mut vacated = HashMap::new();
    for (which, cutout) in art.cutouts.iter_mut().enumerate() {
        let Some((id, old)) =
            targets.get(&cutout.members[0]).and_then(|&id| Some((id, content.get(id)?)))
        else {
            continue;
        };
        // The artist's file still has the margins that were trimmed off.
        if old.untrimmed.is_some_and(|whole| whole.size == cutout.pixels.size()) {
            cutout.trim(&mut art.images, 0);
            let size = cutout.pixels.size();
            art.images[cutout.members[0]].untrimmed.get_or_insert(Untrimmed::whole(size));
        }
        let (number, rect) = (numbers[&id], surface.boxes[numbers[&id]]);
        if surface.boxes_in(rect).any(|other| other != number) {
            shared.push(id);
        } else if !rect.is_empty() {
            let rim = surface.rim(number);
            texture.fill(rect.grown(rim.width()), surface.fill);
            vacated.insert(which, (rect, rim));
            taken[number] = Rect::default();
        }
    }

    let mut places = HashMap::new();
    for (&which, &(old, rim)) in &vacated {
        let place = art.cutouts[which].pixels.bounds().moved(old.x, old.y);
        if old.encloses(place) && texture.bounds().encloses(place) {
            places.insert(which, (place, rim));
            taken.push(place.grown(rim.extruded));
        }
    }
    taken.extend(surface.unboxed_patches());
    let mut space = Space::new(texture.size(), taken, Packing::default().padding.into());
    let mut waiting =
        Vec::from_iter((0..art.cutouts.len()).filter(|which| !places.contains_key(which)));
    waiting.sort_by_key(|&which| Reverse(art.cutouts[which].pixels.height()));
    space.expect(&Vec::from_iter(waiting.iter().map(|&which| art.cutouts[which].pixels.size())));
    for (done, &which) in waiting.iter().enumerate() {
        progress.reach(done as f32 / waiting.len() as f32)?;
        let (old, rim) = vacated.get(&which).copied().unzip();
        let (rim, bounds) = (rim.unwrap_or_default(), art.cutouts[which].pixels.bounds());
        let cell = bounds.grown(rim.extruded);
        let cell = match old.map(|old| cell.moved(old.x, old.y)).filter(|&it| space.take_at(it)) {
            Some(at_the_old_corner) => at_the_old_corner,
            None => space.take([cell.width, cell.height])?,
        };
        places.insert(which, (cell.grown(-rim.extruded), rim));
    }

    let texture = paint(grown(texture, &space, surface), &mut art, &places);
    let repaint = Repaint::new(&surface.texture, texture);
    Ok(Placed { edit: Edit { repaint, ..edit_of(content, art.images, targets) }, shared })
}

fn grown(texture: Texture, space: &Space, surface: &Surface) -> Texture {
    if space.size() == texture.size() {
        return texture;
    }
    let mut larger =
        Texture::filled(space.size(), surface.fill).expect("a space keeps to the limit");
    larger.put(&texture, [0, 0]);
    larger
}

/// It also moves the images to their places.
fn paint(
    mut texture: Texture,
    art: &mut LooseArt,
    places: &HashMap<usize, (Rect, Rim)>,
) -> Texture {
    for (which, cutout) in art.cutouts.iter().enumerate() {
        let (place, rim) = places[&which];
        for &at in &cutout.members {
            let rect = &mut art.images[at].rect;
            texture.copy(&cutout.pixels, *rect, [place.x + rect.x, place.y + rect.y]);
            *rect = rect.moved(place.x, place.y);
        }
        rim.paint(&mut texture, place);
    }
    texture
}

fn edit_of(content: &Content, images: Vec<Image>, targets: &Targets) -> Edit {
    let adds = images.len() > targets.len();
    let mut edit = Edit::new(if adds { EditKind::AddPictures } else { EditKind::ReplacePicture });
    let mut free = FreeNames::among(content.images());
    for (at, new) in images.into_iter().enumerate() {
        match targets.get(&at).and_then(|&id| Some((id, content.get(id)?))) {
            Some((id, old)) => edit.changes.push((id, Some(with_picture(old, &new)))),
            None => edit.added.push(new.duplicate(&free.take(&new.name))),
        }
    }
    edit
}

fn with_picture(old: &Image, new: &Image) -> Image {
    let mut image = old.clone();
    (image.rect, image.origin, image.channel) = (new.rect, Origin::Hand, None);
    (image.untrimmed, image.turn, image.oriented) = (new.untrimmed, None, None);
    // The whole picture is drawn where it was, though other margins have been trimmed off it.
    if let (Some(old_whole), Some(new_whole)) = (old.untrimmed, new.untrimmed) {
        let [x, y] = [0, 1].map(|axis| new_whole.margin[axis] - old_whole.margin[axis]);
        image.offset = Offset { x: old.offset.x + x, y: old.offset.y + y };
    }
    image.untrimmed.take_if(|it| *it == Untrimmed::whole(new.upright_size()));
    image
}
