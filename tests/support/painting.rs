//! Textures that are painted for a test.

use atlasbox::{Rect, Texture};
use image::{Rgba, RgbaImage};
use std::path::{Path, PathBuf};

pub type Colour = [u8; 4];

pub const CLEAR: Colour = [0; 4];
pub const BLUE: Colour = [40, 90, 200, 255];

#[derive(Clone)]
pub struct Painting(pub RgbaImage);

impl Painting {
    pub fn new(width: i32, height: i32, background: Colour) -> Self {
        Self(RgbaImage::from_pixel(width as u32, height as u32, Rgba(background)))
    }

    pub fn of_file(path: &Path) -> Self {
        Self(image::open(path).unwrap().into_rgba8())
    }

    /// Blue blocks on a clear sheet.
    pub fn of_blocks(width: i32, height: i32, blocks: &[Rect]) -> Self {
        let mut painting = Self::new(width, height, CLEAR);
        blocks.iter().for_each(|&block| painting.fill(block, BLUE));
        painting
    }

    /// No pixel is clear, and no two are likely to be alike.
    pub fn of_noise([width, height]: [i32; 2], seed: u64) -> Self {
        let (mut painting, mut random) =
            (Self::new(width, height, CLEAR), fastrand::Rng::with_seed(seed));
        painting
            .paint(Rect::new(0, 0, width, height), |_, _| Some([(); 4].map(|()| random.u8(1..))));
        painting
    }

    /// Icons of many sizes that touch and overlap, as no detector could be sure of, and a few
    /// in a row below them that are plain to see.
    pub fn of_clutter() -> Self {
        let (mut painting, mut random) = (Self::new(240, 200, CLEAR), fastrand::Rng::with_seed(3));
        for seed in 0..40 {
            let [x, y, width, height] = [0..200, 0..110, 6..36, 6..36].map(|it| random.i32(it));
            painting.icon(Rect::new(x, y, width, height), seed);
        }
        (0..5).for_each(|n| painting.icon(Rect::new(8 + 47 * n, 165, 24 + n, 28 - n), 50));
        painting
    }

    /// `colour` gets a place within `area`, and leaves that pixel alone with `None`.
    pub fn paint(&mut self, area: Rect, mut colour: impl FnMut(i32, i32) -> Option<Colour>) {
        for (x, y) in (0..area.height).flat_map(|y| (0..area.width).map(move |x| (x, y))) {
            if let Some(colour) = colour(x, y) {
                self.0.put_pixel((area.x + x) as u32, (area.y + y) as u32, Rgba(colour));
            }
        }
    }

    pub fn fill(&mut self, area: Rect, colour: Colour) {
        self.paint(area, |_, _| Some(colour));
    }

    /// An opaque picture of soft waves, which is another for each seed.
    pub fn picture(&mut self, area: Rect, seed: u64) {
        let waves = waves(area, seed);
        self.paint(area, |x, y| Some(waves(x, y)));
    }

    /// The same, cut to the ellipse in `area`.
    pub fn icon(&mut self, area: Rect, seed: u64) {
        let waves = waves(area, seed);
        self.paint(area, |x, y| (radius(area, x, y) <= 1.0).then(|| waves(x, y)));
    }

    pub fn part(&self, area: Rect) -> Vec<Colour> {
        let pixel = move |x, y| self.0.get_pixel(x as u32, y as u32).0;
        (area.y..area.bottom())
            .flat_map(|y| (area.x..area.right()).map(move |x| pixel(x, y)))
            .collect()
    }

    pub fn copy(&mut self, source: &Self, area: Rect, [x, y]: [i32; 2]) {
        let mut pixels = source.part(area).into_iter();
        self.paint(Rect { x, y, ..area }, |_, _| pixels.next());
    }

    pub fn through_jpeg(&self, quality: u8) -> Self {
        let mut file = Vec::new();
        let opaque = image::DynamicImage::from(self.0.clone()).into_rgb8();
        image::codecs::jpeg::JpegEncoder::new_with_quality(&mut file, quality)
            .encode_image(&opaque)
            .unwrap();
        Self(image::load_from_memory(&file).unwrap().into_rgba8())
    }

    pub fn texture(&self) -> Texture {
        Texture::from_rgba(self.0.width(), self.0.height(), self.0.to_vec()).unwrap()
    }

    pub fn save(&self, path: PathBuf) -> PathBuf {
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        self.0.save(&path).unwrap();
        path
    }
}

/// 0 in the middle of `area`, and 1 on the ellipse in it.
pub fn radius(area: Rect, x: i32, y: i32) -> f32 {
    let along = |at: i32, length: i32| (2 * at + 1 - length) as f32 / length as f32;
    along(x, area.width).hypot(along(y, area.height))
}

fn waves(area: Rect, seed: u64) -> impl Fn(i32, i32) -> Colour {
    let mut random = fastrand::Rng::with_seed(seed);
    let channels: [[f32; 4]; 3] = [(); 3].map(|()| [(); 4].map(|()| random.f32()));
    move |x, y| {
        let (x, y) = (x as f32 / area.width as f32, y as f32 / area.height as f32);
        let [r, g, b] = channels.map(|[level, across, down, phase]| {
            let wave = (6.0 * (across * x + down * y + phase)).sin();
            (90.0 + 80.0 * level + 35.0 * wave) as u8
        });
        [r, g, b, 255]
    }
}
