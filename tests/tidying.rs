//! Moving images between sets, finding waste, and taking back a change of references.

use crate::support::driver::Driver;
use crate::support::game::bytes_under;
use crate::support::painting::Painting;
use crate::support::{Folder, imageset, rect};
use atlasbox::document::edits::add;
use atlasbox::session::*;
use serde_json::json;

const MENU: &str = "Menu.imageset";
const HUD: &str = "Hud.imageset";

fn layout(images: &[&str]) -> String {
    let windows = images.iter().map(|it| {
        format!("<Window type=\"A\"><Property name=\"Image\" value=\"{it}\"/></Window>\n")
    });
    format!("<GUILayout version=\"4\">\n{}</GUILayout>", String::from_iter(windows))
}

/// `Hud/Copy` and `Hud/Alias` have the pixels of `Menu/Tick`.
fn game() -> Folder {
    let (folder, menu, mut hud) =
        (Folder::new(), Painting::of_noise([32, 16], 1), Painting::new(64, 64, [0; 4]));
    hud.copy(&menu, rect([0, 0, 16, 16]), [0, 0]);
    menu.save(folder.path("Menu.png"));
    hud.save(folder.path("Hud.png"));
    let first = rect([0, 0, 16, 16]);
    for (name, images) in [
        ("Menu", [("Tick", first), ("Cross", rect([16, 0, 16, 16]))]),
        ("Hud", [("Copy", first), ("Alias", first)]),
    ] {
        let text = imageset(&images)
            .replace("\"Set\"", &format!("\"{name}\""))
            .replace("sheet.png", &format!("{name}.png"));
        folder.write(&format!("{name}.imageset"), text);
    }
    folder.write("a.layout", layout(&["Menu/Cross", "Menu/Tick", "Hud/Alias"]));
    folder
}

fn without_home(folder: &Folder) -> impl PartialEq + use<> {
    Vec::from_iter(
        bytes_under(&folder.path(""))
            .into_iter()
            .filter(|(path, _)| !path.iter().any(|it| it == "home")),
    )
}

#[test]
fn a_move_takes_pixels_size_on_screen_and_references_along_and_clears_the_old_place() {
    let folder = game();
    folder.write(
        MENU,
        folder
            .read(MENU)
            .replace("name=\"Menu\"", "name=\"Menu\" autoScaled=\"true\" nativeHorzRes=\"800\""),
    );
    let (cross, before) = (folder.pixels_of(MENU, "Cross"), without_home(&folder));
    let line = format!("move {MENU} Cross --to {HUD}");
    assert_eq!(
        folder.run(&format!("{line} --dry-run")).succeeds().out,
        "a.layout:2: Menu/Cross -> Hud/Cross\n"
    );
    assert!(without_home(&folder) == before);
    folder.run(&line).succeeds();
    assert!(folder.pixels_of(HUD, "Cross") == cross && folder.set(MENU).images.len() == 1);
    assert_eq!(folder.set(HUD).images[2].scaling.native_width, Some(800));
    assert_eq!(folder.read("a.layout"), layout(&["Hud/Cross", "Menu/Tick", "Hud/Alias"]));
    assert!(
        folder
            .picture("Menu.png")
            .cropped(rect([16, 0, 16, 16]))
            .unwrap()
            .rgba()
            .iter()
            .all(|&it| it == 0)
    );
}

#[test]
fn a_move_that_cannot_be_whole_changes_nothing() {
    let folder = game();
    folder.run(&format!("rename {HUD} Copy Tick")).succeeds();
    folder.write("a.font", format!(r#"<Font version="3" name="Menu" filename="{MENU}" type="Pixmap"><Mapping codepoint="88" image="Cross"/></Font>"#));
    let before = without_home(&folder);
    for (images, to, cause) in [
        ("Tick", HUD, "already"),
        ("Nothing", HUD, "no image"),
        ("Tick", MENU, "in this set"),
        ("Cross", HUD, "glyph"),
        ("Tick", "Gone.imageset", "Gone"),
    ] {
        folder.run(&format!("move {MENU} {images} --to {to}")).fails_saying(&[cause]);
        assert!(without_home(&folder) == before);
    }
}

#[test]
fn waste_counts_a_rectangle_once_and_goes_on_past_a_broken_texture() {
    let folder = game();
    folder.write("Broken.imageset", imageset(&[("a", rect([0, 0, 1, 1]))]));
    folder.write("sheet.png", "no picture");
    let run = folder.run("waste . --format json").succeeds();
    assert!(run.err.contains("sheet.png"));
    let found = run.json();
    assert_eq!(
        found["duplicates"],
        json!([[{"set": "Hud", "image": "Copy"}, {"set": "Menu", "image": "Tick"}]])
    );
    let textures = json!([{"file": "Hud.png", "bytes": 16384, "bytes_if_repacked": 1024}, {"file": "Menu.png", "bytes": 2048, "bytes_if_repacked": 2048}]);
    assert_eq!(found["textures"], textures);
}

fn select(driver: &mut Driver, name: &str) {
    driver.act(ListAction::Filter(name.into()));
    driver.act(ListAction::SelectAll);
}

#[test]
fn keep_one_points_the_references_at_one_copy_and_is_undone_in_its_turn() {
    let mut driver = Driver::start(game());
    driver.open(MENU);
    let (before, hud) = (driver.folder.read("a.layout"), driver.folder.bytes(HUD));
    driver.act(FolderAction::ShowWaste(true));
    driver.act(FolderAction::KeepOne(0, 1));
    driver.answer(Answer::Ticked(vec![true]));
    let after = layout(&["Menu/Cross", "Menu/Tick", "Menu/Tick"]);
    assert_eq!((driver.folder.read("a.layout"), driver.folder.bytes(HUD)), (after.clone(), hud));
    driver.act(EditAction::make(|now| add::new_box(&now.content, rect([1, 1, 2, 2]))));
    for (step, text, images) in [
        (EditAction::Undo, &after, 2),
        (EditAction::Undo, &before, 2),
        (EditAction::Redo, &after, 2),
        (EditAction::Redo, &after, 3),
    ] {
        driver.act(step);
        assert_eq!(
            (&driver.folder.read("a.layout"), driver.front().content().len()),
            (text, images)
        );
    }
}

#[test]
fn a_fixed_reference_is_taken_back_unless_its_file_was_edited_since() {
    let mut driver = Driver::start(game());
    let broken = layout(&["Menu/Tik"]);
    driver.folder.write("a.layout", &broken);
    driver.open(MENU);
    for edit in ["", "\n"] {
        driver.act(FolderAction::FixReferences("Tik".into(), Referent::Image("Tick".into())));
        driver.answer(Answer::Ticked(vec![true]));
        driver.folder.write("a.layout", driver.folder.read("a.layout") + edit);
        driver.act(EditAction::Undo);
        assert_eq!(driver.folder.read("a.layout") == broken, edit.is_empty());
    }
    assert!(driver.is_told("a.layout") && driver.folder.read("a.layout").ends_with('\n'));
}

#[test]
fn move_to_set_waits_for_the_other_tab_to_be_saved_and_reloads_both() {
    let mut driver = Driver::start(game());
    driver.open(HUD);
    driver.act(EditAction::make(|now| add::new_box(&now.content, rect([40, 40, 2, 2]))));
    let move_cross = |driver: &mut Driver| {
        driver.open(MENU);
        select(driver, "Cross");
        driver.act(FolderAction::ChooseSetToMoveTo);
        driver.answer_path(HUD);
    };
    move_cross(&mut driver);
    assert!(driver.is_told("Save it first"));
    driver.answer(Answer::Yes);
    driver.workspace.save_all();
    driver.settle();
    move_cross(&mut driver);
    driver.answer(Answer::Ticked(vec![true]));
    driver.answer(Answer::Yes);
    assert_eq!(
        Vec::from_iter(driver.workspace.sessions().iter().map(|it| it.content().len())),
        [4, 1]
    );
    assert!(
        driver.folder.read("a.layout").contains("Hud/Cross") && driver.front().content().len() == 1
    );
}

#[test]
fn after_cut_and_paste_the_references_can_follow_the_new_names() {
    let mut driver = Driver::start(game());
    driver.folder.run(&format!("rename {HUD} Copy Cross")).succeeds();
    driver.open(MENU);
    select(&mut driver, "Cross");
    driver.act(ClipboardAction::CopyForCut);
    let text = driver.workspace.take_copied().unwrap();
    driver.open(HUD);
    driver.act(driver.workspace.paste_action(text));
    let Some(Banner::PastedCut(from, renames)) = driver.front().notices().banner().cloned() else {
        panic!()
    };
    driver.act(SaveAction::SaveThen(FolderAction::AdoptReferences(from, renames).into()));
    driver.answer(Answer::Ticked(vec![true]));
    let name = driver.folder.set(HUD).images[2].name.clone();
    assert!(
        &*name != "Cross"
            && driver.folder.pixels_of(HUD, &name) == driver.folder.pixels_of(MENU, "Cross")
    );
    assert_eq!(
        driver.folder.read("a.layout"),
        layout(&[&format!("Hud/{name}"), "Menu/Tick", "Hud/Alias"])
    );
}

#[test]
fn an_encoding_that_is_named_for_the_folder_leaves_utf_8_files_alone() {
    let folder = game();
    folder.run(&format!("rename {MENU} Cross 叉")).succeeds();
    folder.run(&format!("rename {MENU} Tick 勾")).succeeds();
    folder.run(&format!("move {MENU} 叉 --to {HUD} --encoding gbk")).succeeds();
    assert!(folder.read(HUD).contains("\"叉\"") && folder.read("a.layout").contains("Hud/叉"));
    assert!(folder.run("waste . --encoding gbk").succeeds().out.contains("Menu/勾"));
}
