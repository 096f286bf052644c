//! From boxes to widgets in the window: slots, writing the skin, and the live preview.

use super::user::{A, B, C, User, middle};
use crate::support::painting::Painting;
use egui::PointerButton;

fn with_button() -> User {
    let mut user = User::with_boxes(&[("ButtonNormal", A), ("ButtonHover", B), ("Sword", C)]);
    user.press("Shift+F3");
    user
}

#[test]
fn a_lone_texture_shows_no_widgets() {
    let mut user = User::new();
    user.click(middle(A));
    assert!(!user.sees("Widgets") && !user.sees("Slot"));
}

#[test]
fn a_slot_names_the_selection_state_by_state_and_frees_what_was_there() {
    let mut user = User::with_boxes(&[("a", A), ("b", B), ("button_hover", C)]);
    user.click(middle(B));
    user.holding(egui::Modifiers::SHIFT, |user| user.click(middle(A)));
    user.press("F3");
    user.click_on("Slot Window");
    assert!(user.sees("2 are selected, and there is room for 1 state."));
    user.click_on("Slot ButtonNormal");
    assert_eq!(user.names(), ["ButtonHover", "ButtonNormal", "image_001"]);
    assert!(user.sees("Set/Button: Normal"));
    user.press("Ctrl+Z");
    assert_eq!(user.names(), ["a", "b", "button_hover"]);
}

#[test]
fn a_written_skin_is_previewed_and_a_click_on_a_part_selects_its_image() {
    let mut user = with_button();
    assert!(user.sees("Added 2 widgets to Set.looknfeel, Set.scheme."));
    user.click(middle(C));
    assert!(user.sees("No widget uses the selection."));
    user.click(middle(A));
    user.click_on("Set/Button: Disabled");
    assert_eq!(user.selected(), ["ButtonNormal"]);
    // Under the pointer, the normal one shows its hover state.
    user.click_on("Set/Button: Normal");
    assert_eq!(user.selected(), ["ButtonHover"]);
}

#[test]
fn the_preview_follows_a_rename_and_a_looknfeel_that_changes_on_disk() {
    let mut user = with_button();
    user.click(middle(A));
    user.press("F2");
    user.enter("Renamed");
    assert!(user.sees("Set/Button: Pushed"));
    let looks = user.folder.read("Set.looknfeel");
    user.folder.write("Set.looknfeel", looks.replace("Set/ButtonNormal", "Set/Sword"));
    user.watch_until(|user| user.sees("No widget uses the selection."));
    user.folder.write("Set.looknfeel", looks.replace("<Layer>", "<Layer"));
    user.watch_until(|user| user.sees("Set.looknfeel: line "));
}

#[test]
fn one_key_shows_the_sheet_and_a_widget_is_resized_by_its_corner() {
    let mut user = with_button();
    user.press("F4");
    let before = user.control("Set/Button: Normal").rect();
    let to = before.max + egui::vec2(40.0, 20.0);
    user.start_drag(before.max, to);
    user.button(to, PointerButton::Primary, false);
    user.settle();
    let after = user.control("Set/Button: Hover").rect().size();
    assert_eq!(after, before.size() + egui::vec2(40.0, 20.0));
}

#[test]
fn the_samples_buttons_are_sliced_and_fill_the_states_in_the_order_of_the_clicks() {
    let mut user = User::with_texture(&Painting::of_file("assets/sample.png".as_ref()));
    user.press("F3");
    user.click([250, 190]);
    user.holding(egui::Modifiers::SHIFT, |user| {
        [110, 150].into_iter().for_each(|y| user.click([250, y]))
    });
    user.press("F");
    user.press("Enter");
    user.click_on("Slot ButtonNormal");
    let tops = ["Normal", "Hover", "Pushed"]
        .map(|state| user.image(&format!("Button{state}TopLeft")).rect.y);
    assert!(tops[1] < tops[2] && tops[2] < tops[0], "{tops:?}");
}
