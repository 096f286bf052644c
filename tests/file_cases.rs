//! Odd files from the wild, each standing for its kind.

use crate::support::painting::Painting;
use crate::support::{Folder, document_of, rect, set_of};
use atlasbox::Texture;
use atlasbox::document::edits::file;
use atlasbox::imageset::{AutoScale, Finding, Imageset, Severity, TextureState};
use atlasbox::imageset::{check, open, render, to_bytes};
use image::{DynamicImage, ImageFormat};

const PLACE: &str = r#"xPos="1" yPos="1" width="2" height="2""#;
/// 按钮.
const NAME_IN_GBK: &[u8] = b"\xb0\xb4\xc5\xa5";

fn set_08(of_set: &str, of_image: &str) -> String {
    let root = format!(r#"<Imageset version="2" name="s" imagefile="t.png" {of_set}>"#);
    format!("{root}\n<Image name=\"a\" {PLACE} {of_image}/>\n</Imageset>\n")
}

fn set_07(of_set: &str, of_image: &str) -> String {
    format!("<Imageset Name='s' Imagefile='t.png' {of_set}>\n<Image {of_image}/>\n</Imageset>\n")
}

fn good() -> String {
    set_08("", "")
}

fn declaring(label: &str, name: &[u8]) -> Vec<u8> {
    let text = format!("<?xml version=\"1.0\" encoding=\"{label}\"?>\n{}", good());
    let (before, after) = text.split_once("\"a\"").unwrap();
    [before.as_bytes(), b"\"", name, b"\"", after.as_bytes()].concat()
}

/// Holds `a.imageset` and its texture.
fn folder_with(bytes: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    Painting::of_blocks(6, 5, &[rect([1, 1, 2, 2])]).save(folder.path("t.png"));
    folder.write("a.imageset", bytes);
    folder
}

fn bytes_of(folder: &Folder, name: &str) -> Vec<u8> {
    std::fs::read(folder.path(name)).unwrap()
}

fn errors(set: &Imageset) -> Vec<Finding> {
    let findings = check(set, &render(set), &TextureState::default());
    findings.into_iter().filter(|finding| finding.severity == Severity::Error).collect()
}

#[track_caller]
fn assert_check_fails(folder: &Folder, line: usize, words: &str) {
    let run = folder.run("check a.imageset");
    let place = format!("a.imageset:{line}: error:");
    let is_said = run.out.lines().any(|line| line.starts_with(&place) && line.contains(words));
    assert!(run.code == Some(1) && is_said, "{place} {words} in {}{}", run.out, run.err);
}

#[test]
fn what_cegui_refuses_is_an_error_with_its_line_and_fix_mends_it() {
    let with = |old, new| good().replace(old, new);
    let cases = [
        (with("<Image ", "<!------ buttons ------>\n<Image "), 2, "inside a comment", "a"),
        (format!("\n<?xml version=\"1.0\"?>\n{}", good()), 1, "before its XML declaration", "a"),
        (with("\"a\"", "\"a<b\""), 2, "a bare \"<\"", "a<b"),
        (with("\"a\" ", "\"a\""), 2, "no space between", "a"),
        (good() + "xyz\n", 4, "outside its root", "a"),
        (String::from_utf8(declaring("utf-16", "按钮".as_bytes())).unwrap(), 1, "utf-16", "按钮"),
        (with("xPos=\"1\"", "xPos=\"1 \""), 2, "follows the number", "a"),
        (set_08("", "type='BitmapImage'"), 2, "BasicImage", "a"),
    ];
    for (text, line, words, name) in cases {
        let folder = folder_with(&text);
        assert_check_fails(&folder, line, words);
        let set = open(&folder.path("a.imageset")).unwrap().set;
        assert_eq!(to_bytes(&set).unwrap(), text.as_bytes());

        let (mut document, found) = (document_of(&text), errors(&set));
        let [error] = &found[..] else { panic!("{text}: {found:?}") };
        let id = error.image.and_then(|index| document.content().ids().nth(index));
        document.apply(file::fix(document.content(), [(id, error.fix.as_ref().unwrap())])).unwrap();
        folder.write("a.imageset", to_bytes(&document.content().to_imageset()).unwrap());
        assert_eq!(folder.run("check a.imageset").succeeds().out, "");
        let image = &set_of(&folder.read("a.imageset")).images[0];
        assert_eq!((&*image.name, image.rect), (name, rect([1, 1, 2, 2])));
    }
}

#[test]
fn what_cegui_loads_is_no_error() {
    let capital = set_08("autoScaled='True' nativeHorzRes='1' nativeVertRes='1'", "");
    let decimal = set_08("nativeHorzRes='800.0'", "");
    assert_eq!(set_of(&capital).header.scaling.mode.map(AutoScale::word), Some("true"));
    assert_eq!(set_of(&decimal).header.scaling.native_width, Some(800));
    let longest = set_07("", &format!("Name='{}' Width='2' Height='2'", "a".repeat(127)));
    for text in [capital, decimal, longest] {
        assert_eq!(folder_with(text).run("check a.imageset").succeeds().out, "");
    }
}

#[test]
fn a_fault_that_cegui_never_meets_is_only_a_warning() {
    let cases = [
        (good().replace("\"a\"", "\"\""), "has no name"),
        (good().replace("\"s\"", "\"\""), "has no name"),
        (set_08("nativeHorzRes='800.5'", "nativeHorzRes='800'"), "once an image inherits it"),
    ];
    for (text, words) in cases {
        let printed = folder_with(text).run("check a.imageset").succeeds().out;
        assert!(printed.contains("warning") && printed.contains(words), "{printed}");
    }
}

#[test]
fn what_cegui_loads_but_cannot_use_is_an_error() {
    let cases = [
        (good().replace("</", "<image name='b'/></"), 3, "silently drops"),
        (set_08("autoScaled='true' nativeHorzRes='0' nativeVertRes='0'", ""), 1, "divides"),
        (set_07("", &format!("Name='{}'", "é".repeat(64))), 2, "too long"),
    ];
    for (text, line, words) in cases {
        assert_check_fails(&folder_with(text), line, words);
    }
}

#[test]
fn a_number_of_0_7_is_its_leading_integer_also_after_conversion() {
    for place in ["XPos='1px' YPos='1,5' Width='2e1'", "XPos='1 ' YPos='1' Width='2'"] {
        let folder = folder_with(set_07("", &format!("Name='a' {place} Height='2'")));
        folder.run("check a.imageset").succeeds();
        folder.run("convert a.imageset --cegui 0.8 -o b.imageset").succeeds();
        assert_eq!(folder.run("check b.imageset").succeeds().out, "");
        for name in ["a.imageset", "b.imageset"] {
            assert_eq!(set_of(&folder.read(name)).images[0].rect, rect([1, 1, 2, 2]));
        }
    }
}

#[test]
fn conversion_keeps_the_meaning_or_says_that_it_cannot() {
    let folder = folder_with(set_07("AutoScaled='1'", "Name='a' AutoScaled='false'"));
    let run = folder.run("convert a.imageset --cegui 0.8").succeeds();
    let set = set_of(&run.out);
    assert_eq!(set.header.scaling.mode.map(AutoScale::word), Some("true"));
    assert_eq!(set.images[0].scaling.mode, None);
    assert!(run.err.contains("ignored AutoScaled") && run.err.contains("full_image"));

    let folder = folder_with(set_08("autoScaled='1'", "").replace("\"s\"", "\"My Skin\""));
    let run = folder.run("convert a.imageset --cegui 0.7").succeeds();
    assert_eq!(set_of(&run.out).header.scaling.mode, Some(AutoScale::Off));
    assert!(run.err.contains("the set needs another name"), "{}", run.err);
}

#[test]
fn an_image_that_names_the_sets_own_texture_is_exported_and_extracted() {
    let folder = folder_with(set_08("", "texture='s'"));
    assert_eq!(folder.run("check a.imageset").succeeds().out, "");
    let sheet = folder.run("convert a.imageset --format texturepacker").json();
    assert_eq!(sheet["frames"]["a"]["frame"]["w"], 2);
    folder.run("extract a.imageset -o out").succeeds();
    assert_eq!(folder.list("out"), ["a.png"]);
}

#[test]
fn update_keeps_a_files_bytes_and_convert_gives_utf8() {
    for name in [NAME_IN_GBK, "按钮".as_bytes()] {
        let folder = folder_with(declaring("GB2312", name));
        assert_check_fails(&folder, 1, "Expat");
        assert!(folder.run("check a.imageset").out.contains("as UTF-8"));

        Painting::of_blocks(6, 5, &[rect([1, 1, 2, 2])]).save(folder.path("old.png"));
        folder.run("update a.imageset --previous old.png -o b.imageset").succeeds();
        assert_eq!(bytes_of(&folder, "b.imageset"), declaring("GB2312", name));

        let run = folder.run("convert a.imageset").succeeds();
        assert_eq!(run.out.as_bytes(), declaring("UTF-8", "按钮".as_bytes()));
        assert!(run.err.contains("UTF-8"), "{}", run.err);
    }
}

#[test]
fn a_wrongly_declared_encoding_is_not_guessed_but_can_be_named() {
    let folder = folder_with(declaring("utf-8", NAME_IN_GBK));
    folder.run("convert a.imageset").fails_saying(&["line 3", "not UTF-8", "--encoding"]);
    let listed = folder.run("convert a.imageset --encoding gbk --format json").json();
    assert_eq!(listed["images"][0]["name"], "按钮");
    folder.run("update a.imageset --encoding gbk -o b.imageset").succeeds();
    assert_eq!(bytes_of(&folder, "b.imageset"), bytes_of(&folder, "a.imageset"));
    folder.run("convert a.imageset --encoding gbk -o c.imageset").succeeds();
    assert_eq!(set_of(&folder.read("c.imageset")).images[0].name.to_string(), "按钮");
    assert_eq!(folder.run("check c.imageset").succeeds().out, "");
}

/// 2×2 pixels, all alike. `masks` are of red, green, blue and alpha.
fn dds(flags: u32, masks: [u32; 4], pixel: &[u8]) -> Vec<u8> {
    let mut words = [0; 31];
    words[..4].copy_from_slice(&[124, 0x1007, 2, 2]);
    words[18..22].copy_from_slice(&[32, flags, 0, 8 * pixel.len() as u32]);
    words[22..26].copy_from_slice(&masks);
    words[26] = 0x1000;
    [b"DDS ", words.map(u32::to_le_bytes).as_flattened(), &pixel.repeat(4)].concat()
}

/// 2×2 pixels, all alike.
fn tga(image_type: u8, descriptor: u8, pixel: &[u8]) -> Vec<u8> {
    let mut header = [0; 18];
    header[2] = image_type;
    header[12..].copy_from_slice(&[2, 0, 2, 0, 8 * pixel.len() as u8, descriptor]);
    [&header[..], &pixel.repeat(4)].concat()
}

#[test]
fn textures_with_odd_headers_have_their_true_colours() {
    let pixel = |bytes: Vec<u8>| {
        let folder = Folder::new();
        Texture::open(folder.write("t", bytes)).unwrap().rgba()[12..].to_vec()
    };
    assert_eq!(pixel(dds(0x2, [0, 0, 0, 0xff], &[77]))[3], 77);
    assert_eq!(pixel(dds(0x20000, [0xffff, 0, 0, 0], &[0, 0x80])), [128, 128, 128, 255]);
    assert_eq!(pixel(dds(0x40, [0xff, 0, 0, 0], &[77])), [77, 77, 77, 255]);
    assert_eq!(pixel(tga(2, 0x28, &[0, 0, 255])), [255, 0, 0, 255]);
    assert_eq!(pixel(tga(2, 0x21, &[0, 0, 255, 128])), [255, 0, 0, 128]);
}

#[test]
fn check_warns_of_textures_that_ceguis_default_codec_gets_wrong() {
    let encoded = |picture: DynamicImage, format| {
        let mut bytes = std::io::Cursor::new(Vec::new());
        picture.write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    };
    let coloured = |format| encoded(DynamicImage::new_rgb8(2, 2), format);
    let mut paletted = tga(1, 0, &[0]);
    (paletted[1], paletted[5], paletted[7]) = (1, 1, 24);
    paletted.extend([0; 3]);
    let cases = [
        (coloured(ImageFormat::Bmp), Some("refuses")),
        (coloured(ImageFormat::Gif), Some("refuses")),
        (coloured(ImageFormat::WebP), Some("refuses")),
        (dds(0x40, [0xff, 0, 0, 0], &[77]), Some("refuses")),
        (paletted, Some("refuses")),
        (tga(3, 0, &[77]), Some("refuses")),
        (encoded(DynamicImage::new_luma_a8(2, 2), ImageFormat::Png), Some("refuses")),
        (tga(2, 0x20, &[0; 3]), Some("loads upside down")),
        (encoded(DynamicImage::new_luma8(2, 2), ImageFormat::Png), Some("refuses")),
        (tga(2, 0x01, &[0; 2]), Some("garbles")),
        (tga(2, 0x10, &[0; 3]), Some("loads mirrored and upside down")),
        (tga(2, 0x30, &[0; 3]), Some("loads mirrored.")),
        (encoded(DynamicImage::new_luma8(2, 2), ImageFormat::Jpeg), None),
        (tga(2, 0, &[0; 3]), None),
        (coloured(ImageFormat::Png), None),
        (coloured(ImageFormat::Jpeg), None),
    ];
    let folder = folder_with(good().replace("t.png", "t").replace("Pos=\"1\"", "Pos=\"0\""));
    for (bytes, effect) in cases {
        folder.write("t", bytes);
        let printed = folder.run("check a.imageset").succeeds().out;
        match effect {
            Some(effect) => assert!(printed.contains(&format!("SILLY, {effect}")), "{printed}"),
            None => assert_eq!(printed, ""),
        }
    }
}

#[test]
fn a_git_lfs_pointer_is_named_as_one() {
    let folder = folder_with(good());
    let hash = "0".repeat(64);
    for name in ["t.png", "m.stl", "b.imageset"] {
        let text =
            format!("version https://git-lfs.github.com/spec/v1\noid sha256:{hash}\nsize 9\n");
        folder.write(name, text);
    }
    for line in ["detect t.png", "extract a.imageset -o out", "obb m.stl", "check b.imageset"] {
        folder.run(line).fails_saying(&["Git LFS pointer", "git lfs pull"]);
    }
    assert!(folder.run("check a.imageset").out.contains("Git LFS pointer"));
}

#[test]
fn meshes_are_read_however_their_lines_and_numbers_are_written() {
    let tetrahedron = "v 0.5 0.5 0.5\nv 1.5 0.5 0.5\nv 0.5 1.5 0.5\nv 0.5 0.5 1.5\n";
    let corner = |n: usize| [[0.5_f32, 2.5][n / 4], [0.5, 3.5][n / 2 % 2], [0.5, 4.5][n % 2]];
    let cuboid = String::from_iter((0..8).map(corner).map(|[x, y, z]| format!("{x} {y} {z}\n")));
    let utf16 = format!("\u{feff}{cuboid}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut count_too_low = [&[b' '; 80][..], &1_u32.to_le_bytes()].concat();
    for triangle in [[0, 1, 2], [3, 4, 0], [5, 6, 7]] {
        let numbers = triangle.into_iter().flat_map(corner).flat_map(f32::to_le_bytes);
        count_too_low.extend([0; 12].into_iter().chain(numbers).chain([0; 2]));
    }
    let cases: [(Vec<u8>, f64); 7] = [
        (format!("{tetrahedron}f 1 2 \\\n 30 40 50\n").into(), 1.0),
        (tetrahedron.replace('\n', "\r").into(), 1.0),
        (tetrahedron.replace('.', ",").into(), 1.0),
        (cuboid.replace('\n', "\r").into(), 24.0),
        (cuboid.replace('.', ",").replace(' ', "\t").into(), 24.0),
        (utf16, 24.0),
        (count_too_low, 24.0),
    ];
    let folder = Folder::new();
    for (index, (bytes, expected)) in cases.into_iter().enumerate() {
        folder.write("mesh", bytes);
        let volume = folder.run("obb mesh").json()["volume"].as_f64().unwrap();
        assert!((volume - expected).abs() < 1e-6, "case {index}: {volume}");
    }
}

#[test]
fn a_mesh_with_a_part_missing_is_refused_with_the_cause() {
    let folder = Folder::new();
    folder.write("cut.stl", "solid a\nfacet normal 0 0 0\nouter loop\nvertex 0.5 3.5 4.5\n");
    folder.run("obb cut.stl").fails_saying(&["cut off"]);
    folder.write("cells.xyz", "0.5,,0.5,200\n0.5,0.5,4.5,200\n");
    folder.run("obb cells.xyz").fails_saying(&["line 1", "empty cell"]);
}
