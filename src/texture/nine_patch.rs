//! Android's `.9.png`: a picture inside a line of pixels, whose black marks say what stretches.

use super::{Pixel, Texture};

const MARK: Pixel = [0, 0, 0, 255];

pub struct Marked {
    /// Without the line round it.
    pub pixels: Texture,
    /// What doesn't stretch on the left, on the right, at the top and at the bottom.
    pub borders: [i32; 4],
    /// Round the content, in the same order. -1 is a side with no mark.
    pub padding: Option<[i32; 4]>,
    /// Several parts stretch along one side. `borders` has what lies outside them all.
    pub has_several_marks: bool,
}

/// `None` unless the picture has such a line, with a mark at the top or on the left.
pub fn read(picture: &Texture) -> Option<Marked> {
    // Android takes white for clear, and red for the optical bounds.
    let is_of_the_line =
        |pixel: Pixel| matches!(pixel, [.., 0] | MARK | [255, 255, 255, 255] | [255, 0, 0, 255]);
    let inside = picture.bounds().grown(-1);
    if inside.is_empty()
        || picture.pixel(0, 0) == MARK
        || !picture.bounds().outline().all(|(x, y)| is_of_the_line(picture.pixel(x, y)))
    {
        return None;
    }
    let row = |y| Vec::from_iter((1..inside.right()).map(|x| picture.pixel(x, y) == MARK));
    let column = |x| Vec::from_iter((1..inside.bottom()).map(|y| picture.pixel(x, y) == MARK));
    let stretch = [row(0), column(0)];
    let runs = |marks: &Vec<bool>| marks.chunk_by(|a, b| a == b).filter(|run| run[0]).count();
    Some(Marked {
        borders: sides(&stretch, 0)?,
        padding: sides(&[row(inside.bottom()), column(inside.right())], -1),
        has_several_marks: stretch.iter().any(|marks| runs(marks) > 1),
        pixels: picture.cropped(inside)?,
    })
}

/// What lies before and after the marks of a row and a column. `None` if neither has any.
fn sides(lines: &[Vec<bool>; 2], unmarked: i32) -> Option<[i32; 4]> {
    let [across, down] = lines.each_ref().map(|marks| {
        let (before, after) =
            (marks.iter().position(|&it| it)?, marks.iter().rev().position(|&it| it)?);
        Some([before as i32, after as i32])
    });
    across.or(down)?;
    let [[left, right], [top, bottom]] = [across, down].map(|it| it.unwrap_or([unmarked; 2]));
    Some([left, right, top, bottom])
}
