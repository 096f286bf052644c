//! Several files at once.

use super::user::{A, B, C, User, middle, moved, sheet, sheet_of};
use crate::support::{Folder, imageset, rect, set_of, sorted};
use atlasbox::Rect;
use egui::{Event, PointerButton, Role};
use egui_kittest::kittest::Queryable;

const FILES: [&str; 3] = ["a.imageset", "b.imageset", "c.imageset"];

/// Each set has one box, and the last is in front.
fn with_three_tabs() -> User {
    let mut user = User::in_folder(Folder::new());
    sheet().save(user.folder.path("sheet.png"));
    for (file, image) in FILES.into_iter().zip([("Apple", A), ("Bread", B), ("Cheese", C)]) {
        user.folder.write(file, imageset(&[image]));
    }
    user.drop_files(&FILES);
    user
}

fn on_disk(user: &User) -> [Rect; 3] {
    FILES.map(|file| set_of(&user.folder.read(file)).images[0].rect)
}

#[test]
fn tabs_appear_with_the_second_file_and_no_file_is_opened_twice() {
    let mut user = User::new();
    assert!(!user.sees("Close sheet.imageset"));
    std::fs::create_dir(user.folder.path("other")).unwrap();
    user.drop_files(&["sheet.png", "sheet.png", "other/../sheet.imageset"]);
    assert!(user.sees("Close sheet.imageset"));
    assert_eq!((user.tabs().len(), user.names()[0]), (2, "Apple"));
}

#[test]
fn a_bad_file_among_several_is_named_and_the_others_open() {
    let mut user = with_three_tabs();
    user.press("Ctrl+W Ctrl+W");
    user.drop_files(&["b.imageset", "none.png", "c.imageset"]);
    assert!(user.sees("none.png: there is no such file"));
    user.press("Enter");
    assert_eq!(user.tabs(), FILES);
}

#[test]
fn each_tab_has_its_own_history_selection_and_view() {
    let mut user = with_three_tabs();
    user.press("Ctrl+A Right Ctrl+1");
    assert!(user.sees("c.imageset, unsaved") && !user.sees("a.imageset, unsaved"));
    user.press("Ctrl+Tab Ctrl+Z");
    assert!(user.rects() == [A] && user.selected().is_empty() && user.scale() > 2.0);
    user.press("Ctrl+Shift+Tab");
    assert!(
        user.rects() == [moved(C, 1, 0)] && user.selected() == ["Cheese"] && user.scale() == 1.0
    );
    user.click_on("b.imageset");
    assert_eq!(user.rects(), [B]);
}

#[test]
fn each_tab_keeps_its_place_in_the_list() {
    let names: Vec<_> = (0..200).map(|number| format!("icon{number:03}")).collect();
    let images = Vec::from_iter(names.iter().map(|name| (name.as_str(), rect([1, 1, 5, 5]))));
    let mut user = User::with_boxes(&images);
    user.press("Ctrl+A Escape");
    user.folder.write("copy.imageset", imageset(&images));
    user.drop_file("copy.imageset");
    assert!(user.sees("icon000") && !user.sees("icon199"));
    user.press("Ctrl+Tab");
    assert!(user.sees("icon199") && !user.sees("icon000"));
}

#[test]
fn a_name_that_is_being_typed_stays_with_its_tab() {
    let mut user = with_three_tabs();
    user.press("Ctrl+A F2");
    user.write("Brie");
    user.press("Ctrl+Tab");
    assert_eq!(user.names(), ["Apple"]);
    user.click_on("c.imageset, unsaved");
    assert_eq!(user.names(), ["Brie"]);
}

#[test]
fn a_drag_does_not_outlast_a_switch_of_tabs() {
    let mut user = with_three_tabs();
    user.drag_while(middle(C), middle(B), |user| user.press("Ctrl+Tab"));
    user.press("Ctrl+Shift+Tab");
    assert!(user.rects() == [C] && !user.sees("unsaved"));
}

#[test]
fn nor_does_a_menu_or_the_key_that_hides_the_boxes() {
    let mut user = with_three_tabs();
    user.click_times(user.on_screen(middle(C)), PointerButton::Secondary, 1);
    user.press("Ctrl+Tab");
    assert!(!user.sees("Duplicate"));
    user.key(egui::Key::H, true);
    user.pause();
    user.press("Ctrl+Tab");
    user.key(egui::Key::H, false);
    for _ in 0..3 {
        user.press("Ctrl+Tab");
        assert!(!user.sees("The boxes are hidden"));
    }
}

#[test]
fn tabs_that_do_not_fit_are_in_a_list() {
    let mut user = with_three_tabs();
    assert!(!user.sees("All 3"));
    let more: Vec<_> = (0..9).map(|number| format!("one more set {number}.imageset")).collect();
    more.iter().for_each(|file| _ = user.folder.write(file, imageset(&[])));
    user.drop_files(&more);
    user.click_on("All 12");
    let entry = user.window.get_by_role_and_label(Role::Button, "a.imageset").rect();
    user.click_times(entry.center(), PointerButton::Primary, 1);
    assert_eq!(user.names(), ["Apple"]);
}

#[test]
fn a_repaint_marks_a_tab_that_is_out_of_sight_and_quitting_leads_to_it() {
    let mut user = with_three_tabs();
    sheet_of([moved(A, 150, 100), B, C]).save(user.folder.path("sheet.png"));
    user.watch_until(|user| user.sees("a.imageset, texture changed"));
    user.press("Ctrl+Q");
    user.click_on("Review");
    assert!(user.sees("Moved: Apple") && !user.has_quit());
    user.press("Ctrl+Q");
    user.click_on("Skip Review");
    assert!(user.has_quit());
}

#[test]
fn boxes_are_copied_from_one_tab_to_another() {
    let mut user = with_three_tabs();
    user.press("Ctrl+A");
    user.send(Event::Copy);
    user.press("Ctrl+Tab");
    user.send(Event::Paste(user.clipboard.clone()));
    user.settle();
    assert_eq!(user.rects(), [A, C]);
}

#[test]
fn a_tab_closes_by_its_key_its_button_or_a_middle_click_and_asks_only_about_itself() {
    let mut user = with_three_tabs();
    user.press("Ctrl+A Right");
    user.click_times(user.control("a.imageset").rect().center(), PointerButton::Middle, 1);
    assert_eq!((user.tabs().len(), user.names()), (2, vec!["Cheese"]));
    user.press("Ctrl+Tab");
    user.click_on("Close c.imageset");
    user.click_on("Save");
    assert_eq!((on_disk(&user), user.names()), ([A, B, moved(C, 1, 0)], vec!["Bread"]));
    user.press("Ctrl+W");
    assert!(user.sees("Open the Sample"));
}

#[test]
fn save_all_writes_every_unsaved_tab_and_comes_back() {
    let mut user = with_three_tabs();
    user.press("Ctrl+A Right Ctrl+Tab Ctrl+A Down Ctrl+Tab Ctrl+Alt+S");
    assert_eq!(on_disk(&user), [moved(A, 0, 1), B, moved(C, 1, 0)]);
    assert!(!user.sees("unsaved") && user.names() == ["Bread"]);
}

#[test]
fn quitting_asks_once_and_lists_the_unsaved_files() {
    let mut user = with_three_tabs();
    user.press("Ctrl+A Right Ctrl+Tab Ctrl+A Down Ctrl+Q");
    let [a, b, c] = FILES.map(|file| user.sees(&format!("• {}", user.folder.path(file).display())));
    assert!(a && !b && c);
    user.click_on("Save All");
    assert!(user.has_quit());
    assert_eq!(on_disk(&user), [moved(A, 0, 1), B, moved(C, 1, 0)]);
}

#[test]
fn reload_reads_the_file_again_in_the_same_view_and_takes_a_click_to_lose_changes() {
    let mut user = with_three_tabs();
    user.folder.write("c.imageset", imageset(&[("Theirs", B)]));
    user.press("Ctrl+1 Ctrl+A Right F5 Enter");
    assert_eq!(user.names(), ["Cheese"]);
    user.click_on("Reload");
    assert!(user.names() == ["Theirs"] && user.scale() == 1.0 && !user.has_unsaved_work());
    assert_eq!(user.tabs(), FILES);
}

#[test]
fn every_unsaved_tab_is_restored_after_a_crash() {
    let mut user = with_three_tabs();
    user.press("Ctrl+A Right Ctrl+Tab Ctrl+A Down");
    user = user.crash_with_copies(2);
    user.click_on("Restore");
    let mut restored = vec![user.rects()[0]];
    user.press("Ctrl+Tab");
    restored.push(user.rects()[0]);
    assert_eq!(sorted(restored), sorted([moved(A, 0, 1), moved(C, 1, 0)]));
}

#[test]
fn only_the_tab_in_front_has_textures_on_the_graphics_card() {
    let mut user = with_three_tabs();
    for _ in 0..3 {
        user.press("Ctrl+Tab");
        let textures = user.window.ctx.tex_manager();
        let count = |name| textures.read().allocated().filter(|(_, it)| it.name == name).count();
        // One thumbnail is in the list, and one is the whole texture in the right panel.
        assert_eq!([count("overview"), count("thumbnail")], [1, 2]);
    }
}
