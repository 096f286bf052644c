//! Which part of the texture is in the canvas, and how large.

use crate::geometry::Rect;
use egui::emath::GuiRounding;
use egui::{Pos2, Vec2, pos2, vec2};

/// From 2 up they are whole, so that every pixel is the same size.
const ZOOM_STEPS: [f32; 25] = [
    0.01, 0.02, 0.03125, 0.045, 0.0625, 0.09, 0.125, 0.18, 0.25, 0.35, 0.5, 0.7, 1.0, 1.5, 2.0,
    3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 24.0, 32.0, 48.0, 64.0,
];
/// Points left free round what is fitted.
const MARGIN: f32 = 14.0;
/// Zooming to a tiny box stops here, in points for each pixel, so that its surroundings show.
const CLOSEST_FIT: f32 = 16.0;
/// A fit takes a whole zoom, whose pixels are all one size, if that is this share of the largest.
const EVEN_PIXELS_FROM: f32 = 0.88;
/// Below this many points, a box's handles and badge hide its art.
const MIN_INSPECTED_SIZE: f32 = 40.0;

#[derive(Clone, Copy)]
enum ViewMode {
    /// Holds through changes of the canvas's size, until the user moves the view.
    Fit,
    ZoomTo(Rect),
    Reveal(Rect),
    Free,
}

pub struct View {
    canvas: egui::Rect,
    pixels_per_point: f32,
    /// Where the texture's top-left corner is in the window.
    origin: Pos2,
    zoom: f32,
    mode: ViewMode,
    /// The origin, zoom and mode from before a temporary zoom.
    saved: Option<(Pos2, f32, ViewMode)>,
}

impl Default for View {
    fn default() -> Self {
        Self {
            canvas: egui::Rect::ZERO,
            pixels_per_point: 1.0,
            origin: Pos2::ZERO,
            zoom: 1.0,
            mode: ViewMode::Fit,
            saved: None,
        }
    }
}

impl View {
    /// `extent` is all that there is to see.
    pub fn begin_frame(&mut self, canvas: egui::Rect, pixels_per_point: f32, extent: Rect) {
        (self.canvas, self.pixels_per_point) = (canvas, pixels_per_point);
        match self.mode {
            ViewMode::Fit => return self.frame(extent, MARGIN, ZOOM_STEPS[ZOOM_STEPS.len() - 1]),
            ViewMode::ZoomTo(rect) => self.frame(rect, 3.0 * MARGIN, CLOSEST_FIT),
            ViewMode::Reveal(rect)
                if rect.width as f32 * self.scale() > canvas.width()
                    || rect.height as f32 * self.scale() > canvas.height() =>
            {
                self.frame(rect, MARGIN, CLOSEST_FIT)
            }
            ViewMode::Reveal(rect) => self.centre_on(rect),
            ViewMode::Free => {}
        }
        self.mode = ViewMode::Free;
        // Some of the texture always stays in sight.
        let (shown, room) = (self.exact_screen_rect(extent), canvas.shrink(2.0 * MARGIN));
        self.origin +=
            (room.min - shown.max).max(Vec2::ZERO) + (room.max - shown.min).min(Vec2::ZERO);
    }

    fn frame(&mut self, rect: Rect, margin: f32, closest: f32) {
        let room = (self.canvas.size() - Vec2::splat(2.0 * margin)).max(Vec2::splat(margin));
        let size = vec2(rect.width.max(1) as f32, rect.height.max(1) as f32);
        let zoom = (room / size).min_elem().min(closest) * self.pixels_per_point;
        self.zoom = match zoom {
            ..1.0 => zoom,
            _ if zoom.floor() >= EVEN_PIXELS_FROM * zoom => zoom.floor(),
            _ => (8.0 * zoom).floor() / 8.0,
        };
        self.centre_on(rect);
    }

    fn centre_on(&mut self, rect: Rect) {
        self.origin += self.canvas.center() - self.exact_screen_rect(rect).center()
            + (self.crisp_origin() - self.origin);
    }

    fn crisp_origin(&self) -> Pos2 {
        self.origin.round_to_pixels(self.pixels_per_point)
    }

    /// Screen pixels for each pixel of the texture.
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    /// Points for each pixel of the texture.
    pub fn scale(&self) -> f32 {
        self.zoom / self.pixels_per_point
    }

    pub fn screen_from_texture(&self, point: Pos2) -> Pos2 {
        self.crisp_origin() + point.to_vec2() * self.scale()
    }

    pub fn texture_from_screen(&self, point: Pos2) -> Pos2 {
        ((point - self.crisp_origin()) / self.scale()).to_pos2()
    }

    pub fn exact_screen_rect(&self, rect: Rect) -> egui::Rect {
        let corners = [[rect.x, rect.y], [rect.right(), rect.bottom()]];
        let [min, max] = corners.map(|corner| self.screen_from_texture(point_at(corner)));
        egui::Rect::from_min_max(min, max)
    }

    pub fn placement(&self) -> Placement {
        let canvas = self.canvas.round_to_pixels(self.pixels_per_point);
        let size = (canvas.size() * self.pixels_per_point).round().max(Vec2::ZERO);
        let origin = ((self.crisp_origin() - canvas.min) * self.pixels_per_point).round();
        Placement {
            canvas: Rect::new(0, 0, size.x as i32, size.y as i32),
            corner: canvas.min,
            pixels_per_point: self.pixels_per_point,
            origin: [origin.x as i64, origin.y as i64],
            zoom: ((f64::from(self.zoom) * ONE as f64) as i64).max(1),
        }
    }

    /// On whole screen pixels, so that its outline is sharp.
    pub fn screen_rect(&self, rect: Rect) -> egui::Rect {
        self.exact_screen_rect(rect).round_to_pixels(self.pixels_per_point)
    }

    /// The pixels of the texture's plane that are in the canvas.
    pub fn visible(&self) -> Rect {
        let low = self.texture_from_screen(self.canvas.min).floor();
        let high = self.texture_from_screen(self.canvas.max).ceil();
        Rect::from_edges(low.x as i32, low.y as i32, high.x as i32, high.y as i32)
    }

    pub fn fit(&mut self) {
        self.mode = ViewMode::Fit;
    }

    pub fn zoom_to(&mut self, rect: Rect) {
        self.mode = ViewMode::ZoomTo(rect);
    }

    /// Zooms to `rect` until `restore`.
    pub fn zoom_temporarily(&mut self, rect: Rect) {
        self.saved.get_or_insert((self.origin, self.zoom, self.mode));
        self.zoom_to(rect);
    }

    pub fn restore(&mut self) {
        if let Some(saved) = self.saved.take() {
            (self.origin, self.zoom, self.mode) = saved;
        }
    }

    /// Moves the view only if some of `rect` is out of it.
    pub fn reveal(&mut self, rect: Rect) {
        if matches!(self.mode, ViewMode::Free) && !self.visible().encloses(rect) {
            self.mode = ViewMode::Reveal(rect);
        }
    }

    /// Reveals `rect`, and zooms in on it and its neighbours if it is too small to judge.
    pub fn examine(&mut self, rect: Rect) {
        match rect.longer_side() as f32 * self.scale() < MIN_INSPECTED_SIZE {
            true => self.zoom_to(rect.grown(3 * rect.longer_side())),
            false => self.reveal(rect),
        }
    }

    pub fn pan(&mut self, by: Vec2) {
        if by != Vec2::ZERO {
            (self.origin, self.mode) = (self.origin + by, ViewMode::Free);
        }
    }

    pub fn zoom_to_actual_size(&mut self) {
        self.set_zoom(1.0, None);
    }

    pub fn step_zoom(&mut self, steps: i32, anchor: Option<Pos2>) {
        // A step too small to notice is skipped.
        const LEAST_STEP: f32 = 1.05;
        for _ in 0..steps.abs() {
            let mut zooms = ZOOM_STEPS.into_iter();
            let next = match steps > 0 {
                true => zooms.find(|&zoom| zoom > self.zoom * LEAST_STEP),
                false => zooms.rfind(|&zoom| zoom < self.zoom / LEAST_STEP),
            };
            self.set_zoom(next.unwrap_or(self.zoom), anchor);
        }
    }

    /// What is at `anchor`, or else in the middle, stays there.
    pub fn set_zoom(&mut self, zoom: f32, anchor: Option<Pos2>) {
        let zoom = zoom
            .clamp(ZOOM_STEPS[0].min(self.zoom), ZOOM_STEPS[ZOOM_STEPS.len() - 1].max(self.zoom));
        let anchor = anchor.unwrap_or(self.canvas.center());
        self.origin = anchor + (self.origin - anchor) * (zoom / self.zoom);
        (self.zoom, self.mode) = (zoom, ViewMode::Free);
    }
}

/// The view in whole screen pixels from the canvas's corner, worked out once for many boxes.
#[derive(Clone, Copy)]
pub struct Placement {
    pub canvas: Rect,
    corner: Pos2,
    pixels_per_point: f32,
    origin: [i64; 2],
    /// In parts of `ONE`, since whole numbers are rounded several times as fast.
    zoom: i64,
}

const FRACTION_BITS: u32 = 24;
const ONE: i64 = 1 << FRACTION_BITS;

impl Placement {
    /// At least a pixel each way. An edge that is far out of sight is brought nearer.
    #[inline]
    pub fn pixels_from_texture(&self, rect: Rect) -> Rect {
        const BEYOND: i64 = 64;
        let place = |at: i32, origin: i64, length: i32| {
            let pixel = origin + ((i64::from(at) * self.zoom + ONE / 2) >> FRACTION_BITS);
            pixel.max(-BEYOND).min(i64::from(length) + BEYOND) as i32
        };
        let ([left, top], Rect { width, height, .. }) = (self.origin, self.canvas);
        let (x, right) = (place(rect.x, left, width), place(rect.right(), left, width));
        let (y, bottom) = (place(rect.y, top, height), place(rect.bottom(), top, height));
        Rect::new(x, y, (right - x).max(1), (bottom - y).max(1))
    }

    /// The same for a tiny box, in half the time. `None` unless it is wholly in sight.
    #[inline]
    pub fn dot_from_texture(&self, rect: Rect) -> Option<Rect> {
        let scaled = |length: i32| (i64::from(length) * self.zoom + ONE / 2) >> FRACTION_BITS;
        let (x, y) = (self.origin[0] + scaled(rect.x), self.origin[1] + scaled(rect.y));
        let (width, height) = (scaled(rect.width).max(1), scaled(rect.height).max(1));
        let fits = x + width <= self.canvas.width.into() && y + height <= self.canvas.height.into();
        (fits && x >= 0 && y >= 0)
            .then(|| Rect::new(x as i32, y as i32, width as i32, height as i32))
    }

    #[inline]
    pub fn screen_from_pixels(&self, pixels: Rect) -> egui::Rect {
        let corner = |x, y| self.corner + vec2(x as f32, y as f32) / self.pixels_per_point;
        egui::Rect::from_min_max(
            corner(pixels.x, pixels.y),
            corner(pixels.right(), pixels.bottom()),
        )
    }

    /// The pixel of the texture that a screen pixel shows.
    pub fn texture_from_pixel(&self, x: i32, y: i32) -> [i32; 2] {
        let place = |at: i32, origin: i64| ((i64::from(at) - origin) * ONE).div_euclid(self.zoom);
        [place(x, self.origin[0]) as i32, place(y, self.origin[1]) as i32]
    }

    /// So many points as whole pixels, and at least one.
    pub fn pixels(&self, points: f32) -> i32 {
        (points * self.pixels_per_point).round().max(1.0) as i32
    }
}

pub fn point_at([x, y]: [i32; 2]) -> Pos2 {
    pos2(x as f32, y as f32)
}

/// The pixel that holds a point of the texture.
pub fn pixel_at(point: Pos2) -> [i32; 2] {
    [point.x.floor() as i32, point.y.floor() as i32]
}
