//! An atlas that follows its source pictures: `pack --link`, `sync`, pages, and the same in a session.

use crate::support::driver::Driver;
use crate::support::game::bytes_under;
use crate::support::painting::Painting;
use crate::support::{Folder, rect, wait_until};
use atlasbox::cegui::nine_slice::Suffixes;
use atlasbox::imageset::Image;
use atlasbox::pack::Packing;
use atlasbox::session::*;
use std::fs::{remove_file, rename};

const SET: &str = "Items.imageset";
const LINK: &str = "Items.imageset.link.json";

fn linked(names: &[&str], flags: &str) -> Folder {
    let folder = Folder::new();
    folder.write("art/.keep", "");
    for (name, seed) in names.iter().zip(0..) {
        folder.noise(&format!("art/{name}.png"), [20, 20], seed);
    }
    folder.run(&format!("pack art -o {SET} --link {flags}")).succeeds();
    folder
}

impl Folder {
    /// Syncs, and then finds nothing more to do.
    fn sync(&self) -> String {
        let printed = self.run(&format!("sync {SET}")).succeeds().out;
        self.run(&format!("sync {SET} --check")).succeeds();
        printed
    }

    fn image(&self, name: &str) -> Image {
        self.set(SET).images.into_iter().find(|it| &*it.name == name).unwrap()
    }

    fn names(&self, set: &str) -> Vec<String> {
        self.set(set).images.iter().map(|it| it.name.to_string()).collect()
    }

    fn edit(&self, file: &str, old: &str, new: &str) {
        assert!(self.read(file).contains(old));
        self.write(file, self.read(file).replace(old, new));
    }
}

#[test]
fn a_sync_changes_only_what_differs_and_keeps_what_was_added_by_hand() {
    let folder = linked(&["coin", "gem", "key"], "--extrude 1");
    let own = folder.noise("own.png", [7, 7], 9);
    folder.run(&format!("add {SET} own.png")).succeeds();
    let (coin, gem, ring) = (
        folder.image("coin").rect,
        folder.noise("art/gem.png", [26, 14], 5),
        folder.noise("art/ring.png", [9, 9], 6),
    );
    remove_file(folder.path("art/key.png")).unwrap();
    let before = bytes_under(&folder.path(""));
    folder.run(&format!("sync {SET} --check")).fails_saying(&["out of date"]);
    assert_eq!(bytes_under(&folder.path("")), before);
    assert_eq!(
        folder.sync(),
        "remove key (art/key.png)\nreplace gem (art/gem.png)\nadd ring (art/ring.png)\n"
    );
    assert_eq!(
        (folder.names(SET).join(" "), folder.image("coin").rect),
        ("coin gem own ring".into(), coin)
    );
    assert!(["gem", "ring", "own"].map(|name| folder.pixels_of(SET, name)) == [gem, ring, own]);
}

#[test]
fn names_and_hot_spots_survive_also_when_they_were_swapped_or_the_pictures_are_identical() {
    let folder = linked(&["coin", "gem"], "");
    folder.noise("art/twin.png", [20, 20], 1);
    folder.run(&format!("pack art -o {SET} --link --force")).succeeds();
    for (old, new) in
        [("\"coin\"", "\"was\""), ("\"gem\"", "\"coin\" xOffset=\"-7\""), ("\"was\"", "\"gem\"")]
    {
        folder.edit(SET, old, new);
    }
    let (coin, twin) = (folder.pixels_of(SET, "gem"), folder.pixels_of(SET, "twin"));
    let new = folder.noise("art/gem.png", [20, 20], 7);
    assert_eq!(folder.sync(), "replace coin (art/gem.png)\n");
    assert!(["coin", "gem", "twin"].map(|name| folder.pixels_of(SET, name)) == [new, coin, twin]);
    assert_eq!(folder.image("coin").offset.x, -7);
}

#[test]
fn a_picture_that_was_moved_renamed_or_saved_anew_keeps_its_image() {
    let folder = linked(&["coin", "gem", "key"], "");
    let before = [folder.bytes(SET), folder.bytes("Items.png")];
    folder.write("art/old/.keep", "");
    rename(folder.path("art/coin.png"), folder.path("art/old/money.png")).unwrap();
    Painting::of_file(&folder.path("art/gem.png")).save(folder.path("art/ruby.tga"));
    remove_file(folder.path("art/gem.png")).unwrap();
    assert_eq!(folder.sync(), "");
    assert_eq!([folder.bytes(SET), folder.bytes("Items.png")], before);
    remove_file(folder.path("art/key.png")).unwrap();
    folder.noise("art/old/key.png", [8, 8], 8);
    folder.noise("art/old/money.png", [8, 8], 9);
    assert_eq!(folder.sync(), "replace key (art/old/key.png)\nreplace coin (art/old/money.png)\n");
}

#[test]
fn a_frames_guides_keep_their_distances_when_its_picture_grows_after_a_repack() {
    let mut driver = Driver::start(linked(&["coin", "panel"], ""));
    driver.open(SET);
    driver.act(ListAction::Filter("panel".into()));
    driver.act(ListAction::SelectAll);
    driver.act(PreviewAction::Slice { suffixes: Suffixes::Words, are_parts: None });
    let Some(Operation::Slice(mut slicing)) = driver.front().operation().cloned() else { panic!() };
    (slicing.borders.start, slicing.borders.end, slicing.stem) = ([3, 4], [5, 6], "Window".into());
    for operation in [
        Operation::Slice(slicing),
        Operation::Repack(Packing { padding: 12, ..Packing::default() }),
    ] {
        driver.act(PreviewAction::Show(operation));
        driver.act(PreviewAction::Apply);
    }
    driver.act(SaveAction::Save);
    let folder = &driver.folder;
    let new = folder.noise("art/panel.png", [40, 30], 7);
    folder.sync();
    assert_eq!(folder.names(SET).len(), 10);
    assert!(folder.pixels_of(SET, "WindowCentre") == new.cropped(rect([3, 4, 32, 20])).unwrap());
    assert!(
        folder.pixels_of(SET, "WindowBottomRight") == new.cropped(rect([35, 24, 5, 6])).unwrap()
    );
    assert!(folder.read(LINK).contains("\"padding\": 12"));
}

#[test]
fn a_trimmed_picture_is_drawn_where_it_was_and_faint_edges_can_be_trimmed_too() {
    let folder = Folder::new();
    folder.write("art/.keep", "");
    let paint = |area| {
        let mut picture = Painting::new(20, 20, [9, 9, 9, 3]);
        picture.picture(area, 1);
        picture.save(folder.path("art/hero.png"));
    };
    paint(rect([4, 5, 8, 8]));
    folder.run("pack --trim art -o Faint.imageset").succeeds();
    assert_eq!(folder.set("Faint.imageset").images[0].rect.width, 20);
    folder.run(&format!("pack art -o {SET} --link --trim=3")).succeeds();
    folder.edit(SET, "xOffset=\"4\"", "xOffset=\"-6\"");
    for (area, offset) in [(rect([0, 0, 20, 20]), [-10, 0]), (rect([7, 2, 8, 8]), [-3, 2])] {
        paint(area);
        folder.sync();
        let image = folder.image("hero");
        assert_eq!(([image.offset.x, image.offset.y], image.rect.width), (offset, area.width));
    }
}

#[test]
fn an_image_in_use_stays_until_it_is_not_and_a_deleted_one_stays_away() {
    let folder = linked(&["coin", "gem", "key"], "");
    folder.write("a.layout", r#"<GUILayout version="4"><Window type="A" name="w"><Property name="Image" value="Items/key"/></Window></GUILayout>"#);
    let line = folder.read(SET).lines().find(|it| it.contains("\"gem\"")).unwrap().to_owned();
    folder.edit(SET, &line, "");
    remove_file(folder.path("art/key.png")).unwrap();
    assert_eq!(folder.sync(), "keep, since it is in use: key (art/key.png)\n");
    folder.edit("a.layout", "Items/key", "Items/coin");
    folder.sync();
    assert_eq!(folder.names(SET), ["coin"]);
}

#[test]
fn bad_sources_and_a_bad_link_file_change_nothing() {
    type Harm = fn(&Folder);
    let harms: [(Harm, &[&str]); 6] = [
        (|it| rename(it.path("art"), it.path("other")).unwrap(), &["art"]),
        (|it| remove_file(it.path("art/coin.png")).unwrap(), &["art", "no pictures"]),
        (|it| _ = it.write("art/new.png", "text"), &["new.png"]),
        (|it| _ = it.noise("art/wide.png", [60, 60], 3), &["wide.png", "no room"]),
        (|it| it.edit(LINK, "\"version\": 1", "\"version\": 2"), &[LINK, "update atlasbox"]),
        (|it| it.edit(LINK, "\"pages\": 1", "\"pages\": 0"), &[LINK, "pages"]),
    ];
    for (harm, words) in harms {
        let folder = linked(&["coin"], "--max-size 64");
        harm(&folder);
        let before = bytes_under(&folder.path(""));
        folder.run(&format!("sync {SET}")).fails_saying(words);
        assert_eq!(bytes_under(&folder.path("")), before);
    }
}

#[test]
fn only_clashing_names_get_their_folders_also_in_a_sync() {
    let folder = linked(&["coin"], "");
    for (file, seed) in
        ["walk/01", "jump/01", "a/idle/01", "b/idle/01", "walk/stick"].into_iter().zip(5..)
    {
        folder.write(&format!("art/{file}.txt"), "");
        folder.noise(&format!("art/{file}.png"), [8, 8], seed);
    }
    folder.sync();
    folder.run("pack art -o Anew.imageset").succeeds();
    for mut names in [folder.names(SET), folder.names("Anew.imageset")] {
        names.sort();
        assert_eq!(names, ["a_idle_01", "b_idle_01", "coin", "jump_01", "stick", "walk_01"]);
    }
}

#[test]
fn an_animation_and_a_frame_stay_on_one_page_and_no_image_changes_its_page() {
    let names = [
        "a",
        "b",
        "barLeft",
        "barMiddle",
        "barRight",
        "c",
        "d",
        "e",
        "f",
        "g",
        "walk1",
        "walk2",
        "walk3",
    ];
    let folder = linked(&names, "--max-size 64 --pages");
    let pages = || [SET, "Items_2.imageset"].map(|it| folder.names(it).join(" "));
    assert_eq!(pages(), ["a b barLeft barMiddle barRight c d e f", "g walk1 walk2 walk3"]);
    assert_eq!(folder.set("Items_2.imageset").header.name, "Items_2");
    remove_file(folder.path("art/a.png")).unwrap();
    for (name, seed) in
        ["walk4", "run1", "run2", "run3", "run4", "run5", "run6"].into_iter().zip(20..)
    {
        folder.noise(&format!("art/{name}.png"), [20, 20], seed);
    }
    folder.run("sync Items_2.imageset").succeeds();
    assert_eq!(pages(), ["b barLeft barMiddle barRight c d e f", "g walk1 walk2 walk3 walk4"]);
    assert_eq!(folder.names("Items_3.imageset").len(), 6);
    assert_eq!(folder.sync(), "");
}

#[test]
fn a_link_file_of_version_1_is_read() {
    const VERSION_1: &str = r#"{
  "version": 1,
  "sources": [
    "art"
  ],
  "packing": {
    "padding": 2,
    "extrusion": 0,
    "trim": null,
    "power_of_two": false,
    "max_size": 32,
    "pages": true
  },
  "pages": 2,
  "files": [
    {"file":"art/coin.png","hash":"1688-56f2dcea","pictures":[{"images":["coin"],"box":[0,0,20,20],"pixels":3319945982}]},
    {"file":"art/gem.png","hash":"1688-075b8427","pictures":[{"images":["gem"],"page":1,"box":[0,0,20,20],"pixels":2352701704}]}
  ]
}
"#;
    let folder = linked(&["coin", "gem"], "--max-size 32 --pages");
    folder.write(LINK, VERSION_1.replace('\n', "\r\n"));
    assert_eq!(folder.sync(), "");
    folder.edit("Items_2.imageset", "\"gem\"", "\"Ruby\"");
    folder.noise("art/gem.png", [20, 20], 9);
    assert_eq!(folder.sync(), "replace Ruby (art/gem.png)\n");
}

#[test]
fn the_editor_reviews_changes_as_one_undo_step_and_records_them_when_it_saves() {
    let mut driver = Driver::start(linked(&["coin", "gem"], ""));
    driver.open(SET);
    assert!(driver.front().review().is_none());
    let gem = driver.folder.noise("art/gem.png", [30, 10], 5);
    driver.folder.noise("art/ring.png", [9, 9], 6);
    wait_until(|| {
        driver.frame();
        driver.front().review().is_some_and(|it| it.items.len() == 2)
    });
    driver.act(ReviewAction::Tick(Some(1), false));
    driver.act(ReviewAction::Accept);
    assert_eq!(
        (driver.front().document().steps().1, driver.front().review().is_some()),
        (1, false)
    );
    driver.act(SaveAction::Save);
    assert!(driver.folder.pixels_of(SET, "gem") == gem);
    assert_eq!(driver.folder.sync(), "add ring (art/ring.png)\n");
}

#[test]
fn new_from_pictures_links_their_folder_and_saves_all_its_pages() {
    let folder = Folder::new();
    folder.write("art/.keep", "");
    let paths = Vec::from_iter((0..12u8).map(|n| {
        let file = format!("art/{}.png", char::from(b'a' + n));
        folder.noise(&file, [20, 20], n.into());
        folder.path(&file)
    }));
    let mut driver = Driver::start(folder);
    driver.workspace.ask_what_to_open(Purpose::NewFromPictures);
    driver.answer(Answer::Paths { paths, may_replace: false });
    driver.act(PreviewAction::Show(Operation::Repack(Packing {
        max_size: 64,
        has_pages: true,
        ..Packing::default()
    })));
    driver.act(PreviewAction::Apply);
    driver.act(SaveAction::Save);
    driver.answer_path(SET);
    assert_eq!([SET, "Items_2.imageset"].map(|it| driver.folder.names(it).len()), [9, 3]);
    assert_eq!(driver.front().link().link().unwrap().sources, ["art"]);
    assert_eq!(driver.folder.sync(), "");
    driver.act(LinkAction::Unlink);
    driver.folder.run(&format!("sync {SET}")).fails_saying(&["linked to no pictures"]);
}

#[test]
fn an_export_has_all_the_pages_in_its_formats_own_form() {
    let folder = linked(&["coin", "gem"], "--max-size 32 --pages");
    folder.run(&format!("convert {SET} --format libgdx -o a.atlas")).succeeds();
    folder.run("convert a.atlas --page Items_2.png -o Back.imageset").succeeds();
    assert_eq!(folder.names("Back.imageset"), ["gem"]);
    folder.write("a_2.json", "someone's file");
    folder
        .run(&format!("convert {SET} --format texturepacker -o a.json"))
        .fails_saying(&["a_2.json", "--force"]);
    folder.run(&format!("convert {SET} --format texturepacker -o a.json --force")).succeeds();
    let meta = |file| {
        serde_json::from_str::<serde_json::Value>(&folder.read(file)).unwrap()["meta"].clone()
    };
    assert_eq!(
        [&meta("a.json")["related_multi_packs"][0], &meta("a_2.json")["image"]],
        ["a_2.json", "Items_2.png"]
    );
}

#[test]
fn an_animation_gains_and_loses_frames_and_a_nine_patch_brings_its_own_guides() {
    let folder = linked(&["coin"], "");
    let save_animation = |reds: &[u8]| {
        let mut gif = image::codecs::gif::GifEncoder::new(
            std::fs::File::create(folder.path("art/spin.gif")).unwrap(),
        );
        let frame = |&red: &u8| {
            image::Frame::new(image::RgbaImage::from_pixel(8, 8, [red, 0, 0, 255].into()))
        };
        gif.encode_frames(reds.iter().map(frame)).unwrap();
    };
    let save_nine_patch = |left: i32| {
        let mut picture = Painting::new(14, 14, [0; 4]);
        picture.picture(rect([1, 1, 12, 12]), 1);
        [rect([1 + left, 0, 3, 1]), rect([0, 4, 1, 3])]
            .into_iter()
            .for_each(|it| picture.fill(it, [0, 0, 0, 255]));
        picture.save(folder.path("art/panel.9.png"));
    };
    save_animation(&[10, 20, 30]);
    save_nine_patch(2);
    folder.sync();
    save_animation(&[10, 90]);
    save_nine_patch(5);
    let printed = folder.sync();
    assert_eq!(
        printed,
        "replace panelTopLeft (art/panel.9.png)\nreplace spin_002 (art/spin.gif)\nremove spin_003 (art/spin.gif)\n"
    );
    assert_eq!((folder.names(SET).len(), folder.image("panelLeft").rect.width), (12, 5));
}

#[test]
fn a_link_file_with_wrong_numbers_is_synced_or_named_without_a_panic() {
    let (folder, mut random) = (linked(&["coin", "gem", "key"], ""), fastrand::Rng::with_seed(1));
    folder.noise("art/gem.png", [30, 9], 7);
    remove_file(folder.path("art/key.png")).unwrap();
    let text = folder.read(LINK);
    let digits =
        Vec::from_iter(text.match_indices(|it: char| it.is_ascii_digit()).map(|(at, _)| at));
    for _ in 0..60 {
        let (at, mut changed) = (digits[random.usize(..digits.len())], text.clone());
        changed.replace_range(at..=at, ["0", "-1", "255", "2147483647", "\""][random.usize(..5)]);
        folder.write(LINK, changed);
        let said = folder.run(&format!("sync {SET} --check")).err;
        assert!(said.contains("out of date") || said.starts_with("error: "), "{said}");
    }
}
