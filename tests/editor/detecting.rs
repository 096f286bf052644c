use super::user::{A, B, C, User, middle, moved, sheet};
use crate::support::painting::{BLUE, Painting};
use crate::support::{Folder, rect};

#[test]
fn a_setting_shows_its_result_before_it_is_applied() {
    let mut user = User::with_texture(&sheet());
    user.fill("Join gaps", "30");
    assert!(user.sees("2 boxes (was 3)") && user.rects() == [A, B, C]);
    user.click_on("Cancel");
    assert!(!user.document().is_modified());
    user.fill("Join gaps", "30");
    user.click_on("Apply");
    assert_eq!(user.rects(), [A.union(B), C]);
}

#[test]
fn the_merge_algorithm_is_one_click_away_and_is_remembered() {
    let mut painting = sheet();
    painting.fill(rect([200, 170, 1, 1]), BLUE);
    let mut user = User::with_texture(&painting);
    assert_eq!(user.rects().len(), 3);
    user.click_on("Merge");
    user.press("Enter");
    assert_eq!(user.rects().len(), 4);
    user.press("Ctrl+W");
    user.click_on("Don't Save");
    user = user.restart();
    user.drop_file("sheet.png");
    assert_eq!(user.rects().len(), 4);
}

#[test]
fn the_grid_method_is_not_carried_over_to_the_next_texture() {
    let mut user = User::with_texture(&sheet());
    user.click_on("Grid");
    user.fill("Columns", "2");
    user.click_on("Apply");
    assert_ne!(user.rects(), [A, B, C]);
    user.press("Ctrl+W");
    user.click_on("Don't Save");
    user.drop_file("sheet.png");
    assert_eq!(user.rects(), [A, B, C]);
}

#[test]
fn cells_are_not_forced_on_the_next_texture() {
    let mut user = User::with_texture(&sheet());
    user.click_on("Cell");
    user.click_on("Apply");
    assert!(user.is_ticked("Cell"));
    user.press("Ctrl+A Delete");
    user.press("Ctrl+W");
    user.click_on("Don't Save");
    user.drop_file("sheet.png");
    // Background has an Auto too, so the fit is told by the other two choices.
    assert!(!user.is_ticked("Cell") && !user.is_ticked("Sprite") && user.rects() == [A, B, C]);
}

#[test]
fn a_settings_file_with_the_grid_method_and_no_fit_keeps_its_numbers() {
    let folder = Folder::new();
    std::fs::create_dir_all(folder.path("home")).unwrap();
    folder.write("home/settings.json", r#"{"version": 1, "method": "grid", "min_size": 45}"#);
    sheet().save(folder.path("sheet.png"));
    let mut user = User::in_folder(folder);
    user.drop_file("sheet.png");
    assert_eq!(user.rects(), [B, C]);
}

#[test]
fn detection_inside_a_box_keeps_the_background_of_the_sheet() {
    let mut painting = Painting::new(240, 200, [255, 0, 255, 255]);
    [A, B].into_iter().for_each(|block| painting.fill(block, BLUE));
    let mut user = User::with_texture(&painting);
    // Each box by itself is all blue, as a background would be.
    user.press("Ctrl+A Shift+D Enter");
    assert_eq!(user.rects(), [A, B]);
}

#[test]
fn the_background_can_be_picked_from_the_texture() {
    let mut painting = Painting::of_blocks(240, 200, &[rect([5, 5, 200, 150])]);
    painting.fill(A, [255; 4]);
    let mut user = User::with_texture(&painting);
    user.click_on("Pick");
    user.click([150, 100]);
    user.press("Enter");
    assert_eq!(user.rects(), [A]);
}

#[test]
fn detecting_again_keeps_names_and_offsets_and_leaves_hand_work_unless_asked() {
    let mut user = User::with_texture(&sheet());
    user.click(middle(A));
    user.press("Alt+5 F2");
    user.enter("Apple");
    user.drag_by(middle(C), [5, 0]);
    user.click(middle(B));
    user.press("Delete D Enter");
    assert_eq!(user.rects(), [A, moved(C, 5, 0), B]);
    user.press("D");
    user.click_on("Replace hand-edited boxes too");
    user.press("Enter");
    assert_eq!(user.rects(), [A, C, B]);
    assert_eq!(user.image("Apple").offset.x, -20);
}

#[test]
fn detection_runs_on_a_dragged_area_or_inside_the_selected_boxes() {
    let mut user = User::with_boxes(&[]);
    user.press("D");
    user.drag([10, 100], [120, 150]);
    user.press("Enter");
    assert_eq!(user.rects(), [C]);

    let mut user = User::with_boxes(&[("Both", A.union(B))]);
    user.press("Ctrl+A Shift+D Enter");
    assert_eq!(user.rects(), [A, B]);
}
