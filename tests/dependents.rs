//! No writer harms a picture on which another file depends.

use crate::support::game::bytes_under;
use crate::support::{Folder, imageset, rect};
use atlasbox::Rect;

const OLD_SET: &str = r#"<Imageset Name="Set" Imagefile="sheet.png"><Image Name="new" Width="32" Height="32"/></Imageset>"#;
const ATLAS: &str = r#"{"frames": {"gem": {"frame": {"x": 0, "y": 0, "w": 32, "h": 32}}},
    "meta": {"image": "../imagesets/sheet.png", "size": {"w": 32, "h": 32}}}"#;

/// Each is a file that shows all of the sheet.
fn dependents() -> [(&'static str, String); 8] {
    let other = imageset(&[("all", rect([0, 0, 32, 32]))]).replace("\"Set\"", "\"Other\"");
    let borrower = other.replace("sheet.png", "x.png").replace("xPos", "texture=\"Set\" xPos");
    [
        ("imagesets/old/deep/Other.data", other),
        ("imagesets/Borrower.imageset", borrower),
        ("web/atlas.json", ATLAS.into()),
        (
            "a.scheme",
            "<GUIScheme><ImagesetFromImage name='A' filename='sheet.png'/></GUIScheme>".into(),
        ),
        ("imagesets/Cut.imageset", "<Imageset Name='D' Imagefile='sheet.png'><Image".into()),
        ("b.lua", "m:addFromImageFile('B', dir .. '/sheet.png')".into()),
        ("a.lua", "f('set:Set image:full_image')".into()),
        ("a.cpp", r#"addFromImageFile(name, "sheet.png");"#.into()),
    ]
}

fn game() -> Folder {
    let folder = Folder::new();
    folder.noise("imagesets/sheet.png", [32, 32], 1);
    folder.noise("art/new.png", [8, 8], 2);
    folder.noise("art/more.png", [8, 8], 3);
    folder.write("imagesets/sheet.imageset", OLD_SET);
    folder.write("schemes/game.scheme", "<GUIScheme/>");
    folder
}

#[test]
fn pack_does_not_replace_a_texture_that_another_file_shows() {
    let line = "pack art -o imagesets/sheet.imageset --force";
    for (file, text) in dependents() {
        let folder = game();
        folder.write(file, text);
        let before = bytes_under(&folder.path(""));
        folder.run(line).fails_saying(&["sheet.png", file.rsplit('/').next().unwrap()]);
        assert_eq!(bytes_under(&folder.path("")), before);
    }
    game().run(line).succeeds();
}

#[test]
fn add_keeps_what_another_file_shows_and_the_size_that_it_relies_on() {
    for (number, (file, text)) in dependents().into_iter().enumerate() {
        let folder = game();
        folder.write(file, text);
        let before = folder.picture("imagesets/sheet.png");
        let run = folder.run("add imagesets/sheet.imageset art/new.png --replace");
        let after = folder.picture("imagesets/sheet.png");
        // An imageset's boxes hold on a larger texture too.
        assert_eq!(run.code, Some(i32::from(number >= 2)), "{file}: {}", run.err);
        assert!(after.cropped(rect([0, 0, 32, 32])).unwrap() == before, "{file}");
        assert_eq!(after.rgba().len() == before.rgba().len(), number >= 2, "{file}");
    }
}

#[test]
fn no_other_output_replaces_a_texture_that_is_in_use() {
    let folder = game();
    folder.write(
        "art/a.imageset",
        imageset(&[("sheet", rect([0, 0, 4, 4]))]).replace("sheet.png", "new.png"),
    );
    let before = bytes_under(&folder.path(""));
    for line in [
        "extract art/a.imageset -o imagesets",
        "detect art/new.png --preview imagesets/sheet.png",
        "convert art/a.imageset -o imagesets/sheet.png",
        "convert art/a.imageset --format json -o imagesets/sheet.png",
    ] {
        folder.run(&format!("{line} --force")).fails_saying(&["sheet.png", "sheet.imageset"]);
    }
    assert_eq!(bytes_under(&folder.path("")), before);
}

#[test]
fn pack_tells_an_earlier_sheet_from_a_picture_with_an_imageset() {
    let folder = game();
    folder.run("detect art/new.png -o art/new.imageset").succeeds();
    folder.run("pack art -o art/new.imageset --force").fails_saying(&["new.png", "a source"]);
    folder.run("pack imagesets/sheet.png -o art/First.imageset").succeeds();
    // As another packer would write it.
    folder.noise("art/Theirs.png", [8, 8], 4);
    let theirs = imageset(&[("more", rect([0, 0, 8, 8]))]).replace("sheet.png", "Theirs.png");
    folder.write("art/Theirs.imageset", theirs);
    for flag in ["", "--force"] {
        let run = folder.run(&format!("pack art -o art/Second.imageset {flag}")).succeeds();
        let names =
            Vec::from_iter(folder.set("art/Second.imageset").images.into_iter().map(|it| it.name));
        assert_eq!(names, ["more".into(), "new".into()]);
        assert!(run.err.contains("First.png: left out"));
    }
}

#[test]
fn pack_replaces_no_picture_that_was_never_its_texture_and_keeps_the_sets_name() {
    let folder = game();
    folder.noise("art/buttons.png", [64, 64], 5);
    let buttons = imageset(&[("more", rect([0, 0, 8, 8]))]).replace("sheet.png", "buttons.png");
    folder.write("art/buttons.imageset", buttons);
    folder
        .run("pack art -o art/buttons.imageset --force")
        .fails_saying(&["buttons.png", "a source"]);
    folder
        .run("pack art/more.png -o art/new.imageset --force")
        .fails_saying(&["new.png", "not the set's"]);
    folder.run("pack art -o imagesets/sheet.imageset --force").succeeds();
    assert_eq!(folder.set("imagesets/sheet.imageset").header.name, "Set");
}

#[test]
fn many_pictures_are_added_without_overlap_and_with_little_waste() {
    let (folder, mut random) = (game(), fastrand::Rng::with_seed(1));
    // A side that is a power of two would stay one.
    folder.noise("imagesets/sheet.png", [40, 32], 1);
    for number in 0..300 {
        folder.noise(&format!("many/{number}.png"), [random.i32(4..40), random.i32(4..40)], number);
    }
    folder.run("add imagesets/sheet.imageset many").succeeds();
    let rects =
        Vec::from_iter(folder.set("imagesets/sheet.imageset").images.iter().map(|it| it.rect));
    let padded =
        |it: &Rect, by| rect([it.x - by, it.y - by, it.width + 2 * by, it.height + 2 * by]);
    for (at, rect) in rects.iter().enumerate() {
        assert!(rects[..at].iter().all(|other| padded(rect, 2).intersection(*other).is_none()));
    }
    let used: i64 = rects.iter().map(|it| i64::from((it.width + 2) * (it.height + 2))).sum();
    let whole = folder.picture("imagesets/sheet.png").rgba().len() as i64 / 4;
    assert!(10 * used > 8 * whole, "{used} of {whole}");
}
