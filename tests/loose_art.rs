//! Animations, Aseprite files and clear pixels, as artists hand them over.

use crate::support::aseprite::{self, SHOWN, cel, layer};
use crate::support::driver::Driver;
use crate::support::painting::{BLUE, CLEAR, Painting};
use crate::support::{Folder, imageset, rect};
use atlasbox::document::painting::picture_file;
use atlasbox::session::{ListAction, Operation, PictureAction, PreviewAction};
use serde_json::json;

const RED: [u8; 4] = [200, 0, 0, 255];
const GREEN: [u8; 4] = [0, 200, 0, 255];

/// Each frame is one pixel of the canvas, and lasts 80 ms.
fn gif([width, height]: [u16; 2], frames: usize) -> Vec<u8> {
    let mut encoder =
        gif::Encoder::new(Vec::new(), width, height, &[200, 0, 0, 0, 200, 0]).unwrap();
    for number in 0..frames {
        let frame = gif::Frame::from_indexed_pixels(1, 1, [number as u8 % 2], None);
        encoder.write_frame(&gif::Frame { delay: 8, ..frame }).unwrap();
    }
    encoder.into_inner().unwrap()
}

/// At 60 frames a second.
fn apng(colours: &[[u8; 4]]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 2);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(colours.len() as u32, 0).unwrap();
    encoder.set_frame_delay(1, 60).unwrap();
    let mut writer = encoder.write_header().unwrap();
    colours.iter().for_each(|colour| writer.write_image_data(&colour.repeat(4)).unwrap());
    writer.finish().unwrap();
    bytes
}

/// A still of 2×2, without the file's header.
fn webp_picture_chunk(colour: [u8; 4]) -> Vec<u8> {
    let mut still = Vec::new();
    let encoder = image::codecs::webp::WebPEncoder::new_lossless(&mut still);
    encoder.encode(&colour.repeat(4), 2, 2, image::ExtendedColorType::Rgba8).unwrap();
    still.split_off(12)
}

/// Each frame is 2×2, and lasts 40 ms.
fn webp(colours: &[[u8; 4]]) -> Vec<u8> {
    let chunk =
        |name: &[u8], data: &[u8]| [name, &(data.len() as u32).to_le_bytes(), data].concat();
    let mut body = [&b"WEBP"[..], &chunk(b"VP8X", &[0x12, 0, 0, 0, 1, 0, 0, 1, 0, 0])].concat();
    body.extend(chunk(b"ANIM", &[0; 6]));
    for colour in colours {
        let place = [0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 40, 0, 0, 2];
        body.extend(chunk(b"ANMF", &[&place[..], &webp_picture_chunk(*colour)].concat()));
    }
    chunk(b"RIFF", &body)
}

fn hero() -> Vec<u8> {
    let first = vec![
        layer(SHOWN, false, 0),
        cel(0, 255, [8, 8], RED),
        aseprite::tag("walk", [1, 3], 2),
        aseprite::slice("knob", [1, 1, 3, 2], None, [2, 1]),
        aseprite::slice("panel", [0, 0, 8, 6], Some([1, 2, 4, 3]), [0, 0]),
    ];
    let others =
        [cel(0, 255, [8, 8], GREEN), cel(0, 255, [8, 8], BLUE), aseprite::linked_cel(0, 0)];
    aseprite::file([8, 8], &Vec::from_iter([first].into_iter().chain(others.map(|it| vec![it]))))
}

fn first_pixel(folder: &Folder, name: &str) -> [u8; 4] {
    *folder.pixels_of("a.imageset", name).rgba().first_chunk().unwrap()
}

#[test]
fn an_animation_gives_its_frames_and_their_durations_reach_an_export() {
    let colours = [RED, GREEN, RED];
    for (file, bytes, durations) in [
        ("spin.gif", gif([2, 2], 3), [80; 3]),
        ("spin.png", apng(&colours), [17, 16, 17]),
        ("spin.webp", webp(&colours), [40; 3]),
    ] {
        let folder = Folder::new();
        folder.write(file, bytes);
        folder.run(&format!("pack {file} -o a.imageset")).succeeds();
        let names = ["spin_001", "spin_002", "spin_003"];
        assert_eq!(names.map(|name| first_pixel(&folder, name)), colours, "{file}");
        let sheet = folder.run("convert a.imageset --format texturepacker").json();
        assert_eq!(sheet["animations"], json!({"spin": names}));
        assert_eq!(json!(names.map(|name| &sheet["frames"][name]["duration"])), json!(durations));
    }
}

#[test]
fn an_aseprite_file_gives_its_frames_tags_and_slices() {
    let folder = Folder::new();
    folder.write("art/hero.aseprite", hero());
    folder.run("pack art -o a.imageset").succeeds();
    let walk = ["hero_walk_001", "hero_walk_002", "hero_walk_003", "hero_walk_004"];
    assert_eq!(walk.map(|name| first_pixel(&folder, name)), [GREEN, BLUE, RED, BLUE]);
    assert_eq!(first_pixel(&folder, "hero_001"), RED);
    let sheet = folder.run("convert a.imageset --format texturepacker").json();
    assert_eq!(sheet["animations"]["hero_walk"], json!(walk));
    assert_eq!(sheet["frames"]["hero_walk_001"]["duration"], 50);
    let borders = json!({"left": 1, "right": 3, "top": 2, "bottom": 1});
    assert_eq!(sheet["frames"]["hero_panel"]["borders"], borders);
    let set = folder.set("a.imageset");
    let knob = set.images.iter().find(|it| &*it.name == "hero_knob").unwrap();
    assert_eq!((knob.upright_size(), knob.offset.x, knob.offset.y), ([3, 2], -2, -1));
    assert_eq!(set.images.len(), 1 + 4 + 1 + 9);
}

#[test]
fn aseprite_layers_are_flattened_as_they_are_shown() {
    let folder = Folder::new();
    let reference = SHOWN | 64;
    let layers = [
        (SHOWN, false, 0),
        (0, true, 0),
        (SHOWN, false, 1),
        (reference, false, 0),
        (SHOWN, false, 0),
    ];
    let mut chunks =
        Vec::from(layers.map(|(flags, is_group, depth)| layer(flags, is_group, depth)));
    let cels = [(0, 255, RED), (2, 255, BLUE), (3, 255, BLUE), (4, 128, GREEN)];
    chunks.extend(cels.map(|(layer, opacity, colour)| cel(layer, opacity, [2, 2], colour)));
    folder.write("dot.ase", aseprite::file([2, 2], &[chunks]));
    folder.run("pack dot.ase -o a.imageset").succeeds();
    assert_eq!(first_pixel(&folder, "dot"), [100, 100, 0, 255]);
}

#[test]
fn a_folder_gives_neither_swatches_nor_an_aseprite_file_beside_its_export() {
    let folder = Folder::new();
    folder.write("art/hero.aseprite", hero());
    folder.write("art/swatches.ase", "ASEF\0\x01\0\0");
    folder.noise("art/hero.png", [4, 4], 1);
    folder.run("pack art -o a.imageset").succeeds();
    assert_eq!(folder.set("a.imageset").images.len(), 1);
}

#[test]
fn an_animation_that_is_damaged_or_over_a_limit_is_refused_by_name() {
    let sprite = |size, chunk| aseprite::file(size, &[vec![layer(SHOWN, false, 0), chunk]]);
    let cut = |bytes: Vec<u8>| bytes[..bytes.len() - 24].to_vec();
    let tags = vec![aseprite::tag("again", [0, 0], 0); 10_001];
    for (file, bytes, words) in [
        ("long.gif", gif([1, 1], 10_001), "10,000 frames"),
        ("wide.gif", gif([16_000; 2], 2), "268,435,456 pixels"),
        ("cut.gif", cut(gif([2, 2], 4)), "cut off"),
        ("cut.png", cut(apng(&[RED, GREEN])), "cut off"),
        ("cut.ase", cut(hero()), "cut off"),
        ("long.ase", aseprite::file([1, 1], &vec![vec![]; 10_001]), "10,000 frames"),
        ("wide.ase", aseprite::file([16_000; 2], &[vec![], vec![]]), "268,435,456 pixels"),
        ("tags.ase", aseprite::file([1, 1], &[tags]), "10,000 frames"),
        ("cel.ase", sprite([1, 1], aseprite::hollow_cel([65_535; 2])), "268,435,456 pixels"),
        ("hollow.ase", sprite([1, 1], aseprite::hollow_cel([1, 1])), "malformed"),
        ("tiles.ase", sprite([1, 1], aseprite::tilemap_cel()), "\"Ink\" is a tilemap"),
    ] {
        let folder = Folder::new();
        folder.write(file, bytes);
        folder.run(&format!("pack {file} -o a.imageset")).fails_saying(&[file, words]);
        assert_eq!(folder.list(""), [file]);
    }
}

#[test]
fn packing_over_a_utf8_set_keeps_its_name_whatever_encoding_is_named() {
    let folder = Folder::new();
    folder.write("dot.gif", gif([2, 2], 1));
    folder.write("a.imageset", r#"<Imageset version="2" name="按钮" imagefile="a.png"/>"#);
    folder.run("pack dot.gif -o a.imageset --force --encoding gbk").succeeds();
    assert_eq!(folder.set("a.imageset").header.name, "按钮");
}

#[test]
fn a_still_webp_with_stray_frame_chunks_is_read_as_a_still() {
    let (folder, mut bytes) = (Folder::new(), webp(&[RED, GREEN]));
    // The flags of the VP8X chunk: alpha, and no animation.
    bytes[20] = 0x10;
    bytes.extend(webp_picture_chunk(BLUE));
    let riff_size = bytes.len() as u32 - 8;
    bytes[4..8].copy_from_slice(&riff_size.to_le_bytes());
    folder.write("stray.webp", bytes);
    folder.run("pack stray.webp -o a.imageset").succeeds();
    assert_eq!(folder.set("a.imageset").images.len(), 1);
    assert_eq!(first_pixel(&folder, "stray"), BLUE);
}

#[test]
fn a_mutated_picture_file_is_read_or_refused_and_no_decoder_panics() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(26));
    let seeds = [hero(), gif([2, 2], 3), apng(&[RED, GREEN]), webp(&[RED, GREEN])];
    for round in 0..2000 {
        let mut bytes = seeds[round % seeds.len()].clone();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..bytes.len());
            bytes[at] = [0, 1, 255, random.u8(..)][random.usize(..4)];
        }
        let path = folder.write("mutant.9.png", bytes);
        if let Err(error) = picture_file::read(&path, &mut Vec::new()) {
            assert!(
                error.path() == path && !error.to_string().contains("decoder failed"),
                "{round}"
            );
        }
    }
}

#[test]
fn only_flat_black_or_white_under_clear_pixels_takes_the_nearest_colour() {
    let clear = |[red, green, blue, _]: [u8; 4]| [red, green, blue, 0];
    let (white, pink) = ([255, 255, 255, 0], [255, 0, 255, 0]);
    for (under, expected) in [
        ([CLEAR; 2], [clear(RED), clear(BLUE)]),
        ([white; 2], [clear(RED), clear(BLUE)]),
        ([pink; 2], [pink; 2]),
        ([CLEAR, pink], [CLEAR, pink]),
    ] {
        let (folder, mut painting) = (Folder::new(), Painting::new(6, 3, under[0]));
        painting.fill(rect([3, 0, 3, 3]), under[1]);
        painting.fill(rect([0, 1, 1, 1]), RED);
        painting.fill(rect([5, 1, 1, 1]), BLUE);
        painting.save(folder.path("dots.png"));
        folder.run("pack dots.png -o a.imageset").succeeds();
        let top_row = expected.map(|colour| colour.repeat(3)).concat();
        assert_eq!(folder.pixels_of("a.imageset", "dots").rgba()[..24], top_row);
    }
}

#[test]
fn exports_group_numbered_names_that_count_up() {
    let folder = Folder::new();
    let names = [
        "walk_10",
        "walk_9",
        "Run01",
        "Run02",
        "arm1",
        "arm2",
        "icon_16",
        "icon_32",
        "image_001",
        "image_002",
    ];
    folder.write("a.imageset", imageset(&names.map(|name| (name, rect([0, 0, 1, 1])))));
    let sheet = folder.run("convert a.imageset --format texturepacker").json();
    let groups =
        json!({"walk": ["walk_9", "walk_10"], "Run": ["Run01", "Run02"], "arm": ["arm1", "arm2"]});
    assert_eq!(sheet["animations"], groups);
    let atlas = folder.run("convert a.imageset --format libgdx").out;
    let indices = Vec::from_iter(atlas.lines().filter_map(|line| line.strip_prefix("  index: ")));
    assert_eq!(indices, ["10", "9", "1", "2", "-1", "-1", "-1", "-1", "-1", "-1"]);
    assert!(["\nwalk\n", "\nRun\n", "\narm1\n"].iter().all(|name| atlas.contains(name)), "{atlas}");
}

#[test]
fn the_editor_opens_and_adds_animations_and_previews_them_at_their_rate() {
    let mut driver = Driver::start(Folder::new());
    driver.folder.write("art/hero.aseprite", hero());
    driver.folder.write("art/hero2.aseprite", hero());
    driver.folder.write("art/spin.png", apng(&[RED, GREEN, BLUE]));
    driver.open("art/hero.aseprite");
    driver.act(PreviewAction::Apply);
    let dropped = ["art/spin.png", "art/hero2.aseprite"].map(|file| driver.folder.path(file));
    driver.act(PictureAction::Drop(dropped.into()));
    for (filter, rate) in [("hero_walk", 20), ("spin", 60), ("hero2_walk", 20)] {
        driver.act(ListAction::Filter(filter.into()));
        driver.act(ListAction::SelectAll);
        driver.act(PreviewAction::Animate);
        let Some(Operation::Animate(animation)) = driver.front().operation() else { panic!() };
        assert_eq!(animation.rate, rate, "{filter}");
        driver.act(PreviewAction::Apply);
    }
}

#[test]
fn numbered_regions_of_a_libgdx_atlas_get_no_indices() {
    let folder = Folder::new();
    folder.write(
        "a.atlas",
        "t.png\nfilter:Linear,Linear\nknob_01\nbounds:0,0,1,1\nknob_02\nbounds:1,0,1,1",
    );
    folder.run("convert a.atlas -o a.imageset").succeeds();
    for source in ["a.atlas", "a.imageset"] {
        let run = folder.run(&format!("convert {source} --format libgdx"));
        assert!(run.out.contains("\nknob_02\n") && !run.err.contains("animations"), "{}", run.out);
    }
}
