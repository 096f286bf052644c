use super::Rect;

/// A rectangle that spans more cells than this is kept apart, and tested by every query.
const MOST_CELLS: i64 = 256;

/// Finds the rectangles that overlap a place without looking at all of them.
pub struct RectIndex {
    rects: Vec<Rect>,
    bounds: Rect,
    cell_side: i32,
    columns: i32,
    cells: Vec<Vec<u32>>,
    large: Vec<u32>,
}

impl RectIndex {
    pub fn new(rects: impl IntoIterator<Item = Rect>) -> Self {
        let rects: Vec<_> = rects.into_iter().collect();
        let filled = rects.iter().copied().filter(|rect| !rect.is_empty());
        let bounds = Rect::around(filled).unwrap_or_default();
        let count = rects.len().max(1) as i64;
        let cell_side =
            (bounds.area() / count).isqrt().max(i64::from(bounds.longer_side()) / count);
        let cell_side = cell_side as i32 + 1;
        let columns = bounds.width / cell_side + 1;
        let cells = vec![Vec::new(); (columns * (bounds.height / cell_side + 1)) as usize];
        let mut index = Self { rects, bounds, cell_side, columns, cells, large: Vec::new() };
        for number in 0..index.rects.len() {
            let span = index.span(index.rects[number]);
            if span.area() > MOST_CELLS {
                index.large.push(number as u32);
                continue;
            }
            for (column, row) in span.points() {
                index.cells[(row * columns + column) as usize].push(number as u32);
            }
        }
        index
    }

    fn span(&self, rect: Rect) -> Rect {
        let Some(rect) = rect.intersection(self.bounds) else { return Rect::default() };
        let rect = rect.moved(-self.bounds.x, -self.bounds.y);
        let side = self.cell_side;
        let (right, bottom) = ((rect.right() - 1) / side + 1, (rect.bottom() - 1) / side + 1);
        Rect::from_edges(rect.x / side, rect.y / side, right, bottom)
    }

    /// The positions, as given to `new`, of the rectangles that overlap `place`; each once.
    pub fn overlapping(&self, place: Rect) -> impl Iterator<Item = usize> {
        let listed = self.span(place).points().flat_map(move |(column, row)| {
            let cell = &self.cells[(row * self.columns + column) as usize];
            // Only the cell that holds the overlap's first pixel reports it.
            cell.iter().filter(move |&&number| {
                self.rects[number as usize].intersection(place).is_some_and(|shared| {
                    (shared.x - self.bounds.x) / self.cell_side == column
                        && (shared.y - self.bounds.y) / self.cell_side == row
                })
            })
        });
        let large = self.large.iter().filter(move |&&n| self.rects[n as usize].overlaps(place));
        listed.chain(large).map(|&number| number as usize)
    }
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
