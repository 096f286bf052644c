//! Alpha bleeding: the art's colour under clear pixels, which filtering mixes into its edge.

use super::Texture;

impl Texture {
    /// If all clear pixels are black, or all are white, each takes the colour of the nearest art.
    /// Anything else was painted there, perhaps for a shader, and stays.
    pub(crate) fn bleed(&mut self) {
        let mut clear = self.pixels().iter().filter(|pixel| pixel[3] == 0);
        let Some(flat @ ([0, 0, 0, _] | [255, 255, 255, _])) = clear.next() else { return };
        if clear.any(|pixel| pixel != flat) {
            return;
        }
        let width = self.width as usize;
        let pixels = self.rgba.as_chunks_mut::<4>().0;
        let mut steps =
            Vec::from_iter(pixels.iter().map(|it| if it[3] > 0 { 0 } else { u16::MAX }));
        let mut take_if_nearer = |at: usize, from: usize| {
            if steps[from].saturating_add(1) < steps[at] {
                let [red, green, blue, _] = pixels[from];
                (pixels[at], steps[at]) = ([red, green, blue, 0], steps[from] + 1);
            }
        };
        // One sweep each way along the rows, and then along the columns, finds the fewest steps.
        let length = width * self.height as usize;
        for start in (0..length).step_by(width) {
            (start + 1..start + width).for_each(|at| take_if_nearer(at, at - 1));
            (start + 1..start + width).rev().for_each(|at| take_if_nearer(at - 1, at));
        }
        (width..length).for_each(|at| take_if_nearer(at, at - width));
        (width..length).rev().for_each(|at| take_if_nearer(at - width, at));
    }
}
