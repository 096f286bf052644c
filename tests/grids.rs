//! Whole cells and the guessed grid, on generated sheets.

use crate::support::painting::{BLUE, CLEAR, Colour, Painting};
use crate::support::{Folder, rect, sorted};
use atlasbox::{Detected, Fit, Method, Rect, Settings, detect};
use fastrand::Rng;

const BLACK: Colour = [0, 0, 0, 255];
const SEEDS: u64 = 12;

/// The cells of a grid, row by row, and the blank sheet that they fill.
fn grid(
    [width, height]: [i32; 2],
    [columns, rows]: [i32; 2],
    [margin, spacing]: [i32; 2],
) -> (Painting, Vec<Rect>) {
    let start = |index: i32, side: i32| margin + index * (side + spacing);
    let cell = |n| rect([start(n % columns, width), start(n / columns, height), width, height]);
    let length = |count, side| start(count, side) - spacing + margin;
    let blank = Painting::new(length(columns, width), length(rows, height), CLEAR);
    (blank, (0..columns * rows).map(cell).collect())
}

fn any_grid(random: &mut Rng, frame: [i32; 2]) -> (Painting, Vec<Rect>) {
    let size = [[24, 24], [32, 32], [32, 48], [48, 48], [64, 40]][random.usize(..5)];
    grid(size, [random.i32(4..8), random.i32(3..6)], frame)
}

/// Paints a figure of changing size that stands near the bottom of each cell, and gives its box.
fn figures(random: &mut Rng, painting: &mut Painting, cells: &[Rect]) -> Vec<Rect> {
    let figure = |cell: &Rect| {
        let [left, top, right] = [(); 3].map(|()| random.i32(3..7));
        let (width, height) = (cell.width - left - right, cell.height - top - 2);
        let figure = rect([cell.x + left, cell.y + top, width, height]);
        painting.icon(figure, random.u64(..));
        figure
    };
    cells.iter().map(figure).collect()
}

fn found(painting: &Painting, method: Method, fit: Fit) -> Vec<Detected> {
    let mut settings = Settings::default();
    (settings.method, settings.fit) = (method, fit);
    detect(&painting.texture(), &settings).unwrap()
}

fn boxes(painting: &Painting, method: Method, fit: Fit) -> Vec<Rect> {
    sorted(found(painting, method, fit).iter().map(|found| found.rect))
}

/// `paint` gives a sheet and its cells, which both `smart` and `grid` must find nine times in ten.
#[track_caller]
fn assert_cells(paint: impl Fn(&mut Rng) -> (Painting, Vec<Rect>)) {
    for method in [Method::Smart, Method::Grid] {
        let is_wrong = |&seed: &u64| {
            let (painting, cells) = paint(&mut Rng::with_seed(seed));
            boxes(&painting, method, Fit::Auto) != sorted(cells)
        };
        let wrong = Vec::from_iter((0..3 * SEEDS).filter(is_wrong));
        assert!(wrong.len() as u64 * 10 <= 3 * SEEDS, "{method:?}, seeds {wrong:?}");
    }
}

#[test]
fn frames_get_whole_cells_and_blank_cells_get_none() {
    assert_cells(|random| {
        let (mut painting, mut cells) = any_grid(random, [0, 0]);
        cells.retain(|_| random.u8(..6) > 0);
        figures(random, &mut painting, &cells);
        (painting, cells)
    });
}

#[test]
fn a_strip_of_a_few_frames_gets_whole_cells() {
    assert_cells(|random| {
        let (side, count) = (8 * random.i32(3..8), random.i32(4..9));
        let counts = if random.bool() { [count, 1] } else { [1, count] };
        let (mut painting, cells) = grid([side, side], counts, [0, 0]);
        figures(random, &mut painting, &cells);
        (painting, cells)
    });
}

#[test]
fn a_grid_need_not_fill_a_padded_texture() {
    assert_cells(|random| {
        let (_, cells) = grid([24, 24], [random.i32(6..11), random.i32(3..6)], [0, 0]);
        let mut painting = Painting::new(256, 128, CLEAR);
        figures(random, &mut painting, &cells);
        (painting, cells)
    });
}

#[test]
fn margin_and_spacing_stay_outside_the_cells() {
    assert_cells(|random| {
        let frame = [[1, 1], [2, 2], [0, 1], [0, 5], [1, 2]][random.usize(..5)];
        let (mut painting, cells) = any_grid(random, frame);
        cells.iter().for_each(|&cell| painting.picture(cell, random.u64(..)));
        (painting, cells)
    });
}

#[test]
fn guide_lines_stay_outside_the_cells() {
    assert_cells(|random| {
        let thickness = random.i32(1..3);
        let (blank, cells) = any_grid(random, [thickness; 2]);
        let mut painting = Painting::new(blank.0.width() as i32, blank.0.height() as i32, BLACK);
        let ground = [CLEAR, [255; 4]][random.usize(..2)];
        cells.iter().for_each(|&cell| painting.fill(cell, ground));
        figures(random, &mut painting, &cells);
        (painting, cells)
    });
}

#[test]
fn a_last_row_that_the_edge_cuts_is_kept() {
    assert_cells(|random| {
        let (mut whole, cells) = grid([24, 24], [random.i32(5..9), 5], [0, 0]);
        cells.iter().for_each(|&cell| whole.picture(cell, random.u64(..)));
        let kept = rect([0, 0, whole.0.width() as i32, 96 + random.i32(10..20)]);
        let mut painting = Painting::new(kept.width, kept.height, CLEAR);
        painting.copy(&whole, kept, [0, 0]);
        (painting, cells.iter().filter_map(|cell| cell.intersection(kept)).collect())
    });
}

#[test]
fn captions_stay_outside_the_cells() {
    for seed in 0..SEEDS {
        let random = &mut Rng::with_seed(seed);
        let (mut painting, rooms) = grid([32, 48], [6, 4], [0, 0]);
        let below = |room: &Rect| Rect { y: room.y + 14, height: 34, ..*room };
        let figures = figures(random, &mut painting, &Vec::from_iter(rooms.iter().map(below)));
        let captions = Vec::from_iter((0..4).map(|row| rect([2, 48 * row + 2, 41, 7])));
        for &caption in &captions {
            let is_letter = |x, y| x % 6 < 5 && (x % 6 % 4 == 0 || y % 6 == 0);
            painting.paint(caption, |x, y| is_letter(x, y).then_some(BLACK));
        }
        for method in [Method::Smart, Method::Grid] {
            let mut cells = boxes(&painting, method, Fit::Auto);
            cells.retain(|cell| captions.iter().all(|it| it.intersection(*cell).is_none()));
            let holds = |figure: &Rect| cells.iter().any(|cell| cell.union(*figure) == *cell);
            assert!(figures.iter().all(holds), "seed {seed}, {method:?}: {cells:?}");
            assert!(cells.iter().all(|cell| (cell.width, cell.height) == (32, cells[0].height)));
        }
    }
}

#[test]
fn cells_that_are_asked_for_join_a_frames_far_pieces() {
    let (mut painting, cells) = grid([48, 48], [6, 4], [0, 0]);
    let (broken, whole) = cells.split_last().unwrap();
    figures(&mut Rng::with_seed(1), &mut painting, whole);
    for corner in [2, 35] {
        painting.icon(rect([broken.x + corner, broken.y + corner, 11, 11]), 1);
    }
    assert_eq!(boxes(&painting, Method::Smart, Fit::Cells), cells);
}

#[test]
fn no_cell_cuts_off_what_a_figure_holds() {
    for seed in 0..SEEDS {
        let (mut painting, cells) = grid([48, 48], [6, 3], [0, 0]);
        let narrow = Vec::from_iter(cells.iter().map(|&it| Rect { x: it.x + 8, width: 32, ..it }));
        let figures = figures(&mut Rng::with_seed(seed), &mut painting, &narrow);
        let armed = figures[seed as usize % 5];
        let sword = rect([armed.x + 10, 26, cells[seed as usize % 5].right() - armed.x - 6, 3]);
        painting.fill(sword, BLACK);
        let found = boxes(&painting, Method::Smart, Fit::Auto);
        assert!(found.iter().any(|it| it.union(sword).union(armed) == *it), "seed {seed}");
    }
}

#[test]
fn fitting_to_art_stays_tight_on_a_grid() {
    let random = &mut Rng::with_seed(1);
    let (mut painting, cells) = any_grid(random, [0, 0]);
    let figures = sorted(figures(random, &mut painting, &cells));
    for method in [Method::Smart, Method::Grid] {
        assert_eq!(boxes(&painting, method, Fit::Art), figures);
    }
}

#[test]
fn shelves_of_uneven_sprites_are_no_grid() {
    for seed in 0..SEEDS {
        let random = &mut Rng::with_seed(seed);
        let mut painting = Painting::new(400, 200, CLEAR);
        for y in [3, 68, 127] {
            let mut x = 3;
            for _ in 0..6 {
                let sprite = rect([x, y, random.i32(14..56), random.i32(14..56)]);
                painting.icon(sprite, random.u64(..));
                x = sprite.right() + 4;
            }
        }
        let [either, art] = [Fit::Auto, Fit::Art].map(|fit| boxes(&painting, Method::Smart, fit));
        assert_eq!(either, art, "seed {seed}");
    }
}

#[test]
fn two_frames_get_cells_only_when_asked() {
    let (mut painting, cells) = grid([32, 32], [2, 1], [0, 0]);
    let figures = figures(&mut Rng::with_seed(1), &mut painting, &cells);
    assert_eq!(boxes(&painting, Method::Smart, Fit::Auto), sorted(figures));
    assert_eq!(boxes(&painting, Method::Smart, Fit::Cells), cells);
}

#[test]
fn a_guessed_grid_is_reported_as_the_flags_that_give_it() {
    let (mut painting, cells) = grid([32, 24], [5, 3], [2, 2]);
    (0..).zip(&cells).for_each(|(seed, &cell)| painting.picture(cell, seed));
    let folder = Folder::new();
    painting.save(folder.path("tiles.png"));
    let flags = "--cell 32x24 --margin 2x2 --spacing 2x2";
    let guessed = folder.run("detect tiles.png --format json --method grid");
    assert!(guessed.err.contains(flags), "{}", guessed.err);
    assert_eq!(guessed.rects(), cells);
    let given = folder.run(&format!("detect tiles.png --format json {flags}"));
    assert_eq!(given.err, "");
    assert_eq!(given.rects(), cells);
}

#[test]
fn a_few_icons_that_lie_anywhere_are_seldom_taken_for_a_grid() {
    let mut random = Rng::with_seed(8);
    let is_mistaken = |_: &u32| {
        let (mut painting, mut icons) = (Painting::new(240, 200, CLEAR), Vec::<Rect>::new());
        let count = random.usize(3..8);
        while icons.len() < count {
            let [x, y, width, height] = [0..180, 0..150, 16..60, 16..50].map(|it| random.i32(it));
            let room = rect([x - 4, y - 4, width + 8, height + 8]);
            if icons.iter().all(|icon| icon.intersection(room).is_none()) {
                icons.push(rect([x, y, width, height]));
            }
        }
        icons.iter().for_each(|&icon| painting.picture(icon, random.u64(..)));
        boxes(&painting, Method::Smart, Fit::Auto) != boxes(&painting, Method::Smart, Fit::Art)
    };
    let mistakes = (0..100).filter(is_mistaken).count();
    assert!(mistakes <= 1, "{mistakes} of 100");
}

#[test]
fn six_small_icons_at_random_places_never_get_cells() {
    for seed in 0..100 {
        let (random, mut icons) = (&mut Rng::with_seed(seed), Vec::<Rect>::new());
        let mut painting = Painting::new(256, 256, CLEAR);
        while icons.len() < 6 {
            let (side, x, y) = (random.i32(14..28), random.i32(0..228), random.i32(0..228));
            let room = rect([x - 6, y - 6, side + 12, side + 12]);
            if icons.iter().all(|icon| icon.intersection(room).is_none()) {
                icons.push(rect([x, y, side, side]));
            }
        }
        icons.iter().for_each(|&icon| painting.icon(icon, random.u64(..)));
        let [either, art] = [Fit::Auto, Fit::Art].map(|fit| boxes(&painting, Method::Smart, fit));
        assert_eq!(either, art, "seed {seed}");
    }
}

#[test]
fn a_thin_strip_gives_boxes_that_lie_on_it() {
    let sizes = [[291, 2], [16384, 1], [1, 16384], [1, 300], [3, 97], [1, 1]];
    for ([width, height], dash) in sizes.into_iter().flat_map(|it| [1, 7, 400].map(|n| (it, n))) {
        for ground in [CLEAR, BLACK] {
            let whole = rect([0, 0, width, height]);
            let mut painting = Painting::new(width, height, ground);
            painting.paint(whole, |x, y| ((x + y) / dash % 3 == 0).then_some(BLUE));
            let is_opaque = !painting.part(whole).contains(&CLEAR);
            for method in [Method::Smart, Method::Merge, Method::Islands, Method::Grid] {
                for fit in [Fit::Auto, Fit::Cells] {
                    let boxes = boxes(&painting, method, fit);
                    let may_be_empty = is_opaque || method == Method::Smart;
                    assert!(may_be_empty || !boxes.is_empty(), "{whole:?}, dashes of {dash}");
                    assert!(boxes.iter().all(|&it| it.intersection(whole) == Some(it)));
                }
            }
        }
    }
}
