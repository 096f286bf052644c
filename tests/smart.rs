//! What `smart` gets right, as rates over generated sheets of many sizes and colours.

use crate::support::painting::{CLEAR, Colour, Painting, radius};
use crate::support::rect;
use crate::support::sheets::assert_art_found;
use atlasbox::{Fit, Method, Rect, Settings, Texture, detect};
use fastrand::Rng;

const KEYS: [Colour; 4] = [[255; 4], [0, 0, 0, 255], [255, 0, 255, 255], [0, 255, 0, 255]];
const SEEDS: u64 = 30;

fn boxes(painting: &Painting, method: Method) -> Vec<Rect> {
    let mut settings = Settings::default();
    settings.method = method;
    settings.fit = Fit::Art;
    detect(&painting.texture(), &settings).unwrap().iter().map(|found| found.rect).collect()
}

fn colour(random: &mut Rng) -> Colour {
    [random.u8(70..190), random.u8(70..190), random.u8(70..190), 255]
}

fn inset(area: Rect, by: i32) -> Rect {
    rect([area.x + by, area.y + by, area.width - 2 * by, area.height - 2 * by])
}

/// Icons of unlike sizes along the top of a sheet, so that it is no grid.
fn icon_row(random: &mut Rng, gap: i32) -> Vec<Rect> {
    let mut x = 9;
    let icon = |n: i32| {
        let place = rect([x, 9, random.i32(20..30) + n % 3 * 17, random.i32(24..50)]);
        x = place.right() + gap;
        place
    };
    (0..6).map(icon).collect()
}

#[test]
fn a_box_that_grows_does_not_swallow_its_neighbours() {
    assert_art_found(SEEDS, 0, |random| {
        let (side, thickness) = (random.i32(70..160), random.i32(4..9));
        let mut painting = Painting::new(300, 200, CLEAR);
        let corner = rect([2, 2, side, side]);
        let paint = colour(random);
        painting.paint(corner, |x, y| (x.min(y) < thickness).then_some(paint));
        let neighbours = [
            rect([side - 12, 20, 44, 21]),
            rect([side + 10, 45, 60, 30]),
            rect([30, side - 10, 25, 37]),
        ];
        neighbours.iter().for_each(|&place| painting.picture(place, random.u64(..)));
        assert!(boxes(&painting, Method::Merge).len() < 4);
        (painting, [&[corner][..], &neighbours].concat())
    });
}

#[test]
fn solid_sprites_of_uneven_sizes_in_rows_come_back_exactly() {
    assert_art_found(120, 0, |random| {
        let (gap, largest) = (random.i32(1..5), random.i32(14..70));
        let (mut painting, mut sprites) = (Painting::new(256, 4 * (largest + gap), CLEAR), vec![]);
        let (style, mut top) = (random.u8(..3), random.i32(0..=gap));
        for _ in 0..random.u8(1..=4) {
            let mut left = random.i32(0..=gap);
            while left + largest <= 256 {
                let sprite = rect([left, top, random.i32(6..largest), random.i32(6..largest)]);
                match style {
                    0 => painting.fill(sprite, colour(random)),
                    1 => painting.icon(sprite, random.u64(..)),
                    _ => painting.picture(sprite, random.u64(..)),
                }
                sprites.push(sprite);
                left = sprite.right() + gap;
            }
            top = sprites.iter().map(|sprite| sprite.bottom()).max().unwrap() + gap;
        }
        (painting, sprites)
    });
}

#[test]
fn parts_inside_an_icon_belong_to_it() {
    assert_art_found(SEEDS, 0, |random| {
        let (mut painting, icons) = (Painting::new(330, 90, CLEAR), icon_row(random, 3));
        for &icon in &icons {
            let paint = colour(random);
            painting.paint(icon, |x, y| {
                matches!(radius(icon, x, y), ..0.4 | 0.8..=1.0).then_some(paint)
            });
        }
        (painting, icons)
    });
}

#[test]
fn icons_joined_by_their_glows_are_separated_and_keep_them() {
    assert_art_found(SEEDS, 1, |random| {
        let (reach, strongest) = (random.i32(3..7), random.i32(50..120));
        let (mut painting, icons) = (Painting::new(400, 90, CLEAR), icon_row(random, 2 * reach));
        for depth in (1..=reach).rev() {
            let alpha = (strongest * (reach + 1 - depth) / reach) as u8;
            icons.iter().for_each(|&icon| painting.fill(inset(icon, -depth), [0, 0, 0, alpha]));
        }
        icons.iter().for_each(|&icon| painting.picture(icon, random.u64(..)));
        assert_eq!(boxes(&painting, Method::Merge).len(), 1);
        (painting, icons.iter().map(|&icon| inset(icon, -reach)).collect())
    });
}

#[test]
fn a_nearly_invisible_tint_joins_nothing() {
    assert_art_found(SEEDS, 0, |random| {
        let (mut painting, icons) =
            (Painting::new(330, 90, [9, 9, 9, random.u8(1..12)]), icon_row(random, 4));
        icons.iter().for_each(|&icon| painting.icon(icon, random.u64(..)));
        (painting, icons)
    });
}

#[test]
fn a_crosshair_a_word_and_sparks_are_one_icon_each_while_icons_a_pixel_apart_are_not() {
    assert_art_found(SEEDS, 0, |random| {
        let (mut painting, mut icons) = (Painting::new(330, 170, CLEAR), icon_row(random, 1));
        icons.iter().for_each(|&icon| painting.picture(icon, random.u64(..)));
        let (paint, arm, hole) = (colour(random), random.i32(5..14), random.i32(2..5));
        let crosshair = rect([10, 90, 2 * (arm + hole + 1), 2 * (arm + hole + 1)]);
        let from_middle = |at: i32| (2 * at + 1 - crosshair.width).abs() / 2;
        painting.paint(crosshair, |x, y| {
            let (x, y) = (from_middle(x), from_middle(y));
            (x.min(y) == 0 && x.max(y) > hole).then_some(paint)
        });

        let (letters, size) = (random.i32(2..6), random.i32(7..13));
        let word = rect([90, 100, letters * (size + 2) - 2, size + 3]);
        painting.paint(word, |x, y| {
            let x = x % (size + 2);
            (x < size && (x < 2 || y < 2)).then_some(paint)
        });

        let body = rect([220, 100, random.i32(36..50), 40]);
        painting.icon(body, random.u64(..));
        let sparks = [rect([body.right() + 1, 104, 3, 3]), rect([225, 94, 4, 4])];
        sparks.iter().for_each(|&spark| painting.icon(spark, 1));
        icons.extend([crosshair, word, sparks.into_iter().fold(body, Rect::union)]);
        (painting, icons)
    });
}

#[test]
fn stray_specks_make_no_box() {
    assert_art_found(SEEDS, 0, |random| {
        let (mut painting, icons) = (Painting::new(330, 150, CLEAR), icon_row(random, 5));
        icons.iter().for_each(|&icon| painting.icon(icon, random.u64(..)));
        for n in 0..12 {
            painting.fill(
                rect([25 * n + random.i32(0..9), random.i32(80..140), random.i32(1..3), 1]),
                colour(random),
            );
        }
        (painting, icons)
    });
}

#[test]
fn a_row_of_buttons_or_tiles_with_no_gap_is_cut() {
    assert_art_found(SEEDS, 0, |random| {
        let (mut painting, mut icons) = (Painting::new(340, 130, CLEAR), icon_row(random, 2));
        icons.iter().for_each(|&icon| painting.icon(icon, random.u64(..)));
        let (side, is_framed, paint) = (random.i32(16..44), random.bool(), colour(random));
        for tile in (0..random.i32(3..8)).map(|n| rect([7 + n * side, 75, side, side])) {
            if is_framed {
                painting.fill(tile, [20, 20, 30, 255]);
                painting.fill(inset(tile, 1), paint);
                painting.icon(inset(tile, side / 3), random.u64(..));
            } else {
                painting.picture(tile, random.u64(..));
            }
            icons.push(tile);
        }
        (painting, icons)
    });
}

/// A sheet's size and its used cells. The pitch need not be whole, and the last cells are unused.
fn grid(random: &mut Rng, margin: i32) -> ([i32; 2], Vec<Rect>) {
    let (columns, rows, pitch) = (random.i32(3..8), random.i32(3..6), 24.0 + 50.0 * random.f32());
    let size = [columns, rows].map(|count| (count as f32 * pitch) as i32);
    let at = |index: i32, count: i32, length: i32| margin + (index * length + count / 2) / count;
    let cells = (0..columns * rows - random.i32(0..columns)).map(|n| {
        let [x, right] = [0, 1].map(|step| at(n % columns + step, columns, size[0]));
        let [y, bottom] = [0, 1].map(|step| at(n / columns + step, rows, size[1]));
        rect([x, y, right - x, bottom - y])
    });
    (size.map(|length| length + 2 * margin), cells.collect())
}

#[test]
fn an_opaque_grid_with_no_gaps_is_inferred() {
    assert_art_found(SEEDS, 1, |random| {
        let margin = [0, 0, 3, 8][random.usize(..4)];
        let ([width, height], cells) = grid(random, margin);
        let mut painting =
            Painting::new(width, height, [CLEAR, KEYS[0], KEYS[1]][random.usize(..3)]);
        cells.iter().for_each(|&cell| painting.picture(cell, random.u64(..)));
        (painting, cells)
    });
}

#[test]
fn an_opaque_grid_with_no_seams_is_inferred_from_its_rhythm() {
    assert_art_found(SEEDS, 1, |random| {
        let (pitch, [columns, rows]) = (random.i32(28..70), [random.i32(4..8), random.i32(4..7)]);
        let cells = Vec::from_iter(
            (0..columns * rows)
                .map(|n| rect([n % columns * pitch, n / columns * pitch, pitch, pitch])),
        );
        let whole = rect([0, 0, columns * pitch, rows * pitch]);
        let mut painting = Painting::new(whole.width, whole.height, CLEAR);
        painting.picture(whole, random.u64(..));
        cells.iter().for_each(|&cell| painting.icon(inset(cell, random.i32(3..6)), random.u64(..)));
        (painting, cells)
    });
}

#[test]
fn a_grid_of_touching_round_icons_is_inferred() {
    assert_art_found(SEEDS, 1, |random| {
        let ([width, height], cells) = grid(random, 0);
        let mut painting = Painting::new(width, height, CLEAR);
        cells.iter().for_each(|&cell| painting.icon(cell, random.u64(..)));
        (painting, cells)
    });
}

#[test]
fn guide_lines_part_the_cells_and_get_no_box() {
    assert_art_found(SEEDS, 0, |random| {
        let (([width, height], cells), is_opaque) = (grid(random, 1), random.bool());
        let mut painting = Painting::new(width, height, CLEAR);
        let icons =
            Vec::from_iter(cells.iter().map(|&cell| inset(cell, if is_opaque { 1 } else { 3 })));
        let columns = cells
            .iter()
            .filter(|cell| cell.y == cells[0].y)
            .map(|cell| rect([cell.right() - 1, 0, 2, height]));
        let rows = cells.iter().map(|cell| rect([0, cell.bottom() - 1, width, 2]));
        for line in columns.chain(rows).chain([rect([0, 0, 2, height]), rect([0, 0, width, 2])]) {
            painting.fill(line, [255, 0, 255, 255]);
        }
        for &icon in &icons {
            if is_opaque {
                painting.picture(icon, random.u64(..))
            } else {
                painting.icon(icon, random.u64(..))
            }
        }
        (painting, icons)
    });
}

#[test]
fn an_opaque_background_may_be_noisy_and_may_recur_inside_the_icons() {
    assert_art_found(SEEDS, 2, |random| {
        let key = KEYS[random.usize(..KEYS.len())];
        let (mut painting, icons) = (Painting::new(380, 120, key), icon_row(random, 12));
        for &icon in &icons {
            painting.icon(icon, random.u64(..));
            painting.paint(icon, |x, y| (radius(icon, x, y) < 0.5).then_some(key));
        }
        (if random.bool() { painting.through_jpeg(random.u8(70..95)) } else { painting }, icons)
    });
}

#[test]
fn one_large_picture_stays_one_box() {
    assert_art_found(SEEDS, 0, |random| {
        let whole = rect([0, 0, random.i32(100..400), random.i32(100..300)]);
        let mut painting = Painting::new(whole.width, whole.height, CLEAR);
        painting.picture(whole, random.u64(..));
        if random.bool() {
            painting.fill(Rect { height: whole.height / 2, ..whole }, [140, 190, 250, 255]);
        }
        for _ in 0..random.usize(..6) {
            painting.icon(
                rect([random.i32(0..whole.width - 30), random.i32(20..whole.height - 25), 30, 25]),
                random.u64(..),
            );
        }
        (painting, vec![whole])
    });
}

#[test]
fn a_window_with_slots_is_one_image() {
    assert_art_found(SEEDS, 0, |random| {
        let (slot, [columns, rows]) = (random.i32(20..34), [random.i32(3..6), random.i32(2..5)]);
        let window = rect([6, 6, columns * (slot + 3) + 11, rows * (slot + 3) + 31]);
        let mut painting = Painting::new(260, 190, CLEAR);
        painting.fill(window, [20, 20, 30, 255]);
        painting.fill(inset(window, 2), colour(random));
        painting.fill(rect([8, 8, window.width - 4, 16]), colour(random));
        for n in 0..columns * rows {
            let place = [13 + n % columns * (slot + 3), 33 + n / columns * (slot + 3), slot, slot];
            painting.fill(rect(place), [45, 45, 60, 255]);
        }
        let icons =
            [0, 1, 2].map(|n| rect([214, 8 + 50 * n, random.i32(20..36), random.i32(20..36)]));
        icons.iter().for_each(|&icon| painting.icon(icon, random.u64(..)));
        (painting, [&[window][..], &icons].concat())
    });
}

#[test]
fn a_faint_haze_is_not_art() {
    assert_art_found(SEEDS, 0, |random| {
        let (mut painting, icons) = (Painting::new(330, 90, CLEAR), icon_row(random, 6));
        let most = random.i32(20..34);
        painting.paint(rect([0, 0, 330, 90]), |x, y| {
            Some([99, 99, 99, ((x / 4 + y / 3) % most) as u8])
        });
        icons.iter().for_each(|&icon| painting.icon(icon, random.u64(..)));
        (painting, icons)
    });
}

#[test]
fn the_samples_buttons_get_a_box_each() {
    let found = boxes(&Painting::of_file("assets/sample.png".as_ref()), Method::Smart);
    let within = |area: Rect| {
        Vec::from_iter(found.iter().copied().filter(|it| it.intersection(area).is_some()))
    };
    let touching = [140, 176, 212, 248].map(|x| rect([x, 232, 36, 36]));
    assert_eq!(within(rect([140, 232, 144, 36])), touching);
    for top in [93, 133, 173] {
        let body = rect([185, top, 126, 34]);
        let [button] = within(body)[..] else { panic!("{:?}", within(body)) };
        assert!(button.intersection(body) == Some(body) && button.height < 46, "{button:?}");
    }
}

#[test]
fn the_result_does_not_depend_on_the_number_of_threads() {
    let sample = Painting::of_file("assets/sample.png".as_ref());
    let mut sheet = Painting::new(1600, 1100, CLEAR);
    image::imageops::tile(&mut sheet.0, &sample.0);
    let [one, many] = [1, 7].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| detect(&sheet.texture(), &Settings::default()).unwrap())
    });
    assert!(one.len() > 200 && one == many);
}

#[test]
fn any_small_sheet_gives_boxes_that_lie_on_it() {
    let mut random = Rng::with_seed(11);
    for _ in 0..400 {
        let (width, height) = (random.u32(1..70), random.u32(1..70));
        let (levels, stride) =
            ([0, 20, 255, 255, 255].map(|alpha| [random.u8(..), 0, 0, alpha]), random.usize(1..40));
        let (first, noise) = (random.usize(..4), random.usize(1..4));
        let pixel = |n: usize| levels[first + (n / stride + random.usize(..noise)) % (5 - first)];
        let texture = Texture::from_rgba(
            width,
            height,
            (0..(width * height) as usize).flat_map(pixel).collect(),
        )
        .unwrap();
        for method in [Method::Smart, Method::Grid] {
            let mut settings = Settings::default();
            settings.method = method;
            for found in detect(&texture, &settings).unwrap() {
                assert_eq!(
                    found.rect.intersection(rect([0, 0, width as i32, height as i32])),
                    Some(found.rect)
                );
            }
        }
    }
}
