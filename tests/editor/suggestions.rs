//! One gesture that fixes many boxes.

use super::user::{A, B, C, User, middle, moved};
use crate::support::painting::{BLUE, CLEAR, Painting};
use crate::support::{Folder, imageset, rect, set_of, shared, sorted};
use atlasbox::Rect;
use atlasbox::imageset::Origin;
use egui::Modifiers;

/// Where the copies of one thing are. They lie on no grid.
const PLACES: [[i32; 2]; 3] = [[10, 12], [131, 41], [47, 103]];

fn everywhere(parts: &[Rect]) -> Vec<Rect> {
    PLACES.iter().flat_map(|&[x, y]| parts.iter().map(move |&part| moved(part, x, y))).collect()
}

fn with_boxes_on(painting: &Painting, boxes: &[Rect]) -> User {
    let names: Vec<_> = (1..=boxes.len()).map(|number| format!("image_{number:03}")).collect();
    let images: Vec<_> = names.iter().map(String::as_str).zip(boxes.iter().copied()).collect();
    let mut user = User::in_folder(Folder::new());
    painting.save(user.folder.path("sheet.png"));
    user.folder.write("sheet.imageset", imageset(&images));
    user.drop_file("sheet.imageset");
    user
}

fn draw(user: &mut User, rect: Rect) {
    user.press("B");
    user.holding(Modifiers::ALT, |user| user.drag([rect.x, rect.y], [rect.right(), rect.bottom()]));
}

#[test]
fn more_boxes_is_previewed_and_is_one_undo_step_that_keeps_the_name() {
    let both = A.union(B);
    let mut user = User::with_boxes(&[("Both", both), ("Cheese", C)]);
    user.click(middle(A));
    user.press("X");
    assert!(user.sees("More boxes: 2 (was 1)") && user.rects() == [both, C]);
    user.press("C");
    assert!(user.sees("No change"));
    user.press("X Escape");
    assert!(!user.has_unsaved_work());
    user.press("X Enter");
    assert_eq!((user.rects(), user.image("Both").rect), (vec![B, C, A], B));
    user.press("Ctrl+Z");
    assert_eq!(user.rects(), [both, C]);
}

#[test]
fn fewer_boxes_joins_a_selected_fragment_to_the_rest_and_takes_its_name() {
    let [left, right] = [Rect { width: 15, ..A }, Rect { x: A.x + 15, width: 25, ..A }];
    let mut user = User::with_boxes(&[("image_001", left), ("Apple", right), ("Bread", B)]);
    user.click(middle(left));
    user.press("C Enter");
    assert_eq!((user.rects(), user.names()), (vec![A, B], vec!["Apple", "Bread"]));
}

#[test]
fn steps_on_the_whole_sheet_mend_detected_boxes_and_leave_hand_work() {
    let mut user = User::with_texture(&super::user::sheet());
    user.click_on("Merge");
    user.fill("Join gaps", "30");
    user.click_on("Apply");
    user.click_on("Reset Join gaps");
    user.click_on("Cancel");
    assert_eq!(user.rects(), [A.union(B), C]);
    user.press("X Enter");
    assert_eq!(sorted(user.rects()), sorted([A, B, C]));

    let mut user = User::with_boxes(&[("image_001", A.union(B))]);
    user.press("X X X");
    assert!(user.sees("No suggestion has more boxes"));
    // Presses beyond the end don't have to be taken back.
    user.press("C");
    assert!(user.sees("No suggestion has fewer boxes"));
}

#[test]
fn a_merge_is_offered_wherever_the_same_parts_lie() {
    let parts = [rect([0, 0, 30, 20]), rect([4, 26, 22, 14])];
    let mut painting = Painting::of_blocks(240, 200, &everywhere(&parts));
    // The same boxes on other art.
    let odd = parts.map(|part| moved(part, 170, 140));
    painting.paint(odd[0].union(odd[1]), |x, y| ((x + y) % 4 == 0).then_some(BLUE));
    let boxes = [everywhere(&parts), odd.into()].concat();
    let mut user = with_boxes_on(&painting, &boxes);
    user.drag([2, 2], [50, 60]);
    user.press("M");
    assert!(user.sees("Apply to 2 similar places"));
    let fixed_once = user.rects();
    user.press("A");
    assert_eq!(user.rects(), fixed_once);
    user.press("Enter");
    assert_eq!(user.rects(), [everywhere(&[parts[0].union(parts[1])]), odd.into()].concat());
    assert!(!user.sees("similar place"));
    user.press("Ctrl+Z");
    assert_eq!(user.rects(), fixed_once);
}

#[test]
fn several_edits_of_one_box_are_one_example() {
    let strips = everywhere(&[rect([0, 0, 60, 20])]);
    let mut user = with_boxes_on(&Painting::of_blocks(240, 200, &strips), &strips);
    user.click(middle(strips[0]));
    user.press("Shift+Down Shift+Down G Enter");
    user.choose(&["Apply to 2 similar places"]);
    user.click_on("Apply");
    let frames = [0, 20, 40].map(|x| rect([x, 0, 20, 22]));
    assert_eq!(sorted(user.rects()), sorted(everywhere(&frames)));
}

#[test]
fn the_offer_goes_with_an_undo_or_with_other_work() {
    let blocks = everywhere(&[rect([0, 0, 30, 30])]);
    let mut user = with_boxes_on(&Painting::of_blocks(240, 200, &blocks), &blocks);
    user.click(middle(blocks[0]));
    user.press("]");
    assert!(user.sees("similar place"));
    user.press("Ctrl+Z A");
    assert!(!user.sees("similar place") && user.sees("as an example"));
    user.press("]");
    user.click(middle(blocks[1]));
    user.press("Right");
    assert!(!user.sees("similar place"));
}

#[test]
fn a_drawn_box_is_offered_on_bare_art_of_that_outline() {
    let mut painting = Painting::new(240, 200, CLEAR);
    let icons = everywhere(&[rect([0, 0, 30, 24])]);
    (1..).zip(&icons).for_each(|(seed, &icon)| painting.icon(icon, seed));
    painting.fill(rect([150, 120, 70, 50]), BLUE);
    let mut user = with_boxes_on(&painting, &[]);
    let roomy = everywhere(&[rect([-3, -2, 36, 30])]);
    draw(&mut user, roomy[0]);
    user.press("A Enter");
    assert_eq!(user.rects(), roomy);
}

/// Cells of 40 by 32, with art of many sizes in them.
fn frames() -> (Painting, Vec<Rect>, Vec<Rect>) {
    let cells: Vec<_> = (0..20).map(|n| rect([n % 5 * 40, n / 5 * 32, 40, 32])).collect();
    let inside = |(n, cell): (i32, &Rect)| {
        moved(rect([4 + n % 3, 3 + n % 4, 30 - n % 5 * 2, 24 - n % 3 * 3]), cell.x, cell.y)
    };
    let art: Vec<_> = (0..).zip(&cells).map(inside).collect();
    let mut painting = Painting::new(200, 128, CLEAR);
    (1..).zip(&art).for_each(|(seed, &frame)| painting.picture(frame, seed));
    (painting, cells, art)
}

#[test]
fn one_drawn_cell_gives_the_grid_in_place_of_the_detected_boxes() {
    let (painting, cells, _) = frames();
    let mut user = User::with_texture(&painting);
    user.click_on("Islands");
    user.press("Enter");
    draw(&mut user, cells[6]);
    assert!(user.sees("Box 19 more cells of this 40 × 32 grid"));
    user.press("A Enter");
    assert_eq!(sorted(user.rects()), sorted(cells));
}

#[test]
fn a_cell_that_snapped_to_the_art_gives_the_grid_on_a_texture_with_room_to_spare() {
    let ((frames, cells, art), mut painting) = (frames(), Painting::new(256, 150, CLEAR));
    painting.copy(&frames, rect([0, 0, 200, 128]), [0, 0]);
    let mut user = with_boxes_on(&painting, &[]);
    draw(&mut user, Rect { x: art[6].x, width: cells[6].right() - art[6].x, ..cells[6] });
    user.press("A Enter");
    assert_eq!(sorted(user.rects()), sorted(cells));
}

#[test]
fn a_cell_of_the_right_size_that_was_drawn_a_little_off_gives_the_grid_from_the_corner() {
    let (painting, cells, _) = frames();
    for [dx, dy] in [[0, -1], [-1, 0], [0, 1], [1, 0], [2, -2]] {
        let mut user = with_boxes_on(&painting, &[]);
        draw(&mut user, moved(cells[6], dx, dy));
        user.press("A Enter");
        assert_eq!(sorted(user.rects()), sorted(cells.clone()), "off by {dx}, {dy}");
    }
}

#[test]
fn a_mend_like_no_other_place_starts_no_preview() {
    let mut user = User::new();
    user.click(middle(B));
    user.press("] A");
    assert!(user.sees("No other place looks like") && !user.sees("Apply"));
}

#[test]
fn the_switch_chooses_art_or_cells_and_art_is_remembered() {
    let (painting, cells, art) = frames();
    let mut user = User::with_texture(&painting);
    user.click_on("Cell");
    user.press("Enter");
    assert_eq!(sorted(user.rects()), sorted(cells));
    user.click_on("Sprite");
    user.press("Enter Ctrl+W");
    user.click_on("Don't Save");
    user = user.restart();
    user.drop_file("sheet.png");
    assert_eq!(sorted(user.rects()), sorted(art));
}

#[test]
fn a_click_on_bare_art_gives_a_tight_box_even_on_a_grid() {
    let (painting, _, art) = frames();
    let mut user = with_boxes_on(&painting, &[]);
    user.click(middle(art[7]));
    assert_eq!(user.rects(), [art[7]]);
}

#[test]
fn the_round_of_unsure_boxes_starts_with_the_least_certain() {
    let mut user = User::with_texture(&Painting::of_clutter());
    let confidence = |origin| match origin {
        Origin::Unsure { confidence } => Some(confidence),
        _ => None,
    };
    let images = user.document().content().images();
    let mut expected: Vec<_> = images.filter_map(|image| confidence(image.origin)).collect();
    assert!(!expected.is_sorted(), "the list's order must not give the answer");
    assert!(user.sees(&format!("{} unsure", expected.len())) && user.sees("Press U"));
    expected.sort_unstable();
    for &chance in expected.iter().chain(&expected[..1]) {
        user.press("U");
        assert_eq!(confidence(user.image(user.selected()[0]).origin), Some(chance));
    }
}

#[test]
fn the_round_zooms_in_on_small_boxes_and_leaves_a_preview_behind() {
    let mut painting = Painting::new(1200, 1000, CLEAR);
    painting.copy(&Painting::of_clutter(), rect([0, 0, 240, 200]), [700, 600]);
    let mut user = User::with_texture(&painting);
    for _ in 0..3 {
        user.press("U");
        let Rect { width, height, .. } = user.image(user.selected()[0]).rect;
        assert!(
            width.max(height) as f32 * user.scale() >= 40.0 && !user.sees("Fewer or More Boxes")
        );
        user.press("C");
        assert!(user.sees("Fewer or More Boxes"));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn on_real_grids_one_drawn_cell_gives_the_authors_cells() {
    let inside =
        |folder: std::path::PathBuf| folder.read_dir().unwrap().map(|it| it.unwrap().path());
    let files = inside(shared("atlases/grid")).flat_map(inside);
    let (mut sheets, mut missed) = (0, Vec::new());
    for path in files.filter(|path| path.extension().is_some_and(|it| it == "imageset")) {
        let set = set_of(&std::fs::read_to_string(&path).unwrap());
        let painting = Painting::of_file(&path.with_extension("png"));
        let mut cells: Vec<_> = set.images.iter().map(|image| image.rect).collect();
        // Blank cells get no box. On an opaque sheet they have the colour of its last pixel.
        let is_opaque = painting.0.pixels().all(|pixel| pixel[3] == 255);
        let ground = painting.0.pixels().next_back().filter(|_| is_opaque).map(|pixel| pixel.0);
        let is_art = |pixel: &[u8; 4]| pixel[3] > 15 && Some(*pixel) != ground;
        cells.retain(|&cell| painting.part(cell).iter().any(is_art));
        let mut user = with_boxes_on(&painting, &[]);
        draw(&mut user, cells[cells.len() / 2]);
        user.press("A Enter");
        let rects = user.rects();
        let found = cells.iter().filter(|cell| rects.contains(cell)).count();
        sheets += 1;
        if found < cells.len() {
            missed.push(format!("{}: {found} of {}", set.header.imagefile, cells.len()));
        }
    }
    assert!(sheets >= 17 && missed.is_empty(), "{missed:#?}");
}
