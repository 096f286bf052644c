//! `add`, and how a texture is written.

use crate::support::painting::Painting;
use crate::support::{Folder, imageset, rect};
use atlasbox::Rect;
use image::{DynamicImage, ImageFormat};

const OLD: Rect = rect([0, 0, 20, 20]);
const UNBOXED: Rect = rect([24, 0, 30, 20]);

/// Its clear pixels have colours, and its unboxed art is a faint, hollow frame.
fn with_sheet([width, height]: [i32; 2]) -> Folder {
    let (folder, mut sheet) = (Folder::new(), Painting::new(width, height, [9, 8, 7, 0]));
    sheet.copy(&Painting::of_noise([20, 20], 1), OLD, [0, 0]);
    sheet.fill(UNBOXED, [50, 50, 50, 2]);
    sheet.fill(rect([25, 1, 28, 18]), [1, 2, 3, 0]);
    sheet.save(folder.path("sheet.png"));
    folder.write(
        "a.imageset",
        imageset(&[("Old", OLD)]).replace("/>", " xOffset=\"-3\"/> <!-- kept -->"),
    );
    folder
}

fn rect_of(folder: &Folder, name: &str) -> Rect {
    folder.set("a.imageset").images.iter().find(|it| &*it.name == name).unwrap().rect
}

#[test]
fn a_picture_goes_into_free_space_and_nothing_else_changes() {
    let folder = with_sheet([64, 64]);
    let (mut expected, text) =
        (Painting::of_file(&folder.path("sheet.png")), folder.read("a.imageset"));
    folder.noise("New.png", [12, 12], 2);
    folder.run("add a.imageset New.png").succeeds();
    assert_eq!(rect_of(&folder, "New"), rect([0, 22, 12, 12]));
    expected.copy(&Painting::of_noise([12, 12], 2), rect([0, 0, 12, 12]), [0, 22]);
    assert_eq!(folder.picture("sheet.png"), expected.texture());
    assert!(folder.read("a.imageset").starts_with(text.trim_end_matches("</Imageset>\n")));
    folder.run("add a.imageset New.png").fails_saying(&["\"New\"", "--replace"]);
}

#[test]
fn a_full_texture_grows_and_stays_a_power_of_two() {
    for (before, after) in [([64, 32], [64, 64]), ([60, 30], [60, 52])] {
        let folder = with_sheet(before);
        let (old, new) = (folder.picture("sheet.png"), folder.noise("New.png", [30, 30], 2));
        folder.run("add a.imageset New.png").succeeds();
        let sheet = folder.picture("sheet.png");
        assert_eq!([sheet.width(), sheet.height()], after);
        assert_eq!(
            sheet.cropped(rect([0, 0, before[0], 22])),
            old.cropped(rect([0, 0, before[0], 22]))
        );
        assert_eq!(folder.pixels_of("a.imageset", "New"), new);
    }
}

#[test]
fn an_opaque_sheet_grows_in_its_key_colour_only_if_it_has_one() {
    for (art, new_space) in [(rect([5, 5, 10, 10]), [255, 0, 255, 255]), (OLD, [0; 4])] {
        let (folder, mut sheet) = (Folder::new(), Painting::new(20, 20, [255, 0, 255, 255]));
        sheet.picture(art, 1);
        sheet.save(folder.path("sheet.png"));
        folder.write("a.imageset", imageset(&[("Old", art)]));
        folder.noise("New.png", [30, 4], 2);
        folder.run("add a.imageset New.png").succeeds();
        assert_eq!(
            Painting::of_file(&folder.path("sheet.png")).part(rect([25, 5, 1, 1])),
            [new_space]
        );
    }
}

#[test]
fn a_replaced_picture_keeps_its_name_and_offset_and_its_place_if_it_fits() {
    for (size, corner) in [([10, 20], [0, 0]), ([20, 30], [0, 0]), ([30, 20], [0, 22])] {
        let folder = with_sheet([64, 64]);
        let new = folder.noise("Old.png", size, 2);
        folder.run("add a.imageset Old.png --replace").succeeds();
        let [image] = &folder.set("a.imageset").images[..] else { panic!() };
        assert_eq!(([image.rect.x, image.rect.y], image.offset.x), (corner, -3));
        assert_eq!(folder.pixels_of("a.imageset", "Old"), new);
        let sheet = Painting::of_file(&folder.path("sheet.png"));
        let visible = sheet.0.pixels().filter(|pixel| pixel[3] > 0).count() as i32;
        assert_eq!(visible, size[0] * size[1] + 96, "the old picture is gone");
    }
}

#[test]
fn an_untrimmed_file_replaces_a_trimmed_image_and_its_extruded_edge() {
    let folder = Folder::new();
    Painting::of_blocks(16, 16, &[rect([2, 2, 8, 2]), rect([2, 8, 8, 2])])
        .save(folder.path("Walk.png"));
    folder.run("pack Walk.png --trim --extrude 1 -o a.imageset").succeeds();
    let mut new = Painting::of_blocks(16, 16, &[]);
    new.fill(rect([5, 6, 3, 3]), [200, 0, 0, 255]);
    new.save(folder.path("Walk.png"));
    folder.run("add a.imageset Walk.png --replace").succeeds();
    let image = &folder.set("a.imageset").images[0];
    assert_eq!((image.rect, image.offset.x, image.offset.y), (rect([1, 1, 3, 3]), 5, 6));
    let mut expected = Painting::of_blocks(10, 10, &[]);
    expected.fill(rect([0, 0, 5, 5]), [200, 0, 0, 255]);
    assert_eq!(folder.picture("a.png"), expected.texture());
}

#[test]
fn other_sets_on_the_texture_keep_their_pixels() {
    let folder = with_sheet([64, 64]);
    folder.write(
        "b.imageset",
        imageset(&[("Same", rect([5, 5, 5, 5])), ("Blank", rect([0, 22, 64, 20]))]),
    );
    let theirs = || ["Same", "Blank"].map(|name| folder.pixels_of("b.imageset", name));
    let (before, new) = (theirs(), folder.noise("Old.png", [10, 10], 2));
    let run = folder.run("add a.imageset Old.png --replace").succeeds();
    assert!(run.err.contains("shares the old pixels of \"Old\""), "{}", run.err);
    assert_eq!((theirs(), folder.pixels_of("a.imageset", "Old")), (before, new));
    folder.run("pack Old.png -o sheet.imageset --force").fails_saying(&["sheet.png", "a.imageset"]);
}

#[test]
fn both_files_are_written_or_neither() {
    for locked in ["a.imageset", "sheet.png"] {
        let folder = with_sheet([64, 64]);
        folder.noise("New.png", [5, 5], 2);
        let mut permissions = folder.path(locked).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(folder.path(locked), permissions).unwrap();
        let before = crate::support::game::bytes_under(&folder.path(""));
        folder.run("add a.imageset New.png").fails_saying(&[locked, "read-only"]);
        assert_eq!(crate::support::game::bytes_under(&folder.path("")), before);
    }
}

/// Puts an opaque picture on a texture that holds these bytes, and gives the folder.
fn add_to(file: &str, bytes: &[u8]) -> Folder {
    let folder = Folder::new();
    folder.write(file, bytes);
    let images = [("Old", rect([0, 0, 4, 1])), ("New", rect([0, 1, 4, 1]))];
    folder.write("a.imageset", imageset(&images).replace("sheet.png", file));
    let (old, new) =
        (folder.pixels_of("a.imageset", "Old"), Painting::of_blocks(4, 1, &[rect([0, 0, 4, 1])]));
    new.save(folder.path("New.png"));
    folder.run("add a.imageset New.png --replace").succeeds();
    assert_eq!(
        ["Old", "New"].map(|name| folder.pixels_of("a.imageset", name)),
        [old, new.texture()]
    );
    folder
}

fn encoded(picture: DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn a_png_keeps_its_kind_of_colours_and_its_texts() {
    for (colours, samples) in
        [(png::ColorType::Indexed, 1), (png::ColorType::Rgb, 3), (png::ColorType::Rgba, 4)]
    {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 4, 2);
        encoder.set_color(colours);
        if samples == 1 {
            encoder.set_palette(Vec::from_iter(0..24));
        }
        encoder.set_source_gamma(png::ScaledFloat::new(0.5));
        encoder.add_text_chunk("Copyright".into(), "The studio".into()).unwrap();
        encoder.write_header().unwrap().write_image_data(&Vec::from_iter(0..8 * samples)).unwrap();
        let written = add_to("sheet.png", &bytes).bytes("sheet.png");
        let reader = png::Decoder::new(std::io::Cursor::new(written)).read_info().unwrap();
        let info = reader.info();
        assert_eq!((info.color_type, info.gama_chunk), (colours, Some(png::ScaledFloat::new(0.5))));
        assert_eq!(info.uncompressed_latin1_text[0].text, "The studio");
    }
}

#[test]
fn a_tga_keeps_its_compression_depth_and_first_row() {
    for (kind, depth, descriptor) in [(2, 24, 0), (2, 32, 0x28), (10, 32, 8)] {
        let mut bytes =
            vec![2, 0, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 2, 0, depth, descriptor, b'h', b'i'];
        bytes.extend((kind == 10).then_some(7));
        bytes.extend(1..=depth);
        let written = add_to("sheet.tga", &bytes).bytes("sheet.tga");
        assert_eq!((&written[..12], &written[16..20]), (&bytes[..12], &bytes[16..20]));
    }
}

#[test]
fn what_would_lose_by_being_written_gets_a_png_beside_it() {
    let picture = DynamicImage::from(Painting::of_noise([8, 8], 1).0);
    for (file, bytes, beside) in [
        ("sheet.jpg", encoded(picture.to_rgb8().into(), ImageFormat::Jpeg), "sheet.png"),
        ("sheet.png", encoded(picture.to_rgba16().into(), ImageFormat::Png), "sheet-2.png"),
    ] {
        let folder = add_to(file, &bytes);
        assert_eq!(
            (folder.bytes(file), &*folder.set("a.imageset").header.imagefile),
            (bytes, beside)
        );
    }
}
