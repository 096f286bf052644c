//! The ways in which work could be lost.

use super::user::{A, B, C, User, middle, moved, sheet, sheet_of};
use crate::support::painting::{CLEAR, Painting};
use crate::support::{Folder, imageset, set_of, wait_until};
use atlasbox::base::Progress;
use atlasbox::document::watch::{News, Watcher};
use atlasbox::{Rect, Settings, document};

const REVIEW: &str = "The texture has changed";

fn on_disk(user: &User) -> Vec<Rect> {
    set_of(&user.folder.read("sheet.imageset")).images.iter().map(|image| image.rect).collect()
}

fn save_as(user: &mut User, folder: &str) -> String {
    std::fs::create_dir(user.folder.path(folder)).unwrap();
    user.press("Ctrl+Shift+S");
    user.enter(&format!("{folder}/copy"));
    set_of(&user.folder.read(&format!("{folder}/copy.imageset"))).header.imagefile
}

fn repaint(user: &mut User, painting: &Painting) {
    painting.save(user.folder.path("sheet.png"));
    user.watch_until(|user| user.sees(REVIEW));
}

/// A set with one image, named 苹果 in GBK.
fn in_gbk(declaration: &str, rect: Rect) -> Vec<u8> {
    let text = declaration.to_owned() + &imageset(&[("@", rect)]);
    let (before, after) = text.split_once('@').unwrap();
    [before.as_bytes(), b"\xC6\xBB\xB9\xFB", after.as_bytes()].concat()
}

fn with_bytes(name: impl AsRef<std::path::Path>, bytes: &[u8]) -> User {
    let mut user = User::in_folder(Folder::new());
    sheet().save(user.folder.path("sheet.png"));
    std::fs::write(user.folder.path("").join(&name), bytes).unwrap();
    user.drop_file(name);
    user
}

#[test]
fn work_whose_restoring_was_cancelled_outlives_the_editing_of_another_file() {
    let mut user = User::new();
    user.press("Ctrl+A Right");
    user = user.crash();
    user.on_a_slow_disk(|user| {
        user.click_on("Restore");
        user.watch_until(|user| user.sees("Restoring"));
        user.press("Escape");
    });
    assert!(user.sees("Open the Sample"));
    user.folder.write("other.imageset", imageset(&[("Other", B)]));
    user.drop_file("other.imageset");
    user.press("Ctrl+A Down Ctrl+S");

    user = user.crash();
    user.click_on("Restore");
    assert_eq!(user.rects(), [A, B, C].map(|rect| moved(rect, 1, 0)));
}

#[test]
fn restored_work_outlives_a_second_crash() {
    let mut user = User::new();
    user.press("Ctrl+A Right");
    for _ in 0..2 {
        user = user.crash();
        user.click_on("Restore");
        assert_eq!(user.rects()[0], moved(A, 1, 0));
    }
}

#[test]
fn a_drag_during_a_save_of_a_file_that_changed_on_disk_is_unsaved_until_it_is_written() {
    for answer in ["Cancel", "Replace"] {
        let mut user = User::new();
        user.folder.write("sheet.imageset", imageset(&[("Theirs", B)]));
        let dragged = moved(C, 30, 10);
        user.on_a_slow_disk(|user| {
            user.drag_while(middle(C), middle(dragged), |user| user.press("Ctrl+S"));
        });
        user.click_on(answer);
        assert_eq!(user.rects(), [A, B, dragged]);
        let is_written = answer == "Replace";
        assert_eq!(on_disk(&user), if is_written { user.rects() } else { vec![B] });
        assert_eq!(user.has_unsaved_work(), !is_written);
    }
}

#[test]
fn a_drag_that_ends_during_a_save_stays_unsaved() {
    let mut user = User::new();
    let dragged = moved(C, 30, 10);
    user.on_a_slow_disk(|user| {
        user.drag_while(middle(C), middle(dragged), |user| user.press("Ctrl+S"));
    });
    assert_eq!((user.rects(), on_disk(&user)), (vec![A, B, dragged], vec![A, B, C]));
    assert!(user.has_unsaved_work());
}

#[test]
fn a_minimised_window_comes_back_to_ask_about_unsaved_work() {
    let mut user = User::new();
    user.press("Ctrl+A Right");
    assert!(user.close_minimised() && !user.has_quit());
    user.click_on("Save");
    assert!(user.has_quit());
    assert_eq!(on_disk(&user)[0], moved(A, 1, 0));
}

#[test]
fn a_minimised_window_with_nothing_to_lose_closes() {
    let mut user = User::new();
    assert!(!user.close_minimised() && user.has_quit());
}

#[test]
fn save_as_keeps_a_texture_name_that_is_still_being_typed() {
    for (typed, saved) in [("other.png", "../other.png"), ("to come.png", "to come.png")] {
        let mut user = User::new();
        sheet().save(user.folder.path("other.png"));
        user.fill("Texture file", typed);
        assert_eq!(save_as(&mut user, "sets"), saved);
    }
}

#[test]
fn save_as_keeps_a_path_that_starts_from_a_resource_group() {
    let text = imageset(&[("Apple", A)]).replace("imagefile", "resourceGroup=\"art\" imagefile");
    let mut user = User::with_text(&text);
    assert_eq!(save_as(&mut user, "sets"), "sheet.png");
    assert_eq!(user.folder.read("sets/copy.imageset"), text);
    assert!(!user.sees("was not found"));
}

#[test]
fn a_nudge_during_a_review_is_scaled_with_every_box() {
    let mut user = User::new();
    let doubled = image::imageops::resize(&sheet().0, 480, 400, image::imageops::Nearest);
    repaint(&mut user, &Painting(doubled));
    user.click(middle(A));
    user.press("Right");
    assert!(user.is_ticked("Accept: Scale every box by 2"));
    user.click_on("Accept 1 Change");
    let twice = |Rect { x, y, width, height }| Rect::new(2 * x, 2 * y, 2 * width, 2 * height);
    assert_eq!(user.rects(), [moved(A, 1, 0), B, C].map(twice));
}

#[test]
fn a_doubtful_match_is_not_ticked() {
    let twin = moved(A, 150, 100);
    let mut user = User::in_folder(Folder::new());
    let mut painting = sheet();
    painting.picture(twin, 1);
    painting.save(user.folder.path("sheet.png"));
    user.folder.write(
        "a.imageset",
        imageset(&[("Apple", A), ("Twin", twin), ("Bread", B), ("Cheese", C)]),
    );
    user.drop_file("a.imageset");
    let mut repainted = sheet_of([A, moved(B, 40, 0), C]);
    repainted.fill(C, CLEAR);
    repaint(&mut user, &repainted);
    assert!(user.is_ticked("Accept: Moved: Bread"));
    assert!(!user.is_ticked("Accept: Possibly moved: Twin"));
    assert!(!user.is_ticked("Accept: Missing: Cheese"));
    user.press("Enter");
    assert_eq!(user.rects(), [A, twin, moved(B, 40, 0), C]);
}

#[test]
fn art_replaced_in_place_resizes_no_box() {
    let mut user = User::new();
    let mut repainted = sheet();
    repainted.paint(A, |x, y| Some([if (x / 4 + y / 4) % 2 == 0 { 255 } else { 0 }, 0, 0, 255]));
    repaint(&mut user, &repainted);
    user.press("Enter");
    assert_eq!(["Apple", "Bread", "Cheese"].map(|name| user.image(name).rect), [A, B, C]);
}

#[test]
fn a_deleted_texture_is_announced_until_it_is_back() {
    let mut user = User::new();
    std::fs::remove_file(user.folder.path("sheet.png")).unwrap();
    user.watch_until(|user| user.sees("deleted or moved"));
    assert!(user.sees("sheet.png") && user.sees("Locate…"));
    sheet().save(user.folder.path("sheet.png"));
    user.watch_until(|user| !user.sees("deleted or moved"));
    assert!(!user.sees(REVIEW) && !user.has_unsaved_work());
}

#[test]
fn a_repaint_between_loading_and_watching_is_seen() {
    let folder = Folder::new();
    let path = sheet().save(folder.path("sheet.png"));
    let opening =
        document::open(&path, None, &Settings::default(), &Progress::default()).unwrap().remove(0);
    let repainted = Painting::of_blocks(240, 200, &[A]);
    repainted.save(path);
    let (located, loaded) = (opening.texture_state.located.unwrap(), opening.texture.unwrap());
    let watcher = Watcher::new(located, loaded, || {});
    let mut news = Vec::new();
    wait_until(|| {
        news = watcher.take();
        !news.is_empty()
    });
    assert!(matches!(&news[..], [News::Repainted(seen)] if **seen == repainted.texture()));
}

#[test]
fn an_undeclared_encoding_is_asked_for_and_kept() {
    let mut user = with_bytes("a.imageset", &in_gbk("", A));
    user.click_on("Simplified Chinese (GBK)");
    user.click_on("Open");
    assert_eq!(user.names(), ["苹果"]);
    user.press("Ctrl+A Right Ctrl+S");
    assert_eq!(std::fs::read(user.folder.path("a.imageset")).unwrap(), in_gbk("", moved(A, 1, 0)));
}

#[test]
fn a_doubtful_declaration_is_overruled_from_its_banner_after_asking_about_unsaved_work() {
    let text = |rect| {
        "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>".to_owned() + &imageset(&[("Café", rect)])
    };
    let mut user = User::with_text(&text(A));
    assert_eq!(user.names(), ["CafÃ©"]);
    user.press("Ctrl+A Right");
    user.click_on("Encoding…");
    user.click_on("Unicode (UTF-8)");
    user.click_on("Open");
    user.click_on("Save");
    assert_eq!(user.names(), ["Café"]);
    assert_eq!(user.folder.read("sheet.imageset"), text(moved(A, 1, 0)));
}

#[test]
fn restored_work_whose_encoding_was_in_doubt_still_says_so() {
    let declaration = "<?xml version=\"1.0\" encoding=\"GBK\"?>".to_owned();
    let mut user = User::with_text(&(declaration + &imageset(&[("Café", A)])));
    user.press("Ctrl+A Right");
    user = user.crash();
    user.click_on("Restore");
    user.click_on("1 problem");
    user.choose(&["Line 1"]);
    // A fix would encode the garbled names a second time.
    assert!(user.sees("Name its true encoding"));
}

// Other systems refuse such a name.
#[cfg(target_os = "linux")]
#[test]
fn restored_work_keeps_its_encoding_and_a_name_that_is_not_unicode() {
    use std::os::unix::ffi::OsStrExt;
    const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"GBK\"?>\n";
    let name = std::ffi::OsStr::from_bytes(b"\xC6\xBB\xB9\xFB.imageset");
    let mut user = with_bytes(name, &in_gbk(DECLARATION, A));
    user.press("Ctrl+A Right");
    user = user.crash();
    user.click_on("Restore");
    user.press("Ctrl+S");
    let saved = std::fs::read(user.folder.path("").join(name)).unwrap();
    assert_eq!(saved, in_gbk(DECLARATION, moved(A, 1, 0)));
}
