use crate::support::painting::{BLUE, Painting};
use crate::support::{Folder, rect, set_of};
use atlasbox::Rect;
use atlasbox::imageset::Format;
use serde_json::json;
use std::process::Stdio;

const BLOCKS: [Rect; 2] = [rect([2, 6, 10, 10]), rect([20, 2, 12, 14])];
const SUBCOMMANDS: [&str; 8] =
    ["detect", "check", "convert", "update", "extract", "obb", "voxels", "completions"];

fn folder() -> Folder {
    let folder = Folder::new();
    Painting::of_blocks(40, 20, &BLOCKS).save(folder.path("art/sheet.png"));
    folder
}

#[test]
fn detect_marks_the_boxes_that_it_doubts_and_no_others() {
    let (folder, painting) = (Folder::new(), Painting::of_clutter());
    painting.save(folder.path("a.png"));
    let found = atlasbox::detect(&painting.texture(), &Default::default()).unwrap();
    assert!(found.iter().any(|it| it.unsure) && found.iter().any(|it| !it.unsure));
    let printed = folder.run("detect a.png --format json").json();
    let marks = printed["images"].as_array().unwrap().iter().map(|it| it.get("unsure").cloned());
    assert!(marks.eq(found.iter().map(|it| it.unsure.then_some(json!(true)))));
}

#[test]
fn detect_prints_json_in_reading_order() {
    let expected = json!({"images": [
        {"name": "image_001", "x": 2, "y": 6, "width": 10, "height": 10, "x_offset": 0, "y_offset": 0},
        {"name": "image_002", "x": 20, "y": 2, "width": 12, "height": 14, "x_offset": 0, "y_offset": 0},
    ]});
    for method in ["smart", "merge", "islands"] {
        assert_eq!(
            folder().run(&format!("detect art/sheet.png --method {method} --format json")).json(),
            expected
        );
    }
}

#[test]
fn detect_writes_an_imageset_that_leads_to_its_texture_and_replaces_only_by_force() {
    let folder = folder();
    folder.write("sets/a.imageset", "precious");
    folder.run("detect art/sheet.png -o sets/a.imageset").fails_saying(&["a.imageset", "--force"]);
    assert_eq!(folder.read("sets/a.imageset"), "precious");
    for (version, format) in [("0.7", Format::V07), ("0.8", Format::V08)] {
        folder
            .run(&format!("detect art/sheet.png -o sets/a.imageset --force --cegui {version}"))
            .succeeds();
        let set = set_of(&folder.read("sets/a.imageset"));
        assert_eq!(
            (set.header.format(), &*set.header.imagefile, set.images[1].rect),
            (format, "../art/sheet.png", BLOCKS[1])
        );
        assert_eq!(folder.run("check sets/a.imageset").succeeds().out, "");
    }
    folder
        .run("detect art/sheet.png -o art/sheet.png --force")
        .fails_saying(&["the texture itself"]);
}

#[test]
fn detect_takes_its_settings_from_flags() {
    let folder = folder();
    let boxes =
        |flags: &str| folder.run(&format!("detect art/sheet.png --format json {flags}")).rects();
    assert_eq!(boxes("--gap 8"), [BLOCKS[0].union(BLOCKS[1])]);
    assert_eq!(boxes("--min-size 11"), [BLOCKS[1]]);
    assert_eq!(boxes("--area 0,0,15,20"), [BLOCKS[0]]);
    assert_eq!(boxes("--cell 20x20"), [rect([0, 0, 20, 20]), rect([20, 0, 20, 20])]);
    assert_eq!(boxes("--alpha 255"), []);
    assert_eq!(boxes("--background 285ac5 --tolerance 3"), []);
}

#[test]
fn of_several_textures_one_bad_one_does_not_stop_the_rest() {
    let folder = folder();
    Painting::of_blocks(9, 9, &[]).save(folder.path("b.png"));
    folder
        .run("detect art/sheet.png none.png b.png -o out")
        .fails_saying(&["none.png", "no art was found"]);
    assert_eq!(folder.list("out"), ["b.imageset", "sheet.imageset"]);
    assert_eq!(
        folder.run("detect art/sheet.png b.png --format json").succeeds().out.lines().count(),
        2
    );
}

#[test]
fn detect_fits_oriented_boxes_and_draws_a_preview() {
    let folder = Folder::new();
    let mut sword = Painting::of_blocks(40, 40, &[]);
    sword.paint(rect([5, 5, 30, 30]), |x, y| (x == y).then_some(BLUE));
    sword.save(folder.path("a.png"));
    let printed = folder.run("detect a.png --oriented --format json --preview seen.png").json();
    let fitted = &printed["images"][0]["oriented"];
    let number = |value: &serde_json::Value| value.as_f64().unwrap();
    assert!(
        (4.0 * number(&fitted["half_extents"][0]) * number(&fitted["half_extents"][1]) - 60.0)
            .abs()
            < 1e-6
    );
    assert!((number(&fitted["center"][0]) - 20.0).abs() < 1e-6);
    let seen = Painting::of_file(&folder.path("seen.png")).part(rect([4, 20, 3, 1]));
    assert_eq!(seen, [[0; 4], [255, 0, 0, 255], [255, 0, 0, 50]]);

    folder.run("detect a.png --oriented -o a.imageset").succeeds();
    assert!(folder.read("a.imageset.oriented.json").contains("image_001"));
}

#[test]
fn wrong_usage_exits_with_2() {
    for flags in [
        "--method best",
        "--background pink",
        "--area 1,2,3",
        "--cell 0x4",
        "--alpha 256",
        "--cell 8 --method merge",
        "b.png",
    ] {
        let run = folder().run(&format!("detect art/sheet.png {flags}"));
        assert_eq!((run.code, &*run.out), (Some(2), ""), "{flags}");
    }
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let (folder, (reader, writer)) = (folder(), std::io::pipe().unwrap());
    drop(reader);
    let output = folder
        .command("detect art/sheet.png")
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn there_are_examples_completions_and_a_version() {
    let folder = Folder::new();
    assert_eq!(
        folder.run("--version").succeeds().out.trim(),
        concat!("atlasbox ", env!("CARGO_PKG_VERSION"))
    );
    let completions = folder.run("completions powershell").succeeds().out;
    for name in SUBCOMMANDS {
        assert!(
            folder
                .run(&format!("{name} --help"))
                .succeeds()
                .out
                .contains(&format!("  atlasbox {name} "))
        );
        assert!(completions.contains(&format!("'atlasbox;{name}'")));
    }
}

#[test]
fn a_misspelled_subcommand_is_wrong_usage_and_not_a_file_to_open() {
    let run = Folder::new().run("detcet sheet.png");
    assert!(run.code == Some(2) && run.err.contains("detcet"));
}
