//! A frame as one thing in the window.

use super::user::{A, B, C, User, middle, moved};
use crate::support::rect;
use atlasbox::Rect;

/// With `A` cut into the nine parts of `Panel`, which are selected.
fn with_frame() -> User {
    let mut user = User::with_boxes(&[("A", A), ("B", B)]);
    user.click(middle(A));
    user.press("F");
    user.enter("Panel");
    user
}

fn parts(user: &User, stem: &str) -> Vec<Rect> {
    user.document()
        .content()
        .images()
        .filter(|it| it.name.starts_with(stem))
        .map(|it| it.rect)
        .collect()
}

#[test]
fn its_row_selects_moves_and_renames_all_its_parts() {
    let mut user = with_frame();
    let before = parts(&user, "Panel");
    assert!(!user.sees("PanelTopLeft") && user.sees("Frame of 9 parts"));
    user.click_on("B");
    user.click_on("Panel");
    user.press("ArrowRight");
    user.press("F2");
    user.enter("Window");
    assert_eq!(parts(&user, "Window"), Vec::from_iter(before.iter().map(|&it| moved(it, 1, 0))));
    user.click_on("Parts of Window");
    user.click_on("WindowTop");
    user.press("F2");
    user.enter("Title");
    assert_eq!((user.selected(), parts(&user, "Window").len()), (vec!["Title"], 8));
}

#[test]
fn a_click_takes_the_frame_and_another_takes_the_part() {
    let mut user = with_frame();
    user.press("Escape");
    user.click(middle(A));
    assert_eq!(user.selected().len(), 9);
    user.pause();
    user.click(middle(A));
    assert_eq!(user.selected(), ["PanelCentre"]);
}

#[test]
fn f_reopens_its_guides_and_gives_them_to_other_panels() {
    let mut user = with_frame();
    user.press("F");
    user.fill("All borders", "3");
    user.press("Enter");
    assert_eq!(
        (user.names().len(), user.image("PanelTopLeft").rect),
        (10, Rect { width: 3, height: 3, ..A })
    );
    user.press("Ctrl+A");
    user.press("F");
    user.press("Enter");
    assert_eq!(
        (user.names().len(), user.image("BTopLeft").rect),
        (18, Rect { width: 3, height: 3, ..B })
    );
}

#[test]
fn several_panels_become_states_and_share_their_guides_later() {
    let mut user = User::with_boxes(&[("A", A), ("B", Rect { y: A.y, x: B.x, ..A })]);
    user.press("Ctrl+A");
    user.press("F");
    user.enter("Button");
    user.click_on("ButtonHover");
    user.press("F");
    user.click_on("Also slice 1 other state");
    user.fill("All borders", "2");
    user.press("Enter");
    assert_eq!(
        ["ButtonNormalTop", "ButtonHoverTop"].map(|name| user.image(name).rect.height),
        [2, 2]
    );
}

#[test]
fn nine_boxes_that_lie_like_a_frame_are_named_and_not_cut() {
    let boxes = Vec::from_iter((0..9).map(|n| {
        (format!("image_{n}"), rect([A.x - 4 + 9 * (n % 3), A.y - 4 + 9 * (n / 3), 7, 7]))
    }));
    let mut user = User::with_boxes(&Vec::from_iter(
        boxes.iter().rev().map(|(name, rect)| (name.as_str(), *rect)),
    ));
    user.press("Ctrl+A");
    user.press("F");
    user.enter("Static");
    assert_eq!((user.names().len(), user.image("StaticTopRight").rect), (9, boxes[2].1));
}

#[test]
fn a_naming_run_takes_a_frame_as_one_name() {
    let mut user = User::with_boxes(&[("image_001", A), ("image_002", C)]);
    user.click(middle(A));
    user.press("F");
    user.press("Enter");
    user.press("Escape");
    user.press("N");
    assert!(user.sees("Naming 1 of 2"));
    ["Panel", "Icon"].into_iter().for_each(|name| user.enter(name));
    assert_eq!((parts(&user, "Panel").len(), user.image("Icon").rect), (9, C));
}

#[test]
fn a_frame_whose_parts_have_only_their_places_for_names_has_a_row_to_rename() {
    let part = |n: i32| rect([20 + 10 * n, 20, 10, 10]);
    let mut user = User::with_boxes(&[("Left", part(0)), ("Middle", part(1)), ("Right", part(2))]);
    user.click_on("Unnamed frame");
    user.press("F2");
    user.enter("Bar");
    assert_eq!(user.names(), ["BarLeft", "BarMiddle", "BarRight"]);
}
