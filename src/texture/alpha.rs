//! Between straight alpha and the premultiplied alpha of some engines' textures.

use super::Texture;
use rayon::prelude::*;

impl Texture {
    pub(crate) fn make_straight(&mut self) {
        self.map_colours(|colour, alpha| {
            (255 * colour + alpha / 2).checked_div(alpha).unwrap_or(0)
        });
    }

    /// It gives back exactly what [`Self::make_straight`] started from.
    pub(crate) fn premultiply(&mut self) {
        self.map_colours(|colour, alpha| (colour * alpha + 127) / 255);
    }

    fn map_colours(&mut self, new_colour: impl Fn(u32, u32) -> u32 + Sync) {
        self.rgba.as_chunks_mut::<4>().0.par_iter_mut().for_each(|[colours @ .., alpha]| {
            for colour in colours {
                *colour = new_colour((*colour).into(), (*alpha).into()).min(255) as u8;
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_premultiplied_colour_comes_back() {
        let pixels =
            (0..=255).flat_map(|alpha| (0..=alpha).flat_map(move |red| [red, 0, 0, alpha]));
        let original = Texture::from_rgba(257, 128, pixels.collect()).unwrap();
        let mut texture = original.clone();
        texture.make_straight();
        texture.premultiply();
        assert_eq!(texture, original);
    }
}
