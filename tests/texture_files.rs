//! What a texture's file holds besides its colours is honoured, and survives a save.

use crate::support::painting::Painting;
use crate::support::{Folder, imageset, rect};
use image::imageops::{flip_horizontal, rotate90, rotate180, rotate270};
use image::{DynamicImage, ImageFormat};

const SIDE: usize = 200;

/// With `a.imageset` on a texture of these bytes, and an image "Old" in its corner.
fn folder_with(texture: &[u8]) -> Folder {
    let folder = Folder::new();
    folder.write("sheet.png", texture);
    folder.write("a.imageset", imageset(&[("Old", rect([0, 0, 4, 4]))]));
    folder
}

fn tga(image_type: u8, depth: u8, descriptor: u8, pixels: &[u8]) -> Vec<u8> {
    let side = SIDE as u8;
    let header = [0, 0, image_type, 0, 0, 0, 0, 0, 0, 0, 0, 0, side, 0, side, 0, depth, descriptor];
    [&header, pixels].concat()
}

#[test]
fn a_16_bit_tga_has_the_alpha_that_it_declares_and_uses() {
    let pixels = |first: u16| [&first.to_le_bytes()[..], &[0; 2 * SIDE * SIDE - 2]].concat();
    let mut paletted = tga(1, 8, 0x21, &[&[0, 0, 0, 0xFC, 1][..], &[0; SIDE * SIDE]].concat());
    (paletted[1], paletted[5], paletted[7]) = (1, 2, 16);
    for (file, alpha_of_black) in [
        (tga(2, 16, 0x21, &pixels(0xFC00)), 0),
        (paletted, 0),
        (tga(2, 16, 0x20, &pixels(0xFC00)), 255),
        (tga(2, 16, 0x21, &pixels(0x7C00)), 255),
    ] {
        let folder = folder_with(&file);
        let expected = [255, 0, 0, 255, 0, 0, 0, alpha_of_black];
        assert_eq!(folder.picture("sheet.png").rgba()[..8], expected);
        folder.noise("New.png", [5, 5], 1);
        folder.run("add a.imageset New.png").succeeds();
        assert_eq!(folder.pixels_of("a.imageset", "Old").rgba()[..8], expected);
    }
}

#[test]
fn a_saved_tga_keeps_its_first_corner_and_ends_each_packet_with_its_row() {
    for corner in [0x00, 0x10, 0x20, 0x30] {
        let clear_half_row = [0x80 | (SIDE / 2 - 1) as u8, 0, 0, 0, 0];
        let folder = folder_with(&tga(10, 32, corner | 8, &clear_half_row.repeat(2 * SIDE)));
        let new = folder.noise("New.png", [150, 5], 1);
        folder.run("add a.imageset New.png").succeeds();
        assert_eq!(folder.pixels_of("a.imageset", "New"), new);
        let file = folder.bytes("sheet.png");
        assert_eq!((file[2], file[17]), (10, corner | 8));
        let (mut packets, mut done) = (&file[18..], 0);
        while let [packet, rest @ ..] = packets {
            let count = usize::from(packet & 0x7F) + 1;
            assert!(done % SIDE + count <= SIDE, "row {}", done / SIDE);
            packets = &rest[4 * if packet & 0x80 == 0 { count } else { 1 }..];
            done += count;
        }
        assert_eq!(done, SIDE * SIDE);
    }
}

#[test]
fn palette_entries_of_one_colour_keep_their_pixels() {
    for (depth, row) in [
        (png::BitDepth::Eight, [&[1, 2, 3, 2][..], &[0; 28]].concat()),
        (png::BitDepth::Two, [&[0b01_10_11_10][..], &[0; 7]].concat()),
    ] {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 32, 4);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(depth);
        encoder.set_palette(vec![0, 0, 0, 9, 9, 9, 9, 9, 9, 0, 0, 0]);
        encoder.set_trns(vec![0, 255, 255, 0]);
        encoder.write_header().unwrap().write_image_data(&row.repeat(4)).unwrap();
        let folder = folder_with(&file);
        let new = folder.noise("New.png", [6, 6], 1);
        folder.run("add a.imageset New.png").succeeds();
        assert_eq!(folder.pixels_of("a.imageset", "New"), new);

        let saved = std::io::Cursor::new(folder.bytes("sheet.png"));
        let mut reader = png::Decoder::new(saved).read_info().unwrap();
        for _ in 0..4 {
            assert_eq!(reader.next_row().unwrap().unwrap().data()[..5], [1, 2, 3, 2, 0]);
        }
    }
}

fn jpeg() -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    let picture = DynamicImage::from(Painting::of_noise([6, 4], 1).0);
    picture.to_rgb8().write_to(&mut file, ImageFormat::Jpeg).unwrap();
    file.into_inner()
}

#[test]
fn exif_orientation_turns_a_loose_jpeg_and_not_a_texture() {
    let plain = jpeg();
    let pixels = folder_with(&plain).picture("sheet.png");
    let picture = image::RgbaImage::from_raw(6, 4, pixels.rgba().into()).unwrap();
    for (orientation, upright) in [
        (1, picture.clone()),
        (2, flip_horizontal(&picture)),
        (3, rotate180(&picture)),
        (6, rotate90(&picture)),
        (8, rotate270(&picture)),
    ] {
        let exif =
            b"\xFF\xD8\xFF\xE1\0\x22Exif\0\0MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
        let photo = [&exif[..], &[orientation], &[0; 6], &plain[2..]].concat();
        let folder = folder_with(&photo);
        folder.write("photo.jpg", photo);
        folder.run("pack photo.jpg -o b.imageset").succeeds();
        folder.run("add a.imageset photo.jpg").succeeds();
        let upright = Painting(upright).texture();
        for set in ["a.imageset", "b.imageset"] {
            assert_eq!(folder.pixels_of(set, "photo"), upright, "{orientation}");
        }
        assert_eq!(Some(folder.pixels_of("a.imageset", "Old")), pixels.cropped(rect([0, 0, 4, 4])));
    }
}
