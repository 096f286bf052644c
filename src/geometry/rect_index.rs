//! A spatial index of rectangles.

use super::Rect;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

/// Integers would overflow in the tree's areas.
type Entry = GeomWithData<Rectangle<[f64; 2]>, usize>;

/// Finds the rectangles that overlap a place without looking at all of them.
#[derive(Default)]
pub struct RectIndex(RTree<Entry>);

impl RectIndex {
    /// Each gets its position as its number.
    pub fn new(rects: impl IntoIterator<Item = Rect>) -> Self {
        let entries =
            rects.into_iter().enumerate().filter_map(|(number, rect)| entry(rect, number));
        Self(RTree::bulk_load(entries.collect()))
    }

    pub fn insert(&mut self, rect: Rect, number: usize) {
        if let Some(entry) = entry(rect, number) {
            self.0.insert(entry);
        }
    }

    pub fn remove(&mut self, rect: Rect, number: usize) {
        if let Some(entry) = entry(rect, number) {
            self.0.remove(&entry);
        }
    }

    /// The numbers of the rectangles that overlap `place`, each once.
    pub fn overlapping(&self, place: Rect) -> impl Iterator<Item = usize> {
        let found = envelope(place).map(|place| self.0.locate_in_envelope_intersecting(place));
        found.into_iter().flatten().map(|entry| entry.data)
    }

    /// The numbers of all the rectangles, from the nearest to the middle of `place`.
    pub fn nearest(&self, place: Rect) -> impl Iterator<Item = usize> {
        let middle = [place.x + place.right(), place.y + place.bottom()];
        self.0.nearest_neighbor_iter(middle.map(|twice| f64::from(twice) / 2.0)).map(|it| it.data)
    }
}

fn entry(rect: Rect, number: usize) -> Option<Entry> {
    Some(Entry::new(Rectangle::from_aabb(envelope(rect)?), number))
}

/// A little inside the edges, so that rectangles which only touch don't meet.
fn envelope(rect: Rect) -> Option<AABB<[f64; 2]>> {
    let low = [rect.x, rect.y].map(|edge| f64::from(edge) + 0.25);
    let high = [rect.right(), rect.bottom()].map(|edge| f64::from(edge) - 0.25);
    (!rect.is_empty()).then(|| AABB::from_corners(low, high))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_what_a_full_search_finds() {
        let mut random = fastrand::Rng::with_seed(2);
        let mut rect = || {
            let most = if random.u8(..20) == 0 { 400 } else { 12 };
            let (x, y) = (random.i32(-50..300), random.i32(-50..300));
            Rect::new(x, y, random.i32(-1..most), random.i32(-1..most))
        };
        for count in [0, 1, 30, 900] {
            let rects: Vec<_> = (0..count).map(|_| rect()).collect();
            let index = RectIndex::new(rects.iter().copied());
            for place in (0..200).map(|_| rect()) {
                let mut found: Vec<_> = index.overlapping(place).collect();
                found.sort_unstable();
                let expected: Vec<_> = (0..count).filter(|&n| rects[n].overlaps(place)).collect();
                assert_eq!(found, expected);
            }
        }
    }
}
