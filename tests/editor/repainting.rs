use super::user::{A, B, C, User, moved, sheet_of};
use crate::support::painting::CLEAR;
use crate::support::{rect, wait_until};

fn wait_for_review(user: &mut User) {
    wait_until(|| {
        user.frame();
        user.sees("The texture has changed")
    });
    user.settle();
}

#[test]
fn a_repaint_saved_by_rename_is_reviewed_and_accepted_as_one_step() {
    let mut user = User::new();
    let (mut repainted, new) = (sheet_of([moved(A, 150, 100), B, C]), rect([110, 150, 14, 36]));
    repainted.fill(C, CLEAR);
    repainted.icon(new, 9);
    std::fs::rename(repainted.save(user.folder.path("draft.png")), user.folder.path("sheet.png"))
        .unwrap();
    wait_for_review(&mut user);
    assert!(["Moved: Apple", "Missing: Cheese", "New: 14 × 36"].iter().all(|line| user.sees(line)));
    assert_eq!(user.rects(), [A, B, C]);
    user.press("Enter");
    assert_eq!(user.rects(), [moved(A, 150, 100), B, C, new]);
    user.press("Ctrl+Z");
    assert_eq!(user.rects(), [A, B, C]);
}

#[test]
fn a_repaint_saved_in_several_writes_can_be_accepted_in_part() {
    let mut user = User::new();
    let repainted =
        sheet_of([moved(A, 0, 9), moved(B, 40, 0), C]).save(user.folder.path("draft.png"));
    let bytes = std::fs::read(repainted).unwrap();
    user.folder.write("sheet.png", &bytes[..bytes.len() / 2]);
    std::thread::sleep(std::time::Duration::from_millis(700));
    user.settle();
    user.folder.write("sheet.png", bytes);
    wait_for_review(&mut user);
    user.click_on("Accept: Moved: Apple");
    user.click_on("Accept 1 Change");
    assert_eq!(user.rects(), [A, moved(B, 40, 0), C]);
}
