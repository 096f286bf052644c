//! Which pixels are art, on generated sheets with each kind of background.

use crate::support::painting::{CLEAR, Colour, Painting};
use crate::support::sheets::assert_art_found;
use crate::support::{rect, sorted};
use atlasbox::{Background, Fit, Rect, Settings, detect};
use fastrand::Rng;

const BLACK: Colour = [0, 0, 0, 255];
const WHITE: Colour = [255; 4];
const KEYS: [Colour; 3] = [[255, 0, 255, 255], [0, 255, 0, 255], [0, 250, 250, 255]];
const SEEDS: u64 = 12;

/// Rows of cells, each with room for a sprite.
struct Layout {
    whole: Rect,
    cells: Vec<Rect>,
    sprites: Vec<Rect>,
}

impl Layout {
    /// `gap` is between the cells and round them. In uneven rows they are of unlike widths.
    fn new(random: &mut Rng, gap: i32, is_even: bool) -> Self {
        let (side, columns, rows) = (random.i32(44..60), random.i32(4..7), random.i32(2..5));
        let pitch = side + gap;
        let mut cells = Vec::new();
        for y in (0..rows).map(|row| gap + row * pitch) {
            let mut shift =
                |column| if is_even || column % columns == 0 { 0 } else { random.i32(-6..=6) };
            let starts =
                Vec::from_iter((0..=columns).map(|column| gap + column * pitch + shift(column)));
            cells.extend(starts.windows(2).map(|x| rect([x[0], y, x[1] - x[0] - gap, side])));
        }
        let sprite = |cell: &Rect| {
            let [left, top, right, bottom] = [(); 4].map(|()| random.i32(4..9));
            rect([cell.x + left, cell.y + top, cell.width - left - right, side - top - bottom])
        };
        let sprites = cells.iter().map(sprite).collect();
        Self { whole: rect([0, 0, gap + columns * pitch, gap + rows * pitch]), cells, sprites }
    }

    fn blank(&self, colour: Colour) -> Painting {
        Painting::new(self.whole.width, self.whole.height, colour)
    }

    fn with_sprites(self, mut painting: Painting) -> (Painting, Vec<Rect>) {
        (0..).zip(&self.sprites).for_each(|(seed, &sprite)| painting.icon(sprite, seed));
        (painting, self.sprites)
    }
}

fn key(random: &mut Rng) -> Colour {
    KEYS[random.usize(..KEYS.len())]
}

fn boxes(painting: &Painting, change: impl Fn(&mut Settings)) -> Vec<Rect> {
    let mut settings = Settings::default();
    settings.fit = Fit::Art;
    change(&mut settings);
    sorted(detect(&painting.texture(), &settings).unwrap().iter().map(|found| found.rect))
}

#[test]
fn a_colour_round_clear_cells_is_not_art() {
    assert_art_found(SEEDS, 0, |random| {
        let (gap, is_even) = (random.i32(3..10), random.bool());
        let layout = Layout::new(random, gap, is_even);
        let mut painting = layout.blank(key(random));
        layout.cells.iter().for_each(|&cell| painting.fill(cell, CLEAR));
        layout.with_sprites(painting)
    });
}

#[test]
fn a_key_colour_is_found_beside_a_few_clear_pixels() {
    assert_art_found(SEEDS, 0, |random| {
        let layout = Layout::new(random, 2, false);
        let mut painting = layout.blank(key(random));
        painting.fill(rect([random.i32(0..90), 0, random.i32(1..9), 2]), CLEAR);
        layout.with_sprites(painting)
    });
}

#[test]
fn a_key_colour_is_found_inside_opaque_or_clear_padding() {
    assert_art_found(SEEDS, 0, |random| {
        let layout = Layout::new(random, 2, false);
        let padding = [BLACK, WHITE, CLEAR][random.usize(..3)];
        let (width, height) =
            (layout.whole.width + random.i32(0..150), layout.whole.height + random.i32(5..150));
        let mut painting = Painting::new(width, height, padding);
        painting.fill(layout.whole, key(random));
        layout.with_sprites(painting)
    });
}

#[test]
fn a_painted_checkerboard_is_not_art_even_if_it_was_scaled() {
    assert_art_found(SEEDS, 0, |random| {
        let layout = Layout::new(random, 2, false);
        let (half_pixels, shift) = (random.i32(8..33), random.i32(0..16));
        let square = |at: i32| 2 * (at + shift) / half_pixels;
        let colours =
            [[WHITE, [225, 225, 225, 255]], [BLACK, [30, 30, 30, 255]]][random.usize(..2)];
        let mut painting = layout.blank(WHITE);
        painting.paint(layout.whole, |x, y| Some(colours[(square(x) + square(y)) as usize % 2]));
        layout.with_sprites(painting)
    });
}

#[test]
fn a_gradient_or_a_vignette_is_not_art() {
    assert_art_found(SEEDS, 0, |random| {
        let layout = Layout::new(random, 10, false);
        let [across, down, round] = [(); 3].map(|()| random.f32() * 60.0);
        let mut painting = layout.blank(BLACK);
        painting.paint(layout.whole, |x, y| {
            let (x, y) =
                (x as f32 / layout.whole.width as f32, y as f32 / layout.whole.height as f32);
            let shade =
                across * x + down * y + 2.0 * round * ((x - 0.5).powi(2) + (y - 0.5).powi(2));
            Some([10, (250.0 - shade) as u8, (shade / 8.0) as u8, 255])
        });
        layout.with_sprites(painting)
    });
}

#[test]
fn jpeg_noise_joins_nothing() {
    assert_art_found(SEEDS, 2, |random| {
        let layout = Layout::new(random, 0, true);
        let blank = layout.blank([BLACK, WHITE, key(random)][random.usize(..3)]);
        let (painting, sprites) = layout.with_sprites(blank);
        (painting.through_jpeg(random.u8(65..95)), sprites)
    });
}

#[test]
fn ruled_lines_are_not_art_on_a_clear_or_a_coloured_sheet() {
    assert_art_found(SEEDS, 0, |random| {
        let (thickness, is_even) = (random.i32(1..4), random.bool());
        let layout = Layout::new(random, thickness, is_even);
        let ground = [CLEAR, WHITE, key(random)][random.usize(..3)];
        let mut painting = layout.blank(BLACK);
        layout.cells.iter().for_each(|&cell| painting.fill(cell, ground));
        layout.with_sprites(painting)
    });
}

#[test]
fn dashed_lines_are_not_art() {
    assert_art_found(SEEDS, 0, |random| {
        let layout = Layout::new(random, 1, true);
        let (dash, gap) = (random.i32(1..8), random.i32(1..6));
        let ground = [CLEAR, WHITE][random.usize(..2)];
        let mut painting = layout.blank(ground);
        let dashes = |x, y| ((x + y) % (dash + gap) < dash).then_some(BLACK);
        for cell in layout.cells.iter().filter(|cell| cell.x > 1 && cell.y > 1) {
            painting.paint(Rect { x: cell.x - 1, width: 1, ..layout.whole }, dashes);
            painting.paint(Rect { y: cell.y - 1, height: 1, ..layout.whole }, dashes);
        }
        layout.with_sprites(painting)
    });
}

#[test]
fn lines_may_rule_only_a_part_of_a_sheet() {
    assert_art_found(SEEDS, 0, |random| {
        let mut layout = Layout::new(random, 1, true);
        let mut painting = Painting::new(layout.whole.width + 200, layout.whole.height + 90, CLEAR);
        painting.fill(layout.whole, key(random));
        layout.cells.iter().for_each(|&cell| painting.fill(cell, CLEAR));
        layout.sprites.push(rect([layout.whole.width + 30, 20, 120, 90]));
        layout.with_sprites(painting)
    });
}

#[test]
fn a_flat_panel_on_a_clear_sheet_is_art() {
    assert_art_found(SEEDS, 0, |random| {
        let layout = Layout::new(random, 4, false);
        let (panel, icon) = (layout.whole, rect([layout.whole.width + 20, 10, 60, 50]));
        let mut painting = Painting::new(panel.width + 100, panel.height + 10, CLEAR);
        painting.fill(panel, WHITE);
        painting.icon(icon, 1);
        layout.sprites.iter().step_by(5).for_each(|&sprite| painting.icon(sprite, 2));
        (painting, vec![panel, icon])
    });
}

#[test]
fn an_area_has_the_background_of_the_whole_texture() {
    let layout = Layout::new(&mut Rng::with_seed(1), 1, true);
    let mut painting = layout.blank(BLACK);
    layout.cells.iter().for_each(|&cell| painting.fill(cell, WHITE));
    let (painting, sprites) = layout.with_sprites(painting);
    let area = sprites[1].union(sprites[2]);
    assert_eq!(
        boxes(&painting, |settings| settings.area = Some(area)),
        sorted([sprites[1], sprites[2]])
    );
}

#[test]
fn a_background_that_is_given_is_the_only_one() {
    let layout = Layout::new(&mut Rng::with_seed(1), 2, false);
    let mut painting = Painting::new(layout.whole.width + 50, layout.whole.height + 50, BLACK);
    painting.fill(layout.whole, KEYS[0]);
    let (whole, (painting, _)) = (layout.whole, layout.with_sprites(painting));
    let found = boxes(&painting, |settings| settings.background = Background::Colour([0; 3]));
    assert_eq!(found.into_iter().reduce(Rect::union), Some(whole));
}

#[test]
fn a_box_takes_the_faint_end_of_its_shadow_unless_alpha_is_given() {
    let (icon, shaded) = (rect([20, 20, 30, 30]), rect([20, 20, 33, 33]));
    let mut painting = Painting::new(80, 80, CLEAR);
    for (side, alpha) in [(33, 3), (32, 7), (31, 12)] {
        painting.fill(rect([20, 20, side, side]), [0, 0, 0, alpha]);
    }
    painting.picture(icon, 1);
    assert_eq!(boxes(&painting, |_| {}), [shaded]);
    assert_eq!(boxes(&painting, |settings| settings.alpha = Some(15)), [icon]);
}

#[test]
fn a_noisy_frame_round_ruled_cells_closes_the_outer_ones() {
    assert_art_found(SEEDS, 0, |random| {
        let layout = Layout::new(random, 1, false);
        let mut painting = layout.blank(BLACK);
        let mut grain = |level: u8| Some([level + random.u8(..9), level, level, 255]);
        painting.paint(layout.whole, |_, _| grain(0));
        layout.cells.iter().for_each(|&cell| painting.paint(cell, |_, _| grain(230)));
        layout.with_sprites(painting)
    });
}
