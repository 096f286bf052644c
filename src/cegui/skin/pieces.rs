//! The art that a set has for each slot: one image or a nine-slice, found by its name.

use super::slots::{KINDS, PANEL, Slot, SlotState, WINDOW, folded};
use crate::cegui::ImageTable;
use crate::cegui::nine_slice::NineSlices;
use crate::geometry::Rect;
use crate::texture::Texture;
use std::collections::{HashMap, HashSet};

/// One image, or the parts of a nine-slice.
pub struct Piece {
    /// Each with its column and row, its name and its rectangle. A lone image is a centre.
    pub parts: Vec<([u8; 2], String, Rect)>,
    /// The mean colour where text would stand, premultiplied. Each channel goes up to 1.
    colour: [f32; 4],
}

pub struct Pieces {
    /// By their folded names.
    by_name: HashMap<String, Piece>,
}

const CENTRE: [u8; 2] = [1, 1];

impl Pieces {
    pub fn of(images: &impl ImageTable, texture: &Texture) -> Self {
        let slots = KINDS.iter().flat_map(|kind| kind.slots);
        let names = slots.flat_map(|slot| slot.states.iter().flat_map(|&state| slot.names(state)));
        let wanted: HashSet<_> = names.map(|name| folded(&name)).collect();
        let (slices, mut by_name) = (NineSlices::of(images), HashMap::new());
        let mut add = |name: &str, parts: &[([u8; 2], _)]| {
            if let Some(name) = wanted.get(&folded(name)) {
                let part =
                    |&(place, id)| images.get(id).map(|it| (place, it.name.to_string(), it.rect));
                let piece = || Piece::of(parts.iter().filter_map(part).collect(), texture);
                by_name.entry(name.clone()).or_insert_with(piece);
            }
        };
        // A nine-slice goes before the whole image that it was cut from.
        for slice in slices.all() {
            add(&slice.name(), &Vec::from_iter(slice.parts().iter().map(|it| (it.place, it.id))));
        }
        for (id, image) in images.iter().filter(|(id, _)| slices.with_part(*id).is_none()) {
            add(&image.name, &[(CENTRE, id)]);
        }
        Self { by_name }
    }

    /// The art that is named for just this state.
    pub fn get(&self, slot: &Slot, state: SlotState) -> Option<&Piece> {
        slot.names(state).find_map(|name| self.by_name.get(&folded(&name)))
    }

    /// The window or panel that the other widgets stand on.
    pub(super) fn container(&self) -> Option<&Piece> {
        self.normal(&WINDOW).or(self.normal(&PANEL))
    }

    /// Its colour, with which their text has to contrast. Each channel goes up to 1.
    pub fn ground(&self) -> [f32; 3] {
        // Most games' scenes are rather dark.
        const SCENE: [f32; 3] = [0.2; 3];
        self.container().map_or(SCENE, |it| it.colour_over(SCENE))
    }

    /// The normal state's art, or else that of any state.
    pub(super) fn normal(&self, slot: &Slot) -> Option<&Piece> {
        slot.states.iter().find_map(|&state| self.get(slot, state))
    }
}

impl Piece {
    fn of(parts: Vec<([u8; 2], String, Rect)>, texture: &Texture) -> Self {
        let centre = parts.iter().find(|(place, ..)| *place == CENTRE);
        let centre = centre.and_then(|(.., rect)| rect.intersection(texture.bounds()));
        Self { colour: centre.map_or([0.0; 4], |rect| mean_of_middle(texture, rect)), parts }
    }

    pub fn bounds(&self) -> Rect {
        Rect::around(self.parts.iter().map(|(.., rect)| *rect)).unwrap_or_default()
    }

    /// The name of its image, unless it is a nine-slice.
    pub(super) fn only_image(&self) -> Option<&str> {
        if let [(_, name, _)] = &self.parts[..] { Some(name) } else { None }
    }

    /// Its width or height when it is not stretched.
    pub(super) fn length(&self, axis: usize) -> i32 {
        (0..3).filter_map(|cell| self.part_in(axis, cell)).map(|(_, length)| length).sum()
    }

    /// The name and the length of the middle part in this column or row.
    pub(super) fn part_in(&self, axis: usize, cell: u8) -> Option<(&str, i32)> {
        let in_line = self.parts.iter().filter(|(place, ..)| place[axis] == cell);
        let (_, name, rect) = in_line.min_by_key(|(place, ..)| place[1 - axis] != 1)?;
        Some((name, [rect.width, rect.height][axis]))
    }

    /// The colour that shows where it lies over `ground`.
    pub(super) fn colour_over(&self, ground: [f32; 3]) -> [f32; 3] {
        [0, 1, 2].map(|at| self.colour[at] + ground[at] * (1.0 - self.colour[3]))
    }
}

fn mean_of_middle(texture: &Texture, rect: Rect) -> [f32; 4] {
    const SAMPLES: i32 = 12;
    let along =
        |start: i32, length: i32, at: i32| start + length * (SAMPLES + 2 * at) / (4 * SAMPLES);
    let mut sum = [0.0; 4];
    for (column, row) in Rect::new(0, 0, SAMPLES, SAMPLES).points() {
        let pixel =
            texture.pixel(along(rect.x, rect.width, column), along(rect.y, rect.height, row));
        for (sum, channel) in sum.iter_mut().zip(crate::texture::premultiplied(pixel)) {
            *sum += f32::from(channel);
        }
    }
    sum.map(|it| it / (255 * SAMPLES * SAMPLES) as f32)
}
