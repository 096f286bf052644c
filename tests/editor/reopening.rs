//! Fonts and animations that are saved from their panels, and dropped on the window again.

use super::user::{A, B, User};

#[test]
fn a_dropped_font_opens_in_its_panel_and_enter_saves_it() {
    let mut user = User::with_boxes(&[("A", A), ("B", B)]);
    let font = r#"<Font name="Set" filename="Set" resourceGroup="*" type="Pixmap">
        <Mapping codepoint="120" image="A" /><Mapping codepoint="121" image="B" /></Font>"#;
    user.folder.write("a.font", font);
    user.drop_file("a.font");
    assert_eq!(user.text_of("Characters"), "xy");
    user.fill("Characters", "xz");
    user.press("Enter");
    assert!(user.folder.read("a.font").contains(r#"codepoint="122" image="B""#));
}

#[test]
fn a_saved_animation_plays_when_it_is_dropped() {
    let mut user = User::with_boxes(&[("Walk1", A), ("Walk2", B)]);
    user.press("Ctrl+A Shift+A");
    user.click_on("Apply and Save to .anims…");
    user.enter("walk");
    user.drop_file("walk.anims");
    assert!(user.sees("walk.anims") && user.sees("One run takes 0.2 s."));
}
