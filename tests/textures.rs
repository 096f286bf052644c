use crate::support::painting::{BLUE, CLEAR, Painting};
use crate::support::{Folder, rect};
use atlasbox::Texture;
use image::{DynamicImage, ImageFormat};

const RED: [u8; 4] = [255, 0, 0, 255];

fn painting() -> Painting {
    let mut painting = Painting::of_blocks(32, 32, &[rect([2, 3, 9, 7])]);
    painting.fill(rect([20, 20, 8, 8]), RED);
    painting
}

fn encoded(picture: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn pixels(bytes: &[u8]) -> Vec<[u8; 4]> {
    let texture = Texture::open(Folder::new().write("WRONG.JPG", bytes)).unwrap();
    texture.rgba().as_chunks().0.to_vec()
}

/// A 4×4 DDS with two mipmaps after it. `layout` is the pixel format, from its flags on.
fn dds(layout: [u32; 7], data: &[u8]) -> Vec<u8> {
    let mut words = [0_u32; 32];
    words[..8].copy_from_slice(&[u32::from_le_bytes(*b"DDS "), 124, 0x2_1007, 4, 4, 0, 0, 3]);
    words[19] = 32;
    words[20..27].copy_from_slice(&layout);
    words[27] = 0x40_1008;
    [words.map(u32::to_le_bytes).as_flattened(), data, &[0; 32]].concat()
}

fn compressed(code: &[u8; 4], data: &[u8]) -> Vec<u8> {
    dds([4, u32::from_le_bytes(*code), 0, 0, 0, 0, 0], data)
}

fn every_format() -> Vec<Vec<u8>> {
    use ImageFormat::*;
    let picture = DynamicImage::from(painting().0);
    let mut files = [Png, Tga, Bmp, Gif, WebP].map(|format| encoded(&picture, format)).to_vec();
    files.push(encoded(&picture.to_rgb8().into(), Jpeg));
    files.push(dds([0x41, 0, 32, 0xff_0000, 0xff00, 0xff, 0xff00_0000], &[9; 64]));
    files
}

#[test]
fn lossless_formats_give_their_pixels_whatever_the_extension() {
    let expected = painting().part(rect([0, 0, 32, 32]));
    for file in &every_format()[..5] {
        assert_eq!(pixels(file), expected);
    }
    let deep = DynamicImage::from(painting().0).into_rgba16();
    assert_eq!(pixels(&encoded(&deep.into(), ImageFormat::Png)), expected);
}

#[test]
fn grey_and_opaque_files_are_widened() {
    let picture = DynamicImage::from(painting().0);
    let kinds: [DynamicImage; 4] = [
        picture.to_luma8().into(),
        picture.to_luma_alpha8().into(),
        picture.to_luma16().into(),
        picture.to_rgb8().into(),
    ];
    for kind in kinds {
        assert_eq!(
            pixels(&encoded(&kind, ImageFormat::Png)).as_flattened(),
            kind.to_rgba8().to_vec()
        );
    }
    assert_eq!(pixels(&every_format()[5]).len(), 32 * 32);
}

#[test]
fn a_tga_may_start_at_the_top_or_the_bottom_and_need_not_declare_its_alpha() {
    for (descriptor, expected) in
        [(0x28, [BLUE, CLEAR]), (0x08, [CLEAR, BLUE]), (0x20, [BLUE, CLEAR])]
    {
        let header = [0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, 32, descriptor];
        let runs = [0x80, 200, 90, 40, 255, 0x80, 0, 0, 0, 0];
        assert_eq!(pixels(&[&header[..], &runs].concat()), expected, "{descriptor:x}");
    }
}

#[test]
fn dds_keeps_its_alpha_in_every_compression() {
    // Black and red, then the indices: red in the first row, and in DXT1 transparent below.
    let colours = [0, 0, 0, 0xf8, 0x55, 0xff, 0xff, 0xff];
    let dxt3_alpha = [0xff, 0xff, 0, 0, 0, 0, 0, 0];
    let dxt5_alpha = [0, 255, 0x49, 0x02, 0, 0, 0, 0];
    let uncompressed = [[0, 0, 255, 255].repeat(4), vec![0; 48]].concat();
    for file in [
        compressed(b"DXT1", &colours),
        compressed(b"DXT3", &[dxt3_alpha, colours].concat()),
        compressed(b"DXT5", &[dxt5_alpha, colours].concat()),
        dds([0x41, 0, 32, 0xff_0000, 0xff00, 0xff, 0xff00_0000], &uncompressed),
    ] {
        let pixels = pixels(&file);
        assert!(
            pixels[..4] == [RED; 4] && pixels[4..].iter().all(|pixel| pixel[3] == 0),
            "{pixels:?}"
        );
    }
    assert_eq!(
        pixels(&dds([0x40, 0, 16, 0xf800, 0x7e0, 0x1f, 0], &[0, 0xf8].repeat(16))),
        [RED; 16]
    );

    // BC7 in mode 6, with every bit of the first end point's red and alpha set.
    let block: u128 = 1 << 6 | 0x7f << 7 | 0x7f << 49 | 1 << 63;
    let extension = [98_u32, 3, 0, 1, 0].map(u32::to_le_bytes);
    let file = compressed(b"DX10", &[extension.as_flattened(), &block.to_le_bytes()].concat());
    assert_eq!(pixels(&file), [[255, 1, 1, 255]; 16]);
}

#[test]
fn a_missing_empty_foreign_or_cut_off_file_is_named_with_its_cause() {
    let folder = Folder::new();
    folder.run("detect none.png").fails_saying(&["none.png", "no such file"]);
    folder.write("empty.png", "");
    folder.run("detect empty.png").fails_saying(&["empty.png", "is empty"]);
    folder.write("text.png", "These are only words.");
    folder.run("detect text.png").fails_saying(&["text.png", "not a PNG"]);
    for file in every_format() {
        folder.write("cut.png", &file[..file.len() * 2 / 3]);
        folder.run("detect cut.png").fails_saying(&["cut.png", "cut off"]);
    }
}

#[test]
fn a_mutated_texture_opens_whole_or_is_refused_by_name() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(9));
    for file in every_format() {
        for _ in 0..150 {
            let mut file = file.clone();
            let at = random.usize(..file.len().min(140));
            file[at] ^= 1 << random.u8(..6);
            let path = folder.write("mutant", file);
            match Texture::open(&path) {
                Ok(texture) => {
                    assert_eq!(texture.rgba().len() as u32, 4 * texture.width() * texture.height())
                }
                Err(error) => assert_eq!(error.path(), path),
            }
        }
    }
}

#[test]
fn a_jpeg_ends_with_its_own_picture_whatever_a_camera_adds() {
    let plain = encoded(&DynamicImage::from(painting().0).to_rgb8().into(), ImageFormat::Jpeg);
    let half = &plain[..plain.len() - 20];
    assert_eq!(pixels(&[&plain, half].concat()), pixels(&plain));

    let length = (plain.len() as u16 + 2).to_be_bytes();
    let with_thumbnail =
        |picture: &[u8]| [&b"\xFF\xD8\xFF\xE5"[..], &length, &plain, &picture[2..]].concat();
    assert_eq!(pixels(&with_thumbnail(&plain)), pixels(&plain));
    let error = Texture::open(Folder::new().write("half.jpg", with_thumbnail(half))).unwrap_err();
    assert!(error.to_string().contains("cut off"), "{error}");
}
