use crate::support::literal::literal_merge;
use crate::support::painting::{BLUE, CLEAR, Painting};
use crate::support::{rect, sorted};
use atlasbox::{Background, Cells, Grid, Method, Rect, Settings, detect, merge_boxes};

fn boxes(painting: &Painting, method: Method, change: impl FnOnce(&mut Settings)) -> Vec<Rect> {
    let mut settings = Settings::default();
    settings.method = method;
    change(&mut settings);
    detect(&painting.texture(), &settings).unwrap().iter().map(|found| found.rect).collect()
}

#[test]
fn both_paths_give_the_literal_algorithms_boxes() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1500 {
        let (width, height) = (random.i32(1..150), random.i32(1..24));
        let density = random.f32().powi(2) * 0.4;
        let mut painting = Painting::new(width, height, CLEAR);
        painting
            .paint(Rect::new(0, 0, width, height), |_, _| (random.f32() < density).then_some(BLUE));
        let is_set = |x: i32, y: i32| painting.0.get_pixel(x as u32, y as u32)[3] > 0;

        let area = Rect::new(-7, 1000, width, height);
        let shifted = |x, y| is_set(x - area.x, y - area.y);
        assert_eq!(merge_boxes(area, shifted), literal_merge(area, shifted));

        let tuned =
            boxes(&painting, Method::Merge, |settings| settings.background = Background::None);
        assert_eq!(sorted(tuned), sorted(literal_merge(Rect::new(0, 0, width, height), is_set)));
    }
}

#[test]
fn a_sheet_large_enough_for_threads_gives_the_same_boxes() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut block =
        || rect([random.i32(0..1400), random.i32(0..1400), random.i32(1..60), random.i32(1..60)]);
    let painting = Painting::of_blocks(1500, 1500, &[(); 200].map(|()| block()));
    let is_set = |x: i32, y: i32| painting.0.get_pixel(x as u32, y as u32)[3] > 0;
    let expected = literal_merge(Rect::new(0, 0, 1500, 1500), is_set);
    assert_eq!(sorted(boxes(&painting, Method::Merge, |_| {})), sorted(expected));
}

#[test]
fn merge_absorbs_a_dot_in_a_ring_and_islands_does_not() {
    let mut painting = Painting::of_blocks(12, 12, &[rect([1, 1, 9, 9])]);
    painting.fill(rect([2, 2, 7, 7]), CLEAR);
    painting.fill(rect([5, 5, 1, 1]), BLUE);
    assert_eq!(boxes(&painting, Method::Merge, |_| {}), [rect([1, 1, 9, 9])]);
    assert_eq!(boxes(&painting, Method::Islands, |_| {}), [rect([1, 1, 9, 9]), rect([5, 5, 1, 1])]);
}

#[test]
fn an_empty_area_has_no_boxes() {
    assert_eq!(merge_boxes(rect([0, 0, -3, 5]), |_, _| true), []);
}

#[test]
fn the_settings_join_drop_and_confine() {
    let [a, b, speck] = [[1, 1, 6, 6], [9, 1, 6, 6], [25, 3, 2, 2]].map(rect);
    let painting = Painting::of_blocks(30, 8, &[a, b, speck]);
    for method in [Method::Merge, Method::Islands] {
        assert_eq!(boxes(&painting, method, |settings| settings.gap = Some(1)), [a, b, speck]);
        assert_eq!(
            boxes(&painting, method, |settings| settings.gap = Some(2)),
            [a.union(b), speck]
        );
        assert_eq!(boxes(&painting, method, |settings| settings.min_size = Some(3)), [a, b]);
        let area = Some(rect([8, 0, 4, 99]));
        assert_eq!(boxes(&painting, method, |settings| settings.area = area), [rect([9, 1, 3, 6])]);
    }
}

#[test]
fn the_background_of_an_opaque_sheet_is_its_borders_colour() {
    let [icon, stain] = [[0, 0, 5, 5], [10, 3, 4, 4]].map(rect);
    let mut painting = Painting::new(20, 10, [255, 0, 255, 255]);
    painting.fill(icon, BLUE);
    painting.fill(stain, [250, 4, 255, 255]);
    assert_eq!(boxes(&painting, Method::Merge, |_| {}), [icon, stain]);
    assert_eq!(boxes(&painting, Method::Merge, |settings| settings.tolerance = Some(5)), [icon]);
    let whole = boxes(&painting, Method::Merge, |settings| settings.background = Background::None);
    assert_eq!(whole, [rect([0, 0, 20, 10])]);
}

#[test]
fn a_grid_skips_empty_cells_and_is_guessed_if_not_given() {
    let cells = [[2, 2, 20, 20], [23, 2, 20, 20], [44, 2, 20, 20], [2, 23, 20, 20]].map(rect);
    let painting = Painting::of_blocks(66, 45, &cells);
    for kind in [Cells::Size([20, 20]), Cells::Count([3, 2])] {
        let mut grid = Grid::new(kind);
        (grid.margin, grid.spacing) = ([2, 2], [1, 1]);
        assert_eq!(boxes(&painting, Method::Grid, |settings| settings.grid = Some(grid)), cells);
    }

    let cells = Vec::from_iter((0..10).map(|n| rect([n % 4 * 24, n / 4 * 24, 24, 24])));
    let mut painting = Painting::new(96, 96, CLEAR);
    cells.iter().for_each(|cell| painting.icon(rect([cell.x + 2, cell.y + 2, 20, 20]), 1));
    assert_eq!(boxes(&painting, Method::Grid, |_| {}), cells);
}
