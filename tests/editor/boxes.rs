//! Commands and fields that change the selected boxes.

use super::user::{A, B, C, User, middle, moved};
use crate::support::painting::{CLEAR, Painting};
use crate::support::{Folder, imageset, rect};
use atlasbox::imageset::{AutoScale, Offset};
use egui::{Event, Key};

#[test]
fn arrows_move_and_resize_by_one_or_ten() {
    let mut user = User::new();
    user.click(middle(A));
    user.press("Right Ctrl+Down Shift+Left Ctrl+Shift+Down");
    assert_eq!(user.rects()[0], rect([21, 30, 39, 50]));
}

#[test]
fn a_held_arrow_repeats_as_one_undo_step() {
    let mut user = User::new();
    user.click(middle(A));
    (0..5).for_each(|_| user.key(Key::ArrowRight, true));
    user.key(Key::ArrowRight, false);
    assert_eq!(user.rects()[0], moved(A, 5, 0));
    user.press("Ctrl+Z");
    assert_eq!(user.rects()[0], A);
}

#[test]
fn boxes_are_duplicated_and_go_through_the_clipboard_as_text() {
    let mut user = User::new();
    user.click(middle(A));
    user.press("Ctrl+D");
    assert_eq!(user.image("Apple_2").rect, moved(A, 4, 4));

    user.click(middle(B));
    user.send(Event::Cut);
    user.settle();
    assert_eq!(
        user.clipboard,
        "<Image name=\"Bread\" xPos=\"90\" yPos=\"30\" width=\"60\" height=\"30\" />\n"
    );
    assert!(!user.names().contains(&"Bread"));
    user.send(Event::Paste(format!(
        "{}<Image Name='Old' XPos='1' Width='2' Height='3'/>",
        user.clipboard
    )));
    user.settle();
    assert_eq!((user.image("Bread").rect, user.image("Old").rect), (B, rect([1, 0, 2, 3])));

    user.send(Event::Paste("a shopping list".into()));
    user.settle();
    assert!(user.sees("holds no <Image> lines"));
}

#[test]
fn trimming_can_keep_the_place_where_the_image_draws() {
    let mut user = User::with_boxes(&[("Loose", rect([15, 12, 55, 60]))]);
    user.press("Ctrl+A T");
    assert_eq!((user.rects()[0], user.image("Loose").offset), (A, Offset::default()));
    user.press("Ctrl+Z Shift+T");
    assert_eq!((user.rects()[0], user.image("Loose").offset), (A, Offset { x: 5, y: 8 }));
}

#[test]
fn boxes_grow_shrink_take_one_size_and_join() {
    let mut user = User::with_boxes(&[("Apple", A), ("Bread", B)]);
    user.press("Ctrl+A ] ] [");
    assert_eq!(user.rects(), [rect([19, 19, 42, 42]), rect([89, 29, 62, 32])]);
    user.press("Shift+G");
    user.enter("-3");
    assert_eq!(user.rects(), [rect([22, 22, 36, 36]), rect([92, 32, 56, 26])]);
    user.press("E");
    assert_eq!(user.rects(), [rect([12, 22, 56, 36]), rect([92, 27, 56, 36])]);
    user.press("M");
    assert_eq!((user.names(), user.rects()), (vec!["Apple"], vec![rect([12, 22, 136, 41])]));
}

#[test]
fn a_command_that_cannot_run_says_what_it_needs() {
    let mut user = User::new();
    user.press("M");
    assert!(user.sees("Join needs two or more selected boxes"));
}

#[test]
fn the_fields_change_the_selected_box_in_one_step_each() {
    let mut user = User::new();
    user.click(middle(A));
    for (label, text) in [
        ("X", "101"),
        ("Y", "7"),
        ("Width", "12"),
        ("Height", "13"),
        ("X offset", "-2"),
        ("Image name", "Pear"),
    ] {
        user.fill(label, text);
        user.press("Enter");
    }
    assert_eq!(
        (user.image("Pear").rect, user.image("Pear").offset.x),
        (rect([101, 7, 12, 13]), -2)
    );
    user.press(&["Ctrl+Z"; 6].join(" "));
    assert_eq!((user.rects(), user.document().is_modified()), (vec![A, B, C], false));
}

#[test]
fn fields_say_when_the_selected_boxes_differ_and_treat_each_box_alike() {
    let low = rect([90, 70, 60, 40]);
    let mut user = User::with_boxes(&[("Apple", A), ("Low", low)]);
    user.press("Ctrl+A");
    assert_eq!(["X", "Width", "Height"].map(|label| user.text_of(label)), ["mixed", "mixed", "40"]);
    for label in ["X", "Width"] {
        let field = user.control(label).rect().center();
        user.drag_on_screen(field, field + egui::vec2(20.0, 0.0));
    }
    assert_eq!(user.rects(), [rect([25, 20, 45, 40]), rect([95, 70, 65, 40])]);
    for label in ["X", "Width"] {
        user.fill(label, "30");
    }
    assert_eq!(user.rects(), [rect([30, 20, 30, 40]), rect([30, 70, 30, 40])]);
}

#[test]
fn escape_cancels_the_drag_of_a_number() {
    let mut user = User::new();
    user.click(middle(A));
    let field = user.control("X").rect().center();
    user.start_drag(field, field + egui::vec2(40.0, 0.0));
    assert_eq!(user.rects()[0], moved(A, 10, 0));
    user.press("Escape");
    user.button(field + egui::vec2(80.0, 0.0), egui::PointerButton::Primary, false);
    assert!(user.selected() == ["Apple"] && !user.has_unsaved_work());
}

#[test]
fn undo_gives_back_the_whole_selection() {
    let loose = rect([15, 12, 55, 60]);
    let mut user = User::with_boxes(&[("Loose", loose), ("Bread", B), ("Cheese", C)]);
    user.drag([5, 5], [120, 70]);
    for keys in ["T", "M", "Delete", "Ctrl+D", "G Enter", "F Enter"] {
        user.press(keys);
        user.press("Ctrl+Z");
        let mut selected = user.selected();
        selected.sort();
        assert_eq!((selected, user.rects()), (vec!["Bread", "Loose"], vec![loose, B, C]), "{keys}");
    }
    user.click(middle(C));
    user.press("Right Ctrl+A Ctrl+Z");
    assert_eq!(user.selected().len(), 3);
}

#[test]
fn the_set_and_each_image_have_their_own_scaling() {
    let mut user = User::new();
    for (label, text) in [("Set name", "Food"), ("Set native width", "1920")] {
        user.fill(label, text);
        user.press("Enter");
    }
    user.click_on("Set auto-scaling");
    user.click_on("By height");
    assert_eq!(user.document().header().scaling.mode, Some(AutoScale::Vertical));

    user.click(middle(B));
    user.click_on("Scaling override");
    user.window.run_steps(30);
    user.click_on("Image auto-scaling");
    user.click_on("Off");
    user.press("Ctrl+S");
    let saved = user.folder.read("sheet.imageset");
    assert!(
        saved.contains(
            r#"name="Food" imagefile="sheet.png" nativeHorzRes="1920" autoScaled="vertical">"#
        ),
        "{saved}"
    );
    assert!(saved.contains(r#"height="30" autoScaled="false"/>"#), "{saved}");
}

#[test]
fn a_click_on_art_that_runs_on_between_other_boxes_adds_a_box_that_is_clear_of_them() {
    let mut user = User::in_folder(Folder::new());
    Painting::of_blocks(140, 100, &[rect([10, 10, 120, 80])]).save(user.folder.path("sheet.png"));
    // They leave a line of art between them, and along the right edge.
    let boxes = [[10, 40, 59, 50], [70, 40, 59, 50], [100, 10, 29, 29]].map(rect);
    user.folder
        .write("a.imageset", imageset(&Vec::from_iter(["A", "B", "C"].into_iter().zip(boxes))));
    user.drop_file("a.imageset");
    user.click([40, 22]);
    assert_eq!(user.rects()[3..], [rect([10, 10, 90, 30])]);
}

#[test]
fn a_click_on_a_hollow_frame_boxes_all_of_it_round_the_icon_inside() {
    let (frame, icon) = (rect([10, 10, 100, 80]), rect([50, 40, 20, 20]));
    let mut sheet = Painting::of_blocks(140, 100, &[frame]);
    sheet.fill(rect([22, 22, 76, 56]), CLEAR);
    sheet.icon(icon, 1);
    let mut user = User::in_folder(Folder::new());
    sheet.save(user.folder.path("sheet.png"));
    user.folder.write("a.imageset", imageset(&[("Icon", icon)]));
    user.drop_file("a.imageset");
    user.click([15, 50]);
    assert_eq!(user.rects(), [icon, frame]);
}
