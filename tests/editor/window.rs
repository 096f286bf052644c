//! What the panels show, and what is remembered.

use super::user::{A, B, User, middle, sheet};
use crate::support::Folder;
use atlasbox::ui::shortcut_table;
use egui::{Event, Key, ViewportId};
use egui_kittest::kittest::{NodeT, Queryable};

#[test]
fn the_xml_view_marks_the_selections_lines() {
    let mut user = User::new();
    user.click(middle(B));
    user.press("F9 Right");
    let is_marked = |text| {
        user.window.get_by_label_contains(text).accesskit_node().toggled() == Some(true.into())
    };
    assert!(is_marked(r#"<Image name="Bread" xPos="91""#) && !is_marked(r#"<Image name="Apple""#));
}

#[test]
fn escape_closes_a_menu_and_does_nothing_else() {
    let mut user = User::new();
    user.click(middle(A));
    user.click_on("View");
    assert!(user.sees("Pixel Grid"));
    user.press("Escape");
    assert!(!user.sees("Pixel Grid"));
    user.click_times(user.on_screen(middle(A)), egui::PointerButton::Secondary, 1);
    assert!(user.sees("Duplicate"));
    user.press("Escape");
    assert!(!user.sees("Duplicate") && user.selected() == ["Apple"]);
}

#[test]
fn a_switch_in_a_menu_is_ticked() {
    let mut user = User::new();
    for is_on in [true, false] {
        user.click_on("View");
        assert_eq!(user.is_ticked("Pixel Grid"), is_on);
        user.click_on("Pixel Grid");
    }
}

#[test]
fn input_that_comes_all_at_once_goes_to_the_fields_that_it_was_meant_for() {
    let mut user = User::new();
    let mut events = Vec::new();
    for (key, text) in
        [(Key::N, "Pear"), (Key::Enter, "Plum"), (Key::Enter, "Fig"), (Key::Enter, "")]
    {
        let modifiers = egui::Modifiers::NONE;
        let stroke =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        events.extend([stroke(true), stroke(false)]);
        events.extend(text.chars().map(|letter| Event::Text(letter.into())));
    }
    user.window.input_mut().events = events;
    user.settle();
    assert_eq!(user.names(), ["Pear", "Plum", "Fig"]);
}

#[test]
fn settings_are_stored_and_version_1_of_their_file_opens() {
    let folder = Folder::new();
    folder.write(
        "home/settings.json",
        r#"{"version": 1, "recent": ["Old.imageset"], "theme": "Light", "opacity": 55}"#,
    );
    let mut user = User::in_folder(folder);
    assert!(user.sees("Old.imageset") && user.window.ctx.theme() == egui::Theme::Light);
    user.click_on("View");
    user.choose(&["Canvas Background", "Magenta"]);
    user.window.set_size(egui::vec2(1100.0, 700.0));
    user.settle();
    drop(user.window);
    let stored: serde_json::Value =
        serde_json::from_str(&user.folder.read("home/settings.json")).unwrap();
    let expected = serde_json::json!(["Magenta", 55, [1100.0, 700.0]]);
    assert_eq!(
        serde_json::json!([stored["backdrop"], stored["opacity"], stored["window_size"]]),
        expected
    );
}

#[test]
fn an_idle_window_draws_nothing() {
    let mut user = User::new();
    user.click(middle(A));
    for keys in ["F9", "N"] {
        user.press(keys);
        user.window.run_steps(100);
        assert_eq!(
            user.window.output().viewport_output[&ViewportId::ROOT].repaint_delay,
            std::time::Duration::MAX
        );
    }
}

#[test]
fn f1_and_the_manual_list_the_same_shortcuts() {
    let mut user = User::in_folder(Folder::new());
    user.press("F1");
    let manual = include_str!("../../docs/shortcuts.md").replace('\r', "");
    let mut tables = String::new();
    for (menu, rows) in shortcut_table(false) {
        tables += &format!("\n## {menu}\n\n| Command | Keys |\n|---|---|\n");
        for [label, keys] in rows {
            assert!(user.sees(&label) && user.sees(&keys), "{label}");
            tables += &format!("| {label} | `{keys}` |\n");
        }
    }
    assert!(manual.ends_with(&tables), "docs/shortcuts.md should end with:\n{tables}");
}

#[test]
fn nobody_is_asked_for_a_texture_while_one_opens() {
    let mut user = User::in_folder(Folder::new());
    sheet().save(user.folder.path("sheet.png"));
    assert!(user.sees("Drop a texture"));
    user.on_a_slow_disk(|user| {
        user.drop_file("sheet.png");
        user.watch_until(|user| user.sees("Opening sheet.png"));
        assert!(!user.sees("Drop a texture"));
    });
    assert_eq!(user.rects().len(), 3);
}

#[test]
fn a_panic_on_another_thread_is_shown_until_it_is_dismissed() {
    let mut user = User::new();
    user.editor().show_panics();
    std::thread::spawn(|| panic!("on purpose")).join().unwrap_err();
    user.settle();
    assert!(user.sees("Work in the background failed") && user.sees("on purpose"));
    user.click_on("Dismiss");
    assert!(!user.sees("Work in the background failed"));
}
