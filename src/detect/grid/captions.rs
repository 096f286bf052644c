//! Lines of lettering between the rows of a sheet, which belong in no cell.

use crate::detect::Detected;
use crate::detect::sheet::Sheet;
use crate::geometry::Rect;

/// Parts the boxes into images and captions: low boxes of many strokes, with no image beside them.
pub(super) fn set_aside(sheet: &Sheet, boxes: &[Detected]) -> (Vec<Detected>, Vec<Detected>) {
    let usual = usual_height(boxes);
    let is_low = |rect: Rect| 2 * rect.height <= usual;
    let mut is_image_row = vec![false; sheet.bounds().height as usize];
    let rows = |rect: Rect| rect.y as usize..rect.bottom() as usize;
    for found in boxes.iter().filter(|found| !is_low(found.rect)) {
        is_image_row[rows(found.rect)].fill(true);
    }
    let is_caption = |rect: Rect| {
        is_low(rect) && !is_image_row[rows(rect)].contains(&true) && has_strokes(sheet, rect)
    };
    boxes.iter().partition(|found| !is_caption(found.rect))
}

/// Weighing each box by its area keeps letters from being the usual thing.
fn usual_height(boxes: &[Detected]) -> i32 {
    let mut sizes =
        Vec::from_iter(boxes.iter().map(|found| (found.rect.height, found.rect.area())));
    sizes.sort_unstable();
    let mut rest = sizes.iter().map(|&(_, area)| area).sum::<i64>() / 2;
    let middle = sizes.into_iter().find(|&(_, area)| {
        rest -= area;
        rest < 0
    });
    middle.map_or(0, |(height, _)| height)
}

/// Whether the art in `area` is shaped like a word.
pub(super) fn is_word(sheet: &Sheet, area: Rect) -> bool {
    let art = sheet.mask.content(area);
    art.is_some_and(|art| art.height >= 4 && art.width > art.height && has_strokes(sheet, art))
}

/// Lettering has a stroke at least as often as it is high, which a shadow or a bar has not.
fn has_strokes(sheet: &Sheet, rect: Rect) -> bool {
    let y = rect.y + rect.height / 2;
    let starts = rect.columns().filter(|&x| sheet.mask.get(x, y) && !sheet.mask.get(x - 1, y));
    starts.count() as i32 >= rect.width / rect.height
}
