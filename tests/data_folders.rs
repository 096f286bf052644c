//! Who refers to which image: `uses`, and `check` on a folder.

use crate::support::game::{SET, game};
use crate::support::{Folder, imageset, rect, shared};
use atlasbox::base::limits;
use atlasbox::project::find_data_folder;
use serde_json::Value;

const OLD_SET: &str = r#"<Imageset Name="Old" Imagefile="old.png">
<Image Name="Up" Width="1" Height="1"/><Image Name="Down" Width="1" Height="1"/></Imageset>"#;

/// As `file:line image`.
fn listed(report: &Value, list: &str) -> Vec<String> {
    let line =
        |it: &Value| format!("{}:{} {}", it["file"], it["line"], it["image"]).replace('"', "");
    report[list].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn every_kind_of_reference_is_a_use_and_nothing_that_only_looks_like_one() {
    let report = game().run("uses data --format json").json();
    let expected = [
        "blink.xml:1 Arrow",
        "cegui.config:1 Arrow",
        "fonts/Skin.font:1 A",
        "layouts/menu.wnd:5 Button",
        "layouts/menu.wnd:6 Arrow",
        "layouts/menu.wnd:7 Arrow",
        "looknfeel/Skin.looknfeel:4 Icons/Gem",
        "looknfeel/Skin.looknfeel:5 Arrow",
        "looknfeel/Skin.looknfeel:8 Button",
        "looknfeel/Skin.looknfeel:9 Arrow",
        "scripts/menu.cpp:3 Arrow",
        "scripts/menu.lua:3 Button",
        "scripts/menu.lua:4 Arrow",
        "scripts/menu.lua:4 Icons/Gem",
        "scripts/menu.py:2 Arrow",
    ];
    assert_eq!(listed(&report, "uses"), expected);
    assert_eq!(report["missing"], serde_json::json!([]));
    assert_eq!(report["unused"], serde_json::json!([{"set": "Skin", "image": "Spare"}]));
}

#[test]
fn uses_takes_a_set_or_an_image_and_names_the_widget() {
    let folder = game();
    assert!(
        folder
            .run("uses data Skin/Button")
            .succeeds()
            .out
            .starts_with("layouts/menu.wnd:5: Skin/Button (in Play)\n")
    );
    assert_eq!(folder.run("uses data Skin/Icons/Gem").succeeds().out.lines().count(), 2);
    assert_eq!(folder.run("uses data Skin --unused").succeeds().out, "Skin/Spare\n");
    folder.run("uses data Skim").fails_saying(&["data", "Skim"]);
    folder.run("uses nowhere").fails_saying(&["nowhere"]);
}

#[test]
fn the_references_of_cegui_07_are_found_with_any_white_space() {
    let folder = Folder::new();
    folder.write("Old.imageset", OLD_SET);
    folder.write(
        "a.layout.xml",
        "<GUILayout><Window Type='Old/Up'>\n\
         <Property Name='Image' Value=' set: Old\timage:Up '/>\n\
         <Property Name='Icon'>\n set:Old image:Down\n</Property>\n\
         <Property Name='Text'><![CDATA[<[image='set:Old image:Up']>]]></Property>\n\
         <Property Name='Image' Value='set:Old image:full_image'/>\n\
         <Property Name='Image' Value='set:Old image:up'/></Window></GUILayout>",
    );
    folder.write("a.looknfeel", "<Falagard><ImageDim imageset='Old' image='Down'/></Falagard>");
    folder.write("a.font", "<Font Name='F' Type='Pixmap' Filename='Old' ResourceGroup='*'><Mapping Image='Up'/></Font>");
    folder.write(
        "a.cpp",
        "sets.get(\"Old\").getImage(\"Down\");\nf(\"set:Old image:Up\", \"set:Old image:%d\");",
    );
    let report = folder.run("uses . --format json").json();
    let expected = [
        "a.cpp:1 Down",
        "a.cpp:2 Up",
        "a.font:1 Up",
        "a.layout.xml:2 Up",
        "a.layout.xml:4 Down",
        "a.layout.xml:6 Up",
        "a.looknfeel:1 Down",
    ];
    assert_eq!(listed(&report, "uses"), expected);
    assert_eq!(listed(&report, "missing"), ["a.layout.xml:8 up"]);
}

#[test]
fn check_reports_broken_references_with_the_nearest_name() {
    let folder = game();
    assert_eq!(folder.run("check data").succeeds().out, "");
    folder.write(SET, folder.read(SET).replace("\"Button\"", "\"Buttons\""));
    let run = folder.run("check data");
    assert_eq!((run.code, run.out.lines().count()), (Some(1), 3), "{}", run.out);
    assert!(run.out.contains("menu.wnd:5: error: the set \"Skin\" has no image \"Button\". The nearest name is \"Buttons\"."));
}

#[test]
fn check_reports_schemes_fonts_and_sets_that_disagree() {
    let folder = Folder::new();
    folder.write("Old.imageset", OLD_SET);
    folder.write("Twin.imageset", OLD_SET);
    folder.write(
        "a.scheme",
        "<GUIScheme>\n<Imageset Name='Olde' Filename='Old.imageset'/>\n<Imageset Filename='Odl.imageset'/>\n\
         <Imageset name='Ignored' filename='Old.imageset'/>\n<ImagesetFromImage Name='Logo' Filename='a.png'/></GUIScheme>",
    );
    folder.write("a.font", "<Font name='Big' type='Pixmap' filename='Old.imageset'/>");
    let property = |value| format!("<Property Name='Image' Value='{value}'/>\n");
    let values = ["set:Logo image:full_image", "set:Made image:Later", "set:Olt image:Up"];
    folder.write("a.layout", format!("<GUILayout>{}</GUILayout>", values.map(property).concat()));
    let out = folder.run("check .").out;
    let lines: Vec<_> = out.lines().filter(|line| !line.contains("texture")).collect();
    let expected = [
        "Old.imageset:1: error: Twin.imageset is called \"Old\" too",
        "Twin.imageset:1: error: Old.imageset is called \"Old\" too",
        "a.font:1: error: the font is called \"Big\", but the set in Old.imageset is \"Old\"",
        "a.layout:2: warning: there is no set \"Made\"",
        "a.layout:3: error: there is no set \"Olt\" in the folder. The nearest with an image \"Up\" is \"Old\"",
        "a.scheme:2: error: the scheme calls the set \"Olde\"",
        "a.scheme:3: error: there is no imageset \"Odl.imageset\". The nearest is \"Old.imageset\"",
    ];
    assert!(
        lines.len() == expected.len() && lines.iter().zip(expected).all(|(a, b)| a.contains(b)),
        "{out}"
    );
}

#[test]
fn two_data_folders_in_one_tree_keep_to_themselves() {
    let folder = Folder::new();
    for (game, image) in [("one", "Left"), ("two", "Right")] {
        folder.write(
            &format!("{game}/imagesets/a.imageset"),
            imageset(&[(image, rect([0, 0, 1, 1]))]),
        );
        folder.write(
            &format!("{game}/looknfeel/a.looknfeel"),
            format!("<Falagard><Image name='Set/{image}'/></Falagard>"),
        );
    }
    let run = folder.run("check .").succeeds();
    assert!(!run.out.contains("error"), "{}", run.out);
    folder.run("rename one/imagesets/a.imageset --set New --project .").succeeds();
    assert!(folder.read("one/looknfeel/a.looknfeel").contains("New/Left"));
    assert!(folder.read("two/looknfeel/a.looknfeel").contains("Set/Right"));
}

#[test]
fn an_old_copy_of_a_set_takes_no_references() {
    let folder = game();
    let before = folder.read("data/layouts/menu.wnd");
    for copy in [
        "imagesets/Skin.imageset.bak",
        "imagesets/Copy.imageset",
        "imagesets/old/Skin.imageset",
        "layouts/old/Skin.imageset",
    ] {
        folder.write(&format!("data/{copy}"), folder.read(SET));
        folder.run(&format!("rename data/{copy} Arrow Pointer --project data")).succeeds();
        assert_eq!(folder.read("data/layouts/menu.wnd"), before, "{copy}");
    }
    assert_eq!(folder.run(&format!("rename {SET} Arrow Tip")).succeeds().out.lines().count(), 9);
}

#[test]
fn a_string_is_judged_by_what_it_is_given_to() {
    let (folder, mut expected) = (game(), Vec::new());
    let cases = [
        ("cpp", r#"setDefaultMouseCursor((utf8*)"Skin", (const CEGUI::utf8 *)"Spare");"#, true),
        ("cpp", r#"getImageset(CEGUI::String("Skin"))->getImage(String((utf8*)"Spare"));"#, true),
        ("cpp", r#"setImage("Root/Icon", "Skin/Spare");"#, true),
        ("lua", "getImageset('Skin')\n  :getImage('Spare')", true),
        ("lua", "t = 'a\\\r\nb'; f('Skin/Spare')", true),
        (
            "layout",
            "<GUILayout><Property name='Image'><!-- a -->Skin/Spare</Property></GUILayout>",
            true,
        ),
        ("layout", "<GUILayout><Property name='Name' value='Skin/Spare'/></GUILayout>", false),
        ("cpp", r#"auto name = std::string("Skin/Spare") + n;"#, false),
        ("cpp", r#"setProperty("Image", "Skin/Spare" "01");"#, false),
        ("cpp", r#"getChild("Skin/Spare"); setText(std::string("Skin/Spare"));"#, false),
        ("cpp", r#"setProperty((utf8*)"Text", on ? "Skin/Spare" : "Skin/Spare");"#, false),
        (
            "cpp",
            r#"addFromImageFile("Skin/New", "a.png"); setProperty("Image", "Skin/New");"#,
            false,
        ),
        ("cpp", r#"#include "Skin/Spare""#, false),
        ("lua", r#"label:setText "Skin/Spare""#, false),
    ];
    for (number, (ending, text, is_use)) in (10..).zip(cases) {
        folder.write(&format!("data/{number}.{ending}"), text);
        expected.extend(is_use.then(|| format!("{number}.{ending}")));
    }
    let out = folder.run("uses data Skin/Spare").succeeds().out;
    assert_eq!(Vec::from_iter(out.lines().map(|it| it.split(':').next().unwrap())), expected);
    assert_eq!(folder.run("check data").succeeds().out, "");
}

#[test]
fn a_property_that_is_defined_for_images_holds_one_even_under_a_widgets_name() {
    let folder = game();
    folder.write(
        "data/a.layout",
        "<GUILayout><Property name='Badge' value='Skin/Button'/></GUILayout>",
    );
    assert!(folder.run("uses data Skin/Button").out.starts_with("a.layout:1"));
}

#[cfg(unix)]
#[test]
fn a_file_with_a_link_to_it_counts_once_under_its_own_path() {
    let folder = game();
    let before = folder.run("uses data").out;
    std::os::unix::fs::symlink(folder.path(SET), folder.path("data/Alias.imageset")).unwrap();
    std::os::unix::fs::symlink(folder.path("data"), folder.path("data/again")).unwrap();
    assert_eq!(
        (folder.run("uses data").out, folder.run("check data").out),
        (before, String::new())
    );
}

#[test]
fn a_file_that_cannot_be_read_is_named_as_not_searched() {
    let folder = game();
    folder.write("data/cut.layout", "<GUILayout>\n<Window>");
    folder.write("data/crossed.xml", "<Falagard><a></b></Falagard>");
    folder.write("data/words.scheme", "words");
    folder.write("data/sound.ogg", b"<\0\xFF");
    for line in ["uses data", "check data", &format!("rename {SET} Arrow Pointer --dry-run")] {
        let err = folder.run(line).succeeds().err;
        let named = ["cut.layout: line 2", "crossed.xml: line 1", "words.scheme: it is not XML"];
        assert!(
            named.iter().all(|it| err.contains(it)) && err.matches("not searched").count() == 3,
            "{err}"
        );
    }
}

#[test]
fn no_text_makes_the_search_panic() {
    let (folder, mut random) = (game(), fastrand::Rng::with_seed(1));
    let scraps = [
        "\"",
        "'",
        "[[",
        "]]",
        "[=[",
        "--",
        "/*",
        "R\"",
        "(",
        ")",
        "\\",
        "é",
        "剑",
        "\n",
        "String(",
        "(utf8*)",
        "setText ",
        "[image=",
        "]",
        "&amp;",
        "&",
        "Skin/",
        "Arrow",
        "set:",
        " image:",
        "getImage(",
        ",",
        "<Property name='Image'>",
        "</Property>",
        "<Image name='",
        "'/>",
    ];
    for number in 0..600 {
        let text: String =
            (0..random.usize(..14)).map(|_| scraps[random.usize(..scraps.len())]).collect();
        let ending = ["lua", "cpp", "py", "layout"][number % 4];
        let text = if ending == "layout" { format!("<GUILayout>{text}</GUILayout>") } else { text };
        folder.write(&format!("data/junk/{number}.{ending}"), text);
    }
    let report = folder.run("uses data --format json").json();
    // A broken file that holds the old name would stop the rename.
    for number in (3..600).step_by(4) {
        std::fs::remove_file(folder.path(&format!("data/junk/{number}.layout"))).unwrap();
    }
    assert!(listed(&report, "uses").len() >= 15);
    folder.run(&format!("rename {SET} Arrow Pointer")).succeeds();
}

#[test]
fn the_data_folder_is_found_only_where_it_is_plain() {
    let folder = game();
    let found = |imageset: &str| {
        find_data_folder(&folder.write(imageset, "")).map(|it| it.file_name().unwrap().to_owned())
    };
    for near in [
        "data/a.imageset",
        "data/imagesets/a.imageset",
        "data/art/a.imageset",
        "data/imagesets/hud/a.imageset",
    ] {
        assert_eq!(found(near).unwrap(), "data", "{near}");
    }
    assert_eq!([found("a.imageset"), found("data/art/old/a.imageset")], [None, None]);
}

#[cfg(unix)]
#[test]
fn a_home_folder_is_never_searched_on_a_guess() {
    let folder = game();
    let mut command = folder.command(&format!("rename {SET} Arrow Pointer"));
    let run = crate::support::Run::of(command.env("HOME", folder.path("data"))).succeeds();
    assert!(run.err.contains("no data folder was found") && run.out.is_empty());
}

#[test]
#[ignore = "needs ../shared, and Debian's libcegui-mk2-data"]
fn ceguis_own_folders_have_the_known_references_and_none_is_broken() {
    for (root, in_xml) in
        [(shared("projects/cegui-0.7"), 1813), ("/usr/share/cegui-0.8.7".into(), 2468)]
    {
        let folder = Folder::new();
        let report = folder.run(&format!("uses {} --format json", root.display())).json();
        assert_eq!(
            listed(&report, "uses").iter().filter(|it| !it.contains(".lua")).count(),
            in_xml
        );
        assert_eq!(listed(&report, "missing"), [""; 0]);
        folder.run(&format!("check {}", root.display())).succeeds();
    }
}

#[test]
#[ignore = "makes 100,001 files"]
fn a_folder_past_the_limit_is_refused() {
    let folder = Folder::new();
    (0..=limits::FOLDER_FILES)
        .for_each(|number| _ = folder.write(&format!("{}/{number}", number % 100), ""));
    folder.run("uses .").fails_saying(&["limit of 100,000"]);
}
