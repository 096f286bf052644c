//! Images with their pixels, on the way to a place on a texture.

use crate::base::{Progress, limits};
use crate::geometry::{Rect, Turn};
use crate::imageset::{Image, Untrimmed, groups};
use crate::pack::{PackError, Packing, pack};
use crate::texture::{Art, ArtRule, Pixel, Texture};
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct LooseArt {
    /// Each box is measured from its cutout's corner. An image without pixels has no cutout.
    pub images: Vec<Image>,
    pub(super) cutouts: Vec<Cutout>,
}

/// Pixels that travel as one.
#[derive(Clone)]
pub(super) struct Cutout {
    pub pixels: Arc<Texture>,
    /// Positions among the images.
    pub members: Vec<usize>,
}

/// A cutout on its own. Its images' boxes are measured from its corner, and there is at least one.
#[derive(Clone)]
pub struct Picture {
    pub pixels: Arc<Texture>,
    pub images: Vec<Image>,
}

impl LooseArt {
    pub fn of_picture(name: &str, pixels: Texture) -> Self {
        Self {
            images: vec![Image::new(name, pixels.bounds())],
            cutouts: vec![Cutout { pixels: pixels.into(), members: vec![0] }],
        }
    }

    /// Turned images come out upright, and those in one channel white. What no box of a group covers is `fill`.
    pub fn cut_from(
        texture: &Texture,
        mut images: Vec<Image>,
        fill: Pixel,
    ) -> Result<Self, PackError> {
        let groups = groups::find(&Vec::from_iter(&images));
        let bounds = |group: &Vec<usize>| Rect::around(group.iter().map(|&at| images[at].rect));
        let bounds = Vec::from_iter(groups.iter().filter_map(bounds));
        let (pixels, longest) = (
            bounds.iter().map(|it| it.area()).fold(0, i64::saturating_add),
            limits::TEXTURE_SIDE as i32,
        );
        if pixels > i64::from(longest).pow(2) {
            return Err(PackError::TooManyPixels { pixels, longest });
        }
        let cut = |(members, bounds): (Vec<usize>, Rect)| {
            let size = [bounds.width, bounds.height];
            let mut pixels =
                Texture::filled(size, fill).ok_or(PackError::TooLarge { size, longest })?;
            for &at in &members {
                let on_texture = images[at].rect;
                images[at].rect = on_texture.moved(-bounds.x, -bounds.y);
                pixels.copy(texture, on_texture, [images[at].rect.x, images[at].rect.y]);
            }
            if let Some(channel) = images[members[0]].channel {
                pixels.unpack(channel);
                members.iter().for_each(|&at| images[at].channel = None);
            }
            // All the members of a turned group have the same box.
            if let Some(turn) = images[members[0]].turn {
                pixels = pixels.turned(turn.back());
                members.iter().for_each(|&at| turn_upright(&mut images[at], turn));
            }
            Ok(Cutout { pixels: pixels.into(), members })
        };
        let cutouts = groups.into_iter().zip(bounds).map(cut).collect::<Result<_, PackError>>()?;
        for empty in images.iter_mut().filter(|it| it.rect.is_empty() && !it.is_on_other_texture())
        {
            (empty.rect.x, empty.rect.y) = (0, 0);
        }
        Ok(Self { images, cutouts })
    }

    /// For pixels that were cut from a premultiplied texture.
    pub fn make_straight(&mut self) {
        self.cutouts.iter_mut().for_each(|it| Arc::make_mut(&mut it.pixels).make_straight());
    }

    /// For pixels that go onto a premultiplied texture.
    pub fn premultiply(&mut self) {
        self.cutouts.iter_mut().for_each(|it| Arc::make_mut(&mut it.pixels).premultiply());
    }

    pub fn append(&mut self, other: Self) {
        let before = self.images.len();
        self.images.extend(other.images);
        self.cutouts.extend(other.cutouts.into_iter().map(|mut cutout| {
            cutout.members.iter_mut().for_each(|at| *at += before);
            cutout
        }));
    }

    /// Each cutout with its own images, and then the images that have no pixels.
    pub fn into_pictures(self) -> (Vec<Picture>, Vec<Image>) {
        let mut images = Vec::from_iter(self.images.into_iter().map(Some));
        let picture = |Cutout { pixels, members }| Picture {
            pixels,
            images: members.iter().filter_map(|&at: &usize| images[at].take()).collect(),
        };
        (self.cutouts.into_iter().map(picture).collect(), images.into_iter().flatten().collect())
    }

    pub fn push(&mut self, Picture { pixels, images }: Picture) {
        self.cutouts
            .push(Cutout { pixels, members: (self.images.len()..).take(images.len()).collect() });
        self.images.extend(images);
    }

    /// Cuts off edges whose alpha is at most `alpha`. A group of different boxes stays whole, since its parts have to fit
    /// each other, and a clear picture keeps one pixel.
    pub fn trim(&mut self, alpha: u8) {
        self.cutouts.iter_mut().for_each(|cutout| cutout.trim(&mut self.images, alpha));
    }

    /// The images with no visible pixel.
    pub fn clear_images(&self) -> impl Iterator<Item = &Image> {
        let clear = self.cutouts.iter().filter(|cutout| cutout.visible(0).is_none());
        clear.flat_map(|cutout| &cutout.members).map(|&at| &self.images[at])
    }

    /// A new texture, and the images on it.
    pub fn pack(
        mut self,
        packing: Packing,
        fill: Pixel,
        progress: &Progress,
    ) -> Result<(Texture, Vec<Image>), PackError> {
        if let Some(alpha) = packing.trim {
            self.trim(alpha);
        }
        let pictures = Vec::from_iter(self.cutouts.iter().map(|cutout| &*cutout.pixels));
        let packed = pack(&pictures, packing, fill, progress)?;
        for (cutout, [x, y]) in self.cutouts.iter().zip(packed.corners) {
            cutout
                .members
                .iter()
                .for_each(|&at| self.images[at].rect = self.images[at].rect.moved(x, y));
        }
        Ok((packed.texture, self.images))
    }
}

impl Cutout {
    fn visible(&self, alpha: u8) -> Option<Rect> {
        Art { texture: self.pixels.clone(), rule: ArtRule { alpha, ..ArtRule::default() } }
            .content(self.pixels.bounds())
    }

    pub fn trim(&mut self, images: &mut [Image], alpha: u8) {
        let (whole, part) = (
            self.pixels.bounds(),
            self.visible(alpha).or_else(|| self.visible(0)).unwrap_or(Rect::new(0, 0, 1, 1)),
        );
        if part != whole
            && self.members.iter().all(|&at| images[at].rect == whole)
            && let Some(pixels) = self.pixels.cropped(part)
        {
            for &at in &self.members {
                let origin = images[at].origin;
                images[at].untrimmed.get_or_insert(Untrimmed::whole(self.pixels.size()));
                images[at] = images[at].reshaped_in_place(part);
                (images[at].rect, images[at].origin) = (pixels.bounds(), origin);
            }
            self.pixels = pixels.into();
        }
    }
}

fn turn_upright(image: &mut Image, turn: Turn) {
    image.oriented = image.oriented.map(|oriented| turn.back().oriented_in(image.rect, oriented));
    (image.rect, image.turn) = (turn.part_of(image.rect, image.rect), None);
}
