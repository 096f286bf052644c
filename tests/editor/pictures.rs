//! Changing the texture in the window.

use super::user::{A, B, User, middle, moved};
use crate::support::painting::{BLUE, Painting};
use crate::support::rect;
use egui::{Color32, ColorImage, Event};

#[test]
fn a_dropped_picture_is_added_and_one_click_opens_it_instead() {
    let mut user = User::with_boxes(&[("A", A)]);
    user.folder.noise("Sword.png", [12, 12], 1);
    user.drop_file("Sword.png");
    assert_eq!((user.names(), user.selected()), (vec!["A", "Sword"], vec!["Sword"]));
    user.click_on("Open in Tabs Instead");
    assert_eq!(user.tabs().len(), 2);
    assert!(!user.has_unsaved_work());
}

#[test]
fn a_pasted_picture_is_saved_with_the_set() {
    let mut user = User::with_boxes(&[("A", A)]);
    user.send(Event::PasteImage(ColorImage::filled([3, 2], Color32::RED).into()));
    user.settle();
    user.press("Ctrl+S");
    let set = user.document().path().file_name().unwrap().to_str().unwrap();
    assert_eq!(
        user.folder.pixels_of(set, "image_001"),
        Painting::new(3, 2, [255, 0, 0, 255]).texture()
    );
}

#[test]
fn a_box_moves_with_its_pixels_but_not_onto_art() {
    let mut user = User::with_boxes(&[("A", A)]);
    let pixels = |user: &User| {
        user.editor().workspace().session().unwrap().art().unwrap().texture.cropped(user.rects()[0])
    };
    let before = pixels(&user);
    user.press("W");
    user.drag(middle(A), middle(B));
    assert!(user.sees("paint over a sprite that has no box"));
    user.drag_by(middle(A), [0, 5]);
    user.press("ArrowRight");
    assert_eq!((user.rects(), pixels(&user)), (vec![moved(A, 1, 5)], before));
}

#[test]
fn a_repack_shows_both_sizes_and_warns_of_unboxed_art() {
    let mut user = User::with_boxes(&[("A", A)]);
    user.press("Ctrl+P");
    assert!(
        user.sees(&format!("{} × {} (was 240 × 200)", A.width, A.height))
            && user.sees("2 sprites with no box")
    );
    user.press("Enter");
    assert_eq!(user.rects(), [moved(A, -A.x, -A.y)]);
    user.press("Ctrl+Z");
    assert!(user.rects() == [A] && !user.has_unsaved_work());
}

#[test]
fn a_click_turns_one_region_of_the_background_the_other_way() {
    let mut sheet = Painting::new(100, 100, [255; 4]);
    sheet.fill(rect([20, 20, 60, 60]), BLUE);
    [30, 55].into_iter().for_each(|x| sheet.fill(rect([x, 40, 12, 12]), [255; 4]));
    let mut user = User::with_texture(&sheet);
    let mut alphas_after = |act: &dyn Fn(&mut User)| {
        user.choose(&["Texture", "Make a Colour Transparent…"]);
        act(&mut user);
        user.press("Enter");
        let rgba = user.document().pixels().unwrap().texture.rgba();
        let alphas = [5, 35, 48, 60].map(|x| rgba[4 * (45 * 100 + x) + 3]);
        user.press("Ctrl+Z");
        alphas
    };
    assert_eq!(alphas_after(&|_| ()), [0, 255, 255, 255]);
    assert_eq!(alphas_after(&|user| user.click([35, 45])), [0, 0, 255, 255]);
    let twice_and_outside = |user: &mut User| {
        [[32, 42], [60, 45], [39, 49], [5, 5]].into_iter().for_each(|place| user.click(place));
    };
    assert_eq!(alphas_after(&twice_and_outside), [255, 255, 255, 0]);
    assert_eq!(alphas_after(&|user| user.click_on("Exact colour")), [0, 0, 255, 0]);
    let pick_blue = |user: &mut User| {
        user.click_on("Exact colour");
        user.click([48, 45]);
    };
    assert_eq!(alphas_after(&pick_blue), [255, 255, 0, 255]);
}

#[test]
fn the_key_colour_becomes_transparent() {
    let mut sheet = Painting::new(100, 100, [255, 0, 255, 255]);
    sheet.fill(A, BLUE);
    let mut user = User::with_texture(&sheet);
    user.choose(&["Texture", "Make a Colour Transparent…"]);
    user.press("Enter");
    let texture = &user.document().pixels().unwrap().texture;
    assert_eq!(
        texture.cropped(rect([A.x - 2, A.y, 3, 1])).unwrap().rgba(),
        [[0; 4], [40, 90, 200, 0], BLUE].concat()
    );
}
