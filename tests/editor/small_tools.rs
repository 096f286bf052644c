//! The history list, locking and hiding, cells, and the baseline.

use super::user::{A, B, User, middle, moved};
use crate::support::rect;

#[test]
fn the_history_goes_back_and_forward_by_several_steps_over_pixels_too() {
    let mut user = User::with_boxes(&[("A", A), ("B", B)]);
    user.click(middle(B));
    ["Delete", "Ctrl+P", "Enter", "Ctrl+A", "Ctrl+D", "F6"]
        .into_iter()
        .for_each(|keys| user.press(keys));
    user.click_on("Initial state");
    assert!(user.rects() == [A, B] && !user.has_unsaved_work());
    user.click_on("2. Repack");
    assert_eq!(user.rects(), [moved(A, -A.x, -A.y)]);
}

#[test]
fn a_locked_or_hidden_box_is_not_picked_and_a_locked_one_stays() {
    for keys in ["Shift+H", "Shift+L"] {
        let mut user = User::with_boxes(&[("A", A), ("B", B)]);
        user.click(middle(A));
        user.press(keys);
        user.pause();
        user.click(middle(A));
        assert!(user.selected().is_empty() && !user.has_unsaved_work());
        user.press("Ctrl+A");
        assert_eq!(user.selected(), ["B"]);
        user.click_on("A");
        user.press("Delete");
        assert_eq!(user.names().contains(&"A"), keys == "Shift+L");
        user.choose(&["Box", "Unlock and Show All"]);
        user.press("Ctrl+A");
        assert_eq!(user.selected(), user.names());
    }
}

#[test]
fn a_box_divides_by_cell_size_with_a_margin_and_spacing() {
    let mut user = User::with_boxes(&[("A", rect([A.x, A.y, 22, 10]))]);
    user.press("Ctrl+A");
    user.press("G");
    user.click_on("By cell size");
    for (label, text) in
        [("Cell width", "8"), ("Cell height", "6"), ("Spacing", "3"), ("Margin", "1")]
    {
        user.click_on(label);
        user.write(text);
    }
    user.press("Enter");
    assert_eq!(user.rects(), [1, 12].map(|x| rect([A.x + x, A.y + 1, 8, 6])));
}

#[test]
fn dragging_the_baseline_sets_the_glyphs_offsets() {
    let mut user = User::with_boxes(&[("image_001", A)]);
    user.press("Shift+F");
    user.write("g");
    user.drag([middle(A)[0], A.bottom()], [middle(A)[0], A.y + 9]);
    user.press("Enter");
    assert!((-10..=-9).contains(&user.image("g").offset.y) && user.sees("Save the font"));
}

#[test]
fn an_animation_names_its_frames() {
    let mut user = User::with_boxes(&[("image_001", A), ("image_002", B)]);
    user.press("Ctrl+A Shift+A");
    user.enter("Walk");
    assert_eq!(user.names(), ["Walk01", "Walk02"]);
}

// These tests' windows have only egui's own fonts.
#[test]
fn without_a_font_for_chinese_the_window_stays_in_english_and_says_why() {
    let mut user = User::with_boxes(&[("A", A)]);
    user.choose(&["View", "Language", "简体中文"]);
    assert!(user.sees("no installed font") && user.sees("Imageset"));
}
