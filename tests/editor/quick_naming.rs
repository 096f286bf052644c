//! States, suggestions, pasted lists, and finding names and files.

use super::user::{A, B, C, User, middle};
use crate::support::painting::Painting;
use crate::support::{Folder, rect, shared};
use egui::{Event, ImeEvent};

/// A column of three buttons that differ in their colour, with another picture beside each.
pub fn with_buttons() -> User {
    let mut sheet = Painting::of_blocks(120, 100, &[]);
    for n in 0..3 {
        sheet.fill(rect([5, 5 + 30 * n, 40, 20]), [30, 30, 60 * n as u8, 255]);
        sheet.fill(rect([8, 8 + 30 * n, 34, 14]), [200, 90 * n as u8, 90, 255]);
        sheet.fill(rect([60, 5 + 30 * n, 40, 20]), [90, 90, 90, 255]);
        sheet.fill(rect([62 + 12 * n, 8 + 30 * n, 8, 9]), [250, 250, 0, 255]);
    }
    User::with_texture(&sheet)
}

fn unnamed() -> User {
    User::with_boxes(&[("image_001", A), ("image_002", B), ("image_003", C)])
}

#[test]
fn look_alikes_become_the_states_of_one_name_in_one_step() {
    let mut user = with_buttons();
    user.press("N");
    user.enter("Button");
    user.enter("Sword");
    assert_eq!(
        user.names(),
        ["ButtonNormal", "Sword", "ButtonHover", "image_004", "ButtonPushed", "image_006"]
    );
    assert_eq!(user.selected(), ["image_004"]);
    ["Escape", "Ctrl+Z", "Ctrl+Z"].into_iter().for_each(|keys| user.press(keys));
    assert!(!user.has_unsaved_work());
}

#[test]
fn the_states_are_named_whenever_they_are_ticked() {
    const TICK: &str = "Name 2 similar images as states";
    let mut user = with_buttons();
    for (typed, stem, is_ticked) in [
        ("ArrowDown", "ArrowDown", true),
        ("scroll_up", "scroll_up", true),
        ("GameOver", "GameOver", true),
        ("TabNormal", "Tab", true),
        ("Slot1", "Slot1", false),
        ("MouseHover", "MouseHover", false),
    ] {
        user.click([20, 12]);
        user.press("N");
        user.write(typed);
        assert_eq!(user.is_ticked(TICK), is_ticked, "{typed}");
        if !is_ticked {
            user.click_on(TICK);
        }
        user.click_on(if typed == "GameOver" { "Done" } else { "Next" });
        let expected = ["Normal", "Hover", "Pushed"].map(|ending| format!("{stem}{ending}"));
        assert_eq!([0, 2, 4].map(|at| user.names()[at]), expected);
        user.press("Escape Ctrl+Z");
    }
}

#[test]
#[ignore = "needs the atlases in ../shared"]
fn on_tguis_skin_an_arrow_gets_its_states_and_the_bare_title_bar_its_own_box() {
    let mut user =
        User::with_texture(&Painting::of_file(&shared("atlases/drawn/texus+TGUI/Black.png")));
    user.click([133, 184]);
    assert_eq!(user.rects().last(), Some(&rect([123, 174, 20, 20])));
    user.click([84, 164]);
    assert_eq!(user.rects().last(), Some(&rect([48, 154, 75, 25])));
    user.click([76, 16]);
    user.press("N");
    user.enter("ArrowDown");
    assert_eq!(user.image("ArrowDownNormal").rect, rect([60, 0, 32, 32]));
    assert_eq!(user.image("ArrowDownHover").rect, rect([60, 32, 32, 32]));
}

#[test]
fn on_the_sample_two_potions_are_no_states_and_three_buttons_are() {
    let mut user = User::in_folder(Folder::new());
    user.click_on("Open the Sample");
    user.press("N");
    let typed = ["Heart", "Star", "Shield", "Poison", "Mana", "Gem", "Chest", "Panel", "Button"];
    typed.into_iter().for_each(|name| user.enter(name));
    assert_eq!(user.names()[..8], typed[..8]);
    let buttons = [8, 11, 13].map(|at| user.names()[at]);
    assert_eq!(buttons, ["ButtonNormal", "ButtonHover", "ButtonPushed"]);
}

#[test]
fn the_states_can_be_declined_and_their_endings_edited() {
    let mut user = with_buttons();
    user.press("N");
    user.write("Plain");
    user.press("Ctrl+Enter");
    user.press("Enter");
    assert!(
        user.names()[0] == "Plain" && !user.sees("similar image"),
        "the second is no first state"
    );
    user.press("Escape Ctrl+Z N");
    user.write("ok");
    user.fill("State suffixes", "_on, _off");
    user.press("Enter");
    assert_eq!([0, 2, 4].map(|at| user.names()[at]), ["ok_on", "ok_off", "image_005"]);
}

#[test]
fn the_next_number_is_suggested_and_only_enter_takes_it() {
    let mut user = unnamed();
    user.press("N");
    user.enter("Walk09");
    user.press("Enter");
    assert_eq!(user.text_of("Name of this image"), "Walk11");
    user.press("Ctrl+S");
    assert_eq!(user.names(), ["Walk09", "Walk10", "image_003"]);
}

#[test]
fn typing_replaces_the_name_of_a_box_that_was_clicked_in_a_run() {
    let mut user = unnamed();
    user.press("N");
    user.click(middle(C));
    user.enter("Bow");
    assert_eq!(user.names()[2], "Bow");
}

#[test]
fn an_input_methods_enter_and_escape_stay_with_it() {
    let mut user = unnamed();
    user.press("N");
    let preedit =
        |text: &str| Event::Ime(ImeEvent::Preedit { text: text.into(), active_range_chars: None });
    user.send(preedit("jian"));
    user.press("Escape Enter");
    user.send(preedit(""));
    user.send(Event::Ime(ImeEvent::Commit("剑".into())));
    assert!(user.sees("Naming 1 of 3"));
    user.press("Enter");
    assert!(user.names()[0] == "剑" && user.sees("Naming 2 of 3"));
}

#[test]
fn a_run_can_be_for_the_unnamed_alone() {
    let mut user = User::with_boxes(&[("Sword", A), ("image_002", B), ("Shield", C)]);
    user.press("Shift+N");
    assert!(user.sees("Naming 1 of 1"));
    user.enter("Bow");
    assert_eq!(user.names(), ["Sword", "Bow", "Shield"]);
}

#[test]
fn a_pasted_column_names_the_run_or_the_selection_unless_it_has_a_fault() {
    let mut user = unnamed();
    user.press("N");
    user.send(Event::Paste("Sword\t12\r\nShield\t7\r\n".into()));
    assert_eq!(
        (user.names(), user.selected()),
        (vec!["Sword", "Shield", "image_003"], vec!["image_003"])
    );
    user.press("Escape");
    user.press("Ctrl+A");
    user.send(Event::Paste("a\na".into()));
    assert!(user.sees("\"a\" can't be used"));
    user.send(Event::Paste("Shield\nSword\nBow".into()));
    assert_eq!(user.names(), ["Shield", "Sword", "Bow"]);
}

#[test]
fn the_filter_takes_wildcards() {
    let mut user = User::with_boxes(&[("Walk1", A), ("Walk10", B), ("MoonWalk2", C)]);
    for (pattern, expected) in [
        ("walk?", &["Walk1"][..]),
        ("*walk?", &["Walk1", "MoonWalk2"]),
        ("walk1", &["Walk1", "Walk10"]),
    ] {
        user.press("Ctrl+F");
        user.enter(pattern);
        user.press("Ctrl+A");
        assert_eq!(user.selected(), expected);
    }
}

#[test]
fn tab_completes_a_path() {
    let mut user = unnamed();
    ["Artwork/icon one.png", "Artwork/icon two.png"]
        .into_iter()
        .for_each(|file| _ = user.folder.noise(file, [4, 4], 1));
    user.press("Ctrl+Shift+O");
    for text in ["art", "i", "t"] {
        user.write(text);
        user.press("Tab");
    }
    user.press("Enter");
    assert_eq!(user.tabs()[1], "icon two.imageset");
}
