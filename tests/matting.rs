//! `extract --key-colour` gives a sprite as it was before it was laid on its background.

use crate::support::painting::{Colour, Painting};
use crate::support::{Folder, imageset, rect};
use fastrand::Rng;

const SIDE: i32 = 64;
const MAGENTA: Colour = [255, 0, 255, 255];
const GREEN: Colour = [0, 255, 0, 255];
const WHITE: Colour = [255; 4];
const BLACK: Colour = [0, 0, 0, 255];
const BROWN: Colour = [150, 95, 45, 255];

fn radius(x: i32, y: i32) -> f32 {
    (x as f32 - 31.5).hypot(y as f32 - 31.5)
}

fn painted(mut colour: impl FnMut(i32, i32) -> Colour) -> Painting {
    let mut painting = Painting::new(SIDE, SIDE, [0; 4]);
    painting.paint(rect([0, 0, SIDE, SIDE]), |x, y| Some(colour(x, y)));
    painting
}

/// With an edge that fades over `width` pixels.
fn disc([red, green, blue, _]: Colour, width: f32) -> Painting {
    painted(|x, y| [red, green, blue, (255.0 * ((18.0 - radius(x, y)) / width + 0.5)) as u8])
}

fn at(painting: &Painting, x: i32, y: i32) -> Colour {
    painting.0.get_pixel(x as u32, y as u32).0
}

fn over(art: Colour, ground: Colour) -> Colour {
    let alpha = f32::from(art[3]) / 255.0;
    let mix = |at: usize| alpha * f32::from(art[at]) + (1.0 - alpha) * f32::from(ground[at]);
    let [red, green, blue] = [0, 1, 2].map(|at| mix(at).round() as u8);
    [red, green, blue, 255]
}

fn laid_on(art: &Painting, mut ground: impl FnMut(i32, i32) -> Colour) -> Painting {
    painted(|x, y| over(at(art, x, y), ground(x, y)))
}

fn squares(side: i32) -> impl Fn(i32, i32) -> Colour {
    move |x, y| if (x / side + y / side) % 2 == 0 { WHITE } else { [204, 204, 204, 255] }
}

fn extracted(sheet: &Painting, key: &str) -> Painting {
    let folder = Folder::new();
    sheet.save(folder.path("sheet.png"));
    folder.write("a.imageset", imageset(&[("One", rect([0, 0, SIDE, SIDE]))]));
    folder.run(&format!("extract a.imageset --key-colour {key} -o out")).succeeds();
    Painting::of_file(&folder.path("out/One.png"))
}

/// The most by which a channel differs when both are drawn on black, or on white.
fn error(a: &Painting, b: &Painting) -> u8 {
    let grounds = [BLACK, WHITE].map(|ground| [a, b].map(|it| laid_on(it, |_, _| ground)));
    let levels = grounds.iter().flat_map(|[a, b]| a.0.iter().zip(b.0.iter()));
    levels.map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

#[test]
fn soft_edges_get_their_alpha_back() {
    for width in [1.0, 2.0, 8.0] {
        let art = disc(BROWN, width);
        let flat = [MAGENTA, GREEN, WHITE, BLACK].map(|key| laid_on(&art, |_, _| key));
        let boards = [8, 16].map(|side| laid_on(&art, squares(side)));
        for (number, sheet) in flat.iter().chain(&boards).enumerate() {
            let error = error(&extracted(sheet, "auto"), &art);
            assert!(error <= 16, "width {width} on background {number} is off by {error}");
        }
    }
}

#[test]
fn soft_shadows_and_glows_become_translucent() {
    for (level, peak) in [(0, 128.0), (255, 200.0)] {
        let art =
            painted(|x, y| [level, level, level, (12.0 * (24.0 - radius(x, y))).min(peak) as u8]);
        assert!(error(&extracted(&laid_on(&art, |_, _| MAGENTA), "auto"), &art) <= 4);
    }
}

#[test]
fn grain_ripples_and_gradients_are_cleared() {
    let (art, mut random) = (disc(BROWN, 1.0), Rng::with_seed(1));
    let mut grain = |level: u8| level - 6 + random.u8(0..=12);
    let sheets = [
        laid_on(&art, |_, _| [grain(30), grain(200), grain(60), 255]),
        laid_on(&art, |x, y| [40 + x as u8, 90 + y as u8, 220, 255]),
        laid_on(&art, |_, _| MAGENTA).through_jpeg(80),
        laid_on(&art, |_, _| WHITE).through_jpeg(80),
        laid_on(&art, squares(8)).through_jpeg(85),
    ];
    for (number, sheet) in sheets.iter().enumerate() {
        for (x, y, pixel) in extracted(sheet, "auto").0.enumerate_pixels() {
            let radius = radius(x as i32, y as i32);
            assert!(radius < 22.0 || pixel[3] == 0, "background {number} stays at {x}, {y}");
            assert!(radius > 14.0 || pixel[3] == 255, "background {number}: a hole at {x}, {y}");
        }
    }
}

#[test]
fn enclosed_white_and_black_stay_but_a_vivid_key_and_a_checkerboard_go() {
    let ring = painted(|x, y| if (10.0..20.0).contains(&radius(x, y)) { BROWN } else { [0; 4] });
    for (key, alpha) in [(WHITE, 255), (BLACK, 255), (MAGENTA, 0)] {
        let got = extracted(&laid_on(&ring, |_, _| key), "auto");
        assert_eq!([at(&got, 0, 0)[3], at(&got, 32, 32)[3]], [0, alpha], "{key:?}");
    }
    assert_eq!(error(&extracted(&laid_on(&ring, squares(8)), "auto"), &ring), 0);
    let mut face = disc(BROWN, 0.001);
    face.fill(rect([28, 28, 8, 8]), WHITE);
    assert_eq!(error(&extracted(&laid_on(&face, squares(8)), "auto"), &face), 0);
}

#[test]
fn pixel_art_stays_exact_though_its_outline_looks_like_a_blend() {
    for key in [MAGENTA, GREEN, WHITE, BLACK] {
        let outline = over([150, 95, 45, 128], key);
        let art = painted(|x, y| match radius(x, y) {
            ..15.0 => BROWN,
            ..16.0 => outline,
            _ => [0; 4],
        });
        assert_eq!(error(&extracted(&laid_on(&art, |_, _| key), "auto"), &art), 0, "{key:?}");
    }
}

#[test]
fn a_named_colour_is_cleared_exactly_and_everywhere() {
    let mut sheet = laid_on(&disc(BROWN, 2.0), |_, _| WHITE);
    sheet.fill(rect([30, 30, 2, 2]), WHITE);
    let wanted = painted(|x, y| Some(at(&sheet, x, y)).filter(|&it| it != WHITE).unwrap_or([0; 4]));
    assert_eq!(error(&extracted(&sheet, "ffffff"), &wanted), 0);
}

#[test]
fn a_picture_without_a_background_stays_as_it_is() {
    for picture in [Painting::of_noise([SIDE, SIDE], 1), disc(BROWN, 2.0)] {
        assert_eq!(error(&extracted(&picture, "auto"), &picture), 0);
    }
}
