//! The texture on its key, with what each pixel has been found to be.

use crate::base::{Cancelled, Progress};
use crate::detect::backdrop::{Key, distance, rgb};
use crate::geometry::Rect;
use crate::texture::Texture;
use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

pub type Place = (i32, i32);

const SIDES: [Place; 4] = [(0, -1), (-1, 0), (1, 0), (0, 1)];
const CORNERS: [Place; 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Art,
    /// It has the key's colour, and its region is yet to be judged.
    Bare,
    /// It has the key's colour, and stays.
    Kept,
    Cleared,
    /// Part of a soft shadow or glow.
    Veil,
    /// It was so from the start.
    Transparent,
}

/// A value for each pixel.
pub struct Plane<T> {
    width: usize,
    values: Vec<T>,
}

impl<T: Clone> Plane<T> {
    pub fn new(bounds: Rect, value: T) -> Self {
        Self { width: bounds.width as usize, values: vec![value; bounds.area() as usize] }
    }
}

impl<T> Index<Place> for Plane<T> {
    type Output = T;

    #[inline]
    fn index(&self, (x, y): Place) -> &T {
        &self.values[y as usize * self.width + x as usize]
    }
}

impl<T> IndexMut<Place> for Plane<T> {
    #[inline]
    fn index_mut(&mut self, (x, y): Place) -> &mut T {
        &mut self.values[y as usize * self.width + x as usize]
    }
}

/// The neighbours in `bounds` that share a side with `place`.
#[inline]
pub fn beside(bounds: Rect, place: Place) -> impl Iterator<Item = Place> {
    stepped(bounds, place, SIDES)
}

/// Those, and the ones that share a corner.
pub fn around(bounds: Rect, place: Place) -> impl Iterator<Item = Place> {
    beside(bounds, place).chain(stepped(bounds, place, CORNERS))
}

#[inline]
fn stepped(bounds: Rect, (x, y): Place, steps: [Place; 4]) -> impl Iterator<Item = Place> {
    let places = steps.into_iter().map(move |(dx, dy)| (x + dx, y + dy));
    places.filter(move |&(x, y)| bounds.contains(x, y))
}

/// Spreads from `start` to each pixel beside that `enters(from, to)`, which must let none in twice.
pub fn flood(
    bounds: Rect,
    start: Place,
    progress: &Progress,
    mut enters: impl FnMut(Place, Place) -> bool,
) -> Result<(), Cancelled> {
    let mut front = VecDeque::from_iter(enters(start, start).then_some(start));
    while let Some(from) = front.pop_front() {
        progress.check()?;
        front.extend(beside(bounds, from).filter(|&to| enters(from, to)));
    }
    Ok(())
}

/// Visits every place, row by row, and reports how far that is.
pub fn scan(
    bounds: Rect,
    progress: &Progress,
    mut visit: impl FnMut(Place) -> Result<(), Cancelled>,
) -> Result<(), Cancelled> {
    bounds.rows().try_for_each(|y| {
        progress.reach(y as f32 / bounds.height as f32)?;
        bounds.columns().try_for_each(|x| visit((x, y)))
    })
}

pub struct Plate<'a> {
    pub texture: &'a Texture,
    pub key: &'a Key,
    pub progress: &'a Progress,
    pub bounds: Rect,
    pub roles: Plane<Role>,
}

impl<'a> Plate<'a> {
    pub fn new(
        texture: &'a Texture,
        key: &'a Key,
        progress: &'a Progress,
    ) -> Result<Self, Cancelled> {
        let bounds = texture.bounds();
        let mut plate =
            Self { texture, key, progress, bounds, roles: Plane::new(bounds, Role::Art) };
        scan(bounds, progress, |place| {
            if texture.pixel(place.0, place.1)[3] == 0 {
                plate.roles[place] = Role::Transparent;
            } else if plate.is_bare(place) {
                plate.roles[place] = Role::Bare;
            }
            Ok(())
        })?;
        Ok(plate)
    }

    #[inline]
    pub fn colour(&self, (x, y): Place) -> [u8; 3] {
        rgb(self.texture.pixel(x, y))
    }

    #[inline]
    pub fn key_colour(&self, (x, y): Place) -> [u8; 3] {
        self.key.at(x, y, self.texture.pixel(x, y))
    }

    #[inline]
    pub fn distance_from_key(&self, place: Place) -> u8 {
        distance(self.texture.pixel(place.0, place.1), self.key_colour(place))
    }

    fn is_bare(&self, place: Place) -> bool {
        let away = self.distance_from_key(place);
        away <= self.key.grain
            || away <= self.key.tolerance && (self.key.is_vivid || self.is_ripple(place))
    }

    /// Ripples cancel out over a few pixels. Pale art on white is no further from it, but doesn't.
    fn is_ripple(&self, (x, y): Place) -> bool {
        let window = Rect::new(x - 2, y - 2, 5, 5).intersection(self.bounds).unwrap_or_default();
        let (mut sums, mut count) = ([0; 3], 0);
        for place in window.points().filter(|&it| self.distance_from_key(it) <= self.key.tolerance)
        {
            let (colour, key) = (self.colour(place), self.key_colour(place));
            sums = [0, 1, 2].map(|at| sums[at] + i32::from(colour[at]) - i32::from(key[at]));
            count += 1;
        }
        let most = i32::from(self.key.grain.max(self.key.tolerance / 4 + 4));
        sums.iter().all(|sum| sum.abs() <= most * count)
    }
}
