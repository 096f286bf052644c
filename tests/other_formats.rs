//! Reading other engines' atlases.

use crate::support::{Folder, rect, shared};
use atlasbox::formats;
use atlasbox::imageset::{self, Image};
use image::imageops::{rotate90, rotate270};
use serde_json::json;
use std::collections::BTreeMap;

/// One 6×4 picture, trimmed from 10×9 at 1, 2, and lying turned at 3, 5. Each says whether clockwise.
fn turned_atlases() -> Vec<(String, bool)> {
    let json = r#""frame": {"x": 3, "y": 5, "w": 6, "h": 4}, "rotated": true,
        "spriteSourceSize": {"x": 1, "y": 2, "w": 6, "h": 4}, "sourceSize": {"w": 10, "h": 9}"#;
    let plist = |keys: &[(&str, &str)], flag: &str| {
        let keys = String::from_iter(
            keys.iter().map(|(key, it)| format!("<key>{key}</key><string>{it}</string>")),
        );
        format!(
            "<plist><dict><key>metadata</key><dict><key>format</key><integer>0</integer>\
             <key>textureFileName</key><string>sheet.pvr.ccz</string></dict>\
             <key>frames</key><dict><key>a&amp;b_1</key><dict><key>{flag}</key><true/>{keys}</dict></dict></dict></plist>"
        )
    };
    let third = |area| {
        let keys = [
            ("textureRect", area),
            ("spriteSize", "{6, 4}"),
            ("spriteOffset", "{-1, 0.5}"),
            ("spriteSourceSize", "{10, 9}"),
        ];
        plist(&keys, "textureRotated")
    };
    let clockwise = [
        format!(r#"{{"meta": {{"image": "sheet.png", "size": {{"w": 1, "h": 1}}}}, "frames": {{"a&b_1": {{{json}}}}}}}"#),
        format!(r#"{{"frames": [{{"filename": "a&b_1", {json}}}], "meta": {{"image": "C:\\art\\SHEET.png"}}}}"#),
        format!(r#"{{"textures": [{{"image": "sheet.png", "frames": [{{"filename": "a&b_1", {json}}}]}}]}}"#),
        r#"<TextureAtlas imagePath="sheet.png"><SubTexture name="a&amp;b_1" x="3" y="5" width="4" height="6"
            rotated="true" frameX="-1" frameY="-2" frameWidth="10" frameHeight="9"/></TextureAtlas>"#.into(),
        plist(&[("frame", "{{3,5},{6,4}}"), ("offset", "{-1,0}"), ("sourceSize", "{10,9}"), ("sourceColorRect", "{{1,2},{6,4}}")], "rotated"),
        third("{{3, 5}, {6, 4}}"),
        third("{{3, 5}, {4, 6}}"),
        "sheet.png\n\tsize: 16, 16\na&b_1\n\tbounds: 3, 5, 6, 4\n\toffsets: 1, 3, 10, 9\n\trotate: 270\n".into(),
    ];
    let anticlockwise = [
        "\nsheet.png\nformat: RGBA8888\na&b\n  rotate: true\n  xy: 3, 5\n  size: 6, 4\n  orig: 10, 9\n  offset: 1, 3\n  index: 1\n",
        "sheet.png\nsize:16,16\na&b\nindex:1\nrotate:90\noffsets:1,3,10,9\nbounds:3,5,6,4",
    ];
    clockwise
        .map(|it| (it, true))
        .into_iter()
        .chain(anticlockwise.map(|it| (it.into(), false)))
        .collect()
}

#[test]
fn a_turned_and_trimmed_frame_means_the_same_in_every_format() {
    use crate::support::painting::Painting;
    let picture = Painting::of_noise([6, 4], 1);
    let mut whole = Painting::of_blocks(10, 9, &[]);
    whole.copy(&picture, rect([0, 0, 6, 4]), [1, 2]);
    for (text, is_clockwise) in turned_atlases() {
        let (folder, mut sheet) = (Folder::new(), Painting::of_blocks(16, 16, &[]));
        let turned =
            Painting(if is_clockwise { rotate90(&picture.0) } else { rotate270(&picture.0) });
        sheet.copy(&turned, rect([0, 0, 4, 6]), [3, 5]);
        sheet.save(folder.path("sheet.png"));
        // As Windows tools save it, under a name that says nothing.
        folder.write("atlas.dat", format!("\u{feff}{}", text.replace('\n', "\r\n")));
        let run = folder.run("convert atlas.dat -o a.imageset").succeeds();
        assert!(run.err.contains("1 rotated frame") && run.err.contains("a&b_1"), "{}", run.err);
        let image = &folder.set("a.imageset").images[0];
        assert_eq!(
            (image.rect, image.offset.x, image.offset.y),
            (rect([3, 5, 4, 6]), 1, 2),
            "{text}"
        );
        for source in ["atlas.dat", "a.imageset"] {
            folder.run(&format!("extract {source} --untrim --force -o out")).succeeds();
            assert_eq!(folder.picture("out/a&b_1.png"), whole.texture(), "{text}");
            folder.run(&format!("pack {source} --force -o packed.imageset")).succeeds();
            assert_eq!(folder.picture("packed.png"), picture.texture(), "{text}");
        }
        folder.run("convert atlas.dat -o atlas.dat --force").fails_saying(&["the atlas itself"]);
    }
}

fn images_in(folder: &Folder, file: &str) -> Vec<Image> {
    formats::open(&folder.path(file), None).unwrap().unwrap().remove(0).set.images
}

fn summary(images: &[Image]) -> Vec<(String, atlasbox::Rect, [i32; 2])> {
    images.iter().map(|it| (it.name.to_string(), it.rect, [it.offset.x, it.offset.y])).collect()
}

#[test]
fn a_glyph_is_the_same_in_all_three_kinds_of_bmfont_file() {
    let folder = Folder::new();
    let glyph = "id=20013 x=1 y=2 width=3 height=4 xoffset=-1 yoffset=6 xadvance=7 page=0";
    let text =
        format!("info face=\"A b\"\npage id=0 file=\"my font.png\"\nchar {glyph} letter=\"\"\"\n");
    let quoted = glyph.replace('=', "=\"").replace(' ', "\" ");
    let xml = format!(
        "<font><pages><page id=\"0\" file=\"my font.png\"/></pages><chars><char {quoted}\"/></chars></font>"
    );
    let unescaped = ["<", "&"].map(|it| xml.replace("<char ", &format!("<char letter='{it}' ")));
    let binary = b"BMF\x03\x03\x0c\0\0\0my font.png\0\x04\x14\0\0\0\x2d\x4e\0\0\x01\0\x02\0\x03\0\x04\0\xff\xff\x06\0\x07\0\0\x0f";
    for bytes in
        [text.as_bytes(), xml.as_bytes(), binary, unescaped[0].as_bytes(), unescaped[1].as_bytes()]
    {
        folder.write("a.fnt", bytes);
        assert_eq!(
            summary(&images_in(&folder, "a.fnt")),
            [("20013".into(), rect([1, 2, 3, 4]), [-1, 6])]
        );
        assert!(folder.run("convert a.fnt").succeeds().out.contains("imagefile=\"my font.png\""));
    }
}

#[test]
fn tiles_are_counted_on_the_real_texture_also_through_a_map() {
    let folder = Folder::new();
    folder.noise("sets/tiles.png", [20, 11], 1);
    folder.write("sets/a.tsx", r#"<tileset tilewidth="8" tileheight="4" margin="1" spacing="2" columns="9"><image source="tiles.png" width="20" height="99"/></tileset>"#);
    folder.write(
        "sets/a.tsj",
        r#"{"image": "tiles.png", "tilewidth": 8, "tileheight": 4, "margin": 1, "spacing": 2}"#,
    );
    folder.write("a.tmx", r#"<map><tileset firstgid="1" source="sets/a.tsx"/></map>"#);
    folder.write("a.tmj", r#"{"tilewidth": 1, "tilesets": [{"source": "sets/a.tsj"}]}"#);
    for file in ["sets/a.tsx", "sets/a.tsj", "a.tmx", "a.tmj"] {
        let expected = [[1, 1], [11, 1], [1, 7], [11, 7]].map(|[x, y]| rect([x, y, 8, 4]));
        assert_eq!(folder.run(&format!("convert {file} --format json")).rects(), expected);
        folder.run(&format!("convert {file} -o out.imageset --force")).succeeds();
        assert_eq!(folder.set("out.imageset").header.imagefile, "sets/tiles.png");
    }
}

#[test]
fn an_old_plist_and_its_aliases_open() {
    let folder = Folder::new();
    let keys = [
        ("x", 1),
        ("y", 2),
        ("width", 4),
        ("height", 4),
        ("offsetX", 1),
        ("offsetY", 1),
        ("originalWidth", -8),
        ("originalHeight", -8),
    ];
    let keys =
        String::from_iter(keys.map(|(key, it)| format!("<key>{key}</key><integer>{it}</integer>")));
    let aliases = "<key>aliases</key><array><string>b</string></array>";
    folder.write("a.plist", format!("<plist><dict><key>frames</key><dict><key>a</key><dict>{keys}{aliases}</dict></dict></dict></plist>"));
    assert_eq!(
        summary(&images_in(&folder, "a.plist")),
        ["a", "b"].map(|it| (it.into(), rect([1, 2, 4, 4]), [3, 1]))
    );
}

#[test]
fn several_pages_need_a_choice_and_what_is_lost_is_listed() {
    let folder = Folder::new();
    folder.write("a.atlas", "one.png\nsize:9,9\na\nbounds:0,0,1,1\n\ntwo.png\nsize:9,9\nb\nbounds:1,1,5,5\nsplit:1,1,1,1\nb\nbounds:2,2,2,2\n");
    folder.run("convert a.atlas").fails_saying(&["--page", "one.png, two.png"]);
    folder
        .run("extract a.atlas --page three.png -o out")
        .fails_saying(&["three.png", "one.png, two.png"]);
    let run = folder.run("convert a.atlas --page two.png").succeeds();
    assert!(
        run.err.contains("nine-patch") && run.err.contains("\"b_2\"") && !run.out.contains("\"a\""),
        "{}",
        run.err
    );
}

#[test]
fn an_export_reads_back_as_the_same_images_in_the_same_order() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(1));
    folder.noise("a.png", [64, 64], 1);
    let mut set = imageset::Imageset::new("a", "a.png");
    for name in ["z", "10", "2", "a b", "图标", "<&\">", "walk_1", "size"] {
        let image =
            set.images.push_mut(Image::new(name, rect([(); 4].map(|()| random.i32(1..30)))));
        (image.offset.x, image.offset.y) = (random.i32(-40..40), random.i32(-3..3));
    }
    folder.write("a.imageset", imageset::to_bytes(&set).unwrap());
    for format in formats::ALL.iter().map(|it| it.id).chain(["json"]) {
        folder.run(&format!("convert a.imageset --format {format} -o a.out --force")).succeeds();
        assert_eq!(summary(&images_in(&folder, "a.out")), summary(&set.images), "{format}");
        folder.run("extract a.out -o out --force").succeeds();
    }
}

#[test]
fn a_damaged_atlas_is_an_error_that_names_it() {
    let folder = Folder::new();
    for (text, cause) in [
        (r#"{"frames": {"a": {"frame": {"x": 1}}}}"#.to_owned(), "line 1"),
        (r#"{"name": "a package"}"#.into(), "no atlas"),
        ("<TextureAtlas>\n<SubTexture width=\"wide\" height=\"1\"/></TextureAtlas>".into(), "line 2"),
        (format!("<plist>{}", "<dict>".repeat(99)), "64 levels"),
        ("bplist00".into(), "binary plist"),
        ("a.png\nsize:1,1\na\nbounds:1,2\n".into(), "line 3"),
        (r#"<tileset tilewidth="0" tileheight="0"><image source="a.png"/></tileset>"#.into(), "0×0"),
        (r#"{"tilewidth": 1, "tileheight": 1, "image": "a", "imagewidth": 1e9, "imageheight": 1e9}"#.into(), "250,000"),
    ] {
        folder.write("bad.dat", text);
        folder.run("convert bad.dat").fails_saying(&["bad.dat", cause]);
    }
    for (text, _) in turned_atlases().into_iter().filter(|(text, _)| text.starts_with(['{', '<'])) {
        for end in 0..text.len() {
            let opened = formats::open(&folder.write("cut.dat", &text[..end]), None);
            assert!(!matches!(opened, Ok(Some(_))), "{}", &text[..end]);
        }
    }
}

#[test]
fn version_2_of_the_side_file_opens() {
    let folder = Folder::new();
    folder.write("a.imageset", crate::support::imageset(&[("a", rect([0, 0, 4, 6]))]));
    let entry = r#"{"image": "a", "untrimmed": {"margin": [1, 2], "size": [10, 9]}, "turned": "clockwise"}"#;
    folder.write("a.imageset.oriented.json", format!(r#"{{"version": 2, "boxes": [{entry}]}}"#));
    let frame = &folder.run("convert a.imageset --format texturepacker").json()["frames"]["a"];
    assert_eq!(
        (&frame["rotated"], &frame["frame"]["w"], &frame["sourceSize"]["h"]),
        (&true.into(), &6.into(), &9.into())
    );
}

#[test]
fn version_3_of_the_side_file_opens() {
    let folder = Folder::new();
    let images = [("run_2", rect([0, 0, 4, 6])), ("glyph", rect([5, 0, 1, 1]))];
    folder.write("a.imageset", crate::support::imageset(&images));
    folder.write(
        "a.imageset.oriented.json",
        r#"{"version": 3,
        "sheet": {"premultiplied": true, "filters": ["Nearest", "Linear"], "repeat": "x",
            "pixel_format": "RGB565", "scale": 0.5, "animations": {"run": ["run_2"]}},
        "boxes": [
            {"image": "run_2", "turned": "half", "extras": {"index": 2, "duration": 80,
                "nine_patch": {"size": [4, 6], "borders": [1, 1, 2, 2], "padding": [0, 0, 1, 1]}}},
            {"image": "glyph", "packed": {"channel": "green", "has_outline": false}}]}"#,
    );
    let mut set = folder.set("a.imageset");
    let glyph = set.images.pop().unwrap();
    assert_eq!(json!(glyph.channel), json!({"channel": "green", "has_outline": false}));
    assert_eq!(set.images[0].extras().duration, Some(80));
    assert_eq!(set.header.extras.animations["run"], ["run_2"]);
    let texture = formats::TextureFile { path: "a.png", size: None, kind: None };
    assert_eq!(
        formats::by_id("libgdx").unwrap().export(&set, texture).0,
        "\na.png\nformat: RGB565\nfilter: Nearest, Linear\nrepeat: x\npma: true\nscale: 0.5\n\
         run\n  rotate: 180\n  xy: 0, 0\n  size: 4, 6\n  split: 1, 1, 2, 2\n  pad: 0, 0, 1, 1\n  \
         orig: 4, 6\n  offset: 0, 0\n  index: 2\n"
    );
}

#[test]
fn the_side_file_has_the_lowest_version_that_holds_it() {
    let folder = Folder::new();
    for (fields, version) in [("", None), ("offsets:1,1,9,9", Some(2)), ("index:0", Some(3))] {
        folder
            .write("a.atlas", format!("a.png\nfilter:Linear,Linear\na\nbounds:0,0,4,4\n{fields}"));
        folder.run("convert a.atlas -o a.imageset --force").succeeds();
        let side = std::fs::read(folder.path("a.imageset.oriented.json")).ok();
        let side = side.map(|it| serde_json::from_slice::<serde_json::Value>(&it).unwrap());
        assert_eq!(side.map(|it| it["version"].as_u64().unwrap()), version);
    }
}

#[test]
fn a_starling_frame_without_a_pivot_has_that_of_its_animation() {
    let folder = Folder::new();
    let frames = [
        ("fly01", r#"pivotX="3" pivotY="2""#, [-3, -2]),
        ("walk01", "", [0, 0]),
        ("fly02", "", [-3, -2]),
        ("fly03", r#"pivotX="5" pivotY="1""#, [-5, -1]),
        ("fly04", "", [-5, -1]),
        ("fly05", r#"pivotX="0" pivotY="0""#, [0, 0]),
    ];
    let tags = frames.map(|(name, pivot, _)| {
        format!(r#"<SubTexture name="{name}" x="0" y="0" width="8" height="8" {pivot}/>"#)
    });
    folder.write("a.xml", format!("<TextureAtlas>{}</TextureAtlas>", tags.concat()));
    folder.run("convert a.xml --format starling -o b.xml").succeeds();
    let expected = frames.map(|(name, _, offset)| (name.into(), rect([0, 0, 8, 8]), offset));
    for file in ["a.xml", "b.xml"] {
        assert_eq!(summary(&images_in(&folder, file)), expected);
    }
}

#[test]
fn a_json_frame_means_what_its_writer_meant() {
    let folder = Folder::new();
    let frame = |trimmed: bool, [x, side, whole]: [i32; 3]| {
        json!({"frame": {"x": 4, "y": 4, "w": 12, "h": 12}, "trimmed": trimmed,
            "spriteSourceSize": {"x": x, "y": x, "w": side, "h": side},
            "sourceSize": {"w": whole, "h": whole}})
    };
    for (app, frame, area, margin) in [
        ("TexturePacker", frame(false, [3, 12, 20]), [4, 4, 12, 12], 0),
        ("TexturePacker", frame(true, [3, 12, 20]), [4, 4, 12, 12], 3),
        ("https://www.aseprite.org/", frame(false, [0, 8, 8]), [6, 6, 8, 8], 0),
        ("https://www.aseprite.org/", frame(true, [3, 10, 16]), [5, 5, 10, 10], 3),
    ] {
        folder.write("a.json", json!({"frames": {"a": frame}, "meta": {"app": app}}).to_string());
        let images = images_in(&folder, "a.json");
        assert_eq!(summary(&images), [("a".into(), rect(area), [margin; 2])], "{frame}");
        assert_eq!(images[0].untrimmed.is_some(), margin > 0, "{frame}");
    }
}

#[test]
fn a_binary_plist_opens() {
    use plist::Value;
    let dict = |entries: Vec<(&str, Value)>| Value::Dictionary(entries.into_iter().collect());
    let turned = dict(vec![("frame", "{{1,2},{6,4}}".into()), ("rotated", true.into())]);
    let old = vec![("x", 8.into()), ("y", 1.0.into()), ("width", 2.into()), ("height", 3.into())];
    let metadata =
        dict(vec![("textureFileName", "t.png".into()), ("premultiplyAlpha", true.into())]);
    let frames = dict(vec![("图", turned), ("old", dict(old))]);
    let folder = Folder::new();
    let file = dict(vec![("frames", frames), ("metadata", metadata)]);
    file.to_file_binary(folder.path("a.plist")).unwrap();
    let set = formats::open(&folder.path("a.plist"), None).unwrap().unwrap().remove(0).set;
    assert_eq!(
        summary(&set.images),
        [("图".into(), rect([1, 2, 4, 6]), [0, 0]), ("old".into(), rect([8, 1, 2, 3]), [0, 0])]
    );
    assert!(set.header.imagefile == "t.png" && set.header.extras.is_premultiplied);
}

#[test]
fn a_binary_plist_that_unfolds_past_the_limit_is_refused() {
    // Each of 40 arrays holds the next one twice.
    let mut bytes = b"bplist00".to_vec();
    bytes.extend((1..=40).flat_map(|next| [0xA2, next, next]).chain([0x09]));
    let table = bytes.len() as u64;
    bytes.extend((0..=40).map(|object| 8 + 3 * object).chain([0, 0, 0, 0, 0, 0, 1, 1]));
    bytes.extend([41, 0, table].map(u64::to_be_bytes).concat());
    let folder = Folder::new();
    folder.write("a.plist", bytes);
    folder.run("convert a.plist").fails_saying(&["a.plist", "64 MiB"]);
}

#[test]
fn tiles_may_be_parts_of_pictures_and_tilesets_may_share_one() {
    let folder = Folder::new();
    folder.noise("sets/t.png", [16, 8], 1);
    let image = r#"<image source="t.png" width="16" height="8"/>"#;
    folder.write("sets/a.tsx", format!(
        r#"<tileset name="parts" tilewidth="16" tileheight="8"><tile id="3" x="2" y="1" width="5" height="4">{image}</tile><tile id="7">{image}</tile></tileset>"#
    ));
    let part = json!({"id": 3, "image": "t.png", "x": 2, "y": 1, "width": 5, "height": 4});
    let tiles = json!({"tilewidth": 16, "tiles": [part, {"id": 7, "image": "t.png"}]});
    folder.write("sets/a.tsj", tiles.to_string());
    let named = |name: &str, area| (name.to_owned(), rect(area), [0, 0]);
    for file in ["sets/a.tsx", "sets/a.tsj"] {
        let expected = [named("3", [2, 1, 5, 4]), named("7", [0, 0, 16, 8])];
        assert_eq!(summary(&images_in(&folder, file)), expected);
    }
    let grid = r#"<tileset name="grid" tilewidth="8" tileheight="8"><image source="./sets/t.png"/></tileset>"#;
    folder.write("a.tmx", format!(r#"<map><tileset source="sets/a.tsx"/>{grid}</map>"#));
    assert_eq!(
        summary(&images_in(&folder, "a.tmx")),
        [
            named("parts_3", [2, 1, 5, 4]),
            named("parts_7", [0, 0, 16, 8]),
            named("grid_0", [0, 0, 8, 8]),
            named("grid_1", [8, 0, 8, 8]),
        ]
    );
}

/// Each states 32×16 for `t.png`, and has a last frame at 24, 8 that is 8×8.
const STATING_A_SIZE: [&str; 7] = [
    r#"{"frames": {"a": {"frame": {"x": 24, "y": 8, "w": 8, "h": 8}}}, "meta": {"image": "t.png", "size": {"w": 32, "h": 16}}}"#,
    r#"{"textures": [{"image": "t.png", "size": {"w": 32, "h": 16}, "frames": [{"filename": "a", "frame": {"x": 24, "y": 8, "w": 8, "h": 8}}]}]}"#,
    "t.png\nsize:32,16\na\nbounds:24,8,8,8",
    r#"<TextureAtlas imagePath="t.png" width="32" height="16"><SubTexture name="a" x="24" y="8" width="8" height="8"/></TextureAtlas>"#,
    "<plist><dict><key>frames</key><dict><key>a</key><dict><key>frame</key><string>{{24,8},{8,8}}</string></dict></dict>\
     <key>metadata</key><dict><key>size</key><string>{32,16}</string><key>textureFileName</key><string>t.png</string></dict></dict></plist>",
    "common lineHeight=8 scaleW=32 scaleH=16\npage id=0 file=t.png\nchar id=65 x=24 y=8 width=8 height=8 xoffset=0 yoffset=0 xadvance=8",
    r#"<tileset tilewidth="8" tileheight="8"><image source="t.png" width="32" height="16"/></tileset>"#,
];

#[test]
fn a_texture_of_another_size_scales_the_frames_by_a_plain_factor() {
    let folder = Folder::new();
    for side in [2, 4, 8, 12, 16, 24] {
        folder.noise("t.png", [4 * side, 2 * side], 1);
        for text in STATING_A_SIZE {
            folder.write("a.dat", text);
            let last = folder.run("convert a.dat --format json").rects().pop();
            assert_eq!(last, Some(rect([3 * side, side, side, side])), "{text}");
        }
    }
    folder.write("a.dat", STATING_A_SIZE[0]);
    assert_eq!(folder.run("convert a.dat --format texturepacker").json()["meta"]["scale"], "3");
}

#[test]
fn a_texture_of_any_other_size_is_refused_with_both_sizes() {
    use crate::support::painting::Painting;
    let enlarged_canvas = Painting::of_blocks(64, 32, &[rect([24, 8, 8, 8])]);
    let [wider, odd] = [[64, 16], [42, 21]].map(|size| Painting::of_noise(size, 1));
    for (texture, size) in [(wider, "64×16"), (odd, "42×21"), (enlarged_canvas, "64×32")] {
        let folder = Folder::new();
        texture.save(folder.path("t.png"));
        for text in STATING_A_SIZE {
            folder.write("a.dat", text);
            for line in ["convert a.dat", "extract a.dat -o out", "pack a.dat -o a.imageset"] {
                folder.run(line).fails_saying(&["a.dat", "32×16", size]);
            }
        }
        let mut driver = crate::support::driver::Driver::start(folder);
        driver.open("a.dat");
        assert!(driver.is_told(size));
    }
}

#[test]
#[ignore = "needs the corpus in ../shared"]
fn every_real_atlas_gives_its_imagesets_rectangles() {
    let by_name = |images: &[Image]| {
        BTreeMap::from_iter(images.iter().map(|it| (it.name.to_string(), it.rect)))
    };
    let files = ["packed", "grid"]
        .into_iter()
        .flat_map(|it| walkdir::WalkDir::new(shared("atlases").join(it)));
    let mut pages_read = 0;
    for path in files.map(|entry| entry.unwrap().into_path()) {
        for page in formats::open(&path, None).unwrap().into_iter().flatten() {
            let page = page.usable().unwrap();
            let twin = path.with_file_name(format!("{}.imageset", page.set.header.name));
            let expected = imageset::open(&twin).unwrap().set;
            let (mut found, wanted) = (by_name(&page.set.images), by_name(&expected.images));
            // Those imagesets leave out a skin's font pages.
            found.retain(|name, _| {
                wanted.contains_key(name) || !path.to_string_lossy().contains("gdx-skins")
            });
            assert_eq!(
                (found, &page.set.header.imagefile),
                (wanted, &expected.header.imagefile),
                "{}",
                path.display()
            );
            pages_read += 1;
        }
    }
    assert!(pages_read >= 23, "{pages_read}");
}
