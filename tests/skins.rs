//! Writing a skin from a set's names, and a variant of it. CI also has the real CEGUI click them.

use crate::support::driver::Driver;
use crate::support::game::bytes_under;
use crate::support::painting::Painting;
use crate::support::{Folder, imageset, rect};
use crate::widgets::drawings;
use atlasbox::cegui::skin::KINDS;
use atlasbox::session::{Answer, SkinAction};

/// Each name gets a square of 10. The first is white, and the rest are dark.
fn write_set(folder: &Folder, names: &[&str]) {
    let mut sheet = Painting::new(400, 10, [20, 20, 60, 255]);
    sheet.fill(rect([0, 0, 10, 10]), [255; 4]);
    let images =
        Vec::from_iter(names.iter().zip(0..).map(|(&name, at)| (name, rect([10 * at, 0, 10, 10]))));
    folder.write("imagesets/a.imageset", imageset(&images));
    sheet.save(folder.path("imagesets/sheet.png"));
}

fn with_names(names: &[&str]) -> Folder {
    let folder = Folder::new();
    write_set(&folder, names);
    folder
}

const SKIN: &str = "skin imagesets/a.imageset";
const LOOKS: &str = "imagesets/Set.looknfeel";
const SCHEME: &str = "imagesets/Set.scheme";

#[test]
fn the_files_go_into_their_own_folders_if_there_are_any_and_a_dry_run_writes_none() {
    let folder = with_names(&["Button"]);
    folder.write("looknfeel/readme", "");
    folder.write("schemes/readme", "");
    let before = bytes_under(&folder.path(""));
    assert_eq!(folder.run(&format!("{SKIN} --dry-run")).succeeds().out, "Set/Button\nSet/Label\n");
    assert_eq!(bytes_under(&folder.path("")), before);
    folder.run(SKIN).succeeds();
    assert!(
        folder.path("looknfeel/Set.looknfeel").exists()
            && folder.path("schemes/Set.scheme").exists()
    );
    folder.run("check .").succeeds();
}

#[test]
fn text_contrasts_with_each_state_and_a_missing_disabled_state_is_tinted() {
    let folder = with_names(&["button_normal", "button_hover"]);
    folder.run(SKIN).succeeds();
    let drawings = drawings(&folder.path(""));
    let [normal, hover, pushed, disabled] = [0, 1, 2, 3].map(|at| &drawings[at].1.quads);
    let images = [normal, hover, pushed, disabled].map(|quads| &*quads[0].image);
    assert_eq!(
        images,
        ["Set/button_normal", "Set/button_hover", "Set/button_normal", "Set/button_normal"]
    );
    assert_eq!([normal[1].colours.0[0], hover[1].colours.0[0]], [[0.0, 0.0, 0.0, 1.0], [1.0; 4]]);
    assert!(normal[0].colours.0[0] == [1.0; 4] && disabled[0].colours.0[0][0] < 0.8);
}

#[test]
fn every_widget_draws_without_a_warning_and_alike_in_both_versions() {
    let mut names = Vec::from_iter(KINDS.iter().flat_map(|kind| kind.slots).map(|slot| slot.stem));
    names.push("ButtonDisabled");
    let [new, old] = ["0.8", "0.7"].map(|version| {
        let folder = with_names(&names);
        folder
            .run(&format!(
                "convert imagesets/a.imageset --cegui {version} -o imagesets/a.imageset --force"
            ))
            .succeeds();
        assert_eq!(folder.run(SKIN).succeeds().out.lines().count(), 25);
        assert_eq!(folder.read(LOOKS).contains("DimOperator"), version == "0.7");
        drawings(&folder.path(""))
    });
    assert!(new.iter().all(|(name, it)| it.warnings.is_empty() && it.quads.is_empty() == (name == "Set/Root")), "{new:?}");
    assert!(new == old);
}

#[test]
fn a_second_run_only_adds_and_keeps_edits_and_line_endings() {
    let folder = with_names(&["Window", "Button"]);
    folder.run(SKIN).succeeds();
    let edited = folder.read(LOOKS).replace("FF000000", "FF123456").replace('\n', "\r\n");
    folder.write(LOOKS, &edited);
    let before = bytes_under(&folder.path(""));
    assert!(folder.run(SKIN).succeeds().err.contains("nothing to add"));
    assert_eq!(bytes_under(&folder.path("")), before);

    write_set(
        &folder,
        &["Window", "Button", "ButtonHover", "CloseButton", "Editbox", "SliderThumb"],
    );
    let run = folder.run(SKIN).succeeds();
    assert_eq!(run.out, "Set/CloseButton\nSet/Editbox\n");
    assert!(
        run.err.contains("Set/Button was kept, and doesn't use ButtonHover")
            && run.err.contains("images: Slider."),
        "{}",
        run.err
    );
    let looks = folder.read(LOOKS);
    assert!(looks.starts_with(edited.trim_end().trim_end_matches("</Falagard>")));
    assert_eq!(looks.matches('\n').count(), looks.matches("\r\n").count());
    assert!(folder.read(SCHEME).contains(r#"lookNFeel="Set/CloseButton" "#));
}

#[test]
fn a_set_with_no_such_names_or_a_file_in_the_way_changes_nothing() {
    with_names(&["Sword"])
        .run(SKIN)
        .fails_saying(&["a.imageset", "no image is named for a widget"]);
    for (text, cause) in [
        ("notes", "in the way"),
        ("<Falagard version='7'>\n<a>", "line 2"),
        ("<Falagard/>", "another CEGUI version"),
    ] {
        let folder = with_names(&["Button"]);
        folder.write(LOOKS, text);
        folder.run(SKIN).fails_saying(&["Set.looknfeel", cause]);
        assert!(folder.read(LOOKS) == text && !folder.path(SCHEME).exists());
    }
}

#[test]
fn a_sets_name_stays_text_in_the_files_and_their_names() {
    let folder = with_names(&["Button"]);
    folder.write(
        "imagesets/a.imageset",
        folder.read("imagesets/a.imageset").replace("\"Set\"", "\"../A&amp;&quot;--B\""),
    );
    folder.write("imagesets/empty.looknfeel", "<Falagard version='7'/>");
    assert_eq!(folder.run(SKIN).succeeds().out.lines().next(), Some("../A&\"--B/Button"));
    assert_eq!((folder.list("").len(), folder.list("imagesets").len()), (1, 5));
    assert_eq!(&*drawings(&folder.path(""))[0].1.quads[0].image, "../A&\"--B/Button");
}

#[test]
fn a_variant_has_its_own_names_and_scaled_boxes_and_replaces_nothing() {
    let folder = with_names(&["Window", "Button", "Cursor"]);
    folder.run(SKIN).succeeds();
    Painting::new(800, 20, [9, 9, 9, 255]).save(folder.path("imagesets/hd.png"));
    Painting::new(800, 90, [9, 9, 9, 255]).save(folder.path("imagesets/tall.png"));
    let mut driver = Driver::start(folder);
    let mut save_variant = |texture: &str, file: &str, words: &str| {
        driver.open("imagesets/a.imageset");
        driver.act(SkinAction::SaveAsVariant);
        driver.answer_path(texture);
        driver.answer_path(file);
        assert!(driver.is_told(words), "{words}");
        driver.answer(Answer::Yes);
    };
    save_variant(
        "imagesets/tall.png",
        "imagesets/Hd.imageset",
        "not the shape of the set's 400 × 10",
    );
    save_variant(
        "imagesets/hd.png",
        "imagesets/Hd.imageset",
        "Hd.imageset with Hd.scheme, Hd.looknfeel",
    );
    save_variant("imagesets/hd.png", "Hd.imageset", "there is a set called Hd already");
    let folder = &driver.folder;
    assert_eq!(folder.set("imagesets/Hd.imageset").images[1].rect, rect([20, 0, 20, 20]));
    assert_eq!(folder.read("imagesets/Hd.looknfeel"), folder.read(LOOKS).replace("Set/", "Hd/"));
    let scheme = folder.read(SCHEME).replace("\"Set", "\"Hd").replace("a.imageset", "Hd.imageset");
    assert_eq!(folder.read("imagesets/Hd.scheme"), scheme);
    folder.run("check .").succeeds();
}
