//! What is in sight in small and large windows.

use super::quick_naming::with_buttons;
use super::user::{A, B, User, middle, sheet};
use egui::Shape;
use egui::epaint::TextShape;

const SMALL: [f32; 2] = [1024.0, 640.0];
const LARGE: [f32; 2] = [1920.0, 1080.0];
/// The test harness leaves this much free round the editor.
const MARGIN: f32 = 8.0;
const LONG_NAME: &str = "TabButtonScrollLeftNormalUnselected";

fn resize(user: &mut User, size: [f32; 2]) {
    user.window.set_size(size.into());
    user.settle();
}

/// Where `text` is painted in one piece with nothing clipped.
fn places_of(user: &User, text: &str) -> Vec<egui::Rect> {
    let shapes = user.window.output().shapes.iter();
    let places = shapes.filter_map(|clipped| match &clipped.shape {
        Shape::Text(shape @ TextShape { galley, .. })
            if galley.text() == text && !galley.elided =>
        {
            Some(shape.visual_bounding_rect()).filter(|it| clipped.clip_rect.contains_rect(*it))
        }
        _ => None,
    });
    places.collect()
}

fn shows_whole(user: &User, text: &str) -> bool {
    !places_of(user, text).is_empty()
}

fn list_width(user: &User) -> f32 {
    user.control("Canvas").rect().left() - MARGIN
}

#[test]
fn the_list_widens_for_long_names_and_can_be_dragged_narrower() {
    assert_eq!(list_width(&User::new()), 200.0);
    let mut user = User::with_boxes(&[(LONG_NAME, A), ("Short", B)]);
    resize(&mut user, [1600.0, 900.0]);
    let width = list_width(&user);
    assert!(places_of(&user, LONG_NAME).iter().any(|place| place.right() < width));
    let edge = egui::pos2(MARGIN + width - 1.0, 500.0);
    user.drag_on_screen(edge, egui::pos2(MARGIN + 170.0, 500.0));
    user.click(middle(B));
    user.press("Right");
    assert_eq!(list_width(&user), 170.0);
}

#[test]
fn the_list_takes_no_more_than_a_quarter_of_the_window_by_itself() {
    let user = User::with_boxes(&[(&LONG_NAME.repeat(3), A)]);
    assert_eq!(list_width(&user), (user.window.ctx.content_rect().width() - 2.0 * MARGIN) / 4.0);
}

#[test]
fn a_small_window_shows_the_sets_fields_and_every_tools_label() {
    let mut user = User::with_texture(&sheet());
    resize(&mut user, SMALL);
    assert!(shows_whole(&user, "Format") && shows_whole(&user, "Min size"));
    for label in ["Select", "Draw", "Knife", "Hot Spot", "Rotated Box", "Move Pixels", "Save"] {
        assert!(shows_whole(&user, label), "{label}");
    }
    user.click(middle(A));
    assert!(shows_whole(&user, "Position") && shows_whole(&user, "Format"));
    user.press("Ctrl+A");
    assert!(shows_whole(&user, "Format"));
}

#[test]
fn a_large_window_gives_the_right_panels_spare_room_to_the_preview() {
    let mut user = User::new();
    resize(&mut user, LARGE);
    let last_field = places_of(&user, "Min size")[0];
    assert!(last_field.bottom() > 0.85 * LARGE[1]);
    user.click(middle(A));
    assert_eq!(user.control("Preview").rect().height(), 311.0);
    assert_eq!(places_of(&user, "Min size"), [last_field], "selecting moves no field");
}

#[test]
fn the_state_suffixes_are_shown_whole() {
    let mut user = with_buttons();
    resize(&mut user, SMALL);
    user.press("N");
    let suffixes = "Normal, Hover, Pushed, Disabled, Selected, Focused";
    user.fill("State suffixes", suffixes);
    let field = user.control("State suffixes").rect().expand(1.0);
    assert!(places_of(&user, suffixes).iter().any(|place| field.contains_rect(*place)));
}
