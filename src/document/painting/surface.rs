//! A texture that is about to be painted on, and the areas of it that are in use.

use crate::base::limits;
use crate::detect::merge_mask;
use crate::document::{Art, Repaint};
use crate::geometry::{Rect, RectIndex};
use crate::imageset::{Image, groups};
use crate::pack::Rim;
use crate::project::Dependent;
use crate::texture::{ArtRule, Background, Mask, Pixel, Texture};
use std::collections::HashSet;
use std::sync::Arc;

/// A texture about to be painted on, with everything on it that must come to no harm.
pub struct Surface {
    pub(super) texture: Arc<Texture>,
    /// What empty space looks like.
    pub(super) fill: Pixel,
    rule: ArtRule,
    /// The set's boxes in its order, and then those of other sets.
    pub(super) boxes: Vec<Rect>,
    index: RectIndex,
}

impl Surface {
    pub fn new<'a>(
        art: &Art,
        images: impl Iterator<Item = &'a Image>,
        dependents: &[Dependent],
    ) -> Self {
        let own = images
            .map(|image| if groups::has_pixels(image) { image.rect } else { Rect::default() });
        let boxes =
            Vec::from_iter(own.chain(dependents.iter().flat_map(|it| it.boxes().iter().copied())));
        let background = key_colour(art, &boxes);
        Self {
            texture: art.texture.clone(),
            fill: background.map_or([0; 4], |[red, green, blue]| [red, green, blue, 255]),
            // Detection overlooks faint art, which painting must not.
            rule: ArtRule { alpha: 0, background, ..art.rule },
            index: RectIndex::new(boxes.iter().copied()),
            boxes,
        }
    }

    /// The numbers of the boxes that overlap `area`.
    pub(super) fn boxes_in(&self, area: Rect) -> impl Iterator<Item = usize> {
        self.index.overlapping(area)
    }

    /// Of the box with this number.
    pub(super) fn rim(&self, number: usize) -> Rim {
        let rect = self.boxes[number];
        let is_free = |area| self.boxes_in(area).all(|other| rect.encloses(self.boxes[other]));
        Rim::around(&self.texture, rect, self.fill, is_free)
    }

    /// Clears the boxes with these numbers, apart from those that overlap a box which stays.
    pub fn without(&self, numbers: &HashSet<usize>) -> Option<Repaint> {
        let mut texture = Texture::clone(&self.texture);
        for &number in numbers
            .iter()
            .filter(|&&it| self.boxes_in(self.boxes[it]).all(|it| numbers.contains(&it)))
        {
            texture.fill(self.boxes[number].grown(self.rim(number).width()), self.fill);
        }
        Repaint::new(&self.texture, texture)
    }

    /// Each box with the copies of its edge.
    pub(super) fn extents(&self) -> Vec<Rect> {
        let extent = |(number, rect): (usize, &Rect)| rect.grown(self.rim(number).extruded);
        self.boxes.iter().enumerate().map(extent).collect()
    }

    pub(super) fn unboxed_art(&self) -> Mask {
        let mut mask = self.rule.mask(&self.texture, self.texture.bounds());
        self.extents().into_iter().for_each(|extent| mask.clear(extent));
        mask
    }

    /// A rectangle round each patch of it, so that a hollow frame keeps its inside. Too many count as one.
    pub fn unboxed_patches(&self) -> Vec<Rect> {
        let mut patches = Vec::new();
        merge_mask(&self.unboxed_art(), |patch| match patches.len() < limits::IMAGES {
            true => patches.push(patch),
            false => patches[0] = patches[0].union(patch),
        });
        patches
    }
}

/// The colour of empty space on a sheet without transparency. A sheet that is art all over has none.
fn key_colour(art: &Art, boxes: &[Rect]) -> Option<[u8; 3]> {
    let of_border = Background::Auto.colour_in(&art.texture)?;
    let background = art.rule.background.or(Some(of_border));
    let others = ArtRule { background, ..art.rule }.mask(&art.texture, art.bounds());
    let [keyed, others] = [others.inverted(), others].map(|mut mask| {
        boxes.iter().for_each(|&rect| mask.clear(rect));
        art.bounds().rows().map(|y| i64::from(mask.count(y, art.bounds().columns()))).sum::<i64>()
    });
    background.filter(|_| 3 * keyed > others)
}
