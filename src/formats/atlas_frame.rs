//! The neutral model that every atlas format is read into: pages, and the sprites on them.

use crate::base::limits::COORDINATE;
use crate::geometry::{OrientedRect, Rect, Turn};
use crate::imageset::{Image, ImageExtras, NinePatch, Offset, SheetExtras, Untrimmed};
use crate::texture::PackedChannel;

/// One texture, and the frames on it.
#[derive(Default)]
pub(super) struct StatedPage {
    /// As the file names it, which may be wrong or empty.
    pub texture: String,
    /// Of the texture that the frames were measured on.
    pub size: Option<[f64; 2]>,
    /// What tells its frames from those of another page on the same texture.
    pub title: String,
    pub frames: Vec<AtlasFrame>,
    pub extras: SheetExtras,
    /// What the file holds and an imageset can't, such as "kerning".
    pub lost: Vec<&'static str>,
}

/// One sprite as an atlas file states it, which those formats call a frame.
#[derive(Clone, Default)]
pub(super) struct AtlasFrame {
    pub name: String,
    pub corner: [f64; 2],
    /// Of the upright picture.
    pub size: [f64; 2],
    pub turn: Option<Turn>,
    /// What was trimmed on the left and at the top.
    pub margin: [f64; 2],
    pub untrimmed_size: Option<[f64; 2]>,
    /// In pixels from the untrimmed picture's top-left corner.
    pub pivot: [f64; 2],
    pub oriented: Option<OrientedRect>,
    pub channel: Option<PackedChannel>,
    pub index: Option<u32>,
    pub duration: Option<u32>,
    /// As in [`NinePatch`].
    pub borders: Option<[f64; 4]>,
    pub padding: Option<[f64; 4]>,
}

impl StatedPage {
    pub fn on(texture: impl Into<String>) -> Self {
        Self { texture: texture.into(), ..Self::default() }
    }

    /// Takes the name if it is one that libGDX knows too.
    pub fn set_pixel_format(&mut self, name: Option<&str>) {
        let others = ["RGBA4444", "RGB888", "RGB565", "Alpha", "Intensity", "LuminanceAlpha"];
        self.extras.pixel_format = name.filter(|name| others.contains(name)).map(Into::into);
    }

    pub fn set_scale(&mut self, scale: Option<f64>) {
        self.extras.scale = scale.filter(|&it| it.is_finite() && it > 0.0 && it != 1.0);
    }

    pub fn loses(&mut self, what: &'static str, has_it: bool) {
        if has_it && !self.lost.contains(&what) {
            self.lost.push(what);
        }
    }
}

impl AtlasFrame {
    /// The pivot, from fractions of the untrimmed size.
    pub fn pivot_at(&mut self, [x, y]: [f64; 2]) {
        let [width, height] = self.untrimmed_size.unwrap_or(self.size);
        self.pivot = [x * width.max(1.0), y * height.max(1.0)];
    }

    pub fn has_pivot(&self) -> bool {
        self.pivot.map(whole) != [0, 0]
    }

    /// On the texture.
    pub fn rect(&self) -> Rect {
        let [[x, y], size] = [self.corner, self.size].map(|pair| pair.map(whole));
        let [width, height] = self.turn.map_or(size, |turn| turn.size_of(size));
        Rect::new(x, y, width, height)
    }

    pub fn to_image(&self, name: &str) -> Image {
        let [size, margin, pivot] = [self.size, self.margin, self.pivot].map(|it| it.map(whole));
        let mut image = Image::new(name, self.rect());
        let [x, y] = [0, 1].map(|axis| (margin[axis] - pivot[axis]).clamp(-COORDINATE, COORDINATE));
        (image.offset, image.turn, image.oriented) = (Offset { x, y }, self.turn, self.oriented);
        let untrimmed = self.untrimmed_size.map(|size| Untrimmed { margin, size: size.map(whole) });
        // With a pivot, only this tells that the offset is no trimmed margin.
        let says_more = |it: &Untrimmed| self.has_pivot() || *it != Untrimmed::whole(size);
        image.untrimmed = untrimmed.filter(|it| says_more(it) && it.holds(size));
        image.channel = self.channel;
        let padding = self.padding.map(|sides| sides.map(whole));
        let nine_patch = self.borders.map(|it| NinePatch { size, borders: it.map(whole), padding });
        image.set_extras(ImageExtras { index: self.index, duration: self.duration, nine_patch });
        image
    }
}

pub(super) fn whole(number: f64) -> i32 {
    (number.round() as i32).clamp(-COORDINATE, COORDINATE)
}
