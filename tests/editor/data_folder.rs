//! An imageset among the files that use it.

use super::user::{User, sheet};
use crate::support::game::{IMAGES, SET, bytes_under, game};
use crate::support::{Folder, imageset, rect};

const LOOKNFEEL: &str = "data/looknfeel/Skin.looknfeel";

fn in_game() -> User {
    let mut user = User::in_folder(game());
    user.drop_file(SET);
    user
}

fn rename(user: &mut User, old: &str, new: &str) {
    user.click_on(old);
    user.press("F2");
    user.enter(new);
}

#[test]
fn a_lone_set_or_a_texture_shows_nothing_of_folders() {
    let mut user = User::in_folder(game());
    user.drop_file("data/imagesets/sheet.png");
    for mut user in [user, User::new()] {
        user.press("Ctrl+A");
        assert!(!["use found", "Uses", "Data folder"].iter().any(|text| user.sees(text)));
    }
}

#[test]
fn an_image_shows_its_uses_and_the_list_can_show_those_with_none() {
    let mut user = in_game();
    user.click_on("Button");
    user.click_on("3 uses");
    assert!(
        user.sees(
            "layouts/menu.wnd:5  Play\n<Property name=\"NormalImage\" value=\"Skin/Button\"/>"
        )
    );
    user.click_on("Only with no use found");
    user.press("Ctrl+A");
    assert!(user.selected() == ["Spare"] && user.sees("May be in use"));
    user.folder.write("data/new.lua", "f('Skin/Spare')");
    user.watch_until(|user| user.sees("new.lua:1") && user.sees("Every image is used"));
}

#[test]
fn an_edit_that_harms_an_image_in_use_says_so_first() {
    let mut user = in_game();
    user.drag([2, 2], [70, 30]);
    for keys in ["Delete", "M", "G Enter", "F Enter"] {
        user.press(keys);
        assert!(user.sees("Arrow: 9 uses") && user.sees("Button: 3 uses"), "{keys}");
        user.press("Escape");
        assert!(!user.has_unsaved_work());
    }
    user.click_on("Spare");
    user.press("Delete");
    user.click_on("Button");
    user.press("Delete Enter");
    assert!(user.names() == ["Arrow", "Icons/Gem", "A"] && user.sees("1 problem"));
}

#[test]
fn swapped_names_take_their_references_along_and_undo_works_after_the_save() {
    let mut user = in_game();
    let before = bytes_under(&user.folder.path("data"));
    user.press("Ctrl+R");
    user.click_on("List");
    user.send(egui::Event::Paste("A\n\n\n\nArrow".into()));
    user.click_on("Rename");
    user.click_on("A");
    assert!(user.sees("9 uses") && !user.sees("problem"));
    user.press("Ctrl+S");
    assert!(
        user.sees("Found in 8 files")
            && user.sees("10 references will change")
            && bytes_under(&user.folder.path("data")) == before
    );
    user.press("Enter");
    assert!(user.folder.read(LOOKNFEEL).contains("<ImageDim name=\"Skin/A\""));
    assert!(user.folder.read("data/fonts/Skin.font").contains("image=\"Arrow\""));
    assert!(!user.has_unsaved_work() && !user.sees("problem"));
    user.press("Ctrl+Z Ctrl+S Enter");
    assert_eq!(bytes_under(&user.folder.path("data")), before);
}

#[test]
fn a_rename_that_was_undone_or_has_no_uses_saves_with_no_question() {
    let mut user = in_game();
    rename(&mut user, "Arrow", "Pointer");
    user.press("Ctrl+Z");
    rename(&mut user, "Spare", "Extra");
    // Its script builds a name that may be this one.
    user.folder.write("data/scripts/menu.lua", "");
    user.press("Ctrl+S");
    assert!(!user.has_unsaved_work());
}

#[test]
fn a_rename_lists_the_lines_that_may_build_the_old_name() {
    let mut user = in_game();
    rename(&mut user, "Spare", "Extra");
    user.press("Ctrl+S");
    assert!(user.has_unsaved_work() && user.sees("menu.lua:4  Spare*"));
    user.click_on("Save");
    assert!(!user.has_unsaved_work());
}

#[test]
fn an_unticked_line_stays_and_then_is_a_broken_reference_with_a_fix() {
    let mut user = in_game();
    rename(&mut user, "Button", "Buttons");
    user.press("Ctrl+S");
    user.click_on("Change line 8: Button → Buttons");
    user.click_on("Save");
    assert!(user.folder.read(LOOKNFEEL).contains("name = 'Skin/Button'"));
    user.click_on("1 problem");
    assert!(user.sees(
        "no image \"Button\" for looknfeel/Skin.looknfeel:8. The nearest name is \"Buttons\""
    ));
    user.click_on("Fix");
    user.click_on("Change");
    assert!(
        user.folder.read(LOOKNFEEL).contains("name = 'Skin/Buttons'") && user.sees("Errors: 0,")
    );
}

#[test]
fn a_name_that_a_reference_cannot_hold_stops_the_save() {
    let mut user = in_game();
    rename(&mut user, "Arrow", "It's");
    user.press("Ctrl+S Enter");
    assert!(user.sees("menu.wnd: line 7") && user.has_unsaved_work());
}

#[test]
fn a_copy_leaves_the_references_with_the_original() {
    let mut user = in_game();
    user.fill("Set name", "Dark");
    user.press("Enter Ctrl+Shift+S");
    user.enter("Dark");
    assert!(!user.has_unsaved_work() && !user.folder.read(LOOKNFEEL).contains("Dark"));
}

#[test]
fn renames_outlive_a_crash() {
    let mut user = in_game();
    user.click_on("Spare");
    user.press("Delete");
    rename(&mut user, "A", "Alpha");
    user.fill("Set name", "Dark");
    user.press("Enter");
    user = user.crash();
    user.click_on("Restore");
    user.press("Ctrl+Q Enter Enter");
    let font = user.folder.read("data/fonts/Skin.font");
    assert!(user.has_quit() && font.contains("name=\"Dark\"") && font.contains("image=\"Alpha\""));
}

#[test]
fn a_naming_run_completes_from_the_names_that_the_folder_asks_for() {
    let mut user = User::in_folder(game());
    std::fs::remove_file(user.folder.path(SET)).unwrap();
    sheet().save(user.folder.path("Skin.png"));
    user.drop_file("Skin.png");
    user.click_on("File");
    user.choose(&["Choose Data Folder"]);
    user.enter("data");
    user.press("N");
    assert!(user.sees("asks for 4 more names"));
    user.write("gem");
    user.press("Tab Enter");
    user.write("a");
    user.press("Tab Tab Enter");
    assert!(user.sees("asks for 2 more names"));
    user.click_on("Button");
    assert_eq!(user.names(), [IMAGES[2], IMAGES[0], IMAGES[1]]);
}

#[test]
fn a_chosen_folder_is_remembered() {
    let mut user = User::in_folder(game());
    user.folder.write("art/deep/Skin.imageset", user.folder.read(SET));
    std::fs::remove_file(user.folder.path(SET)).unwrap();
    user.drop_file("art/deep/Skin.imageset");
    assert!(!user.sees("use found"));
    user.click_on("File");
    user.choose(&["Choose Data Folder"]);
    user.enter("../../data");
    user = user.restart();
    user.drop_file("art/deep/Skin.imageset");
    user.click_on("Arrow");
    assert!(user.sees("9 uses"));
}

#[test]
fn a_folder_lists_its_sets_with_their_problems_and_finds_an_image_in_any() {
    let mut user = User::in_folder(game());
    let twins = imageset(&[("Twin", rect([0, 0, 9, 9])); 2]);
    user.folder.write("data/imagesets/more.imageset", twins);
    user.drop_file("data");
    user.watch_until(|user| user.sees("Set: imagesets/more.imageset, 2 images. 1 error"));
    assert!(user.sees("Skin: imagesets/Skin.imageset, 5 images"));
    user.enter("gem");
    assert_eq!(user.selected(), ["Icons/Gem"]);
    user.press("Ctrl+Shift+F");
    user.choose(&["Set: imagesets/more"]);
    user.click_on("Open Imageset");
    assert_eq!(user.tabs(), ["Skin.imageset", "more.imageset"]);
}

#[test]
fn the_folder_of_a_located_texture_is_tried_for_the_next() {
    let mut user = User::in_folder(Folder::new());
    for name in ["one", "two"] {
        user.folder.write(&format!("art/{name}.png"), "");
        sheet().save(user.folder.path(&format!("art/{name}.png")));
        user.folder.write(&format!("{name}.imageset"), imageset(&[]).replace("sheet", name));
    }
    user.drop_file("one.imageset");
    user.click_on("Locate…");
    user.enter("art/one.png");
    user = user.restart();
    user.drop_file("two.imageset");
    assert!(!user.sees("was not found") && user.document().header().imagefile == "two.png");
}

#[test]
fn the_fix_for_a_moved_image_is_its_new_set_and_not_a_similar_name() {
    let folder = Folder::new();
    sheet().save(folder.path("data/imagesets/sheet.png"));
    for (set, image) in
        [("Skin", "MouseNoSoCursor"), ("Skin2", "MouseMoveCursor"), ("Cursors", "MouseMoveCursor")]
    {
        let text = imageset(&[(image, rect([20, 20, 40, 40]))]);
        folder.write(
            &format!("data/imagesets/{set}.imageset"),
            text.replace("\"Set\"", &format!("\"{set}\"")),
        );
    }
    let looks = |moved: &str| {
        let images = [moved, "Skin/MouseNoSoCursor", "Skin2/MouseMoveCursor"];
        let images = images.map(|name| format!("<Image name=\"{name}\"/>\n")).concat();
        format!("<Falagard version=\"7\"><WidgetLook name=\"W\">\n{images}</WidgetLook></Falagard>")
    };
    folder.write(LOOKNFEEL, looks("Skin/MouseMoveCursor"));
    let remedy = "The set \"Cursors\" has an image of that name";
    let checked = folder.run("check data");
    assert!((checked.out + &checked.err).contains(remedy));
    let mut user = User::in_folder(folder);
    user.drop_file(SET);
    user.press("F8");
    assert!(user.sees(remedy));
    user.click_on("Fix");
    user.click_on("Change");
    assert_eq!(user.folder.read(LOOKNFEEL), looks("Cursors/MouseMoveCursor"));
}
