//! What an image looks like, in little more than a kilobyte.

use super::cells::mean_colours;
use crate::geometry::Rect;
use crate::texture::{Pixel, Texture};

/// The cells to a side.
pub const FINE: usize = 18;
pub const COARSE: usize = 6;
/// Fainter pixels don't show on a screenshot, so nobody crops round them.
const LEAST_ALPHA: u8 = 16;

/// The visible part of an image, stretched over a square of cells with premultiplied alpha.
#[derive(Clone)]
pub struct Appearance {
    /// Of the visible part, in pixels.
    pub(super) size: [f32; 2],
    pub(super) fine: Box<[Pixel]>,
    pub(super) coarse: [Pixel; COARSE * COARSE],
}

impl Appearance {
    /// `None` if nothing is visible in `area`.
    pub fn of(texture: &Texture, area: Rect) -> Option<Self> {
        let art = visible_part(texture, area.intersection(texture.bounds())?)?;
        let fine = mean_colours(texture, art, [FINE; 2]);
        let (mut coarse, block) = ([[0.0; 4]; COARSE * COARSE], FINE / COARSE);
        for (at, cell) in fine.iter().enumerate() {
            let sum = &mut coarse[at / FINE / block * COARSE + at % FINE / block];
            (0..4).for_each(|channel| sum[channel] += cell[channel] / (block * block) as f32);
        }
        let rounded = |cell: [f32; 4]| cell.map(|level| (level + 0.5) as u8);
        Some(Self {
            size: [art.width as f32, art.height as f32],
            fine: fine.into_iter().map(rounded).collect(),
            coarse: coarse.map(rounded),
        })
    }

    /// In levels of a channel. Another shape counts for much, and another size only breaks a tie.
    pub(super) fn distance(&self, other: &Self) -> f32 {
        // The states of a button share their outline and not their colours.
        let square = |(a, b): (&Pixel, &Pixel)| {
            let of = |channel: usize| u32::from(a[channel].abs_diff(b[channel])).pow(2);
            of(0) + of(1) + of(2) + 9 * of(3)
        };
        let squares: u32 = self.fine.iter().zip(&other.fine).map(square).sum();
        let [wider, taller] = [0, 1].map(|axis| (self.size[axis] / other.size[axis]).ln());
        (squares as f32 / (12 * FINE * FINE) as f32).sqrt()
            + 30.0 * (wider - taller).abs()
            + 0.25 * (wider + taller).abs()
    }
}

fn visible_part(texture: &Texture, area: Rect) -> Option<Rect> {
    let is_visible = |pixel: &Pixel| pixel[3] >= LEAST_ALPHA;
    Rect::around(area.rows().filter_map(|y| {
        let row = texture.row(area, y);
        let (first, last) = (row.iter().position(is_visible)?, row.iter().rposition(is_visible)?);
        Some(Rect::new(area.x + first as i32, y, (last - first + 1) as i32, 1))
    }))
}
