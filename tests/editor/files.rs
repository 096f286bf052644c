use super::user::{A, B, C, User, middle, moved, sheet};
use crate::support::{Folder, imageset, set_of};
use atlasbox::imageset::Format;

#[test]
fn the_main_job_from_a_bare_texture_to_a_file_that_opens_again() {
    let mut user = User::with_texture(&sheet());
    assert_eq!(
        (user.rects(), user.names()),
        (vec![A, B, C], vec!["image_001", "image_002", "image_003"])
    );
    user.drag_by(middle(C), [30, 10]);
    user.press("F2");
    user.enter("Salt & \"Pepper\"");
    std::fs::create_dir(user.folder.path("sets")).unwrap();
    user.press("Ctrl+S");
    user.enter("sets/Food");
    assert_eq!(set_of(&user.folder.read("sets/Food.imageset")).header.imagefile, "../sheet.png");

    user = user.restart();
    user.click_on("Food.imageset");
    assert_eq!(user.image("Salt & \"Pepper\"").rect, moved(C, 30, 10));
    assert!(!user.sees("problem"));
}

#[test]
fn the_sample_and_a_typed_path_open() {
    let mut user = User::in_folder(Folder::new());
    user.click_on("Open the Sample");
    assert!(user.rects().len() > 20);
    let path = sheet().save(user.folder.path("my art.png"));
    user.press("Ctrl+O");
    user.enter(&format!("\"{}\"", path.display()));
    assert_eq!(user.rects(), [A, B, C]);
}

#[test]
fn a_bad_file_is_named_and_the_open_work_stays() {
    let mut user = User::new();
    user.folder.write("empty.png", "");
    user.folder.write("cut.imageset", "<Imageset>\n<Image name=");
    for (file, cause) in [
        ("none.png", "there is no such file"),
        ("empty.png", "the file is empty"),
        ("cut.imageset", "line 2"),
    ] {
        user.drop_file(file);
        assert!(user.sees(&format!("{file}: {cause}")), "{file}");
        user.press("Enter");
        assert_eq!(user.rects(), [A, B, C]);
    }
}

#[test]
fn closing_and_quitting_ask_about_unsaved_work() {
    let mut user = User::new();
    user.press("Ctrl+A Right Ctrl+W");
    user.click_on("Cancel");
    user.press("Ctrl+Q");
    assert!(user.sees("Save your changes?"));
    user.press("Escape");
    assert!(user.document().is_modified());

    let window = user.window.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default();
    window.events.push(egui::ViewportEvent::Close);
    user.settle();
    assert!(!user.has_quit());
    user.click_on("Save");
    assert!(user.has_quit());
    assert_eq!(set_of(&user.folder.read("sheet.imageset")).images[0].rect, moved(A, 1, 0));
}

#[test]
fn a_failed_save_leaves_the_work_open_and_does_not_quit() {
    let mut user = User::with_texture(&sheet());
    user.press("Ctrl+A Right Ctrl+Q Enter");
    user.enter("nowhere/a.imageset");
    assert!(user.sees("a.imageset: it can't be written"));
    assert!(user.document().is_modified() && !user.has_quit());
}

#[test]
fn a_file_changed_by_another_program_is_replaced_only_by_a_click() {
    let mut user = User::new();
    user.folder.write("sheet.imageset", "theirs");
    user.press("Ctrl+A Right Ctrl+S Enter");
    assert!(user.sees("has changed on disk") && user.folder.read("sheet.imageset") == "theirs");
    user.click_on("Replace");
    assert!(user.folder.read("sheet.imageset").contains("Apple"));
}

#[test]
fn unsaved_work_is_offered_at_the_next_start_and_discarded_work_is_not() {
    let mut user = User::new();
    user.press("Ctrl+A Right");
    user = user.crash();
    user.click_on("Restore");
    assert!(user.rects()[0] == moved(A, 1, 0) && user.document().is_modified());
    user.press("Ctrl+W");
    user.click_on("Don't Save");
    assert!(!user.restart().sees("Restore"));
}

#[test]
fn a_texture_offers_the_imageset_beside_it() {
    let mut user = User::new();
    user.drop_file("sheet.png");
    assert!(user.sees("sheet.imageset already has boxes"));
    user.click_on("Open It");
    assert_eq!((user.names(), user.tabs().len()), (vec!["Apple", "Bread", "Cheese"], 1));
}

#[test]
fn boxes_open_without_their_texture_which_can_then_be_located() {
    let mut user = User::with_text(&imageset(&[("Apple", A)]).replace("sheet.png", "lost.png"));
    assert!(user.sees("\"lost.png\" was not found") && user.rects() == [A]);
    user.click_on("Locate…");
    user.enter("sheet.png");
    assert_eq!(user.document().header().imagefile, "lost.png");
    user.click_on("Use the New Path");
    assert_eq!(user.document().header().imagefile, "sheet.png");
}

#[test]
fn an_svg_set_opens_for_its_numbers() {
    let mut user = User::with_text(&imageset(&[("Apple", A)]).replace("sheet.png", "a.svg"));
    assert!(user.sees("An SVG set has no preview"));
    user.press("Ctrl+A Right");
    assert_eq!(user.rects(), [moved(A, 1, 0)]);
}

#[test]
fn the_format_is_converted_after_a_warning_of_what_it_cannot_hold() {
    let mut user =
        User::with_text(&imageset(&[("Apple", A)]).replace("xPos", "autoScaled=\"min\" xPos"));
    user.click_on("Format");
    user.click_on("CEGUI 0.4–0.7");
    assert!(user.sees("can't hold an image's own autoScaled"));
    user.press("Enter Ctrl+S");
    assert_eq!(set_of(&user.folder.read("sheet.imageset")).header.format(), Format::V07);
}

#[test]
fn a_problem_leads_to_its_box_and_is_fixed_with_one_more_click() {
    let mut user = User::with_text(
        &imageset(&[("Apple", A), ("Cursor", B)])
            .replace("\"Cursor\"", "\"Cursor\" XOffset=\"-4\""),
    );
    user.click_on("1 problem");
    user.choose(&["Line 3: \"Cursor\" has XOffset"]);
    assert_eq!(user.selected(), ["Cursor"]);
    user.click_on("Fix");
    assert!(user.image("Cursor").offset.x == -4 && user.sees("Errors: 0,"));
}

#[test]
fn every_export_writes_its_files() {
    let mut user = User::new();
    for entry in ["Each Image", "TexturePacker", "Starling", "Picture with Boxes"] {
        user.click_on("File");
        user.click_on("Export");
        user.choose(&[entry]);
        user.press("Enter");
    }
    assert_eq!(user.folder.list("sheet-images"), ["Apple.png", "Bread.png", "Cheese.png"]);
    assert!(user.folder.read("sheet.json").contains("\"Bread\""));
    assert!(user.folder.read("sheet.xml").contains("<SubTexture name=\"Bread\""));
    assert!(user.folder.path("sheet-boxes.png").exists());
}
