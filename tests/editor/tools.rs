use super::user::{A, B, C, User, middle};
use crate::support::painting::{BLUE, Painting};
use crate::support::rect;
use atlasbox::imageset::Offset;
use egui::vec2;

#[test]
fn the_knife_cuts_a_box_with_a_click_and_several_with_a_line() {
    let mut user = User::new();
    user.press("K");
    user.click([50, 120]);
    assert_eq!(user.rects()[2..], [rect([30, 110, 20, 24]), rect([50, 110, 30, 24])]);
    user.press("Ctrl+Z");
    user.drag([5, 45], [170, 46]);
    let expected = [
        rect([20, 20, 40, 25]),
        rect([90, 30, 60, 15]),
        C,
        rect([20, 45, 40, 15]),
        rect([90, 45, 60, 15]),
    ];
    assert_eq!(user.rects(), expected);
}

#[test]
fn rows_and_columns_are_previewed_before_they_are_cut() {
    let mut user = User::with_boxes(&[("Strip", B)]);
    user.press("Ctrl+A G");
    user.write("3");
    assert!(user.sees("3 boxes") && user.rects() == [B]);
    user.press("Enter");
    assert_eq!(user.rects(), [90, 110, 130].map(|x| rect([x, 30, 20, 30])));
}

#[test]
fn a_frame_gives_nine_or_three_parts_between_guides_that_can_be_dragged() {
    let mut painting = Painting::of_blocks(240, 200, &[B]);
    painting.fill(rect([95, 34, 49, 20]), [250, 250, 250, 255]);
    let mut user = User::with_texture(&painting);
    user.press("Ctrl+A F");
    user.write("Box");
    user.drag([95, 45], [98, 45]);
    user.click_on("Apply");
    let suffixes = [
        "TopLeft",
        "Top",
        "TopRight",
        "Left",
        "Centre",
        "Right",
        "BottomLeft",
        "Bottom",
        "BottomRight",
    ];
    assert_eq!(user.names(), suffixes.map(|suffix| format!("Box{suffix}")));
    assert_eq!(user.image("BoxCentre").rect, rect([98, 34, 46, 20]));

    user.press("Ctrl+Z F");
    user.write("Bar");
    user.click_on("3 across");
    user.press("Enter");
    assert_eq!(user.names(), ["BarLeft", "BarCentre", "BarRight"]);
    assert_eq!(user.image("BarRight").rect, rect([144, 30, 6, 30]));
}

#[test]
fn typing_the_number_that_a_field_shows_gives_it_to_all_that_the_field_stands_for() {
    let mut user = User::with_boxes(&[("Small", rect([0, 0, 9, 9])), ("Box", B)]);
    user.press("Ctrl+A");
    user.fill("Width", "60");
    user.press("Enter");
    assert_eq!(user.rects(), [rect([0, 0, 60, 9]), B]);

    user.click_on("Box");
    user.press("F");
    user.fill("Left border", "7");
    user.fill("All borders", "7");
    user.press("Enter");
    assert_eq!(user.image("BoxCentre").rect, rect([97, 37, 46, 16]));
}

#[test]
fn a_frames_borders_are_set_all_at_once_or_in_pairs_and_the_view_comes_back() {
    let mut user = User::with_boxes(&[("Box", B)]);
    let before = user.on_screen([0, 0]);
    user.press("Ctrl+A F Tab");
    user.write("7");
    user.holding(egui::Modifiers::SHIFT, |user| user.drag([97, 45], [102, 45]));
    user.press("Enter");
    assert_eq!(user.image("BoxCentre").rect, rect([102, 37, 36, 16]));
    assert_eq!(user.on_screen([0, 0]), before);
}

#[test]
fn the_hot_spot_has_presets_and_is_a_crosshair_to_drag() {
    let mut user = User::new();
    user.click(middle(A));
    user.click_on("Hot Spot at Centre");
    assert_eq!(user.image("Apple").offset, Offset { x: -20, y: -20 });
    user.drag(middle(A), [29, 50]);
    assert_eq!((user.image("Apple").offset, user.rects()[0]), (Offset { x: -9, y: -30 }, A));
    user.press("Alt+3");
    assert_eq!(user.image("Apple").offset, Offset { x: -40, y: -40 });
    user.press("O");
    user.click([23, 24]);
    assert_eq!(user.image("Apple").offset, Offset { x: -3, y: -4 });
}

#[test]
fn an_oriented_box_is_fitted_and_follows_its_image_through_edits_and_a_save() {
    let mut painting = Painting::of_blocks(240, 200, &[]);
    painting.paint(A, |x, y| ((x - y).abs() < 4).then_some(BLUE));
    let mut user = User::with_texture(&painting);
    user.click(middle(A));
    assert!(!user.sees("Angle"));
    user.press("Shift+R");
    let fitted = user.image("image_001").oriented.unwrap();
    assert!((fitted.degrees.abs() - 45.0).abs() < 1e-6 && (fitted.area() - 320.0).abs() < 1e-6);

    user.press("V Ctrl+Right F2");
    user.enter("Sword");
    user.press("Ctrl+D Ctrl+S Enter Ctrl+W");
    user.drop_file("sheet.imageset");
    assert_eq!([user.image("Sword").oriented, user.image("Sword_2").oriented], [Some(fitted); 2]);
}

#[test]
fn an_oriented_box_is_moved_scaled_and_turned_by_hand_or_by_number() {
    let mut user = User::new();
    user.click(middle(B));
    user.press("Shift+R");
    let oriented = |user: &User| user.image("Bread").oriented.unwrap();
    user.drag_by(middle(B), [0, 10]);
    user.drag([150, 55], [160, 55]);
    assert_eq!(
        (oriented(&user).center, oriented(&user).half_extents),
        ([35.0, 25.0], [35.0, 15.0])
    );
    user.drag_on_screen(user.on_screen([125, 40]) - vec2(0.0, 22.0), user.on_screen([170, 55]));
    assert_eq!(oriented(&user).degrees, 90.0);
    user.fill("Angle", "12.5");
    user.press("Enter");
    assert_eq!((oriented(&user).degrees, user.rects()[1]), (12.5, B));
    user.press(&["Ctrl+Z"; 5].join(" "));
    assert_eq!(user.image("Bread").oriented, None);
}
