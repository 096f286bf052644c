use super::user::{A, B, C, User, middle};
use crate::support::painting::Painting;
use crate::support::rect;
use egui::{Event, Modifiers};

#[test]
fn f2_renames_with_the_old_name_selected() {
    let mut user = User::new();
    user.click(middle(B));
    user.press("F2");
    user.enter("面包");
    assert_eq!(user.names(), ["Apple", "面包", "Cheese"]);
    user.press("F2");
    user.write("Toast");
    user.press("Escape");
    assert_eq!(user.selected(), ["面包"]);
}

#[test]
fn a_bad_name_is_explained_in_place_and_not_taken() {
    let mut user = User::new();
    user.click_on("Bread");
    user.press("F2 Backspace Enter");
    assert!(user.sees("A name can't be empty"));
    user.enter("Apple");
    assert!(user.sees("Another image has this name") && !user.document().is_modified());
    user.send(Event::Paste("\u{ffff}s".into()));
    user.settle();
    assert!(user.sees("XML can't hold the character U+FFFF"));
    user.press("Enter");
    assert_eq!(user.names(), ["Apple", "Apples", "Cheese"]);
}

#[test]
fn a_hundred_icons_are_named_without_the_mouse() {
    let icons = Vec::from_iter(
        (0..100).map(|n| rect([n % 10 * 20 + 2, n / 10 * 20 + 2 + n % 3 * 3, 14, 16 - n % 3 * 3])),
    );
    let mut user = User::with_texture(&Painting::of_blocks(200, 200, &icons));
    user.press("N");
    for number in 0..100 {
        assert!(user.sees(&format!("Naming {} of 100", number + 1)));
        user.enter(&format!("icon{number}"));
        let cell = rect([number % 10 * 20, number / 10 * 20, 20, 20]);
        assert_eq!(user.image(&format!("icon{number}")).rect, cell);
    }
    assert!(user.sees("That was the last") && user.sees("icon99") && !user.sees("icon0"));
}

#[test]
fn a_run_over_the_selection_leaves_it_selected() {
    let mut user = User::new();
    user.drag([5, 5], [120, 70]);
    for keys in ["N Enter Enter", "N Escape"] {
        user.press(keys);
        assert!(!user.sees("Naming"));
        assert_eq!(user.selected(), ["Apple", "Bread"], "{keys}");
    }
}

#[test]
fn batch_rename_has_four_rules_with_a_preview_and_is_one_step() {
    let mut user = User::new();
    user.press("Ctrl+R");
    user.write("same");
    assert!(user.sees("Another image has this name"));
    user.enter("_##");
    assert_eq!(user.names(), ["same_01", "same_02", "same_03"]);

    user.press("Ctrl+R");
    user.click_on("Find and replace");
    user.write("same_0");
    user.press("Tab");
    user.enter("x");
    user.press("Ctrl+R");
    user.click_on("Prefix or suffix");
    user.enter("Big");
    assert_eq!(user.names(), ["Bigx1", "Bigx2", "Bigx3"]);

    user.press("Ctrl+R");
    user.click_on("List");
    user.send(Event::Paste("Bigx2\r\nBigx1\r\n".into()));
    user.click_on("Rename");
    assert_eq!(user.names(), ["Bigx2", "Bigx1", "Bigx3"]);
    user.press(&["Ctrl+Z"; 4].join(" "));
    assert_eq!(user.names(), ["Apple", "Bread", "Cheese"]);
}

#[test]
fn the_list_selects_filters_and_sorts() {
    let mut user = User::with_boxes(&[("icon_10", A), ("icon_9", B), ("Cheese", C)]);
    user.click_on("icon_10");
    user.press("Down");
    assert_eq!(user.selected(), ["icon_9"]);
    user.holding(Modifiers::SHIFT, |user| user.click_on("Cheese"));
    assert_eq!(user.selected(), ["icon_9", "Cheese"]);

    user.click_on("Sort");
    user.click_on("By Name");
    let tops = ["Cheese", "icon_9", "icon_10"].map(|name| user.control(name).rect().top());
    assert!(tops.is_sorted());

    user.press("Ctrl+F");
    user.enter("ICON");
    assert_eq!(user.selected(), ["icon_9"]);
    user.press("Ctrl+A");
    assert_eq!(user.selected(), ["icon_9", "icon_10"]);
    assert!(!user.sees("Cheese"));
}
