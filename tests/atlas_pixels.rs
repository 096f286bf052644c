//! Pixels that another engine's atlas stores in its own way come out plain, by every route.

use crate::support::driver::Driver;
use crate::support::painting::Painting;
use crate::support::{Folder, imageset, rect};
use atlasbox::session::{
    Banner, ClipboardAction, Export, ExportAction, ListAction, PictureAction, PreviewAction,
    SaveAction,
};
use atlasbox::{Texture, formats};
use image::imageops::{rotate90, rotate180, rotate270};

const GLASS: [u8; 4] = [200, 100, 250, 51];
const PREMULTIPLIED_GLASS: [u8; 4] = [40, 20, 50, 51];
const PREMULTIPLIED_ATLAS: &str = "t.png\nsize:16,16\npma:true\n65\nbounds:2,1,6,4";

fn flat(colour: [u8; 4]) -> Texture {
    Painting::new(6, 4, colour).texture()
}

/// With `a.dat`, and its texture `t.png`, which has `stored` at 2, 1.
fn folder_with(atlas: impl AsRef<[u8]>, stored: &Painting) -> Folder {
    let (folder, mut sheet) = (Folder::new(), Painting::of_blocks(16, 16, &[]));
    let (width, height) = stored.0.dimensions();
    sheet.copy(stored, rect([0, 0, width as i32, height as i32]), [2, 1]);
    sheet.save(folder.path("t.png"));
    folder.write("a.dat", atlas);
    folder
}

fn extracted(folder: &Folder, source: &str) -> Texture {
    folder.run(&format!("extract {source} -o out --force")).succeeds();
    folder.picture("out/65.png")
}

/// The image "65" of `a.dat` is `expected` wherever it goes, and its texture stays as it is.
fn assert_comes_out_as(folder: Folder, expected: &Texture) {
    let texture = folder.bytes("t.png");
    assert_eq!(extracted(&folder, "a.dat"), *expected);
    folder.run("pack a.dat -o packed.imageset").succeeds();
    assert_eq!(folder.pixels_of("packed.imageset", "65"), *expected);
    for format in formats::ALL.iter().map(|it| it.id).chain(["imageset"]) {
        folder.run(&format!("convert a.dat --format {format} -o t.{format}")).succeeds();
        assert_eq!(extracted(&folder, &format!("t.{format}")), *expected, "{format}");
    }
    folder.noise("sheet.png", [4, 4], 1);
    folder.write("other.imageset", imageset(&[("Old", rect([0, 0, 4, 4]))]));

    let mut driver = Driver::start(folder);
    driver.open("a.dat");
    for format in formats::ALL {
        let file = format!("window.{}", format.extension);
        driver.act(ExportAction::Set(Export::Atlas(format)));
        driver.answer_path(&file);
        if driver.workspace.question().is_some() {
            driver.answer(atlasbox::session::Answer::Yes);
        }
        assert_eq!(extracted(&driver.folder, &file), *expected, "{file}");
    }
    driver.act(ExportAction::Set(Export::Pngs));
    driver.answer_path("pieces");
    assert_eq!(driver.folder.picture("pieces/65.png"), *expected);

    driver.act(ListAction::SelectAll);
    driver.act(ClipboardAction::Copy);
    let copied = driver.workspace.take_copied().unwrap();
    driver.act(PreviewAction::Repack);
    driver.act(PreviewAction::Apply);
    assert_eq!(shown(&driver, "65"), *expected);
    let content = driver.front().content();
    assert!(!content.header().extras.is_premultiplied);
    assert!(content.images().all(|it| it.turn.is_none() && it.channel.is_none()));
    driver.open("other.imageset");
    driver.act(driver.workspace.paste_action(copied));
    assert_eq!(shown(&driver, "65"), *expected);
    assert_eq!(driver.folder.bytes("t.png"), texture);
}

fn shown(driver: &Driver, name: &str) -> Texture {
    let image = driver.front().content().images().find(|it| &*it.name == name).unwrap();
    driver.front().art().unwrap().texture.cropped(image.rect).unwrap()
}

#[test]
fn premultiplied_pixels_are_made_straight() {
    let plist = "<plist><dict><key>frames</key><dict><key>65</key><dict><key>frame</key><string>{{2,1},{6,4}}</string></dict></dict>\
        <key>metadata</key><dict><key>premultiplyAlpha</key><true/><key>textureFileName</key><string>t.png</string></dict></dict></plist>";
    for atlas in [PREMULTIPLIED_ATLAS, plist] {
        let folder = folder_with(atlas, &Painting::new(6, 4, PREMULTIPLIED_GLASS));
        assert!(folder.run("convert a.dat --format libgdx").out.contains("pma: true"));
        folder.run("convert a.dat -o cegui.imageset").succeeds();
        assert_eq!(folder.pixels_of("cegui.imageset", "65"), flat(GLASS));
        assert_comes_out_as(folder, &flat(GLASS));
    }
}

#[test]
fn a_picture_is_premultiplied_on_its_way_onto_such_a_texture() {
    let folder = folder_with(PREMULTIPLIED_ATLAS, &Painting::new(6, 4, PREMULTIPLIED_GLASS));
    let picture = Painting::new(6, 4, GLASS).save(folder.path("New.png"));
    let mut driver = Driver::start(folder);
    driver.open("a.dat");
    assert!(matches!(driver.front().notices().banner(), Some(Banner::Misdrawn)));
    driver.act(SaveAction::Save);
    driver.answer_path("t.imageset");
    assert!(driver.folder.run("check t.imageset").out.contains("premultiplied"));
    assert_eq!(extracted(&driver.folder, "t.imageset"), flat(GLASS));
    driver.act(PictureAction::Drop(vec![picture]));
    assert_eq!(shown(&driver, "New"), flat(PREMULTIPLIED_GLASS));
}

#[test]
fn a_frame_comes_out_upright_from_any_turn() {
    let picture = Painting::of_noise([6, 4], 1);
    let turned =
        [(90, rotate270(&picture.0)), (180, rotate180(&picture.0)), (270, rotate90(&picture.0))];
    for (degrees, stored) in turned {
        let atlas = format!("t.png\nsize:16,16\n65\nbounds:2,1,6,4\nrotate:{degrees}");
        let folder = folder_with(atlas, &Painting(stored));
        folder.run("convert a.dat --format libgdx -o gdx.atlas").succeeds();
        assert!(!folder.read("gdx.atlas").contains("270"), "libGDX itself misreads that");
        if degrees == 180 {
            assert!(folder.read("gdx.atlas").contains("rotate: 180"));
            folder.run("convert a.dat --format starling").fails_saying(&["\"65\"", "-o"]);
            folder.run("convert a.dat -o cegui.imageset").succeeds();
            assert_eq!(folder.pixels_of("cegui.imageset", "65"), picture.texture());
        }
        assert_comes_out_as(folder, &picture.texture());
    }
}

#[test]
fn a_glyph_comes_out_of_its_own_channel() {
    let stored = Painting::new(6, 4, [10, 100, 192, 250]);
    let text = |outline: u8, channel: u8| {
        let place = "x=2 y=1 width=6 height=4 xoffset=0 yoffset=0 xadvance=6";
        format!(
            "info outline={outline}\ncommon packed=1 alphaChnl=2\npage id=0 file=t.png\n\
             char id=65 {place} chnl={channel}\nchar id=66 {place} chnl=8\n"
        )
    };
    for (outline, channel, colour) in [
        (0, 4, [255, 255, 255, 10]),
        (0, 1, [255, 255, 255, 192]),
        (1, 2, [0, 0, 0, 200]),
        (1, 1, [129, 129, 129, 255]),
    ] {
        assert_comes_out_as(folder_with(text(outline, channel), &stored), &flat(colour));
    }
    let xml = r#"<font><common packed="1"/><pages><page id="0" file="t.png"/></pages><chars><char id="65"
        x="2" y="1" width="6" height="4" xoffset="0" yoffset="0" xadvance="6" chnl="2"/></chars></font>"#;
    let binary =
        b"BMF\x03\x02\x0f\0\0\0\x08\0\x08\0\x10\0\x10\0\x01\0\x80\0\0\0\0\x03\x06\0\0\0t.png\0\
        \x04\x14\0\0\0\x41\0\0\0\x02\0\x01\0\x06\0\x04\0\0\0\0\0\x06\0\0\x02";
    for atlas in [xml.as_bytes(), binary] {
        assert_eq!(extracted(&folder_with(atlas, &stored), "a.dat"), flat([255, 255, 255, 100]));
    }
}

#[test]
fn an_export_with_a_new_texture_replaces_nothing_and_repeats_nothing() {
    let folder = folder_with(PREMULTIPLIED_ATLAS, &Painting::new(6, 4, PREMULTIPLIED_GLASS));
    folder.write("t.json", "mine");
    folder.run("convert a.dat --format texturepacker -o t.json").fails_saying(&["--force"]);
    assert_eq!(folder.list(""), ["a.dat", "t.json", "t.png"]);
    for _ in 0..2 {
        let run = folder.run("convert a.dat --format texturepacker -o t.json --force").succeeds();
        assert!(run.err.contains("t-2.png is a new texture"), "{}", run.err);
        assert_eq!(folder.list(""), ["a.dat", "t-2.png", "t.json", "t.png"]);
    }
}

#[test]
fn quarter_turns_are_listed_also_when_the_texture_is_made_straight() {
    let atlas = format!("{PREMULTIPLIED_ATLAS}\nrotate:90");
    let folder = folder_with(atlas, &Painting::new(4, 6, PREMULTIPLIED_GLASS));
    let run = folder.run("convert a.dat -o a.imageset").succeeds();
    assert!(run.err.contains("1 rotated frame") && run.err.contains("a.png"), "{}", run.err);
    assert_eq!(extracted(&folder, "a.imageset"), flat(GLASS));
}
