//! A quad: one textured, tinted rectangle of a drawn widget.

use crate::cegui::bounds::Bounds;
use crate::cegui::falagard::Colours;
use crate::cegui::sprite::Sprite;
use crate::texture::Texture;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Quad {
    /// In whole pixels, from the widget's top left corner.
    pub place: Bounds,
    pub texture: usize,
    pub texels: Bounds,
    pub colours: Colours,
    /// The name of the image, or empty for a glyph of a font file.
    pub image: Arc<str>,
}

impl Quad {
    /// The sprite stretched over `area` and cut to `clip`. CEGUI doesn't cut the colours with it.
    pub(super) fn of(
        sprite: &Sprite,
        area: Bounds,
        clip: Bounds,
        colours: Colours,
    ) -> Option<Self> {
        let area = area.moved(sprite.offset);
        let shown = area.intersection(clip);
        let texels = sprite.texels.part(area.share_of(shown));
        let quad = Self {
            place: shown.rounded(),
            texture: sprite.texture,
            texels,
            colours,
            image: sprite.name.clone(),
        };
        Some(quad).filter(|quad| !quad.place.is_empty())
    }

    /// Whether the texel at this point of the widget is more opaque than a faint shadow.
    pub fn is_visible_at(&self, point: [f32; 2], texture: &Texture) -> bool {
        let [x, y] = self
            .texels
            .part(self.place.share_of(Bounds::at(point, [0.0; 2])))
            .min
            .map(|it| it as i32);
        texture.bounds().contains(x, y) && texture.pixel(x, y)[3] >= 32
    }

    /// The part inside `clip`, which looks as it did.
    pub(super) fn cut(self, clip: Bounds) -> Option<Self> {
        let place = self.place.intersection(clip);
        if place == self.place {
            return Some(self);
        }
        let share = self.place.share_of(place);
        let (texels, colours) = (self.texels.part(share), self.colours.part(share.min, share.max));
        (!place.is_empty()).then_some(Self { place, texels, colours, ..self })
    }
}
