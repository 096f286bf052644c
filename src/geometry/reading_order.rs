//! Sorting rectangles as one reads: row by row, from the left.

use super::Rect;
use crate::base::limits;

/// Sorts into rows from the top, each from the left, however a row's icons are aligned.
pub fn sort_in_reading_order<T>(items: &mut [T], rect_of: impl Fn(&T) -> Rect) {
    items.sort_by_key(|item| rect_of(item).y);
    let (mut rest, mut ceiling) = (items, Ceiling::default());
    while !rest.is_empty() {
        let length = row_length(rest, &rect_of, &mut ceiling);
        let (row, below) = rest.split_at_mut(length);
        row.sort_by_key(|item| rect_of(item).x);
        rest = below;
    }
}

/// How many of `items`, which are sorted by their top edges, share a row with the first.
fn row_length<T>(items: &[T], rect_of: impl Fn(&T) -> Rect, ceiling: &mut Ceiling) -> usize {
    ceiling.clear();
    // The shortest member bounds a row, so that one tall picture can't fuse the rows beside it.
    let mut highest_bottom = rect_of(&items[0]).bottom();
    let mut lowest_bottom = highest_bottom;
    let mut highest_middle = highest_bottom - 1 - rect_of(&items[0]).height / 2;
    for (index, item) in items.iter().enumerate().skip(1) {
        let rect = rect_of(item);
        let middle = rect.y + rect.height / 2;
        let beside_all = middle < highest_bottom || rect.y <= highest_middle;
        let mut beside_some = || {
            items[ceiling.boxes.len()..index].iter().for_each(|other| ceiling.add(rect_of(other)));
            rect.y + rect.height / 4 < lowest_bottom && ceiling.over(rect) > middle
        };
        if !beside_all && !beside_some() {
            return index;
        }
        highest_middle = highest_middle.min(middle);
        highest_bottom = highest_bottom.min(rect.bottom());
        lowest_bottom = lowest_bottom.max(rect.bottom());
    }
    items.len()
}

/// For each column, the highest bottom edge among a row's boxes. Asking each box in turn would
/// take the square of the row's length.
#[derive(Default)]
struct Ceiling {
    bottoms: Vec<i32>,
    boxes: Vec<Rect>,
}

impl Ceiling {
    fn columns_of(&mut self, rect: Rect) -> &mut [i32] {
        let column = |x: i32| x.clamp(0, limits::TEXTURE_SIDE as i32) as usize;
        let (left, right) = (column(rect.x), column(rect.right().max(rect.x)));
        self.bottoms.resize(self.bottoms.len().max(right), i32::MAX);
        &mut self.bottoms[left..right]
    }

    fn add(&mut self, rect: Rect) {
        self.columns_of(rect).iter_mut().for_each(|bottom| *bottom = rect.bottom().min(*bottom));
        self.boxes.push(rect);
    }

    fn over(&mut self, rect: Rect) -> i32 {
        self.columns_of(rect).iter().copied().fold(i32::MAX, i32::min)
    }

    fn clear(&mut self) {
        while let Some(rect) = self.boxes.pop() {
            self.columns_of(rect).fill(i32::MAX);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_in_order(expected: &[[i32; 4]]) {
        let expected: Vec<_> = expected.iter().map(|&[x, y, w, h]| Rect::new(x, y, w, h)).collect();
        let mut sorted: Vec<_> = expected.iter().rev().copied().collect();
        sort_in_reading_order(&mut sorted, |rect| *rect);
        assert_eq!(sorted, expected);
    }

    #[test]
    fn a_row_reads_left_to_right_however_its_icons_are_aligned() {
        let next_row = [0, 42, 8, 8];
        assert_in_order(&[[0, 30, 8, 10], [10, 0, 8, 40], [20, 20, 8, 20], next_row]);
        assert_in_order(&[[0, 15, 8, 10], [10, 0, 8, 40], [20, 10, 8, 20], next_row]);
        assert_in_order(&[[0, 0, 8, 6], [10, 1, 8, 39], [20, 0, 8, 20], next_row]);
        assert_in_order(&[[0, 36, 4, 4], [10, 0, 8, 40], [20, 0, 4, 4], next_row]);
    }

    #[test]
    fn a_tall_picture_does_not_fuse_the_rows_beside_it() {
        assert_in_order(&[
            [0, 0, 50, 100],
            [60, 0, 8, 8],
            [70, 1, 8, 8],
            [60, 20, 8, 8],
            [70, 19, 8, 8],
        ]);
    }
}
